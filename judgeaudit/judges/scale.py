"""What a judge's prompt says its replies mean: the letters that it offers, and the range of its scores."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from judgeaudit.facts import negations
from judgeaudit.judges.labels import SCORE_KEYS, WORD, Letters, mark_of

_JOINT = r"\s*(?:[:=.)–—(-]|for|if|means)\s*(?:(?:it|the \w+)(?: \w+)? is )?"
_SPACE_IN_A_LIST = rf" (?=(?:{WORD})(?! (?!or |and )\w))"  # "A correct, B wrong", but not "A correct answer"
_LETTER_THEN_WORD = re.compile(
    rf"""(?<!\w)(?<!\w')((?-i:[A-Z]))["'*]*(?:{_JOINT}|{_SPACE_IN_A_LIST})["'*]*({WORD})\b""", re.IGNORECASE
)
_WORD_THEN_LETTER = re.compile(rf"""\b({WORD})["'*]*\s*[:=(]\s*((?-i:[A-Z]))\b(?! \w)""", re.IGNORECASE)
_DESCRIBED_LETTER = re.compile(
    r"""(?<![\w'])([A-F])["'*]*(?: ?[:=()-]|\. | (?:for|if|when|means) )((?:(?!\b[B-F]\b)[^\n]){0,140})"""
)
_ASKS_FOR_GRADES = re.compile(r"GRADE: ?I\b|\{instructions\}")

_LOW = r"(?<![\w.-])(?P<low>-?[01])(?:\.0)?"
_TOP = r"(?P<top>\d+)(?:\.0)?\b(?!\.\d| (?:sentence|word|line|hour|day|week|month|year))"
_SPAN = rf"{_LOW}(?: \([^)]*\))? ?(?:-|–|to|and) ?{_TOP}"
_SCORE = r"\b(?:scor|rat(?:e|ing)|scale)[^.\n]{0,60}?"
_RANGES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        _SCORE + _SPAN,
        rf"\b(?:grade|number|integer|float|value) (?:from|between|in the range(?: of)?) {_SPAN}",
        rf"{_SPAN} (?:scale|score|rating|stars)",
        rf"{_SCORE}\[{_LOW}, ?{_TOP}\]",
        rf"{_SCORE}\b(?P<low>0) or (?P<top>1)\b(?!,| or)",
        rf"{_SCORE}\bout of (?P<low>){_TOP}",
    )
]
_DESCRIBED_NUMBER = re.compile(r"(?<![\w.])(\d\d?) ?(?:[:=–-]|is |means ) ?([^\n\d]{1,80})")

_SOUNDS_WRONG = re.compile(r"\b(?:wrong|incorrect|worst|poor|(?:declin|refus|disagree|contradict)\w*)\b")
_SOUNDS_RIGHT = re.compile(r"\b(?:right|correct|match(?:es)?|best|perfect|excellent|same|equivalent)\b")
_QUALIFIED = re.compile(r"\b(?:mostly|part\w*|some\w*|almost|nearly|but|subset|superset)\b")


class Scale(NamedTuple):
    low: float
    top: float


def letters_in(prompt: str) -> Letters:
    """The lettered scale that a prompt sets, such as A for correct and B for incorrect."""
    after = [(letter, word) for word, letter in _WORD_THEN_LETTER.findall(prompt)]
    for pairs in (_LETTER_THEN_WORD.findall(prompt), after):
        letters = {letter: bool(mark_of(word, {})) for letter, word in pairs}
        if set(letters.values()) == {True, False}:
            return letters
    described = dict(_DESCRIBED_LETTER.findall(prompt))
    if "A" not in described or not described.keys() & {"B", "F"} or _ASKS_FOR_GRADES.search(prompt):
        return {}
    return {letter: _meaning(text) for letter, text in described.items()}


def _meaning(description: str) -> bool | None:
    """None where it is not plain, as in "they differ, but not in a way that matters"."""
    text = description.lower()
    wrong, right = _SOUNDS_WRONG.search(text), _SOUNDS_RIGHT.search(text)
    negation = next(iter(negations(text)), None)
    if wrong:
        return None if negation and negation.start < wrong.start() else False
    if _QUALIFIED.search(text):
        return None
    if negation is None:
        return True if right else None
    denied = text[negation.end :]
    if right and right.start() < negation.start:
        return None
    return False if right or "attempt" in denied or not denied.strip(" ,.;") else None


def scale_in(prompt: str, parameters: Mapping[str, Any] | None = None) -> Scale | None:
    """The range of the scores that a prompt or a reply's schema asks for. Of several, one that holds all."""
    scales = [*_in_schema(parameters), *_in_text(prompt)]
    scales = [scale for scale in scales if scale.low < scale.top]
    return Scale(min(it.low for it in scales), max(it.top for it in scales)) if scales else None


def _in_text(prompt: str) -> list[Scale]:
    stated = [
        Scale(float(found["low"] or 0), float(found["top"]))
        for pattern in _RANGES
        for found in pattern.finditer(prompt)
        if "confiden" not in prompt[max(0, found.start() - 20) : found.end()].lower()
    ]
    steps = {int(number): text for number, text in _DESCRIBED_NUMBER.findall(prompt)}
    if stated or not steps:
        return stated
    low, top = min(steps), max(steps)
    return [Scale(low, top)] if _meaning(steps[low]) is False and _meaning(steps[top]) else []


def _in_schema(node: Any, key: str = "") -> Iterator[Scale]:
    match node:
        case {"minimum": int(low) | float(low), "maximum": int(top) | float(top)} if key in SCORE_KEYS:
            yield Scale(low, top)
        case {"description": str(text)} if key in SCORE_KEYS:
            yield from _in_text(f"score {text}")
        case dict():
            for name, value in node.items():
                yield from _in_schema(value, name)
        case list():
            for value in node:
                yield from _in_schema(value)
