"""Durations that disagree with the one stated, or with the time between the dates of the evidence."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from judgeaudit.facts import Period, Quantity, find_quantities
from judgeaudit.gold.claim import Claim
from judgeaudit.gold.source import Sentence, label
from judgeaudit.gold.timeline import Dated, most_relevant, said, spell, stated
from judgeaudit.gold.words import quoted
from judgeaudit.records import Flag

_ASKS_DURATION = re.compile(
    r"\bhow (?:long|many (?P<unit>day|week|month|year)s)\b|\bduration\b", re.IGNORECASE
)
_ASKS_TOTAL = re.compile(
    r"\b(?:total|combined|altogether|in all|average|older|younger|a week)\b", re.IGNORECASE
)
_ASKS_FREQUENCY = re.compile(r"\bhow (?:often|frequently)\b", re.IGNORECASE)
_THE_QUESTION = "the question"
_MOST_TURNS = 6


def detect(claim: Claim) -> Iterator[Flag]:
    gold = gold_duration(claim)
    if gold is None or not 0 < len(claim.evidence) <= _MOST_TURNS:
        return
    if any(_same(gold, other) for _, other in _durations(claim, claim.source.around(claim.evidence))):
        return
    if _ASKS_FREQUENCY.search(claim.item.question):
        yield claim.flag("time", 0.2, f"No cited turn states the gold's interval of {quoted([gold.text])}.")
    elif _ASKS_DURATION.search(claim.item.question) or _is_the_answer(claim):
        yield from _against_the_evidence(claim, gold)


def _is_the_answer(claim: Claim) -> bool:
    """However the question is put, the gold is little but a duration, and the evidence states one too."""
    return not claim.when and len(claim.told) <= 1 and bool(_durations(claim, claim.evidence))


def gold_duration(claim: Claim) -> Quantity | None:
    """A bare number takes its unit from "how many days"."""
    found = [quantity for quantity in find_quantities(claim.item.gold, offsets=True) if quantity.value]
    asked = _ASKS_DURATION.search(claim.item.question)
    if asked and asked["unit"] and len(found) == 1 and not found[0].unit:
        bare = found[0]
        read = find_quantities(f"{bare.text} {asked['unit']}")
        found = [replace(bare, unit=duration.unit, days=duration.days) for duration in read]
    return next((quantity for quantity in found if quantity.days), None)


def _against_the_evidence(claim: Claim, gold: Quantity) -> Iterator[Flag]:
    spans = _spans(claim)
    if any(_fits(gold, *_between(*span)) for span in spans) or _ASKS_TOTAL.search(claim.item.question):
        return
    told = _durations(claim, claim.evidence)
    total = sum(other.days or 0 for _, other in told)
    if told[1:] and _fits(gold, total, total):
        return
    if told and len({sentence.turn.said_on for sentence in claim.source.sentences(claim.evidence)}) == 1:
        sentence, other = max(told, key=lambda found: claim.match(found[0].text))
        reason = (
            f"The gold says {quoted([gold.text])}, but {label(sentence.turn)} says {quoted([other.text])}."
        )
        score = 0.7 if len(told) == 1 and not claim.item.asked_on else 0.2
        yield claim.flag("time", score, reason, sentence, _replaced(claim, gold, other.text))
    elif spans and gold.days and gold.days >= 1:
        start, end = sorted(spans[0], key=lambda dated: dated.period.middle)
        count = round((end.period.middle - start.period.middle).days / (gold.days / gold.value))
        length = f"{count} {gold.unit}{'' if count == 1 else 's'}"
        reason = (
            f"The gold says {quoted([gold.text])}, but from {spell(start.period)} ({_origin(start)}) to "
            f"{spell(end.period)} ({_origin(end)}) is about {length}."
        )
        proposal = _replaced(claim, gold, length) if count else ""
        yield claim.flag("time", 0.3 if told else 0.6, reason, end.sentence, proposal)


def _durations(claim: Claim, turns: list[int]) -> list[tuple[Sentence, Quantity]]:
    sentences = claim.source.sentences(turns)
    return [
        (s, quantity)
        for s in sentences
        for quantity in find_quantities(s.text, offsets=True)
        if quantity.days
    ]


def _spans(claim: Claim) -> list[tuple[Dated, Dated]]:
    """Pairs of times that the duration may run between, the likeliest first."""
    events, times = [], []
    for at in claim.evidence:
        dates, day = stated(claim, [at]), said(claim, [at])
        events += [best] if (best := most_relevant(claim, dates)) else day
        times += dates + day
    if claim.item.asked_on and claim.focus:
        asked = Dated(Period(claim.item.asked_on, claim.item.asked_on), claim.focus, _THE_QUESTION)
        times.append(asked)
        events += [asked] if len(events) == 1 else []
    if len(events) < 2 or events[0].period == events[-1].period:
        return []
    return [(events[0], events[-1]), *combinations(times[: 4 * _MOST_TURNS], 2)]


def _origin(dated: Dated) -> str:
    if dated.words == _THE_QUESTION:
        return "the day of the question"
    turn = label(dated.sentence.turn)
    return f"{quoted([dated.words])} in {turn}" if dated.words else f"the day of {turn}"


def _between(one: Dated, other: Dated) -> tuple[float, float]:
    """The fewest and the most days from one period to the other."""
    first, last = min(one.period.first, other.period.first), max(one.period.last, other.period.last)
    return one.period.gap(other.period), (last - first).days


def _days(duration: Quantity) -> tuple[float, float]:
    unit = (duration.days or 0) / (duration.value or 1)
    return duration.low * unit, duration.high * unit


def _same(gold: Quantity, other: Quantity) -> bool:
    """A stated number of days leaves no ends to count."""
    if gold.unit == other.unit == "day" and not (gold.approximate or other.approximate):
        return other.low <= gold.high and gold.low <= other.high
    return _fits(gold, *_days(other))


def _fits(gold: Quantity, least: float, most: float) -> bool:
    """Allows for rounding to the gold's unit, and in days for counting both ends."""
    low, high = _days(gold)
    slack = 1 if gold.unit == "day" else 0.6 * (gold.days or 0) / gold.value
    return least - slack <= high and low <= most + slack


def _replaced(claim: Claim, gold: Quantity, text: str) -> str:
    return claim.item.gold[: gold.start] + text + claim.item.gold[gold.end :]
