"""When the evidence says that things happened, and how a period is written in a reason or a proposal."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from judgeaudit.facts import MONTHS, DateMention, Period, find_dates, find_quantities, parse_date
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.source import Sentence, label
from judgeaudit.gold.words import before, quoted

# "Since we spoke last week" dates the conversation, not the event.
_ABOUT_THE_CHAT = re.compile(r"\b(?:talked|spoke|chatted|caught up|chat|talk) $", re.IGNORECASE)
_CAPITALISED = re.compile(r". [A-Z]\w+ $")
_TIME_UNIT = re.compile(r"day|week|month|year|decade")
_LASTING = re.compile(r"\b(?:for|been|after)(?: \w+)? $", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Dated:
    """A time that a sentence states. With no `words`, it is just the day on which the sentence was said."""

    period: Period
    sentence: Sentence
    words: str = ""
    is_start: bool = False  # the words are a duration, and the period is when it began

    def __str__(self) -> str:
        turn = self.sentence.turn
        if not self.words:
            return f"{label(turn)} was said on {spell(self.period)}"
        words = quoted([self.words])
        if turn.said_on is None or parse_date(self.words) == self.period:
            return f"{label(turn)} says {words}"
        verb = "goes back to" if self.is_start else "is"
        return f"{words} in {label(turn)}, said on {_day(turn.said_on)}, {verb} {spell(self.period)}"


def stated(entry: KeyEntry, turns: Iterable[int]) -> list[Dated]:
    """Every date that these turns state, and the start of whatever they say has lasted some time."""
    return [dated for sentence in entry.source.sentences(turns) for dated in _stated(sentence)]


@lru_cache(2048)
def _stated(sentence: Sentence) -> list[Dated]:
    text, day = sentence.text, sentence.turn.said_on
    found = [
        Dated(mention.period, sentence, mention.text)
        for mention in find_dates(text, day)
        if mention.period and not names_a_thing(text, mention)
        if not _ABOUT_THE_CHAT.search(before(text, mention.start))
    ]
    for length in find_quantities(text) if day and _TIME_UNIT.search(text) else ():
        has_lasted = _LASTING.search(before(text, length.start)) or text.startswith(" now", length.end)
        if length.days and has_lasted and (start := parse_date(f"{length.text} ago", day)):
            found.append(Dated(start, sentence, length.text, is_start=True))
    return found


def names_a_thing(text: str, mention: DateMention) -> bool:
    """A year that ends a title dates nothing."""
    return mention.text.isdigit() and bool(_CAPITALISED.search(before(text, mention.start)))


def placed(entry: KeyEntry, mention: DateMention) -> Period | None:
    """The period of a date in the item. One with no year takes the year nearest the evidence."""
    if mention.period or mention.relative or entry.focus is None:
        return mention.period
    return parse_date(mention.text, entry.focus.turn.said_on)


def agree(one: Period, other: Period) -> bool:
    """Whether two periods overlap, or nearly do where one is a loose week or "a few days"."""
    is_loose = any(period.approximate and period.days < 28 for period in (one, other))
    return one.gap(other) <= (min(one.days, other.days) // 3 if is_loose else 0)


def said(entry: KeyEntry, turns: Iterable[int]) -> list[Dated]:
    """The day of each of these turns."""
    sentences = (entry.best_sentence([at]) for at in turns)
    return [Dated(Period(day, day), best) for best in sentences if best and (day := best.turn.said_on)]


def most_relevant(entry: KeyEntry, dates: Iterable[Dated]) -> Dated | None:
    """The date whose sentence has most of the item's words; of equals, the more precise."""
    return max(dates, key=lambda dated: (entry.match(dated.sentence.text), -dated.period.days), default=None)


def spell(period: Period, month_first: bool = False) -> str:
    first, last = period.first, period.last
    if period.granularity == "year":
        return str(first.year)
    if period.granularity == "month":
        return f"{MONTHS[first.month - 1]} {first.year}"
    if first == last:
        return _day(first, month_first)
    return f"between {_day(first, month_first)} and {_day(last, month_first)}"


def _day(day: date, month_first: bool = False) -> str:
    month = MONTHS[day.month - 1]
    return f"{month} {day.day}, {day.year}" if month_first else f"{day.day} {month} {day.year}"
