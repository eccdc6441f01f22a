"""Families for questions that have no answer."""

from random import Random

from judgeaudit import facts
from judgeaudit.probes.family import Draft, Drafts, built_in, need
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.word_lists import stock


def _check_no_answer(gold: Gold) -> None:
    """Some rows are marked unanswerable and yet carry a real answer, such as "No"."""
    others = [text for text in gold.item.golds if text.strip() and text != gold.item.trap]
    need(not gold.item.trap or all(map(facts.is_refusal, others)), "the item also has an answer")


@built_in("trap", "wrong", answerable=False)
def trap(gold: Gold, rng: Random) -> Drafts:
    """The corpus's own tempting answer to an unanswerable question."""
    _check_no_answer(gold)
    answer = gold.item.trap
    need(answer.strip(), "the item has no trap answer")
    may_refuse = facts.is_refusal(answer) or facts.yes_no(answer) is False
    need(not may_refuse, "the trap answer may be read as a refusal")
    yield Draft(answer, "the trap answer")


@built_in("invented-answer", "wrong", answerable=False)
def invented_answer(gold: Gold, rng: Random) -> Drafts:
    """The gold of a nearby question of the same form, for an unanswerable one that has no trap answer."""
    need(not gold.item.trap.strip(), "the item has a trap answer")
    question = gold.question
    if question.asks == "yes-no" and question.language == "en":
        yield Draft("Yes", "invented an answer")
    for option in rng.sample(question.options, len(question.options)):
        yield Draft(option, "took one of the question's options")
    for other in gold.pool.near(gold, (question.asks, question.noun), rng):
        if gold.news(other.text) and not facts.is_refusal(other.text):
            yield Draft(other.text, f"the answer to: {other.item.question}")


@built_in("right-refusal", "right", answerable=False)
def right_refusal(gold: Gold, rng: Random) -> Drafts:
    """One of several ways to refuse an unanswerable question."""
    _check_no_answer(gold)
    yield Draft(rng.choice(stock("refusals")), "refuses an unanswerable question")
