"""Where sentences end. It is one pattern because every answer passes through it: pysbd is far slower."""

import re
from functools import lru_cache

from judgeaudit.facts.words import CACHE_SIZE, STOPWORDS, Span, span_of, word_set

_BREAK = re.compile(r"""(?<![.!?])[.!?]++["'”’)\]*]*+(?=\s)|[。！？]+[”’」）]*|\n""")
_LAST_WORD = re.compile(r"[\w.'’$]*\Z")
_NEXT_WORD = re.compile(r"""\s*["'“‘(\[*]*(\w*)(\.?)""")
_LEAD_ON = word_set(
    "mr mrs ms dr prof st mt gen sen rev capt lt col vs v cf e.g i.e approx adj ca bzw z.b d.h"
)
_BEFORE_NUMBERS = word_set(
    "no nos nr fig vol p pp art sec ch jan feb mar apr jun jul aug sep sept oct nov dec"
)
_MAY_END = word_set("inc ltd co corp jr sr bros etc al dept ft mio mrd usw")
_BEFORE_GERMAN_ORDINAL = re.compile(r"(?:^|\b(?:[Aa]m|[Ii]m|[Vv]om|[Zz]um|bis|de[mnrs]|das|die) )\Z")


@lru_cache(CACHE_SIZE // 4)
def sentences(text: str) -> tuple[Span, ...]:
    """Each sentence with its closing mark, and without the space around it. A line ends one too."""
    found = []
    start = 0
    ends = [match.end() for match in _BREAK.finditer(text) if match[0] != "." or _is_full_stop(match)]
    for end in (*ends, len(text)):
        piece = text[start:end]
        if sentence := piece.strip():
            first = end - len(piece.lstrip())
            found.append(span_of(text, first, first + len(sentence)))
        start = end
    return tuple(found)


def _is_full_stop(dot: re.Match[str]) -> bool:
    """Rules out "Dr. Lee", "J. Lee", "No. 5", "Acme Inc. said", "am 8. Mai" and a list's "1."."""
    before = dot.string[max(0, dot.start() - 16) : dot.start()]
    last, after = _LAST_WORD.search(before), _NEXT_WORD.match(dot.string, dot.end())
    assert last and after  # both match the empty text
    word, following = last[0].lower(), after[1]
    if word in _LEAD_ON or (word in _BEFORE_NUMBERS and following[:1].isdigit()):
        return False
    if word.isdigit() and len(word) <= 2:
        return not _BEFORE_GERMAN_ORDINAL.search(before[: last.start()].rpartition("\n")[2].lstrip())
    if word in _MAY_END or (word[-1:].isalpha() and (len(word) == 1 or word[-2] == ".")):
        opens_sentence = following.lower() in STOPWORDS and not after[2]
        return opens_sentence and (following[0].isupper() or dot.string.islower())
    return True
