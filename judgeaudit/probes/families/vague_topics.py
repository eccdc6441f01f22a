"""The family that keeps only what the gold is about."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from random import Random

from judgeaudit import facts
from judgeaudit.probes.broader import nearby, shared_classes
from judgeaudit.probes.families.vague_classes import check_blurrable, vague_class
from judgeaudit.probes.family import Draft, built_in
from judgeaudit.probes.lexicon import Gist, class_of, find_terms, gist, on_topic, stock, topics
from judgeaudit.probes.shapes import head_of
from judgeaudit.probes.statement import (
    asked_for,
    be_for,
    description,
    have_for,
    told,
    with_ending,
    with_object,
    worded,
)
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.verbs import inflected
from judgeaudit.probes.wording import FUNCTION_WORDS, indefinite, is_plural, sentence, singulars

_LATE_NOUN = re.compile(
    r"(?<=\w )(?:(?P<determiner>an?|the|his|her|their|my) )?(?P<noun>[a-z]{3,})(?=$|[,;.]| (?P<next>\w+))"
)
# What someone did "after the concert" need have nothing to do with music.
_CIRCUMSTANCE = re.compile(r" (?:after|before|besides|since|and (?:his|her|their|my)) ")
_INSIDE = {
    "the human body": "a specific region of the body",
    "biology": "a specialized internal structure",
}


@built_in("vague-topic", "vague")
def vague_topic(subject: Subject, rng: Random) -> Iterator[Draft]:
    """Only the gold's topic or tone: "Ada spent time outdoors" for a walk up a hill."""
    if subject.question.form == "choice":
        yield from _shared_by_the_options(subject)
    check_blurrable(subject)
    if subject.described:
        yield from _suggestion(subject, rng)
        return
    yield from _tone(subject)
    found, noun = _topics(subject), subject.question.noun
    fresh = [topic for topic in found[:1] if topic not in subject.question_topics]
    if any(vague_class.make(subject, rng)):  # which says more than the later choices would
        suits = subject.personal and subject.shape != "name" and noun in ("", *stock("open nouns"))
        yield from _on_topics(subject, fresh if suits else [], rng)
        return
    yield from _on_topics(subject, fresh, rng)
    yield from _on_details(subject, _side_details(subject), rng)
    yield from _on_topics(subject, found, rng)
    asked = _on_topics(subject, _topics_of_the_question(subject), rng)
    near = _on_details(subject, nearby(subject), rng)
    yield from chain(near, asked) if len(subject.news) < 5 else chain(asked, near)


def _suggestion(subject: Subject, rng: Random) -> Iterator[Draft]:
    """Advice that recalls the asker's interest, and nothing of what the gold wants made of it."""
    found = topics(facts.words(subject.item.question) * 3 + facts.words(subject.gold))
    for topic, _ in found.most_common(1):
        yield Draft(
            worded(subject, "vague preferences", gist(topic).about, rng), f"kept only the topic, {topic}"
        )


def _shared_by_the_options(subject: Subject) -> Iterator[Draft]:
    """A description that fits both of "which came first, A or B?"."""
    question = subject.question
    if len(question.options) != 2 or not question.noun or "first" not in question.words:
        return
    first, second = (topics(facts.words(option)) for option in question.options)
    shared = [topic for topic in first if topic in second and topic not in topics([question.noun])]
    for topic in shared:
        yield Draft(f"The {gist(topic).adjective} {question.noun} came first.", "fits both options")
    for broader in shared_classes(subject, *question.options):
        link = "involved" if question.noun == "event" and "event" not in broader else "was"
        yield Draft(f"The earlier one {link} {broader}.", "fits both options")


def _tone(subject: Subject) -> Iterator[Draft]:
    """Whether a feeling or an opinion was good or bad."""
    tone = {"pleasant": "positive", "unpleasant": "negative"}.get(subject.mood)
    if tone and subject.shape != "name" and (text := _in_a_tone(subject, tone)):
        yield Draft(text, f"kept only that it was {tone}")


def _in_a_tone(subject: Subject, tone: str) -> str | None:
    question, clause = subject.question, subject.clause
    if clause and clause.asking in ("how", "what") and clause.aux in ("do", "does", "did"):
        if subject.verb == "describe":
            return with_ending(subject, f"in {tone} terms") or f"In fairly {tone} terms."
        if subject.verb == "say" and clause.rest[:1] == ("about",):
            return told(subject, replace(clause, rest=(f"something {tone}", *clause.rest)))
        link = clause.rest[0] if clause.rest else "about"
        if subject.verb in ("feel", "think") and link in ("about", "after", "when", "while"):
            rest = (f"a generally {tone} feeling", *(clause.rest or ("about it",)))
            return told(subject, replace(clause, verb="have", rest=rest))
    if question.words[:2] in (("how", "was"), ("how", "is")) and len(subject.news) < 4:
        return f"It {subject.be} on the {tone} side overall."
    felt = "feeling" if question.form == "feeling" else "reaction" * (question.noun in stock("opinion cues"))
    return f"It {subject.be} a {tone} {felt} overall." if felt else None


def _topics(subject: Subject) -> list[str]:
    """The gold's own topics. In a technical question an everyday word often has another sense."""
    question = subject.question
    if question.form in ("who", "where", "feeling") or (
        subject.shape == "name" and question.noun in stock("works")
    ):
        return []
    if not subject.personal:
        return [topic for topic in subject.topics if topic in (*subject.sure_topics, *stock("sciences"))]
    head = topics([head_of(subject.gold)] * (subject.shape == "phrase" and not subject.parts))
    found = [topic for topic in subject.topics if topic not in _INSIDE]
    return sorted(found, key=lambda topic: topic not in head)


