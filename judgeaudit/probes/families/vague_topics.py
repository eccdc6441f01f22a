"""The family that keeps only what the gold is about."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.families.vague_classes import check_blurrable, vague_class
from judgeaudit.probes.family import Draft, built_in
from judgeaudit.probes.lexicon import stock, topics
from judgeaudit.probes.statement import framed
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.wording import (
    listing,
)


@built_in("vague-topic", "vague")
def vague_topic(subject: Subject, rng: Random) -> Iterator[Draft]:
    """Only what the gold is about: "something to do with music", or that one of two came first."""
    if subject.question.form == "choice" and not set(stock("order cues")).isdisjoint(subject.question.words):
        yield Draft(rng.choice(stock("vague orders")), "left out which came first")
        return
    check_blurrable(subject)
    if subject.question.form == "feeling":
        yield Draft(rng.choice(stock("vague feelings")), "kept only that there was a feeling")
        return
    # A topic that names a word of the gold would give most of a short one away.
    given = set(subject.news) if len(subject.news) < 3 else set()
    about = [topic for topic in _topics(subject, rng) if given.isdisjoint(facts.stems(topic))]
    if subject.parts and len(about) > 1 and about[1] in subject.topics and " and " not in about[0] + about[1]:
        about.insert(0, listing(about[:2]))
    for topic in about:
        phrase = _wording(subject, topic, rng).format(topic)
        for text in [phrase] if subject.described else framed(subject, phrase):
            yield Draft(text, f"kept only the topic, {topic}")


def _topics(subject: Subject, rng: Random) -> list[str]:
    """The gold's own topics. The question's stand in only where they surely cover the gold too."""
    question = subject.question
    if subject.described:
        return subject.question_topics or [
            topic for topic, _ in topics(facts.words(subject.gold)).most_common(1)
        ]
    if subject.shape == "name" and question.form in ("who", "where"):
        return []
    science = [topic for topic in subject.question_topics[:1] if topic in stock("sciences")]
    if subject.topics and not subject.personal:
        # In a technical question, an everyday word of the gold is likely to have another sense.
        return (
            [topic for topic in subject.topics if topic in subject.question_topics] + science + subject.topics
        )
    if subject.topics or any(vague_class.make(subject, rng)):
        return subject.topics
    if not subject.personal:
        return science
    return [] if question.wants_name or subject.shape == "name" else subject.question_topics[:1]


def _wording(subject: Subject, topic: str, rng: Random) -> str:
    question = subject.question
    if question.form == "where" and topic == "the human body":
        return "In one particular part of {}"
    if question.form == "where" and topic == "biology":
        return "In one particular structure within the organism"
    if question.form == "what" and not subject.personal:
        if question.wants_sort and question.noun:
            return f"One of the common types of {question.noun}"
        if not set(question.words).isdisjoint(("called", "known", "term", "name")):
            return "It goes by a specific name to do with {}"
    if subject.described:
        return "I'd go for whatever suits you best when it comes to {}."
    if question.form in ("why", "how", "who", "where"):
        return rng.choice(stock(f"vague {question.form}"))
    return rng.choice(stock("vague several" if subject.parts else "vague what"))
