"""The decisions about golds that a folder holds."""

import json
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cache
from typing import Any

from judgeaudit.gold.corrections import check, is_gold_of, settle
from judgeaudit.records import Corpus, Correction
from judgeaudit.review import versions
from judgeaudit.store import Store


def decisions(store: Store, corpus: Corpus) -> list[Correction]:
    """What the queue has decided about these items as they are, oldest first."""
    rows = store.rows("SELECT * FROM decisions WHERE checksum = ? ORDER BY entry", [corpus.checksum])
    if store.read_only:  # so nothing has been brought over from other versions of the corpus
        rows = [*_made_elsewhere(store, corpus, {row["item_id"] for row in rows}), *rows]
    return [
        Correction(
            row["item_id"],
            row["action"],
            row["gold"],
            tuple(json.loads(row["evidence"])),
            row["reason"],
            row["source"],
            was=row["was"],
        )
        for row in rows
        # One file can be read as several corpora, such as the sheets of a workbook.
        if row["item_id"] in corpus.by_id and is_gold_of(corpus.by_id[row["item_id"]], row["was"])
    ]


def _made_elsewhere(store: Store, corpus: Corpus, decided: Set[str]) -> Iterator[dict[str, Any]]:
    successions = cache(lambda checksum: versions.succession(store, checksum, corpus))
    for row in store.rows("SELECT * FROM decisions WHERE checksum <> ? ORDER BY entry", [corpus.checksum]):
        item_id = successions(row["checksum"]).same.get(row["item_id"])
        if item_id and item_id not in decided:
            yield row | {"item_id": item_id}


def in_force(store: Store, corpus: Corpus, from_files: Iterable[Correction]) -> list[Correction]:
    """Corrections from files and from the queue, settled. Where both speak of a gold, the queue wins."""
    decided = {decision.item_id: decision for decision in decisions(store, corpus)}
    kept = []
    for correction in from_files:
        check(corpus, correction)
        decision = decided.get(correction.item_id)
        if decision is None or (correction.action == "cite" and not decision.evidence):
            kept.append(correction)
    return settle(corpus, [*kept, *decided.values()])


def caveats(store: Store, corpus: Corpus, from_files: Sequence[Correction]) -> Iterator[str]:
    """Corrections that the user may think are in force, and are not."""
    decided = {decision.item_id: decision for decision in decisions(store, corpus)}
    overruled = [
        c.item_id
        for c in from_files
        if (d := decided.get(c.item_id))
        and c.action not in ("broken", "cite")
        and (c.action, c.gold) != (d.action, d.gold)
    ]
    if overruled:
        yield (
            f"Corrections overruled by this folder's review: {len(overruled):,}, the first on "
            f"{overruled[0]}. To use them, decide again in `gold review`, or give another --out."
        )


def record(store: Store, corpus: Corpus, decision: Correction, queue: str) -> None:
    """`queue` is what brought the item up: `flags` or `sample`."""
    item = corpus.by_id[decision.item_id]
    said = (decision.action, decision.gold, json.dumps(decision.evidence), decision.reason, decision.source)
    store.log("decision_log", corpus.checksum, item.id, item.gold, *said, queue)


def retract(store: Store, corpus: Corpus, item_id: str, source: str, queue: str) -> None:
    """Leave the item undecided. Its earlier rows stay in the log."""
    was = corpus.by_id[item_id].gold
    store.log("decision_log", corpus.checksum, item_id, was, None, "", "[]", "", source, queue)
