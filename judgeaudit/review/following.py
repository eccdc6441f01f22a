"""Brings the decisions, labels and samples made on other versions of a corpus over to this one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from judgeaudit.records import Corpus, Results
from judgeaudit.review import gold_sample, label_log, versions
from judgeaudit.store import Store

_MOSTLY = 0.9
"""A sample still stands for a corpus if it was drawn from this share of its items."""

_REVIEWED = """
    SELECT checksum FROM decision_log
    UNION SELECT checksum FROM label_log
    UNION SELECT checksum FROM label_sample_items
    UNION SELECT checksum FROM gold_sample_log
    ORDER BY checksum
"""


def follow(store: Store, corpus: Corpus, systems: Sequence[Results], *, reviewing: bool = False) -> None:
    """Work on an item that changed stays with its own version, and the item is offered again.

    This version is remembered for the next, if the folder holds any review or is `reviewing` now.
    """
    reviewed = [row["checksum"] for row in store.rows(_REVIEWED)]
    if store.read_only or not (reviewed or reviewing):
        return
    with store.transaction():
        versions.remember(store, corpus)
        for checksum in reviewed:
            if checksum == corpus.checksum:
                continue
            found = versions.succession(store, checksum, corpus, systems)
            for table in ("decision_log", "label_log"):
                _move(store, table, checksum, corpus, found.same)
            is_like = len(found.ids) >= _MOSTLY * len(corpus.items)
            if is_like:
                gold_sample.carry(store, checksum, corpus, found.ids)
            if _move(store, "label_sample_items", checksum, corpus, found.ids) and is_like:
                _recognise(store, corpus, systems)


def _move(store: Store, table: str, checksum: str, corpus: Corpus, ids: Mapping[str, str]) -> int:
    held = store.rows(f"SELECT DISTINCT item_id FROM {table} WHERE checksum = ?", [checksum])
    moving = [row["item_id"] for row in held if row["item_id"] in ids]
    if moving:
        store.db.execute(
            f"UPDATE {table} SET checksum = ?, item_id = moves.new_id "
            "FROM (SELECT unnest(?) AS old_id, unnest(?) AS new_id) AS moves "
            "WHERE checksum = ? AND item_id = moves.old_id",
            [corpus.checksum, moving, [ids[id] for id in moving], checksum],
        )
    return len(moving)


def _recognise(store: Store, corpus: Corpus, systems: Sequence[Results]) -> None:
    """A system's fingerprint changes with its items' ids. A sample of its very answers gets the new one."""
    samples = defaultdict(set)
    for row in store.rows("FROM label_sample_items WHERE checksum = ?", [corpus.checksum]):
        samples[row["system"], row["fingerprint"]].add((row["item_id"], row["answer"]))
    for results in systems:
        answers = {(answer.item_id, answer.text) for answer in results.answers}
        for (system, fingerprint), drawn in samples.items():
            if system == results.system and drawn <= answers:
                store.db.execute(
                    "UPDATE label_sample_items SET fingerprint = ? WHERE checksum = ? AND fingerprint = ?",
                    [label_log.fingerprint(results), corpus.checksum, fingerprint],
                )
