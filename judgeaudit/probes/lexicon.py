"""The word lists in `words/`, and finding their words in a text."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files

from judgeaudit.probes.wording import FUNCTION_WORDS, indefinite, plural, singulars

_TOKEN = re.compile(r"\w+(?:[-&.'’:]\w+)*")
_QUOTED = re.compile(r"\"[^\"]+\"|“[^”]+”|(?<!\w)['‘].+?['’](?!\w)")
_LONGEST = 5  # words in a member


@dataclass(frozen=True, eq=False)
class Kind:
    """Things that can stand in for each other, and the class they all belong to."""

    nouns: tuple[str, ...]  # what a question calls them
    broader: str
    members: tuple[tuple[str, ...], ...]  # each with its other names
    article: str
    place: bool

    @cached_property
    def named(self) -> bool:
        return all(not names[0].islower() for names in self.members)

    def phrase(self, member: str) -> str:
        """The member as an answer on its own: "a violin", "the liver", "jazz"."""
        if self.article == "the":
            return f"the {member}"
        return indefinite(member) if self.article else member


@dataclass(frozen=True, slots=True)
class Term:
    """A member of a kind, found in a text."""

    start: int
    end: int
    text: str
    kind: Kind
    names: tuple[str, ...]
    plural: bool


@dataclass(frozen=True, slots=True)
class Gist:
    """The ways to say a topic."""

    about: str
    adjective: str
    action: str


def _sections(file: str) -> Iterator[tuple[str, str]]:
    """Each line of a word list, with the bracketed heading above it."""
    heading = ""
    for line in (files(__package__) / "words" / f"{file}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            heading = line.strip("[]")
        elif line and not line.startswith("#"):
            yield heading, line


@cache
def _kinds(file: str) -> tuple[Kind, ...]:
    kinds = []
    for heading, line in _sections(file):
        broader, _, listed = line.partition(": ")
        article, _, rest = listed.partition(" ")
        if article not in ("a", "an", "the"):
            article, rest = "", listed
        members = tuple(tuple(member.split("/")) for member in rest.split(", "))
        kinds.append(Kind(tuple(heading.split(", ")), broader, members, article, file == "places"))
    return tuple(kinds)


def _every_kind() -> list[Kind]:
    return [kind for file in ("places", "things", "science") for kind in _kinds(file)]


@cache
def stock(name: str) -> tuple[str, ...]:
    """A section of stock.txt or grammar.txt."""
    lines = [line for heading, line in (*_sections("stock"), *_sections("grammar")) if heading == name]
    return tuple(lines if len(lines) > 1 else lines[0].split(", "))


@cache
def pairs(name: str) -> dict[str, str]:
    """A stock section whose entries are two words each."""
    return dict(entry.split() for entry in stock(name))


@lru_cache(4096)
def gender(name: str) -> str:
    """The section, `women` or `men`, that lists the name's first word; empty if neither does."""
    first = name.partition(" ")[0]
    return next((section for section in ("women", "men") if first in stock(section)), "")


@cache
def _by_noun() -> dict[str, list[Kind]]:
    index = defaultdict(list)
    for kind in _every_kind():
        for noun in kind.nouns:
            index[noun].append(kind)
    return dict(index)


@lru_cache(1024)
def kinds_called(noun: str) -> list[Kind]:
    """The kinds that a question asks for with this noun."""
    return next((_by_noun()[form] for form in singulars(noun) if form in _by_noun()), [])


def role_for(words: Iterable[str]) -> Kind | None:
    """The kind of person that a question with these words asks about."""
    present = set(words)
    return next((kind for kind in _kinds("people") if not present.isdisjoint(kind.nouns)), None)


@cache
def _by_member() -> dict[str, list[tuple[Kind, tuple[str, ...], str]]]:
    index = defaultdict(list)
    for kind in _every_kind():
        for names in kind.members:
            for name in names:
                index[" ".join(_TOKEN.findall(name.lower()))].append((kind, names, name))
    return dict(index)


