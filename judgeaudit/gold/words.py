"""Text as the detectors compare it: stemmed content words that forgive a typo."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from rapidfuzz.distance import OSA

from judgeaudit.facts import stems, tokens

Terms = Mapping[str, str]
"""Each stem of a text, in order, with the first word that has it."""

START = 4
"""How many letters a word must have to stand for a longer one that begins with it."""

_EVERYDAY_NAMES = """
    mother mom mum mommy mama | father dad daddy | grandmother grandma granny | grandfather grandpa |
    husband hubby | child kid kiddo | friend buddy pal | family fam | doctor doc | dog pup puppy doggo pooch |
    cat kitten kitty | photo pic picture photograph | movie film | vegetable veggie veg | bicycle bike |
    television tv | tournament tourney | favorite favourite fave fav | vacation vacay | university uni
"""
_PLAIN = {stem: same[0] for same in map(stems, _EVERYDAY_NAMES.split("|")) for stem in same}
"""People say "mom" where a key's author writes "mother"."""


@lru_cache(4096)
def terms(text: str) -> Terms:
    found: dict[str, str] = {}
    for piece in text.split():
        for stem, word in _piece(piece):
            found.setdefault(stem, word)
    return found


def vocabulary(text: str) -> set[str]:
    """The stems of `terms`, found faster and not cached."""
    return {stem for piece in set(text.split()) for stem, _ in _piece(piece)}


@lru_cache(100_000)
def _piece(text: str) -> list[tuple[str, str]]:
    """The stems and words between two spaces. These repeat so much that few are ever read."""
    return [(_PLAIN.get(stem, stem), word.text) for word in tokens(text) for stem in stems(word.text)[:1]]


def without(found: Terms, *others: Collection[str]) -> Terms:
    return {stem: word for stem, word in found.items() if not any(stem in other for other in others)}


def extends(one: str, other: str) -> bool:
    """Whether one stem is the other, or the greater part of it, as "mentor" is of "mentorship"."""
    short, long = (one, other) if len(one) < len(other) else (other, one)
    return one == other or (
        START <= len(short) >= len(long) / 2 and long.startswith(short) and short.isalpha()
    )


def is_typo(one: str, other: str) -> bool:
    """A letter is dropped, added or swapped with the next. A changed letter makes another word."""
    slipped = len(one) != len(other) or sorted(one) == sorted(other)
    return min(len(one), len(other)) > START and slipped and OSA.distance(one, other, score_cutoff=1) <= 1


def among(stem: str, others: Collection[str]) -> bool:
    start = stem[:START]
    return stem in others or any(extends(stem, other) for other in others if other.startswith(start))


def before(text: str, at: int) -> str:
    """The few words that lead up to a place in a text."""
    return text[max(0, at - 40) : at]


def shorten(text: str, most: int) -> str:
    """One line of at most `most` characters."""
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"


def quoted(words: Iterable[str], most: int = 4) -> str:
    """The first few words in quotation marks, for a reason."""
    shown = ["“" + shorten(word.strip("\"'“”"), 80) + "”" for word in words]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if len(shown) > most else "")
