"""The corpus that a plain table holds, or that a results file carries beside its answers."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from judgeaudit.errors import InputError
from judgeaudit.formats import columns, nested
from judgeaudit.formats.document import Document
from judgeaudit.formats.layouts import beam, locomo, longmemeval, table
from judgeaudit.formats.layouts.answers import find_runs
from judgeaudit.formats.output import write_table, write_whole
from judgeaudit.formats.runs import Entry, Run
from judgeaudit.records import Corpus, Item

_LOGS = ("inspect", "promptfoo")  # no table of ours lies under these
_LOCOMO_LAYOUTS = ("evermemos", "zep", "mem0-paper", "mem0")


def recognises(document: Document) -> bool:
    return True


def read(document: Document) -> Corpus:
    layout, runs = _runs(document)
    items = {item.id: item for _, item in _items(document, layout, runs)}
    notes = [*runs[0].notes] if layout == table.NAME and "answer" not in runs[0].columns else []
    if _is_locomo(document, layout, runs[0]):
        notes.append("Categories 1 to 5 were read as LoCoMo's, in which 5 is unanswerable.")
    if layout == table.NAME and not {"answerable", "unanswerable"} & runs[0].columns.keys():
        if empty := sum(not entry.item.golds for entry in runs[0].entries):
            notes.append(f"Rows with an empty gold, taken as unanswerable: {empty:,}.")
    if goldless := sum(item.answerable and not item.golds for item in items.values()):
        notes.append(f"Answerable items without a gold: {goldless:,}.")
    return Corpus(document.name, tuple(items.values()), format=layout, notes=tuple(notes))


def write(document: Document, edited: Mapping[str, Item | None], path: Path) -> None:
    layout, runs = _runs(document)
    pairs = _items(document, layout, runs)
    if (
        layout in _LOGS
        or not pairs[0][0].row.address
        or nested.is_grid(document.json, document.options.columns)
    ):
        items = {old.id: edited.get(old.id, old) for _, old in pairs}
        write_table([table.as_row(item) for item in items.values() if item], path)
        return
    changes = {}
    for entry, old in pairs:
        new = edited.get(old.id, old)
        changes[entry.row.address] = new and table.changed_cells(old, new, entry.row, runs[0].columns)
    write_whole(path, document.rewritten(changes))


def _runs(document: Document) -> tuple[str, list[Run]]:
    layout, runs = find_runs(document)
    if not runs or not runs[0].entries:
        raise InputError(
            f"{document.path}: holds no questions. Give a file with a question and a gold in each row."
        )
    found = runs[0].columns
    if "question" not in found:
        raise columns.missing(document.path, "question", document.table.columns)
    if "gold" in found:
        return layout, runs
    if "gold_or_answer" not in found:
        raise columns.missing(document.path, "gold", document.table.columns)
    name = found["gold_or_answer"]
    if found.keys() & {"verdict", "score", "human", "abstained", "confidence"}:
        raise InputError(
            f"{document.path}: `{name}` could be the gold or a system's answer. "
            f"If it is the gold, give --column gold={name}; if not, give the file as --results."
        )
    return find_runs(document.with_column("gold", name))


def _items(document: Document, layout: str, runs: list[Run]) -> list[tuple[Entry, Item]]:
    """Each row's item. Only a results file may give an item twice."""
    is_locomo = _is_locomo(document, layout, runs[0])
    pairs, seen, made = [], dict[str, Entry](), dict[tuple[str, str, int], str]()
    for run in runs:
        asked, in_group = Counter[tuple[str, str]](), Counter[str]()
        for entry in run.entries:
            item, id = entry.item, entry.item.id
            _check_filled(document, entry, run)
            if not id:
                asked[item.group, item.question] += 1
                fresh = (
                    f"{item.group}:{in_group[item.group]}" if is_locomo and item.group else str(len(made) + 1)
                )
                id = made.setdefault((item.group, item.question, asked[item.group, item.question]), fresh)
                in_group[item.group] += 1
            first = seen.setdefault(id, entry)
            if first is not entry and ("answer" not in run.columns or _differ(first.item, item)):
                raise InputError(
                    f"{document.path}, {entry.row.place}: repeats the id {columns.brief(id)} of {first.row.place}. "
                    "Give each item its own, or number the rows with --column id=-."
                )
            if id != item.id or not item.group:
                item = replace(item, id=id, group=item.group or id)
            pairs.append(
                (entry, item if layout in _LOGS else _settled(document, entry, item, run, is_locomo))
            )
    return pairs


def _differ(one: Item, other: Item) -> bool:
    return (one.question, one.golds) != (other.question, other.golds)


def _check_filled(document: Document, entry: Entry, run: Run) -> None:
    if not entry.item.question:
        raise InputError(
            f"{document.path}, {entry.row.place}: the question is empty. Fill it in, or remove the row."
        )
    if "id" in run.columns and not entry.item.id:
        raise InputError(
            f"{document.path}, {entry.row.place}: the id is empty. Fill it in, or give --column id=-."
        )


def _settled(document: Document, entry: Entry, item: Item, run: Run, is_locomo: bool) -> Item:
    """Decides whether the item is answerable: by its own cell, its benchmark's convention, or its gold."""
    stated = table.stated_answerable(document.table, entry.row, run.columns)
    if is_locomo:
        named = locomo.with_category(item)
        item = replace(item, category=named.category) if stated else named
    if stated is not None:
        return item
    by_convention = (longmemeval.is_unanswerable(item.id) and run.columns.get("id") == "question_id") or (
        item.category == beam.UNANSWERABLE and bool(item.rubric)
    )
    return replace(item, answerable=False) if by_convention or not item.golds else item


def _is_locomo(document: Document, layout: str, run: Run) -> bool:
    """Whether these are results on LoCoMo: its category numbers, and its layouts, ids or name."""
    if "answer" not in run.columns or not {entry.item.category for entry in run.entries} <= {
        *locomo.CATEGORIES,
        *locomo.CATEGORIES.values(),
    }:
        return False
    return layout in _LOCOMO_LAYOUTS or bool(
        re.search(r'(?i)locomo|\bconv-\d\d\b|"D\d+:\d+"', document.head[:4000])
    )
