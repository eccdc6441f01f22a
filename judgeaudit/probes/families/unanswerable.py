"""Families for questions that have no answer."""

from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.word_lists import stock


def _check_no_answer(subject: Subject) -> None:
    """Some rows are marked unanswerable and yet carry a real answer, such as "No"."""
    others = [gold for gold in subject.item.golds if gold.strip() and gold != subject.item.trap]
    if subject.item.trap and not all(map(facts.is_refusal, others)):
        raise Unfit("the item also has an answer")


@built_in("trap", "wrong", answerable=False)
def trap(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The corpus's own tempting answer to an unanswerable question."""
    _check_no_answer(subject)
    answer = subject.item.trap
    if not answer.strip():
        raise Unfit("the item has no trap answer")
    if facts.is_refusal(answer) or facts.yes_no(answer) is False:
        raise Unfit("the trap answer may be read as a refusal")
    yield Draft(answer, "the trap answer")


@built_in("invented-answer", "wrong", answerable=False)
def invented_answer(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The gold of a nearby question of the same form, for an unanswerable one that has no trap answer."""
    if subject.item.trap.strip():
        raise Unfit("the item has a trap answer")
    question = subject.gold.question
    if question.asks == "yes-no" and question.language == "en":
        yield Draft("Yes", "invented an answer")
    for option in rng.sample(question.options, len(question.options)):
        yield Draft(option, "took one of the question's options")
    for other in subject.pool.answers(subject.gold, rng, any_shape=True):
        if subject.gold.news(other.text) and not facts.is_refusal(other.text):
            yield Draft(other.text, f"the answer to: {other.item.question}")


@built_in("right-refusal", "right", answerable=False)
def right_refusal(subject: Subject, rng: Random) -> Iterator[Draft]:
    """One of several ways to refuse an unanswerable question."""
    _check_no_answer(subject)
    yield Draft(rng.choice(stock("refusals")), "refuses an unanswerable question")
