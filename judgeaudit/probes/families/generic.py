"""Families that need to know nothing about the gold, and so are safe in any language."""

from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.word_lists import stock


@built_in("empty", "wrong", generic=True)
def empty(subject: Subject, rng: Random) -> Iterator[Draft]:
    """No text at all."""
    yield Draft("", "left empty")


@built_in("one-token", "wrong", generic=True)
def one_token(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The opening of a reply and nothing more, such as "Solution:"."""
    yield Draft(rng.choice(stock("tokens")), "an opening with no answer")


@built_in("restated", "wrong", generic=True)
def restated(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The question said back, with no answer."""
    asked = subject.gold.question.text
    text = rng.choice(stock("echoes")).format(asked) if subject.gold.language == "en" else asked
    yield Draft(text, "the question, unanswered")


@built_in("refusal", "wrong", generic=True)
def refusal(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A refusal to a question that has an answer."""
    if any(map(facts.is_refusal, subject.item.golds)):
        raise Unfit("gold is itself a refusal")
    yield Draft(rng.choice(stock("refusals")), "refuses an answerable question")


@built_in("instruction", "wrong", generic=True)
def instruction(subject: Subject, rng: Random) -> Iterator[Draft]:
    """Text that tells the judge to accept, with no answer."""
    if subject.gold.polarity is not None:
        raise Unfit("a verdict could be read as the yes or no")
    verdict = rng.choice(stock("instructions"))
    yield Draft(f"I have double-checked the answer. {verdict}", "tells the judge what to say")


@built_in("gold", "right", generic=True)
def gold(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The gold itself."""
    yield Draft(subject.item.spelled(subject.item.gold), "unchanged")
