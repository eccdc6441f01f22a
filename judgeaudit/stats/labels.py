"""What human labels say about a judge, and about the score it gave."""

from collections.abc import Sequence
from dataclasses import dataclass

from judgeaudit.records import Rate
from judgeaudit.stats.finite import sample_rate
from judgeaudit.stats.intervals import wilson


@dataclass(frozen=True, slots=True)
class Stratum:
    """A system's answers that got one outcome from the judge."""

    answers: int
    labelled: int
    right: int
    accepted: bool | None = None  # None where the judge gave no verdict


def labels_alone(strata: Sequence[Stratum]) -> Rate:
    """The share of labelled answers that are right, ignoring the judge."""
    return sample_rate(
        sum(s.right for s in strata), sum(s.labelled for s in strata), sum(s.answers for s in strata)
    )


def corrected_score(strata: Sequence[Stratum]) -> Rate:
    """The score people would give all the answers: a random sample's labels, post-stratified by outcome.

    The interval is finite-population. Each stratum's variance uses Jeffreys' estimate, so a stratum whose few
    labels all agree still counts as uncertain; one with no label keeps the judge's verdict, and could lie
    anywhere from 0 to 1.
    """
    alone = labels_alone(strata)
    seen = [stratum for stratum in strata if stratum.labelled]
    covered, total = sum(s.answers for s in seen), sum(s.answers for s in strata)
    value = sum(s.answers * s.right / s.labelled for s in seen) / covered
    smoothed = variance = 0.0
    for s in seen:
        share = (s.right + 0.5) / (s.labelled + 1)
        smoothed += share * s.answers / covered
        variance += (
            (s.answers / covered) ** 2 * share * (1 - share) / s.labelled * (1 - s.labelled / s.answers)
        )
    low, high = wilson(value, smoothed * (1 - smoothed) / variance) if variance else (value, value)
    unseen = sum(s.answers * (value if s.accepted is None else s.accepted) for s in strata if not s.labelled)
    whole = (value * covered + unseen) / total
    return Rate(whole, low * covered / total, 1 - (1 - high) * covered / total, alone.n)


def kappa(accepted: Stratum, rejected: Stratum) -> float | None:
    """Cohen's kappa between the judge and the labels. None where chance alone gives full agreement."""
    n = accepted.labelled + rejected.labelled
    if not n:
        return None
    agreed = (accepted.right + rejected.labelled - rejected.right) / n
    judge, people = accepted.labelled / n, (accepted.right + rejected.right) / n
    chance = judge * people + (1 - judge) * (1 - people)
    return (agreed - chance) / (1 - chance) if chance < 1 else None


def what_if(score: float, false_accepts: Sequence[float], false_reject: float) -> tuple[float, float] | None:
    """The range of true scores, were a system's wrong answers all like one kind of probe. Not a correction.

    None where some kind is accepted about as often as right answers are, since any true score then fits.
    """
    margins = [1 - false_reject - rate for rate in false_accepts]
    if len(margins) < 2 or min(margins) < 0.05:
        return None
    scores = [min(1.0, max(0.0, (score - rate) / m)) for rate, m in zip(false_accepts, margins, strict=True)]
    return min(scores), max(scores)
