"""What every judge provides, and the judge that applies rules."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from judgeaudit.models import Runner
from judgeaudit.records import Case, Item, Verdict

Kind = Literal["rules", "model", "function"]


class Judge(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def kind(self) -> Kind: ...

    @property
    def needs_evidence(self) -> bool: ...

    def disclosure(self) -> dict[str, str]:
        """What someone would need to run this judge again. It holds no key and no folder."""

    def check(self, items: Sequence[Item]) -> list[str]:
        """Warnings about using this judge on these items. Raises `InputError` if it cannot be used."""

    def judge(self, cases: Sequence[Case], runner: Runner, repeats: int = 1) -> list[Verdict]:
        """A verdict for every case and repeat, in order."""


@dataclass(frozen=True)
class RuleJudge:
    name: str
    rule: Callable[[Case], tuple[bool, str]]

    kind: Kind = "rules"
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
