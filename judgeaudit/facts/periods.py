"""A stretch of the calendar, and the arithmetic on it."""

from __future__ import annotations

from calendar import monthrange
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

Granularity = Literal[
    "day", "days", "week", "month", "months", "season", "year", "years", "decade", "century"
]

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
WEEKDAY_NUMBERS = {name.lower()[:size]: n for n, name in enumerate(WEEKDAYS) for size in (3, 9)}
WEEKDAY_NUMBERS |= {"tues": 1, "thur": 3, "thurs": 3}

SEASON_STARTS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 0}
"""Northern seasons, by whole months. A year's winter starts in the December before it."""


@dataclass(frozen=True, slots=True)
class Period:
    """The days from `first` to `last`, both included. `approximate` means that the ends are loose."""

    first: date
    last: date
    granularity: Granularity = "day"
    approximate: bool = False

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def middle(self) -> date:
        return self.first + (self.last - self.first) // 2

    def gap(self, other: Period) -> int:
        """Days between the nearer ends: 0 if the two overlap, and 1 from one day to the next."""
        return max(0, (other.first - self.last).days, (self.first - other.last).days)

    def overlaps(self, other: Period) -> bool:
        return self.gap(other) == 0

    def contains(self, other: Period) -> bool:
        return self.first <= other.first and other.last <= self.last


def days_from(
    origin: date, first: float, last: float, granularity: Granularity = "days", *, approximate: bool = False
) -> Period:
    """The period between two offsets from `origin`, given in either order."""
    start, end = sorted((origin + timedelta(round(first)), origin + timedelta(round(last))))
    return Period(start, end, "day" if start == end else granularity, approximate)


def months(year: int, month: int, count: int = 1, granularity: Granularity = "month") -> Period:
    """`count` whole months. A month outside 1 to 12 runs on into the neighbouring years."""
    first_year, first_month = divmod(year * 12 + month - 1, 12)
    last_year, last_month = divmod(year * 12 + month + count - 2, 12)
    last = date(last_year, last_month + 1, monthrange(last_year, last_month + 1)[1])
    return Period(date(first_year, first_month + 1, 1), last, granularity)


def years(year: int, count: int = 1, granularity: Granularity = "year") -> Period:
    return months(year, 1, 12 * count, granularity)


def season(year: int, name: str) -> Period:
    return months(year, SEASON_STARTS[name], 3, "season")


def in_month(year: int, month: int, day: int | None, last_day: int | None = None) -> Period:
    """A day, a run of days, or with no `day` the whole month."""
    if day is None:
        return months(year, month)
    if last_day is not None and last_day <= day:
        raise ValueError("the days run backwards")
    return Period(date(year, month, day), date(year, month, last_day or day), "days" if last_day else "day")


def nearest(in_year: Callable[[int], Period], day: date, direction: int) -> Period:
    """A yearly period's occurrence nearest to `day`: ahead of it (1), behind it (-1) or either way (0)."""
    today = Period(day, day)
    occurrences = []
    for year in range(day.year - 4, day.year + 5):
        with suppress(ValueError):  # 29 February
            occurrences.append(in_year(year))
    facing = [it for it in occurrences if it.overlaps(today) or direction * (it.first - day).days >= 0]
    return min(facing, key=today.gap)


def weekend_of(day: date) -> Period:
    """The weekend that ends the day's week."""
    return days_from(day, 5 - day.weekday(), 6 - day.weekday())


def weekday_from(day: date, weekday: int, direction: int) -> date:
    """The nearest such weekday strictly after `day` (direction 1) or strictly before it (-1)."""
    return day + timedelta(direction * ((direction * (weekday - day.weekday())) % 7 or 7))


def weekend_from(day: date, count: int) -> Period:
    """The count-th whole weekend after `day`, or before it where `count` is negative."""
    closest = weekday_from(day, 5, 1) if count > 0 else weekday_from(day, 6, -1)
    return weekend_of(closest + timedelta(weeks=count - (1 if count > 0 else -1)))


def spanning(start: Period, end: Period) -> Period:
    """From the start of one period to the end of another."""
    plurals: dict[str, Granularity] = {"day": "days", "days": "days", "week": "days", "year": "years"}
    granularity = plurals.get(start.granularity, "years" if start.days > 366 else "months")
    return Period(start.first, end.last, granularity, start.approximate or end.approximate)


def moved(origin: date, least: float, most: float, unit: str) -> Period:
    """Where "`least` to `most` units from `origin`" falls, no finer than the unit. Negative is earlier."""
    least, most = sorted((least, most))
    if unit == "day":
        return days_from(origin, least, most, approximate=least != most)
    if unit == "weekend":
        ends = weekend_from(origin, round(least)), weekend_from(origin, round(most))
        return Period(ends[0].first, ends[1].last, "days", least != most)
    if unit == "week":
        return days_from(origin, 7 * least - 3, 7 * most + 3, "week", approximate=True)
    if unit == "month" or (unit == "year" and least % 1):
        size = 1 if unit == "month" else 12
        whole = months(origin.year, origin.month + round(size * least), round(size * (most - least)) + 1)
        return Period(whole.first, whole.last, "month" if least == most else "months", True)
    size = 1 if unit == "year" else 10
    whole = years(origin.year + round(size * least), round(size * (most - least)) + 1)
    return Period(whole.first, whole.last, "year" if least == most else "years", True)