@cache
def _first_words() -> frozenset[str]:
    return frozenset(member.partition(" ")[0] for member in _by_member() if " " in member)


@lru_cache(1024)
def find_terms(text: str, asked: str = "") -> tuple[Term, ...]:
    """The listed things that `text` mentions. A word of several kinds is read as the `asked` one."""
    tokens = list(_TOKEN.finditer(text))
    quoted = [match.span() for match in _QUOTED.finditer(text)]
    terms, at = [], 0
    while at < len(tokens):
        longest = _LONGEST if tokens[at][0].lower() in _first_words() else 1
        for size in range(min(longest, len(tokens) - at), 0, -1):
            start, end = tokens[at].start(), tokens[at + size - 1].end()
            readings = [
                term for term in _readings(text, start, end) if not _inside_a_name(term, text, quoted)
            ]
            if readings:
                terms.append(next((t for t in readings if t.kind in kinds_called(asked)), readings[0]))
                break
        at += size
    return tuple(terms)


def _readings(text: str, start: int, end: int) -> Iterator[Term]:
    found = text[start:end]
    for form in singulars(found.lower()):
        for kind, names, name in _by_member().get(form, ()):
            several = form != found.lower()
            if several and (not name.islower() or name.endswith("ing")):
                continue
            if name.islower() or " " in name or found == name:
                yield Term(start, end, found, kind, names, several)


def _inside_a_name(term: Term, text: str, quoted: list[tuple[int, int]]) -> bool:
    """Whether the words are only part of a longer name or title, as in "Indiana Jones"."""
    if any(
        start < term.start and term.end < end and end - start > len(term.text) + 3 for start, end in quoted
    ):
        return True
    if term.text.islower():
        return False
    before = re.search(r"([\w.]+) (?:of (?:the )?)?$", text[: term.start])
    after = re.match(r" (?:of (?:the )?)?(\w+)", text[term.end :])
    if after and after[1][0].isupper() and after[1].lower() not in term.kind.nouns:
        return True
    if before and before[1][0].isupper() and before[1].lower() not in FUNCTION_WORDS:
        return before.start() > 0 or not before[1].endswith(("ing", "ed"))
    return bool(before) and not term.kind.named and term.names[0].islower()


@cache
def _topic_of_word() -> dict[str, str]:
    listed = [(word, topic) for topic, entries in _by_topic("topics", "").items() for word in entries]
    inflected = [
        (form, topic)
        for word, topic in listed
        for form in (plural(word), *(word.removesuffix("e") + ending for ending in ("ed", "ing")))
    ]
    return dict(reversed(listed + inflected))


def topics(found: Iterable[str]) -> Counter[str]:
    """How many of these lower-case words are about each topic."""
    index = _topic_of_word()
    return Counter(index[word] for word in found if word in index)


@cache
def _by_topic(file: str, section: str) -> dict[str, tuple[str, ...]]:
    rows = (line.partition(": ") for heading, line in _sections(file) if heading == section)
    return {topic: tuple(entries.split(", ")) for topic, _, entries in rows}


@cache
def _class_of_noun(section: str) -> dict[str, str]:
    rows = _by_topic("classes", section).items()
    return {noun: broader for broader, nouns in reversed(rows) for noun in nouns}


@lru_cache(4096)
def class_of(noun: str, *sections: str) -> str:
    """The broader class of a lower-case noun, from the first of these sections of classes.txt to list it."""
    indexes = [_class_of_noun(section) for section in sections]
    forms = [*singulars(noun), *(f"-{noun[-size:]}" for size in (5, 4, 3) if len(noun) > size + 2)]
    return next((index[form] for index in indexes for form in forms if form in index), "")


def gist(topic: str) -> Gist:
    return Gist(*_by_topic("gists", "")[topic])


def on_topic(section: str, topic: str) -> tuple[str, ...]:
    """The things, actions or tips of a topic."""
    return _by_topic("by_topic", section).get(topic, ())
