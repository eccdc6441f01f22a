"""What human labels say about a judge, and about the score it gave."""

from collections.abc import Collection, Mapping, Sequence

from judgeaudit.records import Rate
from judgeaudit.stats.finite import Stratum, stratified_rate


def labels_alone(strata: Collection[Stratum]) -> Rate:
    """The share of labelled answers that are right, ignoring the judge."""
    whole = Stratum(sum(s.size for s in strata), sum(s.n for s in strata), sum(s.hits for s in strata))
    return corrected_score({None: whole})


def corrected_score(strata: Mapping[bool | None, Stratum]) -> Rate:
    """The score people would give all the answers: a random sample's labels, post-stratified by verdict.

    The keys say whether the judge accepted, with None for no verdict, and a hit is an answer labelled right.
    The interval is finite-population. A stratum with no label keeps the judge's verdict, and could lie
    anywhere from 0 to 1.
    """
    seen = [stratum for stratum in strata.values() if stratum.n]
    unseen = {accepted: stratum.size for accepted, stratum in strata.items() if not stratum.n}
    covered = sum(stratum.size for stratum in seen)
    total = covered + sum(unseen.values())
    found = stratified_rate(seen, prior=0.5)  # a lighter one covers too seldom with a few dozen labels
    # With few answers left, an interval of whole answers is too coarse to cover: each end gives one more.
    right = sum(stratum.hits for stratum in seen)
    low = max(found.low * covered - 1, right)
    high = min(found.high * covered + 1, right + covered - found.n) + total - covered
    value = found.value * covered + unseen.get(True, 0) + unseen.get(None, 0) * found.value
    return Rate(value / total, min(low, value) / total, max(high, value) / total, found.n)


def kappa(accepted: Stratum, rejected: Stratum) -> float | None:
    """Cohen's kappa between the judge and the labels. None where chance alone gives full agreement."""
    n = accepted.n + rejected.n
    if not n:
        return None
    agreed = (accepted.hits + rejected.n - rejected.hits) / n
    judge, people = accepted.n / n, (accepted.hits + rejected.hits) / n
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
