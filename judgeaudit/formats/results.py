"""Reads systems' answers in any layout, and joins them to a corpus."""

from dataclasses import replace
from pathlib import Path

from judgeaudit.errors import InputError
from judgeaudit.formats import text
from judgeaudit.formats.answer_rows import read_runs
from judgeaudit.formats.columns import brief
from judgeaudit.formats.document import Document, open_document
from judgeaudit.formats.join import Finder, comparable
from judgeaudit.formats.runs import Entry, Run
from judgeaudit.formats.sources import locate, split_spec
from judgeaudit.options import DEFAULTS, ReadOptions
from judgeaudit.records import Answer, Corpus, Item, Results

_NOTHING = Answer("", None)


def read_results(spec: str | Path, corpus: Corpus, options: ReadOptions = DEFAULTS) -> list[Results]:
    """Every system in `[NAME=]FILE`. Rows that match no item, or repeat one, are listed and not scored."""
    name, file = split_spec(spec)
    document = open_document(locate(file), options)
    layout, runs = read_runs(document, corpus)
    finder, checksum = Finder(corpus), text.checksum(document.path)
    systems = [
        replace(
            _join(run, finder, corpus),
            system=_system_name(document, run, name, alone=len(runs) == 1),
            format=layout,
            file=document.path.name,
            checksum=checksum,
        )
        for run in runs
    ]
    if not any(system.answers for system in systems):
        first = runs[0].entries[0]
        raise InputError(
            f"{document.path}, {first.row.place}: neither {brief(first.item.question or first.item.id)} nor "
            f"any other row answers an item of {corpus.name}. Check the corpus, or give --column id=NAME."
        )
    return systems


def _system_name(document: Document, run: Run, name: str | None, *, alone: bool) -> str:
    if alone:
        return name or (run.system if run.columns.get("system") == "system" else "") or document.name
    return f"{name}/{run.system}" if name else run.system or document.name


def _join(run: Run, finder: Finder, corpus: Corpus) -> Results:
    chosen: dict[str, Entry] = {}
    unmatched, repeated = [], []
    by_order = by_text = conflicts = 0
    for entry in run.entries:
        if not (items := finder.candidates(entry.item)):
            unmatched.append(entry.row.place)
            continue
        item = min(items, key=lambda one: one.id in chosen)
        by_order += len(items) > 1
        by_text += (finder.by_id(entry.item.id) or item) is not item
        if earlier := chosen.get(item.id):
            conflicts += earlier.answer != entry.answer and _fullness(earlier) == _fullness(entry)
            entry, set_aside = sorted((earlier, entry), key=_fullness, reverse=True)
            repeated.append(set_aside.row.place)
        chosen[item.id] = entry
    answered = [(item.id, chosen[item.id].answer) for item in corpus.items if item.id in chosen]
    answers = tuple(replace(answer, item_id=id) for id, answer in answered if answer != _NOTHING)
    unsure = sum(answer.confidence is None for answer in answers)
    counts = {
        "Rows on a question that the corpus repeats, matched in order": by_order,
        "Rows whose id is another question's, matched by their question": by_text,
        "Repeated rows that differ from the first, which was kept": conflicts,
        "Rows with neither an answer nor a verdict, counted as missing": len(answered) - len(answers),
        "Answers with no confidence, left out of the sweep": unsure if unsure < len(answers) else 0,
        "Rows whose gold is not the corpus's, so that their verdicts may be against another key": sum(
            _judged_by_another_gold(entry, corpus.by_id[id]) for id, entry in chosen.items()
        ),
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


def _judged_by_another_gold(entry: Entry, item: Item) -> bool:
    if not (entry.answer.recorded and entry.item.golds and item.answerable) or item.rubric:
        return False
    return set(map(comparable, entry.item.golds)).isdisjoint(map(comparable, (*item.golds, item.shown_gold)))


def _fullness(entry: Entry) -> tuple[bool, bool]:
    """Of two rows on one item, one with a verdict is kept, then one with an answer, then the first."""
    return any(outcome != "unscored" for outcome in entry.answer.recorded), entry.answer.text is not None
