"""NQ301's labelled answers, in which `Acceptable?` sums up the annotators' columns."""

from judgeaudit.formats.document import Document
from judgeaudit.formats.layouts import table
from judgeaudit.formats.runs import Run

NAME = "nq301"


def recognises(document: Document) -> bool:
    return document.has("Model answer", "Acceptable?", "annotator1")


def runs(document: Document) -> list[Run]:
    return table.runs(document, human="Acceptable?")
