"""Dates that count from the day they were said: "yesterday", "last Friday", "two weeks ago"."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from judgeaudit.facts import periods
from judgeaudit.facts.date_forms import (
    AMOUNT,
    FULL_MONTH,
    FULL_WEEKDAY,
    MONTH_NUMBERS,
    SEASON,
    STEP,
    WEEKDAY,
    WEEKDAY_NUMBERS,
    Context,
    DateMention,
    Form,
    nearest,
    tense,
)
from judgeaudit.facts.numerals import read_bounds
from judgeaudit.facts.periods import Period, days_from
from judgeaudit.facts.units import UNITS
from judgeaudit.facts.words import any_of

_NAMED_DAYS = {
    "the day before yesterday": (-2, -2),
    "the night before last": (-2, -2),
    "the other day": (-7, -1),
    "the other night": (-7, -1),
    "the day after tomorrow": (2, 2),
    **dict.fromkeys(("yesterday", "last night", "last evening"), (-1, -1)),
    **dict.fromkeys(("today", "tonight", "this morning", "this afternoon", "this evening"), (0, 0)),
    "tomorrow": (1, 1),
}
_DIRECTIONS = {"last": -1, "this past": -1, "this last": -1, "this": 0, "next": 1, "this coming": 1}

# "The last week of the trip", "his last year" and "the next month" do not count from today.
_NOT_OWNED = "".join(rf"(?<!\b{word} )" for word in ("the", "my", "his", "our", "their", "your", "its"))
_WHICH = rf"{_NOT_OWNED}\b(?P<which>{any_of(_DIRECTIONS)})"
_NOT_PART = r"\b(?! of (?!course)| before\b)"


def amount_from(origin: date, match: re.Match[str], direction: int) -> Period:
    """Where a match of AMOUNT and STEP lands, counted from `origin`."""
    least, most = read_bounds(match["count"])
    most = read_bounds(match["most"])[1] if match["most"] else most
    return periods.moved(origin, direction * least, direction * most, match["unit"])


def _named_day(match: re.Match[str], said_on: date) -> Period:
    first, last = _NAMED_DAYS[match[0]]
    return days_from(said_on, first, last, approximate=first != last)


def _unit_from(said_on: date, unit: str, steps: int) -> Period:
    if unit == "weekend":
        return periods.weekend_from(said_on, steps) if steps else periods.weekend_of(said_on)
    if unit == "week":
        return periods.week_of(said_on + timedelta(weeks=steps))
    if unit == "month":
        return periods.months(said_on.year, said_on.month + steps)
    return periods.years(said_on.year + steps)


def _neighbouring_unit(match: re.Match[str], said_on: date) -> Period:
    steps = _DIRECTIONS[match["which"]]
    if match["unit"] == "weekend" and said_on.weekday() < 5:
        if steps == 0 and tense(match) < 0:
            steps = -1
        elif match["which"] == "next":  # said on a weekday, it may mean either of the next two
            return periods.moved(said_on, 1, 2, "weekend")
    return _unit_from(said_on, match["unit"], steps)


def _unit_but_one(match: re.Match[str], said_on: date) -> Period:
    return _unit_from(said_on, match["unit"], -2 if match["side"] == "before last" else 2)


def _weekend(match: re.Match[str], said_on: date) -> Period:
    return _unit_from(said_on, "weekend", 0 if tense(match) > 0 or said_on.weekday() >= 5 else -1)


def _weekday(match: re.Match[str], said_on: date) -> Period:
    weekday, which = WEEKDAY_NUMBERS[match["weekday"]], match.groupdict().get("which")
    direction = _DIRECTIONS[which] if which else 0
    if not direction and weekday == said_on.weekday():
        return Period(said_on, said_on)
    day = periods.weekday_from(said_on, weekday, direction or tense(match) or (1 if which else -1))
    return Period(day, day)


def _weekday_of_week(match: re.Match[str], said_on: date) -> Period:
    monday = _unit_from(said_on, "week", _DIRECTIONS[match["which"]]).first
    return days_from(monday, WEEKDAY_NUMBERS[match["weekday"]], WEEKDAY_NUMBERS[match["weekday"]])


def _in_year(name: str, year: int) -> Period:
    return periods.months(year, MONTH_NUMBERS[name]) if name in MONTH_NUMBERS else periods.season(year, name)


def _month_or_season(match: re.Match[str], said_on: date) -> Period:
    in_year, direction = partial(_in_year, match["name"]), _DIRECTIONS[match["which"]]
    found = nearest(in_year, said_on, direction or tense(match))
    if direction and found.first <= said_on <= found.last:
        return in_year(found.last.year + direction)
    return found


def _part_of_year(match: re.Match[str], said_on: date) -> Period:
    year = said_on.year + _DIRECTIONS[match["which"]]
    if not match["day"]:
        return _in_year(match["name"], year)
    day = date(year, MONTH_NUMBERS.get(match["name"], 0), int(match["day"]))
    return Period(day, day)


def _earlier_or_later(match: re.Match[str], said_on: date) -> Period:
    whole = _unit_from(said_on, match["unit"], 0)
    first, last = (whole.first, said_on) if match["side"] == "earlier" else (said_on, whole.last)
    return Period(first, last, "months" if match["unit"] == "year" else "days", approximate=True)


def _up_to_today(match: re.Match[str], said_on: date) -> Period:
    days = read_bounds(match["count"] or "a")[1] * UNITS[match["unit"]].size
    return days_from(said_on, -days, 0, "days" if days < 60 else "months", approximate=True)


def _ago(match: re.Match[str], said_on: date) -> Period:
    return amount_from(said_on, match, -1)


def _ahead(match: re.Match[str], said_on: date) -> Period:
    return amount_from(said_on, match, 1)


def _day_of_month(match: re.Match[str], said_on: date) -> Period:
    first = _unit_from(said_on, "month", 0).first
    steps = tense(match) if tense(match) * (int(match["day"]) - said_on.day) < 0 else 0
    day = _unit_from(first, "month", steps).first.replace(day=int(match["day"]))
    return Period(day, day, approximate=True)


def _is_date(match: re.Match[str], text: str) -> bool:
    """Rules out "this may", "last sat", and "she finished in two weeks"."""
    parts = match.groupdict()
    for key in ("name", "weekday"):
        if (
            parts.get(key) in ("may", "march", "sat", "sun", "wed", "mon")
            and text[match.start(key)].islower()
        ):
            return False
    if match[0].endswith(" later"):  # in a story it counts from an event, not from today
        return tense(match) >= 0
    return not match[0].startswith("in ") or tense(match) > 0 or match[0] == match.string.strip(" .")


def _form(pattern: str, place: Callable[[re.Match[str], date], Period]) -> Form:
    def read(match: re.Match[str], context: Context) -> DateMention:
        if not _is_date(match, context.text):
            raise ValueError("not a date")
        start, end = match.span()
        mention = DateMention(start, end, context.text[start:end], None, relative=True)
        try:
            return replace(mention, period=place(match, context.said_on)) if context.said_on else mention
        except (ValueError, OverflowError):  # "two billion years ago" is off the calendar
            return mention

    return Form(re.compile(pattern), read)


_UNIT = r"(?P<unit>weekend|week|month|year)"
_NOT_HABIT = r"(?<!every )(?<!each )(?<!\ba )(?<!black )(?<!good )"

RELATIVE_FORMS = (
    _form(rf"\b{any_of(_NAMED_DAYS)}\b", _named_day),
    _form(rf"{_WHICH} {_UNIT}{_NOT_PART}", _neighbouring_unit),
    _form(rf"\bthe {_UNIT} (?P<side>before last|after next)\b", _unit_but_one),
    _form(r"\b(?:over|during) the weekend\b(?! (?:of|before|after)\b)", _weekend),
    _form(rf"{_WHICH} (?P<weekday>{WEEKDAY}){_NOT_PART}", _weekday),
    _form(rf"\b{_NOT_HABIT}(?P<weekday>{FULL_WEEKDAY})\b", _weekday),
    _form(rf"\b(?P<weekday>{FULL_WEEKDAY}),? (?:of )?{_WHICH} week\b", _weekday_of_week),
    _form(rf"{_WHICH} week,? (?:on )?(?P<weekday>{FULL_WEEKDAY})\b", _weekday_of_week),
    _form(rf"{_WHICH} (?P<name>{FULL_MONTH}|{SEASON})\b(?!,? \d)", _month_or_season),
    _form(
        rf"\b(?P<name>{FULL_MONTH}|{SEASON})(?: (?P<day>\d\d?)(?:st|nd|rd|th)?)?,? (?:of )?{_WHICH} year\b",
        _part_of_year,
    ),
    _form(rf"{_WHICH} year,? in (?P<name>{FULL_MONTH})\b(?P<day>)", _part_of_year),
    _form(r"\b(?P<side>earlier|later) this (?P<unit>week|month|year)\b", _earlier_or_later),
    _form(
        rf"\bthe (?:past|last(?! \w+ (?:of|in|before)\b)) (?:{AMOUNT} )?"
        rf"(?P<unit>day|week|month|year)s?{_NOT_PART}",
        _up_to_today,
    ),
    _form(rf"(?<![\w.,]){AMOUNT} {STEP}(?: or so| or two)? (?:ago|back)\b", _ago),
    _form(rf"(?<![\w.,]){AMOUNT} {STEP} (?:from now|from today|later)\b", _ahead),
    _form(rf"\bin {AMOUNT} {STEP}(?:'? time)?\b(?! (?:ago|before|after)\b)", _ahead),
    _form(
        r"(?<=\bon )the (?P<day>\d\d?)(?:st|nd|rd|th)"
        r"(?=$|[.,;!?]| (?:and|at|with|to|for|after|before|when)\b)",
        _day_of_month,
    ),
)
