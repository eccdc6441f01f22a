"""Dates with another language's month names, which dateparser knows."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache, lru_cache

from judgeaudit.facts import periods
from judgeaudit.facts.date_forms import MONTHS, DateMention
from judgeaudit.facts.languages import DECIMAL_COMMA
from judgeaudit.facts.words import CACHE_SIZE

_NAMED_MONTH = re.compile(r"\b(?:(?P<day>\d\d?)(?:\.|er|º)? (?:de )?)?[^\W\d_]{3,12}\.? (?:de )?[12]\d{3}\b")


def foreign_dates(text: str, language: str) -> Iterator[DateMention]:
    """Such as "7 de marzo de 2021" and "Mai 2013". Taken for English, only a full date on its own counts."""
    for match in _NAMED_MONTH.finditer(text):
        if language == "en" and not (match["day"] and match[0] == text.strip(" .")):
            return
        if found := _parse(match[0], bool(match["day"]), language):
            day = found.day if match["day"] else None
            period = periods.days_from(found.date(), 0, 0) if day else periods.months(found.year, found.month)
            yield DateMention(*match.span(), match[0], period, False, found.year, found.month, day)


@lru_cache(CACHE_SIZE)
def _parse(written: str, has_day: bool, language: str) -> datetime | None:
    import dateparser

    # Required parts and a fixed base keep today's date out of the result.
    return dateparser.parse(
        written,
        languages=sorted(DECIMAL_COMMA) if language in ("en", "") else [language],
        settings={
            "REQUIRE_PARTS": ["day", "month", "year"] if has_day else ["month", "year"],
            "PARSERS": ["absolute-time"],
            "RELATIVE_BASE": datetime(2000, 1, 1),
        },
    )


@cache
def month_name(month: int, language: str = "en") -> str:
    """The name of a month from 1 to 12, as a date in that language has it."""
    english = MONTHS[month - 1]
    if language in ("en", ""):
        return english
    from dateparser.languages.loader import default_loader

    name: str = max(default_loader.get_locale(language).info[english.lower()][:3], key=len)
    return name.capitalize() if language == "de" else name
