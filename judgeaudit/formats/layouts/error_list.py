"""The public LoCoMo audit's list of errors, as it is published."""

from judgeaudit.formats import values
from judgeaudit.formats.columns import plain
from judgeaudit.formats.document import Document
from judgeaudit.formats.rows import Row
from judgeaudit.records import Correction

COLUMNS = {"id": "question_id", "question": "question", "was": "golden_answer"}


def recognises(document: Document) -> bool:
    return document.has("question_id", "error_type") and not document.has("action")


def corrections(row: Row, item_id: str) -> list[Correction]:
    """`correct_answer` is often a remark and not an answer, so it is only ever a proposal."""
    cells = row.cells
    kind = values.text(cells.get("error_type"))
    reason = ": ".join(filter(None, (kind, values.text(cells.get("reasoning")))))
    evidence = tuple(id for id in values.citations(cells.get("correct_evidence")) if ":" in id[1:-1])
    source = "public error list"
    if plain(kind) == "wrongcitation":
        return [
            Correction(
                item_id, "cite" if evidence else "keep", evidence=evidence, reason=reason, source=source
            )
        ]
    proposal = "; ".join(values.texts(cells.get("correct_answer")))
    return [Correction(item_id, "broken", evidence=evidence, reason=reason, source=source, proposal=proposal)]
