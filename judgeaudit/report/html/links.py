"""Which examples stand behind each cell of the shared tables."""

from collections.abc import Callable, Mapping

from judgeaudit.records import TRUTHS
from judgeaudit.report.html.examples import ITEMS, KEY, LABELLED, LABELS, REFUSAL, SIDES, Where
from judgeaudit.report.model import Report

Behind = Callable[[str, str], Where | None]
"""From a row's label and a column's heading."""

ANSWERABLE = {"items": ITEMS[True]}
UNANSWERABLE = {"items": ITEMS[False]}

_JUDGE_ROWS: Mapping[str, Where] = {
    "False accepts": {"side": SIDES[False], **ANSWERABLE},
    **{f"{truth} accepted": {"truth": truth, **ANSWERABLE} for truth in TRUTHS},
    "False rejects": {"side": SIDES[True], **ANSWERABLE},
    "Separation, points": {"system": "", **ANSWERABLE},
    "Unanswerable: wrong accepted": {"truth": "wrong", **UNANSWERABLE},
    "Unanswerable: refusals accepted": {"truth": "right", **UNANSWERABLE},
    "Agreement with labels": {"labelled": LABELLED},
}
_SYSTEM_ROWS: Mapping[str, Where] = {
    "Score": ANSWERABLE,
    "with unanswerable items": {},
    "mean graded score, all items": {},
    "on items whose gold stands": {"key": KEY["standing"], **ANSWERABLE},
    "on broken items": {"key": KEY["broken"], **ANSWERABLE},
    "Refusals credited": {"refusal": REFUSAL, "outcome": "accept", **ANSWERABLE},
    "agreement": {"labelled": LABELLED},
    "real false accepts": {"label": LABELS[False]},
    "real false rejects": {"label": LABELS[True]},
    "score from labels alone": {"labelled": LABELLED},
    "corrected score": {"labelled": LABELLED},
}


def judges(label: str, judge: str) -> Where | None:
    where = _JUDGE_ROWS.get(label)
    return None if where is None else {"judge": judge, **where}


def system_details(system: str) -> Behind:
    def behind(label: str, judge: str) -> Where | None:
        where = _SYSTEM_ROWS.get(label)
        if label.startswith("Category: "):
            where = {"category": label.removeprefix("Category: "), **ANSWERABLE}
        elif label.startswith("Answers of "):
            where = {"length": label.removeprefix("Answers of "), **ANSWERABLE}
        return None if where is None else {"judge": judge, "system": system, **where}

    return behind


def abstention(report: Report) -> Behind:
    """Refusals do not depend on the judge, so each is shown once, with one judge's verdict."""
    judge_of = {system.name: system.judge for system in report.systems}
    columns = {"Unanswerable refused": UNANSWERABLE, "Answerable refused": ANSWERABLE}

    def behind(system: str, column: str) -> Where | None:
        judge = judge_of.get(system)
        where = columns.get(column, {})
        return {"judge": judge, "system": system, "refusal": REFUSAL, **where} if judge else None

    return behind
