"""Chooses the cases that each judge takes, has it judge them, and stores the verdicts."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from math import ceil
from statistics import fmean
from typing import Any

from judgeaudit.commands.audit.budget import SCREENING, Budget, Supply
from judgeaudit.commands.audit.recording import PANEL, add_judge, add_verdicts
from judgeaudit.judges import Judge
from judgeaudit.models import Runner
from judgeaudit.options import PER_FAMILY, Options
from judgeaudit.records import Case, Corpus, Verdict
from judgeaudit.stats.finite import sample_rate
from judgeaudit.stats.intervals import Z
from judgeaudit.store import Store

CHUNK = 50_000
_A_TURN = 1000
FIRST_ROUND = 30
AIM = 0.9
"""Sampling goes a little past the precision asked for. The interval allows neither for stopping as soon as it
is narrow enough, nor for a judge that may answer differently when asked again."""

Rows = list[tuple[Any, ...]]
COLUMNS = "case_id, item_id, answer, golds"
# A probe's place in its family's sample depends on the seed and on itself alone. So every judge gets the same
# sample, and a larger one holds the smaller, whose calls are then already paid for.
_LOT = "md5(concat_ws(chr(0), $seed::VARCHAR, name, item_id, answer))"
SHUFFLED = f"""
    SELECT *, row_number() OVER (PARTITION BY name ORDER BY {_LOT}, case_id) AS place
    FROM cases WHERE kind = 'probe'
"""
_SAMPLE = f"""
    FROM cases WHERE kind <> 'probe' OR case_id IN (SELECT case_id FROM ({SHUFFLED}) WHERE place <= $size)
"""
_SUPPLIES = """
    SELECT family, min(truth), count(*), bool_or(answerable AND role = 'headline')
    FROM probes WHERE answer IS NOT NULL GROUP BY family ORDER BY family
"""
_MAJORITY = """
    INSERT INTO verdicts (judge, case_id, repeat, outcome, cause, reply)
    SELECT $name, case_id, 0, outcome, if(outcome = 'unscored', 'no majority', NULL), tally
    FROM (
        SELECT
            case_id,
            count(*) FILTER (accepted > 0.5) AS accepts,
            count(*) FILTER (accepted < 0.5) AS rejects,
            CASE WHEN accepts * 2 > $size THEN 'accept' WHEN rejects * 2 > $size THEN 'reject'
                ELSE 'unscored' END AS outcome,
            format('{} accept, {} reject', accepts, rejects) AS tally
        FROM scores WHERE judge <> 'recorded'
        GROUP BY case_id HAVING count(*) = $size
    )
"""


def add_panel(store: Store, members: Sequence[Judge]) -> None:
    """A judge that gives the majority's verdict on the cases that every member took."""
    details = {
        "Members": ", ".join(member.name for member in members),
        "Rule": "more than half of all members must agree; otherwise the case is unscored",
    }
    add_judge(store, PANEL, PANEL, details)
    store.db.execute(_MAJORITY, {"name": PANEL, "size": len(members)})


def cases_of(corpus: Corpus, rows: Rows, evidence: bool = False) -> list[Case]:
    cases = []
    for case_id, item_id, answer, golds in rows:
        item = corpus.by_id[item_id]
        if golds:
            item = replace(item, golds=tuple(json.loads(golds)), answerable=True)
        cases.append(Case(case_id, item, answer, corpus.evidence_text(item) if evidence else ""))
    return cases


def _next_round(scores: Sequence[float], asked: int, probes: int, precision: float) -> int:
    """How many more of a family's probes to judge, on the way to the precision asked for."""
    rate = sample_rate(sum(scores), len(scores), probes)
    margin = max(rate.high - rate.value, rate.value - rate.low)
    # Go only half way to the size that this margin implies, as an early guess may overshoot.
    shortfall = len(scores) * ((margin / precision) ** 2 - 1)
    return ceil(min(max(shortfall / 2, 5), asked)) if margin > precision else 0


