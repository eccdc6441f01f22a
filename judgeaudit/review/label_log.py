"""The labels of real answers that a folder holds."""

import hashlib
import json

from judgeaudit.records import Corpus, Results
from judgeaudit.store import Store

_MOSTLY = 0.9  # leaves room to skip a few answers that cannot be decided


def labels(store: Store, results: Results, corpus: Corpus) -> tuple[dict[str, bool], int]:
    """Whether each labelled answer in this system's sample is right, by item id; and how many are set aside.

    A label holds only for the very text that was labelled, and while its item is unchanged. Labels made for
    another system or an earlier run cover just the answers that the two share, which are no random sample.
    So they are set aside until the system's own answers have been labelled too.
    """
    own_mark, texts = fingerprint(results), {answer.item_id: answer.text for answer in results.answers}
    rows = store.rows("FROM label_sample_items WHERE checksum = ?", [corpus.checksum])
    ours = [row for row in rows if row["system"] == results.system or row["fingerprint"] == own_mark]
    drawn = {row["item_id"] for row in ours} & texts.keys()
    given = standing(store, corpus)
    found = {
        id: given[id, text] for id in sorted(drawn) if (text := texts[id]) is not None and (id, text) in given
    }
    shared = drawn.intersection(
        row["item_id"]
        for row in rows
        if row["fingerprint"] != own_mark and row["answer"] == texts.get(row["item_id"])
    )
    own = drawn - shared
    is_inherited = shared <= found.keys() or all(row["fingerprint"] != own_mark for row in ours)
    if shared and is_inherited and len(own & found.keys()) < _MOSTLY * len(own):
        return {}, len(found)
    return found, 0


def fingerprint(results: Results) -> str:
    """Identifies a system's answers, whatever the system is called."""
    answers = sorted((answer.item_id, answer.text or "") for answer in results.answers)
    return hashlib.sha256(json.dumps(answers).encode()).hexdigest()


def standing(store: Store, corpus: Corpus) -> dict[tuple[str, str], bool]:
    """Every label in force, by item id and answer, oldest first."""
    rows = store.rows("SELECT * FROM labels WHERE checksum = ? ORDER BY entry", [corpus.checksum])
    return {(row["item_id"], row["answer"]): row["correct"] for row in rows}
