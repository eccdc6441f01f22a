"""Shares a fixed number of probes among the families, in two rounds.

The first screens every family. The second goes mostly where it found doubt. Pooling the rounds would bias a
rate, since a family that looked clean gets few more chances to err. So each makes up a fixed portion of it.
"""

import heapq
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, sqrt

from judgeaudit.report.grading import FEW, TOLERABLE
from judgeaudit.stats.intervals import wilson

SCREENING = 0.4
"""The first round's share of the budget, and its portion of a family's rate."""


@dataclass(frozen=True)
class Supply:
    """One family's probes."""

    name: str
    truth: str
    probes: int
    graded: bool  # it counts toward the judge's grade


class Budget:
    def __init__(self, total: int, supplies: Sequence[Supply]) -> None:
        self._total = total
        room = {family.name: family.probes for family in supplies}
        even = total // max(len(supplies), 1)
        screen = int(even * SCREENING)
        self._least = ceil(screen / 2)
        if screen < 1 or total >= sum(room.values()):
            self.followed: list[Supply] = []
            self.first = _share(total, dict.fromkeys(room, 1.0), room)
            return
        self.followed = [family for family in supplies if family.graded and family.probes >= max(FEW, even)]
        self.first = Counter(
            {f.name: min(f.probes, even if f.graded else screen + self._least) for f in supplies}
        )
        for family in self.followed:
            self.first[family.name] = screen

    def second(self, accepted: Mapping[str, Sequence[float]]) -> Counter[str]:
        """The second round's sizes, from each family's scores in the first.

        Every family gets a few. Up to two thirds of the rest go to those in doubt, and what is left by each
        family's weight in the overall rates.
        """
        sizes = Counter({family.name: self._least for family in self.followed})
        in_truth = Counter(family.truth for family in self.followed)
        doubts = {family.name: _doubt(family, accepted.get(family.name, ())) for family in self.followed}
        weights = {family.name: 1 / in_truth[family.truth] for family in self.followed}
        for part, claims in ((2 / 3, doubts), (1, weights)):
            spare = self._total - self.first.total() - sizes.total()
            room = {f.name: f.probes - self.first[f.name] - sizes[f.name] for f in self.followed}
            sizes += _share(int(spare * part), claims, room)
        return sizes


def _doubt(family: Supply, accepted: Sequence[float]) -> float:
    """Nothing where the judge made no mistake, or enough probes already show a blind spot."""
    n = len(accepted)
    mistakes = n - sum(accepted) if family.truth == "right" else sum(accepted)
    if not mistakes or (n >= FEW and wilson(mistakes / n, n)[0] > 2 * TOLERABLE):
        return 0.0
    return sqrt(mistakes / n)


def _share(total: int, claims: Mapping[str, float], room: Mapping[str, int]) -> Counter[str]:
    """Whole shares in proportion to the claims, each within its room."""
    turns = (
        (-claim / turn, name)
        for name, claim in claims.items()
        if claim
        for turn in range(1, min(room[name], total) + 1)
    )
    return Counter(name for _, name in heapq.nsmallest(total, turns))
