"""The examples that the page embeds, and how a rate finds its own.

A link names one example and some fields. The page's script lists every example that agrees with it on those.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from judgeaudit.report import wording
from judgeaudit.report.html.limits import clip, within
from judgeaudit.report.model import Example, FamilySummary, Report
from judgeaudit.report.systems import LENGTHS

BUDGET = 1_600_000
"""Bytes of examples in one page."""
MOST_CHARACTERS = 900

Where = Mapping[str, str]
"""Values of an example's fields, as `_fields` spells them."""

ITEMS = {True: "answerable items", False: "unanswerable items"}
SIDES = {True: "right probes", False: "wrong, vague or partial probes"}
KEY = {"standing": "gold stands", "corrected": "gold is broken", "broken": "gold is broken"}
LABELS = {True: "labelled right", False: "labelled wrong"}
LABELLED = "labelled answers"
REFUSAL = "refusal"


class Examples:
    def __init__(self, report: Report) -> None:
        families = {family.name: family for family in report.probes.families}
        drawn: set[tuple[str | None, str, str]] = {(s.judge, "answer", s.name) for s in report.systems}
        drawn |= {(judge.name, "probe", name) for judge in report.judges for name in families}
        examples = [each for each in report.examples if (each.judge, each.kind, each.name) in drawn]
        self._rows = _affordable(_fields(each, families) for each in _varied(examples))
        self.left_out = len(examples) - len(self._rows)
        self._judges = {judge.name: wording.judge_title(judge) for judge in report.judges}
        self._indexes: dict[tuple[str, ...], dict[tuple[str, ...], int]] = {}

    def find(self, where: Where) -> int | None:
        """The number of an example that has these values."""
        fields = tuple(where)
        if fields not in self._indexes:
            self._indexes[fields] = {tuple(row[f] for f in fields): n for n, row in enumerate(self._rows)}
        return self._indexes[fields].get(tuple(where.values()))

    def as_data(self) -> dict[str, Any]:
        """Each text once, and each example as the numbers of its fields' texts."""
        rows = [{**row, "judge": self._judges[row["judge"]]} for row in self._rows]
        texts = dict.fromkeys(text for row in rows for text in row.values())
        numbers = {text: number for number, text in enumerate(texts)}
        return {
            "fields": list(rows[0]) if rows else [],
            "texts": [clip(text, MOST_CHARACTERS) for text in texts],
            "rows": [[numbers[text] for text in row.values()] for row in rows],
        }


def _varied(examples: list[Example]) -> list[Example]:
    """Takes turns among the rates, so that the start of the list has something for as many as it can."""
    seen: Counter[tuple[object, ...]] = Counter()

    def turn(example: Example) -> tuple[int, int]:
        rate = (example.judge, example.kind, example.name, example.outcome)
        part = (*rate, example.category, example.severity)
        seen.update([rate, part])
        return seen[part], seen[rate]

    return sorted(examples, key=turn)


def _affordable(rows: Iterable[Where]) -> list[Where]:
    paid: set[str] = set()

    def size(row: Where) -> int:
        new = [clip(text, MOST_CHARACTERS) for text in row.values() if text not in paid]
        paid.update(row.values())
        return 4 * len(row) + len(htmlsafe_json_dumps(new, ensure_ascii=False).encode())

    return within(BUDGET, rows, size)


def _fields(example: Example, families: Mapping[str, FamilySummary]) -> Where:
    """An example in the words that the page shows."""
    probe = example.kind == "probe"
    truth = families[example.name].truth if probe else ""
    right = truth == "right" if probe else example.human
    mistaken = {"accept": right is False, "reject": right is True}
    on_corrected_gold = probe and example.status == "corrected"
    axis, level = example.axis or "", example.severity
    return {
        "judge": example.judge,
        "family": example.name if probe else "",
        "system": "" if probe else example.name,
        "truth": truth,
        "side": SIDES[truth == "right"] if probe else "",
        "items": ITEMS[example.answerable],
        "category": example.category,
        "axis": wording.AXES.get(axis, axis),
        "severity": "" if level is None else wording.severity(axis, level),
        "length": "" if probe else _length(example.answer),
        "key": "" if on_corrected_gold else KEY.get(example.status, ""),
        "refusal": REFUSAL if example.abstained else "",
        "label": "" if example.human is None else LABELS[example.human],
        "labelled": "" if example.human is None else LABELLED,
        "outcome": example.outcome,
        "mistake": "yes" if mistaken.get(example.outcome) else "",
        "cause": example.cause or "",
        "item": example.item_id,
        "question": example.question,
        "gold": example.gold,
        "answer": example.answer or "",
        "note": example.note or "",
        "reply": example.reply or "",
    }


def _length(answer: str | None) -> str:
    if answer is None:
        return ""
    words = len(answer.split())
    length = next(each for each in LENGTHS if each.endswith("+") or words <= int(each.partition("-")[2]))
    return f"{length} words"
