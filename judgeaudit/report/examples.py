"""Real answers to show beside the figures, and exact counts of all those that they stand for."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from judgeaudit.metrics import QUERIES, Lookup, Row
from judgeaudit.report.links import Behind
from judgeaudit.store import Store

USUAL_EXAMPLES, MOST_EXAMPLES = 2000, 5000
MOST_ALIKE = 8
MOST_ERRORS = 200

_SUBJECTS = ("judge", "family", "system", "accepted", "refused")
_SLICES = (
    "kind",
    "category",
    "severity",
    "length",
    "gold_status",
    "should_pass",
    "credited",
    "label",
    "fools",
)
_TEXTS = "item_id, question, gold, answer, note, cause, reply"
# A fixed scramble of the ids chooses the examples, so that they come from all over the corpus.
_COHORTS = f"""
    SELECT
        * EXCLUDE (case_id, {_TEXTS}), count(*) AS size,
        arg_min(case_id, case_id::BIGINT * 2654435761 % 4294967296, {MOST_ALIKE}) AS case_ids
    FROM ({{}}) GROUP BY ALL ORDER BY ALL
"""
# Hiding the other verdicts keeps their replies from being read.
_CHOSEN = f"""
    WITH
        chosen AS (SELECT unnest(?::INTEGER[]) AS case_id),
        verdicts AS (FROM main.verdicts SEMI JOIN chosen USING (case_id))
    SELECT judge, case_id, {_TEXTS} FROM ({{}}) SEMI JOIN chosen USING (case_id)
"""
_ERRORS = f"""
    SELECT item_id, question, answer_key.gold, action, corrections.gold AS new_gold, reason, source
    FROM corrections JOIN answer_key USING (item_id)
    WHERE answerable AND status <> 'dropped' AND action IN ('replace', 'add', 'broken')
    QUALIFY row_number() OVER (PARTITION BY item_id ORDER BY action DESC, new_gold, reason, source) = 1
    ORDER BY position LIMIT {MOST_ERRORS}
"""

Example = Row
"""A row of the `examples` query, with its `turn`: a place in an order that takes turns among the figures."""
Cohort = Row
"""Answers alike in all that a figure is sliced by: those columns, their `size`, and some `examples`."""


@dataclass(frozen=True)
class Examples:
    cohorts: Lookup
    errors: Lookup  # the first confirmed errors of the key
    folder: str  # as a command may name it
    in_rounds: bool  # a budget was spent in rounds, which a family's rate weighs

    def behind(self, figure: Behind) -> list[Cohort]:
        found = self.cohorts.where(**figure.where)
        return [each for each in found if not figure.fools or figure.fools in (each["fools"] or ())]


def examples(store: Store) -> Examples:
    facts, query = store.facts, QUERIES["examples"].read_text("utf-8")
    cohorts = Lookup({**row, "examples": []} for row in store.rows(_COHORTS.format(query)))
    chosen = _chosen(cohorts)
    texts = Lookup(store.rows(_CHOSEN.format(query), [str([case_id for _, case_id in chosen])]))
    for turn, (cohort, case_id) in enumerate(chosen):
        text = texts.where(judge=cohort["judge"], case_id=case_id)[0]
        cohort["examples"].append({**cohort, **text, "turn": turn})
    return Examples(cohorts, Lookup(store.rows(_ERRORS)), facts.folder, bool(facts.budget))


def shown(cohorts: Iterable[Cohort]) -> list[Example]:
    return sorted((each for cohort in cohorts for each in cohort["examples"]), key=lambda each: each["turn"])


def is_mistake(answer: Example | Cohort) -> bool:
    """Whether any run of the judge went against what is known of the answer."""
    return answer["agreed"] is not None and answer["agreed"] < 1


def _chosen(cohorts: Lookup) -> list[tuple[Cohort, int]]:
    """One example for each side of each figure, and then more of each cohort by turns, mistakes fastest."""
    offers = [
        (place / (3 if is_mistake(cohort) else 1), cohort, case_id)
        for cohort in cohorts
        for place, case_id in enumerate(cohort["case_ids"])
    ]
    served: set[tuple[Any, ...]] = set()
    needed: list[tuple[Cohort, int]] = []
    more: list[tuple[Cohort, int]] = []
    for _, cohort, case_id in sorted(offers, key=lambda offer: offer[0]):
        subject = tuple(cohort[name] for name in _SUBJECTS)
        figures = {(*subject, name, str(cohort[name])) for name in _SLICES}
        (more if figures <= served else needed).append((cohort, case_id))
        served |= figures
    return (needed + more)[: min(max(len(needed), USUAL_EXAMPLES), MOST_EXAMPLES)]
