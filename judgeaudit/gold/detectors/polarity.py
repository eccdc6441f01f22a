"""A yes or a no that the evidence has the other way round."""

import re
from collections.abc import Iterator

from judgeaudit.facts import blanked, is_negated, negations, yes_no
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.owners import is_about
from judgeaudit.gold.source import label
from judgeaudit.gold.words import quoted, terms, without
from judgeaudit.records import Flag

_QUALIFIED = re.compile(r"\b(?:if|unless|except|only|but|until|without|or)\b|[?\d]", re.IGNORECASE)


def detect(entry: KeyEntry) -> Iterator[Flag]:
    """Only a sentence that says just what the question asks, plainly, can settle it."""
    question, gold, focus = entry.item.question, yes_no(entry.item.gold), entry.focus
    if gold is None or focus is None or not entry.asked or entry.question.asks != "yes-no":
        return
    denials = negations(focus.text)
    if is_negated(question) or _QUALIFIED.search(f"{question.rstrip('? ')} {focus.text}") or len(denials) > 1:
        return
    is_echo = not without(entry.asked, entry.source.held(entry.asked, focus.text))
    adds_nothing = not without(terms(blanked(focus.text, denials)), terms(question))
    is_theirs = all(is_about(focus, person) for person in entry.people)
    if is_echo and adds_nothing and is_theirs and gold == bool(denials):
        reason = (
            f"The gold says {quoted([entry.item.gold])}, but {label(focus.turn)} says {quoted([focus.text])}."
        )
        yield entry.flag("grounding", 0.5, reason, proposed_gold="No" if gold else "Yes")
