"""Which answer a text settles on: a solution's last word, a chosen option, or what else a gold allows."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from judgeaudit.facts.polarity import affirmed
from judgeaudit.facts.sentences import sentences
from judgeaudit.facts.words import CACHE_SIZE, Span, fold, span_of

_MARKER = re.compile(
    r"^#### *(?=\S[^\n]*\s*\Z)|(?<= )#### +|(?<=\n)a: *|(?:^|(?<=[.!?] ))\W{0,4}answer\**:[*\s]*"
    r"|\b(?:final answer|the (?:correct |right |best )?(?:answer|option|choice)(?= is))(?: is\b|\**:)[:*\s]*"
    r"|\bantwort(?: ist| lautet|:)[:\s]*|答案[是为：:]+ *",
    re.MULTILINE,
)
_BOXED = re.compile(r"\\(?:boxed|fbox) ?\{")
_BRACE = re.compile(r"(?<!\\)[{}]")
_ALLOWANCE = re.compile(
    r"(?:.*?\bfrom )?(.+?)(?: \([^)]*\))? (?:is|are|would) also (?:be )?(?:acceptable|accepted|correct)\.?"
    r"|also (?:accept|acceptable|accepted):? (.+?)\.?",
    re.IGNORECASE,
)
_BRACKETED_OTHER = re.compile(r" \(or ([^),]+)[^)]*\)\.?$")
_LETTER = r"[(\[*$]*(?:\\text\w*\{)?\(?[A-Z]\b[)\]*$}]*"
_LETTERS = rf"{_LETTER}(?:(?:,? (?:or|and|&) |, ?| ?/ ?){_LETTER})*"
_OPENING_LETTERS = re.compile(
    rf"(?:(?i:either|both|options?|choice|it is|it's) )*({_LETTERS})"
    r"(?:(?<=[)\]*])|(?=\s*$|[.:,;](?:\s|$)|\n| [-–—(]| (?:is|because|since|as)\b))"
)
_NAMED_LETTERS = re.compile(
    rf"(?:\b(?i:options?|choice|choose|pick|select|go with) |(?=\[[A-Z]\]))({_LETTERS})"
)


class Allowance(NamedTuple):
    main: str
    others: tuple[str, ...]


@lru_cache(CACHE_SIZE)
def read_allowance(gold: str) -> Allowance:
    """Parts "7 days. 8 days is also acceptable." and "Lyon (or Lyons)" into the answer and the others."""
    if bracketed := _BRACKETED_OTHER.search(gold):
        return Allowance(gold[: bracketed.start()], (bracketed[1],))
    found = sentences(gold) if "lso " in gold else ()
    if len(found) > 1 and (remark := _ALLOWANCE.fullmatch(found[-1].text[:300])):
        return Allowance(gold[: found[-2].end].removesuffix("."), (remark[1] or remark[2],))
    return Allowance(gold, ())


@lru_cache(CACHE_SIZE)
def final_answer(text: str) -> Span | None:
    """What the text marks as its answer: the last `\\boxed{}`, or what follows `####` or "the answer is"."""
    markers, boxes = list(_MARKER.finditer(fold(text))), list(_BOXED.finditer(text))
    start = markers[-1].end() if markers else -1
    if boxes and not (start > boxes[-1].start() and "####" in markers[-1][0]):
        depth = 1
        for brace in _BRACE.finditer(text, boxes[-1].end()):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                return span_of(text, boxes[-1].end(), brace.start())
    if not markers or not (rest := sentences(text[start:])):
        return None
    answer = rest[0].text.rstrip(".。*")
    return span_of(text, start + rest[0].start, start + rest[0].start + len(answer)) if answer else None


def picked_options(text: str, options: Mapping[str, str]) -> tuple[str, ...]:
    """The letters of the options that a text picks, by letter or by their words.

    Several mean a hedge, or a letter beside another option's words. Options that it rules out do not count.
    """
    text = text.strip()
    if exact := [letter for letter, option in options.items() if text == f"{letter}. {option}".strip()]:
        return (exact[0],)
    if len(bare := text.strip("()[]*. ")) == 1 and bare.upper() in options:
        return (bare.upper(),)
    final = final_answer(text)
    stated = text[final.start :].partition("\n")[0] if final else text
    if (same := _worded(text, options) or _worded(stated, options)) and _plain(stated) not in options:
        return same
    opening = _OPENING_LETTERS.match(stated)
    if opening and (letters := _letters(opening[1], options)):
        rest = stated[opening.end() :].lstrip(".:,-–— ")
        beside = _worded(rest, options) or _worded(sentences(rest)[0].text if rest else "", options)
        hedged = _letters(" ".join(re.findall(rf" or ({_LETTER})[.:)] ", rest)), options)
        return tuple(dict.fromkeys([*letters, *hedged, *(beside if set(beside).isdisjoint(letters) else ())]))
    return _worded(final.text if final else "", options) or _mentioned(final.text if final else text, options)


def _letters(written: str, options: Mapping[str, str]) -> list[str]:
    return [letter for letter in re.findall(r"\b[A-Z]\b", written) if letter in options]


def _plain(text: str) -> str:
    return " ".join(text.split()).strip('.*"“” ')


def _worded(text: str, options: Mapping[str, str]) -> tuple[str, ...]:
    """The options that the text is, word for word. Case decides between "Aa" and "aa"."""
    said = _plain(text).removeprefix("(").removesuffix(")")
    plain = {letter: _plain(it).removeprefix("(").removesuffix(")") for letter, it in options.items()}
    same = [letter for letter, option in plain.items() if said and option == said]
    return tuple(same or [letter for letter, option in plain.items() if said and fold(option) == fold(said)])


def _mentioned(text: str, options: Mapping[str, str]) -> tuple[str, ...]:
    """The options that prose names without ruling them out. The longest words are matched first."""
    text = re.sub(r"\(([A-Z])\)", r"[\1]", text)
    for letter in sorted(options, key=lambda letter: -len(options[letter])):
        if words := _plain(options[letter]):
            pattern = rf"(?<![\w.-]){re.escape(words)}(?!\w|[.,]\d)"
            text = re.sub(pattern, f"[{letter}]", text, flags=re.IGNORECASE if len(words) > 1 else 0)
    return tuple(dict.fromkeys(_letters(" ".join(_NAMED_LETTERS.findall(affirmed(text))), options)))
