"""Dates that count from the day they were said: "yesterday", "last Friday", "two weeks ago"."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from judgeaudit.facts import periods
from judgeaudit.facts.date_forms import Context, DateMention, Form, tense
from judgeaudit.facts.months import MONTH_NUMBERS, MONTHS
from judgeaudit.facts.numerals import CARDINAL, LOOSE_COUNT, read_bounds
from judgeaudit.facts.periods import WEEKDAY_NUMBERS, WEEKDAYS, Period, days_from
from judgeaudit.facts.units import UNITS
from judgeaudit.facts.words import any_of

Place = Callable[[re.Match[str], date], Period]

WEEKDAY = any_of(map(str.lower, WEEKDAYS))
_AMOUNT = rf"(?P<count>{LOOSE_COUNT}|{CARDINAL}|half an?|an?)(?:(?: ?- ?| or | to )(?P<most>{CARDINAL}))?"
DISTANCE = rf"(?<![\w.,]){_AMOUNT} (?P<unit>day|weekend|week|month|year|decade)s?"

_NAMED_DAYS = {
    **dict.fromkeys(("the other day", "the other night"), (-7, -1)),
    **dict.fromkeys(("yesterday", "last night", "last evening"), (-1, -1)),
    **dict.fromkeys(("today", "tonight", "this morning", "this afternoon", "this evening"), (0, 0)),
    "tomorrow": (1, 1),
}
_DIRECTIONS = {"last": -1, "this past": -1, "this last": -1, "this": 0, "next": 1, "this coming": 1}
_NAME = any_of([*map(str.lower, MONTHS), *periods.SEASON_STARTS])
_ALSO_WORDS = ("may", "march", "sat", "sun", "wed", "mon")

# "The last week of the trip", "his last year" and "the next month" do not count from today.
_NOT_OWNED = "".join(rf"(?<!\b{word} )" for word in ("the", "my", "his", "our", "their", "your", "its"))
_WHICH = rf"\b(?=last|this|next){_NOT_OWNED}(?P<which>{any_of(_DIRECTIONS)})"
_NOT_PART = r"\b(?! of (?!course)| before\b)"
_NOT_HABIT = r"(?<!every )(?<!each )(?<!\ba )(?<!black )(?<!good )"
_RECENT = r"the (?:past|last(?! day\b| \w+ (?:of|in|before)\b))"
_NO_NOUN_FOLLOWS = r"(?=$|[.,;!?]| (?:and|at|with|to|for|after|before|when)\b)"


def _relative(cue: str, *patterns: str) -> Callable[[Place], Form]:
    """A form that is placed only where the day of speaking is known."""
    return lambda place: Form(cue, patterns, partial(_read, place))


def _read(place: Place, match: re.Match[str], context: Context) -> DateMention:
    if not _is_date(match, context.text):
        raise ValueError("not a date")
    period = None
    with suppress(ValueError, OverflowError):  # "two billion years ago" is off the calendar
        period = place(match, context.said_on) if context.said_on else None
    return replace(context.mention(match, period), relative=True)


def _is_date(match: re.Match[str], text: str) -> bool:
    """Rules out "this may", "last sat", and "she finished in two weeks"."""
    if match.groupdict().get("name") in _ALSO_WORDS:
        return text[match.start("name")].isupper()
    if match[0].endswith(" later"):  # in a story it counts from an event, not from today
        return tense(match) >= 0
    return not match[0].startswith("in ") or tense(match) > 0 or match[0] == match.string.strip(" .")


def at_distance(origin: date, match: re.Match[str], direction: int) -> Period:
    """Where a match of DISTANCE lands, counted from `origin`."""
    least, most = read_bounds(match["count"])
    most = read_bounds(match["most"])[1] if match["most"] else most
    return periods.moved(origin, direction * least, direction * most, match["unit"])


@_relative(r"(?:day|night|morning|noon|evening|tomorrow)\b", rf"\b{any_of(_NAMED_DAYS)}\b")
def _named_day(match: re.Match[str], today: date) -> Period:
    first, last = _NAMED_DAYS[match[0]]
    return days_from(today, first, last, approximate=first != last)


@_relative(
    rf"\b{any_of(WEEKDAY_NUMBERS)}\b",
    rf"\b{_NOT_HABIT}(?P<name>{WEEKDAY})\b",
    rf"{_WHICH} (?P<name>{any_of(WEEKDAY_NUMBERS)}){_NOT_PART}",
)
def _weekday(match: re.Match[str], today: date) -> Period:
    weekday, which = WEEKDAY_NUMBERS[match["name"]], match.groupdict().get("which")
    direction = _DIRECTIONS[which] if which else 0
    if not direction and weekday == today.weekday():
        return Period(today, today)
    day = periods.weekday_from(today, weekday, direction or tense(match) or (1 if which else -1))
    return Period(day, day)


@_relative("weekend", rf"{_WHICH} weekend{_NOT_PART}", rf"\b(?:over|during) the weekend{_NOT_PART}")
def _weekend(match: re.Match[str], today: date) -> Period:
    which = match.groupdict().get("which")
    direction = _DIRECTIONS[which] if which else 0
    if today.weekday() < 5:
        if which == "next":  # said on a weekday, it may mean either of the next two
            return periods.moved(today, 1, 2, "weekend")
        direction = direction or tense(match) or (1 if which else -1)
    return periods.weekend_from(today, direction) if direction else periods.weekend_of(today)


@_relative(
    r"\b(?:week|month|year)\b",
    rf"{_WHICH} (?P<unit>week|month|year){_NOT_PART}",
    rf"\b(?P<name>{WEEKDAY}),? (?:of )?{_WHICH} (?P<unit>week)\b",
    rf"\b(?P<name>{_NAME}),? (?:of )?{_WHICH} (?P<unit>year)\b",
)
def _week_month_or_year(match: re.Match[str], today: date) -> Period:
    """The whole of it, or the part that is named: "Friday last week", "April next year"."""
    steps, name = _DIRECTIONS[match["which"]], match.groupdict().get("name")
    if match["unit"] == "week":
        monday = today + timedelta(7 * steps - today.weekday())
        first, last = (WEEKDAY_NUMBERS[name],) * 2 if name else (0, 6)
        return days_from(monday, first, last, "week")
    if match["unit"] == "month":
        return periods.months(today.year, today.month + steps)
    return _in_year(name, today.year + steps) if name else periods.years(today.year + steps)


@_relative(_NAME, rf"{_WHICH} (?P<name>{_NAME})\b(?!,? \d)")
def _month_or_season(match: re.Match[str], today: date) -> Period:
    in_year, direction = partial(_in_year, match["name"]), _DIRECTIONS[match["which"]]
    found = periods.nearest(in_year, today, direction or tense(match))
    is_under_way = direction and found.first <= today <= found.last
    return in_year(found.last.year + direction) if is_under_way else found


def _in_year(name: str, year: int) -> Period:
    return periods.months(year, MONTH_NUMBERS[name]) if name in MONTH_NUMBERS else periods.season(year, name)


@_relative(r"\b[lp]ast\b", rf"{_RECENT} (?:{_AMOUNT} )?(?P<unit>day|week|month|year)s?{_NOT_PART}")
def _up_to_today(match: re.Match[str], today: date) -> Period:
    days = read_bounds(match["count"] or "a")[1] * UNITS[match["unit"]].size
    return days_from(today, -days, 0, "days" if days < 60 else "months", approximate=True)


@_relative(r"\b(?:ago|back)\b", rf"{DISTANCE}(?: or so| or two)? (?:ago|back)\b")
def _ago(match: re.Match[str], today: date) -> Period:
    return at_distance(today, match, -1)


@_relative(
    r"\b(?:day|week|month|year|decade)",
    rf"{DISTANCE} (?:from now|from today|later)\b",
    rf"\bin {DISTANCE}(?:'? time)?\b(?! (?:ago|before|after)\b)",
)
def _ahead(match: re.Match[str], today: date) -> Period:
    return at_distance(today, match, 1)


@_relative(r"\d[snrt]", rf"(?<=\bon )the (?P<day>\d\d?)(?:st|nd|rd|th){_NO_NOUN_FOLLOWS}")
def _day_of_month(match: re.Match[str], today: date) -> Period:
    number = int(match["day"])
    steps = tense(match) if tense(match) * (number - today.day) < 0 else 0
    day = periods.months(today.year, today.month + steps).first.replace(day=number)
    return Period(day, day, approximate=True)


RELATIVE_FORMS = (
    *(_named_day, _weekday, _weekend, _week_month_or_year, _month_or_season),
    *(_up_to_today, _ago, _ahead, _day_of_month),
)