def _topics_of_the_question(subject: Subject) -> list[str]:
    """Those that surely cover the gold too."""
    question = subject.question
    if question.form == "where":
        within = subject.shape != "name" and "animals" not in subject.question_topics
        inside = [topic for topic in subject.question_topics[:1] if topic in _INSIDE and within]
        return subject.topics if subject.personal and subject.shape != "prepositional" else inside
    if (
        question.form in ("who", "feeling")
        or subject.shape == "name"
        or (subject.personal and len(subject.news) < 2)
    ):
        return []
    only = subject.personal and len(subject.question_topics) == 1
    found = subject.sure_topics or (subject.question_topics if only else [])
    main = topics(facts.words(f"{_CIRCUMSTANCE.split(question.text)[0]} {subject.gold}"))
    return [topic for topic in found if topic in main]


def _side_details(subject: Subject) -> Iterator[str]:
    """What the gold mentions in passing: "the audience" in "ask what the audience likes"."""
    main = re.split(r" (?:like|such as|including) ", subject.gold)[0]  # an example is too slight a detail
    for found in _LATE_NOUN.finditer(main) if len(subject.news) > 2 and not subject.parts else ():
        noun, determiner = found["noun"], (found["determiner"] or "").replace("my", "your")
        listed = topics([noun]) or find_terms(noun) or class_of(noun, "everyday", "reference")
        ends = not found["next"] or found["next"] in FUNCTION_WORDS - {"of"}
        if listed and ends and (determiner or noun.endswith("s")) and facts.stem(noun) in subject.news:
            yield f"{determiner} {noun}".strip()


def _on_details(subject: Subject, details: Iterator[str], rng: Random) -> Iterator[Draft]:
    if subject.question.form in ("what", "why", "how") and len(subject.gold.split()) <= 20:
        for detail in details:
            yield Draft(_about(subject, detail, rng), f"kept only a side detail, {detail}")


def _on_topics(subject: Subject, found: list[str], rng: Random) -> Iterator[Draft]:
    given = topics([subject.question.noun])  # "the recipe had to do with food" says nothing
    for topic in (topic for topic in found if topic not in given):
        placed = subject.question.form == "where" and (topic in _INSIDE or on_topic("things", topic))
        text = _somewhere(subject, topic) if placed else _in_words(subject, gist(topic), rng)
        # A wording that names a word of a short gold would give most of it away.
        if len(subject.news) > 2 or set(subject.news).isdisjoint(facts.stems(f"{text} {topic}")):
            yield Draft(text, f"kept only the topic, {topic}")


def _in_words(subject: Subject, said: Gist, rng: Random) -> str:
    """The topic as an action, a thing or a subject, whichever the question asks for."""
    question, clause = subject.question, subject.clause
    if not subject.personal:
        return _about(subject, said.about, rng)
    acted = subject.shape in ("gerund", "verbal") or subject.gold.lower().startswith("by ")
    if question.form == "how" and acted and subject.verb not in stock("opinion cues"):
        by = f"mainly by {inflected(said.action, 'gerund')}"
        return with_ending(subject, by) or sentence(by)
    if question.form == "what" and clause and not question.wants_name:
        if clause.asking == "what" and (whole := told(subject, clause.with_action(said.action))):
            return whole
        if (thing := _thing(subject, said)) and (whole := with_object(subject, thing)):
            return whole
    concrete = subject.shape in ("phrase", "gerund") and len(subject.news) < 4 and not subject.parts
    if question.form == "what" and concrete and not description(subject)[0].startswith("the "):
        return f"It {subject.be} something {said.adjective}."
    return _about(subject, said.about, rng)


def _somewhere(subject: Subject, topic: str) -> str:
    place = f"at {indefinite(gist(topic).adjective)} place" if subject.personal else f"in {_INSIDE[topic]}"
    return with_ending(subject, place) or sentence(place)


def _thing(subject: Subject, said: Gist) -> str:
    """The question's noun under the topic's adjective: "an educational event", "something musical"."""
    noun, clause = asked_for(subject), subject.clause
    if not noun and clause:
        if subject.verb not in stock("things cues") or subject.shape != "phrase":
            last = clause.stranded() == len(clause.rest) or not clause.rest
            return f"something to do with {said.about}" if last and not subject.parts else ""
        return f"a few {said.adjective} things" if subject.parts else f"something {said.adjective}"
    noun = noun.removeprefix("new ")
    if set(singulars(noun)).isdisjoint(stock("open nouns")):
        return ""
    return f"some {said.adjective} {noun}" if is_plural(noun) else indefinite(f"{said.adjective} {noun}")


def _about(subject: Subject, matter: str, rng: Random) -> str:
    """A sentence that says what the answer has to do with."""
    if subject.question.form == "why":
        whole = with_ending(subject, f"for reasons to do with {matter}")
        return whole if whole and rng.random() < 0.5 else worded(subject, "vague reasons", matter, rng)
    if (clause := subject.clause) and clause.asking == "what" and subject.verb in ("say", "write"):
        return told(subject, replace(clause, rest=(f"something about {matter}",))) or matter
    name, several = description(subject)
    question = subject.question
    if not name or name.startswith("what ") or question.wants_name or question.wants_sort:
        return worded(subject, "vague topics", matter, rng)
    if not set(singulars(question.noun)).isdisjoint(stock("messages")):
        return sentence(f"{name} {be_for(subject, several)} mostly about {matter}")
    return sentence(f"{name} {'mostly ' * several}{have_for(subject, several)} to do with {matter}")
