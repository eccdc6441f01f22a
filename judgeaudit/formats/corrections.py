"""Reads decisions about the key: a corrections table, or the public error list."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from judgeaudit import facts
from judgeaudit.errors import InputError
from judgeaudit.formats.describe import counted, named, say_read
from judgeaudit.formats.files import Row, Rows, brief, columns, values
from judgeaudit.formats.files.output import extension
from judgeaudit.formats.join import Finder
from judgeaudit.formats.layouts import choices, error_list
from judgeaudit.formats.layouts.edits import ALIAS_JOINER
from judgeaudit.formats.sources import open_document
from judgeaudit.options import DEFAULTS, ReadOptions
from judgeaudit.records import NO_ANSWER, Action, Corpus, Correction, Item

_ROLES = ("id", "action", "gold", "evidence", "reason", "source", "proposal", "was", "question")


def read_corrections(source: Any, corpus: Corpus, options: ReadOptions = DEFAULTS) -> list[Correction]:
    """Refuses a row about an item that the corpus lacks, or about another version of it."""
    document = open_document(source, options, "corrections")
    table, published = document.table, error_list.recognises(document)
    if not table.columns and (document.json.value == [] or extension(document.path) == ".jsonl"):
        return []
    found = error_list.COLUMNS if published else _columns(table, document.options)
    finder, corrections = Finder(corpus), []
    for row in table.rows:
        item = _item(table, row, found, finder, corpus)
        if published:
            made = error_list.corrections(row, item.id, corpus.conversations.get(item.group))
        else:
            made = _corrections(table, row, found, item, corpus)
        was = _was(table, row, found, item)
        corrections += [replace(correction, was=was) for correction in made]
    shown = named(found, "id", "action", "gold")
    say_read(
        document,
        "error list" if published else "table",
        counted(len(corrections), "correction"),
        shown,
        table,
    )
    return corrections


def _columns(table: Rows, options: ReadOptions) -> dict[str, str]:
    found = columns.assign(table.path, table.columns, options.columns, _ROLES)
    for role, name in (("id", "item_id"), ("action", "action")):
        if role not in found:
            raise columns.missing(table.path, name, table.columns)
    if "gold" not in found and table.find("after"):  # an export's change list
        return found | {"gold": "after", "evidence": "evidence_after"}
    return found


def _item(table: Rows, row: Row, found: Mapping[str, str], finder: Finder, corpus: Corpus) -> Item:
    id, question = (values.name(row.cells.get(found.get(role, ""))) for role in ("id", "question"))
    item = finder.by_id(id)
    if item and (not question or _same(question, item.question) or _same(question, item.shown_question)):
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


def _was(table: Rows, row: Row, found: Mapping[str, str], item: Item) -> str | None:
    given = values.texts(row.cells.get(found.get("was", "")))
    if not given:
        return None
    letters = [choices.named(given[0], item.choices, form) for form in choices.FORMS]
    known = (item.gold, item.shown_gold, item.trap, *([] if item.answerable else [NO_ANSWER]))
    if item.gold not in letters and not any(_same(given[0], gold) for gold in known):
        raise _another_version(table, row, item, f"has the gold {brief(item.gold)}, not {brief(given[0])}")
    return item.gold


def _same(given: str, ours: str) -> bool:
    """Equal but for case, spacing and punctuation between words, or cut short with an ellipsis."""
    words, our_words = facts.words(given), facts.words(ours)
    if given.endswith(("...", "…")) and len(words) > 3:
        return words[:-1] == our_words[: len(words) - 1]
    return words == our_words


def _another_version(table: Rows, row: Row, item: Item, difference: str) -> InputError:
    return table.error(
        row,
        f"made for another version of the corpus: here {item.id} {difference}. "
        "Use that version, or remove the row.",
    )


def _corrections(
    table: Rows, row: Row, found: Mapping[str, str], item: Item, corpus: Corpus
) -> list[Correction]:
    cells = {role: row.cells.get(name) for role, name in found.items()}
    action = _action(table, row, cells["action"])
    golds = values.texts(cells.get("gold"))
    if found.get("gold") == "after":
        golds = tuple(gold for gold in values.text(cells["gold"]).split(ALIAS_JOINER) if gold)
        golds = tuple(gold for gold in golds if action != "add" or gold not in map(item.spelled, item.golds))
        cells["evidence"] = (
            None if values.citations(cells["evidence"]) == item.evidence else cells["evidence"]
        )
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
    golds = tuple(_option(table, row, gold, item, corpus) if item.choices else gold for gold in golds)
    return [
        replace(correction, gold=golds[0]),
        *(replace(correction, action="add", gold=g) for g in golds[1:]),
    ]


def _option(table: Rows, row: Row, key: str, item: Item, corpus: Corpus) -> str:
    """The letter of the option that a key names. An index counts as the corpus's own do."""
    forms: tuple[choices.Form, ...] = (choices.INDEXES[corpus.first_option], "key_text")
    letters = {choices.named(key, item.choices, form) for form in forms} - {None}
    if letter := choices.named(key, item.choices, "key_letter") or (len(letters) == 1 and letters.pop()):
        return letter
    problem = "could be the index or the text of an option" if letters else "is no option"
    last = choices.LETTERS[: len(item.choices)][-1]
    raise table.error(
        row, f"{brief(key)} {problem} of {item.id}. Give a letter from A to {last}, or use `broken`."
    )


def _action(table: Rows, row: Row, cell: Any) -> Action:
    actions: tuple[Action, ...] = get_args(Action)
    for action in actions:
        if action == values.word(cell):
            return action
    raise table.error(row, f"the action is {brief(values.text(cell))}. Use one of: {', '.join(actions)}.")
