"""Reads decisions about the key: a corrections table, or the public error list."""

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

_ACTIONS = get_args(Action)
_ROLES = ("id", "action", "gold", "evidence", "reason", "source", "proposal", "was", "question")


def read_corrections(source: Any, corpus: Corpus, options: ReadOptions = DEFAULTS) -> list[Correction]:
    """Refuses a row about an item that the corpus lacks, or about another version of it."""
    document = open_document(source, options, "corrections")
    table, published = document.table, error_list.recognises(document)
    if not table.columns and (document.json.value == [] or extension(document.path) == ".jsonl"):
        return []
    found = error_list.COLUMNS if published else _columns(table, document.options)
    finder, corrections = Finder(corpus), []
    for given in table.rows:
        row = replace(given, cells={role: given.cell(name) for role, name in found.items()})
        item = _item(row, finder)
        if published:
            made = error_list.corrections(given, item.id, corpus.conversations.get(item.group))
        else:
            made = _corrections(_as_decided(row, item) if found.get("gold") == "after" else row, item, corpus)
        corrections += [replace(correction, was=_was(row, item)) for correction in made]
    layout, counts = "error list" if published else "table", counted(len(corrections), "correction")
    say_read(document, layout, counts, named(found, "id", "action", "gold"), table)
    return corrections


def _columns(table: Rows, options: ReadOptions) -> dict[str, str]:
    found = columns.assign(table.path, table.columns, options.columns, _ROLES)
    for role, name in (("id", "item_id"), ("action", "action")):
        if role not in found:
            raise columns.missing(table.path, name, table.columns)
    if "gold" not in found and table.find("after"):  # an export's change list
        return found | {"gold": "after", "evidence": "evidence_after"}
    return found


def _item(row: Row, finder: Finder) -> Item:
    id, question, corpus = values.name(row.cell("id")), values.name(row.cell("question")), finder.corpus
    item = finder.by_id(id)
    if item and (not question or _same(question, item.question) or _same(question, item.shown_question)):
        return item
    # A results file that serves as the corpus numbers its questions in its own way.
    renumbered = id not in corpus.by_id and corpus.format != "locomo"
    if renumbered and len(items := finder.candidates(Item("", question, ()))) == 1:
        return items[0]
    if item is None:
        raise row.error(f"{corpus.name} has no item {brief(id)}. Use the corpus that the row was made for.")
    raise _another_version(row, item, f"asks {brief(item.question)}, not {brief(question)}")


def _was(row: Row, item: Item) -> str | None:
    if not (given := values.texts(row.cell("was"))):
        return None
    letters = choices.letters(given[:1], item.choices)
    known = (item.gold, item.shown_gold, item.trap, *([] if item.answerable else [NO_ANSWER]))
    if item.gold not in letters and not any(_same(given[0], gold) for gold in known):
        raise _another_version(row, item, f"has the gold {brief(item.gold)}, not {brief(given[0])}")
    return item.gold


def _same(given: str, ours: str) -> bool:
    """Equal but for case, spacing and punctuation between words, or cut short with an ellipsis."""
    words, our_words = facts.words(given), facts.words(ours)
    if given.endswith(("...", "…")) and len(words) > 3:
        return words[:-1] == our_words[: len(words) - 1]
    return words == our_words


def _another_version(row: Row, item: Item, difference: str) -> InputError:
    return row.error(
        f"made for another version of the corpus: here {item.id} {difference}. "
        "Use that version, or remove the row."
    )


def _as_decided(row: Row, item: Item) -> Row:
    """A row of an export's change list, without the golds and the evidence that did not change."""
    golds = values.text(row.cell("gold")).split(ALIAS_JOINER)
    if values.word(row.cell("action")) == "add":
        golds = [gold for gold in golds if gold not in map(item.spelled, item.golds)]
    evidence = None if values.citations(row.cell("evidence")) == item.evidence else row.cell("evidence")
    return replace(row, cells=row.cells | {"gold": golds, "evidence": evidence})


def _corrections(row: Row, item: Item, corpus: Corpus) -> list[Correction]:
    action: Any = values.word(row.cell("action"))
    if action not in _ACTIONS:
        raise row.error(
            f"the action is {brief(values.text(row.cell('action')))}. Use one of: {', '.join(_ACTIONS)}."
        )
    correction = Correction(
        item.id,
        action,
        evidence=values.citations(row.cell("evidence")),
        reason=values.text(row.cell("reason")),
        source=values.text(row.cell("source")) or row.path.name,
        proposal=values.text(row.cell("proposal")),
    )
    if action == "cite" and not correction.evidence:
        raise row.error(f"`cite` for {item.id} has no evidence. Fill in the turns to cite.")
    if action not in ("replace", "add"):
        return [correction]
    if not (golds := values.texts(row.cell("gold"))):
        raise row.error(f"`{action}` for {item.id} has no gold. Fill it in, or use `broken`.")
    first, *others = (_option(row, gold, item, corpus) if item.choices else gold for gold in golds)
    return [replace(correction, gold=first), *(replace(correction, action="add", gold=g) for g in others)]


def _option(row: Row, key: str, item: Item, corpus: Corpus) -> str:
    """The letter of the option that a key names. An index counts as the corpus's own do."""
    forms: tuple[choices.Form, ...] = (choices.INDEXES[corpus.first_option], "key_text")
    letters = {choices.named(key, item.choices, form) for form in forms} - {None}
    if letter := choices.named(key, item.choices, "key_letter") or (len(letters) == 1 and letters.pop()):
        return letter
    problem = "could be the index or the text of an option" if letters else "is no option"
    last = choices.LETTERS[: len(item.choices)][-1]
    raise row.error(f"{brief(key)} {problem} of {item.id}. Give a letter from A to {last}, or use `broken`.")
