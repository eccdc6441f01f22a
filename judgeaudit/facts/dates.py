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
from judgeaudit.facts.date_forms import Context, DateMention
from judgeaudit.facts.date_phrases import with_phrases
from judgeaudit.facts.periods import Period
from judgeaudit.facts.relative_dates import RELATIVE_FORMS
from judgeaudit.facts.words import CACHE_SIZE, fold

_FORMS = (*CALENDAR_FORMS, *RELATIVE_FORMS)
_CUES = {form.cue: re.compile(form.cue, re.ASCII) for form in _FORMS}
_ANY_CUE = re.compile("|".join(_CUES), re.ASCII)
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
    folded = fold(text)
    cues = set().union(*map(_cues_in, folded.split()))
    if not cues:
        return ()
    found = _longest(_plain_mentions(folded, cues, Context(text, said_on, language)))
    found = _longest(with_phrases(mention, text, folded) for mention in _ranges(found, text, folded))
    return tuple(_ranges(found, text, folded))


def parse_date(text: str, said_on: date | None = None) -> Period | None:
    """The period of the first date in `text` that can be placed."""
    return next((mention.period for mention in find_dates(text, said_on) if mention.period), None)


@lru_cache(CACHE_SIZE)
def _cues_in(piece: str) -> tuple[str, ...]:
    """The cues between two spaces. Such pieces repeat so much that few are ever searched."""
    return (
        tuple(cue for cue, pattern in _CUES.items() if pattern.search(piece))
        if _ANY_CUE.search(piece)
        else ()
    )


def _plain_mentions(folded: str, cues: set[str], context: Context) -> Iterator[DateMention]:
    """Reads the forms' matches in order, passing over those inside a date already read."""
    matches = [
        (match, read)
        for cue, patterns, read in _FORMS
        if cue in cues
        for pattern in patterns
        for match in _compiled(pattern).finditer(folded)
    ]
    read_up_to = 0
    for match, read in sorted(matches, key=lambda pair: (pair[0].start(), -pair[0].end())):
        if match.end() > read_up_to:
            with suppress(ValueError, OverflowError):
                yield read(match, context)
                read_up_to = match.end()


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII)  # so that a date may touch a Chinese character


def _longest(mentions: Iterable[DateMention]) -> list[DateMention]:
    """Of mentions that overlap, keeps the longer."""
    kept: list[DateMention] = []
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        if not kept or kept[-1].end <= mention.start:
            kept.append(mention)
        elif len(mention.text) > len(kept[-1].text):
            kept[-1] = mention
    return kept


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
        first = replace(first, period=parse_date(f"back in {first.text}", last.period.first))
    period = None
    if first.period and last.period:
        if first.period.first >= last.period.first:
            return None
        period = periods.spanning(first.period, last.period)
    start = opening.start() if opening else first.start
    whole = DateMention(start, last.end, text[start : last.end], period, last.year)
    return replace(whole, relative=first.relative or last.relative, anchors=(first, last))
