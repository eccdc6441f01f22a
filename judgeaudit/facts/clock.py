"""Times of day."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from judgeaudit.facts.numerals import CARDINALS
from judgeaudit.facts.words import CACHE_SIZE, Span, any_of, fold

_HOUR = rf"(?P<hour>\d\d?|{any_of(word for word, n in CARDINALS.items() if 1 <= n <= 12)})"
_CUE = re.compile(r"\d:\d|[ap]\.?m\b|o'clock|noon|midday|midnight|in the (?:morning|evening)")
_TIME = re.compile(
    rf"(?<![\w:.$]){_HOUR}(?:(?P<mark>[:.])(?P<minute>[0-5]\d)(?::[0-5]\d)?)?(?![\d:]\d|\d)"
    r"(?P<sharp> o'clock)?"
    r"(?: ?(?P<half>[ap])(?:m\b|\.m\b\.?)| in the (?P<part>morning|afternoon|evening))?"
    r"|\b(?P<named>noon|midday|midnight)\b"
)


@dataclass(frozen=True, slots=True)
class ClockTime(Span):
    """A time of day."""

    minutes: int  # after midnight
    certain: bool  # False for "7:30", which may be in the morning or the evening

    def matches(self, other: ClockTime) -> bool:
        return (self.minutes - other.minutes) % (1440 if self.certain and other.certain else 720) == 0


@lru_cache(CACHE_SIZE)
def find_times(text: str) -> tuple[ClockTime, ...]:
    """Every time of day in `text`, in order: "7 pm", "19:30", "six o'clock", "noon"."""
    folded = fold(text)
    matches = _TIME.finditer(folded) if _CUE.search(folded) else ()
    return tuple(time for match in matches if (time := _read(match, text)))


def _read(match: re.Match[str], text: str) -> ClockTime | None:
    start, end = match.span()
    if match["named"]:
        is_name = text[start].isupper() and len(text.strip(" .")) > end - start
        minutes = 0 if match[0] == "midnight" else 720
        return None if is_name else ClockTime(start, end, text[start:end], minutes, True)
    hour = CARDINALS.get(match["hour"]) or int(match["hour"])
    half = match["half"] or match["part"]
    if hour > (12 if half else 23) or not (half or match["sharp"] or match["mark"] == ":"):
        return None
    if half:
        hour = hour % 12 + (0 if half in ("a", "morning") else 12)
    certain = bool(half) or hour > 12 or match["hour"].startswith("0")
    return ClockTime(start, end, text[start:end], 60 * hour + int(match["minute"] or 0), certain)
