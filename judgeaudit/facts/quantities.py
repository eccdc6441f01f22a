"""Counts, amounts and durations, in digits or in words."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from judgeaudit.facts import numerals
from judgeaudit.facts.clock import find_times
from judgeaudit.facts.dates import find_dates
from judgeaudit.facts.languages import DECIMAL_COMMA, foreign_numbers
from judgeaudit.facts.numerals import CARDINAL, LOOSE_COUNT, ORDINAL, SCALES, read_bounds, read_number
from judgeaudit.facts.units import BY_NAME, CURRENCIES, UNITS
from judgeaudit.facts.words import CACHE_SIZE, STOPWORDS, Span, any_of, blanked, fold, span_of, words

Form = Literal["exact", "about", "bound", "range", "loose"]
Qualifier = tuple[Form, float, float]
"""With the least and the most, as multiples of the value, that a reader would take the number for."""

_REPEATS = {"once": 1, "twice": 2, "thrice": 3}
_MONEY_SCALES = SCALES | {"k": 10**3, "m": 10**6, "mm": 10**6, "b": 10**9}  # "5 m" is a length
_QUALIFYING_WORDS: dict[Qualifier, tuple[str, ...]] = {
    ("about", 0.8, 1.2): ("about", "around", "approximately", "approx.", "roughly", "circa", "~"),
    ("about", 0.8, 1): ("nearly", "almost", "close to", "just under"),
    ("bound", 1, 1.5): ("over", "more than", "greater than", "at least", "upwards of"),
    ("bound", 0.5, 1): ("under", "less than", "fewer than", "up to", "at most", "no more than"),
}
_QUALIFIERS = {word: qualifier for qualifier, same in _QUALIFYING_WORDS.items() for word in same}

_TIME_UNITS = ("minute", "hour", "day", "week", "fortnight", "month", "year", "decade", "century")
_UNIT = any_of(UNITS.keys() - {"in"}) + r"|in(?=$|[,;)]|\.(?!\w))"  # "6 in the box" has no inches
_CURRENCY = r"(?:(?:us)?\$|[€£¥₹]|usd|eur|gbp)"
_SCALE = rf"(?(currency){any_of(_MONEY_SCALES)}|(?:(?<=\d)k|{any_of(SCALES)}))(?:(?<![a-z])|(?![a-z]))"
_CONTINENTAL = re.compile(r"(?<![\d.,])(?:\d{1,3}(?:\.\d{3})+(?:,\d+)?|\d+,\d+)(?![.,]?\d)")
_SWAP_MARKS = str.maketrans(".,", ",.")
_CUES = frozenset({*numerals.WORDS, *_REPEATS, *_TIME_UNITS})
"""Every English quantity holds a digit or one of these, and most texts hold neither."""
_OPENS = any_of(
    {
        word[:3]
        for word in (*numerals.WORDS, *_REPEATS, "a ", "an ", "us$", "usd", "eur", "gbp", "negative", "minus")
    }
)
_DIGIT = re.compile(r"[\d¼½¾⅓⅔⅛]")
_QUANTITY = re.compile(
    rf"(?<!\w)(?=[-.\d$€£¥₹¼½¾⅓⅔⅛]|{_OPENS})"  # this only saves time
    rf"(?<!\d[.,:])(?:(?P<repeat>{any_of(_REPEATS)})\b"
    rf"|(?P<sign>(?<![^\s(=*:~])-(?=[\d$€£])|negative |^minus )?"
    rf"(?:(?P<currency>{_CURRENCY}) ?(?:(?P<minus>-)|(?P<bracket>\()(?=[\d.,]+\)))?)?"
    rf"(?P<number>(?P<ordinal>{ORDINAL})|{LOOSE_COUNT}|{CARDINAL}|(?:half )?an?(?= {any_of(_TIME_UNITS)}\b))"
    rf"(?(bracket)\))(?:(?P<link> ?- ?| to | or | and | bis ){_CURRENCY}?(?P<upper>{CARDINAL}))?"
    rf"(?:[- ]?(?P<scale>{_SCALE}))?(?P<plus>\+(?! ?[\d$]))?"
    rf"(?:[- ]?(?P<unit>{_UNIT})(?:(?<![a-z])|(?![a-z]))(?P<half> and a half\b)?)?)"
    r"(?:(?<![a-z\d])|(?!\w))",
    re.ASCII,  # so that a number may touch a Chinese character
)
_QUALIFIER = re.compile(rf"(?<!\w)({any_of(_QUALIFIERS)}) ?$")
_NOUN = re.compile(r"[- ]([a-z]+)")
_PRONOUN_ONE = re.compile(r"\b(?:the|no|this|that|which|any|each|every|some|a|new|good|last|next|loved) $")
_SMALLER_PART = re.compile(r",? (?:and )?")


@dataclass(frozen=True, slots=True)
class Quantity(Span):
    """A number with its sign, scale and unit, but without any "about" before it."""

    value: float  # signed and scaled; the middle, for a range
    low: float  # `low` and `high` bound what it can mean: a range's ends, or the reach of "about"
    high: float
    number: Span  # the bare numeral: "1,577.5" in "-$1,577.5 million"
    unit: str = ""  # singular: "week", "dollar", "percent", "time"; empty for a plain count
    days: float | None = None  # set for durations
    ordinal: bool = False
    in_words: bool = False
    form: Form = "exact"  # 3, about 3, over 3, 3-4, a few
    noun: str = ""  # the word after a plain count, as in "3 dogs"
    scale_word: Span | None = None  # after the numeral: "million", "bn", "万"
    scale: float = 1
    step: float = 1  # what the last written digit is worth: 100,000 in "1.5 million"

    @property
    def approximate(self) -> bool:
        return self.form != "exact"

    @property
    def negative(self) -> bool:
        return self.value < 0

    @property
    def currency(self) -> bool:
        return bool(self.unit) and BY_NAME[self.unit].measures in CURRENCIES

    def in_unit_of(self, other: Quantity) -> tuple[float, float] | None:
        """`low` and `high` in the other's unit, or None where the two measure different things.

        A plain number is taken to be in the other's unit, unless it counts something.
        """
        if not self.unit or not other.unit:
            counted = self.noun or other.noun
            return None if counted and {self.unit, other.unit} - {"", "time"} else (self.low, self.high)
        ours, theirs = BY_NAME[self.unit], BY_NAME[other.unit]
        if ours.measures != theirs.measures:
            return None
        return self.low * (ours.size / theirs.size), self.high * (ours.size / theirs.size)


@lru_cache(CACHE_SIZE)
def find_quantities(
    text: str, language: str = "en", *, offsets: bool = False, years: bool = False
) -> tuple[Quantity, ...]:
    """Every quantity in `text`, in order. Numbers inside dates and times of day are left out.

    With `offsets`, the duration in a relative date such as "three weeks ago" is kept. With `years`, so is a
    number such as 1500 that could be a year. The `language` says whether "1.435" is over a thousand.
    """
    if language == "en" and not _DIGIT.search(text) and _CUES.isdisjoint(words(text)):
        return ()
    hidden = [
        date
        for date in find_dates(text, None, language)
        if not (offsets and date.relative) and not (years and date.text.isdigit())
    ]
    return _find_quantities(blanked(text, hidden, "|"), language)


@lru_cache(CACHE_SIZE)
def _find_quantities(text: str, language: str) -> tuple[Quantity, ...]:
    folded = blanked(fold(text), find_times(text), "|")
    if language in DECIMAL_COMMA:
        folded = _CONTINENTAL.sub(lambda number: number[0].translate(_SWAP_MARKS), folded)
    found: list[Quantity] = []
    position = 0
    while match := _QUANTITY.search(folded, position):
        if match["upper"] and not _is_range(match):
            match = _QUANTITY.match(folded, match.start(), match.start("link")) or match
        position = match.end()
        if not _is_quantity(match):
            continue
        quantity = _read(match, text)
        if found and (whole := _compound(found[-1], quantity, text)):
            found[-1] = whole
        else:
            found.append(quantity)
    found += [_bare(number, n) for number, n in foreign_numbers(text, language)]
    return tuple(sorted(found, key=lambda quantity: quantity.start))


def write_like(number: float, like: str, language: str = "en") -> str:
    """The number in digits, without its sign, and with the separators and the decimals of `like`."""
    is_continental = language in DECIMAL_COMMA and _CONTINENTAL.fullmatch(like)
    like = like.translate(_SWAP_MARKS) if is_continental else like
    written = f"{abs(number):{',' if ',' in like else ''}.{len(like.partition('.')[2])}f}"
    return written.translate(_SWAP_MARKS) if is_continental else written


def _is_range(match: re.Match[str]) -> bool:
    if match["link"] == " and " and not match.string.endswith("between ", 0, match.start()):
        return False
    low, high = read_number(match["number"]), read_number(match["upper"])
    return not match["ordinal"] and low < high and (match["link"] != " or " or high <= 3 * low)


def _is_quantity(match: re.Match[str]) -> bool:
    """Rules out "the one who", "once she left", "the couple", "twice a week"'s week, and "COVID-19"."""
    folded, (start, end) = match.string, match.span()
    before, after = folded[max(0, start - 12) : start], folded[end : end + 12]
    if match[0] == "one":
        return not _PRONOUN_ONE.search(before) and not after.startswith((" of ", " another", "'s", "-"))
    if match[0] == "once":
        return bool(re.match(r"$|[.,;]| (?:a|an|per|every|or|in)\b", after)) and not before.endswith("at ")
    if match["number"] in ("couple", "a couple", "few") and not match["unit"]:
        return match[0] == folded.strip(" .")
    if match["number"] in ("a", "an"):
        return not re.search(r"\b(?:once|twice|times|hours|minutes|days|such|what|\d+) $", before)
    return not (match[0][0].isdigit() and re.search(r"[a-z]-$", before))


