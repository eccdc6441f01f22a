"""The decisions and labels that a folder keeps but does not use, because their item changed or is gone."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields
from functools import cache

from judgeaudit.formats import write_table
from judgeaudit.gold.corrections import is_gold_of
from judgeaudit.records import Corpus
from judgeaudit.review import decision_log, label_log, versions
from judgeaudit.store import Store

NAME = "set-aside.csv"

_WORK = """
    WITH work AS (
        SELECT
            checksum, item_id, was, action, gold, array_to_string(evidence::VARCHAR[], '; ') AS evidence,
            reason, NULL AS answer, decided_at
        FROM decisions
        UNION ALL
        SELECT checksum, item_id, NULL, if(correct, 'yes', 'no'), '', '', '', answer, decided_at FROM labels
    )
    SELECT work.*, coalesce(question, '') AS question, coalesce(was, versions.gold, '') AS old_gold
    FROM work LEFT JOIN versions USING (checksum, item_id)
    ORDER BY decided_at, item_id
"""


@dataclass(frozen=True)
class SetAside:
    """A decision; or, where it has an `answer`, a label whose `action` is yes or no."""

    item_id: str  # now; empty where the item is gone
    old_item_id: str
    question: str
    was: str
    action: str
    gold: str
    evidence: str
    reason: str
    answer: str | None


def set_aside(store: Store, corpus: Corpus) -> list[SetAside]:
    """Leaves out what has been decided again, and a mending that the corpus has taken up."""
    decided = {decision.item_id for decision in decision_log.decisions(store, corpus)}
    labelled = label_log.standing(store, corpus)
    successions = cache(lambda checksum: versions.succession(store, checksum, corpus))
    kept = []
    for row in store.rows(_WORK):
        is_ours, is_label = row["checksum"] == corpus.checksum, row["answer"] is not None
        item_id = row["item_id"] if is_ours else successions(row["checksum"]).ids.get(row["item_id"], "")
        item = corpus.by_id.get(item_id)
        if is_label:
            is_settled = (item_id, row["answer"]) in labelled
        else:
            is_settled = item_id in decided or bool(item and row["gold"] and is_gold_of(item, row["gold"]))
        if not is_settled:
            said = (row[name] for name in ("action", "gold", "evidence", "reason", "answer"))
            kept.append(
                SetAside(item.id if item else "", row["item_id"], row["question"], row["old_gold"], *said)
            )
    return kept


def list_set_aside(store: Store, corpus: Corpus) -> Iterator[str]:
    """Lists them in a file beside the store, and says so."""
    if store.path is None or store.read_only:
        return
    path, kept = store.path.with_name(NAME), set_aside(store, corpus)
    if kept or path.exists():
        write_table(list(map(asdict, kept)), path, [each.name for each in fields(SetAside)])
    for what, command, is_label in (("Decisions", "gold review", False), ("Labels", "label", True)):
        ids = [each.item_id or each.old_item_id for each in kept if (each.answer is not None) == is_label]
        if ids:
            named = ", ".join(ids[:5]) + (", …" if len(ids) > 5 else "")
            yield (
                f"{what} set aside, as their item changed or is gone: {len(ids):,} ({named}). The folder's "
                f"{NAME} lists them, and `judgeaudit {command}` offers the changed items again."
            )
