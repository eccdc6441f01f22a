"""Real answers to show beside the figures, and exact counts of all those that they stand for."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from judgeaudit.metrics import QUERIES, Row
from judgeaudit.report.links import Behind
from judgeaudit.store import Store

USUAL_EXAMPLES, MOST_EXAMPLES = 2000, 5000
MOST_ALIKE = 8
MOST_ERRORS = 200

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


@dataclass(frozen=True)
class Example:
    turn: int  # its place in an order that takes turns among the figures
    traits: Row  # the other columns of the `examples` query
    item_id: str
    question: str
    gold: str
    answer: str | None
    note: str | None
    cause: str | None
    reply: str | None


@dataclass(frozen=True)
class Cohort:
    """Answers that are alike in everything that a figure is sliced by."""

    traits: Row
    size: int
    examples: list[Example] = field(default_factory=list)


@dataclass(frozen=True)
class Examples:
    cohorts: list[Cohort]
    errors: Sequence[Row]  # the first confirmed errors of the key
    folder: str  # as a command may name it
    in_rounds: bool  # a budget was spent in rounds, which a family's rate weighs
    _indexes: dict[tuple[str, ...], Mapping[tuple[Any, ...], list[Cohort]]] = field(
        default_factory=dict, init=False, compare=False
    )

    def behind(self, figure: Behind) -> list[Cohort]:
        columns = tuple(figure.where)
        if columns not in self._indexes:
            index = self._indexes[columns] = defaultdict(list)
            for cohort in self.cohorts:
                index[tuple(cohort.traits[column] for column in columns)].append(cohort)
        found = self._indexes[columns].get(tuple(figure.where.values()), [])
        return [each for each in found if not figure.fools or figure.fools in (each.traits["fools"] or ())]


def examples(store: Store) -> Examples:
    query = QUERIES["examples"].read_text("utf-8")
    cohorts, offered = [], []
    for row in store.rows(_COHORTS.format(query)):
        size, case_ids = row.pop("size"), row.pop("case_ids")
        cohorts.append(Cohort(row, size))
        offered += [(place, cohorts[-1], case_id) for place, case_id in enumerate(case_ids)]
    chosen = _chosen(offered)
    rows = store.rows(_CHOSEN.format(query), [str([case_id for _, case_id in chosen])])
    texts = {(row.pop("judge"), row.pop("case_id")): row for row in rows}
    for turn, (cohort, case_id) in enumerate(chosen):
        cohort.examples.append(Example(turn, cohort.traits, **texts[cohort.traits["judge"], case_id]))
    facts = store.facts
    return Examples(cohorts, store.rows(_ERRORS), facts.folder, bool(facts.budget))


def shown(cohorts: Iterable[Cohort]) -> list[Example]:
    return sorted((example for each in cohorts for example in each.examples), key=lambda each: each.turn)


def is_mistake(traits: Row) -> bool:
    """Whether any run of the judge went against what is known of the answer."""
    return traits["agreed"] is not None and traits["agreed"] < 1


def _chosen(offered: list[tuple[int, Cohort, int]]) -> list[tuple[Cohort, int]]:
    """One example for each side of each figure, and then more of each cohort by turns, mistakes fastest."""
    served: set[tuple[Any, ...]] = set()
    needed: list[tuple[Cohort, int]] = []
    more: list[tuple[Cohort, int]] = []
    for _, cohort, case_id in sorted(
        offered, key=lambda offer: offer[0] / (1 + 2 * is_mistake(offer[1].traits))
    ):
        traits = cohort.traits
        whose = tuple(traits[name] for name in ("judge", "family", "system", "accepted", "refused"))
        figures = {(*whose, name, str(traits[name])) for name in _SLICES}
        (more if figures <= served else needed).append((cohort, case_id))
        served |= figures
    return (needed + more)[: min(max(len(needed), USUAL_EXAMPLES), MOST_EXAMPLES)]
