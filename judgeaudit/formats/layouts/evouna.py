"""EVOUNA: golds joined by `/`, and each system's answer beside a person's label of it."""

from pathlib import Path

from judgeaudit.formats import edits, values
from judgeaudit.formats.document import Document
from judgeaudit.formats.output import write_whole
from judgeaudit.formats.rows import Row
from judgeaudit.formats.runs import Entry, Run
from judgeaudit.records import Answer, Corpus, Item

NAME = "evouna"

_GOLD = "golden_answer"


def recognises(document: Document) -> bool:
    return document.has("question", _GOLD, "improper") and bool(_systems(document))


def read(document: Document) -> Corpus:
    questions = _questions(document)
    return Corpus(
        document.name, tuple(item for _, item in questions), format=NAME, notes=_notes(document, questions)
    )


def write(document: Document, edited: edits.Edited, path: Path) -> None:
    def cells(row: Row, old: Item, new: Item) -> edits.Cells:
        return edits.joined_gold_cells(row, old, new, _GOLD, "/") | edits.other_cells(old, new, {})

    write_whole(path, document.rewritten(edits.changes(_questions(document), edited, cells)))


def runs(document: Document) -> list[Run]:
    questions = _questions(document)
    found = []
    for system in _systems(document):
        entries = []
        for row, item in questions:
            said = row.cells.get(f"answer_{system}")
            human = document.table.read(row, f"judge_{system}", values.label)
            if said is not None or human is not None:
                entries.append(Entry(row, item, Answer("", values.text(said), human=human)))
        found.append(Run(entries, {"answer": f"answer_{system}"}, system, notes=_notes(document, questions)))
    return found


def _systems(document: Document) -> list[str]:
    names = (name.removeprefix("answer_") for name in document.table.columns if name.startswith("answer_"))
    return [name for name in names if document.has(f"judge_{name}")]


def _questions(document: Document) -> list[tuple[Row, Item]]:
    questions = []
    for number, row in enumerate(document.table.rows, 1):
        if document.table.read(row, "improper", values.boolean):
            continue
        if not (question := values.text(row.cells.get("question"))):
            raise document.table.error(row, "the question is empty. Fill it in, or remove the row.")
        golds = edits.exact_golds(row.cells, _GOLD, "/") or values.texts(
            values.text(row.cells.get(_GOLD)).split("/")
        )
        evidence = values.citations(row.cells.get("evidence"))
        item = Item(str(number), question, golds, group=str(number), evidence=evidence, raw_evidence=evidence)
        questions.append((row, item))
    return questions


def _notes(document: Document, questions: list[tuple[Row, Item]]) -> tuple[str, ...]:
    improper = len(document.table.rows) - len(questions)
    return (f"Rows marked `improper`, left out: {improper:,}.",) if improper else ()
