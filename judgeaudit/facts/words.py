"""Words: one spelling for comparing, content stems, yes or no, and whether a text is English."""

from __future__ import annotations

import re
import string
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import Stemmer

CACHE_SIZE = 32768
"""Texts remembered by each reader: enough that a second judge finds a benchmark's answers already read."""


def word_set(words: str) -> frozenset[str]:
    """A set written as running text."""
    return frozenset(words.split())


def any_of(words: Iterable[str]) -> str:
    """A pattern that matches any one of `words`, trying the longest first."""
    return "(?:" + "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word)))) + ")"


STOPWORDS = word_set("""
    a about above after again against all also am an and any are as at be because been before being below
    between both but by can could did do does doing during each either else for from further had has have
    having he her here hers herself him himself his how i if in into is it its itself just me might more most
    must my myself neither no nor not of off on onto or other our ours ourselves out over own s same shall she
    should so some such than that the their theirs them themselves then there these they this those through to
    too under until up upon us very was we were what when where whether which while who whom whose why will
    with within would yes you your yours yourself
""")

_IRREGULAR = dict(
    pair.split(":")
    for pair in word_set("""
        ate:eat became:become began:begin begun:begin bought:buy broke:break broken:break brought:bring
        built:build came:come caught:catch children:child chose:choose chosen:choose drank:drink drawn:draw
        drew:draw driven:drive drove:drive eaten:eat feet:foot felt:feel flew:fly flown:fly fought:fight
        found:find gave:give given:give gone:go got:get gotten:get grew:grow grown:grow heard:hear held:hold
        kept:keep knew:know known:know led:lead lost:lose made:make men:man met:meet mice:mouse paid:pay
        ran:run rode:ride said:say sang:sing sat:sit saw:see seen:see sent:send slept:sleep sold:sell
        spent:spend spoke:speak spoken:speak stood:stand sung:sing swam:swim taken:take taught:teach
        teeth:tooth thought:think threw:throw told:tell took:take went:go women:woman won:win wore:wear
        written:write wrote:write
    """)
)
_STEMMER = Stemmer.Stemmer("english", 0)

_FOLDED = str.maketrans(
    string.ascii_uppercase + "‐‑‒–—−’‘`´\u00a0\u2009\u202f", string.ascii_lowercase + "------''''   "
)
_NOT = re.compile(r"\b(?:(ca)n'?t|(ca)nnot|(wo)n't)\b|n't\b")
# These open with a character and look behind afterwards, which lets the search skip ahead to it.
_CLITIC = re.compile(r"'(?<=\w')(?:s|d|m|ll|re|ve)\b")
_JOINER = re.compile(r",(?<=\d,)(?=\d{3}\b)|'(?<=\w')(?=\w)")
_INITIAL = re.compile(r"\.[a-z]\.")
_INITIALS = re.compile(r"(?<![\w.])(?:[a-z]\.){2,}(?:[a-z]\b)?")
_WORD = re.compile(r"\d+(?:\.\d+)+|[^\W_]+(?:\+\+|#(?!\w))?")


def fold(text: str) -> str:
    """Lower case with plain dashes, apostrophes and spaces. Every character keeps its position."""
    return text.lower().replace("`", "'") if text.isascii() else text.translate(_FOLDED)


def spell_out_not(folded: str) -> str:
    """Turns "didn't", "can't" and "won't" into two words."""
    if "n't" not in folded and "cannot" not in folded and "cant" not in folded:
        return folded
    return _NOT.sub(lambda m: "can not" if m[1] or m[2] else "will not" if m[3] else " not", folded)


@lru_cache(CACHE_SIZE)
def words(text: str) -> tuple[str, ...]:
    """Every word, in lower case, without accents, possessives or thousands separators."""
    text = fold(text)
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not "\u0300" <= c <= "\u036f")
        text = unicodedata.normalize("NFC", text).casefold()
    if "'" in text or "cannot" in text:
        text = _CLITIC.sub("", spell_out_not(text))
    if _INITIAL.search(text):
        text = _INITIALS.sub(lambda match: match[0].replace(".", "") + " ", text)
    if "," in text or "'" in text:
        text = _JOINER.sub("", text)
    return tuple(_WORD.findall(text.replace("&", " and ")))


