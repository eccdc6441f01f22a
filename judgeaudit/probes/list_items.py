"""Whether the pieces of a gold are each an answer of its own."""

import re

from judgeaudit import facts
from judgeaudit.facts import Question, Span
from judgeaudit.facts.phrases import AUXILIARIES, tagged

_MOST_ITEMS = 30
_NOT_PLAIN = re.compile(r"\bor\b|[:!=\[]| - |\b(?:such as|like|includ\w+|titled|entitled|called|named|etc)\b")
_LEANS_BACK = re.compile(r"\b(?:it|its|them|their|others?|more)\b|^(?:particularly|mainly|mostly|also)\b")


def list_items(text: str, question: Question) -> tuple[Span, ...]:
    """The items of "A, B and C". Nothing for "red and blue lights"."""
    parts = facts.split_list(text) if len(facts.sentences(text)) == 1 else ()
    is_bare = 2 <= len(parts) <= _MOST_ITEMS and text.startswith(parts[0])
    if not is_bare or not _stand_alone(parts, text, question):
        return ()
    spans, position = [], 0
    for part in parts:
        start = text.index(part, position)
        position = start + len(part)
        spans.append(Span(start, position, part))
    return tuple(spans)


def _stand_alone(parts: tuple[str, ...], text: str, question: Question) -> bool:
    shapes = [_shape(part) for part in parts]
    if "clause" in shapes or _NOT_PLAIN.search(text) or any(map(_LEANS_BACK.search, parts[1:])):
        return False
    if set(shapes) == {"name"}:
        people = question.asks == "person" and " and " in text
        return question.several or people or (len(parts) > 2 and question.asks != "place")
    if len({"noun" if shape == "name" else shape for shape in shapes}) > 1:
        return False
    if " and " not in text:
        return len(parts) > 2 or question.several or all(len(part.split()) <= 3 for part in parts)
    if len(parts) > 2:
        return text.count(" and ") == 1 or ", and " in text
    # Before an "and", a preposition may govern both sides. After it, a noun may belong to both.
    left, right = tagged(parts[0]), tagged(parts[1])
    governs = any(word.tag in ("IN", "TO") for word in left)
    return question.several and not governs and (len(left) > 1 or len(right) == 1)


def _shape(part: str) -> str:
    words = tagged(part)
    has_verb = any(word.text in AUXILIARIES or word.tag in ("VBD", "VBZ") for word in words[1:])
    if has_verb or words[0].tag == "PRP" or len(words) > 8:
        return "clause"
    content = [word for word in words if word.text.lower() not in facts.STOPWORDS and word.tag != "."]
    if content and all(not word.text[0].islower() for word in content):
        return "name"
    if words[0].tag in ("IN", "TO"):
        return "preposition"
    return "verb" if words[0].tag.startswith("VB") and words[0].tag != "VBG" and len(words) > 1 else "noun"
