"""Dates that count from the day they were said: "yesterday", "last Friday", "two weeks ago"."""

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
    Reader,
    cued,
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
_WHICH = rf"\b(?=last|this|next){_NOT_OWNED}(?P<which>{any_of(_DIRECTIONS)})"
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


def _relative(place: Callable[[re.Match[str], date], Period]) -> Reader:
    """A reader that places its match only where the day of speaking is known."""

    def read(match: re.Match[str], context: Context) -> DateMention:
        if not _is_date(match, context.text):
            raise ValueError("not a date")
        start, end = match.span()
        mention = DateMention(start, end, context.text[start:end], None, relative=True)
        try:
            return replace(mention, period=place(match, context.said_on)) if context.said_on else mention
        except (ValueError, OverflowError):  # "two billion years ago" is off the calendar
            return mention

    return read


_UNIT = r"(?P<unit>weekend|week|month|year)"
_WEEKDAY = rf"(?P<weekday>{FULL_WEEKDAY})"
_NAME = rf"(?P<name>{FULL_MONTH}|{SEASON})"
_NTH = r"(?P<day>\d\d?)(?:st|nd|rd|th)"
_NOT_HABIT = r"(?<!every )(?<!each )(?<!\ba )(?<!black )(?<!good )"
_RECENT = r"the (?:past|last(?! \w+ (?:of|in|before)\b))"
_NO_NOUN_FOLLOWS = r"(?=$|[.,;!?]| (?:and|at|with|to|for|after|before|when)\b)"

RELATIVE_FORMS = (
    cued(
        "day|night|morning|noon|evening|tomorrow",
        (rf"\b{any_of(_NAMED_DAYS)}\b", _relative(_named_day)),
        (rf"\b{_NOT_HABIT}{_WEEKDAY}\b", _relative(_weekday)),
    ),
    cued(
        "last|past|this|next",
        (rf"{_WHICH} {_UNIT}{_NOT_PART}", _relative(_neighbouring_unit)),
        (rf"the {_UNIT} (?P<side>before last|after next)\b", _relative(_unit_but_one)),
        (rf"{_WHICH} (?P<weekday>{WEEKDAY}){_NOT_PART}", _relative(_weekday)),
        (rf"{_WEEKDAY},? (?:of )?{_WHICH} week\b", _relative(_weekday_of_week)),
        (rf"{_WHICH} week,? (?:on )?{_WEEKDAY}\b", _relative(_weekday_of_week)),
        (rf"{_WHICH} {_NAME}\b(?!,? \d)", _relative(_month_or_season)),
        (rf"\b{_NAME}(?: {_NTH}?)?,? (?:of )?{_WHICH} year\b", _relative(_part_of_year)),
        (rf"{_WHICH} year,? in {_NAME}(?: {_NTH}?)?\b", _relative(_part_of_year)),
        (r"(?P<side>earlier|later) this (?P<unit>week|month|year)\b", _relative(_earlier_or_later)),
        (rf"{_RECENT} (?:{AMOUNT} )?(?P<unit>day|week|month|year)s?{_NOT_PART}", _relative(_up_to_today)),
    ),
    cued(
        " ago| back| later| from (?:now|today)",
        (rf"(?<![\w.,]){AMOUNT} {STEP}(?: or so| or two)? (?:ago|back)\b", _relative(_ago)),
        (rf"(?<![\w.,]){AMOUNT} {STEP} (?:from now|from today|later)\b", _relative(_ahead)),
    ),
    cued(
        "day|week|fortnight|month|year|decade",
        (rf"\bin {AMOUNT} {STEP}(?:'? time)?\b(?! (?:ago|before|after)\b)", _relative(_ahead)),
        (r"\b(?:over|during) the weekend\b(?! (?:of|before|after)\b)", _relative(_weekend)),
    ),
    cued(r"on the \d", (rf"(?<=\bon )the {_NTH}{_NO_NOUN_FOLLOWS}", _relative(_day_of_month))),
)
