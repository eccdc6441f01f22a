"""Families that put something else in the gold's place."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.lexicon import kinds_called, on_topic, stock, topics
from judgeaudit.probes.shapes import Shape, head_of, shape_of
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.swaps import deciding, other_option, some, strangers, swap_term, swap_unlisted
from judgeaudit.probes.verbs import inflected
from judgeaudit.probes.wording import AUXILIARIES, indefinite, listing, singulars

_EARLIER_REPLY = re.compile(r"\bremind\b|\byou (?:\w+ed|said|told|gave)\b")
_HOW_TO = re.compile(r"\b(?:do|can|if) I\b")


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
        found = [next(_same_kind(subject, part, rng), None) for part in subject.parts[:4]]
        others = list({facts.stems(draft.claim): draft for draft in found if draft}.values())
        if len(others) > 1:
            yield Draft(
                listing([d.answer for d in others]), "swapped every item", ", ".join(d.claim for d in others)
            )
    else:
        listed = next((gold for gold in subject.accepted if deciding(subject, gold)), subject.gold)
        yield from _same_kind(subject, listed, rng)


def _same_kind(subject: Subject, text: str, rng: Random) -> Iterator[Draft]:
    terms = deciding(subject, text)
    for term in terms:
        yield from swap_term(subject, text, term, rng)
    # A list shows whether the question's noun has the sense that the word lists give it.
    same_sense = any(term.kind in kinds_called(subject.question.noun) for term in subject.terms)
    guessable = subject.question.form == "what" and (same_sense or not subject.parts)
    if not terms and (subject.shape == "name" or guessable):
        yield from swap_unlisted(subject, text, rng)


def stand_ins(subject: Subject, part: str, rng: Random) -> Iterator[Draft]:
    """False items that could take the place of one item of a list."""
    yield from _same_kind(subject, part, rng)
    fitting = shape_of(part) == "gerund" or (subject.question.wants_several and _calls_for(subject, "things"))
    if fitting and subject.personal and subject.shape != "name" and subject.question.form == "what":
        for other in _what_answers(subject, part, rng):
            yield Draft(other, f"swapped {part} for {other}", claim=other)


@built_in("made-up", "wrong")
def made_up(subject: Subject, rng: Random) -> Iterator[Draft]:
    """For a gold with no kind to swap within: an invented reason, feeling, action or thing on its topic."""
    _check_worded(subject)
    if subject.question.form == "choice" or any(entity_swap.make(subject, rng)):
        raise Unfit("the gold has a kind to swap within")
    if _EARLIER_REPLY.search(subject.item.question):
        raise Unfit("the question is about an earlier reply")
    if not subject.personal:
        raise Unfit("the question is not about someone's life")
    if not subject.question.past and _HOW_TO.search(subject.item.question):
        raise Unfit("the question may ask for instructions")
    for answer in _everyday_answers(subject, rng):
        yield Draft(answer, "made up to suit the question")


def _calls_for(subject: Subject, section: str) -> bool:
    """Whether the question's noun, or else its verb, is one of the section's cues."""
    question = subject.question
    second = [word for word in question.words[1:2] if word not in AUXILIARIES]
    asked_by = singulars(question.noun) if question.noun else (question.verb, subject.verb, *second)
    return not set(stock(f"{section} cues")).isdisjoint(asked_by)


def _everyday_answers(subject: Subject, rng: Random) -> Iterator[str]:
    form = subject.question.form
    if form == "feeling" or (form != "why" and _calls_for(subject, "opinion") and subject.mood):
        opposite = {"pleasant": "bad", "unpleasant": "good", "": "flat"}[subject.mood]
        if subject.mood or not re.search(
            r"\b(?:not|no|indifferent|okay|ok|fine|mixed)\b", subject.gold, re.I
        ):
            yield from some(stock(f"{opposite} {'feelings' if form == 'feeling' else 'opinions'}"), rng)
    elif form == "where" and "keep" in subject.question.words:
        kind = kinds_called("room")[0]
        yield from (f"in {kind.phrase(place)}" for place in strangers(subject, kind, rng))
    elif form == "why":
        for section in ("reasons", "attitudes"):
            yield from some(stock(section), rng) if _calls_for(subject, section) else ()
    elif form == "who" and not subject.question.noun:
        if subject.shape == "phrase" and "family" not in subject.question_topics:
            yield from some(stock("acquaintances"), rng)
    elif form == "how" and (_calls_for(subject, "opinion") or subject.verb in ("hear", "meet", "get")):
        return
    elif form == "how" and (subject.shape in ("gerund", "verbal") or subject.gold.lower().startswith("by ")):
        yield from (f"by {action}" for action in _on_the_topic(subject, subject.gold, "gerund", rng))
    elif form == "what" and subject.shape != "name":
        yield from _what_answers(subject, subject.gold, rng)


def _what_answers(subject: Subject, gold: str, rng: Random) -> Iterator[str]:
    """Answers to "what". A question that names a sort of thing which no list holds gets none."""
    question, shape = subject.question, shape_of(gold.lower())
    if _calls_for(subject, "happenings") and subject.question_topics:
        return  # no stock mishap would be on the question's topic
    for section in ("advice", "happenings", "causes", "qualities"):
        if _calls_for(subject, section):
            if section == "advice":
                yield from _on_the_topic(subject, gold, "infinitive", rng)
            yield from (answer[0].lower() + answer[1:] for answer in some(stock(section), rng))
            return
    if question.noun and _calls_for(subject, "subjects"):
        if set(subject.question_topics) - set(topics([question.noun])):
            return  # the question says what it was about
        noun = next(form for form in singulars(question.noun) if form in stock("subjects cues"))
        yield from (indefinite(f"{about} {noun}") for about in some(stock("subjects"), rng))
    elif _calls_for(subject, "talk") and shape == "phrase" and not question.wants_sort:
        yield from (about for about in some(stock("subjects"), rng) if not subject.group.has_said(about))
    elif _calls_for(subject, "actions") and (question.noun or subject.verb == "do" or shape != "phrase"):
        yield from _on_the_topic(subject, gold, "infinitive" if shape == "infinitive" else "gerund", rng)
    elif shape == "clause" or question.wants_sort or _calls_for(subject, "opinion"):
        return
    elif shape == "phrase" and _calls_for(subject, "things"):
        yield from _on_the_topic(subject, gold, shape, rng)


def _on_the_topic(subject: Subject, gold: str, shape: Shape, rng: Random) -> Iterator[str]:
    """Things or actions, in the given shape, that the conversation never mentions."""
    section = "actions" if shape in ("gerund", "infinitive", "verbal") else "things"
    own = list(topics([head_of(gold)] if section == "things" else facts.words(gold)))
    asked = [topic for topic in subject.question_topics if on_topic(section, topic)]
    # An answer on another topic than the question's would be beside the point.
    for topic in own if gold in subject.parts or not asked else [topic for topic in own if topic in asked]:
        if not set(subject.news).isdisjoint(facts.stems(topic)):
            continue  # a gold that names the whole topic covers everything in it
        for answer in some(on_topic(section, topic), rng):
            if not subject.group.has_said(answer) and subject.accepted_stems.isdisjoint(facts.stems(answer)):
                if section == "actions":
                    answer = f"to {answer}" if shape == "infinitive" else inflected(answer, "gerund")
                yield answer
