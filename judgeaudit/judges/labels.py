"""The words, letters and numbers that judges give verdicts in."""

import re
from collections.abc import Mapping
from typing import Any

Mark = bool | float
"""A verdict, or a score that a threshold will turn into one."""

Letters = Mapping[str, Mark | None]
"""What each letter or other choice of a scale says, by its spelling in capitals."""

_ACCEPTING = "correct yes true pass passed right accept accepted acceptable equivalent match valid"
_REJECTING = "incorrect wrong no false fail failed reject rejected unacceptable mismatch invalid partial"
_WORDS = dict.fromkeys(_ACCEPTING.split(), True) | dict.fromkeys(_REJECTING.split(), False)
_WORDS |= {f"not {word}": False for word in ("attempted", *_ACCEPTING.split())}
_WORDS |= {"partially correct": False, "no match": False}

WORD = "|".join(sorted((word.replace(" ", "[ _-]") for word in _WORDS), key=len, reverse=True))
NUMBER = r"-?(?:\d+(?:\.\d+)?|\.\d+)"
GRADES = {"C": True, "I": False, "P": False}
"""What letters mean after `GRADE:` when the prompt gives no scale."""

VERDICT_KEYS = (
    "label", "verdict", "finalverdict", "finallabel", "grade", "finalgrade", "iscorrect", "correct",
    "judgment", "judgement", "decision", "correctness", "result", "outcome", "accept", "accepted",
    "pass", "passed", "match", "ismatch", "equivalent", "classification", "evaluation", "assessment",
    "final", "overall", "choice",
)  # fmt: skip
SCORE_KEYS = ("score", "finalscore", "rating")


def key_of(name: str) -> str:
    """A reply's key as it is compared: without case, spaces or underscores."""
    return re.sub(r"[\W_]+", "", name).lower()


def mark_of(value: Any, letters: Letters) -> Mark | None:
    """What a lone value says, if it is a verdict or a score and nothing more."""
    if isinstance(value, str | int) and (choice := str(value).strip().upper()) in letters:
        return letters[choice]
    if isinstance(value, bool):
        return value
    if isinstance(value, int | float):
        return float(value) if abs(value) < 1e9 else None
    if not isinstance(value, str):
        return None
    text = value.strip(" \t\n.!,:;*_`#$\"'“”[]()<>✅❌")
    if re.fullmatch(NUMBER, number := value.strip(" \t\n*`\"'[]").removesuffix(".")):
        return float(number)
    if text.upper() in letters:
        return letters[text.upper()]
    word = re.sub(r"[ _-]+", " ", text.lower())
    return _WORDS.get({"y": "yes", "n": "no"}.get(word, word))
