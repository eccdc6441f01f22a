"""Durations that disagree with the one stated, or with the time between the dates of the evidence."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from judgeaudit.facts import Period, Quantity, find_quantities
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.source import Sentence, label
from judgeaudit.gold.timeline import Dated, most_relevant, said, spell, stated
from judgeaudit.gold.words import quoted
from judgeaudit.records import Flag

_THE_QUESTION = "the question"
_MOST_TURNS = 6


def detect(entry: KeyEntry) -> Iterator[Flag]:
    gold = gold_duration(entry)
    if gold is None or not 0 < len(entry.evidence) <= _MOST_TURNS:
        return
    if any(_same(gold, other) for _, other in _durations(entry, entry.source.around(entry.evidence))):
        return
    if entry.question.measure == "frequency":
        yield entry.flag("time", 0.2, f"No cited turn states the gold's interval of {quoted([gold.text])}.")
    elif entry.question.measure == "duration" or _is_the_answer(entry):
        yield from _against_the_evidence(entry, gold)


def _is_the_answer(entry: KeyEntry) -> bool:
    """However the question is put, the gold is little but a duration, and the evidence states one too."""
    return not entry.when and len(entry.told) <= 1 and bool(_durations(entry, entry.evidence))


def gold_duration(entry: KeyEntry) -> Quantity | None:
    """A bare number takes its unit from "how many days"."""
    found = [quantity for quantity in find_quantities(entry.item.gold, offsets=True) if quantity.value]
    if entry.question.measure == "duration" and len(found) == 1 and not found[0].unit:
        bare = found[0]
        read = find_quantities(f"{bare.text} {entry.question.counted}", offsets=True)[:1]
        found = [replace(bare, unit=duration.unit, days=duration.days) for duration in read]
    return next((quantity for quantity in found if quantity.days), None)


def _against_the_evidence(entry: KeyEntry, gold: Quantity) -> Iterator[Flag]:
    spans = _spans(entry)
    if any(_fits(gold, *_between(*span)) for span in spans) or entry.question.derived:
        return
    told = _durations(entry, entry.evidence)
    total = sum(other.days or 0 for _, other in told)
    if told[1:] and _fits(gold, total, total):
        return
    if told and len({sentence.turn.said_on for sentence in entry.source.sentences(entry.evidence)}) == 1:
        sentence, other = max(told, key=lambda found: entry.match(found[0].text))
        reason = (
            f"The gold says {quoted([gold.text])}, but {label(sentence.turn)} says {quoted([other.text])}."
        )
        score = 0.7 if len(told) == 1 and not entry.item.asked_on else 0.2
        yield entry.flag("time", score, reason, sentence, entry.mended(gold, other.text))
    elif spans and gold.days and gold.days >= 1:
        start, end = sorted(spans[0], key=lambda dated: dated.period.middle)
        count = round((end.period.middle - start.period.middle).days / (gold.days / gold.value))
        length = f"{count} {gold.unit}{'' if count == 1 else 's'}"
        reason = (
            f"The gold says {quoted([gold.text])}, but from {spell(start.period)} ({_origin(start)}) to "
            f"{spell(end.period)} ({_origin(end)}) is about {length}."
        )
        proposal = entry.mended(gold, length) if count else ""
        yield entry.flag("time", 0.3 if told else 0.6, reason, end.sentence, proposal)


def _durations(entry: KeyEntry, turns: list[int]) -> list[tuple[Sentence, Quantity]]:
    sentences = entry.source.sentences(turns)
    return [
        (s, quantity)
        for s in sentences
        for quantity in find_quantities(s.text, offsets=True)
        if quantity.days
    ]


def _spans(entry: KeyEntry) -> list[tuple[Dated, Dated]]:
    """Pairs of times that the duration may run between, the likeliest first."""
    events, times = [], []
    for at in entry.evidence:
        dates, day = stated(entry, [at]), said(entry, [at])
        events += [best] if (best := most_relevant(entry, dates)) else day
        times += dates + day
    if entry.item.asked_on and entry.focus:
        asked = Dated(Period(entry.item.asked_on, entry.item.asked_on), entry.focus, _THE_QUESTION)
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
