"""Intervals for a share of one fixed population, from a sample drawn without replacement."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from judgeaudit.records import Rate
from judgeaudit.stats.intervals import wilson

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_TAIL = 0.025
# The neutral prior. Jeffreys' half adds up over strata, and overstates a rare outcome.
_PRIOR = 1 / 3


@dataclass(frozen=True, slots=True)
class Stratum:
    """A part of the population, and what a random sample of it showed."""

    size: int
    n: int
    hits: int


def sample_rate(accepted: float, n: int, population: int) -> Rate:
    """The Wilson interval with the finite-population correction. It is a point once all is sampled."""
    if n < 1:
        raise ValueError("a rate needs a sample of at least one")
    share = accepted / n
    if n >= population:
        return Rate(share, share, share, n)
    return Rate(share, *wilson(share, n * (population - 1) / (population - n)), n)


def stratified_rate(strata: Sequence[Stratum], prior: float = _PRIOR) -> Rate:
    """The share of hits over strata sampled at different rates. Each needs a sample of at least one.

    The value weights each stratum by its size. The interval comes from the distribution of hits among the
    unsampled members, with a weak prior in each stratum, so one that showed no miss still adds doubt.
    """
    import numpy as np

    size = sum(stratum.size for stratum in strata)
    seen = sum(stratum.hits for stratum in strata)
    value = sum(stratum.size * stratum.hits / stratum.n for stratum in strata) / size
    # The distribution of a sum is the convolution of its parts', which is a product of transforms.
    spectrum = np.prod([np.fft.rfft(_unseen_hits(stratum, prior), size + 1) for stratum in strata], axis=0)
    cumulative = np.cumsum(np.fft.irfft(spectrum, size + 1))
    low, high = ((seen + int(np.argmax(cumulative >= level))) / size for level in (_TAIL, 1 - _TAIL))
    return Rate(value, min(low, value), max(high, value), sum(stratum.n for stratum in strata))


def _unseen_hits(stratum: Stratum, prior: float) -> NDArray[np.float64]:
    """The chance of 0, 1, 2… hits among the unsampled members: a beta-binomial, by its successive ratios."""
    import numpy as np

    rest = stratum.size - stratum.n
    hits, misses = stratum.hits + prior, stratum.n - stratum.hits + prior
    k = np.arange(rest)
    steps = np.log((rest - k) * (k + hits) / ((k + 1) * (rest - k - 1 + misses)))
    logs = np.concatenate(([0.0], np.cumsum(steps)))
    chances: NDArray[np.float64] = np.exp(logs - logs.max())
    return chances / float(chances.sum())