def normalize(text: str) -> str:
    """The words without articles, so that "The U.S." equals "us". A text of symbols alone stays as it is."""
    found = words(text)
    return " ".join([word for word in found if word not in ("a", "an", "the")] or found) or text.strip()


@lru_cache(CACHE_SIZE)
def stem(word: str) -> str:
    """The stem of one lower-case word."""
    return str(_STEMMER.stemWord(_IRREGULAR.get(word, word)))


@lru_cache(CACHE_SIZE)
def stems(text: str) -> tuple[str, ...]:
    """The stems of the content words, in order."""
    return tuple([stem(word) for word in words(text) if word not in STOPWORDS])


_LIKELY = (
    r"(?:(?:most|very|quite) )?(?:likely|probably|presumably|definitely|certainly|absolutely|apparently)"
)
_ENDS = (
    r"(?=\s*(?:$|[.,;:!(\n]|-\s|--)|\s+(?:because|since|as|but|though|although|i|he|she|it|they|we|you)\b)"
)
_OPENING = r"[\W_]*(?:(?:the |final )?answer(?: is|:)[\W_]*)?"
_NEITHER = re.compile(r"\W*(?:no\. ?\d|(?:yes|no)\W+(?:and|or)\W+(?:\w+ )?(?:yes|no)\b(?! \w))")
_YES = re.compile(
    rf"{_OPENING}(?:(?:{_LIKELY},? )?(?:yes|yeah|yep)\b|(?:true|correct|{_LIKELY})[*_]*{_ENDS})"
)
_NO = re.compile(
    rf"{_OPENING}(?:(?:{_LIKELY},? )?(?:no|nope|false|unlikely)|{_LIKELY} not|not likely)[*_]*{_ENDS}"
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


_FOREIGN = word_set("""
    aber auch auf das dem der des ein eine einen einer für hat ich im ist mit nach nicht sich sie und vom von
    wann warum welche welcher wer wie wird wo wurde zu zum zur
    au aux avec ce cette combien dans de du elle est et il je la le les où pas pourquoi quand que quel quelle
    qui sont sur un une été
    como con cuál cuándo cuántos cómo del dónde el ella en es está fue las los para por quién qué se su una y
    che chi della di gli nel quale quando sono è  com da em foi não onde os qual quem uma é
    een het hij niet van waar wanneer wat welke zijn  och är på att vad  czy jest się nie  bir ve için
    apa dan yang siapa
""")


_FOREIGN_QUESTION_WORDS = word_set("""
    wann warum welche welcher welches wer wie wieviel wo woher hoe hoeveel waar waarom wanneer wat welke
    combien pourquoi quand quel quelle quelles quels où cuál cuándo cuántos cuántas cómo dónde quién qué
    quale quali quando quante quanti quanto perché onde quais qual quantos quem hvad hvem hvor hva när vad vem
    czy gdzie ile jaki kiedy kto kdo kde kdy kaç hangi nerede kuka mikä milloin missä apa berapa kapan siapa
""")


@lru_cache(CACHE_SIZE)
def is_english(text: str) -> bool:
    """False where the script or the function words are another language's. Bare names and numbers pass.

    A short gold says little about its language, so ask about the question and the gold together.
    """
    letters = [] if text.isascii() else [char for char in text if char.isalpha()]
    if sum(char > "\u024f" and not "\u1e00" <= char <= "\u1eff" for char in letters) > 0.3 * len(letters):
        return False
    if "¿" in text or "¡" in text:
        return False
    written = re.findall(r"[^\W\d_]+", text)
    if "?" in text and written and written[0].lower() in _FOREIGN_QUESTION_WORDS:
        return False
    # Capitals after the first word belong to names, which keep their particles in English: "Rio de Janeiro".
    plain = [word.lower() for index, word in enumerate(written) if word.islower() or index == 0]
    english = sum(word in STOPWORDS and word not in ("a", "s", "i", "no", "me", "in") for word in plain)
    foreign = sum(word in _FOREIGN for word in plain) + sum(not word.isascii() for word in plain) / 2
    return foreign < 2 or foreign <= english or (foreign < 4 and english >= 2)
