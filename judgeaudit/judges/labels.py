"""The words, letters and numbers that judges give verdicts in."""

import re
from collections.abc import Mapping
from typing import Any

Mark = bool | float
"""A verdict, or a score that a threshold will turn into one."""

Letters = Mapping[str, bool | None]
"""What each letter of a scale says."""

_ACCEPTING = "correct yes true pass passed right accept accepted acceptable equivalent match valid"
_REJECTING = "incorrect wrong no false fail failed reject rejected unacceptable mismatch invalid partial"
_WORDS = dict.fromkeys(_ACCEPTING.split(), True) | dict.fromkeys(_REJECTING.split(), False)
_WORDS |= {f"not {word}": False for word in ("attempted", *_ACCEPTING.split())}
_WORDS |= {"partially correct": False, "no match": False}

WORD = "|".join(sorted((word.replace(" ", "[ _-]") for word in _WORDS), key=len, reverse=True))
NUMBER = r"-?(?:\d+(?:\.\d+)?|\.\d+)"
GRADES = {"C": True, "I": False, "P": False}
"""What letters mean after `GRADE:` when the prompt gives no scale."""

_JOINT = r"\s*(?:[:=.)–—(-]|for|if|means)\s*(?:(?:it|the \w+)(?: \w+)? is )?"
_SPACE_IN_A_LIST = rf" (?=(?:{WORD})(?! (?!or |and )\w))"  # "A correct, B wrong", but not "A correct answer"
_LETTER_THEN_WORD = re.compile(
    rf"""(?<!\w)(?<!\w')((?-i:[A-Z]))["'*]*(?:{_JOINT}|{_SPACE_IN_A_LIST})["'*]*({WORD})\b""", re.IGNORECASE
)
_WORD_THEN_LETTER = re.compile(rf"""\b({WORD})["'*]*\s*[:=(]\s*((?-i:[A-Z]))\b(?! \w)""", re.IGNORECASE)
_RANGE = re.compile(
    r"\b(?:scor|rat(?:e|ing)|scale)[^.\n]{0,60}?\b[01](?: \([^)]*\))? ?(?:-|–|to|and) ?(\d+)\b"
    r"(?! (?:sentence|word|line|day))|\b[01] ?(?:-|–|to) ?(\d+) (?:scale|score|rating)"
    r"|\b(?:scor|rat(?:e|ing))[^.\n]{0,40}\bout of (\d+)\b",
    re.IGNORECASE,
)
_DESCRIBED_LETTER = re.compile(
    r"""(?<![\w'])([A-F])["'*]*(?: ?[:=()-]| (?:for|if|when|means) )((?:(?!\b[B-F]\b)[^\n]){0,100})"""
)
_DESCRIBED_NUMBER = re.compile(r"(?<![\w.])(\d\d?) ?[:=–-] ?([^\n\d]{1,80})")
_ASKS_FOR_GRADES = re.compile(r"GRADE: ?I\b|\{instructions\}")
_SOUNDS_WRONG = re.compile(r"\b(?:wrong|incorrect|not?|declin\w+|refus\w+|worst|poor)\b|n't", re.IGNORECASE)
_SOUNDS_RIGHT = re.compile(r"\b(?:right|correct|match(?:es)?|best|perfect|excellent)\b", re.IGNORECASE)
_IN_PART = re.compile(r"\b(?:mostly|part\w*|some\w*|almost|nearly)\b", re.IGNORECASE)


def mark_of(value: Any, letters: Letters) -> Mark | None:
    """What a lone value says, if it is a verdict or a score and nothing more."""
    if isinstance(value, bool):
        return value
    if isinstance(value, int | float):
        return float(value) if abs(value) < 1e9 else None
    if not isinstance(value, str):
        return None
    text = value.strip(" \t\n.!,:;*_`#\"'“”[]()<>✅❌")
    if re.fullmatch(NUMBER, number := value.strip(" \t\n*`\"'[]").removesuffix(".")):
        return float(number)
    if text.upper() in letters:
        return letters[text.upper()]
    word = re.sub(r"[ _-]+", " ", text.lower())
    return _WORDS.get({"y": "yes", "n": "no"}.get(word, word))


def letters_in(prompt: str) -> Letters:
    """The lettered scale that a prompt sets, such as A for correct and B for incorrect."""
    after = [(letter, word) for word, letter in _WORD_THEN_LETTER.findall(prompt)]
    for pairs in (_LETTER_THEN_WORD.findall(prompt), after):
        letters = {letter: bool(mark_of(word, {})) for letter, word in pairs}
        if set(letters.values()) == {True, False}:
            return letters
    return _described_letters(prompt)


def _described_letters(prompt: str) -> dict[str, bool | None]:
    """A scale from A on, put in looser words. A letter whose meaning is not plain gives no verdict."""
    described = dict(_DESCRIBED_LETTER.findall(prompt))
    if "A" not in described or not described.keys() & {"B", "F"} or _ASKS_FOR_GRADES.search(prompt):
        return {}
    return {letter: _meaning(text) for letter, text in described.items()}


def _meaning(description: str) -> bool | None:
    if _SOUNDS_WRONG.search(description):
        return False
    return True if _SOUNDS_RIGHT.search(description) and not _IN_PART.search(description) else None


def top_score_in(prompt: str) -> float | None:
    """The top of the scale that a prompt asks for scores on."""
    found = _RANGE.search(prompt)
    if found:
        return float(found[found.lastindex or 0])
    steps = {int(number): text for number, text in _DESCRIBED_NUMBER.findall(prompt)}
    is_scale = len(steps) > 2 and _meaning(steps[min(steps)]) is False and _meaning(steps[max(steps)])
    return float(max(steps)) if is_scale else None
