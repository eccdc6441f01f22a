"""The rows of a results or probes file, checked against the corpus for signs of a misreading."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.facts import words
from judgeaudit.formats.files import Document, Several, columns, values
from judgeaudit.formats.join import Finder, comparable
from judgeaudit.formats.layouts import choices, roles, systems, table, verdicts
from judgeaudit.formats.layouts.answers import find_layout
from judgeaudit.formats.layouts.runs import Run
from judgeaudit.records import Corpus, Item

_ANSWERING = {"answer", "abstained", "confidence", "verdict", "score"}
_SAMPLED_ROWS = 500
_ERROR_COLUMN = re.compile(r"(?:error|exception)(?:.?(?:message|msg))?$", re.IGNORECASE)


def read_runs(document: Document, finder: Finder) -> tuple[str, list[Run]]:
    """The file's layout and its systems' rows."""
    layout = find_layout(document)
    runs = layout.runs(document)
    if not runs or not runs[0].entries:
        raise InputError(
            f"{document.path}: holds no answers. Give an id or question and an answer in each row."
        )
    if layout.NAME == table.NAME:
        runs = _table_runs(document, runs, finder)
    if not runs[0].columns.keys() & _ANSWERING:
        raise columns.missing(document.path, "answer", runs[0].table.columns)
    return layout.NAME, [_with_letters(run, finder) for run in runs]


def _table_runs(document: Document, runs: list[Run], finder: Finder) -> list[Run]:
    first, found, doubts = runs[0], runs[0].columns, list[str]()
    if not found.keys() & {"id", "question"}:
        cells = first.entries[0].row.cells
        shared = next((name for name in cells if values.name(cells[name]) in finder.corpus.other_ids), None)
        if not shared:  # no column has the ids that the corpus carries beside its own
            raise columns.missing(document.path, "item_id", first.table.columns)
        document = document.with_columns({"id": shared})
        return _table_runs(document, table.runs(document), finder)
    _check_numbering(first, finder.corpus)
    chosen, unread = {}, _unread(first, document)
    if "verdict" in found and "verdict" not in document.chosen and _is_the_gold(first, finder):
        chosen["verdict"] = columns.UNREAD
        doubts.append(f"`{found['verdict']}` is the gold on every row, so it was not read as verdicts.")
    if bare := found.get("gold_or_answer"):
        if "answer" in found:
            raise _ambiguous(document, bare, found["answer"])
        chosen |= _bare_answer(document, first, finder, unread)
    elif "answer" in found and "gold" in found:
        chosen |= _bare_gold(document, first, finder)
    elif not found.keys() & _ANSWERING and len(unread) > 1:
        chosen |= _unnamed_systems(first, finder, unread)
    runs = table.runs(document.with_columns(chosen)) if chosen else runs
    guessed = isinstance(chosen.get("answer"), Several)
    if strangers := [run.system for run in runs if guessed and not _gives_a_gold(run, run.system, finder)]:
        doubts.append(
            f"Read as systems, though no cell holds its item's gold: {', '.join(strangers)}. "
            "Name the systems' columns with --column answer=A,B."
        )
    runs = [replace(run, doubts=tuple(doubts)) for run in runs]
    return [replace(run, notes=(*run.notes, *_notes(run))) for run in runs]


def _unread(run: Run, document: Document) -> list[str]:
    unknown = (name for name in run.unread if not columns.roles_among([name], document.chosen))
    return [name for name in unknown if any(map(values.text, run.table.cells(name)))]


def _notes(run: Run) -> Iterator[str]:
    if "verdict" not in run.columns and not any(entry.answer.text for entry in run.entries):
        yield "No row has an answer's text. If a column holds it, give --column answer=NAME."
    if not run.columns.keys() & {"verdict", "score", "human"} and not run.doubts:
        for name in run.unread:
            cells = run.table.cells(name)
            is_known = all(map(verdicts.USUAL.knows, cells)) and any(map(verdicts.USUAL.outcomes, cells))
            fix = f"give --column verdict={name}" if is_known else "explain its words with --verdict"
            if is_known or columns.plain(name) in roles.MAY_BE_VERDICTS:
                yield f"`{name}` was not read as verdicts. If it holds them, {fix}."
    # Harnesses often record a failed call as a wrong answer. Only the user can say whose call it was.
    rejected = [entry.row for entry in run.entries if "reject" in entry.answer.recorded]
    for name in filter(_ERROR_COLUMN.search, run.table.columns):
        if failed := sum(isinstance(cell := row.cell(name), str) and bool(cell.strip()) for row in rejected):
            yield (
                f"Rejected rows with text under `{name}`: {failed:,}. Where the judge failed, empty the "
                "verdict, so that it is unscored."
            )


def _check_numbering(run: Run, corpus: Corpus) -> None:
    """Ids that are off by one would all match, each to the wrong item, with no question to show it."""
    zero = next((entry for entry in run.entries if entry.item.id == "0"), None)
    if zero and "question" not in run.columns and "1" in corpus.by_id and "0" not in corpus.by_id:
        raise zero.row.error(
            f"the ids count from 0, but those of {corpus.name} from 1. Add a question column, or renumber."
        )


def _bare_answer(document: Document, run: Run, finder: Finder, unread: list[str]) -> dict[str, str]:
    """A column called `answer` is the system's, unless it is the gold and other columns could be."""
    name = run.columns["gold_or_answer"]
    is_the_corpus = document.checksum == finder.corpus.checksum
    wordy = [other for other in unread if _holds_words(run, other)]
    if not is_the_corpus and not (wordy and _share_of_golds(run, name, finder) > 0.95):
        return {"answer": name}
    if len(unread) > 1 and (several := _unnamed_systems(run, finder, unread)):
        return {"gold": name, **several}
    if is_the_corpus:
        raise InputError(
            f"{document.path}: `{name}` is the gold. Name the answers with --column answer=NAME."
        )
    raise _ambiguous(document, name, wordy[0])