def _bare(number: Span, n: float, *, ordinal: bool = False) -> Quantity:
    start, end, text = number.start, number.end, number.text
    return Quantity(start, end, text, n, n, n, number, ordinal=ordinal, in_words=text[0].isalpha())


def _read(match: re.Match[str], text: str) -> Quantity:
    number = span_of(text, *match.span("repeat" if match["repeat"] else "number"))
    if match["ordinal"]:
        return _bare(number, read_number(match["ordinal"]), ordinal=True)
    scale = _MONEY_SCALES.get(match["scale"], 1)
    value, low, high = _values(match, scale)
    form, least, most = _qualifier(match)
    if low != high:
        form = "range" if match["upper"] else "loose"
    unit = UNITS.get(match["currency"] or match["unit"] or ("times" if match["repeat"] else ""))
    noun = None if unit else _NOUN.match(match.string, match.end())
    return Quantity(
        *match.span(),
        text[match.start() : match.end()],
        value,
        low - abs(low) * (1 - least),
        high + abs(high) * (most - 1),
        number,
        unit=unit.name if unit else "",
        days=value * unit.size if unit and unit.measures == "time" else None,
        in_words=number.text[0].isalpha(),
        form=form,
        noun=noun[1] if noun and noun[1] not in STOPWORDS else "",
        scale_word=span_of(text, *match.span("scale")) if match["scale"] else None,
        scale=scale,
        step=scale / 10 ** len((match["number"] or "").partition(".")[2]),
    )


