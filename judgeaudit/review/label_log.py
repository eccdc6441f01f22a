"""The labels of real answers that a folder holds."""

import hashlib
import json

from judgeaudit.records import Corpus, Results
from judgeaudit.review.decision_log import now
from judgeaudit.store import Store


def labels(store: Store, results: Results, corpus: Corpus | None = None) -> dict[str, bool]:
    """Whether each labelled answer in this system's sample is right, by item id.

    A label holds only for the very text that was labelled and, given `corpus`, for that version of it.
    """
    rows = store.rows(
        """
        SELECT item_id, answer, correct
        FROM labels JOIN label_sample_items USING (checksum, item_id, answer)
        WHERE (system = ? OR fingerprint = ?) AND checksum = coalesce(?, checksum)
        ORDER BY entry
        """,
        [results.system, fingerprint(results), corpus.checksum if corpus else None],
    )
    texts = {answer.item_id: answer.text for answer in results.answers}
    return {row["item_id"]: row["correct"] for row in rows if texts.get(row["item_id"]) == row["answer"]}


def fingerprint(results: Results) -> str:
    """Identifies a system's answers, whatever the system is called."""
    answers = sorted((answer.item_id, answer.text or "") for answer in results.answers)
    return hashlib.sha256(json.dumps(answers).encode()).hexdigest()


def standing(store: Store, corpus: Corpus) -> dict[tuple[str, str], bool]:
    """Every label in force, by item id and answer, oldest first."""
    rows = store.rows("SELECT * FROM labels WHERE checksum = ? ORDER BY entry", [corpus.checksum])
    return {(row["item_id"], row["answer"]): row["correct"] for row in rows}


def record(
    store: Store, corpus: Corpus, item_id: str, answer: str, correct: bool | None, source: str
) -> None:
    """Save a label at once. None leaves the answer unlabelled; its earlier rows stay in the log."""
    store.db.execute(
        "INSERT INTO label_log SELECT coalesce(max(entry), 0) + 1, ?, ?, ?, ?, ?, ? FROM label_log",
        [corpus.checksum, item_id, answer, correct, source, now()],
    )
