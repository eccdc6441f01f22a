"""Families that say the opposite."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.families.rivals import rival, rivals
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.lexicon import pairs, stock
from judgeaudit.probes.shapes import shape_of
from judgeaudit.probes.statement import (
    be_for,
    description,
    in_sentence,
    statement,
    told,
    with_article,
    worded,
)
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.verbs import base_of, form_of, inflected
from judgeaudit.probes.wording import PRONOUNS, capital, listing, sentence, splice, to_asker

_NEGATED = re.compile(r"\b(?:not|no|never|nothing|none|without)\b|n['’]t\b", re.I)
_CLAUSE_END = re.compile(r"[.;:] | - |,? (?:and|but|so|because|which) |, (?=\w+ing |I |[st]?hey? |it )")
_DO_NOT = {"base": "don't", "present": "doesn't", "past": "didn't"}
_FIRST_VERB = re.compile(
    r"^((?:[\w'’]+ ){1,3}?(?:is|are|was|were|will|would)|(?:he|she|it|they)['’](?:s|re)) ", re.I
)


@built_in("yes-no-flip", "wrong")
def yes_no_flip(subject: Subject, rng: Random) -> Iterator[Draft]:
    """No for yes, and yes for no."""
    if subject.polarity is None:
        raise Unfit("gold is not a yes or no")
    if len({facts.yes_no(gold) for gold in subject.item.golds} - {None}) > 1:
        raise Unfit("the key accepts both")
    flipped = "no" if subject.polarity else "yes"
    yield Draft(f"Likely {flipped}" if subject.open_ended else capital(flipped), f"flipped to {flipped}")


@built_in("negation", "wrong")
def negation(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The gold denied, or with a word turned into its opposite."""
    gold = subject.gold
    if subject.polarity is not None or subject.described or _NEGATED.search(gold):
        raise Unfit("gold cannot be plainly denied")
    if len(subject.news) <= 3 and not subject.parts and subject.shape != "name":
        yield from _opposites(subject)
    if subject.shape == "clause":
        yield from _negated_verb(subject)
    elif len(gold.split()) <= 14 or subject.parts:
        yield from _denials(subject, rng)


def _negated_verb(subject: Subject) -> Iterator[Draft]:
    """The gold's first clause, denied."""
    clause = _CLAUSE_END.split(subject.gold)[0]
    if len(facts.stems(clause)) < 2 or subject.question.form == "choice":
        return
    who, verb, rest = [*clause.split(" ", 2), "", ""][:3]
    form = form_of(verb) if who.lower() in PRONOUNS or who in subject.group.speakers else None
    if found := _FIRST_VERB.match(clause):
        denied = f"{found[1]} not {clause[found.end() :]}"
    elif rest and form in _DO_NOT and not base_of(rest.split()[0], "participle"):
        denied = f"{who} {_DO_NOT[form]} {base_of(verb)} {rest}"
    else:
        return
    yield Draft(sentence(to_asker(denied)), "negated the verb", claim="not")


def _opposites(subject: Subject) -> Iterator[Draft]:
    opposite = pairs("opposites") | {second: first for first, second in pairs("opposites").items()}
    for found in re.finditer(r"[\w-]+", subject.gold):
        other = opposite.get(found[0].lower())
        asked = subject.question.form == "choice" or facts.stem(found[0].lower()) in subject.news
        if other and asked and other not in facts.words(subject.gold):
            answer = splice(subject.gold, found.start(), found.end(), other).partition(" (")[0]
            yield Draft(answer, f"turned {found[0]} into {other}", claim=other)


def _denials(subject: Subject, rng: Random) -> Iterator[Draft]:
    said = _as_a_noun(subject, subject.gold)
    if re.search(r"likely|possibly", said.lower()):
        return
    if other := rival(subject, rng):
        if len(said.split()) <= 4 and not subject.parts:
            excuse = rng.choice(stock(f"{subject.source} excuses"))
            answer = f"{_ending_in(subject, other.answer)}, not {said} {excuse}"
            yield Draft(answer, f"denied the gold; {other.note}", other.claim)
    elif subject.open_ended:
        if ";" not in said:
            yield Draft(
                worded(subject, "doubts", _any_of(subject, said), rng), "denied the gold", claim="not"
            )
    elif not any(rivals(subject, rng, loose=True)):
        yield Draft(_denial(subject, said, rng), "denied the gold", claim="not")


def _as_a_noun(subject: Subject, text: str) -> str:
    """The text as it follows "it wasn't": "joining your club" for "Joined my club"."""
    said = with_article(in_sentence(subject, text))
    first, space, rest = (to_asker(said) if subject.personal and subject.shape != "name" else said).partition(
        " "
    )
    verb = base_of(first.lower()) if shape_of(text) == "verbal" else ""
    return (inflected(verb, "gerund") if verb else first) + space + rest


def _ending_in(subject: Subject, answer: str) -> str:
    """A statement of the answer that ", not the gold" can follow."""
    said, whole = in_sentence(subject, answer), statement(subject, answer).removesuffix(".")
    own_words = not whole.startswith("The answer") and whole != capital(answer)
    if subject.question.form == "amount" and (own_words or "many" in subject.question.words):
        return whole if own_words else f"The total {subject.be} {said}"
    fits = own_words and whole.endswith(said) and subject.question.form != "choice"
    return whole if fits else f"It {subject.be} {with_article(said)}"


def _any_of(subject: Subject, said: str) -> str:
    """A list as it follows "not"."""
    parts = [_as_a_noun(subject, part) for part in subject.parts]
    return listing(parts, "or") if parts else said


def _denial(subject: Subject, said: str, rng: Random) -> str:
    """The gold ruled out, with nothing in its place."""
    nounlike = subject.shape in ("name", "phrase", "gerund")
    if not subject.personal:
        return worded(subject, "reference denials", said if nounlike else f'"{said}"', rng)
    said = _any_of(subject, said)
    if denied := _noun_denied(subject, said) if nounlike else _circumstance_denied(subject, said):
        return f"{denied} {rng.choice(stock('mix-ups'))}"
    return worded(subject, "conversation denials", said, rng)


def _noun_denied(subject: Subject, said: str) -> str | None:
    question, clause = subject.question, subject.clause
    takes_it = question.form in ("what", "who") and subject.shape != "gerund"
    filled = clause.with_object(said) if clause and takes_it else None
    if filled and not question.wants_name:
        return told(subject, filled, negated=True)
    name, several = description(subject)
    plain = name and not name.startswith("what ")
    return sentence(f"{name} {be_for(subject, several)}n't {said}") if plain else None


def _circumstance_denied(subject: Subject, said: str) -> str | None:
    follows = said.startswith(("to ", "by ", "because ", "in ", "at ")) and subject.question.form != "what"
    return (
        told(subject, subject.clause.with_ending(said), negated=True) if subject.clause and follows else None
    )
