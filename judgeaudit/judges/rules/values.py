"""Compares a gold's dates and quantities with an answer's."""

from __future__ import annotations

from datetime import date

from judgeaudit.facts import DateMention, Period, Quantity, parse_date
from judgeaudit.records import Item

_OVERLAP_NEEDED = 0.7  # of the longer period, where either is approximate
_CONVERSION_SLACK = 0.02  # of the gold, where the units differ

_ANY_DAY = date(2001, 7, 4)
"""Stands in for the day of asking where two dates need one only to be compared with each other."""


def periods(gold: DateMention, said: DateMention, asked_on: date | None) -> tuple[Period, Period] | None:
    """The two periods, or None where they cannot be compared. A date with no year borrows the other's."""
    if gold.period and said.period:
        return gold.period, said.period
    if gold.relative != said.relative and asked_on is None:
        return None
    today = asked_on or _ANY_DAY
    expected = gold.period or parse_date(
        gold.text, said.period.middle if said.period and not gold.relative else today
    )
    if expected is None:
        return None
    given = said.period or parse_date(said.text, today if said.relative else expected.middle)
    return (expected, given) if given else None


def same_date(gold: DateMention, said: DateMention, item: Item) -> bool:
    """The same period in any spelling, or a finer one inside it. A broader one is vague."""
    pair = periods(gold, said, item.asked_on)
    if pair is None:
        return gold.year is not None and gold.year == said.year
    if gold.year and not (said.year or said.relative or str(gold.year) in item.question):
        return False
    expected, given = pair
    if expected.contains(given):
        return expected == given or expected.granularity != "years" or len(gold.anchors) != 2
    if expected == said.other_reading or gold.other_reading == given:
        return True
    shared = (min(expected.last, given.last) - max(expected.first, given.first)).days + 1
    is_loose = expected.approximate or given.approximate
    return is_loose and shared >= _OVERLAP_NEEDED * max(expected.days, given.days)


def same_quantity(gold: Quantity, said: Quantity) -> bool:
    """The same amount in any unit, or one inside the gold's own range or "about"."""
    bounds = said.in_unit_of(gold)
    if bounds is None or (said.ordinal and gold.noun):
        return False
    slack = (
        _CONVERSION_SLACK * abs(gold.value) if said.unit and gold.unit and said.unit != gold.unit else 1e-9
    )
    if said.form in ("range", "loose", "bound"):
        return gold.low - slack <= bounds[0] and bounds[1] <= gold.high + slack
    value = said.value * (bounds[1] / said.high if said.high else 1)
    is_rounded = (
        abs(gold.value) >= 10 and gold.value % 1 > 0 and value in (round(gold.value), round(gold.value, 1))
    )
    return is_rounded or gold.low - slack <= value <= gold.high + slack
