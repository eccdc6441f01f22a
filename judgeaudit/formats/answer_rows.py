"""The rows of a results or probes file, refused where the answers could be mistaken or misplaced."""

import re
from collections.abc import Iterator
from dataclasses import replace

from judgeaudit.errors import InputError
from judgeaudit.formats import columns, values
from judgeaudit.formats.document import Document
from judgeaudit.formats.join import Finder, comparable
from judgeaudit.formats.layouts import table
from judgeaudit.formats.layouts.answers import find_layout
from judgeaudit.formats.roles import ANSWER_ROLES, find_columns, unused_notes
from judgeaudit.formats.runs import Run
from judgeaudit.records import Corpus

_ANSWERING = {"answer", "abstained", "confidence", "verdict", "score"}
_SAMPLED_ROWS = 500
_VERDICT_NAMES = ("grade", "label", "outcome")
_ERROR_COLUMN = re.compile(r"(?:error|exception)(?:.?(?:message|msg))?$", re.IGNORECASE)


def read_runs(document: Document, corpus: Corpus) -> tuple[str, list[Run]]:
    """The file's layout and its systems' rows."""
    layout = find_layout(document)
    runs = _table_runs(document, corpus) if layout.NAME == table.NAME else layout.runs(document)
    if not runs or not runs[0].entries:
        raise InputError(
            f"{document.path}: holds no answers. Give an id or question and an answer in each row."
        )
    if not runs[0].columns.keys() & _ANSWERING:
        raise columns.missing(document.path, "answer", list(runs[0].entries[0].row.cells))
    return layout.NAME, runs


def _table_runs(document: Document, corpus: Corpus) -> list[Run]:
    found = find_columns(document.table, document.options.columns, {})
    if not document.table.rows:
        return []
    if not found.keys() & {"id", "question"}:
        raise columns.missing(document.path, "item_id", document.table.columns)
    bare = found.get("gold_or_answer")
    if bare and "answer" in found:
        raise _ambiguous(document, bare, found["answer"])
    runs = table.runs_with(document, answer=bare) if bare else table.runs(document)
    _check_numbering(document, runs[0], corpus)
    if bare:
        _check_bare_answer(document, runs[0], corpus)
    elif "answer" in found and "gold" in found:
        _check_bare_gold(document, runs[0], corpus)
    notes = unused_notes(document.table, document.options.columns, ANSWER_ROLES)
    if not any(entry.answer.text for run in runs for entry in run.entries):
        notes.append("No row has an answer's text. If a column holds it, give --column answer=NAME.")
    if not found.keys() & {"verdict", "score", "human"}:
        unread = [name for name in document.table.columns if columns.plain(name) in _VERDICT_NAMES]
        notes += [f"`{name}` holds no verdicts that can be read, such as yes and no." for name in unread]
    return [replace(run, notes=(*run.notes, *notes, *_failures(run, document))) for run in runs]


def _failures(run: Run, document: Document) -> Iterator[str]:
    """Harnesses often record a failed call as a wrong answer. Only the user can say whose call it was."""
    rejected = [entry.row.cells for entry in run.entries if "reject" in entry.answer.recorded]
    for name in filter(_ERROR_COLUMN.search, document.table.columns):
        if failed := sum(
            isinstance(cell := cells.get(name), str) and bool(cell.strip()) for cells in rejected
        ):
            yield (
                f"Rejected rows with text under `{name}`: {failed:,}. Where the judge failed, empty the "
                "verdict, so that it is unscored."
            )


def _check_numbering(document: Document, run: Run, corpus: Corpus) -> None:
    """Ids that are off by one would all match, each to the wrong item, with no question to show it."""
    zero = next((entry for entry in run.entries if entry.item.id == "0"), None)
    if zero and "question" not in run.columns and "1" in corpus.by_id and "0" not in corpus.by_id:
        raise document.table.error(
            zero.row,
            f"the ids count from 0, but those of {corpus.name} from 1. Add a question column, or renumber.",
        )


def _check_bare_answer(document: Document, run: Run, corpus: Corpus) -> None:
    """A column called `answer` is the system's, unless another column could be."""
    name = run.columns["answer"]
    if corpus.path and corpus.path.samefile(document.path):
        raise InputError(
            f"{document.path}: `{name}` is the gold. Name the answers with --column answer=NAME."
        )
    unread = (
        other
        for other in document.table.columns
        if not columns.roles_among([other], document.options.columns)
    )
    wordy = [other for other in unread if not other.startswith("(") and _holds_words(run, other)]
    if wordy and _share_of_golds(run, name, corpus) > 0.95:
        raise _ambiguous(document, name, wordy[0])


def _check_bare_gold(document: Document, run: Run, corpus: Corpus) -> None:
    """`answer` beside `response` is taken for the gold only if the corpus bears that out."""
    name = run.columns["gold"]
    guessed = not {"gold", "answer"} & document.options.columns.keys()
    if (
        guessed
        and columns.roles_among([name], {}) == {"gold_or_answer"}
        and _share_of_golds(run, name, corpus) < 0.8
    ):
        raise _ambiguous(document, name, run.columns["answer"])


def _ambiguous(document: Document, name: str, other: str) -> InputError:
    return InputError(
        f"{document.path}: either `{name}` or {columns.brief(other)} could hold the system's answers. "
        "Say which with --column answer=NAME."
    )


def _holds_words(run: Run, column: str) -> bool:
    cells = (entry.row.cells.get(column) for entry in run.entries[:_SAMPLED_ROWS])
    return any(isinstance(cell, str) and any(map(str.isalpha, cell)) for cell in cells)


def _share_of_golds(run: Run, column: str, corpus: Corpus) -> float:
    """How often the column repeats the corpus's gold, among the first rows about answerable items."""
    finder, same = Finder(corpus), []
    for entry in run.entries[:_SAMPLED_ROWS]:
        if (items := finder.candidates(entry.item)) and items[0].answerable:
            cell = set(map(comparable, values.texts(entry.row.cells.get(column))))
            same.append(any(comparable(gold) in cell for item in items for gold in item.golds))
    return sum(same) / len(same) if same else 1.0
