"""Reads a verdict that is given in a sentence."""

import re
from collections.abc import Iterator

from judgeaudit.facts import is_negated, sentences
from judgeaudit.judges.labels import WORD, Letters, mark_of

_OPENING = re.compile(
    rf"""[\s*#"'`\[]*(?:answer:\s*)?(?!right, )"""
    rf"""(?:({WORD})[*"'`\]]*\s*(?:[.,:;!(—–]|- |$)(?! (?:yes|no)[,.])"""
    r"|(yes|no) (?=the |it |this |because ))",
    re.IGNORECASE,
)
_OPENING_LETTER = re.compile(r"[\s*(]*([A-Z])\**\s*[.:)(—–-]\s*")
_CLOSING = re.compile(rf"(?:[.!?]\s|\n|^answer:)\W*({WORD})[^\w?]*\Z", re.IGNORECASE | re.MULTILINE)
_SHOUTED = re.compile(
    r"\b(CORRECT|INCORRECT|WRONG|NOT_ATTEMPTED)\b(?! (?:answer|date|value) (?:is|was|would)\b)"
)
_STATED = re.compile(
    r"\b(?:answer|candidate|response|prediction|submission|it|this|that)(?: is|'s| was| as)"
    r"(?: therefore| indeed| clearly)? \W{0,2}(not correct|correct|incorrect|wrong)\W{0,2}"
    r"(?=$|[.,;:!]| because| since| as)",
    re.IGNORECASE,
)
_HEDGE = re.compile(
    r"\b(cannot|can't|unable|whether|if|unless|unclear|unsure|might|may|could|perhaps|maybe|possibly|either"
    r"|neither|partially|partly|almost|nearly|mostly|not sure)\b",
    re.IGNORECASE,
)
_ABOUT_THE_GOLD = re.compile(
    r"\b(gold|golden|reference|expected|truth|correct) (answer )?(is )?$", re.IGNORECASE
)
_PLAIN_NEGATION = re.compile(r"(\bnot|n't) (be )?(considered |counted as )?\W*$", re.IGNORECASE)
_INVERTED = re.compile(
    r"\b(?:wrong|incorrect)\?\W*(?:yes|no)\W*\Z|\A\W*no, [^.]{0,40}(?:not|n't) (?:wrong|incorrect)\b",
    re.IGNORECASE,
)
_BUT = re.compile(r"\b(but|however|although|except|though)\b", re.IGNORECASE)


def verdict_in_prose(text: str, letters: Letters) -> bool | None:
    """A verdict that opens or closes the reply, or is in capitals; failing those, `the answer is correct`."""
    found = {*_at_the_edges(text, letters), *_in_sentences(_SHOUTED, text)}
    if _INVERTED.search(text):
        return None
    stated = set(_in_sentences(_STATED, text.replace("isn't correct", "is not correct")))
    if found == {True} and False in stated and closing_verdict(text) is None and not _SHOUTED.search(text):
        return None  # "Yes. However, the answer is wrong."
    if not found and stated == {True} and (_BUT.search(text) or _HEDGE.search(text)):
        return None
    found = found or stated
    return found.pop() if len(found) == 1 else None


def closing_verdict(text: str) -> bool | None:
    """The reply's last word, if it is a verdict that stands alone or is in capitals."""
    end = text[-300:].rstrip(" \n.!*")
    if found := _CLOSING.search(end):
        return bool(mark_of(found[1], {}))
    if not end.endswith(("CORRECT", "WRONG")):
        return None
    *_, last = None, *_in_sentences(_SHOUTED, sentences(end)[-1].text)
    return last


def _at_the_edges(text: str, letters: Letters) -> Iterator[bool | None]:
    if (found := _OPENING_LETTER.match(text)) and found[1] in letters:
        yield None if (mark := letters[found[1]]) is None else bool(mark)
    if found := _OPENING.match(text):
        yield bool(mark_of(found[1] or found[2], {}))
    if (closing := closing_verdict(text)) is not None:
        yield closing


def _in_sentences(pattern: re.Pattern[str], text: str) -> Iterator[bool | None]:
    """None stands for a sentence that could be read both ways."""
    for sentence in (span.text for span in sentences(text)):
        for found in pattern.finditer(sentence):
            before, verdict = sentence[: found.start()][-300:], bool(mark_of(found[1], {}))
            clause = re.split(r"[,;:]|\b(?:so|therefore|thus|hence|and|but)\b", before)[-1]
            if _ABOUT_THE_GOLD.search(before) or sentence.endswith("?"):
                continue
            if _HEDGE.search(clause) or re.match(r"\W*if\b", before, re.IGNORECASE):
                yield None
            elif is_negated(clause):
                yield not verdict if _PLAIN_NEGATION.search(clause) else None
            else:
                yield verdict
