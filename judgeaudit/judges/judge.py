"""A judge either applies rules or calls something. Both kinds have the same methods."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from judgeaudit.judges.model_judge import ModelJudge
from judgeaudit.models import Runner
from judgeaudit.records import Case, Item, Verdict


@dataclass(frozen=True)
class RuleJudge:
    name: str
    rule: Callable[[Case], tuple[bool, str]]

    kind = "rules"
    needs_evidence = False

    def disclosure(self) -> dict[str, str]:
        return {
            "model": "None: these are rules, not a language model.",
            "rules": inspect.getdoc(self.rule) or "",
        }

    def check(self, items: Sequence[Item]) -> list[str]:
        return []

    def judge(self, cases: Sequence[Case], runner: Runner, repeats: int = 1) -> list[Verdict]:
        """Rules never change their mind, so there is one verdict for each case whatever `repeats` is."""
        ruled = zip(cases, map(self.rule, cases), strict=True)
        return [
            Verdict(case.id, "accept" if passes else "reject", reply=why) for case, (passes, why) in ruled
        ]


Judge = RuleJudge | ModelJudge
