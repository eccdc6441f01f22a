"""Tries two prompts on the same probes, and measures how their mistakes differ."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Literal

from judgeaudit.errors import InputError, JudgeError
from judgeaudit.judges import ModelJudge
from judgeaudit.metrics import measure
from judgeaudit.options import Options
from judgeaudit.prompts import Prompt
from judgeaudit.records import Case, Corpus, Rate
from judgeaudit.stats.comparisons import paired
from judgeaudit.store import Store

Half = Literal["choosing", "confirming"]
MISTAKES = ("false_accept", "false_reject")

_MOST_NEWLY_UNSCORED = 0.1
_AFTER, _BEFORE = "after", "before"  # in this order, `judge_pairs` gives after less before
# Halves go by question, so that a repeated question is never in both. Within a family, every item gives one
# probe before any gives two.
_POOL = """
    CREATE TEMP TABLE pool AS
    WITH split AS (
        SELECT
            cases.*,
            dense_rank() OVER (ORDER BY md5(concat_ws(chr(0), $seed::VARCHAR, question))) % 2 AS side,
            md5(concat_ws(chr(0), $seed::VARCHAR, name, item_id, cases.answer)) AS lot,
            row_number() OVER (PARTITION BY name, item_id ORDER BY lot, case_id) AS turn
        FROM cases
        JOIN items USING (item_id)
        SEMI JOIN (FROM probes WHERE answerable AND role = 'headline') USING (case_id)
    )
    SELECT
        * EXCLUDE (side, lot, turn),
        if(side = 1, 'choosing', 'confirming') AS half,
        row_number() OVER (PARTITION BY side, name ORDER BY turn, lot, case_id) AS place
    FROM split
"""


@dataclass(frozen=True, slots=True)
class Drawn:
    """A probe in the pool."""

    case_id: int
    family: str
    place: int  # in its family's sample
    calls: int  # to judge it under one prompt


@dataclass(frozen=True)
class Trial:
    """What a change of prompt did. Each figure is after less before, so below 0 is better."""

    changes: Mapping[str, Rate]  # by kind of mistake, where any was measured
    p_values: Mapping[str, float]  # not corrected
    families: Sequence[Mapping[str, Any]]  # the rows of `family_pairs`
    unscored: int  # probes left out because either prompt's reply gave no verdict
    spoils_replies: bool  # many were unscored under the changed prompt alone


class Trials:
    """The headline probes on answerable items, in two halves that share no item.

    `judge_cases` has a judge decide every case in the scratch store, or raises JudgeError.
    """

    def __init__(
        self,
        scratch: Store,
        corpus: Corpus,
        options: Options,
        judge: ModelJudge,
        judge_cases: Callable[[ModelJudge], None],
    ) -> None:
        self._store, self._judge, self._judge_cases = scratch, judge, judge_cases
        scratch.db.execute(_POOL, {"seed": options.seed})
        self._pool = scratch.rows(
            "SELECT half, case_id, name, truth, place, item_id FROM pool ORDER BY place, name"
        )
        if len({(row["half"], row["truth"] == "right") for row in self._pool}) < 2 * len(MISTAKES):
            raise InputError(
                f"{corpus.name}: ablation needs right and wrong probes on each half of the items. "
                "Give more answerable items, or add to --families, as in gold,vague-topic."
            )
        items = {row["item_id"]: corpus.by_id[row["item_id"]] for row in self._pool}
        self._calls = {
            id: len(judge.framing.requests(Case(0, item, ""), judge.model)) * options.repeats
            for id, item in items.items()
        }
        self.items = list(items.values())

    def probes(self, half: Half, families: Collection[str] = ()) -> list[Drawn]:
        """The families take turns, so that any first part is a balanced sample."""
        return [
            Drawn(row["case_id"], row["name"], row["place"], self._calls[row["item_id"]])
            for row in self._pool
            if row["half"] == half and (not families or row["name"] in families)
        ]

    def run(self, probes: Sequence[Drawn], prompts: Mapping[str, Prompt]) -> None:
        """Leaves only these probes, and these prompts' verdicts on them, in the scratch store."""
        self._store.db.execute("DELETE FROM verdicts; DELETE FROM cases")
        self._store.db.execute(
            "INSERT INTO cases SELECT * EXCLUDE (half, place) FROM pool WHERE case_id IN (SELECT unnest(?))",
            [[probe.case_id for probe in probes]],
        )
        for name, prompt in prompts.items():
            self._judge_cases(self._judge.with_prompt(prompt, name))

    def check_replies(self, probes: Sequence[Drawn], prompt: Prompt) -> None:
        """Stops before the other prompts are paid for, if this one gives nothing to compare them with."""
        self.run(probes, {_BEFORE: prompt})
        [found] = self._store.rows(
            "SELECT mode(cause) AS cause, bool_and(outcome = 'unscored') AS every FROM verdicts"
        )
        if found["every"]:
            raise JudgeError(
                f"{self._judge.name}: no reply gave a verdict ({found['cause']}). "
                "Check the prompt's reply format, or give --parser."
            )

    def compare(self, probes: Sequence[Drawn], before: Prompt, after: Prompt, tests: int) -> Trial:
        """The intervals are wide enough for `tests` of them to hold together."""
        self.run(probes, {_BEFORE: before, _AFTER: after})
        families = measure(self._store, "family_pairs")
        changes, p_values = {}, {}
        for row in measure(self._store, "judge_pairs"):
            strata = sum(family["mistake"] == row["mistake"] for family in families)
            changes[row["mistake"]], p_values[row["mistake"]] = _tested(row, strata, tests)
        [lost] = self._store.rows(
            "SELECT count(accepted) FILTER (judge = ?) - count(accepted) FILTER (judge = ?) AS n FROM scores",
            [_BEFORE, _AFTER],
        )
        scored = sum(family["n"] for family in families)
        spoils_replies = lost["n"] / max(len(probes), 1) > _MOST_NEWLY_UNSCORED
        return Trial(changes, p_values, families, len(probes) - scored, spoils_replies)


def calls_for(probes: Sequence[Drawn]) -> int:
    return sum(probe.calls for probe in probes)


def within(probes: Sequence[Drawn], calls: float) -> list[Drawn]:
    """As many of the first probes as can be judged once in so many calls."""
    return list(probes[: bisect_right(list(accumulate(probe.calls for probe in probes)), calls)])


def _tested(row: Mapping[str, Any], strata: int, tests: int) -> tuple[Rate, float]:
    value, n = row["value"], row["n"]
    if n <= strata:
        return Rate(value, -1.0, 1.0, n), 1.0
    # Each family's own mean uses up one probe, which matters when a small budget leaves it only a few.
    variance, spread = (row[name] * n / (n - strata) for name in ("variance", "spread"))
    test = paired(value, n, row["size"], row["groups"], variance, spread, tests=tests)
    return test.difference, test.p
