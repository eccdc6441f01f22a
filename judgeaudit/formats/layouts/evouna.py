"""EVOUNA: golds joined by `/`, and each system's answer beside a person's label of it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from judgeaudit.formats import values
from judgeaudit.formats.document import Document
from judgeaudit.formats.layouts import table
from judgeaudit.formats.output import write_whole
from judgeaudit.formats.rows import Row
from judgeaudit.formats.runs import Entry, Run
from judgeaudit.records import Answer, Corpus, Item

NAME = "evouna"


def recognises(document: Document) -> bool:
    return document.has("question", "golden_answer", "improper") and bool(_systems(document))


def read(document: Document) -> Corpus:
    questions = _questions(document)
    return Corpus(
        document.name, tuple(item for _, item in questions), format=NAME, notes=_notes(document, questions)
    )


def write(document: Document, edited: Mapping[str, Item | None], path: Path) -> None:
    changes = {}
    for row, old in _questions(document):
        new = edited.get(old.id, old)
        changes[row.address] = new and _changed_cells(old, new, row)
    write_whole(path, document.rewritten(changes))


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
        if not document.table.read(row, "improper", values.boolean):
            golds = values.texts(row.cells.get("golds")) or _split(row.cells.get("golden_answer"))
            question, evidence = (
                values.text(row.cells.get("question")),
                values.citations(row.cells.get("evidence")),
            )
            questions.append((row, Item(str(number), question, golds, group=str(number), evidence=evidence)))
    return questions


def _split(cell: Any) -> tuple[str, ...]:
    return values.texts(values.text(cell).split("/"))


def _changed_cells(old: Item, new: Item, row: Row) -> dict[str, Any]:
    """A gold with a slash of its own cannot survive the join, so `golds` then holds the list too."""
    if new.golds == old.golds:
        return table.changed_cells(old, new, row, {})
    joined = "/".join(new.golds)
    exact = {"golds": list(new.golds)} if _split(joined) != new.golds or "golds" in row.cells else {}
    cited = {"evidence": list(new.evidence)} if new.evidence != old.evidence else {}
    return {"golden_answer": joined, **exact, **cited}


def _notes(document: Document, questions: list[tuple[Row, Item]]) -> tuple[str, ...]:
    improper = len(document.table.rows) - len(questions)
    return (f"Rows marked `improper`, left out: {improper:,}.",) if improper else ()
