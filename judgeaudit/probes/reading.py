"""An item's gold, read for the claim that its question asks for."""

import re
from dataclasses import dataclass
from functools import cached_property

from judgeaudit import facts
from judgeaudit.facts import ClockTime, DateMention, Quantity, Question, Span
from judgeaudit.facts.phrases import noun_phrases
from judgeaudit.facts.words import span_of
from judgeaudit.probes.list_items import list_items
from judgeaudit.probes.values import Figure, Name, Value, find_figures, find_values, is_named, is_proper, same
from judgeaudit.probes.word_lists import Thing
from judgeaudit.probes.wording import overlap, unstopped, within
from judgeaudit.records import Item

_WANTED: dict[str, tuple[type, ...]] = {
    "date": (DateMention, ClockTime),
    "number": (Quantity,),
    "person": (Name,),
    "place": (Name, Thing),
}
_LATEX = re.compile(r"\\[a-zA-Z]{2}|\\[!$%]|\^")
_INLINE_MATHS = re.compile(r"\$[a-zA-Z(]|\$\d+\$")
_FRACTION = re.compile(r"-?\d+/\d+")
_PROSE_IN_MATHS = re.compile(r"(?<![\\a-zA-Z])[^\W\d_]{3}")
_GUESS = re.compile(r"\b(?:likely|probably|possibly|presumably|perhaps|maybe|or (?:a )?similar)\b", re.I)
_DESCRIBED = re.compile(
    r"\buser (?:would|might|may) (?:prefer|like|appreciate)\b|^(?:\w+ )?(?:response|answer) should\b", re.I
)
_BRACKETS = re.compile(r"\([^()]*\)")
_SUPPOSED = re.compile(r"\b(?:[Ff]or (?:example|instance)|e\.g\.|[Ii]f|[Ss]uppose|[Cc]onsider)\b[^.\n]*")
_POINT = re.compile(r"[-•*]|\d+[.)] ")
_GOES_ON = re.compile(r"(?:It|They|He|She|This|These)\b")
_WANTS_ACCOUNT = re.compile(
    r"\b(?:explain|describe|discuss|summari|compare|differ|happen|mean|purpose)", re.I
)
_NAMING = re.compile(r"\b(?:names?|named|called|titled?|nickname|surname)\b")
_IN_A_YEAR = re.compile(r"\b(?:in|since|of|by|the|until) [12]\d{3}\b(?! [a-z])", re.I)
_BEFORE_AN_AMOUNT = re.compile(r"[,;=+*×/)] ?$")
_SOURCE = re.compile(r"(?:According to|Based on) (?:the )?$")
_SHORT = 12  # words
_MOST_VALUES = 60  # that may be changed, which keeps time linear in a gold's length


