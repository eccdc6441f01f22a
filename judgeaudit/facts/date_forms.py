"""What the calendar forms and the relative forms of a date share."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from judgeaudit.facts.numerals import CARDINAL, LOOSE_COUNT
from judgeaudit.facts.periods import SEASON_STARTS, Period
from judgeaudit.facts.sentences import sentences
from judgeaudit.facts.words import Span, any_of

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

MONTH_NUMBERS = {name.lower()[:size]: n for n, name in enumerate(MONTHS, 1) for size in (3, 9)} | {"sept": 9}
WEEKDAY_NUMBERS = {name.lower()[:size]: n for n, name in enumerate(WEEKDAYS) for size in (3, 9)} | {
    "tues": 1,
    "thur": 3,
    "thurs": 3,
}

FULL_MONTH = any_of(name.lower() for name in MONTHS)
FULL_WEEKDAY = any_of(name.lower() for name in WEEKDAYS)
WEEKDAY = any_of(WEEKDAY_NUMBERS)
SEASON = any_of(SEASON_STARTS)
AMOUNT = rf"(?P<count>{LOOSE_COUNT}|{CARDINAL}|half an?|an?)(?:(?: ?- ?| or | to )(?P<most>{CARDINAL}))?"
STEP = r"(?P<unit>day|weekend|week|fortnight|month|year|decade)s?"


@dataclass(frozen=True, slots=True)
class DateMention(Span):
    """A date as a text gives it."""

    period: Period | None  # None where it cannot be placed: no year and no `said_on`, or before AD 1
    relative: bool = False  # counted from the day it was said: "yesterday", "two weeks ago"
    year: int | None = None  # this and the next two are as the text states them; a year BC is negative
    month: int | None = None
    day: int | None = None
    anchors: tuple[DateMention, ...] = ()  # the dates inside "the week before …" or "from … to …"
    other_reading: Period | None = None  # 5/7/2021 with the day and the month swapped


class Context(NamedTuple):
    """What a form may need beyond its own words."""

    text: str  # as written; the match is on its folded copy
    said_on: date | None


Reader = Callable[[re.Match[str], Context], DateMention]
"""Raises ValueError where the match is not a date after all."""


class CuedForms(NamedTuple):
    """Ways to write a date, worth trying only on a text that holds the cue. Most texts hold none."""

    cue: re.Pattern[str]
    forms: tuple[tuple[str, Reader], ...]  # compiled when first tried


def cued(cue: str, *forms: tuple[str, Reader]) -> CuedForms:
    return CuedForms(re.compile(cue), forms)


_FUTURE = re.compile(
    r"'ll\b|\b(?:will|gonna|going to|plan(?:s|ning)?|upcoming|coming"
    r"|can't wait|forward to|scheduled|due|until)\b"
)
_PAST = re.compile(
    r"\b(?:was|were|went|had|did|got|took|came|saw|met|made|won|since|back in|[a-z]{2,}[^e\W]ed)\b"
)


def tense(match: re.Match[str]) -> int:
    """1 where the sentence around the match looks ahead, -1 where it looks back, else 0."""
    start = max(0, match.start() - 120)
    near = sentences(match.string[start : match.end() + 120])
    sentence = next(one.text for one in near if start + one.end > match.start()).replace(match[0], " ")
    return 1 if _FUTURE.search(sentence) else -1 if _PAST.search(sentence) else 0


def nearest(in_year: Callable[[int], Period], said_on: date, direction: int = 0) -> Period:
    """A yearly period's occurrence nearest to `said_on`: ahead of it (1), behind it (-1) or either way."""
    today = Period(said_on, said_on)
    occurrences = []
    for year in range(said_on.year - 4, said_on.year + 5):
        try:
            occurrences.append(in_year(year))
        except ValueError:  # 29 February
            continue
    facing = [p for p in occurrences if p.overlaps(today) or direction * (p.first - said_on).days >= 0]
    return min(facing, key=today.gap)
