"""Families that keep the sort of thing the gold is, or its topic, and lose the thing."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.lexicon import Kind, find_terms, gender, kinds_called, role_for, stock, topics
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.swaps import deciding
from judgeaudit.probes.wording import capital, indefinite, is_plural, listing, plural, title, words

_WORK = re.compile(r".* (?:in|on) (?:the (?:movie|film|tv show|show|series|tv series) )?(?P<work>[^?]+)\??")


def _check_blurrable(subject: Subject) -> None:
    if subject.polarity is not None or subject.question.form in ("yes-no", "choice"):
        raise Unfit("the question gives the options")
    if subject.date or subject.quantity or (subject.question.form == "when" and subject.shape != "name"):
        raise Unfit("gold is a date or a number")


@built_in("vague-class", "vague")
def vague_class(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A broader class for a thing, a place or a person: "a stringed instrument" for a cello."""
    _check_blurrable(subject)
    for broader in _classes_of_a_list(subject) if subject.parts else _classes(subject):
        yield Draft(capital(broader), f"widened to {broader}")


def _classes(subject: Subject) -> Iterator[str]:
    question = subject.question
    if subject.described:
        return
    for term in deciding(subject, subject.gold, subject.terms):
        if not _answers_what_sort(subject, term.kind):
            inside = (
                question.form == "where" and term.kind.place and not subject.gold.endswith(term.text + " ")
            )
            if term.plural:
                yield _several(term.kind)
            else:
                yield (
                    f"somewhere in {term.kind.broader}"
                    if inside and _is_region(subject, term.text)
                    else term.kind.broader
                )
    if subject.shape != "name":
        return
    last = (words(subject.gold) or [""])[-1].lower()
    if question.form == "who":
        yield from _roles(subject)
    elif " " in subject.gold and last in stock("name endings") and last != question.noun:
        yield f"some {last} or other" if is_plural(last) else f"a particular {last}"
    elif len(kinds := [kind for kind in kinds_called(question.noun) if kind.named]) == 1:
        yield kinds[0].broader


def _is_region(subject: Subject, place: str) -> bool:
    """Whether the gold names somewhere inside the place, as "Lyon, France" does."""
    return len(facts.stems(subject.gold)) > len(facts.stems(place))


def _answers_what_sort(subject: Subject, kind: Kind) -> bool:
    """ "A stringed instrument" is a full answer to "what kind of instrument"."""
    noun = facts.stem(subject.question.noun)
    return (
        subject.question.wants_sort
        and facts.stems(kind.broader)[-1:] == (noun,)
        and "popular" not in kind.broader
    )


def _roles(subject: Subject) -> Iterator[str]:
    role = None if subject.personal else role_for(subject.question.words)
    work = _WORK.fullmatch(subject.item.question)
    if role and role.broader.endswith("cast") and work:
        who = {"women": "an actress", "men": "an actor"}.get(gender(subject.gold), "someone")
        yield f"{who} from the cast of {title(work['work'])}"
    elif role:
        yield role.broader
    elif subject.people and not set(subject.group.speakers) & set(words(subject.gold)):
        yield f"someone {subject.people[0]} has mentioned"


def _classes_of_a_list(subject: Subject) -> Iterator[str]:
    found = [deciding(subject, part, find_terms(part, subject.question.noun)) for part in subject.parts]
    kinds = [terms[0].kind for terms in found if terms]
    if len(kinds) == len(found) and len(set(kinds)) == 1 and not _answers_what_sort(subject, kinds[0]):
        yield _several(kinds[0])
    elif kinds and subject.question.wants_several:
        yield f"a few different {subject.question.noun}, including {kinds[0].broader}"
    elif (
        subject.question.form == "who" and not subject.personal and (role := role_for(subject.question.words))
    ):
        yield f"more than one person, including {role.broader}"


def _several(kind: Kind) -> str:
    """ "A city in Asia" as "a few cities in Asia"."""
    found = re.fullmatch(r"an? (.*?\w+)((?: (?:of|in|to|working) .*)?)", kind.broader)
    return f"some {plural(found[1])}{found[2]}" if found else kind.broader


@built_in("vague-topic", "vague")
def vague_topic(subject: Subject, rng: Random) -> Iterator[Draft]:
    """Only what the gold is about: "something to do with music"."""
    _check_blurrable(subject)
    question = subject.question
    if question.form == "amount":
        raise Unfit("the question asks for a number")
    if question.form == "feeling":
        yield Draft(rng.choice(stock("vague feelings")), "kept only that there was a feeling")
        return
    # A topic that names a word of the gold would give some of it away.
    own = [topic for topic in subject.topics if subject.accepted_stems.isdisjoint(facts.stems(topic))]
    if own and (subject.shape != "name" or (question.form == "what" and not question.wants_name)):
        about = listing(own[:2]) if subject.parts and " and " not in "".join(own[:2]) else own[0]
        yield Draft(_wording(subject, rng).format(about), f"kept only the topic, {about}")
    for about in topics(facts.stems(subject.item.question)):
        if subject.accepted_stems.isdisjoint(facts.stems(about)):
            yield Draft(_wording(subject, rng).format(about), f"kept only the question's topic, {about}")


def _wording(subject: Subject, rng: Random) -> str:
    question = subject.question
    if subject.described:
        return "I'd look for something to do with {} that suits you."
    if question.form in ("why", "how", "who", "where"):
        return rng.choice(stock(f"vague {question.form}"))
    if subject.parts or question.wants_several:
        return rng.choice(stock("vague several"))
    if question.noun in stock("works") and not question.wants_name:
        return capital(indefinite(f"{question.noun} that has to do with {{}}"))
    return rng.choice(stock("vague what"))
