"""The forms of English verbs."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import Literal

from judgeaudit.probes.lexicon import pairs, stock
from judgeaudit.probes.wording import plural

Inflection = Literal["base", "present", "past", "participle", "gerund"]
_INFLECTIONS: tuple[Inflection, ...] = ("base", "present", "past", "participle", "gerund")


def inflected(phrase: str, form: Inflection) -> str:
    """The phrase with its first word, a verb in the base form, put in another."""
    verb, space, rest = phrase.partition(" ")
    return _inflected(verb, form) + space + rest


def _inflected(verb: str, form: Inflection) -> str:
    if form == "base":
        return verb
    if form == "present":
        return {"have": "has", "do": "does", "go": "goes", "be": "is"}.get(verb, plural(verb))
    doubles = re.fullmatch(r"[^aeiou]+[aeiou][^aeiouwxy]", verb) or verb in stock("doubling verbs")
    stem = verb + verb[-1] if doubles else verb
    if form == "gerund":
        return re.sub(r"(?<![eyb])e$|(?<=.b)e$", "", re.sub(r"ie$", "y", stem)) + "ing"
    if form == "participle" and verb in pairs("participles"):
        return pairs("participles")[verb]
    regular = re.sub(r"(?<=[^aeiou])y$", "i", stem).removesuffix("e") + "ed"
    return pairs("irregular verbs").get(verb, regular)


@cache
def _bases(form: Inflection) -> dict[str, str]:
    return {_inflected(verb, form): verb for verb in (*stock("verbs"), *pairs("irregular verbs"))}


@lru_cache(4096)
def base_of(word: str, *forms: Inflection) -> str:
    """The listed verb that has `word` as one of these forms (by default, any), or nothing."""
    return next((_bases(form)[word] for form in forms or _INFLECTIONS if word in _bases(form)), "")


def form_of(word: str) -> Inflection | None:
    return next((form for form in _INFLECTIONS if word in _bases(form)), None)
