"""The family that keeps the sort of thing the gold is, and loses the thing."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.broader import classes, of_phrase
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.lexicon import stock
from judgeaudit.probes.shapes import head_of, shape_of
from judgeaudit.probes.statement import be_for, description, have_for, told, with_ending, with_object
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.verbs import base_of, inflected
from judgeaudit.probes.wording import PREPOSITIONS, sentence, words

_DEED = re.compile(
    r"(?P<opening>(?:(?:I|he|she|they|you|by|to) )?)(?P<verb>[a-z]+) "
    r"(?P<link>(?:(?:to|on|in|into|at|up|out|for) )?)(?P<object>.+)",
    re.I,
)
_WHO_DID = re.compile(r"who (?:is the \w+ (?:that|who) )?(\w+) (.+)", re.I)
_ORIGIN = re.compile(r"\b(?:name|term|word|phrase|saying|idea|legend|story)\b.* (?:come from|originate)")


def check_blurrable(subject: Subject) -> None:
    if subject.polarity is not None or subject.question.form in ("yes-no", "choice"):
        raise Unfit("the question gives the options")
    if subject.date or subject.quantity or subject.question.form in ("when", "amount"):
        raise Unfit("the question asks for a date or a number")


@built_in("vague-class", "vague")
def vague_class(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A broader class for a thing, a place or a person: "a stringed instrument" for a cello."""
    question = subject.question
    if _is_episode(subject):
        yield Draft("That happens partway through the series.", "left out the episode")
        return
    if question.form == "when":
        yield from _eras(subject)
    check_blurrable(subject)
    if subject.described:
        return
    yield from _deeds(subject)
    for broader in classes(subject) if question.form in ("what", "where", "who") else ():
        yield Draft(_in_words(subject, broader), f"widened to {broader}")
    if question.form == "where" and _ORIGIN.search(question.text) and "unknown" not in subject.gold:
        yield Draft("It goes back to much older usage, and caught on over time.", "left out the source")


def _is_episode(subject: Subject) -> bool:
    """Whether the gold is a part of a story, as a name that answers "when does she find out" is."""
    question = subject.question
    asks = re.match(r"when do(?:es)? (?!you |.* (?:take place|comes? (?:on|out)))", question.text, re.I)
    titled = subject.shape == "name" and (bool(asks) or question.noun == "episode")
    counted = question.form == "when" and bool(
        re.search(r"\b(?:season \w+|\w+(?:st|nd|rd|th) season|episode)\b", subject.gold, re.I)
    )
    return (titled or counted) and not (subject.accepted_dates or subject.personal)


def _eras(subject: Subject) -> Iterator[Draft]:
    """A time that no calendar date gives: "during a major war"."""
    spans = [f"during {term.kind.broader}" for term in subject.terms if term.kind.nouns[0] in stock("times")]
    if re.search(r"\bB\.?C|^[1-4]\d\d(?: AD| CE)?$", subject.gold):
        spans = ["back in ancient times"]
    elif subject.accepted_dates or subject.quantity:
        return
    for span in spans:
        yield Draft(with_ending(subject, span) or sentence(f"that {subject.be} {span}"), f"widened to {span}")


def _deeds(subject: Subject) -> Iterator[Draft]:
    """The gold's own verb with a broader object: "joined a community organization"."""
    found = _DEED.fullmatch(subject.gold)
    if not found or subject.parts or (subject.shape in ("name", "prepositional") and not found["opening"]):
        return
    verb = base_of(found["verb"].lower())
    if (
        not verb
        or subject.shape == "phrase"
        or len(words(subject.gold)) > 12
        or shape_of(found["object"]) in ("gerund", "prepositional")
    ):
        return
    for broader in of_phrase(subject, found["object"]):
        action = f"{verb} {found['link']}{broader}"
        opening = "You " if found["opening"] == "I " else found["opening"]
        whole = told(subject, subject.clause and subject.clause.with_action(action))
        yield Draft(
            whole or sentence(f"{opening}{found['verb']} {found['link']}{broader}"), f"widened to {broader}"
        )


def _in_words(subject: Subject, broader: str) -> str:
    question = subject.question
    if question.form == "where":
        return _located(subject, broader)
    if question.form == "who" and (done := _done_by(subject, broader)):
        return done
    if broader.endswith((" name", " title")) and question.noun != "name":
        thing = f"the {question.noun}" if question.noun in stock("works") + stock("organizations") else "it"
        return sentence(f"{thing} {have_for(subject)} {broader}")
    if not question.wants_name and (whole := with_object(subject, broader)):
        return whole
    many = bool(subject.parts) or broader.startswith("a few ")
    name, several = description(subject)
    repeats = facts.stem(head_of(broader)) in facts.stems(name)
    if (
        name
        and several == many
        and not (repeats or question.wants_name or question.wants_sort or name.startswith("what "))
    ):
        return sentence(f"{name} {be_for(subject, several)} {broader}")
    return sentence(broader if many else ("it was " if subject.be == "was" else "it's ") + broader)


def _located(subject: Subject, broader: str) -> str:
    """The class as a place: "Ada moved somewhere in Europe", "It's under a piece of furniture"."""
    place = re.sub(r"^a (?:city|state|country) in", "somewhere in", broader)
    clause = subject.clause
    if place.startswith("something "):
        return sentence(f"it {subject.be} of {place.removeprefix('something ')} origin")
    if clause and clause.stranded() is not None:
        return with_object(subject, place) or sentence(place)
    if not place.startswith("somewhere"):
        first = words(subject.gold.lower())[0]
        moves = subject.verb in ("go", "move", "travel")
        link = "on" if "island" in place else "at" if subject.personal or "local" in place else "in"
        place = f"{first if first in PREPOSITIONS else 'to' if moves else link} {place}"
    return with_ending(subject, place) or sentence(place)


def _done_by(subject: Subject, broader: str) -> str | None:
    """The passive that answers "who wrote it" without a name."""
    found = _WHO_DID.fullmatch(subject.question.text.rstrip("?. "))
    verb = base_of(found[1].lower(), "past", "present") if found else ""
    if not found or subject.personal or verb not in stock("making verbs"):
        return None
    thing = found[2]
    plain = len(thing.split()) <= 4 and PREPOSITIONS.isdisjoint(words(thing)) and not thing.endswith("s")
    if verb in ("play", "voice"):
        thing = "that role" if "act" in broader else ""
    elif verb == "sing" or not (plain and (thing.startswith("the ") or subject.question.text[0].isupper())):
        thing = "it"
    return sentence(f"{thing} {subject.be} {inflected(verb, 'participle')} by {broader}") if thing else None
