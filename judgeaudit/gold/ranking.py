"""Signals go into the store, and `ranking.sql` makes flags of them."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from judgeaudit.records import Flag
from judgeaudit.store import Store

BETWEEN_IDS = "; "
LIKELY = 0.3
"""The score from which a flag is worth reading."""
STRONG = 0.5
"""The score from which most flags are errors, as measured in docs/figures.md."""
NOT_THE_GOLD = ("citation", "judge")
"""The kinds that lay the fault elsewhere."""


def add_signals(store: Store, signals: Iterable[Flag], position: Mapping[str, int]) -> None:
    """`position` is each item's place in its corpus, which breaks ties."""
    rows = (
        (
            signal.item_id,
            position[signal.item_id],
            signal.score,
            signal.kind,
            signal.reason,
            signal.quote,
            signal.proposed_gold,
            BETWEEN_IDS.join(signal.proposed_evidence),
        )
        for signal in signals
    )
    store.insert("signals", rows)


def rank(store: Store) -> list[Flag]:
    """Replace the store's flags with the ranking of its signals, and return it."""
    query = Path(__file__).with_suffix(".sql").read_text("utf-8")
    store.db.execute("DELETE FROM flags")
    store.db.execute(f"INSERT INTO flags {query}")
    rows = store.db.execute("SELECT * EXCLUDE (rank) FROM flags ORDER BY rank").fetchall()
    return [
        Flag(item_id, score, kind, reason, quote, gold, tuple(ids.split(BETWEEN_IDS)) if ids else ())
        for item_id, score, kind, reason, quote, gold, ids in rows
    ]
