"""The corpus that a plain table holds, or that a results file carries beside its answers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from judgeaudit.errors import InputError
from judgeaudit.formats import columns, edits, nested
from judgeaudit.formats.document import Document
from judgeaudit.formats.layouts import beam, locomo, longmemeval, table
from judgeaudit.formats.layouts.answers import find_layout
from judgeaudit.formats.output import write_table, write_whole
from judgeaudit.formats.roles import ITEM_ROLES, find_columns, unused_notes
from judgeaudit.formats.rows import Row
from judgeaudit.formats.runs import Entry, Run
from judgeaudit.records import Corpus, Item

_LOGS = ("inspect", "promptfoo")  # no table of ours lies under these
_LOCOMO_LAYOUTS = ("evermemos", "zep", "mem0-paper", "mem0")
_LOCOMO_SIGNS = re.compile(r'(?i)locomo|\bconv-\d\d\b|"D\d+:\d+"')
_MEASUREMENTS = ("score", "human", "abstained", "confidence")


def recognises(document: Document) -> bool:
    return True


def read(document: Document) -> Corpus:
    layout, runs = _runs(document)
    items = tuple({item.id: item for _, item in _items(document, layout, runs)}.values())
    notes = _table_notes(document, runs[0]) if layout == table.NAME else []
    if _is_locomo(document, layout, runs[0]):
        notes.append("Categories 1 to 5 were read as LoCoMo's, in which 5 is unanswerable.")
    if goldless := sum(item.answerable and not item.golds for item in items):
        notes.append(f"Answerable items without a gold: {goldless:,}.")
    holds_answers = "answer" in runs[0].columns
    return Corpus(document.name, items, format=layout, notes=tuple(notes), holds_answers=holds_answers)


def write(document: Document, edited: edits.Edited, path: Path) -> None:
    layout, runs = _runs(document)
    questions, found = [(entry.row, item) for entry, item in _items(document, layout, runs)], runs[0].columns
    if layout in _LOGS or nested.is_grid(document.json, document.options.columns):
        items = {old.id: edited.get(old.id, old) for _, old in questions}
        write_table([table.as_row(item) for item in items.values() if item], path)
        return

    def cells(row: Row, old: Item, new: Item) -> edits.Cells:
        return edits.gold_cells(row, old, new, found) | edits.other_cells(old, new, found)

    write_whole(path, document.rewritten(edits.changes(questions, edited, cells)))


def _table_notes(document: Document, run: Run) -> list[str]:
    notes = [*document.table.notes, *unused_notes(document.table, document.options.columns, ITEM_ROLES)]
    if run.columns.get("group") == nested.PART:
        notes.append(
            "Each list of records was read as a group. If they are independent, give --column group=-."
        )
    unread = [name for name in document.table.columns if not columns.roles_among([name], run.columns)]
    if "group" not in run.columns and (unread := [name for name in unread if not name.startswith("(")]):
        notes.append(
            f"Columns not read: {', '.join(map(columns.brief, unread[:6]))}{', …' * (len(unread) > 6)}. "
            "Items count as independent; if some share a source, give --column group=NAME."
        )
    empty = sum(not entry.item.golds for entry in run.entries)
    if empty and not {"answerable", "unanswerable"} & run.columns.keys():
        notes.append(f"Rows with an empty gold, taken as unanswerable: {empty:,}.")
    return notes


def _runs(document: Document) -> tuple[str, list[Run]]:
    """The rows with their golds found. Measurements of answers are no part of a corpus, and stay unread."""
    layout = find_layout(document)
    document = document.with_columns(dict.fromkeys(_MEASUREMENTS, columns.UNREAD))
    runs = layout.runs(_with_bare_gold(document) if layout.NAME == table.NAME else document)
    if not runs or not runs[0].entries:
        raise no_questions(document.path)
    for role in "question", "gold":
        if role not in runs[0].columns:
            raise columns.missing(document.path, role, document.table.columns)
    return layout.NAME, runs


def _with_bare_gold(document: Document) -> Document:
    """With no other gold, a column called `answer` is the gold, unless something has judged it."""
    found = find_columns(document.table, document.options.columns, {})
    if "gold" in found or not (name := found.get("gold_or_answer")):
        return document
    if "verdict" in found or columns.roles_among(document.table.columns, {}) & set(_MEASUREMENTS):
        raise InputError(
            f"{document.path}: `{name}` could be the gold or a system's answer. "
            f"If it is the gold, give --column gold={name}; if not, give the file as --results."
        )
    return document.with_columns({"gold": name})


def no_questions(path: Path) -> InputError:
    return InputError(f"{path}: holds no questions. Give a file with a question and a gold in each row.")


def _items(document: Document, layout: str, runs: list[Run]) -> list[tuple[Entry, Item]]:
    """Each row's item. Only a results file may give an item twice."""
    is_locomo = _is_locomo(document, layout, runs[0])
    pairs, seen = [], dict[str, Entry]()
    for entry, id in _with_ids(runs, by_group=is_locomo):
        _check_row(document, entry, seen.setdefault(id, entry), runs[0])
        item = entry.item
        if id != item.id or not item.group:
            item = replace(item, id=id, group=item.group or id)
        if layout not in _LOGS:
            item = _settled(document, entry, item, runs[0], is_locomo)
        pairs.append((entry, item))
    return pairs


