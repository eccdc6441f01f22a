"""Names of people, places and works, as far as capitals and quotation marks show them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from judgeaudit.facts.dates import find_dates
from judgeaudit.facts.numerals import CARDINALS, ORDINALS
from judgeaudit.facts.words import CACHE_SIZE, STOPWORDS, word_set, words

_QUOTED = re.compile(
    r"[\"“]([A-Z][^\"“”\n]{0,80}?)[,.]?[\"”]|(?<!\w)['‘]([A-Z][^'‘’\n]{0,80}?)[,.]?['’](?!\w)"
)
_CAPITALISED = r"(?:(?:Mrs?|Ms|Dr|St|Mt|Prof)\.|(?:[A-Z]\.){1,4}|[A-ZÀ-ÖØ-ÞĀ-Ž]\w*(?:[-'’&](?!(?:s|m|d|ll|ve|re|t)\b)\w+)*)"
_PARTICLE = r"(?:of the|of|the|de la|de|del|da|di|du|van der|van|von|la|le|bin|al|upon|&)"
_RUN = re.compile(rf"(?<![\w'’]){_CAPITALISED}(?: (?:{_PARTICLE} )?{_CAPITALISED}){{0,11}}")
_LEADING_WORD = re.compile(rf"\S+ (?:{_PARTICLE} )?")
_OPENERS = STOPWORDS | {*CARDINALS, *ORDINALS}
_OPENERS |= word_set("""
    according although around based congrats congratulations currently dear every glad good great hello hey hi
    however last let like likely many maybe next nice none now oh ok okay once perhaps please probably recently
    several since sorry sounds sure thank thanks though today unknown well wow yeah yep yesterday
""")
_COMMON_ENDING = re.compile(r"[a-z]{3}(?:ing|ed|tions?|ments?|ness|ful|ous|ities)$")


@lru_cache(CACHE_SIZE)
def find_names(text: str) -> tuple[str, ...]:
    """Each name once, in order, as written. Dates are not names.

    A sentence's first word is capitalised anyway, so on its own it counts only where nothing marks it as
    a common word and it stands alone, owns something ("Ada's") or is listed with a name.
    """
    taken = {index for date in find_dates(text) for index in range(date.start, date.end)}
    found: dict[int, str] = {}
    for match in _QUOTED.finditer(text):
        found[match.start()] = match[1] or match[2]
        taken.update(range(*match.span()))
    masked = "".join("|" if index in taken else char for index, char in enumerate(text)) if taken else text
    found.update(_capitalised(masked))
    return tuple(dict.fromkeys(found[start] for start in sorted(found)))


def _capitalised(text: str) -> Iterator[tuple[int, str]]:
    for match in _RUN.finditer(text):
        name = match[0]
        before = text[max(0, match.start() - 6) : match.start()].rstrip(' *"“(')
        if not before or before[-1] in ".!?:\n-•":
            name = _without_opener(name, text[match.end() : match.end() + 8])
        name = name.removeprefix("I ").removesuffix(" I") if name.startswith("I ") else name
        if len(name) > 1:
            yield match.start(), name


def _without_opener(run: str, after: str) -> str:
    first = run.split()[0]
    if first.isupper() and len(first) > 1:
        return run
    is_common = _OPENERS.issuperset(words(first)) and not first.endswith(".")
    if leading := _LEADING_WORD.match(run):
        return run[leading.end() :] if is_common and first != "The" else run
    stands_out = re.match(r"[.!]?\s*$|['’]s|(?:,| and|, and| &) [A-Z]| (?:is|was|has|had|said)\b", after)
    return run if stands_out and not is_common and not _COMMON_ENDING.search(run) else ""
