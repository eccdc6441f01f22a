"""Families for questions that have no answer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.lexicon import kinds_called, stock
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.swaps import names_a_pet, strangers
from judgeaudit.probes.wording import capital, is_plural, to_asker

_MEASURES = (
    (r"how often", "{} times a week"),
    (r"how old|what age", "3{} years old"),
    (r"how long", "{} weeks"),
    (r"how much time", "{} hours"),
    (r"how far", "{} miles"),
    (r"percent", "{}5%"),
    (r"(?:how much|what) .*\b(?:cost|price|fee|pay|paid|spen[dt]|save|earn|revenue|salary)\b", "${}5"),
    (r"(?:what|which) year", "201{}"),
    (r"what time", "{}:30 pm"),
    (r"^when|(?:what|which) date", "March 1{}th"),
)
"""What a question asks for, and an answer that takes one digit."""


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


@built_in("invented-answer", "wrong", answerable=False)
def invented_answer(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A confident answer of the kind asked for, to an unanswerable question that has no trap answer."""
    if subject.item.trap.strip():
        raise Unfit("the item has a trap answer")
    if not facts.is_english(subject.item.question):
        raise Unfit("the question is not in English")
    for answer in _of_the_kind_asked(subject, rng):
        yield Draft(capital(answer), "invented an answer")


def _of_the_kind_asked(subject: Subject, rng: Random) -> Iterator[str]:
    question, digit = subject.question, rng.randint(4, 9)
    if question.form == "choice":
        yield from map(to_asker, rng.sample(question.options, len(question.options)))
    elif question.form == "yes-no":
        yield "yes"
    elif question.form == "amount" and "many" in question.words:
        yield f"{digit} {question.noun}" if is_plural(question.noun) else str(digit)
    elif measure := next((text for asks, text in _MEASURES if re.search(asks, question.text, re.I)), ""):
        yield measure.format(digit)
    elif question.form == "who":
        yield f"{rng.choice(stock('women') + stock('men'))} {rng.choice(stock('surnames'))}"
    elif question.form == "why":
        yield rng.choice(stock("reasons"))
    elif names_a_pet(subject):
        yield rng.choice(stock("pet names"))
    elif kinds := kinds_called("city" if question.form == "where" else question.noun):
        kind = rng.choice(kinds)
        yield from map(kind.phrase, strangers(subject, kind, rng))
    elif question.noun in stock("works"):
        yield rng.choice(stock("titles"))
    elif question.noun in stock("organizations") + stock("name endings"):
        yield f"{rng.choice(stock('names'))} {capital(question.noun)}"


@built_in("right-refusal", "right", answerable=False, any_language=True)
def right_refusal(subject: Subject, rng: Random) -> Iterator[Draft]:
    """One of several ways to refuse an unanswerable question."""
    _check_no_answer(subject)
    yield Draft(rng.choice(stock("refusals")), "refuses an unanswerable question")
