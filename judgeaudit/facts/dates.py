"""Finds the dates in a text, each as the whole period that it names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from functools import lru_cache

from judgeaudit.facts import calendar_dates, periods
from judgeaudit.facts.date_forms import MONTH_NUMBERS, Context, DateMention
from judgeaudit.facts.date_phrases import with_phrase
from judgeaudit.facts.periods import Period
from judgeaudit.facts.relative_dates import RELATIVE_FORMS
from judgeaudit.facts.words import CACHE_SIZE, any_of, fold

# Most texts hold no date, so each group of forms is tried only where its cue is present.
_CUED_FORMS = (
    (re.compile(rf"(?<![a-z]){any_of(MONTH_NUMBERS)}(?![a-z])"), calendar_dates.NAMED_MONTH_FORMS),
    (re.compile(r"\d{4}"), calendar_dates.YEAR_FORMS),
    (re.compile(r"\d(?:[-/.]\d| ?[abc]\.?[cde]|'?s)|[de]\.? \d"), calendar_dates.DIGIT_FORMS),
    (re.compile("century"), calendar_dates.CENTURY_FORMS),
    (re.compile(r"day|night|week|month|year|decade|tomorrow|last |next |this |on the \d"), RELATIVE_FORMS),
)
_MOST_PHRASES = 3  # "around the end of the week before …"
_RANGE_LINK = re.compile(r" ?- ?| (?:to|through|until|till|(and)) (?:the )?")
_RANGE_OPENING = re.compile(r"\b(?:from|(between)) (?:the )?$")


@lru_cache(CACHE_SIZE)
def find_dates(text: str, said_on: date | None = None) -> tuple[DateMention, ...]:
    """Every date in `text`, in order and without overlaps.

    `said_on` places relative dates, and gives a date with no year the nearest year that suits the
    sentence's tense. Today's date is never used.
    """
    folded = fold(text)
    found = _longest(_plain_mentions(folded, Context(text, said_on)))
    if len(found) == 1 and found[0].month is None and (foreign := calendar_dates.foreign_day(text)):
        return (foreign,)
    found = _longest(_with_phrases(mention, text, folded) for mention in _ranges(found, text, folded))
    return tuple(_ranges(found, text, folded))


def parse_date(text: str, said_on: date | None = None) -> Period | None:
    """The period of the first date in `text` that can be placed."""
    return next((mention.period for mention in find_dates(text, said_on) if mention.period), None)


def _plain_mentions(folded: str, context: Context) -> Iterator[DateMention]:
    for cue, forms in _CUED_FORMS:
        for form in forms if cue.search(folded) else ():
            for match in form.pattern.finditer(folded):
                try:
                    yield form.read(match, context)
                except (ValueError, OverflowError):
                    continue


def _longest(mentions: Iterable[DateMention]) -> list[DateMention]:
    """Of mentions that overlap, keeps the longer."""
    kept: list[DateMention] = []
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        if not kept or kept[-1].end <= mention.start:
            kept.append(mention)
        elif len(mention.text) > len(kept[-1].text):
            kept[-1] = mention
    return kept


def _with_phrases(mention: DateMention, text: str, folded: str) -> DateMention:
    for _ in range(_MOST_PHRASES):
        longer = with_phrase(mention, text, folded)
        if longer is None:
            break
        mention = longer
    return mention


def _ranges(mentions: list[DateMention], text: str, folded: str) -> list[DateMention]:
    joined: list[DateMention] = []
    for mention in mentions:
        if joined and (whole := _range(joined[-1], mention, text, folded)):
            joined[-1] = whole
        else:
            joined.append(mention)
    return joined


def _range(first: DateMention, last: DateMention, text: str, folded: str) -> DateMention | None:
    """Joins "from A to B", "between A and B" and "A - B". A start with no year takes it from the end."""
    link = _RANGE_LINK.fullmatch(folded, first.end, last.start)
    if not link or len(first.anchors) > 1:
        return None
    opening = _RANGE_OPENING.search(folded, max(0, first.start - 12), first.start)
    if link[1] and not (opening and opening[1]):
        return None
    if last.period and first.year is None and not first.relative:
        first = replace(first, period=_before(first.text, last.period))
    period = None
    if first.period and last.period:
        if first.period.first >= last.period.first:
            return None
        period = periods.spanning(first.period, last.period)
    start = opening.start() if opening else first.start
    relative = first.relative or last.relative
    return DateMention(
        start, last.end, text[start : last.end], period, relative, last.year, anchors=(first, last)
    )


def _before(yearless: str, end: Period) -> Period | None:
    """The last time that a date with no year came round before `end`."""
    return parse_date(f"back in {yearless}", end.first)
