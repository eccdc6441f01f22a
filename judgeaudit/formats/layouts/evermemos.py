"""EverMemOS's results: `detailed_results` by conversation, with a verdict for each run of the judge."""

from dataclasses import replace

from judgeaudit.formats import values
from judgeaudit.formats.document import Document
from judgeaudit.formats.layouts import table
from judgeaudit.formats.runs import Entry, Run

NAME = "evermemos"


def recognises(document: Document) -> bool:
    return bool(_judgments(document)) and document.has("generated_answer")


def runs(document: Document) -> list[Run]:
    found = table.runs_with(document, answer="generated_answer", gold="golden_answer")
    if "verdict" in document.options.columns:
        return found
    names = _judgments(document)

    def judged(entry: Entry) -> Entry:
        made = [name for name in names if name in entry.row.cells]
        each = (document.table.read(entry.row, name, values.verdicts) or ("unscored",) for name in made)
        return replace(entry, answer=replace(entry.answer, recorded=tuple(one[0] for one in each)))

    return [replace(run, entries=list(map(judged, run.entries))) for run in found]


def _judgments(document: Document) -> list[str]:
    return [name for name in document.table.columns if name.startswith("llm_judgments.")]
