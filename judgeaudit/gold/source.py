"""A conversation or a passage, indexed so that a look-up costs the same however long it is."""

from __future__ import annotations

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from judgeaudit.facts import STOPWORDS, sentences
from judgeaudit.gold.words import START, Terms, extends, is_typo, shorten, terms, vocabulary
from judgeaudit.records import Conversation, Turn

_MOST_TURNS = 100  # a word in more turns than this finds nothing, though it still counts in a match
_MOST_SPELLINGS = 50  # more stems than this with one start are codes, not words with typos
_SHORT_WORDS = STOPWORDS - {"s", "i"}
_QUOTE_LENGTH = 400


@dataclass(frozen=True, slots=True)
class Sentence:
    at: int  # the index of its turn
    turn: Turn
    text: str


class SourceIndex:
    """Turns are referred to by their index."""

    def __init__(self, conversation: Conversation) -> None:
        self.conversation = conversation
        self.turns = conversation.turns
        self.is_chat = bool(conversation.speakers)
        self._spellings: dict[str, frozenset[str]] = {}

    @cached_property
    def _index(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for at, turn in enumerate(self.turns):
            for stem in vocabulary(_readable(turn)):
                index[stem].append(at)
        return dict(index)

    @cached_property
    def _by_ends(self) -> dict[str, list[str]]:
        """Stems by their start and by their end, one of which a slip usually leaves alone."""
        by_ends = defaultdict(list)
        for stem in filter(str.isalpha, self._index):
            for end in _ends(stem):
                by_ends[end].append(stem)
        return {end: stems[:_MOST_SPELLINGS] for end, stems in by_ends.items()}

    def spellings(self, stem: str) -> frozenset[str]:
        """The stems in the source that are this word; empty where it is never said."""
        if stem not in self._spellings:
            start, end = (self._by_ends.get(key, []) for key in _ends(stem))
            found = [other for other in start if extends(stem, other)]
            found += [stem] if stem in self._index else [near for near in start + end if is_typo(stem, near)]
            self._spellings[stem] = frozenset(found)
        return self._spellings[stem]

    def unglued(self, word: str) -> tuple[str, ...]:
        """Splits "watchingmovies" where the source knows both halves and not the whole."""

        def known(part: str) -> bool:
            is_word = len(part) > 2 or part.lower() in _SHORT_WORDS
            return is_word and all(map(self.spellings, terms(part)))

        if self.turns and 6 <= len(word) <= 30 and not known(word):
            for cut in range(1, len(word) - 2):
                if known(word[:cut]) and known(word[cut:]):
                    return word[:cut], word[cut:]
        return (word,)

    def speaker_called(self, word: str) -> str | None:
        """The one speaker with this name, or with a name that it is the start of."""
        return _speaker_called(word, self.conversation.speakers)

    def weight(self, stems: Iterable[str]) -> float:
        """How much finding these words says: 1 for each that one turn holds at most, less for common ones."""
        scale = math.log(max(len(self.turns), 1) + 1)
        return sum(1 - math.log(len(self._index.get(stem, ())) or 1) / scale for stem in stems)

    def held(self, wanted: Terms, *texts: str) -> Terms:
        """Those of the wanted words that are in any of these pieces of the source."""
        there = terms(texts[0]).keys() if len(texts) == 1 else set().union(*map(terms, texts))
        return {stem: word for stem, word in wanted.items() if not there.isdisjoint(self.spellings(stem))}

    def said(self, wanted: Terms, turns: Iterable[int]) -> Terms:
        """Those of the wanted words that a system could read in these turns."""
        return self.held(wanted, *(_readable(self.turns[at]) for at in turns)) if wanted else {}

    def search(self, wanted: Terms, most: int = 8) -> list[int]:
        """The turns that best match the wanted words, best first."""
        scores: dict[int, float] = defaultdict(float)
        for stem in wanted:
            found = (self._index[spelling] for spelling in self.spellings(stem))
            weight = self.weight([stem])
            for at in {at for turns in found if len(turns) <= _MOST_TURNS for at in turns}:
                scores[at] += weight
        return heapq.nsmallest(most, scores, key=lambda at: (-scores[at], at))

    def around(self, turns: Iterable[int], reach: int = 2) -> list[int]:
        """These turns and their neighbours in the same session, in order."""
        return sorted(
            {
                near
                for at in turns
                for near in range(max(0, at - reach), min(len(self.turns), at + reach + 1))
                if self.turns[near].session == self.turns[at].session
            }
        )

    def sentences(self, turns: Iterable[int]) -> list[Sentence]:
        """An image's caption is its turn's last sentence."""
        return [sentence for at in turns for sentence in _sentences(at, self.turns[at])]


@lru_cache(4096)
def _speaker_called(word: str, speakers: tuple[str, ...]) -> str | None:
    word = re.sub(r"['’`]s$", "", word)
    whole = [name for name in speakers if word.lower() in name.lower().split()]
    short = [name for name in speakers if name.startswith(word) and word.lower() not in STOPWORDS]
    fitting = whole or short
    return fitting[0] if len(fitting) == 1 else None


def _ends(stem: str) -> tuple[str, str]:
    return stem[:START], f"{stem[0]}-{stem[-3:]}"


def _readable(turn: Turn) -> str:
    return f"{turn.text} {turn.caption}" if turn.caption else turn.text


@lru_cache(2048)
def _sentences(at: int, turn: Turn) -> list[Sentence]:
    texts = [sentence.text for sentence in sentences(turn.text)]
    return [Sentence(at, turn, text) for text in (*texts, turn.caption) if text]


def label(turn: Turn) -> str:
    """What a reason calls a turn."""
    return f"turn {turn.id}" if turn.id[:1].isdigit() else turn.id or "the passage"


def quote(turn: Turn, showing: str = "", most: int = _QUOTE_LENGTH) -> str:
    """A turn with its id, date and speaker. A long one is cut so that it still holds `showing`."""
    text = turn.shown
    start = text.find(showing) if len(text) > most else 0
    if start + len(showing) > most:
        text = "…" + text[max(0, start - max(0, most - len(showing)) // 2) :]
    heading = " ".join(filter(None, (turn.id, f"[{turn.said_on}]" if turn.said_on else "", turn.speaker)))
    return (f"{heading}: " if heading else "") + shorten(text, most)
