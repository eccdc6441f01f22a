"""Rows to items and answers. Every other layout builds on this one."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any

from judgeaudit.formats.files import Document, values
from judgeaudit.formats.files.columns import UNREAD, listed
from judgeaudit.formats.files.rows import Row, Rows, parts, table_of
from judgeaudit.formats.files.values import dig, objects
from judgeaudit.formats.layouts import choices, roles, systems, verdicts
from judgeaudit.formats.layouts.runs import Entry, Run, stated
from judgeaudit.options import ReadOptions
from judgeaudit.records import Answer, Item, Outcome

NAME = "table"

PASS_MARK = 0.5
PASS_NOTE = f"The file has scores and no verdicts: a score of {PASS_MARK} or more counts as accepted."

_TURN_IDS = re.compile(r"(?:[\s,;|]*[A-Za-z_:#.-]{0,20}\d[\w:#.-]{0,40}(?=[\s,;|]|\Z))+")
_SUMMARY = re.compile(r"(?:(?:mean|average|avg|total|overall|sum|median|std|accuracy|score)[\s:]*)*")


def recognises(document: Document) -> bool:
    return True


def runs(document: Document) -> list[Run]:
    return runs_of(document, document.table, {})


def runs_of(
    document: Document, table: Rows, known: Mapping[str, str], items: Sequence[Item] = ()
) -> list[Run]:
    """One run for each system. A layout names the columns that it knows, and may bring the items."""
    options, found_runs = document.options, []
    for name, own in (systems.by_column(table, options, known) or {"": {}}).items():
        mine = replace(options, columns={**options.columns, **own})
        found = roles.find_columns(table, mine, known)
        rows = _without_summary(table, found)
        forms = roles.key_forms(rows, found, options)
        by_system = defaultdict(list)
        asked = items or _items(rows, found, forms[0])
        for entry in map(Entry, rows.rows, asked, _answers(rows, found, options)):
            by_system[values.text(entry.row.cell(found.get("system")))].append(entry)
        notes = (*rows.notes, *([PASS_NOTE] if "score" in found and "verdict" not in found else []))
        for system, entries in by_system.items():
            whole_name = "/".join(filter(None, (name, system)))
            found_runs.append(Run(entries, rows, found, whole_name, forms, notes=notes))
    return [replace(found_runs[0], **stated(document.top))] if len(found_runs) == 1 else found_runs


def chosen_metric(document: Document, table: Rows, metrics: Sequence[str]) -> str:
    """The column of a harness's log that `--column` names as its verdict or score, else the first metric."""
    asked = (table.find(document.chosen.get(role, "")) for role in ("verdict", "score"))
    return next(filter(None, (*asked, *metrics)), UNREAD)


def runs_by_metric(
    document: Document, table: Rows, known: Mapping[str, str], metric: str, metrics: Sequence[str]
) -> list[Run]:
    """The runs of a harness that grades every answer, so that one with no grade is unscored."""
    found = runs_of(document.with_columns({"verdict": UNREAD, "score": metric}), table, known)
    if metric == UNREAD or not found:
        return found
    is_graded = any(entry.answer.score not in (None, 0, 1) for run in found for entry in run.entries)
    notes = [*found[0].table.notes, *([PASS_NOTE] if is_graded else [])]
    if others := [name for name in metrics if name != metric]:
        notes.append(f"Read the verdicts of `{metric}`; --column verdict=NAME picks {listed(others)}.")

    def settled(entry: Entry) -> Entry:
        score, recorded = entry.answer.score if is_graded else None, entry.answer.recorded or ("unscored",)
        return replace(entry, answer=replace(entry.answer, score=score, recorded=recorded))

    return [replace(run, entries=list(map(settled, run.entries)), notes=tuple(notes)) for run in found]


def runs_over(document: Document, questions: list[tuple[Row, Item]], **known: str) -> list[Run]:
    """The answers that a harness added to a benchmark's own records, whose items are already read."""
    rows = table_of(document.path, [row for row, _ in questions])
    return runs_of(document, rows, {"system": UNREAD, **known}, [item for _, item in questions])


def _without_summary(table: Rows, found: Mapping[str, str]) -> Rows:
    """Last rows that hold only figures, under no question or a word such as `mean`, are no items."""

    def sums_up(row: Row) -> bool:
        words = {name: values.word(cell) for name, cell in row.cells.items()}
        id, question, gold = (words.get(found.get(role, ""), "") for role in ("id", "question", "gold"))
        figures = [
            word for name, word in words.items() if name != found.get("id") and not _SUMMARY.fullmatch(word)
        ]
        has_no_id = "id" in found and _SUMMARY.fullmatch(id)
        return bool(
            figures
            and _SUMMARY.fullmatch(question)
            and (has_no_id or ("question" in found and (question or not gold)))
        ) and all(re.fullmatch(r"[-\d.,e %/]+|nan", figure) for figure in figures)

    end = len(table.rows)
    while end > 1 and sums_up(table.rows[end - 1]):
        end -= 1
    notes = [f"Passed over {row.place}, which holds only totals or means." for row in table.rows[end:]]
    return replace(table, rows=table.rows[:end], notes=(*table.notes, *notes))


