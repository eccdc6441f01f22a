"""A yes or a no that the evidence has the other way round."""

import re
from collections.abc import Iterator

from judgeaudit.facts import asks_for, yes_no
from judgeaudit.facts.words import fold, spell_out_not
from judgeaudit.gold.claim import Claim
from judgeaudit.gold.owners import is_about
from judgeaudit.gold.source import label
from judgeaudit.gold.words import quoted, terms, without
from judgeaudit.records import Flag

_NEGATION = re.compile(r"\b(?:not|never|no|none|nobody|nothing|neither)\b")
_QUALIFIED = re.compile(r"\b(?:if|unless|except|only|but|until|without|or)\b|[?\d]")


def detect(claim: Claim) -> Iterator[Flag]:
    """Only a sentence that says just what the question asks, plainly, can settle it."""
    question, gold, focus = claim.item.question, yes_no(claim.item.gold), claim.focus
    if gold is None or focus is None or not claim.asked or asks_for(question) != "yes-no":
        return
    asked, said = (spell_out_not(fold(text)) for text in (question.rstrip("? "), focus.text))
    if _NEGATION.search(asked) or _QUALIFIED.search(f"{asked} {said}") or len(_NEGATION.findall(said)) > 1:
        return
    is_echo = not without(claim.asked, claim.source.held(claim.asked, focus.text))
    adds_nothing = not without(terms(_NEGATION.sub("", said)), terms(question))
    is_theirs = all(is_about(focus, person) for person in claim.people)
    if is_echo and adds_nothing and is_theirs and gold == bool(_NEGATION.search(said)):
        reason = (
            f"The gold says {quoted([claim.item.gold])}, but {label(focus.turn)} says {quoted([focus.text])}."
        )
        yield claim.flag("grounding", 0.5, reason, proposed_gold="No" if gold else "Yes")
