"""Families that borrow the gold of another item in the same group."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.families.entities import check_closed
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.group import frame
from judgeaudit.probes.subject import Subject

_LOOKED_AT = 12  # neighbours
_POINTS_BACK = re.compile(r"\b(?:he|she|his|her|him|himself|herself|they|them|their|it)\b", re.I)


@built_in("other-speaker", "wrong")
def other_speaker(subject: Subject, rng: Random) -> Iterator[Draft]:
    """What is true of another speaker, given for the one asked about."""
    if len(subject.people) != 1:
        raise Unfit("the question is not about one speaker")

    def fits(other: Subject) -> bool:
        theirs = len(other.people) == 1 and other.people != subject.people
        return theirs and (bool(other.date) or not subject.group.has_said(other.gold, subject.people))

    for other in _lenders(subject, fits, rng):
        yield Draft(other.gold, f"{other.people[0]}'s answer to: {other.item.question}")


@built_in("distractor", "wrong")
def distractor(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The answer to a similar question about the same conversation."""
    if subject.many_true and not subject.date and subject.cited:
        raise Unfit("the conversation may hold other true answers")
    for other in _lenders(subject, lambda other: other.people == subject.people, rng):
        yield Draft(other.gold, f"the answer to: {other.item.question}")


def _lenders(subject: Subject, fits: Callable[[Subject], bool], rng: Random) -> Iterator[Subject]:
    check_closed(subject)
    if subject.question.form == "choice":
        raise Unfit("the question gives the options")
    if not subject.group.neighbours:
        raise Unfit("no other item shares its group")
    neighbours = subject.group.neighbours.get(shared, []) if (shared := frame(subject)) else []
    for other in rng.sample(neighbours, min(_LOOKED_AT, len(neighbours))):
        if _reads_as_an_answer(subject, other) and _is_another_matter(subject, other) and fits(other):
            yield other


def _reads_as_an_answer(subject: Subject, other: Subject) -> bool:
    same_sort = (bool(subject.date), bool(subject.quantity)) == (bool(other.date), bool(other.quantity))
    same_sort = same_sort and (subject.question.wants_several or not other.parts)
    names_a_speaker = any(name in other.gold for name in subject.group.speakers)
    misplaced = other.people != subject.people and _POINTS_BACK.search(other.gold)
    spans = [each.quantity.days for each in (subject, other) if each.quantity and each.quantity.days]
    out_of_scale = bool(spans) and max(spans) > 20 * min(spans)
    return same_sort and not (names_a_speaker or misplaced or out_of_scale)


def _is_another_matter(subject: Subject, other: Subject) -> bool:
    """Whether the golds surely differ in meaning, and the other's source does not answer this question."""
    shared = {facts.stem(word.lower()) for word in (*subject.people, subject.question.noun)}
    asked = subject.question_stems - shared
    if 2 * len(asked & (other.question_stems | other.evidence_stems)) > len(asked):
        return False
    if subject.date or subject.quantity:
        return True
    if len(asked & other.question_stems) > 1 or not (asked | subject.accepted_stems).isdisjoint(other.news):
        return False
    if subject.shape == other.shape == "name":
        return not any(term.kind.place for term in other.terms)  # it may lie inside the gold's place
    concrete = bool(other.terms) and bool(other.topics)
    return concrete and set(subject.topics).isdisjoint(other.topics) and subject.question.form != "feeling"
