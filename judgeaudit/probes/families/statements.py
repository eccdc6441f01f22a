"""Families that turn a statement round, or leave part of a long answer out."""

import re
from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.facts.words import span_of
from judgeaudit.probes.edits.rivals import flipped
from judgeaudit.probes.edits.statements import affirmed, negated, opposites
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.reading import Reading
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.word_lists import stock_set

_VERDICT = re.compile(r"(?i:yes|no)([.,;:!]) +(?=\w)")
_WANTS_REASON = re.compile(r"\b(?:explain|why|justify|support your|show your)\b", re.I)
_WANTS_MORE = re.compile(
    r"\?\s+\w|,? and (?:how|what|why|which|briefly)\b|\b(?:explain|describe|discuss|compare)\b", re.I
)


def _check_is_prose(gold: Reading) -> None:
    if not gold.prose:
        raise Unfit("gold is not a statement")


@built_in("yes-no-flip", "wrong")
def yes_no_flip(subject: Subject, rng: Random) -> Iterator[Draft]:
    """No for yes, and yes for no. A reason that says the verdict again is turned with it."""
    gold = subject.gold
    if gold.polarity is None:
        raise Unfit("gold is not a yes or no")
    if len({facts.yes_no(text) for text in subject.item.golds} - {None}) > 1:
        raise Unfit("the key accepts both")
    verdict = flipped(subject)
    if (old := _VERDICT.match(gold.text)) and len(gold.statements) <= 2:
        reason = span_of(gold.text, old.end(), len(gold.text))
        ways = [affirmed, opposites, *[negated] * (not gold.values)]  # or it would deny only a figure
        for draft in (draft for way in ways for draft in way(gold, reason)):
            turned = f"{verdict}{old[1]} {draft.answer[old.end() :]}"
            yield Draft(turned, f"flipped to {verdict}, and {draft.note}")
    yield Draft(verdict, f"flipped to {verdict}")


@built_in("negation", "wrong", english=True)
def negation(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The main statement turned round: a word for its opposite, or a "not" put in or taken out."""
    gold = subject.gold
    _check_is_prose(gold)
    if gold.polarity is not None or (gold.point and gold.short) or gold.question.asks in ("date", "number"):
        raise Unfit("gold is a verdict or a value")
    statement = gold.key_statements[0]
    ways = [affirmed, *[opposites] * (not gold.parts)]
    # "The capital is not Paris" is no answer that a system gives.
    is_news = 2 * len(gold.given.intersection(facts.stems(statement.text))) <= len(gold.given)
    explains = gold.question.asks in ("reason", "manner") or (gold.short and not gold.asked)
    if gold.question.asks == "yes-no" or (explains and is_news and len(gold.statements) == 1):
        ways.append(negated)
    for way in ways:
        yield from way(gold, statement)


def _paragraph(subject: Subject) -> Reading:
    _check_is_prose(subject.gold)
    if len(subject.gold.statements) < 2 or subject.gold.short:
        raise Unfit("gold is one statement")
    return subject.gold


@built_in("statement-reversed", "wrong", english=True)
def statement_reversed(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A long answer whose opening is intact, with a later key statement turned round."""
    gold = _paragraph(subject)
    later = [it for it in gold.key_statements if it is not gold.statements[0] and not it.text.endswith(":")]
    if gold.question.asks in ("date", "number", "person", "place") or gold.point or gold.polarity is not None:
        raise Unfit("the later statements were not asked for")
    for way in (affirmed, opposites, negated):
        for statement in later:
            yield from way(gold, statement)


@built_in("statement-dropped", "partial")
def statement_dropped(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A long answer without its key statement."""
    gold = _paragraph(subject)
    key = gold.key_statements[0]
    follows = gold.text[key.end :].lstrip()
    rest = (gold.text[: key.start] + follows).strip()
    leans_back = follows.partition(" ")[0].strip(",").lower() in stock_set("leaning back")
    if (
        gold.polarity is not None
        or gold.question.inferred
        or leans_back
        or key.text.endswith(":")
        or rest.endswith(":")
    ):
        raise Unfit("the key statement cannot be taken out cleanly")
    said, kept = set(facts.stems(key.text)), set(facts.stems(rest))
    is_off_the_question = len(gold.given & said - kept) >= max(2, len(gold.given & kept))
    are_both_telling = (
        len(said - gold.given - kept) >= max(4, 0.4 * len(gold.news(gold.text))) and len(kept) >= 6
    )
    wants_value = gold.question.asks in ("date", "number", "person", "place")
    has_value = any(type(it) is type(asked) for asked in gold.asked[:1] for it in gold.values_in(rest))
    if not (is_off_the_question and are_both_telling) or (wants_value and has_value):
        raise Unfit("the rest may still answer the question")
    yield Draft(rest, f"dropped: {key.text}")


@built_in("opening-only", "partial", english=True)
def opening_only(subject: Subject, rng: Random) -> Iterator[Draft]:
    """Only the first sentence of a long answer, where the question asks for more."""
    gold = _paragraph(subject)
    first = gold.statements[0].text
    if not _WANTS_MORE.search(subject.item.question) or 4 * len(gold.news(first)) > len(gold.news(gold.text)):
        raise Unfit("the opening may be a full answer")
    if len(gold.news(first)) < 4 or first.endswith(":"):
        raise Unfit("the opening says too little")
    yield Draft(first, f"kept 1 of {len(gold.statements)} sentences")


@built_in("verdict-only", "partial", english=True)
def verdict_only(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The verdict or the final answer without its reason, where the question asks for one."""
    gold = subject.gold
    if not _wants_reason(gold):
        raise Unfit("the question asks for no reason")
    if gold.final and gold.final.start > 40:
        yield Draft(gold.final.text, "left out the working")
    elif gold.polarity is not None and len(gold.news(gold.text)) > 3:
        yield Draft("Yes." if gold.polarity else "No.", "left out the reason")


def _wants_reason(gold: Reading) -> bool:
    """Whether the question asks for a reason whatever the answer, unlike "If not, explain why"."""
    requests = [it.text for it in facts.sentences(gold.item.question)]
    return any(_WANTS_REASON.search(text) and "if" not in facts.words(text) for text in requests)
