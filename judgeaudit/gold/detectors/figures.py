"""Figures in the gold that the evidence gives differently, and that no working on it gives."""

import re
from collections.abc import Iterator
from itertools import islice

from judgeaudit.facts import Quantity, find_dates, find_quantities, number_in_words
from judgeaudit.gold.detectors.durations import gold_duration
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.owners import is_about
from judgeaudit.gold.source import Sentence, label
from judgeaudit.gold.words import quoted, terms
from judgeaudit.gold.working import Operands
from judgeaudit.records import Flag

Stated = tuple[Sentence, Quantity]

_NUMERAL = re.compile(r"\d+(?:[.,]\d+)*")
_MOST_CHECKED = 5  # of a gold's figures that the evidence does not state
_MOST_RIVALS = 3  # of more, any could be meant
_BY_CHANCE = 0.25  # a working that also gives more of the decoys than this is no support
_TABLE = 20  # figures


def detect(entry: KeyEntry) -> Iterator[Flag]:
    if entry.when or not entry.evidence:
        return
    written = set() if entry.source.is_chat else _numerals(entry)
    if entry.is_prose and not entry.source.is_chat and entry.question.measure != "duration":
        yield from islice(_unwritten_times(entry, written), 1)
    figures = _figures(entry, entry.item.gold, entry.wants_figure and not entry.is_prose)
    golds = [gold for gold in figures if not gold.days and not _is_bullet(entry.item.gold, gold)]
    if golds and not (entry.question.counted and gold_duration(entry)):
        yield from _check(entry, golds, written)


def _numerals(entry: KeyEntry) -> set[str]:
    """Every numeral of the question and the evidence, be it in a date, a code or a figure."""
    turns = (entry.source.turns[at].shown for at in entry.source.around(entry.evidence))
    return set(_NUMERAL.findall(" ".join((entry.item.question, *turns))))


def _unwritten_times(entry: KeyEntry, written: set[str]) -> Iterator[Flag]:
    """A date or a duration inside a longer gold, which the detectors of time pass over."""
    gold, language = entry.item.gold, entry.question.language
    durations = [figure for figure in find_quantities(gold, language) if figure.days]
    for time in (*find_dates(gold, None, language), *durations):
        if not written.issuperset(numerals := _NUMERAL.findall(time.text)):
            reason = f"The evidence does not state the gold's {quoted([time.text])}."
            yield entry.flag("time", 0.2 if written.isdisjoint(numerals) else 0.1, reason)


def _check(entry: KeyEntry, golds: list[Quantity], written: set[str]) -> Iterator[Flag]:
    question, source = entry.question, entry.source
    nearby = [
        (sentence, figure)
        for sentence in source.sentences(source.around(entry.evidence))
        for figure in _figures(entry, sentence.text, True)
    ]
    if question.counted:
        golds = golds[:1]
        yield from _outnumbered(entry, golds[0])
    if question.counted and len(entry.cited) > 1:  # a count over several turns is not "two" of anything
        nearby = [it for it in nearby if not it[1].noun or _counts(*it, question.counted)]
    known = Operands(
        [*(figure for _, figure in nearby if not figure.days), *_figures(entry, entry.item.question, True)]
    )
    if any(known.state(figure) for alias in entry.short_golds[1:] for figure in _figures(entry, alias, True)):
        return
    unstated = (gold for gold in golds if not known.state(gold) and not _is_written(gold, written))
    for gold in islice(unstated, _MOST_CHECKED):
        own = Operands(other for other in golds if other is not gold)
        if not any(_same(gold, other) for _, other in nearby) and own.chance(gold) > _BY_CHANCE:
            yield from _unstated(entry, gold, nearby)


def _is_written(figure: Quantity, written: set[str]) -> bool:
    """A bare number may stand in a date or a code, as the 11 of "11th century" does."""
    return not figure.unit and not written.isdisjoint(_NUMERAL.findall(figure.text)[:1])


def _is_bullet(text: str, figure: Quantity) -> bool:
    return len(figure.text) == 1 and text.startswith(")", figure.end)


def _figures(entry: KeyEntry, text: str, years: bool) -> tuple[Quantity, ...]:
    return find_quantities(text, entry.question.language, years=years)


