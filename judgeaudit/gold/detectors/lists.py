"""Lists that leave out something named in the same breath as their items."""

import re
from collections.abc import Iterator
from itertools import takewhile

from judgeaudit.facts import split_list
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.source import label
from judgeaudit.gold.words import quoted
from judgeaudit.records import Flag

_BETWEEN_ITEMS = re.compile(r"[,;]\s*(?:and |or )?| and ")
_LINK = re.compile(r": | (?:is|are|was|were|includes?|included) ")
_LONGEST_ITEM = 3  # words; more is a clause
_LONGEST_LIST = 50
_CLAUSE = re.compile(r"\b(?:I|it|we|you|they|he|she|that|which|so|too)\b", re.IGNORECASE)


def detect(entry: KeyEntry) -> Iterator[Flag]:
    if (
        not 2 <= len(entry.parts) <= _LONGEST_LIST
        or entry.is_prose
        or entry.question.example
        or entry.question.counted
    ):
        return
    if entry.inferred and len(entry.source.said(entry.told, entry.evidence)) < len(entry.told):
        return
    for sentence in entry.source.sentences(entry.evidence):
        if sentence.text != sentence.turn.caption and (left_out := _left_out(entry, sentence.text)):
            reason = f"{label(sentence.turn)} also lists {quoted(left_out)}, which the gold leaves out."
            proposal = ", ".join((*split_list(entry.item.gold), *left_out))
            yield entry.flag("list", 0.3, reason[0].upper() + reason[1:], sentence, proposal)


def _left_out(entry: KeyEntry, text: str) -> list[str]:
    """Short pieces of an enumeration that has at least two of the gold's items."""
    # In "the sites are A, B and C" and in "A, B and C are open", the list is all of one side.
    sides = _LINK.split(text.rstrip(".!"))
    listing = max(sides, key=lambda side: len(entry.source.held(entry.told, side)))
    pieces = [piece.split() for piece in _BETWEEN_ITEMS.split(listing)]
    given = [bool(entry.source.held(entry.told, " ".join(piece))) for piece in pieces]
    if sum(given) < 2 or len(pieces) < 3 or text.endswith("?") or not all(pieces):
        return []
    is_bare = len(sides) > 1 and max(map(len, pieces)) <= _LONGEST_ITEM
    left_out = []
    for index, words in enumerate(pieces):
        follows = (
            index > 0 and given[index - 1] and bool(entry.source.held(entry.told, pieces[index - 1][-1]))
        )
        leads = index + 1 < len(pieces) and given[index + 1]
        is_item = follows or (leads and (index > 0 or is_bare))
        if leads and words[-1].endswith("ing") and pieces[index + 1][0].endswith("ing"):
            words = words[-1:]  # the first item ends the clause that leads up to the list
        elif leads and index == 0 and len(words) > 1 and (name := _closing_name(words, pieces[1])):
            words = name
        elif not is_item or len(words) > _LONGEST_ITEM + (follows and leads):
            continue
        piece = " ".join(words)
        is_alike = (
            words[-1].istitle() in {part.split()[-1].istitle() for part in entry.parts}
            and words[-1].isalpha()
        )
        if is_alike and entry.content(piece) and not entry.match(piece) and not _CLAUSE.search(piece):
            left_out.append(piece)
    return left_out


def _closing_name(words: list[str], next_item: list[str]) -> list[str]:
    """The name that ends the clause leading up to a list of names."""
    name = list(takewhile(lambda word: word[0].isupper(), reversed(words)))[::-1]
    return name if next_item[0][0].isupper() else []
