"""Names of people, places and works, as far as capitals and quotation marks show them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from judgeaudit.facts.dates import find_dates
from judgeaudit.facts.numerals import CARDINALS, ORDINALS
from judgeaudit.facts.words import CACHE_SIZE, STOPWORDS, Span, blanked, span_of, word_set, words

_QUOTED = re.compile(
    r"[\"“]([A-Z][^\"“”\n]{0,80}?)[,.]?[\"”]|(?<!\w)['‘]([A-Z][^'‘’\n]{0,80}?)[,.]?['’](?!\w)"
)
_TITLE_OR_INITIALS = r"(?:Mrs?|Ms|Dr|St|Mt|Prof)\.|(?!I\. )(?:[A-Z]\.){1,4}"
_WORD = r"[A-ZÀ-ÖØ-ÞĀ-Ž]\w*(?:[-'’&](?!(?:s|m|d|ll|ve|re|t)\b)\w+)*"
_CAPITALISED = rf"(?:{_TITLE_OR_INITIALS}|{_WORD})"
_PARTICLE = r"(?:of the|of|the|de la|de|del|da|di|du|van der|van|von|la|le|bin|al|upon|&)"
_RUN = re.compile(rf"(?<![\w'’]){_CAPITALISED}(?: (?:{_PARTICLE} )?{_CAPITALISED}){{0,11}}")
_LEADING_WORD = re.compile(rf"\S+ (?:{_PARTICLE} )?")
_OPENERS = STOPWORDS | {*CARDINALS, *ORDINALS}
_OPENERS |= word_set("""
    according although anyway around awesome based bye congrats congratulations cool dear definitely every
    glad good great haha hello hey hi hope however last let like likely many maybe nah next nice none now oh
    ok okay once perhaps please plus probably recently remember several since sometimes sorry sounds sure
    thank thanks though unknown well whenever whoa wish woah wow yeah yep
""")
_COMMON_ENDING = re.compile(r"[a-z]{3}(?:ing|ed|tions?|ments?|ness|ful|ous|ities|(?:al|e|t)ly)$")
_STANDS_OUT = re.compile(r"['’]s|(?: and|, and| &) [A-Z]")
_STANDS_OUT_FIRST = re.compile(r"\.?\s*$|, [A-Z]| (?:is|was|has|had|said|did|does)\b")


@lru_cache(CACHE_SIZE)
def find_names(text: str) -> tuple[str, ...]:
    """Each name once, in order, as written."""
    return tuple(dict.fromkeys(name.text for name in name_spans(text)))


@lru_cache(CACHE_SIZE)
def name_spans(text: str) -> tuple[Span, ...]:
    """Every mention of a name, in order. Dates are not names.

    A sentence's first word is capitalised anyway, so on its own it counts only where nothing marks it as
    a common word and it stands alone, owns something ("Ada's") or is listed with a name.
    """
    quotes = list(_QUOTED.finditer(text))
    found = [span_of(text, *quote.span(1 if quote[1] else 2)) for quote in quotes]
    masked = blanked(text, [*find_dates(text), *(span_of(text, *quote.span()) for quote in quotes)], "|")
    return tuple(sorted([*found, *_capitalised(masked)], key=lambda name: name.start))


def _capitalised(text: str) -> Iterator[Span]:
    for match in _RUN.finditer(text):
        before = text[max(0, match.start() - 6) : match.start()].rstrip(' *"“(')
        opens_sentence = not before or before[-1] in ".!?:\n-•"
        name = (_without_opener(match) if opens_sentence else match[0]).removeprefix("I ")
        if len(name) > 1:
            yield Span(match.end() - len(name), match.end(), name)


def _without_opener(match: re.Match[str]) -> str:
    """What is a name in a run of capitals that opens a sentence."""
    run, first = match[0], match[0].split()[0]
    is_common = _OPENERS.issuperset(words(first)) and not first.endswith(".")
    if first.isupper() and first not in ("A", "I", "OK"):
        return run
    if leading := _LEADING_WORD.match(run):
        rest = run[leading.end() :]
        return rest if rest == "I" or (is_common and first != "The") else run
    stands_out = _STANDS_OUT.match(match.string, match.end()) or (
        match.start() == 0 and _STANDS_OUT_FIRST.match(match.string, match.end())
    )
    return run if stands_out and not is_common and not _COMMON_ENDING.search(run) else ""
