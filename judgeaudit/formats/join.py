"""Finds the item that a row of another file is about: by id, checked by the question's text."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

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
        self._corpus = corpus

    def by_id(self, id: str) -> Item | None:
        if id in self._corpus.by_id:
            return self._corpus.by_id[id]
        numbered = _NUMBERED.fullmatch(id)
        return self._by_number.get((int(numbered[1]), int(numbered[2]))) if numbered else None

    def candidates(self, given: Item) -> list[Item]:
        """The items that a row could be about. Several remain only where the corpus repeats a question."""
        item = self.by_id(given.id)
        if item and (not given.question or same_question(given.question, item.question)):
            return [item]
        fitting = self._by_question.get(comparable(given.question), [])
        if not fitting and item and _wraps(given.question, item.question):
            return [item]
        if given.group in self._groups and self._corpus.format == "locomo":
            fitting = [one for one in fitting if one.group == given.group]
        tests: tuple[Callable[[Item], bool], ...] = (
            lambda one: one.group == given.group,
            lambda one: one.category == CATEGORIES.get(given.category, given.category),
            lambda one: comparable(one.gold) == comparable(given.gold) != "",
        )
        for test in tests if len(fitting) > 1 else ():
            fitting = list(filter(test, fitting)) or fitting
        return fitting

    @cached_property
    def _groups(self) -> dict[str, int]:
        return {group: n for n, group in enumerate(dict.fromkeys(item.group for item in self._corpus.items))}

    @cached_property
    def _by_question(self) -> dict[str, list[Item]]:
        found = defaultdict(list)
        for item in self._corpus.items:
            found[comparable(item.question)].append(item)
        return found

    @cached_property
    def _by_number(self) -> dict[tuple[int, int], Item]:
        found = {}
        for item in self._corpus.items:
            group, _, index = item.id.rpartition(":")
            if numbered := _NUMBERED.fullmatch(item.id):
                found[int(numbered[1]), int(numbered[2])] = item
            elif group == item.group and index.isdecimal():
                found[self._groups[group], int(index)] = item
        return found


def same_question(one: str, other: str) -> bool:
    return one == other or comparable(one) == comparable(other)


def _wraps(prompt: str, question: str) -> bool:
    """Some harnesses keep only the whole prompt, with the question inside it."""
    return f" {comparable(question)}" in f" {comparable(prompt)}"
