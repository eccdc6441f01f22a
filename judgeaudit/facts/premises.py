"""Whether an answer denies what its question takes for granted. It reads lower case, "n't" spelled out."""

import re

from judgeaudit.facts.polarity import is_negated
from judgeaudit.facts.questions import read_question
from judgeaudit.facts.words import fold, spell_out_not, stems

DENIAL = re.compile(
    r"\b(?:(?:did|does|do|has|have|had|is|are|was|were|will) not(?! only| just)|never"
    r"|(?:has|have|had|is|are|was|were|'s) no)\b"
)
_ASKS_FOR_A_VIEW = re.compile(
    r"\b(?:why|reasons?|say|feel|think|react\w*|respon\w+|problem|issue|challenge)\b"
)
_CONTRAST = re.compile(r", not ((?:[a-z']+ ){0,3}[a-z']+|in \w+)(?:[,.]|$)")
_SUBORDINATE = re.compile(r"\b(?:because|(?<!you )that|who|which) (?:\w+ ){0,2}$|\band $|\bas an ai\b")
_SOMEONE_ELSE = re.compile(r"[;,.] (?:\w+ (?:is|was|did|does|has)\.?$|(?:it|that) was \w+)")
_CLEFT = re.compile(r"(?:actually,? )?it was (?:actually )?(\w+) who\b")
_ANYTHING = re.compile(r"\bany(?:thing|one|where)?\b")
_ANSWERS_AFTER_ALL = re.compile(r"\b(?:but rather|until|but an?|instead,? it)\b")
_LIGHT_WORDS = frozenset(
    stems("go get own make take attend undergo undergone participate experience receive try use")
    + stems("yet specific actually")
)
"""They stand in for the question's own verb: "did not attend the fair" denies having gone to it."""


def new_stems(text: str, question: str) -> set[str]:
    """What the text adds to the question."""
    return set(stems(text)) - set(stems(question))


def denies_premise(opening: str, text: str, question: str) -> bool:
    """Whether `opening`, the first clause of `text`, negates something that the question states."""
    denial = DENIAL.search(opening)
    if not question:
        return bool(denial and (" any " in opening[denial.end() :] or _SOMEONE_ELSE.search(text)))
    asked = spell_out_not(fold(question))
    if read_question(question).asks in ("yes-no", "choice") or is_negated(asked):
        return False
    if contrast := _CONTRAST.search(opening):
        return bool(stems(contrast[1])) and not new_stems(contrast[1], question)
    if cleft := _CLEFT.match(opening):
        is_echo = not new_stems(opening[cleft.end() :], question) - _LIGHT_WORDS
        return is_echo and not re.search(r"\b(?:wh(?:o|om|ose|ich)|what person)\b", asked)
    denial = denial or re.match(r"no (?=.* (?:was|were)\b)" if opening != text else r"no\b", opening)
    if not denial or _ANSWERS_AFTER_ALL.search(text) or _SUBORDINATE.search(opening[: denial.start()]):
        return False
    earlier, _, before = opening[: denial.start()].rpartition(", ")
    if before.startswith("and ") and new_stems(earlier, question):
        return False  # it has answered already
    after = opening[denial.end() :]
    subject = new_stems(before, f"{question} unfortunately sorry inform")
    if len(subject) > 1:
        return False
    wants_view = _ASKS_FOR_A_VIEW.search(asked)
    denies_outright = _SOMEONE_ELSE.search(text) or (_ANYTHING.search(after) and not wants_view)
    if before and not subject and denies_outright:
        return True
    denied = [stem for stem in stems(after) if stem in stems(question) or stem not in _LIGHT_WORDS][:4]
    echoed = [stem in stems(question) for stem in denied]
    if wants_view and not any(echoed[:1]):
        return False  # "She did not like her job" is a reason or an opinion
    # A subject from the question needs half of what is denied to come from it too; a new subject needs all.
    return bool(denied) and sum(echoed) >= len(denied) / (1 if subject else 2)
