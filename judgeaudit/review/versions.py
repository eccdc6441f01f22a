"""Which item of an earlier version of a corpus is which item now.

An id alone does not tell, as it may be a row's number. An item is its question, its gold and its passage.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from judgeaudit.gold.corrections import is_gold_of
from judgeaudit.records import NO_ANSWER, Corpus, Item, Results
from judgeaudit.review.queue import digest
from judgeaudit.store import Store

_REWORDED = 80  # how alike, out of 100, a question stays when it is only reworded


class Seen(NamedTuple):
    """An item as the `versions` table holds it."""

    id: str
    question: str
    gold: str
    passage: str


@dataclass(frozen=True)
class Succession:
    """Today's id for each earlier one. An item in neither mapping is gone."""

    same: dict[str, str] = field(default_factory=dict)
    changed: dict[str, str] = field(default_factory=dict)

    @property
    def ids(self) -> dict[str, str]:
        return self.same | self.changed


def remember(store: Store, corpus: Corpus) -> None:
    store.db.execute("DELETE FROM versions WHERE checksum = ?", [corpus.checksum])
    store.insert("versions", ((corpus.checksum, *_seen(item)) for item in corpus.items))


def succession(store: Store, checksum: str, corpus: Corpus, systems: Sequence[Results] = ()) -> Succession:
    """From the version with this checksum to `corpus`."""
    rows = store.db.execute(
        "SELECT * EXCLUDE checksum FROM versions WHERE checksum = ?", [checksum]
    ).fetchall()
    if not rows:
        return _by_id(store, checksum, corpus, systems)
    before = [Seen(id, _plain(question), _plain(gold), passage) for id, question, gold, passage in rows]
    now = [_seen(item) for item in corpus.items]
    same = _unchanged(before, now)
    taken = set(same.values())
    left = [old for old in before if old.id not in same]
    return Succession(same, _changed(left, [new for new in now if new.id not in taken]))


def earlier_ids(store: Store, corpus: Corpus) -> list[tuple[str, str, str]]:
    """The checksum and id that an unchanged item had in each earlier version, and its id now."""
    versions = store.rows("SELECT DISTINCT checksum FROM versions WHERE checksum <> ?", [corpus.checksum])
    return [
        (row["checksum"], old, new)
        for row in versions
        for old, new in succession(store, row["checksum"], corpus).same.items()
    ]


def _unchanged(before: Sequence[Seen], now: Sequence[Seen]) -> dict[str, str]:
    # Another format may hold no passages, and that changes no item.
    parts = 4 if any(old.passage for old in before) and any(new.passage for new in now) else 3
    twins: dict[tuple[str, ...], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, version in enumerate((before, now)):
        for item in version:
            twins[item[1:parts]][side].append(item.id)
    no_row_went = {old.id for old in before} <= {new.id for new in now}
    same: dict[str, str] = {}
    for olds, news in twins.values():
        # Where one of two like items is gone, nothing tells which. A `drop` must not fall on the other.
        if len(news) >= len(olds) or no_row_went:
            kept = set(olds) & set(news)
            same |= {id: id for id in olds if id in kept}
            moved = ([id for id in ids if id not in kept] for ids in (olds, news))
            same |= zip(*moved, strict=False)
    return same


def _changed(before: Sequence[Seen], now: Sequence[Seen]) -> dict[str, str]:
    """Pairs what is left: by the question, or else by the id where the question was only reworded."""
    from rapidfuzz.fuzz import ratio

    by_id, by_question = {new.id: new for new in now}, defaultdict(list)
    for new in reversed(now):
        by_question[new.question].append(new.id)
    changed = {old.id: by_question[old.question].pop() for old in before if by_question[old.question]}
    taken = set(changed.values())
    for old in before:
        namesake = by_id.get(old.id) if old.id not in changed and old.id not in taken else None
        if namesake and (namesake.gold == old.gold or ratio(namesake.question, old.question) >= _REWORDED):
            changed[old.id] = old.id
    return changed


def _by_id(store: Store, checksum: str, corpus: Corpus, systems: Sequence[Results]) -> Succession:
    """Format 1 kept no questions. Its ids are trusted if most of the golds and answers that it kept agree."""
    decided = store.rows("SELECT item_id, was FROM decision_log WHERE checksum = ?", [checksum])
    agrees = {
        row["item_id"]: row["item_id"] in corpus.by_id
        and is_gold_of(corpus.by_id[row["item_id"]], row["was"])
        for row in decided
    }
    answers = {(answer.item_id, answer.text) for results in systems for answer in results.answers}
    drawn = store.rows("SELECT item_id, answer FROM label_sample_items WHERE checksum = ?", [checksum])
    signs = [*agrees.values(), *((row["item_id"], row["answer"]) in answers for row in drawn if systems)]
    if 2 * sum(signs) <= len(signs):
        return Succession()
    same = {id: id for id in corpus.by_id if agrees.get(id, True)}
    return Succession(same, {id: id for id in corpus.by_id if id not in same})


def _seen(item: Item) -> Seen:
    gold = item.shown_gold if item.answerable else NO_ANSWER
    return Seen(
        item.id, _plain(item.shown_question), _plain(gold), item.passage and digest(_plain(item.passage))
    )


def _plain(text: str) -> str:
    return " ".join(text.split())