def _values(match: re.Match[str], scale: float) -> tuple[float, float, float]:
    """The value, the least and the most, before any qualifier."""
    if count := _REPEATS.get(match["repeat"]):
        return count, count, count
    value = read_number(match["number"])
    low, high = read_bounds(match["number"])
    if match["upper"]:
        high = read_number(match["upper"])
        if shared := re.search(r" (?:thousand|[mb]illion)$", match["upper"]):  # "two to three million"
            scaled = low * read_number(shared[0])
            low = scaled if scaled < high else low
        value = (low + high) / 2
    half = 0.5 if match["half"] else 0
    value, low, high = (float(f"{number * scale + half:.15g}") for number in (value, low, high))
    is_negative = match["sign"] or match["minus"] or match["bracket"]
    return (-value, -high, -low) if is_negative else (value, low, high)


def _qualifier(match: re.Match[str]) -> Qualifier:
    if match["plus"]:
        return _QUALIFIERS["over"]
    if match.string.startswith((" or so", "-ish"), match.end()):
        return _QUALIFIERS["about"]
    before = _QUALIFIER.search(match.string, max(0, match.start() - 15), match.start())
    return _QUALIFIERS[before[1]] if before else ("exact", 1, 1)


def _compound(larger: Quantity, smaller: Quantity, text: str) -> Quantity | None:
    """Joins "4 years and 9 months" into one quantity in the larger unit."""
    if not (larger.unit and smaller.unit and _SMALLER_PART.fullmatch(text, larger.end, smaller.start)):
        return None
    extra = smaller.in_unit_of(larger)
    if extra is None or smaller.unit == larger.unit or not 0 < extra[1] < 1:
        return None
    return replace(
        larger,
        end=smaller.end,
        text=text[larger.start : smaller.end],
        value=larger.value + sum(extra) / 2,
        low=larger.low + extra[0],
        high=larger.high + extra[1],
        days=None if larger.days is None else larger.days + (smaller.days or 0),
    )
