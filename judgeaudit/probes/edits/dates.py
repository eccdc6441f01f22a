"""Moves a date, keeping the way it was written."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from random import Random

from judgeaudit import facts
from judgeaudit.facts import MONTHS, WEEKDAYS, DateMention
from judgeaudit.probes.edits.change import Change
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.guard import date_may_be_true

_MONTH = re.compile(rf"(?<![a-z])(?:{'|'.join(month[:3] for month in MONTHS)})[a-z]*", re.I)
_FOREIGN_MONTH = re.compile(r"\d+(?= ?月)|[^\W\d_]{3,}(?=\.? (?:de )?\d{4})")
_WEEKDAY = re.compile("|".join(WEEKDAYS), re.I)
_NUMERIC = re.compile(r"(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})")
_DAY = re.compile(r"(?<!\d)(\d\d?)(st|nd|rd|th)?(?!\d| ?月)")
_YEAR = re.compile(r"(?<!\d)(\d{3,4})(?!\d)(?:([-–/])(\d\d)(?!\d))?")
_OPEN_ENDED = re.compile(r"\b(?:before|after|by|until|prior to|later than|earlier than) (?:the )?$", re.I)
_ANY_YEAR = 2001  # stands in where the text gives none


def stated_day(mention: DateMention) -> date | None:
    """The one calendar day that the text names, which in "the week before 9 June" is 9 June."""
    one_day = _NUMERIC.search(mention.text) or len(_DAY.findall(mention.text)) == 1
    if not (mention.month and mention.day and one_day) or mention.other_reading:
        return None
    try:
        return date(mention.year or _ANY_YEAR, mention.month, mention.day)
    except ValueError:
        return None


def _add_days(days: int, language: str, mention: DateMention) -> str | None:
    old = stated_day(mention)
    if not old or not 1 <= old.toordinal() + days <= date.max.toordinal():
        return None
    new = old + timedelta(days)
    if _NUMERIC.search(mention.text):
        return _NUMERIC.sub(lambda match: _numeric(match, old, new), mention.text)
    text = _DAY.sub(lambda match: facts.ordinal(new.day) if match[2] else str(new.day), mention.text)
    text = _YEAR.sub(str(new.year), _with_month(text, new.month, language))
    if mention.anchors:  # "the Friday before" stays a Friday
        return text
    return _WEEKDAY.sub(lambda match: WEEKDAYS[(WEEKDAYS.index(match[0].title()) + days) % 7], text)


def _add_months(months: int, language: str, mention: DateMention) -> str | None:
    named = (_MONTH if language == "en" else _FOREIGN_MONTH).findall(mention.text)
    if not mention.month or len(named) != 1 or (mention.day or 0) > 28:
        return None
    years, month = divmod(mention.month - 1 + months, 12)
    return _with_years(_with_month(mention.text, month + 1, language), years)


def _add_years(years: int, language: str, mention: DateMention) -> str | None:
    return _with_years(mention.text, years) if _YEAR.search(mention.text) else None


def _with_years(text: str, years: int) -> str:
    def moved(match: re.Match[str]) -> str:
        end = f"{match[2]}{(int(match[3]) + years) % 100:02}" if match[3] else ""
        return f"{abs(int(match[1]) + years)}{end}"

    return _YEAR.sub(moved, text)


def _with_month(text: str, month: int, language: str) -> str:
    def like(written: re.Match[str]) -> str:
        if written[0].isdigit():
            return str(month)
        is_short = language == "en" and len(written[0]) <= 4 and written[0].title() not in MONTHS
        return facts.month_name(month, language)[: 3 if is_short else None]

    return (_MONTH if language == "en" else _FOREIGN_MONTH).sub(like, text)


def _numeric(match: re.Match[str], old: date, new: date) -> str:
    first, mark, second, third = match.groups()
    if len(first) == 4:
        return f"{new.year}{mark}{new.month:02}{mark}{new.day:02}"
    width = min(len(first), len(second))
    one, two = (new.day, new.month) if int(first) == old.day else (new.month, new.day)
    return f"{one:0{width}}{mark}{two:0{width}}{mark}{str(new.year)[-len(third) :]}"


_MOVES = {"day": _add_days, "month": _add_months, "year": _add_years}


def moved(gold: Gold, old: DateMention, size: int, unit: str) -> Iterator[tuple[Change, DateMention]]:
    """The date moved, and how it then reads, unless that may be true too."""
    change = Change(old, partial(_MOVES[unit], size, gold.language))
    found = facts.find_dates(change.new, None, gold.language)
    is_open_ended = _OPEN_ENDED.search(gold.text[: old.start][-20:])
    if found and not is_open_ended and not date_may_be_true(gold, found[0]):
        yield change, found[0]


def other_dates(gold: Gold, old: DateMention, rng: Random) -> Iterator[Change]:
    """Dates well clear of the gold's, the nearer ones first. Years go back, as the future has no facts."""
    years = old.period.days // 365 if old.period else 1
    if re.search(r"\d0'?s\b", old.text) or (old.period and old.period.granularity in ("decade", "century")):
        steps = [(-size * (100 if years > 50 else 10), "year") for size in (2, 3)]
    else:
        signs = (-1,) if (old.year or 0) > 2015 else rng.sample((-1, 1), 2)
        steps = [(sign * (years + far), "year") for far in (rng.choice((1, 2)), 4, 12, 40) for sign in signs]
        if gold.short or not old.year:  # in a long text, a nearer date is easily taken for a slip
            nearer = [(rng.choice((21, 28, 35)), "day"), (rng.choice((2, 3)), "month")]
            steps[:0] = rng.sample([(sign * far, unit) for far, unit in nearer for sign in (-1, 1)], 4)
    for size, unit in steps:
        yield from (change for change, _ in moved(gold, old, size, unit))
