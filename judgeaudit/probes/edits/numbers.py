"""Changes a quantity or a time of day, keeping the way it was written."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from random import Random

from judgeaudit import facts
from judgeaudit.facts import ClockTime, Quantity
from judgeaudit.probes.edits.change import Change
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.guard import number_may_be_true
from judgeaudit.probes.values import same
from judgeaudit.probes.wording import in_case_of

CLEARLY_OFF = 0.15
"""The least share by which a figure in the headline differs from the gold's. Nearer ones go on the curve."""

_REPEATS = {"once": 1, "twice": 2, "thrice": 3, "a": 1, "an": 1}
_UPPER_END = re.compile(r"^( ?(?:[-–]|to|or|and|bis) ?\W?)(\d[\d.,]*\d|\d)")
_COUNTED_UNIT = re.compile(r"^( (?:second|minute|hour|day|week|month|year|decade|mile|time|dollar))s?\b")
_UNEDITABLE = re.compile(r"few|couple|several|half|third|quarter|dozen|hundred|thousand|illion|/|[¼-¾⅓-⅞]")


def numeral(quantity: Quantity, language: str) -> float | None:
    """The first number as written: 2 in "-2 million" and in "2 years and 3 months". None if it is loose."""
    written = quantity.number.text.lower()
    if quantity.ordinal:
        return quantity.value
    if _UNEDITABLE.search(written) or (quantity.form == "range" and quantity.in_words):
        return None
    found = facts.find_quantities(written, language, years=True)
    return _REPEATS.get(written) or (found[0].value if found else None)


def around_numeral(quantity: Quantity) -> tuple[str, str]:
    """What the quantity says before its numeral, and after it."""
    start, end = quantity.number.start - quantity.start, quantity.number.end - quantity.start
    return quantity.text[:start], quantity.text[end:]


def with_numeral(quantity: Quantity, number: float, language: str) -> str:
    """The quantity with another first number. The upper end of a range moves with it."""
    before, after = around_numeral(quantity)
    if quantity.form == "range" and (upper := _UPPER_END.match(after)):
        moved = facts.find_quantities(upper[2], language, years=True)[0].value + number
        moved -= numeral(quantity, language) or 0
        after = upper[1] + facts.write_like(moved, upper[2], language) + after[upper.end() :]
    after = _COUNTED_UNIT.sub(lambda unit: unit[1] + ("" if number == 1 else "s"), after)
    return before + _written_like(quantity, number, language) + after


def _written_like(quantity: Quantity, number: float, language: str) -> str:
    old = quantity.number.text
    if quantity.ordinal:
        return facts.ordinal(round(number))
    if not quantity.in_words or language != "en":
        return facts.write_like(number, old, language)
    new = facts.number_in_words(number)
    if old.lower() in ("once", "twice", "thrice"):
        new = {1: "once", 2: "twice"}.get(int(number), f"{new} times")
    return in_case_of(old, new)


def to_numeral(gold: Gold, old: Quantity, number: float) -> Iterator[Change]:
    """The change of `old`'s numeral to `number`, unless that may be true too."""
    return if_false(gold, old, partial(_in_proportion, old, number, gold.language))


def _in_proportion(old: Quantity, number: float, language: str, mention: Quantity) -> str | None:
    first, own = numeral(old, language), numeral(mention, language)
    if first is None or own is None:
        return None
    new = with_numeral(mention, number * own / first if first else number, language)
    return new if new != mention.text else None


def if_false(gold: Gold, old: Quantity, rewrite: Callable[[Quantity], str | None]) -> Iterator[Change]:
    found = facts.find_quantities(rewrite(old) or "", gold.language, offsets=True, years=True)
    if found and not number_may_be_true(gold, found[0]):
        yield Change(old, rewrite)


def other_numbers(gold: Gold, old: Quantity, rng: Random) -> Iterator[Change]:
    """Numbers too far from the gold's to be a rounding of it: the passage's own first, then made-up ones."""
    if (number := numeral(old, gold.language)) is None:
        return
    for new in chain(_from_passage(gold, old, number), _neighbours(old, number, rng)):
        fits_noun = new > 1 or not (old.noun or gold.final) or number < 1
        if new > 0 and fits_noun and not (old.unit == "percent" and number <= 100 < new):
            yield from to_numeral(gold, old, new)


def _from_passage(gold: Gold, old: Quantity, number: float) -> Iterator[float]:
    for other in gold.bystanders if number > 10 else ():
        if isinstance(other, Quantity) and not other.approximate and not same(old, other):
            new = numeral(other, gold.language) or 0
            alike = other.unit == old.unit and other.scale == old.scale and bool(new % 1) == bool(number % 1)
            if alike and CLEARLY_OFF <= abs(new / number - 1) <= 0.5:
                yield new


def _neighbours(old: Quantity, number: float, rng: Random) -> list[float]:
    if number <= 10 and number % 1 == 0:
        steps = [2, -2, 3] if old.unit == "day" else [1, -1, 2]  # a count of days may leave out the last
        return [
            number + step for step in (*rng.sample(steps, 3), 4, 6, 9) if abs(step) >= CLEARLY_OFF * number
        ]
    whole, _, decimals = f"{number:.10f}".rstrip("0").partition(".")
    zeros = 0 if decimals else max(0, min(len(whole) - len(whole.rstrip("0")), len(whole) - 2))
    factors = (*rng.sample((0.6, 0.7, 0.8, 1.2, 1.3, 1.5), 6), 2, 0.4, 3)
    found = [round(number * factor, len(decimals) - zeros) for factor in factors]
    found = [new for new in found if abs(new / number - 1) >= CLEARLY_OFF]
    return sorted(found, key=lambda new: len(str(int(new))) != len(whole))


def other_times(old: ClockTime, rng: Random) -> Iterator[Change]:
    for hours in rng.sample((-2, -1, 1, 2), 4):
        if _hours_later(hours, old):
            yield Change(old, partial(_hours_later, hours))


def _hours_later(hours: int, time: ClockTime) -> str | None:
    written = re.match(r"\d+", time.text)
    if not written or not 1 <= int(written[0]) % 12 + hours <= 11:  # so that "am" or "pm" stays true
        return None
    hour = int(written[0])
    return f"{(hour if hour > 12 else hour % 12) + hours}{time.text[written.end() :]}"


def with_unit(unit: str, quantity: Quantity, number: str = "") -> str | None:
    """The same or another number of this unit, where the quantity has its own right after its numeral."""
    number = number or quantity.number.text
    before, after = around_numeral(quantity)
    if before or after.strip(" -").lower() not in facts.UNITS:
        return None
    is_one = number.lower() in ("1", "one", "a", "an")
    name = unit.replace("metre", "meter").replace("litre", "liter")
    return f"{number}-{name}" if after[0] == "-" else f"{number} {name if is_one else facts.plural(name)}"
