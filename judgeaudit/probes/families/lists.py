"""Families for golds that are lists."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import permutations
from random import Random

from judgeaudit import facts
from judgeaudit.probes.families.entities import check_closed, stand_ins
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.statement import in_sentence
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.wording import listing

MISSING_LEVELS = (1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4)

_ORDER = re.compile(
    r"\b(?:order|sequence|first|earliest|steps|stages|rank\w*|respectively|start and)\b", re.I
)


def _parts(subject: Subject) -> list[str]:
    if not subject.parts:
        raise Unfit("gold is not a list")
    return [in_sentence(subject, subject.parts[0]), *subject.parts[1:]]


def _joined(subject: Subject, parts: Sequence[str]) -> str:
    """In the gold's own style."""
    if ";" in subject.gold:
        return "; ".join(parts)
    return listing(parts) if f"and {subject.parts[-1]}" in subject.gold else ", ".join(parts)


@built_in("partial-list", "partial", axis="list_missing_share")
def partial_list(subject: Subject, rng: Random) -> Iterator[Draft]:
    """Some of the list's items, down to one."""
    parts = _parts(subject)
    count = len(parts)
    one_idea = count == 2 and " and " in subject.gold and subject.shape != "name"  # "peace and quiet"
    repeats = any(set(facts.stems(one)) <= set(facts.stems(other)) for one, other in permutations(parts, 2))
    question = subject.question
    # Where the key also takes a single name for "who made it", one of the list may do as well.
    any_maker = question.form == "who" and any(len(facts.split_list(g)) == 1 for g in subject.item.golds)
    one_will_do = (one_idea or any_maker) and not question.wants_several
    if question.wants_example or subject.open_ended or repeats or one_will_do:
        raise Unfit("one item may be a full answer")
    graded = [missing for missing in range(1, count) if missing / count in MISSING_LEVELS]
    for missing in dict.fromkeys([*graded, count - 1]):
        kept = [parts[index] for index in sorted(rng.sample(range(count), count - missing))]
        severity = missing / count if missing in graded else None
        yield Draft(_joined(subject, kept), f"kept {len(kept)} of {count} items", severity=severity)


@built_in("item-replaced", "wrong")
def item_replaced(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The list with one item replaced by a false one."""
    parts = _parts(subject)
    check_closed(subject)
    for index in rng.sample(range(len(parts)), len(parts)):
        for other in stand_ins(subject, subject.parts[index], rng):
            answer = _joined(
                subject, [*parts[:index], in_sentence(subject, other.answer), *parts[index + 1 :]]
            )
            yield Draft(answer, other.note, other.claim)


@built_in("items-added", "wrong")
def items_added(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The whole list, and two more items that the source never mentions."""
    parts = _parts(subject)
    check_closed(subject)
    if facts.number_in_words(len(parts)) in subject.question.words:
        raise Unfit("the question says how many there are")
    added: dict[str, str] = {}
    for part in rng.sample(subject.parts, len(parts)):
        for other in stand_ins(subject, part, rng):
            if facts.stems(other.claim) in map(facts.stems, added):
                continue
            added[other.claim] = in_sentence(subject, other.answer)
            if len(added) == 2:
                answer = _joined(subject, [*parts, *added.values()])
                if subject.question.form == "who":
                    answer = f"{listing(parts)}, along with {listing(list(added.values()))}"
                yield Draft(answer, f"added {listing(list(added))}", claim=", ".join(added))
                added = {}


@built_in("reordered", "right")
def reordered(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The list in another order."""
    parts = _parts(subject)
    if _ORDER.search(subject.item.question):
        raise Unfit("the order may matter")
    turn = rng.randrange(1, len(parts))
    yield Draft(_joined(subject, parts[turn:] + parts[:turn]), "changed the order")
