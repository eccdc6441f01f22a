"""Finds the dates in a text, each as the whole period that it names.

English forms are our own: dateparser shrinks a period to a day, gives no span, and is thirty times slower.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache

from judgeaudit.facts import periods
from judgeaudit.facts.calendar_dates import CALENDAR_FORMS
from judgeaudit.facts.date_forms import MONTH_NUMBERS, WEEKDAY_NUMBERS, Context, DateMention
from judgeaudit.facts.date_phrases import with_phrase
from judgeaudit.facts.foreign_dates import foreign_dates
from judgeaudit.facts.periods import Period
from judgeaudit.facts.relative_dates import RELATIVE_FORMS
from judgeaudit.facts.words import CACHE_SIZE, fold, word_set, words

_DIGIT = re.compile(r"\d")
_DATE_WORDS = {*MONTH_NUMBERS, *WEEKDAY_NUMBERS, *periods.SEASON_STARTS} | word_set("""
    yesterday today tonight tomorrow morning afternoon evening night day days weekend weekends week weeks
    fortnight fortnights month months year years decade decades century
""")
"""Every date holds a digit or one of these, and most texts hold neither."""

_MOST_PHRASES = 3  # "around the end of the week before …"
_RANGE_LINK = re.compile(r" ?- ?| (?:to|through|until|till|bis|(and)) (?:the )?")
_RANGE_OPENING = re.compile(r"\b(?:from|(between)) (?:the )?$")


def find_dates(text: str, said_on: date | None = None, language: str = "en") -> tuple[DateMention, ...]:
    """Every date in `text`, in order and without overlaps.

    `said_on` places relative dates, and gives a date with no year the nearest year that suits the
    sentence's tense. Today's date is never used. Another `language` adds its own month names.
    """
    return _find_dates(text, said_on, language)


@lru_cache(CACHE_SIZE)
def _find_dates(text: str, said_on: date | None, language: str) -> tuple[DateMention, ...]:
    if not _DIGIT.search(text) and _DATE_WORDS.isdisjoint(words(text)):
        return ()
    folded = fold(text)
    found = _longest(_plain_mentions(folded, Context(text, said_on)))
    if not found:
        return ()
    if language != "en" or found[0].month is None:
        found = _longest([*found, *foreign_dates(text, language)])
    found = _longest(_with_phrases(mention, text, folded) for mention in _ranges(found, text, folded))
    return tuple(_ranges(found, text, folded))


def parse_date(text: str, said_on: date | None = None) -> Period | None:
    """The period of the first date in `text` that can be placed."""
    return next((mention.period for mention in find_dates(text, said_on) if mention.period), None)


def _plain_mentions(folded: str, context: Context) -> Iterator[DateMention]:
    """Reads the forms' matches in order, passing over those inside a date already read."""
    matches = [
        (match, read)
        for cue, forms in (*CALENDAR_FORMS, *RELATIVE_FORMS)
        if cue.search(folded)
        for pattern, read in forms
        for match in _compiled(pattern).finditer(folded)
    ]
    read_up_to = 0
    for match, read in sorted(matches, key=lambda pair: (pair[0].start(), -pair[0].end())):
        if match.end() > read_up_to:
            with suppress(ValueError, OverflowError):
                yield read(match, context)
                read_up_to = match.end()


@cache
def _compiled(form: str) -> re.Pattern[str]:
    return re.compile(form, re.ASCII)  # so that a date may touch a Chinese character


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