@dataclass(frozen=True)
class Judging:
    store: Store
    corpus: Corpus
    runner: Runner
    options: Options

    def run(self, *judges: Judge) -> None:
        if self.options.budget and judges:
            self._within_budget(judges, self.options.budget)
        in_rounds = self.options.precision or self.options.budget
        rules = [judge for judge in judges if judge.kind == "rules" and not in_rounds]
        if rules:
            self._by_rules(rules)
        for judge in judges:
            if judge not in rules:
                self._by_calls(judge)

    def _by_rules(self, judges: Sequence[Judge]) -> None:
        """They take turns on a few cases at a time, so that each text is read once and is still cached."""
        total, done = self._choose(self._sample_size(judges[0]), shuffled=False), 0
        for rows in self._chunks(total):
            verdicts: dict[str, list[Verdict]] = {judge.name: [] for judge in judges}
            for start in range(0, len(rows), _A_TURN):
                cases = cases_of(self.corpus, rows[start : start + _A_TURN])
                for judge in judges:
                    verdicts[judge.name] += judge.judge(cases, self.runner)
                self.runner.progress.step(", ".join(verdicts), done := done + len(cases), total)
            for name, given in verdicts.items():
                add_verdicts(self.store, name, given)

    def _by_calls(self, judge: Judge) -> None:
        """Calls may stop at any point, so they are shuffled: those made are then still a random sample."""
        size = self._sample_size(judge)
        if self.options.precision is not None and not self.runner.plan_only:
            self._to_precision(judge, AIM * self.options.precision)
            size = 0
        for rows in self._chunks(self._choose(size, shuffled=True)):
            self._judge(judge, rows)

    def _sample_size(self, judge: Judge) -> int | None:
        if self.options.budget:  # its probes are already judged
            return 0
        if self.options.precision is not None:  # a plan cannot see verdicts, so it allows for the worst rate
            return ceil((Z / 2 / (AIM * self.options.precision)) ** 2)
        if self.options.per_family or self.options.all_probes or judge.kind == "rules":
            return self.options.per_family
        return PER_FAMILY

    def _choose(self, size: int | None, *, shuffled: bool) -> int:
        """Lines up, and counts, the cases that have a text to judge, with `size` probes of each family."""
        order = f"{_LOT}, case_id" if shuffled else "case_id"
        params = {} if size is None else {"size": size}
        self.store.db.execute(
            f"CREATE OR REPLACE TEMP TABLE chosen AS SELECT case_id, row_number() OVER (ORDER BY {order}) "
            f"AS turn FROM ({_SAMPLE if params else 'FROM cases'}) WHERE answer IS NOT NULL",
            params | ({"seed": self.options.seed} if shuffled or params else {}),
        )
        return int(self.store.rows("SELECT count(*) AS n FROM chosen")[0]["n"])

    def _chunks(self, total: int) -> Iterator[Rows]:
        """The chosen cases in order, a bounded number at a time."""
        for start in range(0, total, CHUNK):
            yield self.store.db.execute(
                f"SELECT {COLUMNS} FROM cases JOIN chosen USING (case_id) "
                "WHERE turn BETWEEN ? AND ? ORDER BY turn",
                [start + 1, start + CHUNK],
            ).fetchall()

    def _to_precision(self, judge: Judge, precision: float) -> None:
        families = self._families()
        scores: dict[str, list[float]] = defaultdict(list)
        asked: Counter[str] = Counter()
        sizes = dict.fromkeys(families, FIRST_ROUND)
        while (found := self._round(judge, families, asked, sizes)) and not self.runner.halted:
            asked.update(sizes)
            for name in found:
                scores[name] += found[name]
            sizes = {
                name: _next_round(scores[name], asked[name], len(families[name]), precision)
                for name in sorted(scores)
            }

    def _within_budget(self, judges: Sequence[Judge], calls: int) -> None:
        families = self._families()
        supplies = [Supply(*row) for row in self.store.db.execute(_SUPPLIES).fetchall()]
        budget = Budget(calls // self.options.repeats, supplies)
        first = budget.first
        if not self.runner.plan_only:
            portions = (
                (row[0], SCREENING if place < first[family.name] else 1 - SCREENING)
                for family in budget.followed
                for place, row in enumerate(families[family.name])
            )
            self.store.insert("portions", portions)
        for judge in judges:
            scores = self._round(judge, families, Counter(), first)
            self._round(judge, families, first, budget.second(scores))

    def _families(self) -> dict[str, Rows]:
        """Each family's probes, in the order that they are sampled."""
        families = defaultdict(list)
        query = f"SELECT name, {COLUMNS} FROM ({SHUFFLED}) WHERE answer IS NOT NULL ORDER BY name, place"
        for name, *row in self.store.db.execute(query, {"seed": self.options.seed}).fetchall():
            families[name].append(tuple(row))
        return families

    def _round(
        self, judge: Judge, families: Mapping[str, Rows], done: Counter[str], sizes: Mapping[str, int]
    ) -> dict[str, list[float]]:
        """Judges the next few probes of each family, the families taking turns, and gives their scores."""
        asked = {name: families[name][done[name] :][:size] for name, size in sizes.items()}
        family_of = {row[0]: name for name, rows in asked.items() for row in rows}
        in_turn = [row for turn in zip_longest(*asked.values()) for row in turn if row]
        outcomes, scores = defaultdict(list), defaultdict(list)
        for verdict in self._judge(judge, in_turn):
            if verdict.outcome != "unscored":
                outcomes[verdict.case_id].append(verdict.outcome == "accept")
        for case_id, accepted in outcomes.items():
            scores[family_of[case_id]].append(fmean(accepted))
        return scores

    def _judge(self, judge: Judge, rows: Rows) -> list[Verdict]:
        cases = cases_of(self.corpus, rows, judge.needs_evidence)
        verdicts = judge.judge(cases, self.runner, self.options.repeats)
        if not self.runner.plan_only:
            add_verdicts(self.store, judge.name, verdicts)
        return verdicts
