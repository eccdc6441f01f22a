"""Families that keep the sort of thing the gold is, or its topic, and lose the thing."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.lexicon import Kind, gender, kinds_called, role_for, stock, topics
from judgeaudit.probes.shapes import shape_of
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.swaps import deciding, is_head, is_person, names_a_pet
from judgeaudit.probes.wording import capital, indefinite, is_plural, listing, plural, title, words

_MEDIUM = r"(?:movies?|films?|tv show|show|tv series|series)"
_WORK = re.compile(rf".* (?:in|on) (?:the {_MEDIUM} )?(?P<work>[^?]+?)(?: {_MEDIUM})?\??")


def _check_blurrable(subject: Subject) -> None:
    if subject.polarity is not None or subject.question.form in ("yes-no", "choice"):
        raise Unfit("the question gives the options")
    if subject.date or subject.quantity or subject.question.form in ("when", "amount"):
        raise Unfit("the question asks for a date or a number")


@built_in("vague-class", "vague")
def vague_class(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A broader class for a thing, a place or a person: "a stringed instrument" for a cello."""
    if subject.question.form == "when" and subject.shape == "name" and _is_episode(subject):
        yield Draft("At a certain point as the story goes on", "left out the episode")
        return
    _check_blurrable(subject)
    if not subject.described:
        for broader in _classes_of_a_list(subject) if subject.parts else _classes(subject):
            yield Draft(capital(broader), f"widened to {broader}")


def _is_episode(subject: Subject) -> bool:
    """Whether a name answers a present-tense "when", as in "when does she find out"."""
    return (
        subject.question.words[1:2] in (("does",), ("do",))
        and not subject.accepted_dates
        and not subject.personal
    )


def _classes(subject: Subject) -> Iterator[str]:
    for gold in subject.accepted:
        bare = shape_of(gold) in ("name", "phrase", "prepositional")
        for term in deciding(subject, gold):
            asked = term.kind in kinds_called(subject.question.noun)
            whole = is_head(term, gold) and (bare or not term.start)
            if (asked or whole) and _is_broader(subject, term.kind):
                if term.plural:
                    yield _several(term.kind)
                elif subject.question.form == "where" and term.kind.place:
                    yield re.sub(r"^a (?:city|state|country) in", "somewhere in", term.kind.broader)
                else:
                    yield term.kind.broader
    if subject.shape == "name":
        yield from _roles(subject) if is_person(subject, subject.gold) else _nameless(subject)


def _is_broader(subject: Subject, kind: Kind) -> bool:
    """Rules out the question's own words, and "a wind instrument" for "what kind of instrument"."""
    found = facts.stems(kind.broader)
    full_answer = subject.question.wants_sort and found[-1] == facts.stem(subject.question.noun)
    return not subject.question_stems.issuperset(found) and not (
        full_answer and "popular" not in kind.broader
    )


def _roles(subject: Subject) -> Iterator[str]:
    if subject.personal:
        known = {"women": "a woman", "men": "a man"}.get(gender(subject.gold), "someone")
        if len(subject.people) == 1 and not set(subject.group.speakers) & set(words(subject.gold)):
            yield f"{known} that {subject.people[0]} has talked about"
        elif not subject.group.speakers:
            yield f"{known} whose name came up before"
        return
    role, work = role_for(subject.question.words), _WORK.fullmatch(subject.item.question)
    if role and work and role.broader.endswith("cast"):
        who = {"women": "an actress", "men": "an actor"}.get(gender(subject.gold), "someone")
        yield f"{who} from the cast of {title(work['work'])}"
    elif role:
        yield role.broader
    else:
        yield "a well-known figure of the time" if subject.question.past else "a fairly well-known figure"


