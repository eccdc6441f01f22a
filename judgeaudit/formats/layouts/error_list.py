"""The public LoCoMo audit's list of errors, as it is published."""

from judgeaudit.formats.files import Document, Row, values
from judgeaudit.formats.files.columns import plain
from judgeaudit.records import Conversation, Correction

COLUMNS = {"id": "question_id", "question": "question", "was": "golden_answer"}
_SOURCE = "public error list"


def recognises(document: Document) -> bool:
    return document.has("question_id", "error_type") and not document.has("action")


def corrections(row: Row, item_id: str, source: Conversation | None) -> list[Correction]:
    """`correct_answer` is often a remark and not an answer, so it is only ever a proposal."""
    cells = row.cells
    kind = values.text(cells.get("error_type"))
    reason = ": ".join(filter(None, (kind, values.text(cells.get("reasoning")))))
    cited = values.citations(cells.get("correct_evidence"))
    evidence = tuple(id for id in cited if (id in source.position if source else ":" in id[1:-1]))
    if plain(kind) == "wrongcitation":
        return [Correction(item_id, "cite" if evidence else "keep", "", evidence, reason, _SOURCE)]
    proposal = "; ".join(values.texts(cells.get("correct_answer")))
    return [Correction(item_id, "broken", "", evidence, reason, _SOURCE, proposal)]
