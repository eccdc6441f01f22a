"""NQ301's labelled answers, in which `Acceptable?` sums up the annotators' columns."""

from dataclasses import replace

from judgeaudit.formats.columns import plain
from judgeaudit.formats.document import Document
from judgeaudit.formats.layouts import table
from judgeaudit.formats.runs import Run

NAME = "nq301"

_SIGNS = ("modelanswer", "acceptable", "annotator1")


def recognises(document: Document) -> bool:
    return document.kind != "archive" and set(map(plain, document.table.columns)).issuperset(_SIGNS)


def runs(document: Document) -> list[Run]:
    note = "This file has several answers to a question. As --probes, every one of them is scored."
    return [replace(run, notes=(*run.notes, note)) for run in table.runs_with(document, human="Acceptable?")]
