"""Whether a text says yes or no, and where it negates."""

import re
from functools import lru_cache

from judgeaudit.facts.words import CACHE_SIZE, Span, fold, span_of

NEGATING_WORD = r"not|never|no|none|nobody|nothing|nowhere|cannot|neither|nor|without|\w+n't"
"""In English, as a piece for patterns."""

_NEGATOR = r"(?:\b(?:not|never|neither|cannot|no longer|nicht)|n['’]t)\b(?! only| just| nur)"
_DENIED = re.compile(
    rf"(?:{_NEGATOR}(?! until| sure| certain)|不是|并非|^no (?=\w)"
    r"|\b(?:rather than|instead of|anything but|other than|nothing to do with)\b)"
    r"(?:(?! (?:but|until|because|although|though|however|sondern)\b| - )[^,;:.!?\n—(，。]"
    r"|,(?= ?\d{3})|\.(?=\w)|(?<=\b[DMS][rt])\.|(?<=\b\w)\.)*"
    r"|(?:^|(?<=[.;!?\n]))[^.;!?\n]{1,200} (?:is|was|would be)"
    r"(?: wrong| incorrect| false|(?: not|n['’]t) (?:it|right|correct|the answer))\b",
    re.IGNORECASE,
)
_DENIAL_CUE = re.compile("no|n['’]t|never|neither| than|instead|anything|wrong|incorrect|false|nicht|不|非")
_NEGATION = re.compile(
    rf"\b(?:{NEGATING_WORD})\b(?!(?<=not) (?:only|just)|(?<=n't) (?:only|just)|(?<=no)(?:\. ?\d|-\w))"
    r"|\b(?:nichts?|kein(?:e[mnrs]?)?|niemals|ohne|nunca|jamais|não|niet|geen)\b|没有?|并非|不(?![同仅过断少久])"
)


@lru_cache(CACHE_SIZE)
def negations(text: str) -> tuple[Span, ...]:
    """Each word that negates: "not", "didn't", "no", "without", "nicht". "Not only" and "No. 5" do not."""
    return tuple(span_of(text, *match.span()) for match in _NEGATION.finditer(fold(text)))


def is_negated(text: str) -> bool:
    return bool(negations(text))


@lru_cache(CACHE_SIZE)
def affirmed(text: str) -> str:
    """The text with a semicolon in place of all that it denies: "Lyon, not Paris" leaves "Lyon"."""
    if not _DENIAL_CUE.search(text.lower()):
        return text
    return _DENIED.sub(lambda denied: denied[0] if _is_quoted(denied) else " ; ", text)


def _is_quoted(denied: re.Match[str]) -> bool:
    """A title such as "Can't Stop" negates nothing."""
    before = denied.string[: denied.start()]
    return before.count('"') % 2 == 1 or before.count("“") > before.count("”")


_LIKELY = (
    r"(?:(?:most|very|quite) )?(?:likely|probably|presumably|definitely|certainly|absolutely|apparently)"
)
_ENDS = (
    r"(?=\s*(?:$|[.,;:!(\n。，]|-\s|--)"
    r"|\s+(?:because|since|as|but|though|although|i|he|she|it|they|we|you)\b)"
)
_OPENING = r"[\W_]*(?:(?:the |final )?answer(?: is|:)[\W_]*)?"
_NEITHER = re.compile(r"\W*(?:no\. ?\d|(?:yes|no)\W+(?:and|or)\W+(?:\w+ )?(?:yes|no)\b(?! \w))")
_YES = re.compile(
    rf"{_OPENING}(?:(?:{_LIKELY},? )?(?:yes|yeah|yep)\b"
    rf"|(?:true|correct|ja|oui|sí|是的?|{_LIKELY})[*_]*{_ENDS})"
)
_NO = re.compile(
    rf"{_OPENING}(?:(?:{_LIKELY},? )?(?:no|nope|false|unlikely|nein|不是|否)|{_LIKELY} not|not likely)"
    rf"[*_]*{_ENDS}"
)


@lru_cache(CACHE_SIZE)
def yes_no(text: str) -> bool | None:
    """True or False where the text opens with a yes or a no, however hedged. "No one" is neither."""
    opening = fold(text[:80])
    if _NEITHER.match(opening):
        return None
    if _NO.match(opening):
        return False
    return True if _YES.match(opening) else None
