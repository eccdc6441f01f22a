"""Words: as written, in one spelling for comparing, and as content stems."""

import re
import string
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, filterfalse

import Stemmer

CACHE_SIZE = 32768
"""Texts remembered by each reader: enough that a second judge finds a benchmark's answers already read."""

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
"""Chinese and Japanese characters, as ranges for a pattern. Each counts as a word."""


@dataclass(frozen=True, slots=True)
class Span:
    """A piece of a text: `text` is the whole text's `[start:end]`."""

    start: int
    end: int
    text: str


def span_of(text: str, start: int, end: int) -> Span:
    return Span(start, end, text[start:end])


def blanked(text: str, spans: Iterable[Span], filler: str = " ") -> str:
    """The text with each character of the spans replaced by `filler`, so that positions stay."""
    for span in spans:
        text = text[: span.start] + filler * (span.end - span.start) + text[span.end :]
    return text


def word_set(words: str) -> frozenset[str]:
    """A set written as running text."""
    return frozenset(words.split())


def any_of(words: Iterable[str]) -> str:
    """A pattern that matches any one of `words`, trying the longest first."""
    return "(?:" + "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word)))) + ")"


STOPWORDS = word_set("""
    a about above after again against all also am an and any are as at be because been before being below
    between both but by can could did do does doing during each either else for from further had has have
    having he her here hers herself him himself his how i if in into is it its itself just me might more most
    must my myself neither no nor not of off on onto or other our ours ourselves out over own s same shall she
    should so some such than that the their theirs them themselves then there these they this those through to
    too under until up upon us very was we were what when where whether which while who whom whose why will
    with within would yes you your yours yourself
""")

_IRREGULAR = dict(
    pair.split(":")
    for pair in word_set("""
        ate:eat became:become began:begin begun:begin bought:buy broke:break broken:break brought:bring
        built:build came:come caught:catch children:child chose:choose chosen:choose drank:drink drawn:draw
        drew:draw driven:drive drove:drive eaten:eat feet:foot felt:feel flew:fly flown:fly fought:fight
        found:find gave:give given:give gone:go got:get gotten:get grew:grow grown:grow heard:hear held:hold
        kept:keep knew:know known:know led:lead lost:lose made:make men:man met:meet mice:mouse paid:pay
        ran:run rode:ride said:say sang:sing sat:sit saw:see seen:see sent:send slept:sleep sold:sell
        spent:spend spoke:speak spoken:speak stood:stand sung:sing swam:swim taken:take taught:teach
        teeth:tooth thought:think threw:throw told:tell took:take went:go women:woman won:win wore:wear
        written:write wrote:write
    """)
)
_STEMMER = Stemmer.Stemmer("english", 0)

_FOLDED = str.maketrans(
    string.ascii_uppercase + "ÄÖÜÉ０１２３４５６７８９％‐‑‒–—−’‘`´\u00a0\u2009\u202f",
    string.ascii_lowercase + "äöüé0123456789%------''''   ",
)
_NOT = re.compile(r"\b(?:(ca)n'?t|(ca)nnot|(wo)n't)\b|n't\b")
_CLITIC = re.compile(r"(?<=\w)'(?:s|d|m|ll|re|ve)\b")
_JOINER = re.compile(r"(?<=\d),(?=\d{3}\b)|(?<=\w)'(?=\w)")
_ACCENT = re.compile("[\u0300-\u036f]")
_INITIALS = re.compile(r"(?<![\w.])(?:[a-z]\.){2,}(?:[a-z]\b)?")
_LETTERS = rf"[^\W_{UNSPACED}]+"
WORD = rf"\d+(?:\.\d+|,\d{{3}}(?!\d))+|{_LETTERS}(?:['’]{_LETTERS})*(?:\+\+|#(?!\w))?|[{UNSPACED}]"
"""What a word is, for every reader."""
_TOKEN = re.compile(WORD)


def fold(text: str) -> str:
    """Lower case with plain dashes, apostrophes and spaces. Every character keeps its position."""
    return text.lower().replace("`", "'") if text.isascii() else text.translate(_FOLDED)


def spell_out_not(folded: str) -> str:
    """Turns "didn't", "can't" and "won't" into two words."""
    if "n't" not in folded and "cannot" not in folded and "cant" not in folded:
        return folded
    return _NOT.sub(lambda m: "can not" if m[1] or m[2] else "will not" if m[3] else " not", folded)


@lru_cache(CACHE_SIZE // 8)
def tokens(text: str) -> tuple[Span, ...]:
    """Every word as written. "Ada's", "didn't" and "1,200.5" are one each; a hyphen parts two."""
    return tuple([Span(*match.span(), match[0]) for match in _TOKEN.finditer(text)])


@lru_cache(CACHE_SIZE)
def words(text: str) -> tuple[str, ...]:
    """Every word, in lower case, without accents, possessives or thousands separators."""
    return tuple(chain.from_iterable(map(_words_in, text.split())))


@lru_cache(CACHE_SIZE)
def _words_in(piece: str) -> list[str]:
    """The words between two spaces. Such pieces repeat so much that few are ever read."""
    piece = _ACCENT.sub("", unicodedata.normalize("NFKD", fold(piece)))
    piece = _CLITIC.sub("", spell_out_not(unicodedata.normalize("NFC", piece).casefold()))
    piece = _INITIALS.sub(lambda match: match[0].replace(".", "") + " ", piece)
    return _TOKEN.findall(_JOINER.sub("", piece).replace("&", " and "))


def normalize(text: str) -> str:
    """The words without articles, so that "The U.S." equals "us". A text of symbols alone stays as it is."""
    found = words(text)
    return " ".join([word for word in found if word not in ("a", "an", "the")] or found) or text.strip()


@lru_cache(CACHE_SIZE)
def stem(word: str) -> str:
    """The stem of one lower-case word."""
    return str(_STEMMER.stemWord(_IRREGULAR.get(word, word)))


@lru_cache(CACHE_SIZE)
def stems(text: str) -> tuple[str, ...]:
    """The stems of the content words, in order."""
    return tuple(map(stem, filterfalse(STOPWORDS.__contains__, words(text))))


def is_irregular(word: str) -> bool:
    """Whether a lower-case word is an irregular verb's past."""
    return word in _IRREGULAR and word not in ("children", "feet", "men", "mice", "teeth", "women")
