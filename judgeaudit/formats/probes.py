"""Reads a user's own probes: a probes table, or any results file whose answers' truth is known."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

from judgeaudit.errors import InputError
from judgeaudit.formats import columns, values
from judgeaudit.formats.answer_rows import read_runs
from judgeaudit.formats.document import Document, open_document
from judgeaudit.formats.join import Finder, comparable
from judgeaudit.formats.layouts import table
from judgeaudit.formats.runs import Entry
from judgeaudit.formats.sources import locate, manifest, split_spec
from judgeaudit.options import DEFAULTS, ReadOptions
from judgeaudit.records import TRUTHS, Axis, Corpus, Item, Probe, Truth

_ROLES = ("family", "truth", "note", "axis", "severity", "source")


def read_probes(spec: str | Path, corpus: Corpus, options: ReadOptions = DEFAULTS) -> list[Probe]:
    """The probes in `[NAME=]FILE`. NAME is their family, and their truth too if it names one."""
    name, file = split_spec(spec)
    if name is None and (download := manifest().get(str(file))):
        name = download.family
    document = open_document(locate(file), options)
    layout, runs = read_runs(document, corpus)
    if "answer" not in runs[0].columns:
        raise columns.missing(document.path, "answer", document.table.columns)
    names = document.table.columns if layout == table.NAME else ()
    found = columns.assign(document.path, names, document.options.columns, _ROLES)
    finder, probes = Finder(corpus), []
    turns: Counter[str] = Counter()
    for entry in (entry for run in runs for entry in run.entries):
        if not (items := finder.candidates(entry.item)):
            raise _unmatched(document, entry, finder, corpus)
        item = min(items, key=lambda one: turns[one.id])  # copies of a repeated question take turns
        turns[item.id] += 1
        probes.append(_probe(document, entry, item, found, name))
    return probes


def _probe(document: Document, entry: Entry, item: Item, found: Mapping[str, str], name: str | None) -> Probe:
    def cell(role: str, parse: Any = values.text) -> Any:
        return document.table.read(entry.row, found[role], parse) if role in found else None

    named = next((truth for truth in TRUTHS if truth == (name or "").lower()), None)
    source = cell("source")
    return Probe(
        item_id=item.id,
        answer=entry.answer.text or "",
        family=name or cell("family") or document.name,
        truth=named or cell("truth", _truth) or ("right" if entry.answer.human else "wrong"),
        note=cell("note") or "",
        axis=cell("axis", _axis),
        severity=cell("severity", values.number) if "axis" in found else None,
        source=source if source in ("generated", "model-written") else "imported",
        gold=_own_gold(entry.item, item),
        recorded=entry.answer.recorded,
    )


def _truth(cell: Any) -> Truth | None:
    word = values.word(cell)
    word = {"correct": "right", "incorrect": "wrong"}.get(word, word)
    if word and word not in TRUTHS:
        raise values.BadValue("wrong, vague, partial or right")
    return next((truth for truth in TRUTHS if truth == word), None)


def _axis(cell: Any) -> str | None:
    word = values.text(cell)
    if word and word not in get_args(Axis):
        raise values.BadValue(" or ".join(get_args(Axis)))
    return word or None


def _own_gold(given: Item, item: Item) -> str:
    """The gold that the probe was written against, where that is not the item's."""
    known = {comparable(gold) for gold in (*item.golds, item.shown_gold)}
    return (
        ""
        if not item.answerable or known.issuperset(map(comparable, given.golds))
        else " OR ".join(given.golds)
    )


def _unmatched(document: Document, entry: Entry, finder: Finder, corpus: Corpus) -> InputError:
    shown = columns.brief(entry.item.id or entry.item.question)
    problem = "asks another question under" if finder.by_id(entry.item.id) else "has no item"
    return InputError(
        f"{document.path}, {entry.row.place}: {corpus.name} {problem} {shown}. "
        "Use the corpus that the probes were made for."
    )
