"""Moves a date, keeping the way it was written."""

from __future__ import annotations

import re
from datetime import date, timedelta

from judgeaudit.facts import MONTHS, WEEKDAYS, DateMention
from judgeaudit.probes.wording import ordinal

_MONTH = re.compile(rf"(?<![a-z])(?:{'|'.join(month[:3] for month in MONTHS)})[a-z]*", re.I)
_WEEKDAY = re.compile("|".join(WEEKDAYS), re.I)
_NUMERIC = re.compile(r"(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})")
_DAY = re.compile(r"(?<!\d)(\d\d?)(st|nd|rd|th)?(?!\d)")
_YEAR = re.compile(r"(?<!\d)(\d{3,4})(?!\d)(?:([-–/])(\d\d)(?!\d))?")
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


def add_days(mention: DateMention, days: int) -> str | None:
    old = stated_day(mention)
    if not old or not 1 <= old.toordinal() + days <= date.max.toordinal():
        return None
    new = old + timedelta(days)
    if _NUMERIC.search(mention.text):
        return _NUMERIC.sub(lambda match: _numeric(match, old, new), mention.text)
    text = _DAY.sub(lambda match: ordinal(new.day) if match[2] else str(new.day), mention.text)
    text = _YEAR.sub(str(new.year), _MONTH.sub(lambda match: _month_like(match[0], new.month), text))
    return _WEEKDAY.sub(lambda match: WEEKDAYS[(WEEKDAYS.index(match[0].title()) + days) % 7], text)


def add_months(mention: DateMention, months: int) -> str | None:
    if not mention.month or len(_MONTH.findall(mention.text)) != 1:
        return None
    years, month = divmod(mention.month - 1 + months, 12)
    text = _MONTH.sub(lambda match: _month_like(match[0], month + 1), mention.text)
    return _add_years(text, years)


def add_years(mention: DateMention, years: int) -> str | None:
    if mention.period and mention.period.granularity == "century":
        number = mention.period.first.year // 100 + 1 + years // 100
        return re.sub(r"\w+(?=[- ][Cc]entury)", ordinal(number), mention.text) if 0 < number <= 21 else None
    return _add_years(mention.text, years) if _YEAR.search(mention.text) else None


def _add_years(text: str, years: int) -> str:
    def moved(match: re.Match[str]) -> str:
        end = f"{match[2]}{(int(match[3]) + years) % 100:02}" if match[3] else ""
        return f"{abs(int(match[1]) + years)}{end}"

    return _YEAR.sub(moved, text)


def _month_like(written: str, month: int) -> str:
    short = len(written) <= 4 and written.title() not in MONTHS
    return MONTHS[month - 1][: 3 if short else None]


def _numeric(match: re.Match[str], old: date, new: date) -> str:
    first, mark, second, third = match.groups()
    if len(first) == 4:
        return f"{new.year}{mark}{new.month:02}{mark}{new.day:02}"
    width = min(len(first), len(second))
    one, two = (new.day, new.month) if int(first) == old.day else (new.month, new.day)
    return f"{one:0{width}}{mark}{two:0{width}}{mark}{str(new.year)[-len(third) :]}"
