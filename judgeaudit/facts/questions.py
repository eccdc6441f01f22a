"""What a question asks for."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from judgeaudit.facts.dates import find_dates
from judgeaudit.facts.languages import language_of
from judgeaudit.facts.numerals import CARDINAL, SCALES, read_number
from judgeaudit.facts.sentences import sentences
from judgeaudit.facts.words import CACHE_SIZE, STOPWORDS, fold, is_irregular, tokens, word_set

Asked = Literal["yes-no", "choice", "date", "number", "person", "place", "reason", "manner", "thing"]
Measure = Literal["", "count", "duration", "frequency"]

_WH = r"(?:what|which|who|whom|whose|where|when|why|how)\b"
_AUXILIARY = r"(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|should|might)(?:n't)?\b"
_ANY_WH = re.compile(rf"\b{_WH}")
_OPENING_WH = re.compile(rf"(?:^|[,:;-]\W? (?=.*\?))\W*(?:\w+ )?(?={_WH})")
# Further on, "where" and "who" ask only after "tell me" or as the last word. Elsewhere they describe.
_LATER_WH = re.compile(rf"\b(?:(?:me|know|remember|recall) (?={_WH})|(?=(?:what|which|how)\b|{_WH}\W*$))")
_OPENING_AUXILIARY = re.compile(rf"(?:^|[,:] ){_AUXILIARY}")
_BACKGROUND = re.compile(rf"^when (?!{_AUXILIARY})[^,]+, ")
_REQUEST = re.compile(
    r"\b(?:can|could|would) you\b|\bdo you (?:know|remember|recall|have any)\b|\byou could\b"
)
_RECALLED = re.compile(r"\bremind me of (?=the |that )")
_OPENINGS: dict[Asked, str] = {
    "number": r"how (?:many|much|long|old|often|frequently|far|big|tall|fast|high|deep|large|wide|heavy)\b",
    "date": r"when\b|(?:what|which) (?:year|month|date|day|weekend|week|decade|century)\b(?!-)"
    r"|.*month,? and year\b",
    "person": r"who(?:m|se)?\b",
    "place": r"where\b",
    "reason": r"why\b",
    "manner": r"how\b",
}
_FOREIGN: dict[Asked, str] = {
    "date": r"\b(?:wann|welche[mn] (?:jahr|monat|tag)|cuándo|qué año|quand|quelle année|quando|wanneer)"
    r"|什么时候|何时|哪一?[年天]",
    "number": r"\b(?:wie ?(?:viel|lang|alt|oft|hoch|groß|weit)|cuánt|combien|quant[aeio]|hoeveel)"
    r"|多[少大久长远高]|几",
    "person": r"\b(?:we[rmn]|wessen|quién|qui|chi|quem)\b|谁",
    "place": r"\b(?:wo|woher|wohin|dónde|où|dove|onde|waar)\b|哪里|何处",
    "reason": r"\b(?:warum|weshalb|por qué|pourquoi|perché|waarom)\b|为什么|为何",
    "yes-no": r"吗|是否",
}
_NOUNS: dict[Asked, frozenset[str]] = {
    "number": word_set("""
        age amount average cost count distance duration height length margin number percent percentage
        population price probability quantity rate ratio sum total weight
    """),
    "date": word_set("date year month birthday"),
    "person": word_set("""
        actor actress artist athlete author character coach composer director emperor explorer founder
        inventor king leader man minister musician painter person philosopher player poet president queen
        ruler scientist singer woman writer
    """),
    "place": word_set("city cities continent country countries island location province region town village"),
    "reason": word_set("reason reasons"),
}
_BEFORE_NOUN = re.compile(
    r"(?:what|which|how many)(?:'s| (?:is|was|are|were))? (?:(?:one |some )?of )?"
    r"(?:(?:the )?(?:\w+ )?(?:names?|title) of )?(?:(?:the|an?|that|his|her|their|my) )?"
)
_SORT = re.compile(r"\b(?:kind|type|sort|style|genre|form|piece)s? of ")
_CHOICE = re.compile(r"(?:[,:]| -) (?:between )?([^,:?]{1,80}?),? or ([^,:?]+)\??$")
_SCALE = re.compile(r"\bin (?:usd |us\$ |\$ ?|eur )?(thousand|million|billion)s\b")
_WANTS_FIGURE = re.compile(r"\bround (?:your |the )?answer|\bdecimal places?\b|\bunits of percents?\b")
_INFERRED = re.compile(
    r"\b(?:would|might|could|should|likely|probably|possibly|potential(?:ly)?|presumably|suspected|infer\w*"
    r"|based on|summar\w+|(?:what|which) (?:\w+ )?(?:countr(?:y|ies)|states?))\b"
)
_ADVICE = re.compile(r"\bcan you (?:suggest|recommend)")
_REPORTED = re.compile(
    r"\b(?:according|advi[cs]|announc|chat|compliment|conversation|describ|discuss|encourag|feel|mention"
    r"|opinion|plan|react|recent|recommend|reveal|said|say|shar|show|suggest|talk|tell|think|tips?\b|told)"
)
_DERIVED = re.compile(
    r"\b(?:total|combined|altogether|in all|average|difference|more|less|fewer|left|each|percent\w*|saved?"
    r"|older|younger|a week|ratio|margin|growth|calculate)\b"
)
_MEASURES: dict[Measure, re.Pattern[str]] = {
    "frequency": re.compile(r"\bhow (?:often|frequently)\b"),
    "duration": re.compile(r"\bhow (?:long|many (?:day|week|month|year)s)\b|\bduration\b"),
    "count": re.compile(r"\bhow many\b"),
}
_COUNTED = re.compile(r"\bhow many ((?:\w+ ?){1,4})", re.IGNORECASE)
_SEVERAL = re.compile(r"(?:what|which|who) (?:are|were)\b|list\b")
_EXAMPLE = re.compile(r"\b(?:examples?|one of|some|(?:name|give|(?:what|which) (?:is|was)) (?:an?|one))\b")
_OFFSET = re.compile(
    rf"\b(?:the|(?P<n>an?|{CARDINAL})) (?:same )?(?P<unit>day|night|evening|morning|week)s? "
    r"(?P<side>before|prior to|after|following|of|as) ([^?,.]+)"
)
_DIRECTIONS = {"before": -1, "prior to": -1, "of": 0, "as": 0, "after": 1, "following": 1}
_MATERIAL = r"(?:passage|text|excerpt|chapter|article|figure|table|diagram|graph|chart|image|picture|map)"
_POINTS_AT = re.compile(
    rf"\b(?:(?:the (?:following|above|preceding|previous)|this|(?:according to|refers? to|shown in) the)"
    rf" {_MATERIAL}|the {_MATERIAL} (?:above|below|shown)|the (?:passage|excerpt))\b(?! of)"
)
_ORDERED = re.compile(r"\b(?:(?:what|which|the|chronological) (?:order|sequence)|earliest to latest)\b")


@dataclass(frozen=True, slots=True)
class Question:
    text: str  # the sentence that asks
    asks: Asked  # "thing" where it does not say; durations and ratios are numbers
    noun: str  # what is asked for, as in "which *city*"; empty where the question does not say
    options: tuple[str, ...]  # of "which, A or B?", where they can be told apart
    inferred: bool  # it invites a guess, so the gold may not be the only fair answer
    ordered: bool  # the order of a list is part of the answer
    scale: float  # of a bare figure in the answer: a million after "answer in USD millions"
    language: str
    measure: Measure
    counted: str  # the few words after "how many"
    derived: bool  # a total, a difference or a ratio, which the source need not state
    reported: bool  # it asks what someone said, showed or felt, rather than what they did
    example: bool  # part of a list will do: "name one of", "what are some"
    several: bool  # "what are", "which cities"
    offset: tuple[int, str] | None  # in days: (-1, "my driving test") for "the day before my driving test"
    points_at: str  # the words that refer to material which should come with it: "the figure above"


@lru_cache(CACHE_SIZE)
def read_question(text: str) -> Question:
    """Reads the sentence that asks: the last with a question mark and a question word, where there is one."""
    found = [sentence.text for sentence in reversed(sentences(text))] or [""]
    asking = max(found, key=_how_like_a_question)
    whole, folded, language = fold(text), _BACKGROUND.sub("", fold(asking)), language_of(text)
    clause = _asking_clause(folded)
    noun = _noun(clause, asking)
    scale, counted = _SCALE.search(whole), _COUNTED.search(text)
    if language == "en":
        asks = _asks(folded, clause, noun)
    else:
        asks = next((kind for kind, pattern in _FOREIGN.items() if re.search(pattern, folded)), "thing")
    if asks == "thing" and (scale or _WANTS_FIGURE.search(whole)):
        asks = "number"
    return Question(
        asking,
        asks,
        noun,
        _options(asking) if asks == "choice" else (),
        inferred=bool(_INFERRED.search(_REQUEST.sub("", folded)) or _ADVICE.search(whole)),
        ordered=bool(_ORDERED.search(whole)),
        scale=SCALES[scale[1]] if scale else 1,
        language=language,
        offset=_offset(whole, text),
        points_at=text[slice(*pointer.span())] if (pointer := _POINTS_AT.search(whole)) else "",
        measure=next((measure for measure, pattern in _MEASURES.items() if pattern.search(whole)), ""),
        counted=counted[1].strip() if counted else "",
        derived=bool(_DERIVED.search(whole)),
        reported=bool(_REPORTED.search(whole)),
        example=bool(_EXAMPLE.search(folded)),
        several=asks != "number" and bool(_SEVERAL.match(clause) or re.search(r"[^sui]s$|^people$", noun)),
    )


def _how_like_a_question(sentence: str) -> tuple[bool, bool, bool]:
    """A question mark alone says least, as a quoted title may end a sentence early."""
    has_mark, has_word = sentence.endswith(("?", "？")), bool(_ANY_WH.search(fold(sentence)))
    return has_mark and (has_word or bool(_OPENING_AUXILIARY.search(fold(sentence)))), has_word, has_mark


def _asking_clause(sentence: str) -> str:
    """The sentence from its question word on."""
    opening = _OPENING_WH.search(sentence)
    if not opening and (recalled := _RECALLED.search(sentence)):
        return f"what is {sentence[recalled.end() :]}"
    asking = opening or _LATER_WH.search(sentence)
    return sentence[asking.end() :] if asking else sentence


def _asks(sentence: str, clause: str, noun: str) -> Asked:
    auxiliary = None if _REQUEST.search(sentence) else _OPENING_AUXILIARY.search(sentence)
    if auxiliary and (auxiliary.start() == 0 or not _OPENING_WH.search(sentence)):
        return "choice" if " or " in sentence and not re.search(" either | or not", sentence) else "yes-no"
    opening: Asked = next((kind for kind, pattern in _OPENINGS.items() if re.match(pattern, clause)), "thing")
    if opening in ("thing", "person") and _CHOICE.search(sentence):
        return "choice"
    if opening != "thing" or _SORT.search(clause):
        return opening
    return next((kind for kind, nouns in _NOUNS.items() if noun in nouns), "thing")


def _noun(clause: str, sentence: str) -> str:
    """The last common word of the phrase after "what", or after "what is"."""
    clause = _SORT.sub("", clause)
    opening = _BEFORE_NOUN.match(clause)
    if not opening or (re.search(r" (?:about|of|to|for)\W*$", clause) and " is " in opening[0]):
        return ""  # "what is the film about" does not ask for a film
    names = {token.text.lower() for token in tokens(sentence)[1:] if not token.text.islower()}
    following = [token.text for token in tokens(clause[opening.end() :])]
    noun = ""
    for word, after in zip(following, [*following[1:], ""], strict=False):
        is_verb = is_irregular(word) or (
            len(word) > 4 and word.endswith(("ed", "n't")) and word[-3] != "e" and bool(noun)
        )
        if is_verb or word in STOPWORDS or (word.endswith("s") and after in ("a", "an", "the")):
            break
        noun = noun if word in names or word.endswith("'s") else word
    return noun


def _offset(folded: str, text: str) -> tuple[int, str] | None:
    match = _OFFSET.search(folded)
    if (
        not match
        or find_dates(event := text[slice(*match.span(4))])
        or (match["unit"] == "week" and not match["n"])
        or (match["side"] in ("of", "as") and (match["n"] or event.startswith("the week")))
    ):
        return None
    days = round(read_number(match["n"] or "a") * (7 if match["unit"] == "week" else 1))
    return days * _DIRECTIONS[match["side"]], event


def _options(sentence: str) -> tuple[str, ...]:
    """Those set off by a comma, or else two of the same length around "or"."""
    if found := _CHOICE.search(sentence):
        return found.groups()
    left, _, right = sentence.rstrip("?. ").rpartition(" or ")
    before, after = left.split(), right.split()
    if len(before) == 2:  # the options are the subject, as in "is iron or tin heavier"
        after = after[:1]
    first = [
        word for word in before[-len(after) :] if not re.fullmatch(rf"s?he|it|they|{_AUXILIARY}", fold(word))
    ]
    return (" ".join(first), " ".join(after)) if first and len(after) <= 3 else ()
