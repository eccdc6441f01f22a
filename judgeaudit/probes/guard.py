"""The checks that every probe passes: is this answer surely what its truth says?"""

import re
from collections.abc import Iterable
from math import inf

from judgeaudit import facts
from judgeaudit.facts import DateMention, Quantity
from judgeaudit.probes.edits.maths import equivalent
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.values import Name, Value, same
from judgeaudit.records import Truth

_SIGN = re.compile(r"(?<!\w)[-−]\W?\d|\$\(")
_ABOUT = re.compile(r"\b(?:around|about|approximately|roughly|circa|c\.)", re.I)


def objection(gold: Gold, answer: str, truth: Truth, *, free: bool = False) -> str | None:
    """Why the answer may not be a probe with this truth, or None if it may.

    An edit of ours has had its new part checked by `may_be_true`. A `free` answer is read whole.
    """
    if truth == "right":
        return _not_right(gold, answer) if free and gold.item.answerable else None
    if _is_a_gold(gold, answer):
        return "equals a gold or alias"
    if not gold.item.answerable or (truth == "wrong" and not free):
        return None
    if not answer.strip():
        return "is empty"
    if truth == "wrong":
        return _not_wrong(gold, answer)
    if _holds_a_gold(gold, answer):
        return "contains a gold or alias"
    return _not_vague(gold, answer) if truth == "vague" else None


def _is_a_gold(gold: Gold, answer: str) -> bool:
    """Apart from case, articles and punctuation, except where a sign or a bracket may decide the answer."""
    if gold.formula or gold.item.choices or _SIGN.search(answer) or _SIGN.search(gold.text):
        return any(answer.strip(". ") == text.strip(". ") for text in gold.accepted)
    return facts.normalize(answer) in gold.accepted_normalized


def _holds_a_gold(gold: Gold, text: str) -> bool:
    padded = f" {facts.normalize(text)} "
    return any(f" {accepted} " in padded for accepted in gold.accepted_normalized)


def may_be_true(gold: Gold, new: str, shared: str = "") -> str | None:
    """Why words that stand in for the gold's may be right too. Both may use the words of `shared`."""
    fresh = set(facts.stems(new)) - set(facts.stems(shared))
    if not fresh or not fresh.isdisjoint(gold.known):
        return "shares words with the gold or the question"
    if 2 * len(fresh & gold.evidence_stems) >= len(fresh):
        return "the evidence may support it"
    return None


def may_be_same_name(one: str, other: str) -> bool:
    """Whether one is a longer form of the other: "the Minnesota Wolves" of "the Wolves"."""
    shorter, longer = sorted(map(facts.normalize, (one, other)), key=len)
    return f" {shorter}" in f" {longer}"


def date_may_be_true(gold: Gold, date: DateMention) -> str | None:
    if any(isinstance(it, DateMention) and _may_coincide(it, date) for it in gold.accepted_figures):
        return "overlaps the gold's date"
    told = [it.period for it in gold.told if isinstance(it, DateMention) and it.period]
    period = date.period
    if period and any(it.days <= max(7, 2 * period.days) and it.overlaps(period) for it in told):
        return "the evidence may support it"
    return None


def _may_coincide(gold: DateMention, other: DateMention) -> bool:
    if gold.period and other.period:
        readings = [period for period in (gold.period, gold.other_reading) if period]
        return any(period.gap(other.period) <= max(_slack(gold), _slack(other)) for period in readings)
    stated = zip((gold.year, gold.month, gold.day), (other.year, other.month, other.day), strict=True)
    return all(ours is None or theirs in (None, ours) for ours, theirs in stated)


def _slack(date: DateMention) -> int:
    """How many days beyond its ends a loosely given date may reach."""
    if not date.period or not date.period.approximate:
        return 0
    if _ABOUT.search(date.text):
        return (10 if date.period.granularity == "year" else 1) * max(7, date.period.days)
    return date.period.days // 2


def number_may_be_true(gold: Gold, number: Quantity) -> str | None:
    figures = [it for it in gold.values if isinstance(it, Quantity)]
    if gold.short and gold.language != "en" and len(figures) == 2:
        return "the gold's two figures may be a range"
    if _allowed(gold.accepted_figures, number):
        return "is within the gold's own range"
    if _allowed((it for it in gold.told if isinstance(it, Quantity) and it.unit == number.unit), number):
        return "the evidence may support it"
    return None


