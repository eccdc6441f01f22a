"""The names of the months. Those of other languages come from dateparser."""

from functools import cache, lru_cache

from rapidfuzz.distance import OSA

from judgeaudit.facts.languages import DECIMAL_COMMA
from judgeaudit.facts.words import CACHE_SIZE

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
MONTH_NUMBERS = {name.lower()[:size]: n for n, name in enumerate(MONTHS, 1) for size in (3, 9)} | {"sept": 9}


@lru_cache(CACHE_SIZE)
def month_number(word: str, language: str) -> int | None:
    """The month that a lower-case word names in the language, or in English with one slip of the keyboard."""
    for code in [language] if language else sorted(DECIMAL_COMMA):
        for month in range(1, 13):
            if code != "en" and word in _spellings(month, code):
                return month
    close = (n for name, n in MONTH_NUMBERS.items() if len(name) > 5 and OSA.distance(word, name) == 1)
    return MONTH_NUMBERS.get(word) or next(close, None)


def month_name(month: int, language: str = "en") -> str:
    """The name of a month from 1 to 12, as a date in that language has it."""
    if language in ("en", ""):
        return MONTHS[month - 1]
    name = max(_spellings(month, language)[:3], key=len)
    return name.capitalize() if language == "de" else name


@cache
def _spellings(month: int, language: str) -> list[str]:
    from dateparser.languages.loader import default_loader

    return list(default_loader.get_locale(language).info[MONTHS[month - 1].lower()])
