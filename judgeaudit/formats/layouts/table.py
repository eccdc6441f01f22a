"""Plain tables, and any nested JSON of question-and-answer records. Other layouts build on this one."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import repeat
from typing import Any

from judgeaudit.formats import values
from judgeaudit.formats.columns import UNREAD
from judgeaudit.formats.document import Document
from judgeaudit.formats.roles import ANSWER_ROLES, find_columns
from judgeaudit.formats.rows import Row, Table, table_of
from judgeaudit.formats.runs import PASS_NOTE, Entry, Run, by_pass_mark, objects, stated
from judgeaudit.records import Answer, Item

NAME = "table"


_FIELDS: dict[str, tuple[str, Callable[[Any], Any]]] = {
    "id": ("id", values.name),
    "question": ("question", values.text),
    "gold": ("golds", values.texts),
    "category": ("category", values.name),
    "group": ("group", values.name),
    "passage": ("passage", lambda cell: "\n".join(values.texts(cell))),
    "trap": ("trap", values.text),
    "asked_on": ("asked_on", values.day),
    "rubric": ("rubric", values.texts),
}
_TURN_IDS = re.compile(r"(?:[\s,;|]*[A-Za-z_:#.-]{0,20}\d[\w:#.-]{0,40}(?=[\s,;|]|\Z))+")


def recognises(document: Document) -> bool:
    return True


def runs(document: Document) -> list[Run]:
    return runs_with(document)


def runs_with(document: Document, **known: str) -> list[Run]:
    """One run for each system. `known` names the columns that a layout is sure of."""
    return _runs(document, document.table, known)


def _runs(document: Document, table: Table, known: Mapping[str, str]) -> list[Run]:
    found = find_columns(table, document.options.columns, known)
    systems = map(values.text, table.cells(found["system"])) if "system" in found else repeat("")
    by_system = defaultdict(list)
    for row, answer, system in zip(table.rows, _answers(table, found), systems, strict=False):
        by_system[system].append(Entry(row, read_item(table, row, found), answer))
    notes = (*table.notes, *([PASS_NOTE] if "score" in found and "verdict" not in found else []))
    about = stated(document.top) if len(by_system) == 1 else {}
    return [Run(entries, found, system, notes=notes, **about) for system, entries in by_system.items()]


def run_over(document: Document, questions: list[tuple[Row, Item]], **known: str) -> Run:
    """The answers that a harness added to a benchmark's own records, whose items are already read."""
    rows = table_of(document.path, [row for row, _ in questions])
    if not (found := _runs(document, rows, {"system": UNREAD, **known})):
        return Run([])
    entries = zip(found[0].entries, questions, strict=True)
    return replace(found[0], entries=[replace(entry, item=item) for entry, (_, item) in entries])


def read_item(table: Table, row: Row, found: Mapping[str, str]) -> Item:
    """The row's item. It is answerable unless a column says otherwise."""
    cells = row.cells
    fields: dict[str, Any] = {"id": "", "question": "", "golds": ()}
    for role, name in found.items():
        if role in _FIELDS:
            field, parse = _FIELDS[role]
            fields[field] = parse(cells.get(name))
    if "aliases" in found:
        fields["golds"] = tuple(dict.fromkeys(fields["golds"] + _aliases(cells.get(found["aliases"]))))
    if "evidence" in found:
        fields |= _evidence(values.texts(cells.get(found["evidence"])))
    return Item(answerable=stated_answerable(table, row, found) is not False, **fields)


def _evidence(given: tuple[str, ...]) -> dict[str, Any]:
    """Ids such as D1:3 are citations, and anything else is the passage itself."""
    if all(map(_TURN_IDS.fullmatch, given)):
        return {"evidence": values.citations(given), "raw_evidence": given}
    return {"passage": "\n".join(given)}


def stated_answerable(table: Table, row: Row, found: Mapping[str, str]) -> bool | None:
    if "answerable" in found:
        return table.read(row, found["answerable"], values.boolean)
    unanswerable = table.read(row, found.get("unanswerable"), values.boolean)
    return None if unanswerable is None else not unanswerable


def _aliases(cell: Any) -> tuple[str, ...]:
    """A list, or text with a bar or a semicolon between aliases."""
    if isinstance(cell, str) and values.texts(cell) == (values.text(cell),):
        cell = re.split(r"[|;]", cell)
    return values.texts(cell)


def _said(cell: Any) -> str | None:
    """A list of words is one answer, but a list of objects is several."""
    if not isinstance(cell, list | dict):
        return None if cell is None else values.text(cell)
    if isinstance(cell, list) and len(objects(cell)) > 1:
        raise values.BadValue("one answer")
    return ", ".join(values.texts(cell))


def _answers(table: Table, found: Mapping[str, str]) -> Iterator[Answer]:
    def column(role: str, parse: Callable[[Any], Any]) -> Iterable[Any]:
        return [table.read(row, found[role], parse) for row in table.rows] if role in found else repeat(None)

    if found.keys().isdisjoint(ANSWER_ROLES):
        return repeat(Answer("", None))
    scores = column("score", values.fraction)
    verdicts = column("verdict", values.verdicts_among(table.cells(found.get("verdict"))))
    return map(
        Answer,
        repeat(""),
        column("answer", _said),
        verdicts if "verdict" in found else map(by_pass_mark, scores),
        scores,
        column("human", values.label),
        column("abstained", values.boolean),
        column("confidence", values.number),
    )


def as_row(item: Item) -> dict[str, Any]:
    """An item in our own columns."""
    return {
        "id": item.id,
        "question": item.question,
        "gold": values.texts_cell(item.golds),
        "category": item.category,
        "group": item.group,
        "evidence": list(item.evidence) or item.passage,
        "passage": item.passage if item.evidence else "",
        "answerable": item.answerable,
        "trap": item.trap,
        "asked_on": values.text(item.asked_on),
        "rubric": list(item.rubric) or "",
    }
