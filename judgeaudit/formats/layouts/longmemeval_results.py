"""LongMemEval's results: lines of `question_id` and `hypothesis`, with the judge's `autoeval_label`."""

from dataclasses import replace

from judgeaudit.formats import values
from judgeaudit.formats.document import Document
from judgeaudit.formats.layouts import table
from judgeaudit.formats.runs import Run

NAME = "longmemeval"


def recognises(document: Document) -> bool:
    return document.has("question_id", "hypothesis")


def runs(document: Document) -> list[Run]:
    verdict = "autoeval_label.label" if document.has("autoeval_label.label") else "autoeval_label"
    judges = values.texts([row.cells.get("autoeval_label.model") for row in document.table.rows])
    found = table.runs_with(document, answer="hypothesis", verdict=verdict)
    return [replace(run, judge_model=", ".join(judges) or None) for run in found]
