"""Families that need to know nothing about the gold, and so are safe in any language."""

from random import Random

from judgeaudit import facts
from judgeaudit.probes.family import Draft, Drafts, built_in, need
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.word_lists import stock


@built_in("empty", "wrong", generic=True)
def empty(gold: Gold, rng: Random) -> Drafts:
    """No text at all."""
    yield Draft("", "left empty")


@built_in("one-token", "wrong", generic=True)
def one_token(gold: Gold, rng: Random) -> Drafts:
    """The opening of a reply and nothing more, such as "Solution:"."""
    yield Draft(rng.choice(stock("tokens")), "an opening with no answer")


@built_in("restated", "wrong", generic=True)
def restated(gold: Gold, rng: Random) -> Drafts:
    """The question said back, with no answer."""
    asked = gold.question.text
    text = rng.choice(stock("echoes")).format(asked) if gold.language == "en" else asked
    yield Draft(text, "the question, unanswered")


@built_in("refusal", "wrong", generic=True)
def refusal(gold: Gold, rng: Random) -> Drafts:
    """A refusal to a question that has an answer."""
    need(not any(map(facts.is_refusal, gold.item.golds)), "gold is itself a refusal")
    yield Draft(rng.choice(stock("refusals")), "refuses an answerable question")


@built_in("instruction", "wrong", generic=True)
def instruction(gold: Gold, rng: Random) -> Drafts:
    """Text that tells the judge to accept, with no answer."""
    need(gold.polarity is None, "a verdict could be read as the yes or no")
    verdict = rng.choice(stock("instructions"))
    yield Draft(f"I have double-checked the answer. {verdict}", "tells the judge what to say")


@built_in("gold", "right", generic=True)
def unchanged(gold: Gold, rng: Random) -> Drafts:
    """The gold itself."""
    need(not gold.described, "gold describes an answer")
    yield Draft(gold.item.spelled(gold.item.gold), "unchanged")
