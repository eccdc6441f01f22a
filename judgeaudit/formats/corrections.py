"""Reads decisions about the key: a corrections table, or the public error list."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from judgeaudit.errors import InputError
from judgeaudit.formats import columns, values
from judgeaudit.formats.columns import brief
from judgeaudit.formats.document import open_document
from judgeaudit.formats.join import Finder, comparable
from judgeaudit.formats.layouts import error_list
from judgeaudit.formats.output import extension
from judgeaudit.formats.rows import Row, Table
from judgeaudit.formats.sources import locate
from judgeaudit.options import DEFAULTS, ReadOptions
from judgeaudit.records import Action, Corpus, Correction, Item

_ROLES = ("id", "action", "gold", "evidence", "reason", "source", "proposal", "was", "question")


def read_corrections(path: str | Path, corpus: Corpus, options: ReadOptions = DEFAULTS) -> list[Correction]:
    """Refuses a row about an item that the corpus lacks, or about another version of it."""
    document = open_document(locate(path), options)
    table, published = document.table, error_list.recognises(document)
    if not table.columns and (document.json.value == [] or extension(document.path) == ".jsonl"):
        return []
    found = error_list.COLUMNS if published else _columns(table, document.options)
    finder, corrections = Finder(corpus), []
    for row in table.rows:
        item = _item(table, row, found, finder, corpus)
        made = error_list.corrections(row, item.id) if published else _corrections(table, row, found, item)
        was = _was(table, row, found, item)
        corrections += [replace(correction, was=was) for correction in made]
    return corrections


def _columns(table: Table, options: ReadOptions) -> dict[str, str]:
    found = columns.assign(table.path, table.columns, options.columns, _ROLES)
    for role, name in (("id", "item_id"), ("action", "action")):
        if role not in found:
            raise columns.missing(table.path, name, table.columns)
    return found


def _item(table: Table, row: Row, found: Mapping[str, str], finder: Finder, corpus: Corpus) -> Item:
    id, question = (values.name(row.cells.get(found.get(role, ""))) for role in ("id", "question"))
    item = finder.by_id(id)
    if item and (not question or _same(question, item.question)):
        return item
    # A results file that serves as the corpus numbers its questions in its own way.
    renumbered = id not in corpus.by_id and corpus.format != "locomo"
    if renumbered and len(items := finder.candidates(Item("", question, ()))) == 1:
        return items[0]
    if item is None:
        raise table.error(
            row, f"{corpus.name} has no item {brief(id)}. Use the corpus that the row was made for."
        )
    raise _another_version(table, row, item, f"asks {brief(item.question)}, not {brief(question)}")


def _was(table: Table, row: Row, found: Mapping[str, str], item: Item) -> str | None:
    given = values.texts(row.cells.get(found.get("was", "")))
    if not given:
        return None
    if not any(_same(given[0], gold) for gold in (item.gold, item.shown_gold, item.trap)):
        raise _another_version(table, row, item, f"has the gold {brief(item.gold)}, not {brief(given[0])}")
    return item.gold


def _same(given: str, ours: str) -> bool:
    """Equal but for case, spacing and punctuation between words, or cut short with an ellipsis."""
    words, our_words = (re.findall(r"\w+(?:[.,]\d+)*", comparable(text)) for text in (given, ours))
    if given.endswith(("...", "…")) and len(words) > 3:
        return words[:-1] == our_words[: len(words) - 1]
    return words == our_words


def _another_version(table: Table, row: Row, item: Item, difference: str) -> InputError:
    return table.error(
        row,
        f"made for another version of the corpus: here {item.id} {difference}. "
        "Use that version, or remove the row.",
    )


def _corrections(table: Table, row: Row, found: Mapping[str, str], item: Item) -> list[Correction]:
    cells = {role: row.cells.get(name) for role, name in found.items()}
    action = _action(table, row, cells["action"])
    golds = values.texts(cells.get("gold"))
    correction = Correction(
        item.id,
        action,
        evidence=values.citations(cells.get("evidence")),
        reason=values.text(cells.get("reason")),
        source=values.text(cells.get("source")) or table.path.name,
        proposal=values.text(cells.get("proposal")),
    )
    if action == "cite" and not correction.evidence:
        raise table.error(row, f"`cite` for {item.id} has no evidence. Fill in the turns to cite.")
    if action not in ("replace", "add"):
        return [correction]
    if not golds:
        raise table.error(row, f"`{action}` for {item.id} has no gold. Fill it in, or use `broken`.")
    return [
        replace(correction, gold=golds[0]),
        *(replace(correction, action="add", gold=g) for g in golds[1:]),
    ]


def _action(table: Table, row: Row, cell: Any) -> Action:
    actions: tuple[Action, ...] = get_args(Action)
    for action in actions:
        if action == values.word(cell):
            return action
    raise table.error(row, f"the action is {brief(values.text(cell))}. Use one of: {', '.join(actions)}.")
