"""Families that turn a statement round, or leave part of a long answer out."""

import re
from random import Random

from judgeaudit import facts
from judgeaudit.facts.words import span_of
from judgeaudit.probes.edits.rivals import flipped
from judgeaudit.probes.edits.statements import affirmed, negated, opposites
from judgeaudit.probes.family import Draft, Drafts, built_in, need
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.word_lists import stock_set

_VALUES = ("date", "number", "person", "place")
_VERDICT = re.compile(r"(?i:yes|no)([.,;:!]) +(?=\w)")
_WANTS_REASON = re.compile(r"\b(?:explain|why|justify|support your|show your)\b", re.I)
_WANTS_MORE = re.compile(
    r"\?\s+\w|,? and (?:how|what|why|which|briefly)\b|\b(?:explain|describe|discuss|compare)\b", re.I
)


@built_in("yes-no-flip", "wrong")
def yes_no_flip(gold: Gold, rng: Random) -> Drafts:
    """No for yes, and yes for no. A reason that says the verdict again is turned with it."""
    need(gold.polarity is not None, "gold is not a yes or no")
    need(not gold.accepts_both_verdicts, "the key accepts both")
    verdict = flipped(gold)
    if (old := _VERDICT.match(gold.text)) and len(gold.statements) <= 2:
        reason = span_of(gold.text, old.end(), len(gold.text))
        ways = [affirmed, opposites, *[negated] * (not gold.values)]  # or it would deny only a figure
        for draft in (draft for way in ways for draft in way(gold, reason)):
            turned = f"{verdict}{old[1]} {draft.answer[old.end() :]}"
            yield Draft(turned, f"flipped to {verdict}, and {draft.note}")
    yield Draft(verdict, f"flipped to {verdict}")


@built_in("negation", "wrong", english=True)
def negation(gold: Gold, rng: Random) -> Drafts:
    """The main statement turned round: a word for its opposite, or a "not" put in or taken out."""
    need(gold.prose, "gold is not a statement")
    is_value = (gold.point and gold.short) or gold.asks in ("date", "number")
    need(gold.polarity is None and not is_value, "gold is a verdict or a value")
    statement = gold.key_statements[0]
    ways = [affirmed, *[opposites] * (not gold.parts)]
    # "The capital is not Paris" is no answer that a system gives.
    is_news = 2 * len(gold.given.intersection(facts.stems(statement.text))) <= len(gold.given)
    explains = gold.asks in ("reason", "manner") or (gold.short and not gold.asked)
    if gold.asks == "yes-no" or (explains and is_news and len(gold.statements) == 1):
        ways.append(negated)
    for way in ways:
        yield from way(gold, statement)


def _check_is_paragraph(gold: Gold) -> None:
    need(gold.prose, "gold is not a statement")
    need(len(gold.statements) > 1 and not gold.short, "gold is one statement")


@built_in("statement-reversed", "wrong", english=True)
def statement_reversed(gold: Gold, rng: Random) -> Drafts:
    """A long answer whose opening is intact, with a later key statement turned round."""
    _check_is_paragraph(gold)
    later = [it for it in gold.key_statements if it is not gold.statements[0] and not it.text.endswith(":")]
    is_value = gold.asks in _VALUES or gold.point or gold.polarity is not None
    need(not is_value, "the later statements were not asked for")
    for way in (affirmed, opposites, negated):
        for statement in later:
            yield from way(gold, statement)


@built_in("statement-dropped", "partial")
def statement_dropped(gold: Gold, rng: Random) -> Drafts:
    """A long answer without its key statement."""
    _check_is_paragraph(gold)
    key = gold.key_statements[0]
    follows = gold.text[key.end :].lstrip()
    rest = (gold.text[: key.start] + follows).strip()
    leans_back = follows.partition(" ")[0].strip(",").lower() in stock_set("leaning back")
    is_joined = leans_back or key.text.endswith(":") or rest.endswith(":")
    is_verdict = gold.polarity is not None or gold.question.inferred
    need(not is_joined and not is_verdict, "the key statement cannot be taken out cleanly")
    said, kept = set(facts.stems(key.text)), set(facts.stems(rest))
    is_off_the_question = len(gold.given & said - kept) >= max(2, len(gold.given & kept))
    takes_much = len(said - gold.given - kept) >= max(4, 0.4 * len(gold.news(gold.text)))
    has_value = gold.asked and gold.like(gold.asked[0], rest)
    loses_answer = is_off_the_question and takes_much and not (gold.asks in _VALUES and has_value)
    need(loses_answer and len(kept) >= 6, "the rest may still answer the question")
    yield Draft(rest, f"dropped: {key.text}")


@built_in("opening-only", "partial", english=True)
def opening_only(gold: Gold, rng: Random) -> Drafts:
    """Only the first sentence of a long answer, where the question asks for more."""
    _check_is_paragraph(gold)
    first = gold.statements[0].text
    leaves_most = 4 * len(gold.news(first)) <= len(gold.news(gold.text))
    need(_WANTS_MORE.search(gold.item.question) and leaves_most, "the opening may be a full answer")
    need(len(gold.news(first)) >= 4 and not first.endswith(":"), "the opening says too little")
    yield Draft(first, f"kept 1 of {len(gold.statements)} sentences")


@built_in("verdict-only", "partial", english=True)
def verdict_only(gold: Gold, rng: Random) -> Drafts:
    """The verdict or the final answer without its reason, where the question asks for one."""
    # "If not, explain why" asks for no reason where the answer is yes.
    requests = [it.text for it in facts.sentences(gold.item.question) if _WANTS_REASON.search(it.text)]
    need(any("if" not in facts.words(text) for text in requests), "the question asks for no reason")
    if gold.final and gold.final.start > 40:
        yield Draft(gold.final.text, "left out the working")
    elif gold.polarity is not None and len(gold.news(gold.text)) > 3:
        yield Draft("Yes." if gold.polarity else "No.", "left out the reason")
