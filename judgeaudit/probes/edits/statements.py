"""Turns a statement round."""

import re
from functools import cache

from judgeaudit import facts
from judgeaudit.facts import Span
from judgeaudit.facts.phrases import AUXILIARIES, Word, base_form, clauses, tagged
from judgeaudit.facts.words import span_of
from judgeaudit.probes.family import Draft, Drafts
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.word_lists import table
from judgeaudit.probes.wording import in_case_of, swapped

_DO_NOT = {"VBD": "did not", "VBZ": "does not", "VBP": "do not", "VB": "do not"}
_UNNEGATED = {"cannot": "can", "can't": "can", "won't": "will"}
_TAKE_NOT = ("is", "are", "was", "were", "can", "will", "would", "could", "should", "must")
_SUBORDINATE = ("that", "if", "after", "before", "once")
_NEEDS_NOT = re.compile(
    r"\b(?:any\w*|if|yet|either|but|rather|instead|until|even|necessarily|unlike)\b|, not\b|\bcan and\b"
)


@cache
def _opposites() -> dict[str, str]:
    pairs = {word: other for word, (other,) in table("opposites").items()}
    return {other: word for word, other in reversed(pairs.items())} | pairs


def opposites(gold: Gold, statement: Span) -> Drafts:
    """The gold with a word of the statement turned into its opposite, unless the question gave that word."""
    said = set(facts.words(statement.text))
    is_open = gold.asks not in ("yes-no", "choice")
    for word in tagged(statement.text):
        other = _opposites().get(word.text.lower())
        if other and other not in said and word.tag != "NNP" and (gold.news(word.text) or not is_open):
            yield _draft(gold, statement, word, other)


def _draft(gold: Gold, statement: Span, old: Span, new: str) -> Draft:
    edited = swapped(statement.text, old, in_case_of(old.text, new))
    return Draft(swapped(gold.text, statement, edited), f"turned {old.text} into {new}")


def affirmed(gold: Gold, statement: Span) -> Drafts:
    """The gold with the statement's one negation taken out."""
    found = facts.negations(statement.text)
    if len(found) != 1 or not found[0].text.islower() or _NEEDS_NOT.search(statement.text):
        return
    start, end, word = found[0].start, found[0].end, found[0].text.lower().replace("’", "'")
    before = statement.text[:start].split()
    if word == "not" and before and before[-1] in AUXILIARIES:
        both = span_of(statement.text, statement.text.rindex(before[-1], 0, start), end)
        yield _draft(gold, statement, both, before[-1])
    elif word in _UNNEGATED or word.endswith("n't"):
        yield _draft(gold, statement, found[0], _UNNEGATED.get(word, word[:-3]))


def negated(gold: Gold, statement: Span) -> Drafts:
    """The gold with the statement's main verb negated."""
    is_fragment = gold.short and (" and " in statement.text or not statement.text.rstrip().endswith("."))
    if facts.is_negated(statement.text) or " but " in statement.text or is_fragment:
        return
    words = tagged(clauses(statement.text)[0].text)
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if before.tag in ("WDT", "WP", "WRB") or before.text.lower() in _SUBORDINATE:
            return
        if new := _denial(before, word, after):
            verb = span_of(statement.text, word.start, after.end if after.text == "also" else word.end)
            yield _draft(gold, statement, verb, new)
        if new or (word.tag in _DO_NOT and before.tag != "TO"):
            return


def _denial(before: Word, verb: Word, after: Word) -> str | None:
    has_subject = before.tag.startswith(("NN", "PRP", "DT", "EX", ")", "CD"))
    if not has_subject or after.text in ("only", "both", "still", "just", "then", "and", "by"):
        return None
    if verb.text in _TAKE_NOT or (verb.text in ("has", "have", "had") and after.tag == "VBN"):
        return "cannot" if verb.text == "can" else f"{verb.text} not"
    if verb.tag not in _DO_NOT or verb.text in AUXILIARIES:
        return None
    if verb.tag in ("VB", "VBP"):
        return f"do not {verb.text}" if before.text.lower() in ("they", "we", "you") else None
    base = base_form(verb.text)
    return base and f"{_DO_NOT[verb.tag]} {base}"
