"""Zep's grades: lists by conversation, in which `answer` is the system's and `golden_answer` the gold."""

from judgeaudit.formats.document import Document
from judgeaudit.formats.layouts import table
from judgeaudit.formats.runs import Run

NAME = "zep"


def recognises(document: Document) -> bool:
    return bool(document.top) and document.has("question", "answer", "golden_answer", "grade")


def runs(document: Document) -> list[Run]:
    return table.runs_with(document, answer="answer", gold="golden_answer", verdict="grade")
