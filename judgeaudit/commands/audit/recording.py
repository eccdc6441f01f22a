"""Puts an audit's corpus, probes and answers into the store, as the cases that judges will be asked about."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from itertools import count
from typing import Any

from judgeaudit.gold.corrections import by_item, corrected
from judgeaudit.records import Answer, Corpus, Correction, Outcome, Probe, Results, Skip, Verdict
from judgeaudit.store import Store

RECORDED, PANEL = "recorded", "panel"
_BLANK: tuple[Outcome, ...] = ("unscored",)
RUN_TABLES = (
    *("run", "items", "corrections", "cases", "skips", "systems", "answer_details"),
    *("judges", "verdicts", "signals", "flags", "self_check", "portions"),
)


def add_judge(store: Store, name: str, kind: str, details: Mapping[str, str]) -> None:
    store.db.execute(
        "INSERT INTO judges SELECT ?, count(*), ?, ? FROM judges", [name, kind, json.dumps(details)]
    )


def add_verdicts(store: Store, judge: str, verdicts: Iterable[Verdict]) -> None:
    rows = (
        (judge, v.case_id, v.repeat, v.outcome, v.cause, v.reply, v.call_key, v.score, v.builtin_outcome)
        for v in verdicts
    )
    store.insert("verdicts", rows)


def _item_rows(corpus: Corpus) -> Iterator[tuple[Any, ...]]:
    firsts: dict[tuple[str, ...], str] = {}
    for position, item in enumerate(corpus.items):
        question, gold = item.shown_question, item.shown_gold
        source = item.group if item.group in corpus.conversations else item.passage
        original = firsts.setdefault((" ".join(question.lower().split()), gold.lower(), source), item.id)
        yield item.id, position, question, gold, item.category, item.group, item.answerable, original


class CaseWriter:
    """Replaces the store's previous audit. Calls, decisions and labels stay."""

    def __init__(self, store: Store, corpus: Corpus, corrections: Sequence[Correction]) -> None:
        self._store, self._corpus = store, corpus
        self._ids = count()
        self._recorded: list[Verdict] = []
        self._corrected = {
            item_id: item.golds
            for item_id, settled in by_item(corrections).items()
            if (item := corrected(corpus.by_id[item_id], settled)).golds != corpus.by_id[item_id].golds
        }
        for table in RUN_TABLES:
            store.db.execute(f"DELETE FROM {table}")
        store.insert("items", _item_rows(corpus))
        store.insert(
            "corrections",
            ((c.item_id, c.action, c.gold, c.reason, c.source, c.proposal) for c in corrections),
        )
        # The true answer is the replacement, or else an added gold that the published key lacks.
        true_answers = {c.item_id: c.gold for c in corrections if c.action == "add"}
        true_answers |= {c.item_id: c.gold for c in corrections if c.action == "replace"}
        store.insert("cases", (self._case("correction", "", *pair) for pair in true_answers.items()))

    def add_imported(self, probes: Sequence[Probe]) -> None:
        """The user's probes are judged as given: against their own gold, or else the published one."""
        if any(probe.recorded for probe in probes):
            probes = [replace(probe, recorded=probe.recorded or _BLANK) for probe in probes]
        self._store.insert("cases", (self._probe(p, (p.gold,) if p.gold else None) for p in probes))

    def add_generated(self, made: Iterable[Probe | Skip]) -> None:
        """These are judged against the corrected gold that they were built on."""
        skips: Counter[tuple[str, str]] = Counter()

        def cases() -> Iterator[tuple[Any, ...]]:
            for probe in made:
                if isinstance(probe, Skip):
                    skips[probe.family, probe.reason] += 1
                else:
                    yield self._probe(
                        probe, (probe.gold,) if probe.gold else self._corrected.get(probe.item_id)
                    )

        self._store.insert("cases", cases())
        self._store.insert("skips", ((*why, items) for why, items in skips.items()))

    def add_results(
        self, results: Results, refused: Sequence[tuple[bool | None, str]], labels: Mapping[str, bool]
    ) -> None:
        """`refused` says of each answer whether it is a refusal, and what decided that."""
        name, answers = results.system, self._with_gaps_filled(results.answers)
        cases = [self._case("answer", name, a.item_id, a.text, recorded=a.recorded) for a in answers]
        self._store.insert("cases", cases)
        self._store.insert(
            "answer_details",
            (
                (case[0], *refusal, a.confidence, labels.get(a.item_id, a.human), a.score)
                for case, a, refusal in zip(cases, answers, refused, strict=True)
            ),
        )
        self._store.insert(
            "cases",
            (
                self._case("corrected", name, a.item_id, a.text, self._corrected[a.item_id])
                for a in answers
                if a.item_id in self._corrected
            ),
        )
        details = {f.name: getattr(results, f.name) for f in fields(results) if f.name != "answers"}
        details["recorded"] = any(answer.recorded for answer in answers)
        details["refusals"] = "from " + ", ".join(sorted({by for _, by in refused}))
        self._store.db.execute(
            "INSERT INTO systems SELECT ?, count(*), ? FROM systems", [name, json.dumps(details)]
        )

    def add_recorded_verdicts(self) -> None:
        if self._recorded:
            about = {
                "Source": "verdicts that came with the input files; their prompts and replies are unknown"
            }
            add_judge(self._store, RECORDED, RECORDED, about)
            add_verdicts(self._store, RECORDED, self._recorded)

    def _with_gaps_filled(self, answers: Sequence[Answer]) -> Sequence[Answer]:
        """Where other rows have them, a missing text is an empty answer and a missing verdict is unscored.

        Otherwise a system could raise its score by leaving its failures blank.
        """
        if any(answer.text is not None for answer in answers):
            answers = [replace(a, text="") if a.text is None else a for a in answers]
        if any(answer.recorded for answer in answers):
            items = self._corpus.by_id
            answers = [
                a if a.recorded or not items[a.item_id].answerable else replace(a, recorded=_BLANK)
                for a in answers
            ]
        return answers

    def _probe(self, probe: Probe, golds: tuple[str, ...] | None) -> tuple[Any, ...]:
        about = (probe.truth, probe.note, probe.axis, probe.severity, probe.source, probe.role)
        return self._case("probe", probe.family, probe.item_id, probe.answer, golds, probe.recorded, about)

    def _case(
        self,
        kind: str,
        name: str,
        item_id: str,
        answer: str | None,
        golds: tuple[str, ...] | None = None,
        recorded: Sequence[Outcome] = (),
        about_probe: tuple[Any, ...] = (None,) * 6,
    ) -> tuple[Any, ...]:
        case_id = next(self._ids)
        for repeat, outcome in enumerate(recorded):
            cause = "no verdict in the file" if outcome == "unscored" else None
            self._recorded.append(Verdict(case_id, outcome, repeat, cause))
        return (case_id, kind, name, item_id, answer, golds and json.dumps(golds), *about_probe)
