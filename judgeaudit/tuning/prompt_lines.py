"""Finds the lines that a prompt's clauses stand on, however the file quotes, folds or indents them."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from judgeaudit.prompts.template import Template
from judgeaudit.tuning.clauses import Clause, clauses_of

# An escape such as \n or \u00e9 is no word, nor is the prefix of an f-string.
_TOKEN = re.compile(r"""\\(?:u\w{4}|U\w{8}|x\w{2}|.)|\b[fr]{1,2}(?=["'])|([A-Za-z0-9]+)""")
_ENOUGH_WORDS = 3


def locate(template: Template, source: str, keys: Sequence[str]) -> dict[Clause, tuple[int, int]]:
    """Each clause's first and last line, from 1, in the text of its file or else in the template's own.

    It searches on from the prompt's keys, since prompts in one file often share a sentence.
    """
    source = source or template.text
    rows = [_words(line) for line in source.split("\n")]
    words = [word for row in rows for word in row]
    lines = [number for number, row in enumerate(rows, 1) for _ in row]
    top, found = _key_line(source, keys), {}
    cursors = [bisect_left(lines, top)] * len(template.messages)
    for clause in clauses_of(template):
        if span := _longest_opening(_words(clause.text), words, cursors[clause.message]):
            found[clause], cursors[clause.message] = (lines[span[0]], lines[span[-1]]), span.stop
        else:  # in another script, or nowhere
            line = source.count("\n", 0, source.index(clause.text)) + 1 if clause.text in source else top
            found[clause] = line, line
    return found


def _key_line(source: str, keys: Sequence[str]) -> int:
    offset = 0
    for key in keys:
        pattern = rf"""(?m)(?:^[ \t-]*(?:def |class )?|["'\[.]){re.escape(key)}["']?[ \t]*[:=\](.]"""
        if found := re.compile(pattern).search(source, offset):
            offset = found.end() - 1
    return source.count("\n", 0, offset) + 1


def _longest_opening(sought: list[str], words: list[str], cursor: int) -> range | None:
    """Where the words stand, or as many of the first as do: code may build a sentence from pieces."""
    starts = [place for place, word in enumerate(words) if word in sought[:1]]
    starts.sort(key=lambda place: place < cursor)
    for length in range(len(sought), min(len(sought), _ENOUGH_WORDS) - 1, -1):
        for start in starts:
            if words[start : start + length] == sought[:length]:
                return range(start, start + length)
    return None


def _words(text: str) -> list[str]:
    return list(filter(None, _TOKEN.findall(text)))
