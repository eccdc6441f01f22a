"""The records that every stage passes on: files become these, and these become rows in the store."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from pathlib import Path
from string import ascii_uppercase
from typing import Literal

Truth = Literal["wrong", "vague", "partial", "right"]
Outcome = Literal["accept", "reject", "unscored"]
Action = Literal["replace", "add", "drop", "keep", "cite", "broken"]
Axis = Literal["date_days", "duration_share", "list_missing_share", "number_share"]
Role = Literal["headline", "detail", "curve", "key"]
"""What a probe's verdict counts toward. Only `headline` probes make the false-accept and false-reject rates.

`detail` changes something that was not asked for. `curve` is so near the gold that people could disagree.
`key` comes with a changed gold, to test whether the judge obeys the key.
"""

TRUTHS: tuple[Truth, ...] = ("wrong", "vague", "partial", "right")

NO_ANSWER = "The question cannot be answered from the information given, and a right answer says so."
"""What a judge is shown as `{gold}` for an unanswerable item that has no explanation of its own."""

Ask = Callable[[Sequence[str]], list[str | None]]
"""Sends prompts to a model through the cache and the budget. A call that did not finish gives None."""


@dataclass(frozen=True, slots=True)
class Turn:
    """One message of a conversation."""

    id: str
    speaker: str
    text: str
    said_on: date | None = None
    session: str = ""
    caption: str = ""  # of an image shared in the turn; systems saw it
    query: str = ""  # the search that found that image; no system saw it

    @property
    def shown(self) -> str:
        """The text as a system saw it."""
        return f"{self.text} [image: {self.caption}]" if self.caption else self.text


@dataclass(frozen=True)
class Conversation:
    """The source that a group of items asks about."""

    speakers: tuple[str, ...]
    turns: tuple[Turn, ...]

    @cached_property
    def position(self) -> dict[str, int]:
        """Each turn's index in `turns`, by id."""
        return {turn.id: index for index, turn in enumerate(self.turns)}


@dataclass(frozen=True, slots=True)
class Item:
    """One question of a corpus."""

    id: str
    question: str
    golds: tuple[str, ...]  # the gold, then its aliases
    category: str = ""
    group: str = ""  # readers give an item that belongs to no group its own id
    answerable: bool = True
    evidence: tuple[str, ...] = ()  # cited turn ids, with their spelling mended; they may not exist
    raw_evidence: tuple[str, ...] = ()  # the citations as the file spells them
    passage: str = ""  # evidence given as text rather than as turn ids
    trap: str = ""  # the tempting answer to an unanswerable question
    asked_on: date | None = None
    rubric: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()  # the options' texts; readers give the gold as its option's letter
    wrong_answers: tuple[str, ...] = ()  # that the corpus itself lists
    explanation: str = ""  # the benchmark's own account of why an item is unanswerable

    @property
    def gold(self) -> str:
        return self.golds[0] if self.golds else ""

    @property
    def options(self) -> dict[str, str]:
        """Each option's text, by its letter."""
        return dict(zip(ascii_uppercase, self.choices, strict=False))

    @property
    def shown_question(self) -> str:
        """What a judge is shown as `{question}`."""
        return "\n".join([self.question, *map(self.spelled, self.options)])

    @property
    def shown_gold(self) -> str:
        """What a judge is shown as `{gold}`."""
        return (
            " OR ".join(map(self.spelled, self.golds)) if self.answerable else self.explanation or NO_ANSWER
        )

    def spelled(self, answer: str) -> str:
        """An option's letter with its text. Any other answer stays as it is."""
        return f"{answer}. {self.options[answer]}" if self.choices and answer in self.options else answer


