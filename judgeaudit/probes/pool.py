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
from judgeaudit.probes.values import Name, Value
from judgeaudit.records import Item

_LOOKED_AT = 24  # stand-ins for one value, which keeps time linear


class Pool:
    """What a run of items can lend each other."""

    def __init__(self, items: Sequence[Item]) -> None:
        self.readings = [Reading(item) for item in items]
        self._places = {item.id: place for place, item in enumerate(items)}

    @cached_property
    def _lenders(self) -> list[Reading]:
        return [
            it for it in self.readings if it.item.answerable and it.text and it.prose and not it.open_ended
        ]

    @cached_property
    def _answers(self) -> dict[object, list[Reading]]:
        index: dict[object, list[Reading]] = defaultdict(list)
        for it in self._lenders:
            is_open = it.polarity is None and it.question.asks not in ("choice", "yes-no")
            if is_open and (it.short or it.parts):
                index[_frame(it)].append(it)
                index[it.question.asks, it.question.noun].append(it)
        return index

    @cached_property
    def _with_topics(self) -> list[Reading]:
        return [it for it in self._lenders if it.topic]

    @cached_property
    def _names(self) -> dict[object, list[Reading]]:
        index: dict[object, list[Reading]] = defaultdict(list)
        for it in self._lenders:
            for sort in dict.fromkeys(value.sort for value in it.values if isinstance(value, Name)):
                index[sort].append(it)
            if it.question.asks == "person" and it.asked and isinstance(it.asked[0], Name):
                index["person", it.language].append(it)
        return index

    @cached_property
    def _phrases(self) -> dict[str, list[NounPhrase]]:
        index = defaultdict(list)
        for it in self._lenders:
            for phrase in noun_phrases(it.text) if it.language == "en" and len(it.statements) == 1 else ():
                index[facts.stem(phrase.head.text.lower())].append(phrase)
        return index

    def answers(self, reading: Reading, rng: Random, *, any_shape: bool = False) -> list[Reading]:
        """Items with a question of the same form and a gold of the same shape."""
        key = (reading.question.asks, reading.question.noun) if any_shape else _frame(reading)
        return self._near(reading, self._answers.get(key, []), rng)

    def topics(self, reading: Reading, rng: Random) -> list[Name]:
        near = self._near(reading, self._with_topics, rng)
        return [it.topic for it in near if it.topic and it.given & reading.given]

    def _near(self, reading: Reading, alike: list[Reading], rng: Random) -> list[Reading]:
        """Those that stand near in the corpus, and first those whose questions share the most words."""
        here = bisect(alike, self._places[reading.item.id], key=lambda it: self._places[it.item.id])
        near = alike[max(0, here - _LOOKED_AT) : here + _LOOKED_AT]
        others = rng.sample(near, len(near))
        others.sort(key=lambda it: -min(3, len(reading.given & it.given)))
        return [it for it in others if it is not reading]

    def names(self, reading: Reading, like: Name, rng: Random) -> Iterator[Name]:
        for it in self._near(reading, self._names.get(like.sort, []), rng):
            yield from (value for value in it.values if isinstance(value, Name) and value.sort == like.sort)

    def people(self, reading: Reading, rng: Random) -> list[Value]:
        """Whom the other questions ask for."""
        return [
            it.asked[0] for it in self._near(reading, self._names.get(("person", reading.language), []), rng)
        ]

    def phrases(self, like: NounPhrase, rng: Random) -> list[NounPhrase]:
        """Phrases that are built on the same noun."""
        found = self._phrases.get(facts.stem(like.head.text.lower()), [])
        return rng.sample(found, min(len(found), _LOOKED_AT))


def _frame(gold: Reading) -> tuple[object, ...]:
    """What two items share where the gold of one would pass as an answer to the other."""
    noun, point, spaces = facts.stem(gold.question.noun), gold.point, min(2, gold.text.count(" "))
    if isinstance(point, DateMention):
        return "date", gold.language, point.period and point.period.granularity
    if isinstance(point, Quantity):
        return "number", gold.language, noun, point.unit, point.ordinal
    form, first = (gold.question.asks, gold.language, noun), gold.text.partition(" ")[0]
    if gold.language != "en":  # a small first word is an article or a preposition, which has to agree
        marks = gold.text.isascii(), "·" in gold.text, any(map(str.isdigit, gold.text))
        return *form, first if first.islower() else "", spaces, *marks
    if isinstance(point, Name):
        return *form, "name", point.text.count(","), spaces > 0
    tag = tagged(gold.text)[0].tag
    return *form, first.lower() if tag in ("IN", "TO") else tag
