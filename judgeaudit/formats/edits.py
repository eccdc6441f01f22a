"""Turns edited items into the few cells of their file that must change."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from judgeaudit.formats import values
from judgeaudit.formats.rows import Changes, Row
from judgeaudit.records import Item

Edited = Mapping[str, Item | None]
"""New items by id. None drops the item."""

Cells = dict[str, Any]

ALIAS_JOINER = " OR "


def changes(
    questions: Iterable[tuple[Row, Item]], edited: Edited, cells: Callable[[Row, Item, Item], Cells]
) -> Changes:
    """What `cells(row, old, new)` says of each edited row."""
    return {
        row.address: None if (new := edited[old.id]) is None else cells(row, old, new)
        for row, old in questions
        if old.id in edited
    }


def joined_gold_cells(row: Row, old: Item, new: Item, column: str, joiner: str = ALIAS_JOINER) -> Cells:
    """For a harness that takes one string: it gets the golds joined, and `golds` keeps them apart for us."""
    if new.golds == old.golds:
        return {}
    joined = joiner.join(new.golds)
    exact = (
        len(new.golds) > 1 or "golds" in row.cells or joiner in joined or values.texts(joined) != new.golds
    )
    return {column: joined, "golds": list(new.golds)} if exact else {column: joined}


def exact_golds(cells: Cells, column: str, joiner: str = ALIAS_JOINER) -> tuple[str, ...]:
    """The list that `joined_gold_cells` left, unless the joined gold has been changed since."""
    golds = values.texts(cells.get("golds"))
    return golds if joiner.join(golds) == values.text(cells.get(column)) else ()


def gold_cells(row: Row, old: Item, new: Item, found: Mapping[str, str]) -> Cells:
    """For a table: a list stays a list, and text stays text, with its aliases in a column beside it."""
    if new.golds == old.golds:
        return {}
    gold = row.cells.get(found["gold"])
    listed = isinstance(gold, list | dict) or len(values.texts(gold)) > 1
    cells: Cells = {}
    if listed or new.gold != old.gold:
        cells[found["gold"]] = list(new.golds) if listed else values.texts_cell(new.golds[:1])
    aliases = [] if listed else list(new.golds[1:])
    if aliases or row.cells.get(found.get("aliases", "")):
        cells[found.get("aliases", "aliases")] = aliases
    return cells


def other_cells(old: Item, new: Item, found: Mapping[str, str]) -> Cells:
    """Whether the item is answerable, and what it cites."""
    cells: Cells = {}
    if new.answerable != old.answerable:
        if "unanswerable" in found:
            cells[found["unanswerable"]] = not new.answerable
        if "answerable" in found or "unanswerable" not in found:
            cells[found.get("answerable", "answerable")] = new.answerable
    if new.evidence != old.evidence:
        cells[found.get("evidence", "evidence")] = list(new.evidence)
    return cells
