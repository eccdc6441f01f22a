"""What a question asks for."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from judgeaudit.facts import asks_for
from judgeaudit.probes.lexicon import stock
from judgeaudit.probes.wording import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, PRONOUNS, is_plural, words

Form = Literal["yes-no", "choice", "who", "when", "where", "why", "amount", "feeling", "how", "what"]

_FORMS: tuple[tuple[Form, str], ...] = (
    ("amount", r"how (?:many|much|long|old|often|far|big|tall|fast|high|deep|large)\b"),
    ("feeling", r"how (?:\S+ ){1,8}?(?<!to )feel(?:ing)?\b|what (?:emotion|feeling|\w+ \w+ feel\b)"),
    ("who", r"who(?:m|se)?\b"),
    ("when", r"when\b|(?:what|which) (?:year|month|date|week|decade|century|time)\b"),
    ("where", r"where\b"),
    ("why", r"why\b|what (?:\w+ ){0,3}reasons?\b"),
    ("how", r"how\b"),
)
_ASKING = re.compile(r"\b(?:what|which|who|whom|whose|when|where|why|how)\b")
_REQUEST = re.compile(r"\b(?:can|could|would|do) you\b|\byou could\b")
_INFERENCE = re.compile(
    r"\b(?:might|likely|would|could|potential(?:ly)?|possibly|probably|suspected|should)\b"
)
_EXAMPLE = re.compile(r"\bexamples?\b|\bone of\b|\b(?:name|give|(?:what|which) (?:is|was)) (?:an?|one)\b")
_CHOICE = re.compile(r"(?:[,:]| -|(?<!the )\bfirst(?![^,]*,)) (?:between )?([^,:?]+?),? or ([^,:?]+)\??$")
_OPENING = re.compile(
    r"^(?:(?:what|which|how many)(?:'s| (?:is|was|are|were))?|name|list) (?:(?:one|some) )?(?:of )?"
    r"(?:(?:the )?(?:\w+ )?(?:names?|title) of )?"
)
_RECALLED = re.compile(r"\bremind me of ((?:the|that) .*)")
_SORT = re.compile(r"\b(?:kind|type|sort|style|genre|form|piece)s? of ")


@dataclass(frozen=True, slots=True)
class Question:
    text: str  # the sentence that asks
    form: Form
    noun: str  # what is asked for, as in "which *city*"; empty where the question does not say
    verb: str  # as in "what did she *buy*"
    words: tuple[str, ...]
    options: tuple[str, ...]  # of "which, A or B?", where they can be told apart
    wants_sort: bool  # "what kind of"
    wants_name: bool
    wants_example: bool
    past: bool
    inferred: bool  # it invites a guess, so the gold may not be the only fair answer

    @property
    def wants_several(self) -> bool:
        return is_plural(self.noun)

    @property
    def wants_label(self) -> bool:
        """Whether a number would name something, as a port or a version does, and have no size."""
        return self.form != "amount" and self.noun in stock("labels")


def read_question(text: str) -> Question:
    """Reads the last sentence that asks something."""
    sentences = re.split(r"(?:(?<=[a-z]{3}[.?!])|(?<= [a-z]{2}[.?!])) +(?=[A-Z])", " ".join(text.split()))
    last = next((s for s in reversed(sentences) if _ASKING.search(s.lower())), sentences[-1])
    last = re.sub(r"^When [^,]+, (wh|how)", lambda found: found[1].capitalize(), last)
    lower = last.lower()
    asking = _ASKING.search(lower)
    clause = lower[asking.start() :] if asking else lower
    form = _form(lower, clause)
    if (recalled := _RECALLED.search(lower)) and not (asking and asking.start() < recalled.start()):
        form, clause = "what", f"what is {recalled[1]}"  # any "who" or "which" after it starts a description
    names = {word.lower() for word in words(last)[1:] if word[0].isupper()}
    noun = (
        _noun(clause, names)
        if clause.startswith(("what", "which", "how many", "the ", "name ", "list "))
        else ""
    )
    return Question(
        text=last,
        form="who" if form == "what" and _wants_a_person(clause, noun) else form,
        noun=noun,
        verb=_verb(last),
        words=tuple(words(lower)),
        options=_options(last),
        wants_sort=bool(_SORT.search(clause)),
        wants_name=bool(re.search(r"\b(?:names?|named|called|title|titled|nickname)\b", clause)),
        wants_example=bool(_EXAMPLE.search(lower)),
        past=bool(
            re.search(r"\b(?:did|was|were)\b|^who (?:\w+ed|won|sang|wrote|made|came|got|gave|took)\b", lower)
        ),
        inferred=bool(_INFERENCE.search(_REQUEST.sub("", lower))),
    )


def _form(sentence: str, clause: str) -> Form:
    asked = asks_for(sentence)
    if asked == "yes-no" or (asked == "choice" and " either " in sentence):
        return "yes-no"
    if asked == "choice" or (asked in ("thing", "person") and _CHOICE.search(sentence)):
        return "choice"
    return next((form for form, pattern in _FORMS if re.match(pattern, clause)), "what")


def _wants_a_person(clause: str, noun: str) -> bool:
    unasked = not _ASKING.search(clause) and re.search(
        r"\b(?:cast|actor|actress|winner|real name)\b| by\W*$", clause
    )
    return bool(unasked) or (noun in stock("persons") and not _SORT.search(clause))


def _noun(clause: str, names: set[str]) -> str:
    """The last common word of the phrase after "what", or after "what is"."""
    if re.fullmatch(r"what (?:is|was) .* (?:about|of|to|for)\W*", clause):
        return ""  # "what is the film about" does not ask for a film
    phrase: list[str] = []
    found = words(_SORT.sub("", _OPENING.sub("", clause)))
    for word, after in zip_longest(found, found[1:]):
        if is_plural(word) and after in DETERMINERS and (phrase or clause.startswith(f"what {word} ")):
            break  # a verb, as in "which river separates the two" or "what secures the loan"
        determiner = (word in DETERMINERS or word == "that") and not phrase
        if word in ("besides", "except", "apart") or after == "than":
            break
        if _is_verb(word) or (word in FUNCTION_WORDS and word != "and" and not determiner):
            break
        phrase.append(word)
    return next((word for word in reversed(phrase) if word not in FUNCTION_WORDS and word not in names), "")


def _is_verb(word: str) -> bool:
    return (len(word) > 5 and word.endswith(("ed", "n't"))) or word in stock("main verbs")


def _verb(sentence: str) -> str:
    found = re.search(r"\b(?:did|does|do|has|have) (?:[A-Z]\w* (?:and )?)+(?:\w+ly )?([a-z]+)", sentence)
    return found[1] if found else ""


def _options(sentence: str) -> tuple[str, ...]:
    """Those set off by a comma, or else two of the same length around "or"."""
    if found := _CHOICE.search(sentence):
        return found.groups()
    left, found_or, right = sentence.rstrip("?. ").rpartition(" or ")
    before, after = left.split(), right.split()
    if len(before) == 2:  # the options are the subject, as in "is iron or tin heavier"
        after = after[:1]
    first = [word for word in before[-len(after) :] if word.lower() not in PRONOUNS | AUXILIARIES]
    return (" ".join(first), " ".join(after)) if found_or and first and len(after) <= 3 else ()
