"""Families for golds that give a date."""

from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.facts import MONTHS, DateMention, Period
from judgeaudit.probes.edits.change import drafts
from judgeaudit.probes.edits.dates import moved, stated_day
from judgeaudit.probes.edits.rivals import edited
from judgeaudit.probes.family import Draft, Drafts, built_in, need
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.wording import capital, swapped

DAY_LEVELS = (1, 3, 7, 14, 15, 21, 28, 31, 90, 365)
"""No two neighbours up to 31 are more than a week apart, and 14 and 15 pin the published tolerance."""

_SEASONS = {4: "spring", 5: "spring", 7: "summer", 8: "summer", 10: "fall", 11: "fall"}  # beyond dispute
_PARTS = {1: "early ", 2: "early ", 3: "early ", 6: "mid-", 9: "the second half of ", 12: "late "}


def _date(gold: Gold) -> DateMention:
    return need(gold.point if isinstance(gold.point, DateMention) else None, "gold is not a date")


@built_in("date-shift", "wrong", axis="date_days")
def date_shift(gold: Gold, rng: Random) -> Drafts:
    """The date moved, in the gold's own style and granularity."""
    dates = need([it for it in gold.asked if isinstance(it, DateMention)], "gold is not a date")
    old = dates[0]
    is_one_day = old.period and old.period.days == 1 and not old.period.approximate and stated_day(old)
    if not is_one_day or old is not gold.point or old.anchors:
        yield from edited(gold, dates, rng)
        return
    accepted = [it.period for it in gold.accepted_figures if isinstance(it, DateMention) and it.period]
    for days in DAY_LEVELS:
        for sign in rng.sample((-1, 1), 2):
            change, new = next(moved(gold, old, sign * days, "day"), (None, None))
            if change and new and new.period and min(map(new.period.gap, accepted)) == days:
                yield from drafts(gold, [change], severity=days)
                break


@built_in("vague-date", "vague", english=True)
def vague_date(gold: Gold, rng: Random) -> Drafts:
    """The date one step wider: its month for a day, its season for a month, a few years for a year."""
    date = _date(gold)
    before, after = gold.text[: date.start], gold.text[date.end :]
    lead = before.lower().split()[-1:]
    opening = "Since sometime" if lead == ["since"] else "Sometime"
    for span in _wider(date.period, gold.question.noun) if date.period else _within_any_year(date):
        if not gold.news(f"{before} {after}"):
            yield Draft(f"{opening} {span}", f"widened to {span}")
        elif lead in (["in"], ["on"]):
            yield Draft(capital(f"{before[:-3]}sometime {span}{after}"), f"widened to {span}")


def _within_any_year(date: DateMention) -> list[str]:
    if date.month and date.day:
        return [f"in {MONTHS[date.month - 1]}"]
    return [f"in the {_SEASONS[date.month]}"] if date.month in _SEASONS else []


def _wider(period: Period, asked: str) -> Iterator[str]:
    """Ever longer stretches that hold the period. None is as fine as the unit the question asks for."""
    first, last = period.first, period.last
    if first.year == last.year and asked not in ("year", "decade", "century"):
        if period.days < 15 and asked != "month":
            months = dict.fromkeys(MONTHS[day.month - 1] for day in (first, last))
            yield f"in {' or '.join(months)} {first.year}"
        if first.month in _SEASONS and _SEASONS.get(last.month) == _SEASONS[first.month]:
            yield f"in the {_SEASONS[first.month]} of {first.year}"
        if first.month in _PARTS and _PARTS.get(last.month) == _PARTS[first.month]:
            yield f"in {_PARTS[first.month]}{first.year}"
        if period.days < 200:
            yield f"in {first.year}"
    if period.granularity == "year" and asked not in ("decade", "century"):
        yield f"between {first.year - 2} and {first.year + 1}"


@built_in("date-respelled", "right")
def date_respelled(gold: Gold, rng: Random) -> Drafts:
    """The same date, written another way."""
    date = _date(gold)
    inner = date.anchors[0] if len(date.anchors) == 1 else date
    spellings = _spellings(inner, gold.language)
    for text in rng.sample(spellings, len(spellings)):
        if facts.normalize(text) != facts.normalize(inner.text):
            yield Draft(swapped(gold.text, inner, text), f"wrote {inner.text} as {text}")


def _spellings(mention: DateMention, language: str) -> list[str]:
    if not mention.month or mention.anchors or (mention.period and mention.period.approximate):
        return []
    month, year, day = MONTHS[mention.month - 1], mention.year, stated_day(mention)
    in_digits = [day.isoformat()] if day and year and year > 1500 else []
    if language != "en":
        return in_digits
    if day and year:
        usual = [f"{month} {day.day}, {year}", f"{day.day} {month} {year}"]
        return [*usual, f"{month[:3]} {facts.ordinal(day.day)}, {year}", *in_digits]
    if day:
        return [f"{month} {facts.ordinal(day.day)}", f"{day.day} {month}"]
    whole_month = mention.period and mention.period.granularity == "month"
    return [f"{month} of {year}", f"{month[:3]} {year}"] if whole_month else []