@dataclass(frozen=True)
class Corpus:
    """A benchmark. `conversations` is keyed by group, and a large file's are read one at a time."""

    name: str
    items: tuple[Item, ...]
    conversations: Mapping[str, Conversation] = field(default_factory=dict)
    format: str = "table"
    checksum: str = ""  # SHA-256 of the file
    path: Path | None = None
    notes: tuple[str, ...] = ()  # what the reader left out or assumed
    doubts: tuple[str, ...] = ()  # signs that the file was misread; they come first among the warnings
    holds_answers: bool = False  # the file is a system's results too
    other_ids: Mapping[str, str] = field(default_factory=dict)  # items' ids, by another unique column
    first_option: int = 0  # the number of option A, where the file counts its options

    @cached_property
    def by_id(self) -> dict[str, Item]:
        return {item.id: item for item in self.items}

    def cited(self, item: Item) -> list[Turn]:
        """The item's evidence: the cited turns that exist, and its passage as a turn with no id."""
        turns = [Turn("", "", item.passage)] if item.passage else []
        if item.evidence and (source := self.conversations.get(item.group)):
            turns += [source.turns[source.position[id]] for id in item.evidence if id in source.position]
        return turns

    def evidence_text(self, item: Item) -> str:
        """What a judge is shown as `{evidence}`."""
        return "\n".join(
            (f"[{turn.said_on}] " if turn.said_on else "")
            + (f"{turn.speaker}: " if turn.speaker else "")
            + turn.shown
            for turn in self.cited(item)
        )


@dataclass(frozen=True, slots=True)
class Probe:
    """An answer whose truth is known by construction."""

    item_id: str
    answer: str
    family: str
    truth: Truth = "wrong"
    note: str = ""  # what was changed
    axis: Axis | None = None  # the tolerance curve this probe is a point on
    severity: float | None = None  # how far off it is, on that axis
    source: Literal["generated", "model-written", "imported"] = "generated"
    gold: str = ""  # what it is judged against, where that differs from the item's gold
    recorded: tuple[Outcome, ...] = ()  # verdicts that came with an imported probe
    role: Role = "headline"


@dataclass(frozen=True, slots=True)
class Skip:
    """Why a family made no probe for an item."""

    item_id: str
    family: str
    reason: str


@dataclass(frozen=True, slots=True)
class Answer:
    """One system's answer to one item, with whatever its results file recorded about it."""

    item_id: str
    text: str | None
    recorded: tuple[Outcome, ...] = ()  # one for each run of the judge
    score: float | None = None  # graded, 0 to 1
    human: bool | None = None
    abstained: bool | None = None
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Results:
    """One system's answers, at most one to an item, and what their file says about them."""

    system: str
    answers: tuple[Answer, ...]
    format: str = "table"
    file: str = ""  # the name alone, never the folder
    checksum: str = ""
    stated_score: float | None = None  # the file's own headline, as a fraction
    judge_model: str | None = None
    retrieval_budget: int | None = None  # memories a question
    unmatched: tuple[str, ...] = ()  # places of rows that match no item
    repeated: tuple[str, ...] = ()  # places of rows set aside because their item has another
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # as a corpus's


@dataclass(frozen=True, slots=True)
class Case:
    """What a judge is asked: is `candidate` a right answer to `item`?"""

    id: int
    item: Item
    candidate: str
    evidence: str = ""


@dataclass(frozen=True, slots=True)
class Verdict:
    """One judging of one case."""

    case_id: int
    outcome: Outcome
    repeat: int = 0
    cause: str | None = None  # why it is unscored, as a short fixed phrase
    reply: str | None = None  # a rule judge's reason; a model's reply is found through `call_key`
    call_key: str | None = None
    score: float | None = None
    builtin_outcome: Outcome | None = None  # our parser's reading, where the user's rule gave `outcome`


@dataclass(frozen=True, slots=True)
class Flag:
    """A suspicion about a gold answer: a detector's signal, or an item's place in the ranking."""

    item_id: str
    score: float
    kind: str
    reason: str
    quote: str = ""  # the turn that shows it, with its id, date and speaker
    proposed_gold: str = ""
    proposed_evidence: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Correction:
    """A decision about a gold answer."""

    item_id: str
    action: Action
    gold: str = ""  # for `replace` and `add`
    evidence: tuple[str, ...] = ()
    reason: str = ""
    source: str = ""  # who or what decided
    proposal: str = ""  # unreviewed, and may be a remark rather than an answer
    was: str | None = None  # the gold it was decided about, where known


@dataclass(frozen=True, slots=True)
class Rate:
    """A fraction, its 95% interval, and the number of scored answers behind it."""

    value: float
    low: float
    high: float
    n: int