def _items(table: Rows, found: Mapping[str, str], form: choices.Form) -> list[Item]:
    """Each row's item. It is answerable unless a column says otherwise."""
    read = [(name, *_FIELDS[role]) for role, name in found.items() if role in _FIELDS]
    if "asked_on" in found:
        read.append((found["asked_on"], "asked_on", values.days_among(table.cells(found["asked_on"]))))
    items = []
    for row in table.rows:
        fields: dict[str, Any] = {"id": "", "question": "", "golds": ()}
        fields |= {field: row.read(name, parse) for name, field, parse in read}
        if "aliases" in found:
            fields["golds"] = values.texts(fields["golds"] + values.several(row.cell(found["aliases"])))
        if "evidence" in found:
            fields |= _evidence(values.passages(row.cell(found["evidence"])))
        if "choices" in found and found["choices"] == found.get("gold"):
            fields["golds"] = choices.marked(row.cell(found["choices"]))
        elif fields.get("choices"):
            own = choices.own_form(row.cell(found["choices"])) or form
            fields["golds"] = tuple(choices.letter(key, fields["choices"], own) for key in fields["golds"])
        answerable = stated_answerable(row, found) is not False
        if answerable or "answer" in found:  # beside an answer, it is the judge's
            fields.pop("explanation", None)
        items.append(Item(answerable=answerable, **fields))
    return items


def _evidence(given: tuple[str, ...]) -> dict[str, Any]:
    """Ids such as D1:3 are citations, and anything else is the passage itself."""
    if all(map(_TURN_IDS.fullmatch, given)):
        return {"evidence": values.citations(given), "raw_evidence": given}
    return {"passage": "\n".join(given)}


def stated_answerable(row: Row, found: Mapping[str, str]) -> bool | None:
    if "answerable" in found:
        return row.read(found["answerable"], values.boolean)
    said = row.read(found.get("unanswerable"), values.boolean)
    return None if said is None else not said


def _said(cell: Any) -> str | None:
    """A list of words is one answer, but a list of objects is several."""
    while isinstance(cell, list) and len(cell) == 1:
        cell = cell[0]
    if not isinstance(cell, list | dict):
        return None if cell is None else values.text(cell)
    if isinstance(cell, list) and len(objects(cell)) > 1:
        raise values.BadValue("one answer")
    return ", ".join(values.texts(cell))


def _answers(table: Rows, found: Mapping[str, str], options: ReadOptions) -> Iterable[Answer]:
    def column(role: str, parse: Callable[[Any], Any]) -> Iterable[Any]:
        return [row.read(found[role], parse) for row in table.rows] if role in found else repeat(None)

    def wording(role: str) -> verdicts.Wording:
        cells = (cell for name in parts(found[role]) for cell in table.cells(name)) if role in found else ()
        return verdicts.wording(cells, options.verdicts)

    if found.keys().isdisjoint(roles.ANSWER_ROLES):
        return repeat(Answer("", None))
    judge, scores = wording("verdict"), column("score", wording("score").fraction)
    abstained = column("abstained", values.boolean)
    for role in (role for role in ("verdict", "human") if role in found and "abstained" not in found):
        if any(refusals := column(role, wording(role).is_refusal)):
            abstained = refusals
    return map(
        Answer,
        repeat(""),
        column("answer", _said),
        column("verdict", judge.outcomes) if "verdict" in found else map(_by_pass_mark, scores),
        scores,
        column("human", wording("human").label),
        abstained,
        column("confidence", values.number),
    )


def _by_pass_mark(score: float | None) -> tuple[Outcome, ...]:
    return () if score is None else ("accept" if score >= PASS_MARK else "reject",)


_FIELDS: dict[str, tuple[str, Callable[[Any], Any]]] = {
    "id": ("id", values.name),
    "question": ("question", lambda cell: values.text(values.last_asked(cell))),
    "gold": ("golds", values.texts),
    "category": ("category", roles.category),
    "group": ("group", values.name),
    "passage": ("passage", lambda cell: "\n".join(values.passages(cell))),
    "trap": ("trap", lambda cell: dig(values.texts(cell), 0) or ""),
    "rubric": ("rubric", values.texts),
    "choices": ("choices", choices.options),
    "wrong_answers": ("wrong_answers", values.several),
    "explanation": ("explanation", values.text),
}
