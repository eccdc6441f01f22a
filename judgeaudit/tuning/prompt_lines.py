"""Finds the lines that a prompt's clauses stand on, however the file quotes, folds or indents them."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

from judgeaudit.tuning.clauses import Clause

Lines = tuple[int, int]  # the first and the last, from 1

# An escape such as \n or \u00e9 is no word, nor is the prefix of an f-string.
_TOKEN = re.compile(r"""\\(?:u\w{4}|U\w{8}|x\w{2}|.)|\b[fr]{1,2}(?=["'])|(?P<word>[A-Za-z0-9]+)""")
_ENOUGH_WORDS = 3


class Source:
    """A file as its words, each with its line."""

    def __init__(self, text: str) -> None:
        self._text = text
        rows = [_words(line) for line in text.split("\n")]
        self._words = [word for row in rows for word in row]
        self._lines = [number for number, row in enumerate(rows, 1) for _ in row]
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, word in enumerate(self._words):
            self._places[word].append(place)

    def locate(self, clauses: Iterable[Clause], keys: Sequence[str] = ()) -> dict[Clause, Lines]:
        """Searches on from the prompt's keys, since prompts in one file often share a sentence."""
        top = self._key_line(keys)
        cursors: dict[int, int] = {}  # by message
        found = {}
        for clause in clauses:
            cursor = cursors.get(clause.message, bisect_left(self._lines, top))
            start, length = self._longest_opening(_words(clause.text), cursor)
            if length:
                found[clause] = self._lines[start], self._lines[start + length - 1]
                cursors[clause.message] = start + length
            else:
                found[clause] = self._verbatim(clause.text) or (top, top)
        return found

    def _key_line(self, keys: Sequence[str]) -> int:
        offset = 0
        for key in keys:
            pattern = re.compile(
                rf"""(?:^[ \t-]*(?:def |class )?|["'\[.]){re.escape(key)}["']?[ \t]*[:=\](.]""", re.M
            )
            if found := pattern.search(self._text, offset):
                offset = found.end() - 1
        return self._text.count("\n", 0, offset) + 1

    def _longest_opening(self, words: list[str], cursor: int) -> tuple[int, int]:
        """Where the words stand, or as many of the first as do: code may build a sentence from pieces."""
        starts = sorted(self._places[words[0]], key=lambda place: place < cursor) if words else []
        for length in range(len(words), min(len(words), _ENOUGH_WORDS) - 1, -1):
            for start in starts:
                if self._words[start : start + length] == words[:length]:
                    return start, length
        return cursor, 0

    def _verbatim(self, text: str) -> Lines | None:
        before, found, _ = self._text.partition(text)
        return (before.count("\n") + 1,) * 2 if found else None


def _words(text: str) -> list[str]:
    return [found["word"] for found in _TOKEN.finditer(text) if found["word"]]
