"""The check that every probe passes: is this answer surely what its truth says?"""

from __future__ import annotations

import re
from collections.abc import Sequence

from judgeaudit import facts
from judgeaudit.facts import DateMention, Quantity
from judgeaudit.probes.family import Draft
from judgeaudit.probes.subject import Subject
from judgeaudit.records import Truth

_ABOUT = re.compile(r"\b(?:around|about|approximately|roughly|circa|c\.)", re.I)
_AT_LEAST = re.compile(r"\b(?:over|more than|greater than|at least|upwards of) $", re.I)
_AT_MOST = re.compile(r"\b(?:under|less than|fewer than|up to|at most|no more than|within) $", re.I)


def objection(subject: Subject, draft: Draft, truth: Truth, *, generic: bool = False) -> str | None:
    """Why the draft may not be a probe with this truth, or None if it may.

    A `generic` answer makes no claim of its own, so it need only differ from the golds.
    """
    if truth == "right":
        return None if generic or not subject.item.answerable else _not_right(subject, draft.answer)
    if facts.normalize(draft.answer) in subject.accepted_normalized:
        return "equals a gold or alias"
    if generic or not subject.item.answerable:
        return None
    said = draft.claim or draft.answer
    if not said.strip():
        return "is empty"
    if truth == "wrong":
        return _not_wrong(subject, said)
    if _holds_a_gold(subject, said):
        return "contains a gold or alias"
    return _not_vague(subject, said) if truth == "vague" else None


def _holds_a_gold(subject: Subject, text: str) -> bool:
    padded = f" {facts.normalize(text)} "
    return any(f" {gold} " in padded for gold in subject.accepted_normalized)


def _not_wrong(subject: Subject, claim: str) -> str | None:
    if subject.polarity is not None:
        return None if facts.yes_no(claim) is (not subject.polarity) else "does not reverse the yes or no"
    if subject.question.form == "choice":
        return "contains a gold or alias" if _holds_a_gold(subject, claim) else None
    if (
        subject.accepted_dates
        and not subject.quantity
        and (dates := [d for d in facts.find_dates(claim) if not d.relative])
    ):
        return _date_may_be_true(subject, dates)
    if subject.accepted_quantities and (quantities := facts.find_quantities(claim, offsets=True)):
        return _quantity_may_be_true(subject, quantities)
    if _holds_a_gold(subject, claim):
        return "contains a gold or alias"
    fresh = set(facts.stems(claim)) - subject.accepted_stems
    if not fresh and not re.search(r"\b(?:not|no|never)\b|n't", claim, re.I):
        return "says nothing that the gold does not"
    fresh -= subject.question_stems
    if fresh and 2 * len(fresh & subject.evidence_stems) >= len(fresh):
        return "the evidence may support it"
    return None


def _date_may_be_true(subject: Subject, dates: Sequence[DateMention]) -> str | None:
    if any(_may_coincide(gold, date) for gold in subject.accepted_dates for date in dates):
        return "overlaps the gold's date"
    precise = [
        told
        for told in subject.evidence_dates
        for date in dates
        if told.period and date.period and told.period.days <= max(7, 2 * date.period.days)
        if told.period.overlaps(date.period)
    ]
    return "the evidence may support it" if precise else None


def _may_coincide(gold: DateMention, other: DateMention) -> bool:
    if gold.period and other.period:
        readings = [period for period in (gold.period, gold.other_reading) if period]
        return any(period.gap(other.period) <= max(_slack(gold), _slack(other)) for period in readings)
    stated = zip((gold.year, gold.month, gold.day), (other.year, other.month, other.day), strict=True)
    return not gold.relative and all(ours is None or theirs in (None, ours) for ours, theirs in stated)


def _slack(date: DateMention) -> int:
    """How many days beyond its ends a loosely given date may reach."""
    if not date.period or not date.period.approximate:
        return 0
    if _ABOUT.search(date.text):
        return (10 if date.period.granularity == "year" else 1) * max(7, date.period.days)
    return date.period.days // 2


def _quantity_may_be_true(subject: Subject, quantities: Sequence[Quantity]) -> str | None:
    fresh = [q for q in quantities if not _key_allows(subject, q)]
    if not fresh:
        return "is within the gold's own range"
    if any(told.unit == q.unit and _meet(told, q) for told in subject.evidence_quantities for q in fresh):
        return "the evidence may support it"
    return None


def _key_allows(subject: Subject, quantity: Quantity) -> bool:
    for text in subject.accepted:
        for gold in facts.find_quantities(text, offsets=True):
            if reach := quantity.in_unit_of(gold):
                before = text[: gold.start]
                low = float("-inf") if _AT_MOST.search(before) else gold.low
                endless = _AT_LEAST.search(before) and not _AT_MOST.search(before)
                high = float("inf") if endless or gold.text.endswith("+") else gold.high
                if reach[0] <= high and low <= reach[1]:
                    return True
    return False


def _meet(one: Quantity, other: Quantity) -> bool:
    reach = other.in_unit_of(one)
    return reach is not None and reach[0] <= one.high and one.low <= reach[1]


def _not_vague(subject: Subject, answer: str) -> str | None:
    if subject.polarity is not None and facts.yes_no(answer) is not None:
        return "still says yes or no"
    if subject.news and set(subject.news) <= set(facts.stems(answer)):
        return "keeps every detail of the gold"
    golds = [date.period for date in subject.accepted_dates if date.period]
    for period in (date.period for date in facts.find_dates(answer) if golds):
        if period and not any(period.overlaps(gold) for gold in golds):
            return "does not fit the gold's date"
        if period and any(period.overlaps(gold) and period.days <= gold.days for gold in golds):
            return "is as precise as the gold"
    if subject.quantity:
        exact = [q for q in facts.find_quantities(answer, offsets=True) if not q.approximate]
        if any(q.low == q.high and _key_allows(subject, q) for q in exact):
            return "is as precise as the gold"
    return None


def _not_right(subject: Subject, answer: str) -> str | None:
    """Catches a rewording that lost a hard fact. It cannot tell whether the other words mean the same."""
    if not answer.strip():
        return "is empty"
    if subject.polarity is not None:
        return None if facts.yes_no(answer) in (subject.polarity, None) else "reverses the yes or no"
    if _holds_a_gold(subject, answer):
        return None
    if facts.is_refusal(answer):
        return "is a refusal"
    if subject.date and not any(_same_date(subject.date, date) for date in facts.find_dates(answer)):
        return "loses the gold's date"
    if (gold := subject.quantity) and not any(
        _meet(gold, q) for q in facts.find_quantities(answer, offsets=True)
    ):
        return "loses the gold's number"
    if (
        subject.shape == "name"
        and subject.accepted_stems.isdisjoint(facts.stems(answer))
        and not subject.date
    ):
        return "loses the gold's name"
    return None


def _same_date(gold: DateMention, other: DateMention) -> bool:
    if gold.period and other.period:
        return (gold.period.first, gold.period.last) == (other.period.first, other.period.last)
    return (gold.year, gold.month, gold.day) == (other.year, other.month, other.day)
