"""Families that put something else in the gold's place."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.lexicon import find_terms, kinds_called, stock, topics
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.swaps import deciding, other_option, some, strangers, swap_term, swap_unlisted
from judgeaudit.probes.wording import capital, gerund, listing


def check_closed(subject: Subject) -> None:
    """Stops a family whose probe is wrong only if the gold is the one fair answer."""
    if subject.open_ended:
        raise Unfit("another answer may be as good")
    if subject.polarity is not None or subject.question.form == "yes-no":
        raise Unfit("the question asks for a yes or no")


def _check_worded(subject: Subject) -> None:
    check_closed(subject)
    if subject.date or subject.quantity or facts.find_times(subject.gold):
        raise Unfit("gold is a date or a number")


@built_in("entity-swap", "wrong")
def entity_swap(subject: Subject, rng: Random) -> Iterator[Draft]:
    """Another person, place or thing of the same kind, or the other option of a choice."""
    if subject.question.form == "choice":
        yield from other_option(subject)
        return
    _check_worded(subject)
    if subject.parts:
        yield from _all_parts_swapped(subject, rng)
        return
    for term in deciding(subject, subject.gold, subject.terms):
        if (
            len(subject.terms) == 1
            or subject.shape == "name"
            or not re.search(r"\b(?:and|or)\b|,", subject.gold)
        ):
            yield from swap_term(subject, subject.gold, term, rng)
    if subject.shape == "name" or subject.question.form == "what":
        yield from swap_unlisted(subject, subject.gold, rng, named=subject.shape == "name")


def stand_ins(subject: Subject, part: str, rng: Random) -> Iterator[Draft]:
    """False items that could take the place of one item of a list."""
    terms = find_terms(part, subject.question.noun)
    for term in deciding(subject, part, terms):
        if not subject.question_stems.issuperset(facts.stems(term.text)):
            yield from swap_term(subject, part, term, rng)
    if not terms:
        for draft in swap_unlisted(subject, part, rng, named=subject.shape == "name"):
            if not subject.group.has_said(draft.answer):
                yield Draft(draft.answer, draft.note, claim=draft.answer)


def _all_parts_swapped(subject: Subject, rng: Random) -> Iterator[Draft]:
    found = [draft for part in subject.parts[:4] if (draft := next(stand_ins(subject, part, rng), None))]
    others = {draft.claim: draft.answer for draft in found}
    if len(others) > 1:
        yield Draft(listing(list(others.values())), "swapped every item", claim=", ".join(others))


@built_in("made-up", "wrong")
def made_up(subject: Subject, rng: Random) -> Iterator[Draft]:
    """An everyday answer of the form asked for (a reason, a feeling, an action) on another topic."""
    _check_worded(subject)
    if subject.question.form == "choice" or not subject.personal:
        raise Unfit("the question is not about someone's life")
    for answer in _everyday_answers(subject, rng):
        if set(subject.topics).isdisjoint(topics(facts.stems(answer))):
            yield Draft(capital(answer), "made up to suit the question")


def _everyday_answers(subject: Subject, rng: Random) -> Iterator[str]:
    question = subject.question
    asked = {question.noun, question.verb, *question.words[:2]}
    if question.form == "feeling" or not asked.isdisjoint(stock("opinion cues")):
        if subject.mood:
            section = "feelings" if question.form == "feeling" else "opinions"
            yield from some(stock(f"{'bad' if subject.mood == 'pleasant' else 'good'} {section}"), rng)
    elif question.form == "where":
        kind = rng.choice(kinds_called("place"))
        yield from (f"at {kind.phrase(place)}" for place in strangers(subject, kind, rng))
    elif question.form in ("why", "how", "who"):
        yield from some(
            stock({"why": "reasons", "how": "methods", "who": "acquaintances"}[question.form]), rng
        )
    elif section := next(
        (s for s in ("advice", "causes", "happenings") if asked & set(stock(f"{s} cues"))), ""
    ):
        yield from some(stock(section), rng)
    elif subject.shape in ("gerund", "infinitive") or not asked.isdisjoint(stock("actions cues")):
        for action in some(stock("actions"), rng):
            yield f"to {action}" if subject.shape == "infinitive" else gerund(action)
    elif not asked.isdisjoint(stock("things cues")):
        yield from some(stock("things"), rng)
