"""Putting new words into a text."""

import re
from collections.abc import Iterable

from judgeaudit import facts
from judgeaudit.facts import Span
from judgeaudit.facts.phrases import is_common

_ARTICLE = re.compile(r"\b[Aa]n? $")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_case_of(model: str, text: str) -> str:
    """The text, with a capital if the model has one."""
    return capital(text) if model[:1].isupper() else text


def in_sentence(text: str) -> str:
    """The text as it is written inside a sentence: with no closing stop, and no capital but a name's."""
    first, _, rest = text.partition(" ")
    is_plain = is_common(first.strip(",.")) and first.istitle() and not rest[:1].isupper()
    if first in ("A", "An", "The") or (is_plain and first not in ("I", "May", "March", "August")):
        text = first.lower() + text[len(first) :]
    return unstopped(text)


def unstopped(text: str) -> str:
    """Without a full stop at its end, unless that closes an abbreviation."""
    return re.sub(r"(?<![A-Z.])(?<![ap]\.m)(?<!\b[JS]r)\s*\.$", "", text)


def sentence(text: str) -> str:
    return text if text.rstrip("\"'”’").endswith((".", "!", "?")) else f"{text}."


def spliced(text: str, edits: Iterable[tuple[Span, str]]) -> str:
    """The text with new words in place of each span. An "a" or "an" before one is made to fit."""
    pieces, done = [], 0
    for span, new in sorted(edits, key=lambda edit: edit[0].start):
        if span.start < done:
            continue
        before = text[done : span.start]
        if new[:1].isalpha() and (article := _ARTICLE.search(before[-4:])):
            before, new = before[: -len(article[0])], in_case_of(article[0], facts.indefinite(new))
        pieces += [before, new]
        done = span.end
    return "".join([*pieces, text[done:]])


def swapped(text: str, span: Span, new: str) -> str:
    return spliced(text, [(span, new)])


def within(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end
