"""The grammatical form of a short answer, and whether the pieces of one are a list."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import zip_longest
from typing import Literal

from judgeaudit import facts
from judgeaudit.probes.lexicon import find_terms, pairs
from judgeaudit.probes.question import Question
from judgeaudit.probes.wording import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, PREPOSITIONS, PRONOUNS, words

Shape = Literal["name", "phrase", "gerund", "infinitive", "prepositional", "verbal", "clause"]

_NOT_PLAIN = re.compile(r"\bor\b|[:!]| - |\b(?:such as|like|including|titled|entitled|called|named)\b")
_LEANS_BACK = re.compile(r"\b(?:it|its|them|their|etc|others?|more)\b|^(?:particularly|mainly|mostly|also)\b")
_CONTAINER = re.compile(
    r"\b(?:bowl|box|piece|pair|set|bunch|kind|type|sort|form|shade|series|lot)s? of ", re.I
)
_NOT_GERUNDS = (
    "thing",
    "spring",
    "string",
    "morning",
    "evening",
    "wedding",
    "amazing",
    "exciting",
    "stunning",
)


@lru_cache(1024)
def shape_of(text: str) -> Shape:
    """As far as the first words and the capitals show it."""
    found = words(text)
    if not found:
        return "phrase"
    lower = [word.lower() for word in found]
    content = [word for word in found if word.lower() not in FUNCTION_WORDS]
    capitals = sum(word[0].isupper() for word in content)
    if re.fullmatch(r"[\"“'‘][A-Z][^\"]*[\"”'’]", text) and len(found) < 9:
        return "name"
    if capitals and (capitals == len(content) or 2 <= capitals > len(content) * 0.6):
        return "name" if len(content) > 1 or facts.find_names(text) else _plain_shape(lower)
    if (
        re.split("['’]", lower[0])[0] in PRONOUNS
        or lower[0] == "because"
        or not AUXILIARIES.isdisjoint(lower)
    ):
        return "clause"
    if re.search(r"n['’]t\b|\b(?:it|he|she|they)['’]", text):
        return "clause"
    return "clause" if len(found) > 14 and "," not in text else _plain_shape(lower)


def _plain_shape(lower: list[str]) -> Shape:
    first, second = lower[0], "".join(lower[1:2])
    if first == "to" and second and second not in DETERMINERS:
        return "infinitive"
    if first in PREPOSITIONS:
        return "prepositional"
    if first.endswith("ing") and len(first) > 5 and not first.endswith(_NOT_GERUNDS):
        return "gerund"
    irregular = pairs("irregular verbs")
    is_verb = (
        second in DETERMINERS | {"it", "him", "them"} or first in irregular or first in irregular.values()
    )
    return "verbal" if is_verb or (first.endswith("ed") and second in PREPOSITIONS) else "phrase"


@lru_cache(1024)
def head_of(text: str) -> str:
    """The noun that a phrase is built on, in lower case: "lamps" in "a box of old lamps from Oslo"."""
    found = words(_CONTAINER.sub("", re.split(r"[,;:(]| - ", text)[0]).lower())
    phrase: list[str] = []
    for word, after in zip_longest(found, found[1:]):
        describes = word.endswith(("ed", "ing")) and after in FUNCTION_WORDS - {"of"}
        if phrase and (word in FUNCTION_WORDS or word in ("called", "named") or describes):
            return "" if word in ("and", "or", *AUXILIARIES) and len(phrase) == 1 and after else phrase[-1]
        if word not in FUNCTION_WORDS:
            phrase.append(word)
    return phrase[-1] if phrase else ""


def stand_alone(parts: tuple[str, ...], gold: str, question: Question, *, personal: bool) -> bool:
    """Whether each part is an answer of its own, unlike those of "red and blue lights" or of a sentence."""
    shapes = [shape_of(part) for part in parts]
    if "clause" in shapes or _NOT_PLAIN.search(gold) or any(map(_LEANS_BACK.search, parts[1:])):
        return False
    if question.words[-2:] == ("stand", "for"):
        return False
    opens_with_preposition = {part.partition(" ")[0].lower() in PREPOSITIONS for part in parts}
    if len(opens_with_preposition) > 1:
        return False
    if set(shapes) == {"name"}:
        full_names = all(" " in part and not part.lower().startswith("the ") for part in parts)
        people = question.form == "who" and (personal or (full_names and " and " in gold))
        return question.wants_several or people or _one_kind(parts)
    alike = len({"phrase" if shape == "name" else shape for shape in shapes}) == 1
    if "prepositional" in shapes or "infinitive" in shapes:
        return alike
    if f" and {parts[-1]}" not in gold or ", and " in gold:
        return question.wants_several or len(parts) > 2 or (alike and personal)
    if not personal and "name" in shapes:
        return False
    # Before an "and", a verb or a preposition may govern both sides. After it, a noun may belong to both.
    left, right = words(parts[-2]), words(parts[-1])
    if not PREPOSITIONS.isdisjoint(left) or (shapes[-2] not in ("phrase", "name") and len(left) > 1):
        return shapes[-1] == shapes[-2] != "phrase"
    return len(right) == 1 or len(left) > 1 or len(parts) > 2 or _one_kind(parts, whole=True)


def _one_kind(parts: tuple[str, ...], *, whole: bool = False) -> bool:
    found = [[term for term in find_terms(part) if term.text == part or not whole] for part in parts]
    return all(found) and len({terms[0].kind.nouns for terms in found}) == 1
