"""Whose fact a clause states: "I" and "my" are its speaker's, "you" and a question the listener's."""

import re
from collections.abc import Iterable

from judgeaudit.gold.source import Sentence

FIRST_PERSON = re.compile(r"\b(?:I|me|my|mine|myself|we|our|us)\b", re.IGNORECASE)
_SECOND_PERSON = re.compile(r"(?<!thank )\b(?:you|your|yours|yourself)\b(?! know)", re.IGNORECASE)
_TOGETHER = re.compile(r"\b(?:let['’`]s|we (?:should|could|can|both)|you and (?:I|me))\b", re.IGNORECASE)
_OPINION = re.compile(
    r"\bI(?:['’`]m| am)? (?:\w+ )?(?:love|like|think|hope|bet|know|admire|remember|see|proud|glad|sure)\b"
)
_CLAUSE_BREAK = re.compile(r"\s[-–—]+\s|[—;]|,? but |, (?:and |so )?(?=(?:I|you|we)\b)")


def clauses(sentences: Iterable[Sentence]) -> list[Sentence]:
    return [
        Sentence(whole.at, whole.turn, text)
        for whole in sentences
        for text in _CLAUSE_BREAK.split(whole.text)
    ]


def is_about(clause: Sentence, person: str) -> bool:
    """Whether a clause can be about the person. With both pronouns, the first decides, opinions aside."""
    text = clause.text
    first, second = FIRST_PERSON.search(text), _SECOND_PERSON.search(text)
    if clause.turn.speaker == person:
        return bool(first) or not second
    is_named = person in text and re.search(rf"(?:^|[a-z] ){re.escape(person)}(?:['’]s)? [a-z]", text)
    if is_named or _TOGETHER.search(text):
        return True
    if first and second:
        return second.start() < first.start() or bool(_OPINION.search(text))
    return bool(second) or (text.endswith("?") and not first)
