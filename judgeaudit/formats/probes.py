"""Reads a user's own probes: a probes table, or any results file whose answers' truth is known."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any, get_args

from judgeaudit.errors import InputError
from judgeaudit.formats.answer_rows import read_runs
from judgeaudit.formats.describe import counted, named, say_read
from judgeaudit.formats.files import columns, values
from judgeaudit.formats.join import Finder, InOrder, comparable
from judgeaudit.formats.layouts import choices
from judgeaudit.formats.layouts.runs import Entry
from judgeaudit.formats.sources import manifest, open_document, split_spec
from judgeaudit.options import DEFAULTS, ReadOptions
from judgeaudit.records import TRUTHS, Axis, Corpus, Item, Probe, Role

_ROLES = ("family", "truth", "role", "note", "axis", "severity", "source")


def read_probes(spec: Any, corpus: Corpus, options: ReadOptions = DEFAULTS) -> list[Probe]:
    """The probes in a frame or `[NAME=]FILE`. NAME is their family, and their truth too if it names one."""
    name, source = split_spec(spec)
    if name is None and isinstance(source, str) and (download := manifest().get(source)):
        name = download.family
    document, finder, in_order = open_document(source, options, "probes"), Finder(corpus), InOrder()
    layout, runs = read_runs(document, finder)
    table = runs[0].table
    if "answer" not in runs[0].columns:
        raise columns.missing(document.path, "answer", table.columns)
    found = columns.assign(document.path, table.columns, document.chosen, _ROLES)
    if {values.word(cell) for cell in table.cells(found.get("role"))}.isdisjoint(get_args(Role)):
        found.pop("role", None)  # a speaker's, as in `assistant`
    probes = []
    for entry in (entry for run in runs for entry in run.entries):
        if not (items := finder.candidates(entry.item)):
            raise _unmatched(entry, finder)
        probes.append(_probe(entry, in_order.next_of(items), found, name, document.name))
    truths = Counter(probe.truth for probe in probes)
    counts = ", ".join(counted(truths[truth], f"{truth} probe") for truth in TRUTHS if truths[truth])
    shown = named({**runs[0].columns, **found}, "id", "question", "answer", "truth", "family", "verdict")
    say_read(document, layout, counts, shown, table, runs[0].doubts)
    return probes


def _probe(entry: Entry, item: Item, found: Mapping[str, str], name: str | None, file: str) -> Probe:
    def cell(role: str, parse: Any = values.text) -> Any:
        return entry.row.read(found.get(role), parse)

    truth: Any = name.lower() if name and name.lower() in TRUTHS else cell("truth", partial(_one_of, TRUTHS))
    source = cell("source")
    return Probe(
        item_id=item.id,
        answer=entry.answer.text or "",
        family=name or cell("family") or file,
        truth=truth or ("right" if entry.answer.human else "wrong"),
        note=cell("note") or "",
        axis=cell("axis", partial(_one_of, get_args(Axis))),
        severity=cell("severity", values.number) if "axis" in found else None,
        source=source if source in ("generated", "model-written") else "imported",
        gold=_own_gold(entry.item, item),
        recorded=entry.answer.recorded,
        role=cell("role", partial(_one_of, get_args(Role))) or "headline",
    )


def _one_of(words: tuple[str, ...], cell: Any) -> str | None:
    word = values.word(cell).replace(" ", "_")
    word = {"correct": "right", "incorrect": "wrong"}.get(word, word)
    if word and word not in words:
        raise values.BadValue(f"{', '.join(words[:-1])} or {words[-1]}")
    return word or None


def _own_gold(given: Item, item: Item) -> str:
    """The gold that the probe was written against, where that is not the item's."""
    known = {comparable(gold) for gold in (*item.golds, item.shown_gold)}
    if not item.answerable or known.issuperset(map(comparable, given.golds)):
        return ""
    letters = choices.letters([given.gold], item.choices)
    return "" if item.gold in letters else " OR ".join(letters[:1] or given.golds)


def _unmatched(entry: Entry, finder: Finder) -> InputError:
    shown = columns.brief(entry.item.id or entry.item.question)
    problem = "asks another question under" if finder.by_id(entry.item.id) else "has no item"
    return entry.row.error(
        f"{finder.corpus.name} {problem} {shown}. Use the corpus that the probes were made for."
    )
