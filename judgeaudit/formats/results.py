"""Reads systems' answers in any layout, and joins them to a corpus."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from judgeaudit.formats.answer_rows import read_runs
from judgeaudit.formats.describe import counted, named, say_read
from judgeaudit.formats.files import Document, brief, values
from judgeaudit.formats.join import Finder, InOrder, comparable
from judgeaudit.formats.layouts import choices
from judgeaudit.formats.layouts.runs import Entry, Run
from judgeaudit.formats.sources import open_document, split_spec
from judgeaudit.options import DEFAULTS, ReadOptions
from judgeaudit.records import Answer, Corpus, Item, Results

_NOTHING = Answer("", None)


def read_results(spec: Any, corpus: Corpus, options: ReadOptions = DEFAULTS) -> list[Results]:
    """Every system in a frame or `[NAME=]FILE`. Rows that match no item, or repeat one, are not scored."""
    name, source = split_spec(spec)
    document, finder = open_document(source, options, "results"), Finder(corpus)
    layout, runs = read_runs(document, finder)
    systems = []
    for run in runs:
        joined = _join(run, finder, _system_name(document, run, name, alone=len(runs) == 1))
        is_sure = layout in ("inspect", "promptfoo") and "answer" not in document.chosen
        doubts = (*run.doubts, *(() if is_sure else _doubts(run, joined, corpus)))
        file, checksum = document.path.name, document.checksum
        systems.append(replace(joined, format=layout, file=file, checksum=checksum, doubts=doubts))
    if not any(system.answers for system in systems):
        first = runs[0].entries[0]
        raise first.row.error(
            f"neither {brief(first.item.question or first.item.id)} nor "
            f"any other row answers an item of {corpus.name}. Check the corpus, or give --column id=NAME."
        )
    _say(document, layout, runs, systems)
    return systems


def _say(document: Document, layout: str, runs: list[Run], systems: list[Results]) -> None:
    answers = sum(len(system.answers) for system in systems)
    unmatched = sum(len(system.unmatched) for system in systems)
    counts = f"{counted(answers, 'answer')} of {counted(len(systems), 'system')}"
    counts += f", and {counted(unmatched, 'row')} matching no item" if unmatched else ""
    shown = named(runs[0].columns, "id", "question", "system", "answer", "verdict", "score", "human")
    for role in shown:
        shown[role] += " and the like" if runs[-1].columns.get(role) != runs[0].columns[role] else ""
    if "score" in shown and not any(answer.score for system in systems for answer in system.answers):
        shown.setdefault("verdict", shown.pop("score"))
    if not shown.keys() & {"verdict", "score"}:
        counts += ", with no verdicts"
    doubts = dict.fromkeys(doubt for system in systems for doubt in system.doubts)
    say_read(document, layout, counts, shown, runs[0].table, list(doubts))


def _system_name(document: Document, run: Run, name: str | None, *, alone: bool) -> str:
    if alone:
        return name or (run.system if run.columns.get("system") == "system" else "") or document.name
    return f"{name}/{run.system}" if name else run.system or document.name


def _doubts(run: Run, results: Results, corpus: Corpus) -> Iterator[str]:
    said = [(answer.text or "", corpus.by_id[answer.item_id]) for answer in results.answers]
    same = [text in item.golds for text, item in said if item.answerable]
    if len(same) > 1 and all(same):
        yield (
            f"`{run.columns['answer']}` is the gold, letter for letter, on all {len(same):,} rows. "
            "If the system's answers are in another column, give --column answer=NAME."
        )


def _join(run: Run, finder: Finder, system: str) -> Results:
    corpus, in_order = finder.corpus, InOrder()
    chosen: dict[str, Entry] = {}
    unmatched, repeated = [], []
    by_order = by_text = conflicts = 0
    for entry in run.entries:
        if not (items := finder.candidates(entry.item)):
            unmatched.append(entry.row.place)
            continue
        item = in_order.next_of(items, chosen)
        if entry.item.choices not in ((), item.choices) and (
            item.choices or item.gold not in choices.LETTERS
        ):
            entry = _without_letters(entry)
        by_order += len(items) > 1
        by_text += (finder.by_id(entry.item.id) or item) is not item
        if earlier := chosen.get(item.id):
            conflicts += earlier.answer != entry.answer and _fullness(earlier) == _fullness(entry)
            entry, set_aside = sorted((earlier, entry), key=_fullness, reverse=True)
            repeated.append(set_aside.row.place)
        chosen[item.id] = entry
    answered = [(item, chosen[item.id].answer) for item in corpus.items if item.id in chosen]
    answers = tuple(_about(item, answer, run) for item, answer in answered if answer != _NOTHING)
    unsure = sum(answer.confidence is None for answer in answers)
    counts = {
        "Rows on a question that the corpus repeats, matched in order": by_order,
        "Rows whose id is another question's, matched by their question": by_text,
        "Repeated rows that differ from the first, which was kept": conflicts,
        "Rows with neither an answer nor a verdict, counted as missing": len(answered) - len(answers),
        "Answers with no confidence, left out of the sweep": unsure if unsure < len(answers) else 0,
        "Rows whose gold is not the corpus's, so that their verdicts may be against another key": sum(
            bool(entry.answer.recorded) and _has_another_gold(entry.item, corpus.by_id[id])
            for id, entry in chosen.items()
            if not corpus.by_id[id].rubric
        ),
    }
    return Results(
        system,
        answers,
        stated_score=run.stated_score,
        judge_model=run.judge_model,
        retrieval_budget=run.retrieval_budget,
        unmatched=tuple(unmatched),
        repeated=tuple(repeated),
        notes=(*run.notes, *(f"{what}: {count:,}." for what, count in counts.items() if count)),
    )


def _without_letters(entry: Entry) -> Entry:
    """A harness that shuffles the options gives letters that mean nothing in the corpus."""
    item, said = entry.item, entry.answer.text
    picked = item.options.get(choices.named(said or "", item.choices, "key_letter") or "", said)
    golds = tuple(item.options.get(gold, gold) for gold in item.golds)
    return Entry(entry.row, replace(item, golds=golds), replace(entry.answer, text=picked))


def _about(item: Item, answer: Answer, run: Run) -> Answer:
    """A verdict such as `correct` rules out a refusal only where the item has an answer."""
    is_known = item.answerable or answer.abstained or "abstained" in run.columns
    return replace(answer, item_id=item.id, abstained=answer.abstained if is_known else None)


def _has_another_gold(given: Item, item: Item) -> bool:
    if not (given.golds and item.answerable) or given.golds == item.golds:
        return False
    theirs = (*given.golds, *choices.letters(given.golds, item.choices))
    return set(map(_alike, theirs)).isdisjoint(map(_alike, (*item.golds, item.shown_gold)))


def _alike(gold: str) -> str:
    """Without the marks in which copies of a key differ: `$8.70` is `8.7`, and `#### 4` is `A: 4`."""
    bare = comparable(re.sub(r"(?m)[$,]|^(?:####|A:)", "", gold))
    with suppress(values.BadValue):
        return f"{values.number(bare) or 0:.12g}" if bare[:1].isdigit() else bare
    return bare


def _fullness(entry: Entry) -> tuple[bool, bool]:
    """Of two rows on one item, one with a verdict is kept, then one with an answer, then the first."""
    return any(outcome != "unscored" for outcome in entry.answer.recorded), entry.answer.text is not None
