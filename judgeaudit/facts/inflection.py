"""Writing English: plurals, articles, number words and lists. (`inflect` takes two seconds to import.)"""

import re
from collections.abc import Sequence
from functools import lru_cache

from judgeaudit.facts.words import CACHE_SIZE


@lru_cache(CACHE_SIZE)
def plural(noun: str) -> str:
    from inflex import Noun  # type: ignore[import-untyped]

    return str(Noun(noun).plural())


@lru_cache(CACHE_SIZE)
def indefinite(phrase: str) -> str:
    """The phrase after "a" or "an", as its first word is spoken: "a user", "an hour", "an 8"."""
    from inflex import Noun

    spoken = re.sub(r"^\d{1,3}(?!\d)", lambda digits: number_in_words(int(digits[0])), phrase)
    return f"{Noun(spoken).indef_article()} {phrase}"


def number_in_words(n: float, language: str = "en") -> str:
    """21 as "twenty-one", and 2.5 as "two and a half". Other fractions stay in digits."""
    from num2words import num2words  # type: ignore[import-untyped]

    if n % 1:
        is_half = n % 1 == 0.5 and n > 1 and language == "en"
        return f"{number_in_words(n // 1)} and a half" if is_half else f"{n:g}"
    return str(num2words(int(n), lang=language)).replace(",", "")


def ordinal(n: int) -> str:
    """21 as "21st"."""
    from num2words import num2words

    return str(num2words(n, to="ordinal_num"))


def listing(parts: Sequence[str], link: str = "and") -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} {link} {parts[-1]}"
