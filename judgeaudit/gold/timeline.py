"""When the evidence says that things happened, and how a period is written in a reason or a proposal."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from judgeaudit.facts import MONTHS, Period, find_quantities, parse_date
from judgeaudit.gold.claim import Claim
from judgeaudit.gold.source import Sentence, label
from judgeaudit.gold.words import quoted

# "Since we spoke last week" dates the conversation, not the event.
_ABOUT_THE_CHAT = re.compile(r"\b(?:talked|spoke|chatted|caught up|chat|talk) $", re.IGNORECASE)
_LASTING = re.compile(r"\b(?:for|been|after)(?: \w+)? $", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Dated:
    """A time that a sentence states. With no `words`, it is just the day on which the sentence was said."""

    period: Period
    sentence: Sentence
    words: str = ""

    def __str__(self) -> str:
        turn = self.sentence.turn
        if not self.words:
            return f"{label(turn)} was said on {spell(self.period)}"
        if turn.said_on is None or parse_date(self.words) == self.period:
            return f"{label(turn)} says {quoted([self.words])}"
        return (
            f"{quoted([self.words])} in {label(turn)}, said on {_day(turn.said_on)}, is {spell(self.period)}"
        )


def stated(claim: Claim, turns: Iterable[int]) -> list[Dated]:
    """Every date that these turns state."""
    return [
        Dated(mention.period, sentence, mention.text)
        for sentence in claim.source.sentences(turns)
        for mention in sentence.dates
        if mention.period and not _ABOUT_THE_CHAT.search(sentence.text[: mention.start])
    ]


def beginnings(claim: Claim, turns: Iterable[int]) -> list[Dated]:
    """ "I have had it for three years" dates its start."""
    return [
        Dated(period, sentence, quantity.text)
        for sentence in claim.source.sentences(turns)
        for quantity in find_quantities(sentence.text)
        if quantity.days and sentence.turn.said_on
        if _LASTING.search(sentence.text[: quantity.start])
        or sentence.text[quantity.end :].startswith(" now")
        if (period := parse_date(f"{quantity.text} ago", sentence.turn.said_on))
    ]


def said(claim: Claim, turns: Iterable[int]) -> list[Dated]:
    """The day of each of these turns."""
    sentences = (claim.best_sentence([at]) for at in turns)
    return [Dated(Period(day, day), best) for best in sentences if best and (day := best.turn.said_on)]


def most_relevant(claim: Claim, dates: Iterable[Dated]) -> Dated | None:
    """The date whose sentence has most of the item's words; of equals, the more precise."""
    return max(dates, key=lambda dated: (claim.match(dated.sentence.text), -dated.period.days), default=None)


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
