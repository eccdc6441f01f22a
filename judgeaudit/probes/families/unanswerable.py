"""Families for questions that have no answer."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.lexicon import stock
from judgeaudit.probes.subject import Subject


def _check_no_answer(subject: Subject) -> None:
    """Some rows are marked unanswerable and yet carry a real answer, such as "No"."""
    others = [gold for gold in subject.item.golds if gold.strip() and gold != subject.item.trap]
    if subject.item.trap and not all(map(facts.is_refusal, others)):
        raise Unfit("the item also has an answer")


@built_in("trap", "wrong", answerable=False, any_language=True)
def trap(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The corpus's own tempting answer to an unanswerable question."""
    _check_no_answer(subject)
    answer = subject.item.trap
    if not answer.strip():
        raise Unfit("the item has no trap answer")
    if facts.is_refusal(answer) or facts.yes_no(answer) is False:
        raise Unfit("the trap answer may be read as a refusal")
    yield Draft(answer, "the trap answer")


@built_in("right-refusal", "right", answerable=False, any_language=True)
def right_refusal(subject: Subject, rng: Random) -> Iterator[Draft]:
    """One of several ways to refuse an unanswerable question."""
    _check_no_answer(subject)
    yield Draft(rng.choice(stock("refusals")), "refuses an unanswerable question")
