"""Finds the item that a row of another file is about: by id, checked by the question's text."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from itertools import chain, cycle

from judgeaudit.formats.layouts.locomo import CATEGORIES
from judgeaudit.records import Corpus, Item

# Harnesses number LoCoMo's conversations and questions, as locomo_<c>_qa<n> or conv<c>_q<n>.
_NUMBERED = re.compile(r"(?:locomo_|conv)(\d{1,9})_qa?(\d{1,9})")
_TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--")


def comparable(text: str) -> str:
    """Text without the differences that saving or retyping a file brings."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    return " ".join(text.casefold().split()).rstrip("?. ")


class Finder:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._splits: dict[tuple[int, int], dict[object, list[Item]]] = {}

    def by_id(self, id: str) -> Item | None:
        if item := self.corpus.by_id.get(id) or self.corpus.by_id.get(self.corpus.other_ids.get(id, "")):
            return item
        numbered = _NUMBERED.fullmatch(id)
        return self._by_number.get((int(numbered[1]), int(numbered[2]))) if numbered else None

    def candidates(self, given: Item) -> Sequence[Item]:
        """The items that a row could be about. Several remain only where the corpus repeats a question."""
        item = self.by_id(given.id)
        if item and (not given.question or _asks_the_same(given, item)):
            return [item]
        fitting = self._by_question.get(comparable(given.question), [])
        # Some harnesses keep only the whole prompt, with the question inside it.
        if not fitting and item and f" {comparable(item.question)}" in f" {comparable(given.question)}":
            return [item]
        if fitting and given.group in self._groups and self.corpus.format == "locomo":
            fitting = self._split(fitting, 0).get(given.group, [])
        for index, mark in enumerate(_marks(given)) if len(fitting) > 1 else ():
            fitting = self._split(fitting, index).get(mark, fitting) if mark else fitting
        return fitting

    def _split(self, items: list[Item], index: int) -> dict[object, list[Item]]:
        """The items by one of their marks. Each list is split once, so that a join takes linear time."""
        if (id(items), index) not in self._splits:
            split = self._splits[id(items), index] = {}
            for item in items:
                split.setdefault(_marks(item)[index], []).append(item)
        return self._splits[id(items), index]

    @cached_property
    def _groups(self) -> dict[str, int]:
        return {group: n for n, group in enumerate(dict.fromkeys(item.group for item in self.corpus.items))}

    @cached_property
    def _by_question(self) -> dict[str, list[Item]]:
        found = defaultdict(list)
        for item in self.corpus.items:
            for question in {item.question, item.shown_question}:
                found[comparable(question)].append(item)
        return found

    @cached_property
    def _by_number(self) -> dict[tuple[int, int], Item]:
        found = {}
        for item in self.corpus.items:
            group, _, index = item.id.rpartition(":")
            if numbered := _NUMBERED.fullmatch(item.id):
                found[int(numbered[1]), int(numbered[2])] = item
            elif group == item.group and index.isdecimal():
                found[self._groups[group], int(index)] = item
        return found


class InOrder:
    """Deals out the copies of a repeated question to the rows that ask it."""

    def __init__(self) -> None:
        self._turns: dict[int, Iterator[Item]] = {}

    def next_of(self, items: Sequence[Item], taken: Container[str] = ()) -> Item:
        """The next copy that is not taken. Once all have had a turn, they take turns again."""
        if len(items) == 1:
            return items[0]
        free = (item for item in items if item.id not in taken)
        return next(self._turns.setdefault(id(items), chain(free, cycle(items))))


def _marks(item: Item) -> tuple[object, ...]:
    """What tells apart the copies of a question."""
    category = CATEGORIES.get(item.category, item.category)
    return item.group, category, item.choices, item.passage, comparable(item.gold)


def _asks_the_same(given: Item, item: Item) -> bool:
    if given.choices and item.choices and given.choices != item.choices:
        return False
    ours = (item.question, item.shown_question)
    return given.question in ours or comparable(given.question) in map(comparable, ours)
