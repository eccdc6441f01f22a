"""Text as the detectors compare it: sentences, and stemmed content words that forgive a typo."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from rapidfuzz.distance import OSA

from judgeaudit.facts import stems

Terms = Mapping[str, str]
"""Each stem of a text, in order, with the first word that has it."""

START = 2
"""How many letters two spellings of a word must begin with in common."""

_WORD = re.compile(r"[^\W\d_]+(?:['’`][^\W\d_]+)?|\d+")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[DM]r\.)\s+|\n+")


@lru_cache(8192)
def terms(text: str) -> Terms:
    found: dict[str, str] = {}
    for word in _WORD.findall(text):
        if stem := _stem(word):
            found.setdefault(stem, word)
    return found


def vocabulary(text: str) -> set[str]:
    """The stems of `terms`, found faster and not cached."""
    return set(map(_stem, set(_WORD.findall(text)))) - {""}


@lru_cache(100_000)
def _stem(word: str) -> str:
    return next(iter(stems(word)), "")


def without(found: Terms, *others: Collection[str]) -> Terms:
    return {stem: word for stem, word in found.items() if not any(stem in other for other in others)}


def alike(one: str, other: str) -> bool:
    """Whether two stems are one word: equal, a typo apart, or one the greater part of the other."""
    if one == other or one[:START] != other[:START] or not one.isalpha():
        return one == other
    short, long = sorted((one, other), key=len)
    if len(short) >= 4 and long.startswith(short) and len(long) <= 2 * len(short):
        return True
    slipped = len(short) < len(long) or sorted(one) == sorted(other)  # one changed letter is another word
    return len(short) >= 5 and slipped and OSA.distance(one, other, score_cutoff=1) <= 1


def among(stem: str, others: Collection[str]) -> bool:
    start = stem[:START]
    return stem in others or any(alike(stem, other) for other in others if other.startswith(start))


def sentences(text: str) -> list[str]:
    return [sentence for part in _SENTENCE_END.split(text) if (sentence := part.strip())]


def shorten(text: str, most: int) -> str:
    """One line of at most `most` characters."""
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"


def quoted(words: Iterable[str], most: int = 4) -> str:
    """The first few words in quotation marks, for a reason."""
    shown = ["“" + shorten(word.strip("\"'“”"), 80) + "”" for word in words]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if len(shown) > most else "")