def _bare_gold(document: Document, run: Run, finder: Finder) -> dict[str, str]:
    """`answer` beside `response` or `raw_output` is taken for the gold only if the corpus bears that out."""
    name, answer = run.columns["gold"], run.columns["answer"]
    is_guessed = not {"gold", "answer"} & document.chosen.keys()
    is_bare = columns.roles_among([name], {}) == {"gold_or_answer"}
    if not (is_guessed and is_bare) or _share_of_golds(run, name, finder) >= 0.8:
        return {}
    if columns.roles_among([answer], {}):
        raise _ambiguous(document, name, answer)
    return {"answer": name}


def _unnamed_systems(run: Run, finder: Finder, unread: list[str]) -> dict[str, str]:
    """Columns that are named after systems alone. Their cells tell whether they hold answers or verdicts."""
    names = [name for name in unread if not systems.NO_SYSTEM.search(name)]
    judged = [name for name in names if all(map(verdicts.USUAL.knows, run.table.cells(name)))]
    golds = [item.gold for item, _ in _sample(run, "", finder)]
    if len(judged) > 1 and 2 * sum(map(verdicts.USUAL.knows, golds)) <= len(golds):
        return {"answer": columns.UNREAD, "verdict": Several(judged)}
    sure = [name for name in names if _gives_a_gold(run, name, finder)]
    names = [name for name in names if name in sure or _holds_words(run, name)]
    return {"answer": Several(names)} if len(names) > 1 and 2 * len(sure) >= len(names) else {}


def _with_letters(run: Run, finder: Finder) -> Run:
    """Answers that name options by their index become letters, as the golds are."""
    pairs = [
        (values.text(cell), item.choices) for item, cell in _sample(run, run.columns.get("answer"), finder)
    ]
    forms, named = choices.likeliest([pair for pair in pairs if all(pair)])
    if 2 * named <= len(pairs) or not set(forms) <= set(choices.INDEXES):
        return run
    own = choices.INDEXES[finder.corpus.first_option]
    form, entries = own if own in forms else forms[0], []
    for entry in run.entries:
        items = finder.candidates(entry.item)
        letter = choices.named(entry.answer.text or "", items[0].choices, form) if items else None
        entries.append(replace(entry, answer=replace(entry.answer, text=letter)) if letter else entry)
    return replace(run, entries=entries, notes=(*run.notes, f"Read each answer as {choices.FORMS[form]}."))


def _ambiguous(document: Document, name: str, other: str) -> InputError:
    return InputError(
        f"{document.path}: either `{name}` or {columns.brief(other)} could hold the system's answers. "
        "Say which with --column answer=NAME."
    )


def _sample(
    run: Run, column: str | None, finder: Finder, rows: int = _SAMPLED_ROWS
) -> list[tuple[Item, Any]]:
    """The first rows about answerable items: the item, and the cell in this column."""
    found = ((finder.candidates(entry.item), entry.row.cell(column)) for entry in run.entries[:rows])
    return [(items[0], cell) for items, cell in found if items and items[0].answerable]


def _holds_words(run: Run, column: str) -> bool:
    cells = run.table.cells(column)[:_SAMPLED_ROWS]
    return any(isinstance(cell, str) and any(map(str.isalpha, cell)) for cell in cells)


def _names_the_gold(item: Item, cell: Any) -> bool:
    said = values.texts(cell)
    letters = choices.letters(said, item.choices)
    return not set(map(comparable, item.golds)).isdisjoint(map(comparable, (*said, *letters)))


def _share_of_golds(run: Run, column: str, finder: Finder) -> float:
    same = [_names_the_gold(item, cell) for item, cell in _sample(run, column, finder)]
    return sum(same) / len(same) if same else 1.0


def _gives_a_gold(run: Run, column: str, finder: Finder) -> bool:
    """Whether some cell holds its item's gold or, where the gold is a worked solution, its last word."""
    return any(
        _names_the_gold(item, cell) or set(words(item.gold)[-1:]) & set(words(values.text(cell)))
        for item, cell in _sample(run, column, finder)
    )


def _is_the_gold(run: Run, finder: Finder) -> bool:
    """Whether the verdicts repeat the gold on every row: word for word, by its index, or as yes and no."""
    pairs = _sample(run, run.columns["verdict"], finder, len(run.entries))
    if all(values.word(cell) in map(values.word, item.golds) for item, cell in pairs):
        return bool(pairs)
    for form in choices.INDEXES if len({item.gold for item, _ in pairs}) > 1 else ():
        if all(choices.named(values.text(cell), item.choices, form) == item.gold for item, cell in pairs):
            return True
    if not all(verdicts.USUAL.knows(item.gold) and verdicts.USUAL.knows(cell) for item, cell in pairs):
        return False
    labels = {(verdicts.USUAL.label(item.gold), verdicts.USUAL.label(cell)) for item, cell in pairs}
    return labels == {(True, True), (False, False)}
