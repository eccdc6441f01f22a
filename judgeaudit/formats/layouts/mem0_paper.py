"""Mem0's older layout: lists by conversation, in which `answer` is the gold and `llm_score` the verdict."""

from judgeaudit.formats.document import Document
from judgeaudit.formats.layouts import table
from judgeaudit.formats.runs import Run

NAME = "mem0-paper"


def recognises(document: Document) -> bool:
    return (
        bool(document.top)
        and all(key.isdigit() for key in document.top)
        and document.has("question", "answer", "response", "category")
    )


def runs(document: Document) -> list[Run]:
    return table.runs_with(document, answer="response", gold="answer", verdict="llm_score")