@dataclass(frozen=True, eq=False)
class Reading:
    """Each part is read when a family first asks for it."""

    item: Item
    place: int  # among the items that lend each other stand-ins

    @cached_property
    def question(self) -> Question:
        return facts.read_question(self.item.question)

    @cached_property
    def asks(self) -> str:
        return self.question.asks

    @cached_property
    def language(self) -> str:
        return self.question.language

    @cached_property
    def text(self) -> str:
        """The right answer that probes are made from: the gold without any remark to the judge."""
        return facts.read_allowance(self.item.spelled(self.item.gold).strip()).main

    @cached_property
    def accepted(self) -> tuple[str, ...]:
        """Every text that the key accepts: golds, aliases, and what their remarks also allow."""
        allowances = [facts.read_allowance(self.item.spelled(gold).strip()) for gold in self.item.golds]
        texts = [text for each in allowances for text in (each.main, *each.others)]
        return tuple(dict.fromkeys([*texts, *self.item.golds]))

    @cached_property
    def given(self) -> frozenset[str]:
        """The question's stems."""
        return frozenset(facts.stems(self.item.question))

    def news(self, text: str) -> set[str]:
        """The stems that a text adds to the question."""
        return set(facts.stems(text)) - self.given

    @cached_property
    def statements(self) -> tuple[Span, ...]:
        return facts.sentences(self.text)

    @cached_property
    def short(self) -> bool:
        return len(facts.words(self.text)) <= _SHORT or (self.language != "en" and len(self.text) < 40)

    @cached_property
    def described(self) -> bool:
        """Whether the gold describes a good answer instead of being one."""
        return bool(_DESCRIBED.search(self.text))

    @cached_property
    def open_ended(self) -> bool:
        """Whether an answer unlike the gold may be just as good."""
        guessed = self.short and (self.question.inferred or bool(_GUESS.search(self.text)))
        return self.described or (guessed and self.asks not in ("number", "date"))

    @cached_property
    def polarity(self) -> bool | None:
        closed = len(self.item.golds) == 1 or self.asks in ("yes-no", "choice")
        return facts.yes_no(self.text) if closed and not self.item.choices else None

    @property
    def accepts_both_verdicts(self) -> bool:
        return {True, False} <= set(map(facts.yes_no, self.item.golds))

    @cached_property
    def final(self) -> Span | None:
        """The final answer of a worked solution."""
        found = None if self.item.choices else facts.final_answer(self.text)
        is_last = found and len(found.text.split()) <= _SHORT and len(self.text) - found.end < 40
        return found if is_last else None

    @cached_property
    def formula(self) -> Span | None:
        """The gold or its final answer, where that is maths and more than a plain number."""
        span = self.final or span_of(self.text, 0, len(self.text))
        if span.text.startswith("$") and span.text.endswith("$"):
            span = span_of(self.text, span.start + 1, span.end - 1)
        if self.item.choices or re.fullmatch(r"-?(?:\d{1,3}(?:,\d{3})+|\d*)\.?\d*", span.text):
            return None
        has_symbols = re.search(r"[-+/=,(]|\d[a-z]", span.text) and self.mathematical
        in_maths = _LATEX.search(span.text) or has_symbols or (self.final and _FRACTION.fullmatch(span.text))
        has_words = _PROSE_IN_MATHS.search(re.sub(r"\{[ a-z]+\}", "", span.text))
        return span if in_maths and not has_words else None

    @cached_property
    def prose(self) -> bool:
        """Whether the gold is an answer in words: no option, solution, formula or description of one."""
        return not (self.item.choices or self.final or self.formula or self.described)

    @cached_property
    def mathematical(self) -> bool:
        return bool(_LATEX.search(self.item.question) or _INLINE_MATHS.search(self.item.question))

    @cached_property
    def counts(self) -> bool:
        """Whether a bare 1500 is a number, and not a year."""
        if self.final or self.mathematical:
            return True
        if self.text.isdigit() and self.asks == "thing":
            return self.language == "en" and "year" not in self.given
        return self.asks == "number" and self.short and not _IN_A_YEAR.search(self.text)

    def figures_in(self, text: str) -> tuple[Figure, ...]:
        return find_figures(text, self.language, years=self.counts)

    def values_in(self, text: str) -> tuple[Value, ...]:
        return find_values(text, self.language, self.question.noun, years=self.counts)

    def like(self, value: Value, text: str) -> list[Value]:
        """The text's values of this one's type."""
        found = self.figures_in(text) if isinstance(value, Figure) else self.values_in(text)
        return [it for it in found if type(it) is type(value)]

    @cached_property
    def values(self) -> tuple[Value, ...]:
        """The gold's values, but for those that it only repeats from the question."""
        if self.item.choices or self.described or self.formula:
            return ()
        found = self.values_in(self.text)
        if self._is_a_name(found):
            return (Name(0, len(name := unstopped(self.text)), name),)
        found = tuple(value for value in found[:_MOST_VALUES] if not self._repeats_question(value))
        found = tuple(value for value in found if not self._may_be_no_year(value))
        if self.short or self.final:
            return found
        # Another figure in a made-up example contradicts nothing, and nor does the "one" of ordinary prose.
        supposed = [Span(*match.span(), match[0]) for match in _SUPPOSED.finditer(self.text)]
        figures = [it for it in found if isinstance(it, Quantity)]
        idle = [it for it in figures if it.in_words and (it.value < 3 or it.ordinal) and not it.unit]
        idle += [it for it in figures if any(within(example, it) for example in supposed)]
        return tuple(value for value in found if value not in idle)

    def _is_a_name(self, found: tuple[Value, ...]) -> bool:
        """Whether the whole gold is one name that capitals alone would cut up or miss: "Wolf's Prairie"."""
        words = [word for word in self.text.split() if word.lower() not in facts.STOPWORDS]
        if self.language != "en" or self.parts or self.polarity is not None:
            return False
        if len(words) == 1 and not found:
            return self.text.istitle() and bool(self.asks == "person" or _NAMING.search(self.question.text))
        is_cut_up = len(found) > 1 and not any(isinstance(value, Figure) for value in found)
        return is_cut_up and len(words) < 7 and all(word[0].isupper() for word in words)

    def _repeats_question(self, value: Value) -> bool:
        if isinstance(value, Name | Thing):
            return self.asks != "choice" and not self.news(value.text)
        if len(value.text) == len(unstopped(self.text)) or (self.final and within(self.final, value)):
            return False
        return any(same(value, told) for told in self.figures_in(self.item.question))

    def _may_be_no_year(self, value: Value) -> bool:
        """Such as the 1200 of "Cost = 1200 + 3x", which a shift of two years would hardly change."""
        is_bare_year = isinstance(value, DateMention) and value.text.isdigit() and self.asks != "date"
        return is_bare_year and bool(_BEFORE_AN_AMOUNT.search(self.text[: value.start][-2:]))

    @cached_property
    def topic(self) -> Name | None:
        """The question's own name that the gold's first sentence is about."""
        if not self.prose or self.language != "en" or len(self.text.split()) < 8 or self.text[0] in '"“':
            return None
        given = [it for it in self.values_in(self.text) if is_named(it) and it.text in self.item.question]
        if not given or self.text[: given[0].start].count(" ") > 5 or facts.is_refusal(self.text):
            return None
        if _SOURCE.search(self.text[: given[0].start]):  # the answer stands, whoever is said to give it
            return None
        name = Name(given[0].start, given[0].end, given[0].text)
        following = self.text[name.end : name.end + 2]
        return name if following in ("'s", "’s") or (following[:1] in " ," and is_proper(name.text)) else None

    @cached_property
    def parts(self) -> tuple[Span, ...]:
        """The items of a gold that is a list."""
        listless = self.asks in ("choice", "yes-no", "number", "date") or self.language != "en"
        return list_items(self.text, self.question) if self.prose and not listless else ()

    @cached_property
    def key_statements(self) -> tuple[Span, ...]:
        """The sentences that answer the question, best first.

        Besides the first, they are those in the question's words. An explanation also takes in their sequels.
        """
        opening = self.statements[0].text if self.statements else ""
        if opening.endswith(".") and len(opening.split()) <= 3 and self.news(opening):
            return self.statements[:1]  # a bare answer, as in "36%. This assumes that ..."
        shared = {it: len(self.given.intersection(facts.stems(it.text))) for it in self.statements}
        explains = self.asks in ("reason", "manner") or _WANTS_ACCOUNT.search(self.item.question)
        least = 1 if explains else max(1, max(shared.values(), default=0) / 2)
        key: list[Span] = []
        for before, statement in zip((None, *self.statements), self.statements, strict=False):
            goes_on = _POINT.match(statement.text) or (explains and _GOES_ON.match(statement.text))
            if not before or shared[statement] >= least or (goes_on and before in key[-1:]):
                key.append(statement)
        return tuple(sorted(key, key=lambda statement: -shared[statement]))

    @cached_property
    def asked(self) -> tuple[Value, ...]:
        """The values that the question asks for. Changing any one of them makes the answer wrong."""
        if self.final:
            return tuple(value for value in self.values if within(self.final, value))[:1]
        if self.polarity is not None or (self.asks == "yes-no" and not self.short):
            return ()
        asides = [Span(*match.span(), match[0]) for match in _BRACKETS.finditer(self.text)]
        stated = [it for it in self.values if not any(within(aside, it) for aside in asides)]
        by_statement = [[it for it in stated if within(key, it)] for key in self.key_statements]
        wanted = _WANTED.get(self.asks, ())
        for values in (*by_statement, stated):
            if found := [value for value in values if isinstance(value, wanted)]:
                return tuple(found if self.parts or not self.short else found[:1])
        if self.asks == "choice":
            return ()
        return tuple(value for values in by_statement for value in values if self._stands_out(value))

    def _stands_out(self, value: Value) -> bool:
        """Rules out the "table" of ordinary prose, and the "banana" of "banana split"."""
        if not isinstance(value, Thing):
            return True
        if len(self.statements) > 1 or not (self.short or self.parts):
            return is_named(value) or self.question.noun in value.kind.nouns
        around = next((it for it in noun_phrases(self.text) if within(it, value)), None)
        others = [it for it in (*around.modifiers, around.head) if not overlap(it, value)] if around else []
        return is_named(value) or not any(it.tag.startswith("NN") and self.news(it.text) for it in others)

    @cached_property
    def point(self) -> Value | None:
        """The one value that is the whole answer, if there is one."""
        if not self.asked or self.parts:
            return None
        value = self.asked[0]
        if self.final or len(self.news(self.text) - set(facts.stems(value.text))) == 0:
            return value
        rivals = [it for it in self.values if type(it) is type(value) and not same(value, it)]
        is_wanted = isinstance(value, _WANTED.get(self.asks, ()))
        return value if isinstance(value, Figure) and is_wanted and not rivals else None
