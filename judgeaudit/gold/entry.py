"""An item as the detectors see it: what it asks, what its gold says, and where that should be found."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from judgeaudit.facts import (
    DateMention,
    Question,
    blanked,
    find_dates,
    find_quantities,
    read_allowance,
    read_question,
    split_list,
    tokens,
    yes_no,
)
from judgeaudit.gold.source import Sentence, SourceIndex, quote
from judgeaudit.gold.words import Terms, terms, without
from judgeaudit.records import Answer, Flag, Item

# Words that questions and golds use to talk about the source, and that its speakers need not say.
_FRAMING = terms("""
    acceptable according activity almost also anything approximately around currently describe different etc
    every exactly get go including kind like likely lot many mention much nearly one ones people person
    possibly presumably probably really recent recently say several share since something somewhat sort
    specific tell thing type use various way
""")
_INFERRED_CATEGORY = re.compile(
    r"open.?(?:domain|ended)|infer|common.?sense|preference|summar|instruct|contradict", re.I
)
_ROLES = ("user", "assistant")
_LONGEST_FACT = 30  # words


@dataclass(frozen=True)
class KeyEntry:
    item: Item
    source: SourceIndex  # has no turns where the corpus gives neither a conversation nor a passage
    cited: tuple[int, ...] = ()  # the cited turns that exist
    found: tuple[Found, ...] = ()  # turns that should have been cited
    answers: Sequence[Answer] = ()  # one for each system that answered
    twins: Sequence[Item] = ()  # other items with the same question

    @cached_property
    def question(self) -> Question:
        return read_question(self.item.question)

    @cached_property
    def evidence(self) -> list[int]:
        """The cited turns and the found ones, so that a slip in a citation is not blamed on the gold."""
        return sorted({*self.cited, *(found.at for found in self.found)})

    @cached_property
    def people(self) -> list[str]:
        """The speakers that the question names, in full or by a short form, in its order."""
        words = (token.text for token in tokens(self.item.question))
        named = (self.source.speaker_called(word) for word in words if word[0].isupper() or word in _ROLES)
        return list(dict.fromkeys(speaker for speaker in named if speaker))

    def content(self, text: str) -> Terms:
        """The words that carry a text's facts, leaving out dates, numbers and the speakers' names."""
        source = self.source
        text = blanked(text, (*find_dates(text), *find_quantities(text)))
        found: dict[str, str] = {}
        for stem, word in terms(text).items():
            if len(word) > 1 and not (word[0].isupper() and source.speaker_called(word)):
                found |= {stem: word} if source.spellings(stem) else terms(" ".join(source.unglued(word)))
        return without(found, _FRAMING)

    @cached_property
    def asked(self) -> Terms:
        return self.content(self.item.question)

    @cached_property
    def told(self) -> Terms:
        """What the gold adds to the question."""
        return without(self.content(self.item.gold), self.asked)

    @cached_property
    def wanted(self) -> Terms:
        """The words of the question and of the gold."""
        return {**self.asked, **self.told}

    @cached_property
    def parts(self) -> dict[str, Terms]:
        """`told`, for each item of a list or for the whole gold."""
        listed = split_list(self.item.gold)
        parts = {
            part: without(self.content(part), self.asked) if listed[1:] else self.told for part in listed
        }
        return {part: told for part, told in parts.items() if told}

    @cached_property
    def when(self) -> DateMention | None:
        """The gold's date, where the gold is one."""
        dates = find_dates(self.item.gold, self.item.asked_on)
        if len(dates) != 1 or (self.question.asks == "number" and dates[0].text.isdigit()):
            return None
        is_bare = not self.told and not dates[0].relative
        return dates[0] if is_bare or self.question.asks == "date" else None

    @cached_property
    def inferred(self) -> bool:
        """Whether the gold is expected to go beyond the text."""
        item = self.item
        cued = self.question.inferred or _INFERRED_CATEGORY.search(item.category)
        return bool(cued) or yes_no(item.gold) is not None

    @cached_property
    def is_prose(self) -> bool:
        """Whether the gold is a whole reply or a rubric, worded by its author."""
        return len(self.item.gold.split()) > _LONGEST_FACT and len(split_list(self.item.gold)) == 1

    def match(self, text: str) -> float:
        """How much of the question and the gold a piece of the source holds."""
        return self.source.weight(self.source.held(self.wanted, text))

    def best_sentence(self, turns: Iterable[int]) -> Sentence | None:
        return max(self.source.sentences(turns), key=lambda sentence: self.match(sentence.text), default=None)

    @cached_property
    def focus(self) -> Sentence | None:
        """The sentence of the evidence that the item is most about."""
        return self.best_sentence(self.evidence)

    def flag(
        self, kind: str, score: float, reason: str, shown: Sentence | None = None, proposed_gold: str = ""
    ) -> Flag:
        """A signal that quotes the turn of `shown`, or else of the focus."""
        shown = shown or self.focus
        quotation = quote(shown.turn, shown.text) if shown else ""
        proposal = read_allowance(proposed_gold).main  # an allowance was made for the old value
        return Flag(self.item.id, score, kind, reason, quotation, proposal)


@dataclass(frozen=True, slots=True)
class Found:
    """A turn that is not cited, and why it should be."""

    at: int
    why: str
