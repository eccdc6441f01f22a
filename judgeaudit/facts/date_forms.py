"""A form is one way to write a date: its patterns, and a function that reads what they find."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from judgeaudit.facts.periods import Period
from judgeaudit.facts.sentences import sentences
from judgeaudit.facts.words import Span

_FUTURE = re.compile(
    r"'ll\b|\b(?:will|gonna|going to|plan(?:s|ning)?|upcoming|coming"
    r"|can't wait|forward to|scheduled|due|until)\b"
)
_PAST = re.compile(
    r"\b(?:was|were|went|had|did|got|took|came|saw|met|made|won|since|back in|[a-z]{2,}[^e\W]ed)\b"
)


@dataclass(frozen=True, slots=True)
class DateMention(Span):
    """A date as a text gives it."""

    period: Period | None  # None where it cannot be placed: no year and no `said_on`, or before AD 1
    year: int | None = None  # this and the next two are as the text states them; a year BC is negative
    month: int | None = None
    day: int | None = None
    relative: bool = False  # counted from the day it was said: "yesterday", "two weeks ago"
    anchors: tuple[DateMention, ...] = ()  # the dates inside "the week before …" or "from … to …"
    other_reading: Period | None = None  # 5/7/2021 with the day and the month swapped


class Context(NamedTuple):
    """What a form may need beyond its own words."""

    text: str  # as written; the match is on its folded copy
    said_on: date | None
    language: str

    def mention(self, match: re.Match[str], period: Period | None, *stated: int | None) -> DateMention:
        """`stated` is the year, the month and the day, as far as the text gives them."""
        year, month, day = (*stated, None, None, None)[:3]
        return DateMention(*match.span(), self.text[match.start() : match.end()], period, year, month, day)


Reader = Callable[[re.Match[str], Context], DateMention]
"""Raises ValueError where the match is not a date after all."""


class Form(NamedTuple):
    cue: str  # a pattern without spaces; the form is tried only on a text that holds it
    patterns: tuple[str, ...]
    read: Reader


def form(cue: str, *patterns: str) -> Callable[[Reader], Form]:
    return lambda read: Form(cue, patterns, read)


def tense(match: re.Match[str]) -> int:
    """1 where the sentence around the match looks ahead, -1 where it looks back, else 0."""
    start = max(0, match.start() - 120)
    near = sentences(match.string[start : match.end() + 120])
    sentence = next(one.text for one in near if start + one.end > match.start()).replace(match[0], " ")
    return 1 if _FUTURE.search(sentence) else -1 if _PAST.search(sentence) else 0
