"""The folder's `corrections.csv`: the queue's decisions, in the form that --corrections takes."""

from dataclasses import asdict

from judgeaudit.errors import InputError
from judgeaudit.formats import read_rows, write_table
from judgeaudit.records import Corpus, Correction
from judgeaudit.review.decision_log import decisions
from judgeaudit.store import Store

NAME = "corrections.csv"
_COLUMNS = ("item_id", "action", "gold", "evidence", "reason", "source", "question", "was")


def refuse_foreign(
    store: Store,
) -> None:
    """Raises InputError if rewriting the file would lose a row that the queue did not write."""
    path = store.folder / NAME
    if not path.exists():
        return
    logged = store.rows("FROM decision_log")
    # A row is known by its item's id or, since ids move when a corpus is reordered, by the gold it was about.
    known = {(by, row[by], row["action"], row["gold"]) for row in logged for by in ("item_id", "was")}
    for number, row in enumerate(read_rows(path), 2):
        said = (row.get("action"), row.get("gold") or "")
        if not any((by, row.get(by), *said) in known for by in ("item_id", "was")):
            raise InputError(
                f"{path}, row {number}: not written by this folder's queue, which rewrites the file. "
                "Rename it and pass it with --corrections, or use another folder with --out."
            )


def write(store: Store, corpus: Corpus) -> None:
    """`question` and `was` let a reader refuse the file for another version of the corpus."""
    rows = [
        cells(made) | {"question": corpus.by_id[made.item_id].question} for made in decisions(store, corpus)
    ]
    write_table(rows, store.folder / NAME, _COLUMNS)


def cells(decision: Correction) -> dict[str, str]:
    return asdict(decision) | {"evidence": "; ".join(decision.evidence)}
