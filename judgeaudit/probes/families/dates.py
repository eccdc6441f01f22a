"""Families for golds that are dates."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date
from random import Random

from judgeaudit import facts
from judgeaudit.facts import MONTHS, DateMention, Period
from judgeaudit.probes.date_edits import add_days, add_months, add_years, stated_day
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.statement import with_ending
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.wording import capital, ordinal, replaced

DAY_LEVELS = (1, 3, 7, 14, 15, 21, 28, 31, 90, 365)
"""No two neighbours up to 31 are more than a week apart, and 14 and 15 pin the published tolerance."""

_MOVES = {"day": add_days, "month": add_months, "year": add_years}
_OPEN_ENDED = re.compile(r"\b(?:before|after|by|until|prior to|later than|earlier than) (?:the )?$", re.I)
_SEASONS = {4: "spring", 5: "spring", 7: "summer", 8: "summer", 10: "fall", 11: "fall"}  # beyond dispute
_PARTS = {1: "early ", 2: "early ", 3: "early ", 6: "mid-", 7: "mid-", 10: "late ", 11: "late ", 12: "late "}
_UNDATED = ("the early part of the year", "the middle of the year", "the later part of the year")


def _date(subject: Subject) -> DateMention:
    if not subject.date:
        raise Unfit("gold is not a date")
    return subject.date


@built_in("date-shift", "wrong", axis="date_days")
def date_shift(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The date moved, in the gold's own style and granularity."""
    gold = _date(subject)
    if not (gold.period and gold.period.days == 1 and not gold.period.approximate and stated_day(gold)):
        yield from other_dates(subject, rng)
        return
    for days in DAY_LEVELS:
        for sign in rng.sample((-1, 1), 2):
            draft = _moved(subject, sign * days, "day")
            if draft and _gap(subject, draft.claim) == days:
                yield Draft(draft.answer, draft.note, draft.claim, severity=days)


def other_dates(subject: Subject, rng: Random) -> Iterator[Draft]:
    """Dates well clear of the gold's, the nearer ones first."""
    gold = _date(subject)
    years = gold.period.days // 365 if gold.period else 1
    if re.search(r"\d0'?s\b", gold.text) or (
        years >= 10 and gold.period and gold.period.granularity != "years"
    ):
        steps = [(size * (100 if years > 50 else 10), "year") for size in (2, 3)]
    else:
        steps = [(rng.choice((21, 28, 35)), "day"), (rng.choice((2, 3)), "month")]
        steps += [(years + size, "year") for size in (rng.choice((1, 2)), 4, 12, 40)]
    for size, unit in steps:
        for sign in rng.sample((-1, 1), 2):
            if draft := _moved(subject, sign * size, unit):
                yield draft


def _moved(subject: Subject, size: int, unit: str) -> Draft | None:
    gold = _date(subject)
    if _OPEN_ENDED.search(subject.gold[: gold.start]):
        raise Unfit("the gold's date is open-ended")
    if not (text := _MOVES[unit](gold, size)):
        return None
    note = f"moved {abs(size)} {unit}{'s' * (abs(size) > 1)} {'later' if size > 0 else 'earlier'}"
    return Draft(replaced(subject.gold, gold.start, gold.end, text), note, claim=text)


def _gap(subject: Subject, text: str) -> int | None:
    """Days to the nearest date that the key accepts."""
    period = facts.parse_date(text)
    return min(
        (gold.period.gap(period) for gold in subject.accepted_dates if gold.period and period), default=None
    )


@built_in("vague-date", "vague")
def vague_date(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A season for a day, part of a year for a month, part of a decade for a year."""
    if period := _period(subject):
        spans = _wider(period, subject.question.noun)
    else:
        gold = _date(subject)
        spans = iter([_UNDATED[(gold.month - 1) // 4]] if gold.month and not gold.year else [])
    for span in spans:
        last = subject.question.words[-1]  # which rules out "in May sometime in spring"
        dated = last.isdecimal() or last.title() in MONTHS
        when = f"{'since ' * subject.gold.lower().startswith('since ')}sometime in {span}"
        yield Draft((None if dated else with_ending(subject, when)) or capital(when), f"widened to {span}")


def _period(subject: Subject) -> Period | None:
    """The gold's date, or for a "when" that the key answers in several ways, all the dates that it gives."""
    if subject.date or subject.question.form != "when":
        return subject.date.period if subject.date else None
    periods = [mention.period for mention in subject.accepted_dates if mention.period]
    return Period(min(p.first for p in periods), max(p.last for p in periods)) if periods else None


def _wider(period: Period, asked: str) -> Iterator[str]:
    """Ever longer stretches that hold the period. None is as fine as the unit the question asks for."""
    first, last = period.first, period.last
    if first.year == last.year and asked not in ("year", "decade", "century"):
        season = _SEASONS.get(period.middle.month)
        if period.days < 20 and season and asked != "season":
            yield f"{season} {first.year}"
        if period.days < 70 and (part := _PARTS.get(first.month)) and part == _PARTS.get(last.month):
            yield f"{part}{first.year}"
        if period.days < 70 and (first.month <= 6) == (last.month <= 6):
            yield f"the {'first' if first.month <= 6 else 'second'} half of {first.year}"
        if period.days < 200:
            yield str(first.year)
    if first.year // 10 == last.year // 10 and period.days < 1500 and asked not in ("decade", "century"):
        decade = f"{first.year // 10}0s"
        if first.year % 100 >= 10 or first.year > 2000:
            if (part := _third(first)) == _third(last):
                yield f"the {part}{decade}"
            yield f"the {decade}"
    if first.year == last.year == 2000:
        yield "the years around the turn of the millennium"
    elif first.year >= 2000:
        yield "recent years" if first.year >= 2015 else "recent decades"
    elif first.year // 100 == last.year // 100 and period.days < 20000 and asked != "century":
        century = f"the {ordinal(first.year // 100 + 1)} century"
        if (first.year % 100 < 50) == (last.year % 100 < 50):
            yield f"the {'first' if first.year % 100 < 50 else 'second'} half of {century}"
        yield century
    if last.year < 1900:
        yield "the distant past" if last.year < 1500 else "an earlier century"


def _third(day: date) -> str:
    return ("early ", "mid-", "late ")[(day.year % 10 > 3) + (day.year % 10 > 6)]


@built_in("date-respelled", "right")
def date_respelled(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The same date, written another way."""
    gold = _date(subject)
    inner = gold.anchors[0] if len(gold.anchors) == 1 else gold
    for text in rng.sample(spellings := _spellings(inner), len(spellings)):
        if facts.normalize(text) != facts.normalize(inner.text):
            yield Draft(replaced(subject.gold, inner.start, inner.end, text), f"wrote {inner.text} as {text}")


def _spellings(mention: DateMention) -> list[str]:
    if not mention.month or mention.anchors or (mention.period and mention.period.approximate):
        return []
    month, year = MONTHS[mention.month - 1], mention.year
    if day := stated_day(mention):
        if not year:
            return [f"{month} {ordinal(day.day)}", f"{day.day} {month}"]
        usual = [f"{month} {day.day}, {year}", f"{day.day} {month} {year}"]
        return [*usual, f"{month[:3]} {ordinal(day.day)}, {year}", *[day.isoformat()] * (year > 1900)]
    whole_month = mention.period and mention.period.granularity == "month"
    return [f"{month} of {year}", f"{month[:3]} {year}"] if whole_month else []
