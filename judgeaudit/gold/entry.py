"""An item as the detectors see it: what it asks, what its gold says, and where that should be found."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from judgeaudit.facts import (
    DateMention,
    Question,
    Span,
    blanked,
    final_answer,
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
_MOST_WORDS = 200
_ROLES = ("user", "assistant")
_LONGEST_PHRASE, _LONGEST_FACT = 4, 30  # words


@dataclass(frozen=True)
class KeyEntry:
    item: Item
    source: SourceIndex  # has no turns where the corpus gives neither a conversation nor a passage
    cited: tuple[int, ...] = ()  # the cited turns that exist
    found: tuple[Found, ...] = ()  # turns that should have been cited
    answers: Mapping[str, Answer] = field(default_factory=dict)  # by system
    twins: Sequence[Item] = ()  # other items with the same question

    @cached_property
    def question(self) -> Question:
        return read_question(self.item.question)

    @cached_property
    def short_golds(self) -> list[str]:
        """The golds, each worked solution cut to its final answer, and what else they allow."""
        golds = [final.text if (final := final_answer(gold)) else gold for gold in self.item.golds]
        return [text for each in map(read_allowance, golds) for text in (each.main, *each.others)]

    @property
    def wants_figure(self) -> bool:
        """Whether a gold of "1500" is an amount and not a year."""
        return self.question.asks == "number" and self.question.measure != "duration"

    def is_of_kind(self, answer: str) -> bool:
        """Whether an answer is of the kind that the question asks for, and so could replace the gold."""
        if self.item.choices:
            return answer in self.item.options
        if self.question.asks == "number":
            return bool(find_quantities(answer, offsets=True, years=True))
        if self.question.asks == "yes-no":
            return yes_no(answer) is not None
        return self.when is None or bool(find_dates(answer))

    @cached_property
    def evidence(self) -> list[int]:
        """The cited turns and the found ones, so that a slip in a citation is not blamed on the gold."""
        return sorted({*self.cited, *(found.at for found in self.found)})

    @cached_property
    def people(self) -> list[str]:
        """The speakers that the question names, in full or by a short form, in its order."""
        words = (token.text for token in tokens(self.item.question) if len(token.text) > 1)
        named = (self.source.speaker_called(word) for word in words if word[0].isupper() or word in _ROLES)
        return list(dict.fromkeys(speaker for speaker in named if speaker))

    def content(self, text: str) -> Terms:
        """The words that carry a text's facts, leaving out dates, numbers and the speakers' names."""
        source = self.source
        language = self.question.language
        text = blanked(text, (*find_dates(text, None, language), *find_quantities(text, language)))
        found: dict[str, str] = {}
        for stem, word in terms(text).items():
            if len(word.encode()) > 1 and not (word[0].isupper() and source.speaker_called(word)):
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
        """The words of the question and of the gold, as far as they help to find a sentence."""
        return dict(islice({**self.asked, **self.told}.items(), _MOST_WORDS))

    @cached_property
    def parts(self) -> dict[str, Terms]:
        """`told`, for each item of a list or for the whole gold."""
        listed = split_list(self.item.gold)
        parts = {
            part: without(self.content(part), self.asked) if listed[1:] else self.told
            for part in listed[:_MOST_WORDS]
        }
        return {part: told for part, told in parts.items() if told}

    @cached_property
    def when(self) -> DateMention | None:
        """The gold's date, where the gold is one."""
        dates = find_dates(self.item.gold, self.item.asked_on)
        if len(dates) != 1 or (self.wants_figure and dates[0].text.isdigit()):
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
        """Whether the gold is in its author's own words: a sentence about a document, or a whole reply."""
        parts = split_list(self.item.gold)
        if not self.source.is_chat:
            return max(len(part.split()) for part in parts) > _LONGEST_PHRASE
        return self.inferred and len(parts) == 1 and len(self.item.gold.split()) > _LONGEST_FACT

    def match(self, text: str) -> float:
        """How much of the question and the gold a piece of the source holds."""
        return self.source.weight(self.source.held(self.wanted, text))

    def best_sentence(self, turns: Iterable[int]) -> Sentence | None:
        return max(self.source.sentences(turns), key=lambda sentence: self.match(sentence.text), default=None)

    @cached_property
    def focus(self) -> Sentence | None:
        """The sentence of the evidence that the item is most about."""
        return self.best_sentence(self.evidence)

    def mended(self, part: Span, text: str) -> str:
        """The gold with `text` in place of a part of it."""
        return self.item.gold[: part.start] + text + self.item.gold[part.end :]

    def quotation(self, shown: Sentence | None = None) -> str:
        """The turn of `shown`, or else of the focus."""
        shown = shown or self.focus
        return quote(shown.turn, shown.text) if shown else ""

    def flag(
        self, kind: str, score: float, reason: str, shown: Sentence | None = None, proposed_gold: str = ""
    ) -> Flag:
        proposal = read_allowance(proposed_gold).main  # an allowance was made for the old value
        return Flag(self.item.id, score, kind, reason, self.quotation(shown), proposal)


@dataclass(frozen=True, slots=True)
class Found:
    """A turn that is not cited, and why it should be."""

    at: int
    why: str
