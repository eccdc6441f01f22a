"""Dates with another language's month names, which dateparser knows."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import datetime

from judgeaudit.facts.date_forms import DateMention
from judgeaudit.facts.periods import Period

_FOREIGN_DAY = re.compile(r"\s*(\d\d?(?:\.|er|º)? (?:de )?[^\W\d_]{3,12}\.? (?:de )?\d{4})\.?\s*")
_LANGUAGES = ["de", "es", "fr", "it", "nl", "pl", "pt", "ru", "sv", "tr"]


def foreign_day(text: str) -> DateMention | None:
    """A text that is nothing but a full date in another language, such as "7 de marzo de 2021"."""
    match = _FOREIGN_DAY.fullmatch(text)
    if not match:
        return None
    import dateparser

    # Strict parsing and a fixed base keep today's date out of the result.
    with suppress(ValueError, OverflowError):
        if found := dateparser.parse(
            match[1],
            languages=_LANGUAGES,
            settings={
                "STRICT_PARSING": True,
                "PARSERS": ["absolute-time"],
                "RELATIVE_BASE": datetime(2000, 1, 1),
            },
        ):
            day = found.date()
            return DateMention(
                *match.span(1), match[1], Period(day, day), False, day.year, day.month, day.day
            )
    return None
