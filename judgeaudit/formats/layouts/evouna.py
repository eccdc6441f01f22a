"""EVOUNA: golds joined by `/`, and each system's answer beside a person's label of it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from judgeaudit.formats.files import Document, Row, values
from judgeaudit.formats.layouts import edits
from judgeaudit.formats.layouts.runs import Entry, FoundCorpus, Run
from judgeaudit.formats.layouts.verdicts import read_label
from judgeaudit.records import Answer, Corpus, Item

NAME = "evouna"

_GOLD = "golden_answer"


def recognises(document: Document) -> bool:
    return document.has("question", _GOLD, "improper") and "judge_" in " ".join(document.table.columns)


def read(document: Document) -> FoundCorpus:
    questions = _questions(document)
    items = tuple(item for _, item in questions)
    corpus = Corpus(document.name, items, format=NAME, notes=_notes(document, questions))
    return FoundCorpus(corpus, {"question": "question", "gold": _GOLD})


def write(document: Document, edited: edits.Edited, path: Path) -> None:
    cells = partial(edits.joined_cells, column=_GOLD, joiner="/")
    document.write(edits.changes(_questions(document), edited, cells), path)


def runs(document: Document) -> list[Run]:
    questions, found = _questions(document), []
    rows, notes = document.table, _notes(document, questions)
    for name in (name for name in rows.columns if name.startswith("answer_")):
        system = name.removeprefix("answer_")
        label = f"judge_{system}"
        entries = [
            Entry(row, item, Answer("", values.text(row.cell(name)), human=human))
            for row, item in questions
            if (human := row.read(label, read_label)) is not None or row.cell(name) is not None
        ]
        found.append(Run(entries, rows, {"answer": name, "human": label}, system, notes=notes))
    return found


def _questions(document: Document) -> list[tuple[Row, Item]]:
    questions = []
    for number, row in enumerate(document.table.rows, 1):
        if row.read("improper", values.boolean):
            continue
        item = edits.joined_item(row, _GOLD, "/", answerable=True)
        if not item.question:
            raise row.error("the question is empty. Fill it in, or remove the row.")
        is_listed = item.golds == values.texts(row.cell("golds"))
        golds = item.golds if is_listed else values.texts(values.text(row.cell(_GOLD)).split("/"))
        questions.append((row, replace(item, id=str(number), group=str(number), golds=golds)))
    return questions


def _notes(document: Document, questions: list[tuple[Row, Item]]) -> tuple[str, ...]:
    improper = len(document.table.rows) - len(questions)
    return (f"Rows marked `improper`, left out: {improper:,}.",) if improper else ()