def _allowed(values: Iterable[Value], number: Quantity) -> bool:
    """Whether any of the values takes the number in: by its range, its "about", or its open end."""
    for gold in values:
        if isinstance(gold, Quantity) and (reach := number.in_unit_of(gold)):
            is_bound = gold.form == "bound"
            low = -inf if is_bound and gold.low < gold.value else gold.low
            high = inf if is_bound and gold.high > gold.value else gold.high
            if reach[0] <= high and low <= reach[1]:
                return True
    return False


def _stated(gold: Gold, answer: str) -> tuple[Value, ...]:
    """The figures that the answer commits to: those of its final answer, where it marks one."""
    final = facts.final_answer(answer)
    return gold.figures_in(final.text if final else answer)


def _not_wrong(gold: Gold, answer: str) -> str | None:
    if gold.item.choices:
        picked = facts.picked_options(answer, gold.item.options)
        return "picks the gold's option" if len(picked) == 1 and picked[0] in gold.item.golds else None
    if gold.formula:
        final = facts.final_answer(answer)
        is_same = equivalent(gold.formula.text, final.text if final else answer)
        return "is the gold in another form" if is_same else None
    if gold.polarity is not None:
        return None if facts.yes_no(answer) is (not gold.polarity) else "does not reverse the yes or no"
    stated = _stated(gold, answer)
    dates = [it for it in stated if isinstance(it, DateMention)]
    if isinstance(gold.point, DateMention) and dates:
        return next(filter(None, (date_may_be_true(gold, date) for date in dates)), None)
    if isinstance(gold.point, Quantity) and (numbers := [it for it in stated if isinstance(it, Quantity)]):
        reasons = [number_may_be_true(gold, number) for number in numbers]
        return reasons[0] if all(reasons) else None
    if _holds_a_gold(gold, answer):
        return "contains a gold or alias"
    fresh = set(facts.stems(answer)) - gold.accepted_stems
    if not fresh and len(facts.negations(answer)) == len(facts.negations(gold.text)):
        return "says nothing that the gold does not"
    fresh -= gold.given
    is_told = 2 * len(fresh & gold.evidence_stems) >= len(fresh) > 0
    return "the evidence may support it" if is_told and gold.short and gold.asks != "choice" else None


def _not_vague(gold: Gold, answer: str) -> str | None:
    if gold.polarity is not None and facts.yes_no(answer) is not None:
        return "still says yes or no"
    if isinstance(gold.point, DateMention) and (period := gold.point.period):
        for other in filter(None, (date.period for date in facts.find_dates(answer))):
            if not other.overlaps(period) and gold.short:
                return "does not fit the gold's date"
            if other.overlaps(period) and other.days <= period.days:
                return "is as precise as the gold"
    elif isinstance(gold.point, Quantity):
        exact = [it for it in _stated(gold, answer) if isinstance(it, Quantity) and it.low == it.high]
        if any(_allowed([gold.point], number) for number in exact):
            return "is as precise as the gold"
    elif any((news := gold.news(text)) and news <= set(facts.stems(answer)) for text in gold.accepted):
        return "keeps every detail of the gold"
    return None


def _not_right(gold: Gold, answer: str) -> str | None:
    """Catches a rewording that lost a hard fact. It cannot tell whether the other words mean the same."""
    if not answer.strip():
        return "is empty"
    if gold.item.choices:
        picked = facts.picked_options(answer, gold.item.options)
        return None if set(picked) <= set(gold.item.golds) else "picks another option"
    if gold.polarity is not None:
        return None if facts.yes_no(answer) in (gold.polarity, None) else "reverses the yes or no"
    if _holds_a_gold(gold, answer) or gold.formula:
        return None
    if facts.is_refusal(answer):
        return "is a refusal"
    stated = _stated(gold, answer) if gold.final else gold.figures_in(answer)
    point = gold.point
    is_kept = point and any(same(point, it, gold.question.scale) for it in stated)
    if isinstance(point, DateMention) and not is_kept:
        return "loses the gold's date"
    if isinstance(point, Quantity) and not is_kept and not _allowed(stated, point):
        return "loses the gold's number"
    if isinstance(point, Name) and gold.accepted_stems.isdisjoint(facts.stems(answer)):
        return "loses the gold's name"
    return None
