"""Compares a gold's dates and quantities with an answer's."""

from datetime import date

from judgeaudit import facts
from judgeaudit.facts import DateMention, Period, Quantity, parse_date
from judgeaudit.records import Item

_OVERLAP_NEEDED = 0.7  # of the longer period, where either is approximate
_CONVERSION_SLACK = 0.02  # of the gold, where the units differ

_ANY_DAY = date(2001, 7, 4)
"""Stands in for the day of asking where two dates need one only to be compared with each other."""


def dates_in(text: str, item: Item) -> tuple[DateMention, ...]:
    return facts.find_dates(text, None, facts.read_question(item.question).language)


def quantities_in(text: str, item: Item) -> tuple[Quantity, ...]:
    """With the duration in "three weeks ago", and any year, which may be a count after all."""
    return facts.find_quantities(text, facts.read_question(item.question).language, offsets=True, years=True)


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


def same_quantity(gold: Quantity, said: Quantity, item: Item) -> bool:
    """The same amount in any unit or scale, rounded or not, or one inside the gold's range or "about"."""
    bounds = said.in_unit_of(gold)
    if bounds is None or (said.ordinal and gold.noun):
        return False
    is_converted = said.unit and gold.unit and said.unit != gold.unit
    slack = _CONVERSION_SLACK * abs(gold.value) if is_converted else 1e-9
    if said.form in ("range", "loose", "bound"):
        return gold.low - slack <= bounds[0] and bounds[1] <= gold.high + slack
    # After "in USD millions", 1577 is $1.577 billion. A ratio of 0.25 is 25%.
    scale = facts.read_question(item.question).scale
    factors = [1, 1 / scale if gold.scale == 1 else scale if said.scale == 1 else 1]
    factors += [0.01] if said.unit == "percent" and not gold.unit and gold.step < 1 else []
    value = said.value * (bounds[1] / said.high if said.high else 1)
    allowed = _rounding(gold) or (gold.step / 2 if gold.step < 1 else 0)
    return any(
        gold.low - slack <= value * factor <= gold.high + slack
        or abs(value * factor - gold.value) <= max(allowed, _rounding(said) * factor)
        for factor in factors
    )


def _rounding(figure: Quantity) -> float:
    """How far a figure may lie from what it was rounded from. "18" and "2 million" are too short to say."""
    step = figure.scale if figure.currency and figure.number.text.endswith(".00") else figure.step
    is_count = step == 1 and figure.unit != "percent"
    return step / 2 if abs(figure.value) >= (100 if is_count else 10) * step else 0
