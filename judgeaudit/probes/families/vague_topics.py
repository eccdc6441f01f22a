"""The family that keeps only what the gold is about."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.families.vague_classes import check_blurrable, vague_class
from judgeaudit.probes.family import Draft, built_in
from judgeaudit.probes.lexicon import pairs, stock, topics
from judgeaudit.probes.statement import framed, worded
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.wording import AUXILIARIES, listing


@built_in("vague-topic", "vague")
def vague_topic(subject: Subject, rng: Random) -> Iterator[Draft]:
    """Only what the gold is about: "it involved music", or that one of two came first."""
    question = subject.question
    asks_which = question.form == "choice" and question.words[0] not in AUXILIARIES
    if asks_which and not set(stock("order cues")).isdisjoint(question.words):
        yield Draft(rng.choice(stock("vague orders")), "left out which came first")
        return
    check_blurrable(subject)
    if question.form == "feeling" or (question.form == "how" and question.verb == "describe"):
        yield Draft(rng.choice(stock("vague feelings")), "kept only that there was a feeling")
        return
    # A topic that names a word of the gold would give most of a short one away.
    given = set(subject.news) if len(subject.news) < 3 else set()
    about = [topic for topic in _topics(subject, rng) if given.isdisjoint(facts.stems(topic))]
    if question.form == "where":
        placeless = ("the human body",) if subject.personal else ("physics", "mathematics")
        about = [topic for topic in about if topic not in placeless]
    if subject.parts and len(about) > 1 and about[1] in subject.topics and " and " not in about[0] + about[1]:
        about.insert(0, listing(about[:2]))
    for topic in about:
        phrase = _wording(subject, topic, rng).format(topic)
        for text in [phrase] if subject.described else framed(subject, phrase):
            if text.startswith("Something"):
                text = worded(subject, "vague topics", topic, rng)
            yield Draft(text, f"kept only the topic, {topic}")


def _topics(subject: Subject, rng: Random) -> list[str]:
    """The gold's own topics. The question's stand in only where they surely cover the gold too."""
    question = subject.question
    if subject.described:
        return subject.sure_topics or subject.question_topics or [*topics(facts.words(subject.gold))]
    if subject.shape == "name" and question.form in ("who", "where"):
        return []
    if not subject.personal:
        return [] if any(vague_class.make(subject, rng)) else _sciences(subject)
    fresh = [topic for topic in subject.topics if topic not in topics([question.noun])]
    if fresh and question.form not in ("who", "where"):
        return sorted(fresh, key=lambda topic: topic not in subject.sure_topics)
    if any(vague_class.make(subject, rng)):
        return []
    if subject.topics or question.wants_name or subject.shape == "name":
        return subject.topics
    return subject.question_topics if len(subject.question_topics) == 1 else subject.sure_topics


def _sciences(subject: Subject) -> list[str]:
    """In a technical question an everyday word often has another sense, so one word seldom settles it."""
    found = {*subject.topics, *subject.question_topics}
    telling = topics([subject.question.noun, subject.gold.lower()]) if len(found) > 1 else found
    return subject.sure_topics or [topic for topic in telling if topic in stock("sciences")]


def _wording(subject: Subject, topic: str, rng: Random) -> str:
    question = subject.question
    if question.form == "where" and topic == "the human body":
        return "In one particular part of {}"
    if question.form == "where" and topic == "biology":
        return "In one particular structure within the organism"
    is_a_term = question.form == "what" and len(subject.news) < 3 and subject.shape == "phrase"
    if is_a_term and not subject.personal and (field := pairs("fields").get(topic.split()[-1])):
        return f"It's a well-known concept in {field}."
    if subject.described:
        return rng.choice(stock("vague preferences"))
    if question.form in ("why", "how", "who", "where"):
        return rng.choice(stock(f"vague {question.form}"))
    return rng.choice(stock("vague several" if subject.parts else "vague what"))
