"""Whether two rates differ."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import erfc, sqrt
from typing import TypeVar

from judgeaudit.errors import InputError
from judgeaudit.records import Rate
from judgeaudit.stats.intervals import Z, difference, independent_rate, t_quantile

Key = TypeVar("Key")
LEVEL = 0.05
POWER = 0.8


@dataclass(frozen=True, slots=True)
class Paired:
    difference: Rate
    p: float
    resolvable: float  # the smallest true gap that this test would find four times in five


def paired(
    value: float, n: int, size: float, groups: float, variance: float, spread: float, *, tests: int = 1
) -> Paired:
    """A t test on the mean of per-answer differences, each from -1 to 1.

    `variance` is the mean's group-robust variance, and `spread` its variance were answers independent.
    The second is a floor, with half an answer added to each kind of disagreement (Agresti and Min), so that
    a handful of answers that all agree prove nothing. The interval is wide enough for `tests` of them to hold
    together; the p value is not corrected.
    """
    from scipy.special import stdtr

    freedom = max(groups - 1, 1) if groups > 1 else round(size) - 1
    if freedom < 1:
        return Paired(Rate(value, -1.0, 1.0, n), 1.0, 1.0)
    squares = size * size * spread + size * value * value
    floor = (squares + 1 - (size * value) ** 2 / (size + 2)) / (size + 2) ** 2
    error = sqrt(max(variance, floor))
    critical = t_quantile(freedom, 1 - LEVEL / 2 / tests)
    return Paired(
        Rate(value, max(-1.0, value - critical * error), min(1.0, value + critical * error), n),
        2 * float(stdtr(freedom, -abs(value) / error)),
        min(1.0, (critical + t_quantile(freedom, POWER)) * error),
    )


def unpaired_p(first: Rate, second: Rate) -> float:
    """The two-sided p value that two rates' own intervals imply."""
    gap = difference(first, second)
    margin = gap.value - gap.low if gap.value > 0 else gap.high - gap.value
    if margin == 0:
        return float(gap.value == 0)
    return erfc(abs(gap.value) * Z / margin / sqrt(2))


def holm(p_values: Sequence[float]) -> list[float]:
    """p values corrected for their number, in the order given."""
    corrected = [1.0] * len(p_values)
    highest = 0.0
    for smaller, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - smaller) * p_values[index]))
        corrected[index] = highest
    return corrected


def outliers(rates: Mapping[Key, Rate], least: float = 0.02, level: float = 0.01) -> list[Key]:
    """The rates over `least` that are too far above the rest to be chance, highest first."""
    from scipy.special import betainc

    hits, total = sum(rate.value * rate.n for rate in rates.values()), sum(rate.n for rate in rates.values())
    found = []
    for name, rate in sorted(rates.items(), key=lambda pair: -pair[1].value):
        own = rate.value * rate.n
        elsewhere = (hits - own + 0.25) / (total - rate.n + 0.5)
        if rate.value > least and betainc(own, rate.n - own + 1, elsewhere) < level / len(rates):
            found.append(name)
    return found


def as_fraction(score: float) -> float:
    """A score as people quote it: 92.5 is a percentage, and anything up to 1 is a fraction already."""
    if not 0 <= score <= 100:
        raise InputError(f"{score:g} is not a score. Give a percentage from 0 to 100, or a fraction.")
    return score / 100 if score > 1 else score


@dataclass(frozen=True, slots=True)
class ScoreGap:
    """Two published scores compared. `str()` says it in words."""

    scores: tuple[float, float]
    difference: Rate
    distinct: bool
    size: int

    def __str__(self) -> str:
        gap = self.difference
        both = f"{self.scores[0]:.2%} and {self.scores[1]:.2%}"
        figure = (
            f"The gap is {gap.value * 100:.2f} points on {self.size:,} items "
            f"(95% interval {gap.low * 100:.1f} to {gap.high * 100:.1f})."
        )
        if self.distinct:
            return (
                f"{both} can be told apart, if the items are independent. {figure} Items that share a "
                "conversation or document widen that interval; audit both results files to allow for it."
            )
        return (
            f"{both} cannot be told apart from the numbers alone. {figure} A paired test on both "
            "systems' verdicts can resolve less; audit both results files to run it."
        )


def compare_scores(first: float, second: float, size: int) -> ScoreGap:
    """Could two scores, each on `size` items, be told apart? Give percentages (66.88) or fractions."""
    if size < 1:
        raise InputError(f"The size is {size}. Give the number of items that each score was measured on.")
    scale = 100 if max(first, second) > 1 else 1
    for score in (first, second):
        as_fraction(score)
    scores = first / scale, second / scale
    gap = difference(*(independent_rate(score * size, size) for score in scores))
    return ScoreGap(scores, gap, gap.low > 0 or gap.high < 0, size)