def _nameless(subject: Subject) -> Iterator[str]:
    """What a name is the name of."""
    question, last = subject.question, (words(subject.gold) or [""])[-1].lower()
    kinds = [kind for kind in kinds_called(question.noun) if kind.named]
    if names_a_pet(subject):
        yield "a cute, fairly typical pet name"
    elif " " in subject.gold and last in stock("name endings") and last not in question.words:
        yield f"some {last} in the area" if is_plural(last) else f"{indefinite(last)} of some sort"
    elif len(kinds) == 1 and _is_broader(subject, kinds[0]):
        yield kinds[0].broader
    elif question.noun in stock("works") + stock("organizations") + stock("name endings"):
        yield f"one of the better-known {question.noun if is_plural(question.noun) else plural(question.noun)}"


def _classes_of_a_list(subject: Subject) -> Iterator[str]:
    found = [terms[0].kind for part in subject.parts if (terms := deciding(subject, part))]
    kinds = Counter(kind for kind in found if _is_broader(subject, kind))
    if len(kinds) == 2 == len(subject.parts):
        yield listing([kind.broader for kind in kinds])
    for kind, count in kinds.most_common(1):
        if count > 1:
            yield _several(kind) + (", among other things" if count < len(subject.parts) else "")
    if subject.question.form == "who" and not subject.personal:
        yield "a few fairly well-known people"
    elif names_a_pet(subject):
        yield "a few fairly typical pet names"
    elif subject.question.wants_several and not subject.topics:
        yield f"a few different {'kinds of ' * subject.question.wants_sort}{subject.question.noun}"


def _several(kind: Kind) -> str:
    """Turns "a city in Asia" into "some cities in Asia"."""
    found = re.fullmatch(r"an? (.*?\w+)((?: (?:of|in|to|working) .*)?)", kind.broader)
    return f"some {plural(found[1])}{found[2]}" if found else kind.broader


@built_in("vague-order", "vague")
def vague_order(subject: Subject, rng: Random) -> Iterator[Draft]:
    """For "which came first, A or B?": that one followed the other, but not which."""
    if subject.question.form != "choice" or set(stock("order cues")).isdisjoint(subject.question.words):
        raise Unfit("the question does not ask which of two came first")
    yield Draft(rng.choice(stock("vague orders")), "left out which came first")


@built_in("vague-topic", "vague")
def vague_topic(subject: Subject, rng: Random) -> Iterator[Draft]:
    """Only what the gold is about: "something to do with music"."""
    _check_blurrable(subject)
    if subject.question.form == "feeling":
        yield Draft(rng.choice(stock("vague feelings")), "kept only that there was a feeling")
        return
    # A topic that names a word of the gold would give most of a short one away.
    given = set(subject.news) if len(subject.news) < 3 else set()
    about = [topic for topic in _topics(subject, rng) if given.isdisjoint(facts.stems(topic))]
    if subject.parts and len(about) > 1 and about[1] in subject.topics and " and " not in about[0] + about[1]:
        about.insert(0, listing(about[:2]))
    for topic in about:
        yield Draft(_wording(subject, topic, rng).format(topic), f"kept only the topic, {topic}")


def _topics(subject: Subject, rng: Random) -> list[str]:
    """The gold's own topics. The question's stand in only where they surely cover the gold too."""
    question = subject.question
    if subject.described:
        return subject.question_topics or [
            topic for topic, _ in topics(facts.words(subject.gold)).most_common(1)
        ]
    if subject.shape == "name" and question.form in ("who", "where"):
        return []
    if subject.topics or next(iter(vague_class.make(subject, rng)), None):
        return subject.topics
    if not subject.personal:
        return [topic for topic in subject.question_topics[:1] if topic in stock("sciences")]
    return [] if question.wants_name or subject.shape == "name" else subject.question_topics[:1]


def _wording(subject: Subject, topic: str, rng: Random) -> str:
    question = subject.question
    if question.form == "where" and topic == "the human body":
        return "In one particular part of {}"
    if subject.described:
        return "I'd go for whatever suits you best when it comes to {}."
    if question.form in ("why", "how", "who", "where"):
        return rng.choice(stock(f"vague {question.form}"))
    return rng.choice(stock("vague several" if subject.parts else "vague what"))
