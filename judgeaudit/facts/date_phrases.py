"""Words before a date that move it or narrow it: "the Friday before …", "late …", "around …"."""

import re
from collections.abc import Callable
from dataclasses import replace

from judgeaudit.facts import periods
from judgeaudit.facts.date_forms import DateMention
from judgeaudit.facts.numerals import read_number
from judgeaudit.facts.periods import WEEKDAY_NUMBERS, Granularity, Period, days_from
from judgeaudit.facts.relative_dates import DISTANCE, WEEKDAY, at_distance

_LONGEST_PHRASE = 60
_MOST_PHRASES = 3  # "around the end of the week before …"
_SIDE = r"(?P<side>before|prior to|preceding|leading up to|after|following)"
_THIRDS = {"early": 0, "beginning": 0, "start": 0, "mid": 1, "middle": 1, "late": 2, "end": 2}


def _beside(match: re.Match[str], anchor: Period) -> Period:
    """Such as "two weeks before" and "the Friday after"."""
    origin, direction = (anchor.last, 1) if match["side"] in ("after", "following") else (anchor.first, -1)
    if "count" in match.groupdict():
        return at_distance(origin, match, direction)
    unit = match["unit"]
    if unit in WEEKDAY_NUMBERS:
        day = periods.weekday_from(origin, WEEKDAY_NUMBERS[unit], direction)
        return Period(day, day)
    if unit in ("week", "days"):
        return days_from(origin, direction, 7 * direction, "week", approximate=True)
    return periods.moved(origin, direction, direction, "day" if unit in ("night", "evening") else unit)


def _containing(match: re.Match[str], anchor: Period) -> Period:
    if anchor.granularity != "day":
        return anchor
    day = anchor.first
    if match["unit"] == "week":  # the week that holds the day, or the one that starts on it
        return days_from(day, -day.weekday(), 6, "week", approximate=True)
    weekend = periods.weekend_from(day, -1) if day.weekday() == 0 else periods.weekend_of(day)
    return Period(min(day, weekend.first), max(day, weekend.last), "days")


def _nth(match: re.Match[str], anchor: Period) -> Period:
    from_end, unit = match["nth"] in ("last", "final"), match["unit"]
    skipped = 0 if from_end else int(read_number(match["nth"])) - 1
    if unit in ("half", "quarter", "month"):
        count = {"half": 2, "quarter": 4, "month": max(1, round(anchor.days / 30.5))}[unit]
        return _share(anchor, count - 1 if from_end else skipped, count)
    if unit in ("day", "week"):
        size = 7 if unit == "week" else 1
        start = anchor.days - size if from_end else size * skipped
        return days_from(anchor.first, start, min(start + size, anchor.days) - 1, "week")
    weekday = WEEKDAY_NUMBERS.get(unit, 5)
    offset = (weekday - anchor.first.weekday()) % 7 + 7 * skipped
    if from_end:
        offset = anchor.days - 1 - (anchor.last.weekday() - weekday) % 7
    return days_from(anchor.first, offset, offset + (unit == "weekend"))


def _share(whole: Period, index: int, count: int) -> Period:
    """One of `count` equal parts, in whole years or months where the period is long enough."""
    if index >= count or whole.days < count:
        raise ValueError("no such part")
    length = round(whole.days / 30.44)
    if length >= count and whole.first.day == 1:
        step = 12 if length >= 12 * count else 1
        start, end = (step * round(length * part / count / step) for part in (index, index + 1))
        granularity: Granularity = "years" if end - start > 12 else "months"
        return periods.months(whole.first.year, whole.first.month + start, end - start, granularity)
    return days_from(whole.first, whole.days * index // count, whole.days * (index + 1) // count - 1)


def _third(match: re.Match[str], anchor: Period) -> Period:
    return anchor if anchor.days < 3 else replace(_share(anchor, _THIRDS[match["part"]], 3), approximate=True)


def _loose(match: re.Match[str], anchor: Period) -> Period:
    return replace(anchor, approximate=True)


_UNIT = rf"(?P<unit>{WEEKDAY}|days?|night|evening|weekend|week|month|year)"
_PART = rf"(?P<unit>{WEEKDAY}|day|weekend|week|month|half|quarter)"
_PLACES: dict[str, Callable[[re.Match[str], Period], Period]] = {
    rf"{DISTANCE} {_SIDE} ": _beside,
    rf"\b(?:the )?(?:last |first )?{_UNIT}(?: just)? {_SIDE} ": _beside,
    rf"\b(?:the )?(?P<nth>first|second|third|fourth|1st|2nd|3rd|4th|last|final) {_PART}(?: of| in)? ": _nth,
    r"\b(?:the )?(?P<unit>weekend|week) (?:of|starting|beginning) ": _containing,
    r"\b(?P<part>early|mid|late)(?:-$| $| in )": _third,
    r"\b(?:the )?(?P<part>beginning|start|middle|end) of ": _third,
    r"\b(?:around|approximately|roughly|circa|approx\.|ca?\.) |~ ?": _loose,
}
_PHRASES = {re.compile(rf"(?:{phrase})(?:the )?$"): place for phrase, place in _PLACES.items()}
_LAST_WORD = re.compile(
    r"(?:before|to|preceding|after|following|of|in|starting|beginning|early|mid|late|around|ly|circa|[.~]"
    r"|day|week|weekend|half|quarter)[- ]?(?:the )?$"
)


def with_phrases(mention: DateMention, text: str, folded: str, most: int = _MOST_PHRASES) -> DateMention:
    """The mention together with any phrases just before it."""
    if not most or not _LAST_WORD.search(folded, max(0, mention.start - 15), mention.start):
        return mention
    for phrase, place in _PHRASES.items():
        if match := phrase.search(folded, max(0, mention.start - _LONGEST_PHRASE), mention.start):
            try:
                period = place(match, mention.period) if mention.period else None
            except (ValueError, OverflowError):
                continue
            longer = replace(mention, start=match.start(), text=text[match.start() : mention.end])
            longer = replace(longer, period=period, anchors=mention.anchors or (mention,), other_reading=None)
            return with_phrases(longer, text, folded, most - 1)
    return mention