def _with_ids(runs: list[Run], *, by_group: bool) -> Iterator[tuple[Entry, str]]:
    """Rows without ids are numbered from 1, or as LoCoMo's are. Systems share the number of a question."""
    made: dict[tuple[str, str, int], str] = {}
    sizes: Counter[str] = Counter()
    for run in runs:
        asked: Counter[tuple[str, str]] = Counter()
        for entry in run.entries:
            if entry.item.id:
                yield entry, entry.item.id
                continue
            group, question = entry.item.group, entry.item.question
            asked[group, question] += 1
            key = (group, question, asked[group, question])
            if key not in made:
                made[key] = f"{group}:{sizes[group]}" if by_group and group else str(len(made) + 1)
                sizes[group] += 1
            yield entry, made[key]


def _check_row(document: Document, entry: Entry, first: Entry, run: Run) -> None:
    """`first` is the first row with this one's id."""
    item, problem = entry.item, ""
    if not item.question:
        problem = "the question is empty. Fill it in, or remove the row."
    elif "id" in run.columns and not item.id:
        problem = "the id is empty. Fill it in, or number the rows with --column id=-."
    elif first is not entry and (
        "answer" not in run.columns or (item.question, item.golds) != (first.item.question, first.item.golds)
    ):
        problem = (
            f"repeats the id {columns.brief(item.id)} of {first.row.place}. "
            "Give each item its own, or number the rows with --column id=-."
        )
    if problem:
        raise InputError(f"{document.path}, {entry.row.place}: {problem}")


def _settled(document: Document, entry: Entry, item: Item, run: Run, is_locomo: bool) -> Item:
    """Decides whether the item is answerable: by its own cell, its benchmark's convention, or its gold."""
    stated = table.stated_answerable(document.table, entry.row, run.columns)
    if is_locomo:
        named = locomo.with_category(item)
        item = replace(item, category=named.category) if stated else named
    if stated is not None:
        return item
    as_longmemeval = longmemeval.is_unanswerable(item.id) and run.columns.get("id") == "question_id"
    as_beam = item.category == beam.UNANSWERABLE and item.rubric
    return replace(item, answerable=False) if as_longmemeval or as_beam or not item.golds else item


def _is_locomo(document: Document, layout: str, run: Run) -> bool:
    """Whether these are results on LoCoMo: its category numbers, and its layouts, ids or name."""
    categories = {*locomo.CATEGORIES, *locomo.CATEGORIES.values()}
    if "answer" not in run.columns or any(entry.item.category not in categories for entry in run.entries):
        return False
    return layout in _LOCOMO_LAYOUTS or bool(_LOCOMO_SIGNS.search(document.head[:4000]))
