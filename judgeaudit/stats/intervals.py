"""95% intervals for a rate, and for rates combined."""

from collections.abc import Iterable, Sequence
from math import ceil, hypot, sqrt

from judgeaudit.records import Rate

Z = 1.959963984540054


def t_quantile(freedom: float, probability: float = 0.975) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(freedom, probability))


def wilson(value: float, size: float) -> tuple[float, float]:
    """Wilson's interval for a share of `size` independent trials; `size` need not be whole."""
    pull = Z * Z / size
    centre = (value + pull / 2) / (1 + pull)
    half = sqrt(max(value * (1 - value), 0) * pull + pull * pull / 4) / (1 + pull)
    return max(0.0, min(value, centre - half)), min(1.0, max(value, centre + half))


def independent_rate(count: float, n: int) -> Rate:
    return Rate(count / n, *wilson(count / n, n), n)


def grouped_rate(
    value: float, n: int, size: float, groups: float, variance: float, masses: Sequence[float] = ()
) -> Rate:
    """The Clopper–Pearson interval on the effective sample size (Korn and Graubard).

    `variance` is the group-robust variance of `value`, and `size` the most independent trials that the
    answers could be worth. Groups may shrink that size, down to one trial each. One group says nothing
    about how groups differ, so its items count as independent. `masses` are the groups' shares of the
    answers, given where all answers agree.
    """
    from scipy.special import betaincinv

    if groups > 1:
        effective = min(size, value * (1 - value) / variance) if variance > 1e-18 else size
        worth = max(effective * _few_groups(size, groups), groups, _evened_out(size, masses))
        size = min(size, worth)
    hits, misses = value * size, (1 - value) * size
    low = float(betaincinv(hits, misses + 1, 0.025)) if value > 0 else 0.0
    high = float(betaincinv(hits + 1, misses, 0.975)) if value < 1 else 1.0
    return Rate(value, min(low, value), max(high, value), n)


def _few_groups(size: float, groups: float) -> float:
    return (t_quantile(max(size - 1, 1)) / t_quantile(max(groups - 1, 1))) ** 2


def _evened_out(size: float, masses: Sequence[float]) -> float:
    """The most that unanimous answers are worth with their large groups cut down.

    Uneven groups count as fewer, so without this, one more flawless answer could widen an interval.
    """
    import numpy as np

    members, best, cap = np.array(masses) * size, 0.0, 1.0
    while cap < members.max(initial=0):
        kept = np.minimum(members, cap)
        total = float(kept.sum())
        groups = total**2 / float(kept @ kept)
        best = max(best, total * _few_groups(total, groups), groups)
        cap = ceil(cap * 1.3)
    return best


def widened(rate: Rate, bounds: tuple[float, float] | None) -> Rate:
    """A rate whose interval also allows for its value lying anywhere within `bounds`."""
    least, most = bounds or (rate.value, rate.value)
    low, high = rate.low - max(0.0, rate.value - least), rate.high + max(0.0, most - rate.value)
    return Rate(rate.value, max(0.0, low), min(1.0, high), rate.n)


def complement(rate: Rate) -> Rate:
    return Rate(1 - rate.value, 1 - rate.high, 1 - rate.low, rate.n)


def difference(first: Rate, second: Rate) -> Rate:
    """`first` less `second`, measured on different answers (Newcombe's hybrid interval)."""
    value = first.value - second.value
    below = hypot(first.value - first.low, second.high - second.value)
    above = hypot(first.high - first.value, second.value - second.low)
    return Rate(value, value - below, value + above, first.n + second.n)


def mixture(parts: Iterable[tuple[float, Rate]]) -> Rate:
    """The weighted mean of rates. Averaging their ends too is safe however the parts are correlated."""
    weighted = list(parts)
    total = sum(weight for weight, _ in weighted)
    return Rate(
        sum(weight * rate.value for weight, rate in weighted) / total,
        sum(weight * rate.low for weight, rate in weighted) / total,
        sum(weight * rate.high for weight, rate in weighted) / total,
        sum(rate.n for _, rate in weighted),
    )
