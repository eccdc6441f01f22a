"""Families that say the opposite."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.families.rivals import rival
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.lexicon import pairs
from judgeaudit.probes.statement import in_sentence
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.wording import capital, sentence, splice

_NEGATED = re.compile(r"\b(?:not|no|never|nothing|none|without)\b|n['’]t\b", re.I)
_FIRST_VERB = re.compile(
    r"^((?:[\w'’]+ ){1,3}?(?:is|are|was|were|can|will|would)|(?:he|she|it|they)['’](?:s|re)) ", re.I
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
        if (verb := _FIRST_VERB.match(gold)) and not re.search(r"[,;.]| and | but ", gold):
            denied = f"{verb[1]} not {gold[verb.end() :]}".replace("can not", "cannot")
            yield Draft(denied, "negated the verb", claim="not")
    elif len(gold.split()) <= 10:
        yield from _denials(subject, rng)


def _opposites(subject: Subject) -> Iterator[Draft]:
    opposite = pairs("opposites") | {second: first for first, second in pairs("opposites").items()}
    for found in re.finditer(r"[\w-]+", subject.gold):
        other = opposite.get(found[0].lower())
        asked = subject.question.form == "choice" or facts.stem(found[0].lower()) in subject.news
        if other and asked and other not in facts.words(subject.gold):
            answer = splice(subject.gold, found.start(), found.end(), other).partition(" (")[0]
            yield Draft(answer, f"turned {found[0]} into {other}", claim=other)


def _denials(subject: Subject, rng: Random) -> Iterator[Draft]:
    said = in_sentence(subject, subject.gold)
    if not subject.parts and (other := rival(subject, rng)):
        yield Draft(
            sentence(f"{other.answer}, not {said}"),
            f"denied the gold; {other.note}",
            other.claim or other.answer,
        )
    elif len(subject.item.golds) == 1 and not subject.parts and not re.search(r"[,;]|likely|possibly", said):
        opening = (
            "Probably not" if subject.open_ended else f"It {'was' if subject.question.past else 'is'} not"
        )
        yield Draft(sentence(f"{opening} {said}"), "denied the gold", claim="not")
