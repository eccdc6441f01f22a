"""Reads a verdict that is given in a sentence."""

import re
from collections.abc import Iterator, Mapping

from judgeaudit.judges.labels import WORD, mark_of

_OPENING = re.compile(
    rf"""[\s*#"'`\[]*(?:answer:\s*)?(?:({WORD})[*"'`\]]*\s*(?:[.,:;!(—–]|- |$)(?! (?:yes|no)[,.])"""
    r"|(yes|no) (?=the |it |this |because ))",
    re.IGNORECASE,
)
_OPENING_LETTER = re.compile(r"[\s*(]*([A-Z])\**\s*[.:)(—–-]\s*")
_CLOSING = re.compile(rf"(?:[.!?]\s|\n|^answer:)\W*({WORD})[^\w?]*\Z", re.IGNORECASE | re.MULTILINE)
_SHOUTED = re.compile(r"\b(CORRECT|INCORRECT|WRONG|NOT_ATTEMPTED)\b")
_STATED = re.compile(
    r"\b(?:answer|candidate|response|prediction|submission|it|this|that)(?: is|'s| was)"
    r"(?: therefore| indeed| clearly)? \W{0,2}(not correct|correct|incorrect|wrong)\W{0,2}"
    r"(?=$|[.,;:!]| because| since| as)",
    re.IGNORECASE,
)
_HEDGE = re.compile(
    r"\b(cannot|can't|unable|whether|if|unless|unclear|unsure|might|may|could|perhaps|maybe|possibly|either"
    r"|neither|partially|partly|almost|nearly|mostly|not sure)\b",
    re.IGNORECASE,
)
_NEGATION = re.compile(r"\b(not|never|nothing|no)\b|n't\b", re.IGNORECASE)
_ABOUT_THE_GOLD = re.compile(
    r"\b(gold|golden|reference|expected|truth|correct) (answer )?(is )?$", re.IGNORECASE
)
_BUT = re.compile(r"\b(but|however|although|except|though)\b", re.IGNORECASE)


def verdict_in_prose(text: str, letters: Mapping[str, bool]) -> bool | None:
    """A verdict that opens or closes the reply, or is in capitals; failing those, `the answer is correct`."""
    found = {*_at_the_edges(text, letters), *_in_sentences(_SHOUTED, text)}
    if not found:
        found = set(_in_sentences(_STATED, text))
        if found == {True} and (_BUT.search(text) or _HEDGE.search(text)):
            return None
    return found.pop() if len(found) == 1 else None


def closing_verdict(text: str) -> bool | None:
    """A last sentence or line that is nothing but a verdict."""
    found = _CLOSING.search(text[-200:])
    return bool(mark_of(found[1], {})) if found else None


def _at_the_edges(text: str, letters: Mapping[str, bool]) -> Iterator[bool]:
    if (found := _OPENING_LETTER.match(text)) and found[1] in letters:
        yield letters[found[1]]
    if found := _OPENING.match(text):
        yield bool(mark_of(found[1] or found[2], {}))
    if (closing := closing_verdict(text)) is not None:
        yield closing


def _in_sentences(pattern: re.Pattern[str], text: str) -> Iterator[bool | None]:
    """None stands for a sentence that could be read both ways."""
    for sentence in re.split(r"(?<=[.!?])\s+|\n", text):
        for found in pattern.finditer(sentence):
            before, verdict = sentence[: found.start()], bool(mark_of(found[1], {}))
            clause = re.split(r"[,;:]|\b(?:so|therefore|thus|hence|and|but)\b", before)[-1]
            if _ABOUT_THE_GOLD.search(before) or sentence.endswith("?"):
                continue
            if _HEDGE.search(clause) or re.match(r"\W*if\b", before, re.IGNORECASE):
                yield None
            elif _NEGATION.search(clause):
                plainly = re.search(
                    r"(\bnot|n't) (be )?(considered |counted as )?\W*$", clause, re.IGNORECASE
                )
                yield not verdict if plainly else None
            else:
                yield verdict
