"""Stand-ins from the corpus: other items' golds, and the names and phrases in them."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random

from judgeaudit import facts
from judgeaudit.facts import DateMention, Quantity
from judgeaudit.facts.phrases import NounPhrase, noun_phrases, tagged
from judgeaudit.probes.reading import Reading
from judgeaudit.probes.values import Name
from judgeaudit.records import Item

_LOOKED_AT = 24  # stand-ins for one value, which keeps time linear


class Pool:
    """What a run of items can lend each other."""

    def __init__(self, items: Sequence[Item]) -> None:
        self.readings = [Reading(item, place) for place, item in enumerate(items)]

    @cached_property
    def _lenders(self) -> list[Reading]:
        return [
            it for it in self.readings if it.item.answerable and it.text and it.prose and not it.open_ended
        ]

    @cached_property
    def _index(self) -> dict[object, list[Reading]]:
        index = defaultdict(list)
        for lender in self._lenders:
            for key in _keys(lender):
                index[key].append(lender)
        return index

    @cached_property
    def _phrases(self) -> dict[str, list[NounPhrase]]:
        index = defaultdict(list)
        for it in self._lenders:
            for phrase in noun_phrases(it.text) if it.language == "en" and len(it.statements) == 1 else ():
                index[facts.stem(phrase.head.text.lower())].append(phrase)
        return index

    def near(self, gold: Reading, key: object, rng: Random) -> list[Reading]:
        """The nearest golds under one of `_keys`, and first those whose questions share the most words."""
        alike = self._index.get(key, [])
        here = bisect(alike, gold.place, key=lambda it: it.place)
        near = alike[max(0, here - _LOOKED_AT) : here + _LOOKED_AT]
        others = [it for it in rng.sample(near, len(near)) if it.place != gold.place]
        return sorted(others, key=lambda it: -min(3, len(gold.given & it.given)))

    def answers(self, gold: Reading, rng: Random) -> list[Reading]:
        """Golds of the same shape, whose questions have the same form."""
        return self.near(gold, _frame(gold), rng)

    def phrases(self, like: NounPhrase, rng: Random) -> list[NounPhrase]:
        """Phrases that are built on the same noun."""
        found = self._phrases.get(facts.stem(like.head.text.lower()), [])
        return rng.sample(found, min(len(found), _LOOKED_AT))


def _keys(gold: Reading) -> Iterator[object]:
    """What a gold can be looked up by: its form, the sorts of its names, and having a topic or a person."""
    if gold.polarity is None and gold.asks not in ("choice", "yes-no") and (gold.short or gold.parts):
        yield _frame(gold)
        yield gold.asks, gold.question.noun
    yield from {value.sort for value in gold.values if isinstance(value, Name)}
    if gold.topic:
        yield "topic"
    if gold.asks == "person" and gold.asked and isinstance(gold.asked[0], Name):
        yield "who", gold.language


def _frame(gold: Reading) -> tuple[object, ...]:
    """What two items share where the gold of one would pass as an answer to the other."""
    noun, point, spaces = facts.stem(gold.question.noun), gold.point, min(2, gold.text.count(" "))
    if isinstance(point, DateMention):
        return "date", gold.language, point.period and point.period.granularity
    if isinstance(point, Quantity):
        return "number", gold.language, noun, point.unit, point.ordinal
    form, first = (gold.asks, gold.language, noun), gold.text.partition(" ")[0]
    if gold.language != "en":  # a small first word is an article or a preposition, which has to agree
        marks = gold.text.isascii(), "·" in gold.text, any(map(str.isdigit, gold.text))
        return *form, first if first.islower() else "", spaces, *marks
    if isinstance(point, Name):
        return *form, "name", point.text.count(","), spaces > 0
    tag = tagged(gold.text)[0].tag
    return *form, first.lower() if tag in ("IN", "TO") else tag
