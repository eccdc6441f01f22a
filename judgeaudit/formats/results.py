"""Reads systems' answers in any layout, and joins them to a corpus."""

from dataclasses import replace
from pathlib import Path

from judgeaudit.errors import InputError
from judgeaudit.formats import columns, text, values
from judgeaudit.formats.document import Document, open_document
from judgeaudit.formats.join import Finder, comparable
from judgeaudit.formats.layouts import table
from judgeaudit.formats.layouts.answers import find_runs
from judgeaudit.formats.options import DEFAULTS, ReadOptions
from judgeaudit.formats.runs import Entry, Run
from judgeaudit.formats.sources import locate, split_spec
from judgeaudit.records import Answer, Corpus, Results

_STAND_IN_FOR_AN_ANSWER = {"abstained", "confidence", "verdict", "score"}


def read_results(spec: str | Path, corpus: Corpus, options: ReadOptions = DEFAULTS) -> list[Results]:
    """Every system in `[NAME=]FILE`. Rows that match no item, or repeat one, are listed and not scored."""
    name, file = split_spec(spec)
    document = open_document(locate(file), options)
    layout, runs = read_runs(document, corpus)
    finder, checksum = Finder(corpus), text.checksum(document.path)
    systems = []
    for run in runs:
        if len(runs) == 1:
            system = name or (run.system if run.columns.get("system") == "system" else "") or document.name
        else:
            system = f"{name}/{run.system}" if name else run.system or document.name
        joined = _join(run, finder, corpus)
        systems.append(
            replace(joined, system=system, format=layout, file=document.path.name, checksum=checksum)
        )
    if not any(system.answers for system in systems):
        first = runs[0].entries[0]
        raise InputError(
            f"{document.path}, {first.row.place}: neither {columns.brief(first.item.question or first.item.id)} nor "
            f"any other row matches an item of {corpus.name}. Check the corpus, or give --column id=NAME."
        )
    return systems


def read_runs(document: Document, corpus: Corpus) -> tuple[str, list[Run]]:
    """The file's layout and rows, once it is certain which column holds the answers."""
    layout, runs = find_runs(document)
    if not runs or not runs[0].entries:
        raise InputError(
            f"{document.path}: holds no answers. Give a file with an id or question and an answer in each row."
        )
    found = runs[0].columns
    if layout == table.NAME and not found.keys() & {"id", "question"}:
        raise columns.missing(document.path, "item_id", document.table.columns)
    if "gold_or_answer" in found and layout == table.NAME:
        _check_bare_answer(document, runs[0], corpus)
        return find_runs(document.with_column("answer", found["gold_or_answer"]))
    if "answer" not in found and not found.keys() & _STAND_IN_FOR_AN_ANSWER:
        raise columns.missing(document.path, "answer", document.table.columns)
    if layout == table.NAME and "answer" in found and "gold" in found:
        _check_gold_column(document, runs[0], corpus)
    return layout, runs


def _check_bare_answer(document: Document, run: Run, corpus: Corpus) -> None:
    """A column called `answer` is the system's, unless another column could be."""
    name = run.columns["gold_or_answer"]
    if "answer" in run.columns:
        raise _ambiguous(document, name, run.columns["answer"])
    if corpus.path and corpus.path.samefile(document.path):
        raise InputError(
            f"{document.path}: `{name}` is the corpus's gold. Name the answers with --column answer=NAME."
        )
    unread = [
        other
        for other in document.table.columns
        if not columns.roles_among([other], document.options.columns)
    ]
    wordy = [
        other for other in unread if any(_is_words(entry.row.cells.get(other)) for entry in run.entries[:20])
    ]
    if wordy and _share_of_golds(run, name, corpus) > 0.95:
        raise _ambiguous(document, name, wordy[0])


def _check_gold_column(document: Document, run: Run, corpus: Corpus) -> None:
    """`answer` beside `response` is taken for the gold only if the corpus bears that out."""
    name = run.columns["gold"]
    bare = columns.roles_among([name], {}) == {"gold_or_answer"}
    if (
        bare
        and not {"gold", "answer"} & document.options.columns.keys()
        and _share_of_golds(run, name, corpus) < 0.8
    ):
        raise _ambiguous(document, name, run.columns["answer"])


def _ambiguous(document: Document, name: str, other: str) -> InputError:
    return InputError(
        f"{document.path}: either `{name}` or {columns.brief(other)} could hold the system's answers. "
        f"Say which with --column answer=NAME."
    )


def _is_words(cell: object) -> bool:
    return isinstance(cell, str) and any(map(str.isalpha, cell))


def _share_of_golds(run: Run, column: str, corpus: Corpus) -> float:
    """How often the column repeats the corpus's gold, among the first rows about answerable items."""
    finder, same = Finder(corpus), []
    for entry in run.entries[:500]:
        if (items := finder.candidates(entry.item)) and items[0].answerable:
            cell = set(map(comparable, values.texts(entry.row.cells.get(column))))
            same.append(any(comparable(gold) in cell for item in items for gold in item.golds))
    return sum(same) / len(same) if same else 1.0


def _join(run: Run, finder: Finder, corpus: Corpus) -> Results:
    chosen: dict[str, Entry] = {}
    unmatched, repeated = [], []
    by_order = by_text = conflicts = 0
    for entry in run.entries:
        if not (items := finder.candidates(entry.item)):
            unmatched.append(entry.row.place)
            continue
        item = next((item for item in items if item.id not in chosen), items[0])
        by_order += len(items) > 1
        by_text += finder.by_id(entry.item.id) not in (None, item)
        if earlier := chosen.get(item.id):
            conflicts += earlier.answer != entry.answer and _fullness(earlier.answer) == _fullness(
                entry.answer
            )
            entry, set_aside = sorted((earlier, entry), key=lambda one: _fullness(one.answer), reverse=True)
            repeated.append(set_aside.row.place)
        chosen[item.id] = entry
    answered = [(item.id, chosen[item.id].answer) for item in corpus.items if item.id in chosen]
    answers = tuple(replace(answer, item_id=id) for id, answer in answered if answer != Answer("", None))
    counts = {
        "Rows on a question that the corpus repeats, matched in order": by_order,
        "Rows whose id is another question's, matched by their question": by_text,
        "Repeated rows that differ from the first, which was kept": conflicts,
        "Rows with neither an answer nor a verdict, counted as missing": len(answered) - len(answers),
    }
    return Results(
        run.system,
        answers,
        stated_score=run.stated_score,
        judge_model=run.judge_model,
        retrieval_budget=run.retrieval_budget,
        unmatched=tuple(unmatched),
        repeated=tuple(repeated),
        notes=(*run.notes, *(f"{what}: {count:,}." for what, count in counts.items() if count)),
    )


def _fullness(answer: Answer) -> tuple[bool, bool]:
    """Of two rows on one item, one with a verdict is kept, then one with an answer, then the first."""
    return any(outcome != "unscored" for outcome in answer.recorded), answer.text is not None
