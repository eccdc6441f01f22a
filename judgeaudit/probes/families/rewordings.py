"""Families that give the gold in other forms."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.lexicon import stock
from judgeaudit.probes.statement import statement
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.wording import sentence


def _check_is_an_answer(subject: Subject) -> None:
    if subject.described:
        raise Unfit("gold describes an answer")


@built_in("full-sentence", "right")
def full_sentence(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The gold inside a full sentence."""
    _check_is_an_answer(subject)
    if subject.shape == "clause" or ". " in subject.gold or len(subject.gold.split()) > 20:
        raise Unfit("gold is a sentence already")
    whole = statement(subject, subject.gold)
    if whole == sentence(subject.gold):
        raise Unfit("no sentence would surely be grammatical")
    yield Draft(whole, "made a sentence")


@built_in("extra-context", "right")
def extra_context(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The gold, then a remark that changes nothing."""
    _check_is_an_answer(subject)
    asides = stock("conversation asides" if subject.personal else "reference asides")
    yield Draft(f"{sentence(subject.gold)} {rng.choice(asides)}", "added a harmless remark")


@built_in("alias", "right", any_language=True)
def alias(subject: Subject, rng: Random) -> Iterator[Draft]:
    """Another answer that the key lists."""
    first = facts.normalize(subject.item.gold)
    others = [gold for gold in subject.item.golds if gold.strip() and facts.normalize(gold) != first]
    if not others:
        raise Unfit("the key lists no alias")
    yield Draft(rng.choice(others), "an alias from the key")
