"""What an item's group tells about it: who speaks, what each has said, and the other items' golds."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from judgeaudit import facts
from judgeaudit.probes.lexicon import stock
from judgeaudit.probes.subject import Subject
from judgeaudit.records import Conversation, Corpus, Item, Turn

NEIGHBOURS = 300
"""How many of a group's items lend their golds to the others. The limit keeps time linear in a huge group."""


@dataclass
class Group:
    """It keeps the words of a conversation, never the conversation."""

    speakers: tuple[str, ...] = ()
    vocabulary: dict[str, frozenset[str]] = field(default_factory=dict)  # stems, by speaker
    neighbours: dict[tuple[str, str], list[Subject]] = field(default_factory=dict)  # by `frame`

    def has_said(self, text: str, speakers: Sequence[str] = ()) -> bool:
        """Whether one of the speakers (by default, anyone) has used every content word of `text`."""
        wanted = facts.stems(text)
        return bool(wanted) and any(
            said.issuperset(wanted)
            for name, said in self.vocabulary.items()
            if not speakers or name in speakers
        )


def frame(subject: Subject) -> tuple[str, str] | None:
    """What two questions must share for the gold of one to pass as an answer to the other."""
    question = subject.question
    if subject.date:
        return ("date", subject.date.period.granularity) if subject.date.period else None
    if question.form == "amount":
        return " ".join(question.words[:2]), question.noun
    if question.form != "what":
        return None if question.form == "when" else (question.form, subject.shape)
    if question.noun:
        return facts.stem(question.noun), subject.shape
    return (
        None if question.verb in stock("loose verbs") or not question.verb else (question.verb, subject.shape)
    )


def subjects(corpus: Corpus) -> Iterator[Subject]:
    """The corpus's items in order. A group is read when its first item comes, and let go after its last."""
    members: dict[str, list[Item]] = defaultdict(list)
    for item in corpus.items:
        members[item.group or item.id].append(item)
    under_way: dict[str, Iterator[Subject]] = {}
    for item in corpus.items:
        key = item.group or item.id
        if key not in under_way:
            under_way[key] = _read_group(corpus, members[key])
        yield next(under_way[key])
        if item is members[key][-1]:
            del under_way[key]


def _read_group(corpus: Corpus, items: list[Item]) -> Iterator[Subject]:
    group = _group(corpus.conversations.get(items[0].group))
    cited: list[tuple[Turn, ...]] = [tuple(corpus.cited(item)) for item in items]
    first = [Subject(item, group, turns) for item, turns in zip(items[:NEIGHBOURS], cited, strict=False)]
    for subject in first if len(items) > 1 else ():
        if _can_lend(subject) and (shared := frame(subject)):
            group.neighbours.setdefault(shared, []).append(subject)
    yield from first
    for index in range(NEIGHBOURS, len(items)):
        yield Subject(items[index], group, cited[index])


def _group(conversation: Conversation | None) -> Group:
    if conversation is None:
        return Group()
    tokens: dict[str, set[str]] = defaultdict(set)
    for turn in conversation.turns:
        tokens[turn.speaker].update(turn.shown.split())
    vocabulary = {
        speaker: frozenset(stem for token in found for stem in facts.stems(token))
        for speaker, found in tokens.items()
    }
    return Group(conversation.speakers, vocabulary)


def _can_lend(subject: Subject) -> bool:
    return (
        subject.item.answerable
        and bool(subject.news)
        and subject.english
        and not subject.open_ended
        and not subject.gold.lower().startswith("since ")  # which takes in every later date
        and subject.question.form not in ("yes-no", "choice")
        and len(subject.gold) < 100
    )
