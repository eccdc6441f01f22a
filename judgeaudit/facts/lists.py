"""The items of a list, and when commas and "and" do not make one."""

import re
from functools import lru_cache

from judgeaudit.facts.dates import find_dates
from judgeaudit.facts.places import lies_within
from judgeaudit.facts.polarity import yes_no
from judgeaudit.facts.quantities import find_quantities
from judgeaudit.facts.sentences import sentences
from judgeaudit.facts.words import CACHE_SIZE, blanked, span_of, word_set, words

_BULLET = re.compile(r"^[ \t]*(?:[-*•]|\d{1,2}[.)])[ \t]+(.+)$", re.MULTILINE)
_NUMBERED = re.compile(r"(?<!\S)\(?\d{1,2}[.)] ")
_ENCLOSED = re.compile(r"\"[^\"]{1,200}\"|“[^”]{1,200}”|(?<!\w)'[^']{1,200}'(?!\w)|\([^()]{1,200}\)")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])\d+,\d+(?![\d,])")
_SEMICOLON = re.compile(r"; ?(?:and )?")
_COMMA = re.compile(r",(?! ?(?:Jr|Sr|Inc|Ltd|D\.C)\b) ?(?:and |& )?")
_AND = re.compile(r" (?:and|&|as well as) ")
_CLAUSE_OPENERS = word_set("""
    although as because but especially he i if including it like not or she since so such that then they
    though we when where whereas which while who you
""")
_PAIR_OPENERS = word_set("he she it they i we you let between by to because")
_SET_PAIRS = re.compile(
    r"\b(?:rock and roll|black and white|fish and chips|mac(?:aroni)? and cheese|salt and pepper"
    r"|back and forth|bed and breakfast|rhythm and blues|trial and error|research and development"
    r"|hide and seek|track and field|arts and crafts|ups and downs|pros and cons|trinidad and tobago"
    r"|bosnia and herzegovina|antigua and barbuda)\b",
    re.IGNORECASE,
)
_LONGEST_ITEM = 12  # words
_LONGEST_OF_PAIR = 5


@lru_cache(CACHE_SIZE)
def split_list(text: str) -> tuple[str, ...]:
    """The items of a list, as written. A sentence, a date or a place such as "Lyon, France" is one item."""
    whole = text.strip()
    if len(bullets := _BULLET.findall(whole)) > 1:
        return _tidy(bullets)
    if re.match(r"\(?1[.)] ", whole) and len(numbered := _tidy(_NUMBERED.split(whole))) > 1:
        return numbered
    if not re.search(r"[,;&]| and | as well as ", whole) or yes_no(whole) is not None:
        return (whole,)
    masked = _mask(whole)
    items = _tidy([whole[start:end] for start, end in _item_spans(masked)])
    return items if len(items) > 1 and len(sentences(masked)) == 1 and _is_list(items, masked) else (whole,)


def _mask(text: str) -> str:
    """Hides the separators inside dates, numbers, quotations, brackets and set phrases."""
    fixed = [
        span_of(text, *it.span())
        for pattern in (_ENCLOSED, _SET_PAIRS, _DECIMAL_COMMA)
        for it in pattern.finditer(text)
    ]
    return blanked(text, (*fixed, *find_dates(text), *find_quantities(text)), "_")


def _item_spans(masked: str) -> list[tuple[int, int]]:
    marks = list((_SEMICOLON if ";" in masked else _COMMA).finditer(masked))
    if not marks or not marks[-1][0].endswith(("and ", "& ")):
        marks += list(_AND.finditer(masked, marks[-1].end() if marks else 0))[-1:]
    starts, ends = [0, *(mark.end() for mark in marks)], [*(mark.start() for mark in marks), len(masked)]
    return list(zip(starts, ends, strict=True))


def _tidy(items: list[str]) -> tuple[str, ...]:
    return tuple(tidy for item in items if (tidy := item.strip(" \t\r\n,;").removesuffix(".")))


def _is_list(items: tuple[str, ...], masked: str) -> bool:
    parts = [words(item) for item in items]
    if not all(parts) or any(len(part) > _LONGEST_ITEM for part in parts):
        return False
    if ";" in masked:
        return True
    if any(part[0] in _CLAUSE_OPENERS for part in parts[1:]):
        return False
    if len(items) > 2:
        return True
    if "," in masked:
        return parts[0][0] not in _PAIR_OPENERS and not lies_within(*items)
    return (
        parts[0][0] not in _PAIR_OPENERS
        and "between" not in parts[0]
        and max(map(len, parts)) <= _LONGEST_OF_PAIR
    )
