"""The lists in `words/`, and finding their things in a text."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from judgeaudit.facts import Span
from judgeaudit.facts.phrases import Word, tagged

_LONGEST = 4  # words in a member


@dataclass(frozen=True, eq=False)
class Kind:
    """Things that exclude each other, and the class they all belong to."""

    nouns: tuple[str, ...]  # what a question calls them
    broader: str
    members: tuple[tuple[str, ...], ...]  # each with its other names


@dataclass(frozen=True, slots=True)
class Thing(Span):
    """A member of a kind, found in a text."""

    kind: Kind
    names: tuple[str, ...]
    plural: bool


def _lines(file: str) -> list[str]:
    text = (files(__package__) / "words" / file).read_text("utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


@cache
def stock(name: str) -> tuple[str, ...]:
    """A section of stock.txt."""
    section = "\n".join(_lines("stock.txt")).partition(f"[{name}]\n")[2].partition("\n[")[0]
    return tuple(section.split("\n" if "\n" in section else ", "))


@cache
def stock_set(name: str) -> frozenset[str]:
    return frozenset(stock(name))


@cache
def table(name: str) -> dict[str, list[str]]:
    """A section whose entries are a word, and the words that go with it."""
    return {first: rest for first, *rest in map(str.split, stock(name))}


@cache
def _members() -> dict[str, list[tuple[Kind, tuple[str, ...]]]]:
    index: dict[str, list[tuple[Kind, tuple[str, ...]]]] = {}
    for line in _lines("kinds.txt"):
        nouns, broader, listed = line.split(" | ")
        members = tuple(tuple(member.split("/")) for member in listed.split(", "))
        kind = Kind(tuple(nouns.split(", ")), broader, members)
        for names in members:
            for name in names:
                index.setdefault(name, []).append((kind, names))
    return index


def find_things(sentence: str, noun: str = "") -> Iterator[Thing]:
    """The listed things in a sentence. Of a word's kinds, the one that is called `noun` is taken."""
    words = tagged(sentence)
    index = 0
    while index < len(words):
        for size in range(min(_LONGEST, len(words) - index), 0, -1):
            if thing := _thing(sentence, words[index], words[index + size - 1], noun):
                yield thing
                index += size - 1
                break
        index += 1


def _thing(sentence: str, first: Word, last: Word, noun: str) -> Thing | None:
    if not last.tag.startswith(("NN", "JJ", "VBG")):
        return None
    text = sentence[first.start : last.end]
    spellings = [(text, False), (text.lower(), False)] if first.tag != "NNP" else [(text, False)]
    if text.endswith("s") and last.tag != "NNP":
        spellings += [(text.lower()[:-1], True), (text.lower().removesuffix("ies") + "y", True)]
    for spelling, plural in spellings:
        if found := _members().get(spelling):
            kind, names = next((each for each in found if noun in each[0].nouns), found[0])
            return Thing(first.start, last.end, text, kind, names, plural)
    return None
