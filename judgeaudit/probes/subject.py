"""An item, read once for all the families."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from judgeaudit import facts
from judgeaudit.facts import DateMention, Quantity
from judgeaudit.probes.clauses import Clause, read_clause
from judgeaudit.probes.lexicon import Term, find_terms, gender, stock, topics
from judgeaudit.probes.question import Question, read_question
from judgeaudit.probes.shapes import Shape, shape_of, stand_alone
from judgeaudit.probes.verbs import base_of
from judgeaudit.probes.wording import AUXILIARIES
from judgeaudit.records import Item, Turn

if TYPE_CHECKING:
    from judgeaudit.probes.group import Group

_ALSO_RIGHT = re.compile(
    r"\. (?:[^.]*?\bfrom )?([^.(]+?)(?: \([^)]*\))? (?:is|are) also (?:acceptable|correct|accepted)\.?$"
    r"| \(or ([^),]+)[^)]*\)\.?$"
)
_JUSTIFICATION = re.compile(r"[;,] (?:since|because|as (?=he|she|they|it)).*")
_GUESS = re.compile(r"\b(?:likely|probably|possibly|presumably|perhaps|maybe|or (?:a )?similar)\b", re.I)
_DESCRIBED = re.compile(r"\buser (?:would|might|may) (?:prefer|like|appreciate)\b", re.I)
_FIRST_PERSON = re.compile(r"^[A-Z].*\b(?:(?<!War )I|my|me) [a-z]|^(?:I|My)\b|\bremind me\b")
_FIRST_NAME = re.compile(r"\b(?:did|does|is|was|has) ([A-Z][a-z]+)(?:'s)? [a-z]")
_HEDGES = ("around", "approximately", "roughly", "estimated", "nearly", "almost", "least", "less", "age")
_COUNTED_PART = re.compile(r"(?:season|episode|chapter|article|level|number|page|part|size) \d", re.I)


@dataclass(frozen=True)
class Subject:
    """What the families know about an item. Each reading is made when a family first asks for it."""

    item: Item
    group: Group
    cited: tuple[Turn, ...] = ()
    written: dict[str, str | None] = field(default_factory=dict)  # the writer's replies, by family

    @cached_property
    def question(self) -> Question:
        return read_question(self.item.question)

    @cached_property
    def clause(self) -> Clause | None:
        """The question as a statement with a gap. There is none where "you" is the one who answers."""
        addressed = self.personal and "you" in self.question.words
        return None if addressed else read_clause(self.question.text)

    @cached_property
    def verb(self) -> str:
        """The base form of the question's main verb, where it is known."""
        return base_of(self.clause.verb) if self.clause else self.question.verb

    @cached_property
    def be(self) -> str:
        """The verb "to be" in the question's tense."""
        found = self.question.words
        verbs = (
            word
            for at, word in enumerate(found)
            if word in AUXILIARIES or (0 < at < 4 and _is_past(word, at))
        )
        first = next(verbs, "is")
        past = first in ("did", "was", "were", "had") or first not in AUXILIARIES
        return "was" if past or (self.personal and not {"remind", "remember"}.isdisjoint(found)) else "is"

    @cached_property
    def english(self) -> bool:
        return facts.is_english(self.item.gold) and facts.is_english(f"{self.item.question} {self.item.gold}")

    @cached_property
    def gold(self) -> str:
        """The answer proper, without a closing stop, a justification or a remark to the judge."""
        return _answer_proper(self.item.gold)

    @cached_property
    def accepted(self) -> tuple[str, ...]:
        """Every text that the key accepts: golds, aliases, and what their remarks also allow."""
        golds = self.item.golds
        allowed = [found[1] or found[2] for gold in golds if (found := _ALSO_RIGHT.search(gold))]
        return tuple(dict.fromkeys([*map(_answer_proper, golds), *golds, *allowed]))

    @cached_property
    def accepted_normalized(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(facts.normalize, self.accepted)))

    @cached_property
    def accepted_stems(self) -> frozenset[str]:
        return frozenset(stem for text in self.accepted for stem in facts.stems(text))

    @cached_property
    def accepted_dates(self) -> tuple[DateMention, ...]:
        return tuple(date for text in self.accepted for date in facts.find_dates(text))

    @cached_property
    def accepted_quantities(self) -> tuple[Quantity, ...]:
        return tuple(q for text in self.accepted for q in facts.find_quantities(text, offsets=True))

    @cached_property
    def described(self) -> bool:
        """Whether the gold describes a good answer instead of being one."""
        return bool(_DESCRIBED.search(self.item.gold))

    @cached_property
    def open_ended(self) -> bool:
        """Whether an answer unlike the gold may be just as good."""
        return self.described or self.question.inferred or bool(_GUESS.search(self.gold))

    @cached_property
    def many_true(self) -> bool:
        """Whether the source may hold true answers that the key leaves out."""
        return (
            bool(self.parts) or self.question.wants_several or len(self.cited) != 1 or not self.question.past
        )

    @cached_property
    def personal(self) -> bool:
        """Whether the question is about someone's life, and not a matter of public knowledge."""
        by_first_name = any(map(gender, _FIRST_NAME.findall(self.item.question)))
        return bool(self.group.speakers or by_first_name or _FIRST_PERSON.search(self.item.question))

    @property
    def source(self) -> str:
        """Where an answer would come from, as the stock sentences are filed."""
        return "conversation" if self.personal else "reference"

    @cached_property
    def mood(self) -> str:
        """`pleasant` or `unpleasant` where the gold's words are all of one sort, and else nothing."""
        found = set(facts.words(self.gold))
        moods = [mood for mood in ("pleasant", "unpleasant") if not found.isdisjoint(stock(mood))]
        return moods[0] if len(moods) == 1 and found.isdisjoint(("not", "no", "never", "but")) else ""

    @cached_property
    def question_stems(self) -> frozenset[str]:
        return frozenset(facts.stems(self.item.question))

    @cached_property
    def news(self) -> tuple[str, ...]:
        """The stems that the gold adds to the question."""
        return tuple(stem for stem in facts.stems(self.gold) if stem not in self.question_stems)

    @cached_property
    def evidence_stems(self) -> frozenset[str]:
        return frozenset(stem for turn in self.cited for stem in facts.stems(turn.shown))

    @cached_property
    def evidence_dates(self) -> tuple[DateMention, ...]:
        return tuple(date for turn in self.cited for date in facts.find_dates(turn.shown, turn.said_on))

    @cached_property
    def evidence_quantities(self) -> tuple[Quantity, ...]:
        return tuple(q for turn in self.cited for q in facts.find_quantities(turn.shown, offsets=True))

    @cached_property
    def polarity(self) -> bool | None:
        closed = len(self.item.golds) == 1 or self.question.form in ("yes-no", "choice")
        return facts.yes_no(self.item.gold) if closed else None

    @cached_property
    def date(self) -> DateMention | None:
        """The calendar date that is the gold's point, if one is."""
        dates = [date for date in facts.find_dates(self.gold) if not date.relative]
        if self.question.form == "amount" and self.gold.isdigit() and "since" not in self.question.words:
            return None  # "1300" followers
        return dates[0] if len(dates) == 1 and self._is_the_point(dates[0].text, "when") else None

    @cached_property
    def quantity(self) -> Quantity | None:
        """The count, amount or duration that is the gold's point, if one is."""
        if self.date or self.parts or self.question.form == "choice":
            return None
        if self.gold.isdecimal() and len(self.gold) == 4:
            value = float(self.gold)
            return Quantity(0, 4, self.gold, value, value, value)
        given = {q.value for q in facts.find_quantities(self.item.question, offsets=True)}
        found = facts.find_quantities(self.gold, offsets=True)
        fresh = next((q for q in found if q.value not in given or len(found) == 1), None)
        if not fresh or (self.question.form != "amount" and _is_label(fresh, self.gold)):
            return None
        return fresh if self._is_the_point(fresh.text, "amount") else None

    def _is_the_point(self, text: str, form: str) -> bool:
        if self.described or self.polarity is not None or self.question.form == "choice":
            return False
        return self.question.form == form or len(set(self.news) - set(facts.stems(text))) <= 1

    @cached_property
    def parts(self) -> tuple[str, ...]:
        """The items of a gold that is surely a list, and else nothing."""
        parts = facts.split_list(self.gold)
        if len(parts) < 2 or self.described or self.question.form in ("choice", "yes-no", "amount", "when"):
            return ()
        return parts if stand_alone(parts, self.gold, self.question, personal=self.personal) else ()

    @cached_property
    def shape(self) -> Shape:
        shape = shape_of(self.gold)
        # Keys often capitalise a common word, which the evidence then gives away.
        common = shape == "name" and any(
            self.gold.lower().removesuffix("s") in turn.text for turn in self.cited
        )
        return shape_of(self.gold.lower()) if common and len(self.gold) > 3 else shape

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return self.terms_in(self.gold)

    def terms_in(self, text: str) -> tuple[Term, ...]:
        """The listed things in a gold, or in part of one, that the question does not already give."""
        naming = self.question.wants_name or self.question.form == "who"
        return tuple(
            term
            for term in find_terms(text, self.question.noun)
            if not self.question_stems.issuperset(facts.stems(term.text) or ("",))
            and not (naming and term.text[0].isupper() and term.names[0].islower())
            and (self.question.form != "who" or term.kind.place or term.kind.nouns[0] in stock("agents"))
        )

    @cached_property
    def topics(self) -> list[str]:
        """What the gold is about, the surest first. A name is no guide: "Little Women" is not about women."""
        if self.shape == "name" and (" " in self.gold or self.question.wants_name or not self.clause):
            return []
        found = topics(reversed(facts.words(self.gold)))  # a phrase's last word says most, and wins a tie
        weight = {topic: count + 0.5 * (topic in self.question_topics) for topic, count in found.items()}
        sure = [topic for topic in found if 5 * weight[topic] >= len(self.news)]
        return sorted(sure, key=lambda topic: -weight[topic])

    @cached_property
    def question_topics(self) -> list[str]:
        """What the question is about, starting with the noun it asks by."""
        found = topics([self.question.noun] * 3 + list(self.question.words))
        return [topic for topic, _ in found.most_common()]

    @cached_property
    def sure_topics(self) -> list[str]:
        """Topics that two words of the question and the golds agree on. One word may have another sense."""
        found = topics(dict.fromkeys([*facts.words(" ".join(self.item.golds)), *self.question.words]))
        return [topic for topic, count in found.most_common() if count > 1]

    @cached_property
    def people(self) -> tuple[str, ...]:
        """The speakers that the question asks about."""
        return tuple(name for name in self.group.speakers if name.lower() in facts.words(self.item.question))


def _is_past(word: str, at: int) -> bool:
    return bool(base_of(word, "past")) or (at == 1 and word.endswith("ed"))


def _answer_proper(gold: str) -> str:
    proper = _JUSTIFICATION.sub("", _ALSO_RIGHT.sub("", " ".join(gold.split())))
    return re.sub(r"(?<![A-Z.])(?<![ap]\.m)(?<!\b[JS]r)[.,;]$", "", proper) or gold


def _is_label(quantity: Quantity, text: str) -> bool:
    """Whether the number is part of a name or a phrase, as in "Apollo 13" or "3-phosphoglycerate"."""
    if quantity.unit or _COUNTED_PART.match(text):
        return quantity.in_words and shape_of(text) == "name"
    leads = all(word in facts.STOPWORDS or word in _HEDGES for word in facts.words(text[: quantity.start]))
    joined = text.startswith("-", quantity.end) or (quantity.ordinal and bool(quantity.noun))
    return not leads or joined or shape_of(text) == "name"
