"""Puts a case to an entailment model: does the candidate imply the gold?"""

from dataclasses import dataclass

from judgeaudit.models import Model
from judgeaudit.models.calls import Request
from judgeaudit.records import Case


@dataclass(frozen=True)
class Entailment:
    roles = frozenset({"question", "gold", "candidate"})

    def requests(self, case: Case, model: Model) -> list[Request]:
        item = case.item
        golds = map(item.spelled, item.golds) if item.answerable and item.golds else [item.shown_gold]
        premise = f"{item.shown_question} {case.candidate}"
        return [{"premise": premise, "hypothesis": f"{item.shown_question} {gold}"} for gold in golds]

    def disclosure(self) -> dict[str, str]:
        return {
            "prompt": "premise: {question} {candidate}\nhypothesis: {question} {gold}",
            "note": "The score is the probability of entailment, for the best of the gold's aliases.",
        }
