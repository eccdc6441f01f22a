"""Plain tables, and any nested JSON of question-and-answer records. Other layouts build on this one."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from judgeaudit.formats import values
from judgeaudit.formats.columns import UNREAD
from judgeaudit.formats.document import Document
from judgeaudit.formats.roles import find_columns
from judgeaudit.formats.rows import Row, Table, table_of
from judgeaudit.formats.runs import PASS_NOTE, Entry, Run, by_pass_mark, stated
from judgeaudit.records import Answer, Item, Outcome

NAME = "table"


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
    read_verdicts = values.verdicts_among(table.cells(found.get("verdict")))
    by_system = defaultdict(list)
    for row in table.rows:
        entry = Entry(row, read_item(table, row, found), _answer(table, row, found, read_verdicts))
        by_system[values.text(row.cells.get(found.get("system", "")))].append(entry)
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
    cells = {role: row.cells.get(name) for role, name in found.items()}
    golds = values.texts(cells.get("gold"))
    if "aliases" in cells:
        golds = tuple(dict.fromkeys(golds + _aliases(cells["aliases"])))
    evidence = values.texts(cells["evidence"]) if "evidence" in cells else ()
    cited = bool(evidence) and all(map(_TURN_IDS.fullmatch, evidence))
    return Item(
        id=values.name(cells.get("id")),
        question=values.text(cells.get("question")),
        golds=golds,
        category=values.name(cells.get("category")),
        group=values.name(cells.get("group")),
        answerable=stated_answerable(table, row, found) is not False,
        evidence=values.citations(evidence) if cited else (),
        raw_evidence=evidence if cited else (),
        passage="" if cited else "\n".join(evidence),
        trap=values.text(cells.get("trap")),
        asked_on=values.day(cells["asked_on"]) if "asked_on" in cells else None,
        rubric=values.texts(cells["rubric"]) if "rubric" in cells else (),
    )


def stated_answerable(table: Table, row: Row, found: Mapping[str, str]) -> bool | None:
    answerable = table.read(row, found.get("answerable"), values.boolean)
    unanswerable = table.read(row, found.get("unanswerable"), values.boolean)
    return answerable if answerable is not None or unanswerable is None else not unanswerable


def _aliases(cell: Any) -> tuple[str, ...]:
    aliases = values.texts(cell)
    return (
        values.texts(re.split(r"[|;]", cell))
        if isinstance(cell, str) and aliases == (cell.strip(),)
        else aliases
    )


def _answer(
    table: Table, row: Row, found: Mapping[str, str], read_verdicts: Callable[[Any], tuple[Outcome, ...]]
) -> Answer:
    said = row.cells.get(found.get("answer", ""))
    score = table.read(row, found.get("score"), values.fraction)
    recorded = table.read(row, found.get("verdict"), read_verdicts)
    return Answer(
        item_id="",
        text=None if said is None else values.text(said),
        recorded=by_pass_mark(score) if recorded is None else recorded,
        score=score,
        human=table.read(row, found.get("human"), values.label),
        abstained=table.read(row, found.get("abstained"), values.boolean),
        confidence=table.read(row, found.get("confidence"), values.number),
    )


def as_row(item: Item) -> dict[str, Any]:
    """An item in our own columns."""
    return {
        "id": item.id,
        "question": item.question,
        "gold": values.texts_cell(item.golds),
        "category": item.category,
        "group": item.group,
        "evidence": list(item.evidence) or values.texts_cell((item.passage,) if item.passage else ()),
        "answerable": item.answerable,
        "trap": item.trap,
        "asked_on": values.text(item.asked_on),
        "rubric": list(item.rubric) or "",
    }
