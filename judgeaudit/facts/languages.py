"""Which language a text is in. A question is too short for the libraries that guess it from letters."""

import re
from functools import cache, lru_cache

from judgeaudit.facts.inflection import number_in_words
from judgeaudit.facts.words import (
    CACHE_SIZE,
    STOPWORDS,
    UNSPACED,
    Span,
    any_of,
    fold,
    span_of,
    stems,
    tokens,
    word_set,
)

DECIMAL_COMMA = word_set("de es fr it nl pl pt ru sv tr")
"""These write "1.234,5"."""

_ASKING_AND_OTHER_WORDS = {
    "de": """wann warum welche welchem welchen welcher welches wem wen wer wessen wie wieviel wo woher
        wohin wofür womit worauf wodurch | aber als auch auf aus bei das dem den der des die ein eine einem
        einen einer für gab gibt hat hatte ich im ist mit nach nicht sich sie sind und viele vom von waren
        werden wird wurde wurden zu zum zur""",
    "fr": """combien pourquoi quand quel quelle quelles quels où | au aux avec ce cette dans de du elle est et
        il je la le les pas que qui sont sur un une été""",
    "es": """cuál cuándo cuántos cuántas cómo dónde quién qué | como con de del el ella en es está fue la las
        los para por se su un una""",
    "it": "quale quali quando quante quanti quanto perché | che chi della di gli il la nel sono è",
    "pt": "onde quais qual quantos quem | com da de em foi não os que uma é",
    "nl": "hoe hoeveel waar waarom wanneer wat welke | de een het hij niet van zijn",
    "sv": "när vad vem | och är på att",
    "pl": "czy gdzie ile jaki kiedy kto | jest się nie",
    "tr": "kaç hangi nerede | bir ve için",
    "zh": "| 的 了 是 在 和 与 有 为 被 这 那 个 他 她 它 们",
    "": "hvad hvem hvor hva kdo kde kdy kuka mikä milloin missä apa berapa kapan siapa | dan yang",
}
_FUNCTION_WORDS = {code: word_set(words) - {"|"} for code, words in _ASKING_AND_OTHER_WORDS.items()}
_ASKING = {word for words in _ASKING_AND_OTHER_WORDS.values() for word in words.split("|")[0].split()}
_FOREIGN = frozenset().union(*_FUNCTION_WORDS.values())
_ENGLISH = STOPWORDS - {"a", "s", "i", "no", "me", "in", "was", "an", "am"}
_LATEX = re.compile(r"\\[a-z]+")
_SCRIPTS = {"ja": "[\u3040-\u30ff]", "zh": f"[{UNSPACED}]", "ru": "[а-я]"}


@lru_cache(CACHE_SIZE)
def language_of(text: str) -> str:
    """A code such as "de", or "" for an unknown language that is not English. Bare names count as "en".

    A short gold says little about its language, so ask about the question.
    """
    letters = [] if text.isascii() else [char for char in text if char.isalpha()]
    other_script = sum(char > "\u024f" and not "\u1e00" <= char <= "\u1eff" for char in letters)
    if other_script > 0.3 * len(letters) or (other_script > 2 and not _ENGLISH.intersection(text.split())):
        return next((code for code, script in _SCRIPTS.items() if re.search(script, text)), "")
    if "¿" in text or "¡" in text:
        return "es"
    # Capitals after the first word belong to names, which keep their particles in English: "Rio de Janeiro".
    plain = [
        it.text.lower()
        for index, it in enumerate(tokens(_LATEX.sub(" ", text[:400])))
        if it.text.isalpha() and (it.text.islower() or not index)
    ]
    if plain and plain[0] in ("what", "which", "who", "when", "where", "why", "how"):
        return "en"
    english = sum(word in _ENGLISH for word in plain)
    foreign = sum(word in _FOREIGN for word in plain) + sum(not word.isascii() for word in plain) / 2
    asks = "?" in text and bool(plain) and (plain[0] in _ASKING or (foreign > 0 and not english))
    if not asks and (foreign < 2 or foreign <= english or (foreign < 4 and english >= 2)):
        return "en"
    return max(_FUNCTION_WORDS, key=lambda code: (len(_FUNCTION_WORDS[code].intersection(plain)), not code))


@cache
def function_stems(language: str) -> frozenset[str]:
    """What `stems` keeps of another language's function words."""
    return frozenset(stems(" ".join(_FUNCTION_WORDS.get(language, ()))))


def foreign_numbers(text: str, language: str) -> list[tuple[Span, int]]:
    """Two to ninety-nine in the language's own words. "One" is an article too, so it is left out."""
    if language not in (*DECIMAL_COMMA, "zh", "ja"):
        return []
    pattern, values = _number_words(language)
    return [(span_of(text, *it.span()), values[it[0]]) for it in pattern.finditer(fold(text))]


@cache
def _number_words(language: str) -> tuple[re.Pattern[str], dict[str, int]]:
    if language in DECIMAL_COMMA:
        values = {number_in_words(n, language): n for n in range(2, 100)}
        return re.compile(rf"\b{any_of(values)}\b(?!-)"), values
    values = {number_in_words(n, "ja"): n for n in range(2, 100)} | {"两": 2}  # Chinese writes these alike
    return re.compile(rf"(?<![第百千万零]){any_of(values)}(?=$|[*。个次名位场种家年天人岁])"), values
