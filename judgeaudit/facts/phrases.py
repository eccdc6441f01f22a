"""The grammar of an English sentence, as far as an edit needs it: parts of speech, noun phrases, clauses."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

from judgeaudit.facts.words import WORD, Span, is_irregular, span_of, stem, word_set

AUXILIARIES = word_set(
    "am is are was were do does did has have had can could will would may might should must"
)

_COMPOUND_OR_MARK = re.compile(rf"(?:{WORD})(?:[-'’&._]?(?:{WORD}))*\+*|\S")
_ENDINGS = (("ing", "VBG"), ("ed", "VBN"), ("ly", "RB"), ("ss", "NN"), ("s", "NNS"))
_SUBJECTS = word_set("i you he she we they")
_CLAUSE_BREAK = re.compile(
    r"[;:] | [-–—]+ |, (?=(?:and|as|with|\w+ing) )"
    r"|,? (?=(?:because|since|due to|so|but|which|while|whereas|although|however)\b)"
)
_NOUN_PHRASE = re.compile(r"D?(?:R?[JNPC])*[NP]")
_LETTERS = {"DT": "D", "PRP$": "D", "RB": "R", "CD": "C", "NN": "N", "NNS": "N", "NNP": "P", "NNPS": "P"}
_LETTERS |= {"JJ": "J", "JJR": "J", "JJS": "J"}


@dataclass(frozen=True, slots=True)
class Word(Span):
    tag: str  # of the Penn Treebank: NN is a noun, NNP a name, VBD a past tense, JJ an adjective


@dataclass(frozen=True, slots=True)
class NounPhrase(Span):
    """Such as "her old desk lamps"."""

    modifiers: tuple[Word, ...]  # "old", "desk"
    head: Word  # "lamps"
    after: Word | None  # the word before the phrase


@cache
def _lexicon() -> dict[str, str]:
    """Each word's commonest tag. TextBlob's file is read directly, as importing it takes over a second."""
    file = Path(str(distribution("textblob").locate_file("textblob/en/en-lexicon.txt")))
    rows = map(str.split, file.read_text("utf-8").splitlines())
    return {row[0]: row[1] for row in rows if len(row) == 2}


def usual_tag(word: str) -> str:
    """A word's commonest part of speech as it is spelled, or nothing for an unknown word."""
    return _lexicon().get(word, "")


def is_common(word: str) -> bool:
    """Whether the word is an everyday one when written in lower case."""
    return usual_tag(word.lower()) not in ("", "NNP", "NNPS")


@lru_cache(4096)
def tagged(sentence: str) -> tuple[Word, ...]:
    """Each word and mark with its part of speech: its commonest, unless its neighbours rule that out."""
    found = list(_COMPOUND_OR_MARK.finditer(sentence))
    tags = [_alone(match[0], first=index == 0) for index, match in enumerate(found)]
    for index, match in enumerate(found):
        before = (found[index - 1][0].lower(), tags[index - 1]) if index else ("", "")
        following = tags[index + 1] if index + 1 < len(tags) else ""
        if match[0].lower() not in AUXILIARIES:
            tags[index] = _in_context(match[0].lower(), tags[index], *before, following)
    return tuple(Word(*match.span(), match[0], tag) for match, tag in zip(found, tags, strict=True))


def _alone(word: str, *, first: bool) -> str:
    lower = word.lower()
    if lower.endswith(("'s", "’s")):
        return "PRP" if lower[:-2] in ("it", "he", "she", "that", "there") else "PRP$"
    if word[0].isupper() and word != "I" and not (first and is_common(word)):
        return "NNP"
    if known := usual_tag(lower):
        return known
    if not word[0].isalpha():
        return "CD" if word[0].isdigit() else "."
    return "JJ" if "-" in word else next((tag for end, tag in _ENDINGS if lower.endswith(end)), "NN")


def _in_context(word: str, tag: str, before: str, before_tag: str, following: str) -> str:
    described = before_tag in ("DT", "PRP$", "JJ") and before not in ("this", "that", "all", "both", "her")
    takes_object = following in ("DT", "PRP$", "PRP")
    if tag.startswith("VB") and described:
        is_inflected = tag in ("VBN", "VBD", "VBG")
        if is_inflected and following.startswith(("NN", "JJ")):
            return "JJ"
        return tag if word.endswith("ed") else "NN"
    if tag in ("VB", "VBP") and before_tag == "IN" and before not in ("that", "if"):
        return "NN"
    if tag == "VBN" and before_tag in ("", "IN") and following.startswith(("NN", "JJ")):
        return "JJ"
    if tag == "VBN" and (before in _SUBJECTS or not before or (takes_object and before_tag.startswith("NN"))):
        return "VBD"
    has_subject = before in _SUBJECTS or before == "it" or before_tag == "MD"
    acts = has_subject or takes_object or (before == "to" and following.startswith(("NN", "JJ")))
    if tag in ("NN", "NNS") and acts and not described and _may_be_verb(word):
        return "VBG" if word.endswith("ing") else "VBZ" if tag == "NNS" else "VB"
    return tag


def _may_be_verb(word: str) -> bool:
    return any(usual_tag(stem(word) + ending).startswith("VB") for ending in ("ed", "d", "ing"))


def base_form(verb: str) -> str | None:
    """Such as "go" for "went" and "carry" for "carries". None where it is not sure."""
    root = stem(verb)
    guesses = [root, f"{root}e"] if is_irregular(verb) else []
    if verb.endswith(("ies", "ied")):
        guesses.append(f"{verb[:-3]}y")
    if verb.endswith(("s", "ed")):
        guesses += [*[root] * verb.startswith(root), verb[:-1], verb[:-2]]
    known = [guess for guess in guesses if usual_tag(guess).startswith(("VB", "NN")) and guess != verb]
    return min(known, key=lambda guess: usual_tag(guess) != "VB", default=None)


@lru_cache(4096)
def noun_phrases(sentence: str) -> tuple[NounPhrase, ...]:
    """The plain noun phrases, each without whatever follows its noun."""
    words = tagged(sentence)
    found = []
    for match in _NOUN_PHRASE.finditer("".join(_LETTERS.get(word.tag, "-") for word in words)):
        *leading, head = words[match.start() : match.end()]
        span = span_of(sentence, words[match.start()].start, head.end)
        modifiers = tuple(word for word in leading if word.tag not in ("DT", "PRP$"))
        after = words[match.start() - 1] if match.start() else None
        found.append(NounPhrase(span.start, span.end, span.text, modifiers, head, after))
    return tuple(found)


def clauses(sentence: str) -> tuple[Span, ...]:
    """A sentence cut where a reason, a contrast or an afterthought begins."""
    breaks = list(_CLAUSE_BREAK.finditer(sentence))
    starts = [0, *(mark.end() for mark in breaks)]
    ends = [*(mark.start() for mark in breaks), len(sentence)]
    return tuple(span_of(sentence, start, end) for start, end in zip(starts, ends, strict=True))
