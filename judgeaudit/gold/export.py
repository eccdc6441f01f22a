"""What exporting a corrected key changes, item by item."""

from collections.abc import Mapping, Sequence
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.files.values import citations, text
from judgeaudit.gold.corrections import by_item, corrected, is_gold_of
from judgeaudit.records import Corpus, Correction, Item

UNREVIEWED = "unreviewed proposal"
"""The source of a correction that nobody has checked."""

CHANGE_COLUMNS = (
    *("item_id", "new_item_id", "action", "status", "question", "before", "after"),
    *("evidence_before", "evidence_after", "reason", "source"),
)


def proposed(corpus: Corpus, name: str, flags: Sequence[Mapping[str, Any]]) -> list[Correction]:
    """The proposals in the rows of a flags file, as corrections marked unreviewed."""
    corrections = []
    for number, raw in enumerate(flags, 2):
        row = {column.strip().lower(): text(cell) for column, cell in raw.items()}
        if "item_id" not in row or not row.keys() & {"proposed_gold", "proposed_evidence"}:
            raise InputError(f"{name}: no item_id or no proposed_gold. Give a file that `gold check` wrote.")
        gold = row.get("proposed_gold", "")
        evidence = citations(row.get("proposed_evidence"))
        if not gold and not evidence:
            continue
        item = corpus.by_id.get(row["item_id"])
        if item is None or not _same_version(item, row):
            raise InputError(
                f"{name}, row {number}: {row['item_id']} is not that item in {corpus.name}. "
                "Run `gold check` on this version."
            )
        reason = row.get("reason", "")
        corrections.append(
            Correction(item.id, "replace" if gold else "cite", gold, evidence, reason, UNREVIEWED)
        )
    return corrections


def edits(corpus: Corpus, settled: Sequence[Correction]) -> dict[str, Item | None]:
    """Each item that changes, or None where it is dropped. A broken gold stays as it is."""
    edited = {
        id: None if any(c.action == "drop" for c in corrections) else corrected(corpus.by_id[id], corrections)
        for id, corrections in by_item(settled).items()
    }
    return {id: item for id, item in edited.items() if item != corpus.by_id[id]}


def changes(
    corpus: Corpus, settled: Sequence[Correction], new_ids: Mapping[str, str | None]
) -> list[dict[str, str | None]]:
    """One row for each correction other than `keep`."""
    edited = edits(corpus, settled)
    rows = []
    for correction in settled:
        if correction.action == "keep":
            continue
        before = corpus.by_id[correction.item_id]
        after = edited.get(before.id, before)
        cells = (
            *(before.id, new_ids.get(before.id, before.id), correction.action, _status(correction)),
            *(before.question, _gold(before), _gold(after) if after else None),
            *(
                "; ".join(before.raw_evidence or before.evidence),
                "; ".join(after.evidence) if after else None,
            ),
            *(correction.reason, correction.source),
        )
        rows.append(dict(zip(CHANGE_COLUMNS, cells, strict=True)))
    return rows


def _status(correction: Correction) -> str:
    if correction.action == "broken":
        return "left as it is"
    return "unreviewed" if correction.source == UNREVIEWED else "applied"


def _gold(item: Item) -> str:
    return item.shown_gold if item.answerable else ""


def _same_version(item: Item, row: Mapping[str, str]) -> bool:
    """The question is the better witness: a spreadsheet may have respelled a gold that is a date."""
    if row.get("question"):
        return row["question"].split() in (item.question.split(), item.shown_question.split())
    return not row.get("gold") or is_gold_of(item, row["gold"])
