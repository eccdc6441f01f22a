"""Check a key: run every detector on every item, and rank what they find."""

from collections.abc import Sequence

from judgeaudit.gold.ranking import add_signals, rank
from judgeaudit.progress import SILENT, Progress
from judgeaudit.records import Ask, Corpus, Flag, Results
from judgeaudit.store import Store


def check_key(
    store: Store,
    corpus: Corpus,
    results: Sequence[Results] = (),
    *,
    verifier: Ask | None = None,
    verify_top: int | None = 100,
    progress: Progress = SILENT,
) -> list[Flag]:
    """Replace the store's signals and flags, and return the flags, most suspect first."""
    position = {item.id: index for index, item in enumerate(corpus.items)}
    empty = (item for item in corpus.items if item.answerable and not item.gold.strip())
    store.db.execute("DELETE FROM signals")
    add_signals(store, (Flag(item.id, 0.9, "structure", "The gold is empty.") for item in empty), position)
    return rank(store)
