"""Plain tables, and any nested JSON of question-and-answer records. Other layouts build on this one."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from judgeaudit.formats import columns, nested, values
from judgeaudit.formats.document import Document
from judgeaudit.formats.rows import Row, Table
from judgeaudit.formats.runs import PASS_NOTE, Entry, Run, by_pass_mark, stated
from judgeaudit.records import Answer, Item

NAME = "table"

ITEM_ROLES = (
    "id", "question", "gold", "aliases", "category", "group", "evidence",
    "answerable", "unanswerable", "trap", "asked_on", "rubric",
)  # fmt: skip
ANSWER_ROLES = ("answer", "verdict", "score", "human", "abstained", "confidence", "system")

_TURN_IDS = re.compile(r"(?:[\s,;|]*[A-Za-z_:#.-]{0,20}\d[\w:#.-]{0,40}(?=[\s,;|]|\Z))+")


def recognises(document: Document) -> bool:
    return True


def runs(document: Document, table: Table | None = None, /, **known: str) -> list[Run]:
    """One run for each system. `known` names the columns that a layout is sure of."""
    table = table or document.table
    found = _find_columns(table, document.options.columns, known)
    by_system = defaultdict(list)
    for row in table.rows:
        entry = Entry(row, read_item(table, row, found), _answer(table, row, found))
        by_system[values.text(row.cells.get(found.get("system", "")))].append(entry)
    notes = (*table.notes, *([PASS_NOTE] if "score" in found and "verdict" not in found else []))
    if len(by_system) > 1:
        return [Run(entries, found, system, notes=notes) for system, entries in by_system.items()]
    return [Run([*by_system.values()][0] if by_system else [], found, notes=notes, **stated(document.top))]


def _find_columns(table: Table, asked: Mapping[str, str], known: Mapping[str, str]) -> dict[str, str]:
    """Each role's column. A bare `answer` is settled if it can be, and else left as `gold_or_answer`."""
    names = {columns.plain(name) for name in table.columns}
    given = {r: c for r, c in asked.items() if c == columns.UNREAD or columns.plain(c) in names}
    chosen = {role: name for role, name in known.items() if name not in given.values()} | given
    own = [name for name in table.columns if not name.startswith("(") or name in chosen.values()]
    found = columns.assign(table.path, own, chosen, (*ITEM_ROLES, *ANSWER_ROLES, "gold_or_answer"))
    found = {role: name for role, name in table.inherited.items() if role not in chosen} | found
    if "gold_or_answer" in found and ("gold" in found) != ("answer" in found):
        found["answer" if "gold" in found else "gold"] = found.pop("gold_or_answer")
    if "answer" in chosen and "gold" in found:
        found.pop("gold_or_answer", None)
    _use_keys(table, found)
    return found


def _use_keys(table: Table, found: dict[str, str]) -> None:
    """Takes ids, systems and groups from the shape of the file where no column gives them."""
    if nested.KEY in table.columns:
        found.setdefault("id", nested.KEY)
    if (
        columns.plain(found.get("group", "")) == "sampleid"
        and "id" not in found
        and _is_unique(table, found["group"])
    ):
        found["id"] = found.pop("group")
    if nested.PART in table.columns:
        asked = [
            values.text(row.cells.get(found.get("question") or found.get("id", ""))) for row in table.rows
        ]
        same_questions = len(set(asked)) <= len(asked) * 2 / 3 and ("answer" in found or "gold" not in found)
        found.setdefault("system" if same_questions and "group" not in found else "group", nested.PART)


def _is_unique(table: Table, column: str) -> bool:
    return len({values.text(row.cells.get(column)) for row in table.rows}) == len(table.rows)


def read_item(table: Table, row: Row, found: Mapping[str, str]) -> Item:
    """The row's item. It is answerable unless a column says otherwise."""
    cells = {role: row.cells.get(name) for role, name in found.items()}
    golds = values.texts(cells.get("gold"))
    if "aliases" in cells:
        golds = tuple(dict.fromkeys(golds + _aliases(cells["aliases"])))
    evidence = values.texts(cells["evidence"]) if "evidence" in cells else ()
    cited = bool(evidence) and all(map(_TURN_IDS.fullmatch, evidence))
    return Item(
        id=values.text(cells.get("id")),
        question=values.text(cells.get("question")),
        golds=golds,
        category=values.text(cells.get("category")),
        group=values.text(cells.get("group")),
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


def _answer(table: Table, row: Row, found: Mapping[str, str]) -> Answer:
    said = row.cells.get(found.get("answer", ""))
    score = table.read(row, found.get("score"), values.fraction)
    recorded = table.read(row, found.get("verdict"), values.verdicts)
    return Answer(
        item_id="",
        text=None if said is None else values.text(said),
        recorded=by_pass_mark(score) if recorded is None else recorded,
        score=score,
        human=table.read(row, found.get("human"), values.label),
        abstained=table.read(row, found.get("abstained"), values.boolean),
        confidence=table.read(row, found.get("confidence"), values.number),
    )


def changed_cells(old: Item, new: Item, row: Row, found: Mapping[str, str]) -> dict[str, Any]:
    """The cells that turn `old` into `new`. A gold that was text stays text, with its aliases beside it."""
    cells: dict[str, Any] = {}
    if new.golds != old.golds:
        gold = row.cells.get(found["gold"])
        listed = isinstance(gold, list | dict) or len(values.texts(gold)) > 1
        if listed or new.gold != old.gold:
            cells[found["gold"]] = list(new.golds) if listed else values.texts_cell(new.golds[:1])
        aliases = [] if listed else list(new.golds[1:])
        if aliases or row.cells.get(found.get("aliases", "")):
            cells[found.get("aliases", "aliases")] = aliases
    if new.answerable != old.answerable:
        if "unanswerable" in found:
            cells[found["unanswerable"]] = not new.answerable
        if "answerable" in found or "unanswerable" not in found:
            cells[found.get("answerable", "answerable")] = new.answerable
    if new.evidence != old.evidence:
        cells[found.get("evidence", "evidence")] = list(new.evidence)
    return cells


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
