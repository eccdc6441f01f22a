"""Drawing the random sample of golds behind the estimated ceiling."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import count

from judgeaudit.records import Corpus, Correction, Flag
from judgeaudit.review.decision_log import in_force
from judgeaudit.review.queue import digest
from judgeaudit.store import Store, now

EDGES = (0.1, 0.3)
"""Where the strata part, as shares of the answerable items in order of suspicion."""

WEIGHTS = (3.0, 1.5, 1.0)
"""How densely each stratum is sampled. The last keeps most of the sample in case the ranking is useless."""


def draw(
    store: Store,
    corpus: Corpus,
    flags: Sequence[Flag],
    filed: Sequence[Correction],
    size: int,
    seed: int | None,
) -> list[str]:
    """The ids in the folder's sample, in order of review. It is drawn once, and after that can only grow.

    Another seed makes a new draw, from the items that are still undecided.
    """
    latest = store.rows("SELECT * FROM gold_samples WHERE checksum = ?", [corpus.checksum])
    with store.transaction():
        if not latest or seed not in (None, latest[0]["seed"]):
            number = _put_in_order(store, corpus, flags, filed, seed or 0)
            _log(store, number, corpus, seed or 0, size)
        elif size > latest[0]["size"]:
            _log(store, latest[0]["draw"], corpus, latest[0]["seed"], size)
    return drawn(store, corpus)


def drawn(store: Store, corpus: Corpus) -> list[str]:
    """The ids in the folder's sample, in order of review; none if there is no sample."""
    rows = store.rows(
        "SELECT item_id FROM gold_samples JOIN gold_sample_items USING (draw) "
        "WHERE checksum = ? AND position <= size ORDER BY position",
        [corpus.checksum],
    )
    return [row["item_id"] for row in rows if row["item_id"] in corpus.by_id]


def carry(store: Store, checksum: str, corpus: Corpus, ids: Mapping[str, str]) -> None:
    """Copies another version's sample, if it is the later, to this one. `ids` gives each item's id here.

    Items that are new here join the last stratum, after all the others.
    """
    latest = store.rows(
        "FROM gold_samples WHERE checksum IN (?, ?) ORDER BY draw DESC", [checksum, corpus.checksum]
    )
    if not latest or latest[0]["checksum"] == corpus.checksum:
        return
    number = _next_draw(store)
    rows = store.rows("FROM gold_sample_items WHERE draw = ?", [latest[0]["draw"]])
    placed = {ids[row["item_id"]]: row for row in rows if row["item_id"] in ids}
    later = count(len(rows) + 1)
    carried = []
    for item in corpus.items:
        if item.answerable:
            row = placed.get(item.id) or {
                "stratum": len(EDGES),
                "position": next(later),
                "filed_action": None,
            }
            carried.append(
                (number, item.id, item.category, row["stratum"], row["position"], row["filed_action"])
            )
    store.insert("gold_sample_items", carried)
    _log(store, number, corpus, latest[0]["seed"], latest[0]["size"])


def stratify(ids: Sequence[str], flags: Sequence[Flag]) -> dict[str, int]:
    """Each item's stratum. `flags` come most suspect first, and an item with none is in the last."""
    strata = dict.fromkeys(ids, len(EDGES))
    for rank, item_id in enumerate(flag.item_id for flag in flags if flag.item_id in strata):
        strata[item_id] = bisect_right(EDGES, rank / len(ids))
    return strata


def interleave(strata: dict[str, int], seed: int) -> list[str]:
    """Shuffle each stratum and deal them together, so that every beginning is itself a stratified sample."""
    due: dict[str, tuple[float, int]] = {}
    for stratum, weight in enumerate(WEIGHTS):
        members = sorted((id for id in strata if strata[id] == stratum), key=lambda id: digest(seed, id))
        due |= {id: (index / (weight * len(members)), stratum) for index, id in enumerate(members)}
    return sorted(due, key=due.__getitem__)


def _put_in_order(
    store: Store, corpus: Corpus, flags: Sequence[Flag], filed: Sequence[Correction], seed: int
) -> int:
    number = _next_draw(store)
    items = [item for item in corpus.items if item.answerable]
    decided = {correction.item_id for correction in in_force(store, corpus, filed)}
    strata = stratify([item.id for item in items], flags)
    strata = {id: stratum for id, stratum in strata.items() if id not in decided}
    position = {id: place for place, id in enumerate(interleave(strata, seed), 1)}
    # Where a file both cites and mends a gold, the mending is what the ceiling needs to know.
    actions = {c.item_id: c.action for c in sorted(filed, key=lambda c: c.action != "cite")}
    store.insert(
        "gold_sample_items",
        ((number, i.id, i.category, strata.get(i.id), position.get(i.id), actions.get(i.id)) for i in items),
    )
    return number


def _next_draw(store: Store) -> int:
    return int(store.rows("SELECT coalesce(max(draw), 0) + 1 AS next FROM gold_sample_log")[0]["next"])


def _log(store: Store, number: int, corpus: Corpus, seed: int, size: int) -> None:
    store.insert("gold_sample_log", [(number, corpus.checksum, seed, size, now())])
