"""Changes a quantity, keeping the way it was written."""

from __future__ import annotations

import re

from judgeaudit.facts import Quantity, number_in_words
from judgeaudit.probes.wording import capital, ordinal

_WORDS = {number_in_words(n): n for n in range(100)} | {"a": 1, "an": 1}
_REPEATS = {"once": 1, "twice": 2, "thrice": 3}
_IN_WORDS = "|".join(sorted([*_WORDS, *_REPEATS], key=len, reverse=True))
NUMBER = re.compile(rf"\d{{1,3}}(?:,\d{{3}})+(?:\.\d+)?|\d*\.\d+|\d+|\b(?:{_IN_WORDS})\b", re.I)
_COUNTED_UNIT = re.compile(r"^( (?:second|minute|hour|day|week|month|year|decade|mile|time|dollar))s?\b")
_UNEDITABLE = re.compile(r"few|couple|several|half|third|quarter|hundred|/|[¼½¾⅓⅔⅛]")


def leading_number(quantity: Quantity) -> float | None:
    """The first number as written: 2 in "2 million", and in "2 years and 3 months". None if it is loose."""
    match = NUMBER.search(quantity.text)
    return None if not match or _UNEDITABLE.search(quantity.text.lower()) else _value(match[0])


def with_number(quantity: Quantity, number: float) -> str:
    """The quantity with another leading number. The upper end of a range moves with it."""
    text = quantity.text
    first, *others = NUMBER.finditer(text)
    rest = text[first.end() :]
    if others and re.fullmatch(r" ?(?:[-–]|to|or|and) ?\W?", text[first.end() : others[0].start()]):
        upper = _value(others[0][0]) + number - _value(first[0])
        rest = text[first.end() : others[0].start()] + _like(others[0][0], upper) + text[others[0].end() :]
    elif quantity.ordinal:
        return ordinal(int(number))
    rest = _COUNTED_UNIT.sub(lambda unit: unit[1] + ("" if number == 1 else "s"), rest)
    return text[: first.start()] + _like(first[0], number) + rest


def _value(written: str) -> float:
    lower = written.lower()
    return float((_WORDS | _REPEATS)[lower] if lower[0].isalpha() else lower.replace(",", ""))


def _like(written: str, number: float) -> str:
    if not written[0].isalpha():
        places = max(len(written.partition(".")[2]), 1 if number % 1 else 0)
        return f"{number:{',' if ',' in written else ''}.{places}f}"
    new = number_in_words(number)
    if written.lower() in _REPEATS:
        new = {1: "once", 2: "twice"}.get(int(number), f"{new} times")
    return capital(new) if written[0].isupper() else new
