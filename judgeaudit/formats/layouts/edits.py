"""Turns edited items into the few cells of their file that must change."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from judgeaudit.facts import final_answer
from judgeaudit.formats.files import values
from judgeaudit.formats.files.rows import Changes, Row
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


def joined_cells(row: Row, old: Item, new: Item, column: str = "answer", joiner: str = ALIAS_JOINER) -> Cells:
    """For a harness that takes one string: it gets the golds joined, and `golds` keeps them apart for us."""
    cells = other_cells(old, new, {})
    if new.golds == old.golds:
        return cells
    joined = joiner.join(new.golds)
    if len(new.golds) > 1 or "golds" in row.cells or joiner in joined or values.texts(joined) != new.golds:
        return {column: joined, "golds": list(new.golds), **cells}
    return {column: joined, **cells}


def joined_item(row: Row, column: str = "answer", joiner: str = ALIAS_JOINER, *, answerable: bool) -> Item:
    """A benchmark's record, with what `joined_cells` left in it. `answerable` is the benchmark's own word."""
    golds = values.texts(row.cell("golds"))
    is_current = golds and joiner.join(golds) == values.text(row.cell(column))
    stated = row.read("answerable", values.boolean)
    return Item(
        id="",
        question=values.text(row.cell("question")),
        golds=golds if is_current else values.texts(row.cell(column)),
        answerable=answerable if stated is None else stated,
        evidence=values.citations(row.cell("evidence")),
        raw_evidence=values.texts(row.cell("evidence")),
    )


def gold_cells(
    row: Row, golds: list[Any], first_changed: bool, found: Mapping[str, str], passage: str
) -> Cells:
    """For a table: objects and lists keep their form, and text gets its aliases in a column beside it."""
    gold = values.unspelled(row.cell(found["gold"]))
    listed = isinstance(gold, list) or bool(values.text_key(gold))
    cells: Cells = {}
    if listed:
        is_squad = "answers" in found["gold"] and "is_impossible" in row.cells
        cells[found["gold"]] = _like(gold, golds, passage, is_squad)
    elif first_changed:
        cells[found["gold"]] = values.texts_cell((golds[0],)) if isinstance(golds[0], str) else golds[0]
    before = row.cell(found.get("aliases"))
    aliases = [] if listed else golds[1:]
    if not listed and values.text(gold) in values.several(before):  # a harness may read these alone
        aliases = golds
    if aliases or before:
        joined = "; ".join(map(str, aliases))
        is_text = before and isinstance(values.unspelled(before), str)
        reads_back = list(values.several(joined)) == aliases
        cells[found.get("aliases", "aliases")] = joined if is_text and reads_back else aliases
    return cells


def marked_like(old: str, new: str) -> str | None:
    """A bare answer that replaces a worked solution keeps its mark, by which a harness finds the answer."""
    before = final_answer(old)
    if not before or final_answer(new):
        return None
    if mark := re.search(r"(?m)^(####|A:) *\Z", old[: before.start]):
        return mark[0] + new
    return f"\\boxed{{{new}}}" if old[: before.start].endswith("\\boxed{") else None


def _like(cell: Any, golds: list[Any], passage: str, is_squad: bool) -> Any:
    """The golds in the form of a cell. SQuAD's `answer_start` is -1 for a gold that is not in the passage."""
    if isinstance(cell, dict) and isinstance(cell.get("text"), list):  # Hugging Face's columns
        spans = _like(values.by_row(cell), golds, passage, is_squad=True)
        return {key: [span.get(key) for span in spans] for key in cell}
    old = cell if isinstance(cell, list) else [cell]
    model = old[0] if old else {"text": "", "answer_start": 0} if is_squad else None
    if not (key := values.text_key(model)):
        return golds
    new = []
    for gold in golds:
        start = {"answer_start": passage.find(gold)} if "answer_start" in (model or ()) else {}
        new += [one for one in old if values.texts([one]) == (gold,)] or [{key: gold, **start}]
    return new[0] if isinstance(cell, dict) and len(new) == 1 else new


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


def plain_rows(items: Iterable[Item], passage: Callable[[Item], str]) -> list[Cells]:
    """Items in our own columns. A rare column that no item fills is left out."""
    rows = [
        {
            "id": item.id,
            "question": item.question,
            "gold": values.texts_cell(item.golds),
            "category": item.category,
            "group": item.group,
            "evidence": list(item.evidence) or item.passage,
            "answerable": item.answerable,
            "passage": passage(item) if item.evidence else "",
            "trap": item.trap,
            "asked_on": values.text(item.asked_on),
            "rubric": list(item.rubric) or "",
            "choices": list(item.choices) or "",
            "wrong_answers": list(item.wrong_answers) or "",
            "explanation": item.explanation,
        }
        for item in items
    ]
    empty = {name for name in list(rows[0])[7:] if not any(row[name] for row in rows)}
    return [{name: cell for name, cell in row.items() if name not in empty} for row in rows]
