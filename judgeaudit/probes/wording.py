"""Small pieces of English grammar: articles, plurals, lists and capitals."""

import re
from collections.abc import Sequence

from judgeaudit.facts.words import word_set

PREPOSITIONS = word_set("""
    about above across after against along among around as at before behind below between by during for from
    in inside into like near of off on onto outside over since through to toward towards under until up with
    within without
""")
DETERMINERS = word_set("a an the his her their my your our its some this these those")
PRONOUNS = word_set("i you he she it we they there")
AUXILIARIES = word_set(
    "am is are was were do does did has have had can could will would may might should must"
)
LINKS = word_set("and or but that which who when where while because so if")
TIME_UNITS = ("seconds", "minutes", "hours", "days", "weeks", "months", "years")
FUNCTION_WORDS = PREPOSITIONS | DETERMINERS | PRONOUNS | AUXILIARIES | LINKS

_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_SECOND_PERSON = {"i": "you", "me": "you", "my": "your", "we": "you", "our": "your", "myself": "yourself"}


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def indefinite(phrase: str) -> str:
    vowel_sound = re.match(r"(?!uni|uk|eu|one\b)[aeiou]|hour", phrase.lower())
    return f"{'an' if vowel_sound else 'a'} {phrase}"


def singulars(word: str) -> tuple[str, ...]:
    """The word, then whatever it may be the plural of."""
    if not word.endswith("s") or word.endswith("ss"):
        return (word,)
    if word.endswith("ies"):
        return word, word[:-1], word[:-3] + "y"
    return (
        (word, word[:-1], word[:-2])
        if word.endswith(("ches", "shes", "xes", "ses", "oes"))
        else (word, word[:-1])
    )


def singular(noun: str) -> str:
    if len(noun) < 4 or not is_plural(noun):
        return noun
    return re.sub(r"ies$", "y", noun) if noun.endswith("ies") else re.sub(r"(?<=ch|sh|ss|.x)es$|s$", "", noun)


def plural(noun: str) -> str:
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    if re.search(r"(lf|rf)$", noun):
        return noun[:-1] + "ves"
    return noun + ("es" if re.search(r"(s|x|ch|sh|ato)$", noun) else "s")


def is_plural(noun: str) -> bool:
    return noun in ("people", "children") or (
        bool(re.search(r"(?<![sui'’])s$", noun)) and noun not in ("series", "news")
    )


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return capital(text) + ("" if text.rstrip("\"'”’").endswith((".", "!", "?")) else ".")


def title(text: str) -> str:
    return capital(" ".join(word if word in FUNCTION_WORDS else capital(word) for word in text.split()))


def listing(parts: Sequence[str], link: str = "and") -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} {link} {parts[-1]}"


def splice(text: str, start: int, end: int, new: str) -> str:
    """Puts `new` in place of a span, mending the article before it."""
    before = text[:start]
    if article := re.search(r"\b[Aa]n? $", before):
        before, new = before[: article.start()], indefinite(new)
    return before + new + text[end:]


def to_asker(text: str) -> str:
    """The asker's own words, said back to them: "my car" becomes "your car"."""
    return re.sub(r"\b(I|me|[Mm]y|we|our|myself)\b(?!['’])", lambda m: _SECOND_PERSON[m[0].lower()], text)


def ordinal(number: int) -> str:
    teen = 10 < number % 100 < 14
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def replaced(text: str, start: int, end: int, new: str) -> str:
    return text[:start] + new + text[end:]
