"""Numbers as they are written: in digits, in words, as fractions and as ordinals."""

import re
import unicodedata

from judgeaudit.facts.words import any_of

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ODD_ORDINALS = {1: "first", 2: "second", 3: "third", 5: "fifth", 8: "eighth", 9: "ninth", 12: "twelfth"}
_MULTIPLIERS = {"dozen": 12, "hundred": 100, "thousand": 1000, "lakh": 10**5, "million": 10**6}
_MULTIPLIERS |= {"crore": 10**7, "billion": 10**9, "trillion": 10**12, "quadrillion": 10**15}
_OTHER_SCALES = {
    10**3: "thousands tausend tsd. 千",
    10**4: "万",
    10**6: "mn mln millions millionen mio mio. millones milioni 百万",
    10**7: "千万",
    10**8: "亿",
    10**9: "bn bln billions milliarde milliarden milliards mrd mrd.",
    10**12: "tn billionen 万亿",
}

SCALES = _MULTIPLIERS | {word: size for size, words in _OTHER_SCALES.items() for word in words.split()}
CARDINALS = {word: n for n, word in enumerate(_SMALL)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
ORDINALS = {_ODD_ORDINALS.get(n, re.sub("y$", "ie", word) + "th"): n for word, n in CARDINALS.items() if n}
LOOSE_COUNTS = {"couple": (2, 2, 3), "few": (3, 2, 5), "several": (4, 3, 7)}
"""The usual value, the least and the most that each word can mean."""
WORDS = {*CARDINALS, *ORDINALS, *LOOSE_COUNTS, *_MULTIPLIERS, "half"}

_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "eighth": 8, "tenth": 10}
_VULGAR = "¼½¾⅓⅔⅛"

_BELOW_100 = rf"(?:{any_of(_TENS)}(?:[- ]{any_of(_SMALL[1:10])}\b)?|{any_of(_SMALL)})"
_MULTIPLIER = rf"[- ]{any_of(_MULTIPLIERS)}\b"
_IN_WORDS = (
    rf"(?:{_BELOW_100}\b|(?:half )?a(?={_MULTIPLIER}))"
    rf"(?:(?:{_MULTIPLIER}){{1,2}}(?:(?: and)? {_BELOW_100}\b)?){{0,8}}"
)
_IN_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,18})(?:\.\d{1,18})?(?!\d)"
_FRACTION = (
    rf"(?:\d{{1,3}} )?\d{{1,2}}/[1-9]\d?(?![\d/])|(?:\d{{1,3}} ?)?[{_VULGAR}]|\.\d{{1,18}}(?!\d)"
    rf"|{any_of(_SMALL[1:10])}[- ]{any_of(_PARTS)}s?\b"
)

CARDINAL = rf"(?:{_FRACTION}|(?:{_IN_DIGITS}|{_IN_WORDS})(?: and a half\b)?)"
ORDINAL_WORD = rf"(?:(?:{any_of(_TENS)}[- ])?{any_of(ORDINALS)}\b)"
ORDINAL = rf"(?:\d{{1,9}}(?:st|nd|rd|th)\b|{ORDINAL_WORD})"
LOOSE_COUNT = r"(?:(?:a )?couple(?: of)?|(?:a )?few|several)\b"
"""These four are patterns for folded text, and `read_number` reads whatever they match."""

_TOKEN = re.compile(rf"\d+/\d+|[{_VULGAR}]|\d*\.\d+|\d+|[a-z]+")


def read_number(written: str) -> float:
    """The value of a number such as "1,200", "two and a half", "3/4", "21st", "a few" or "a"."""
    if written.endswith(" and a half"):
        return read_number(written.removesuffix(" and a half")) + 0.5
    total, group = 0.0, 0.0
    tokens = _TOKEN.findall(written.replace(",", ""))
    for token in tokens:
        if token in LOOSE_COUNTS:
            return LOOSE_COUNTS[token][0]
        if token.removesuffix("s") in _PARTS and (0 < group < 10 or token in ("half", "quarter")):
            group = (group or 1) / _PARTS[token.removesuffix("s")]
        elif token in _MULTIPLIERS:
            group = (group or 1) * _MULTIPLIERS[token]
            if _MULTIPLIERS[token] >= 1000:
                total, group = total + group, 0
        else:
            group += _token_value(token)
    return 1 if tokens in (["a"], ["an"]) else round(total + group, 12)


def _token_value(token: str) -> float:
    if "/" in token:
        above, below = token.split("/")
        return int(above) / int(below)
    if token in _VULGAR:
        return unicodedata.numeric(token)
    return float(token) if token[-1].isdigit() else CARDINALS.get(token, ORDINALS.get(token, 0))


def read_bounds(written: str) -> tuple[float, float]:
    """The least and the most that a number can mean. They differ only for words such as "a few"."""
    for word, (_, least, most) in LOOSE_COUNTS.items():
        if word in written:
            return least, most
    return read_number(written), read_number(written)
