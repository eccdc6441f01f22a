"""A gold as the families see it: with its evidence, its neighbours, and real answers to its question."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from random import Random
from typing import Any, cast
from zlib import crc32

from judgeaudit import facts
from judgeaudit.probes.pool import Pool
from judgeaudit.probes.reading import Reading
from judgeaudit.probes.values import Value
from judgeaudit.records import Conversation, Corpus, Results, Turn

POOL = 2500
"""The most items that lend each other stand-ins. The limit keeps memory flat in a huge corpus."""

_PASSAGE_READ = 3000  # characters of evidence that are searched for stand-ins


@dataclass
class _LateRandom:
    """Seeded at its first use. Seeding takes longer than most families need to pass an item by."""

    start: int
    seeded: Random | None = None

    def __getattr__(self, name: str) -> Any:
        self.seeded = self.seeded or Random(self.start)
        return getattr(self.seeded, name)


@dataclass(frozen=True, eq=False)
class Gold(Reading):
    pool: Pool
    checksum: int  # of the seed and the item's words, since ids may be row numbers, which move
    cited: list[Turn]
    vocabulary: dict[str, frozenset[str]]  # the stems each speaker has used
    real_answers: list[tuple[str, str]]  # (system, text), where not known to be wrong
    written: dict[str, tuple[str, str]] = field(default_factory=dict)  # by family: (answer, why it is unfit)

    def rng(self, purpose: str) -> Random:
        return cast(Random, _LateRandom(crc32(purpose.encode(), self.checksum)))

    @cached_property
    def accepted_normalized(self) -> frozenset[str]:
        return frozenset(map(facts.normalize, self.accepted))

    @cached_property
    def accepted_stems(self) -> frozenset[str]:
        return frozenset(stem for text in self.accepted for stem in facts.stems(text))

    @cached_property
    def known(self) -> frozenset[str]:
        """The stems that a stand-in may not have."""
        return self.accepted_stems | self.given

    @cached_property
    def accepted_figures(self) -> tuple[Value, ...]:
        """Of a worked solution only the final answer counts, since its steps are no answers."""
        if self.final:
            return self.asked
        return tuple(value for text in self.accepted for value in self.figures_in(text))

    @cached_property
    def evidence_stems(self) -> frozenset[str]:
        return frozenset(stem for turn in self.cited for stem in facts.stems(turn.shown))

    @cached_property
    def _passage(self) -> tuple[list[Value], list[Value]]:
        """The passage's values, in its sentences that bear on the question or the gold, and in the others."""
        bearing: list[Value] = []
        others: list[Value] = []
        for statement in facts.sentences(self.item.passage[:_PASSAGE_READ]):
            stems = set(facts.stems(statement.text))
            has_gold = len(stems & self.accepted_stems) >= min(3, len(self.accepted_stems))
            bears = has_gold or len(stems & self.given) > 1
            (bearing if bears else others).extend(self.values_in(statement.text))
        return bearing, others

    @cached_property
    def told(self) -> tuple[Value, ...]:
        """The dates and numbers of the evidence, any of which may be an answer that the key missed."""
        turns = [turn for turn in self.cited if turn.id]
        dates = [date for turn in turns for date in facts.find_dates(turn.shown, turn.said_on)]
        numbers = [it for turn in turns for it in facts.find_quantities(turn.shown, offsets=True)]
        return (*dates, *numbers, *self._passage[0])

    @property
    def bystanders(self) -> list[Value]:
        """The passage's values that belong to another matter, and so can stand in for the gold's."""
        return self._passage[1]

    def speakers_in(self, question: str) -> list[str]:
        return [name for name in self.vocabulary if name.lower() in facts.words(question)]

    def was_said(self, text: str, by: Sequence[str] = ()) -> bool:
        """Whether one of the speakers (by default, anyone) has used every content word of `text`."""
        wanted = facts.stems(text)
        return any(self.vocabulary[name].issuperset(wanted) for name in by or self.vocabulary)


def golds(corpus: Corpus, results: Sequence[Results], seed: int) -> Iterator[Gold]:
    """The corpus's golds in order. A conversation's words are kept from its first item to its last."""
    real = _real_answers(results)
    last = {item.group: item for item in corpus.items}
    vocabularies: dict[str, dict[str, frozenset[str]]] = {}
    size = ceil(len(corpus.items) / ceil(len(corpus.items) / POOL)) if corpus.items else 1
    for start in range(0, len(corpus.items), size):
        pool = Pool(corpus.items[start : start + size])
        for reading in pool.readings:
            item, group = reading.item, reading.item.group
            if group not in vocabularies:
                vocabularies[group] = _vocabulary(corpus.conversations.get(group))
            words = vocabularies.pop(group) if item is last[group] else vocabularies[group]
            checksum = crc32(f"{seed} {item.question} {item.gold}".encode(errors="replace"))
            gold = Gold(item, reading.place, pool, checksum, corpus.cited(item), words, real.get(item.id, []))
            vars(gold).update(vars(reading))  # what the pool has read of it is not read again
            yield gold


def _real_answers(results: Sequence[Results]) -> dict[str, list[tuple[str, str]]]:
    found = defaultdict(list)
    for system in results:
        for answer in system.answers:
            is_right = "reject" not in answer.recorded if answer.human is None else answer.human
            if answer.text and answer.text.strip() and is_right and not answer.abstained:
                found[answer.item_id].append((system.system, answer.text.strip()))
    return found


def _vocabulary(conversation: Conversation | None) -> dict[str, frozenset[str]]:
    tokens: dict[str, set[str]] = defaultdict(set)
    for turn in conversation.turns if conversation else ():
        tokens[turn.speaker].update(turn.shown.split())
    return {
        speaker: frozenset(stem for token in found for stem in facts.stems(token))
        for speaker, found in tokens.items()
    }
