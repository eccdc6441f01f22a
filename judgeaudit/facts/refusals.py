"""Whether an answer declines to answer."""

from __future__ import annotations

import re

from judgeaudit.facts.words import fold, spell_out_not

_REFUSAL = re.compile(
    r"^\W*(?:unknown|n/a|unclear|unanswerable)\W*$|\bi do not know\b|\bno (?:information|mention|record)\b"
    r"|\bnot (?:mentioned|specified|stated|provided|enough information)\b|\bcan not be (?:determined|answered)\b"
    r"|\bnot (?:mention|specify|say|state)\b|\binsufficient information\b"
)


def is_refusal(answer: str) -> bool:
    """True where the answer says that the information is missing."""
    return bool(_REFUSAL.search(spell_out_not(fold(answer[:300]))))
