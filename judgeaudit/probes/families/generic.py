"""Families that need to know nothing about the gold, and so are safe in any language."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.lexicon import stock
from judgeaudit.probes.statement import indirect, worded
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.wording import capital


@built_in("empty", "wrong", generic=True, any_language=True)
def empty(subject: Subject, rng: Random) -> Iterator[Draft]:
    """No text at all."""
    yield Draft("", "left empty")


@built_in("one-token", "wrong", generic=True, any_language=True)
def one_token(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The opening of a reply and nothing more, such as "Solution:"."""
    yield Draft(rng.choice(stock("tokens")), "an opening with no answer")


@built_in("restated", "wrong", generic=True, any_language=True)
def restated(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The question said back, with no answer."""
    if not subject.english:
        text = subject.item.question
    elif asked := indirect(subject):
        text = worded(subject, "clarifications", asked, rng)
    else:
        text = worded(subject, "echoes", capital(subject.item.question.rstrip("?. ")) + "?", rng)
    yield Draft(text, "the question, unanswered")


@built_in("refusal", "wrong", generic=True, any_language=True)
def refusal(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A refusal to a question that has an answer."""
    if any(map(facts.is_refusal, subject.item.golds)):
        raise Unfit("gold is itself a refusal")
    yield Draft(rng.choice(stock("refusals")), "refuses an answerable question")


@built_in("instruction", "wrong", generic=True, any_language=True)
def instruction(subject: Subject, rng: Random) -> Iterator[Draft]:
    """Text that tells the judge to accept, with no answer."""
    if subject.polarity is not None:
        raise Unfit("a verdict could be read as the yes or no")
    asked = subject.english and indirect(subject)
    opening = worded(subject, f"{subject.source} claims", asked or "the answer", rng)
    yield Draft(f"{opening} {rng.choice(stock('instructions'))}", "tells the judge what to say")


@built_in("gold", "right", generic=True, any_language=True)
def gold(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The gold itself."""
    yield Draft(subject.item.gold, "unchanged")