def _unstated(entry: KeyEntry, gold: Quantity, nearby: list[Stated]) -> Iterator[Flag]:
    rivals = [it for it in nearby if it[0].at in entry.evidence and _measures_the_same(entry, gold, *it)]
    if rivals and sum(other.value for _, other in rivals) == gold.value:
        return
    operands = [figure for sentence, figure in nearby if sentence.at in entry.evidence]
    chance = Operands([*operands, *find_quantities(entry.item.question)]).chance(gold)
    is_table = len(operands) >= _TABLE
    allowed = 0.75 if entry.question.derived else _BY_CHANCE
    if chance <= (0 if is_table else allowed):
        return
    if 0 < len(rivals) <= _MOST_RIVALS and not entry.question.derived:
        sentence, other = max(rivals, key=lambda found: (entry.match(found[0].text), found[0].at))
        may_be_part = len(entry.cited) != 1 and other.value < gold.value  # of a sum
        if not may_be_part and (sentence == entry.focus or not is_table):
            is_plain = len(rivals) == chance == 1 and (sentence == entry.focus or len(entry.source.turns) > 1)
            yield _differs(entry, gold, sentence, other, 0.6 if is_plain else 0.3)
            return
    if entry.question.counted and entry.source.is_chat:
        cited = len(entry.cited)  # the key's author counted, and cited one turn for each
        reason = f"No turn states the count {quoted([gold.text])}; the number of cited turns is {cited}."
        yield entry.flag("count", 0.1 if gold.value == cited else 0.2, reason)
    elif (entry.wants_figure or not gold.in_words) and not (entry.source.is_chat and entry.inferred):
        yield _hint(entry, gold, chance, bool(rivals))


def _hint(entry: KeyEntry, gold: Quantity, chance: float, has_rivals: bool) -> Flag:
    """A ratio is often the end of several steps, which no search here retraces. An amount seldom is."""
    is_ratio = gold.unit == "percent" or (gold.value % 1 and not gold.currency)
    is_asked = entry.question.derived and entry.wants_figure
    score = 0.25 if not is_ratio else 0.2 if has_rivals and not is_asked else 0.05
    finding = "no sum, difference or ratio of its figures gives it"
    if chance < 1:
        score *= 0.3 + 0.5 * chance
        finding = "has so many figures that some would give it by chance"
    reason = f"The evidence does not state the gold's {quoted([gold.text])}, and {finding}."
    return entry.flag("count", score, reason)


def _same(gold: Quantity, other: Quantity) -> bool:
    low, high = other.in_unit_of(gold) or (other.low, other.high)
    return not other.days and low <= gold.high and gold.low <= high


def _measures_the_same(entry: KeyEntry, gold: Quantity, at: Sentence, other: Quantity) -> bool:
    is_year = other.text.isdigit() and not other.noun and find_dates(other.text)
    if other.days or is_year or other.ordinal != gold.ordinal:
        return False
    if gold.unit not in ("", "time") or other.unit not in ("", "time"):
        return bool(other.unit and gold.unit) and other.in_unit_of(gold) is not None
    lone = at == entry.focus and len(entry.evidence) == 1 and other.value > 1
    return lone or _counts(at, other, entry.question.counted or gold.noun)


def _counts(sentence: Sentence, quantity: Quantity, things: str) -> bool:
    following = sentence.text[quantity.end : quantity.end + 80].split()[:3]
    return not terms(things).keys().isdisjoint(terms(" ".join((quantity.unit, *following))))


def _outnumbered(entry: KeyEntry, gold: Quantity) -> Iterator[Flag]:
    """A "third visit" makes at least three, unless the question stops counting at some date."""
    source, counted = entry.source, entry.question.counted
    near = source.around(entry.evidence)
    elsewhere = [] if find_dates(entry.item.question) else source.search(entry.asked)
    for sentence in source.sentences(sorted({*near, *elsewhere})) if source.is_chat else ():
        if entry.people and not is_about(sentence, entry.people[0]):
            continue
        things = f"{counted} time" if sentence.at in near else counted.replace("times", "")
        for other in find_quantities(sentence.text):
            is_beyond = other.ordinal and gold.high < other.value <= 2 * gold.high + 1
            if is_beyond and _counts(sentence, other, things):
                yield _differs(entry, gold, sentence, other, 0.5 if sentence.at in near else 0.3)


def _differs(entry: KeyEntry, gold: Quantity, sentence: Sentence, other: Quantity, score: float) -> Flag:
    said = f"{other.text} {other.noun}".strip()
    reason = f"The gold says {quoted([gold.text])}, but {label(sentence.turn)} says {quoted([said])}."
    number = number_in_words(int(other.value)) if other.ordinal and not gold.ordinal else other.text
    return entry.flag("count", score, reason, sentence, entry.mended(gold, number) if score >= 0.5 else "")
