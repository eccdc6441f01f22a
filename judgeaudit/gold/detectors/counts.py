"""Numbers in the gold that the source gives differently, or does not give."""

import re
from collections.abc import Iterator

from judgeaudit.facts import Quantity, find_dates, find_quantities, number_in_words
from judgeaudit.gold.detectors.durations import gold_duration
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.owners import is_about
from judgeaudit.gold.source import Sentence, label
from judgeaudit.gold.words import quoted, terms
from judgeaudit.records import Flag

Stated = tuple[Sentence, Quantity]


def detect(entry: KeyEntry) -> Iterator[Flag]:
    golds = [quantity for quantity in find_quantities(entry.item.gold) if not quantity.days]
    if not golds or entry.when or not entry.evidence:
        return
    if counting := entry.question.counted:
        if gold_duration(entry):
            return
        yield from _outnumbered(entry, golds[0], set(terms(counting)))
        yield from _against_the_evidence(entry, golds[0], set(terms(counting)), is_count=True)
    else:
        for gold in golds:
            yield from _against_the_evidence(entry, gold, set(terms(gold.noun)), is_count=False)


def _against_the_evidence(
    entry: KeyEntry, gold: Quantity, counted: set[str], is_count: bool
) -> Iterator[Flag]:
    """`counted` holds the words for the thing that the gold counts."""
    ours = [gold, *(quantity for alias in entry.item.golds[1:] for quantity in find_quantities(alias))]
    rivals = []
    for sentence in entry.source.sentences(entry.source.around(entry.evidence)):
        for other in (quantity for quantity in find_quantities(sentence.text) if not quantity.days):
            if any(_same(quantity, other) for quantity in ours):
                if len(entry.cited) < 2 or not other.noun or _counts(sentence, other, counted):
                    return
            elif _measures_the_same(entry, gold, counted, sentence, other):
                rivals.append((sentence, other))
    if rivals and sum(other.value for _, other in rivals) == gold.value:
        return
    if rivals and not entry.question.derived:
        yield from _contradiction(entry, gold, rivals)
    if is_count and len(entry.source.turns) > 1:
        yield _tally(entry, gold)


def _same(gold: Quantity, other: Quantity) -> bool:
    low, high = other.in_unit_of(gold) or (other.low, other.high)
    return low <= gold.high and gold.low <= high


def _measures_the_same(
    entry: KeyEntry, gold: Quantity, counted: set[str], at: Sentence, other: Quantity
) -> bool:
    if gold.unit not in ("", "time") or other.unit not in ("", "time"):
        return at.at in entry.evidence and bool(other.unit) and other.in_unit_of(gold) is not None
    if other.ordinal != gold.ordinal:
        return False
    lone = at == entry.focus and len(entry.evidence) == 1 and other.value > 1
    return lone or (at.at in entry.evidence and _counts(at, other, counted))


def _counts(sentence: Sentence, quantity: Quantity, counted: set[str]) -> bool:
    following = " ".join(sentence.text[quantity.end :].split()[:3])
    return quantity.unit in counted or not counted.isdisjoint(terms(following))


def _outnumbered(entry: KeyEntry, gold: Quantity, counted: set[str]) -> Iterator[Flag]:
    """A "third visit" makes at least three, unless the question stops counting at some date."""
    source = entry.source
    near = source.around(entry.evidence)
    elsewhere = [] if find_dates(entry.item.question) else source.search(entry.asked)
    for sentence in source.sentences(sorted({*near, *elsewhere})):
        if entry.people and not is_about(sentence, entry.people[0]):
            continue
        for other in find_quantities(sentence.text):
            things = {*counted, "time"} if sentence.at in near else counted - {"time"}
            if (
                other.ordinal
                and gold.high < other.value <= 2 * gold.high + 1
                and _counts(sentence, other, things)
            ):
                yield _differs(entry, gold, sentence, other, 0.5 if sentence.at in near else 0.3)


def _contradiction(entry: KeyEntry, gold: Quantity, rivals: list[Stated]) -> Iterator[Flag]:
    sentence, other = max(rivals, key=lambda found: (entry.match(found[0].text), found[0].at))
    if len(entry.cited) == 1 or other.value > gold.value:  # a smaller one may be part of a sum
        yield _differs(entry, gold, sentence, other, 0.6 if len(rivals) == 1 else 0.3)


def _differs(entry: KeyEntry, gold: Quantity, sentence: Sentence, other: Quantity, score: float) -> Flag:
    said = other.text + "".join(re.findall(r"^ [\w-]+", sentence.text[other.end :]))
    reason = f"The gold says {quoted([gold.text])}, but {label(sentence.turn)} says {quoted([said])}."
    number = number_in_words(int(other.value)) if other.ordinal and not gold.ordinal else other.text
    proposal = entry.item.gold[: gold.start] + number + entry.item.gold[gold.end :]
    return entry.flag("count", score, reason, sentence, proposal)


def _tally(entry: KeyEntry, gold: Quantity) -> Flag:
    """A count that nobody states was made by the key's author, from one cited turn for each."""
    cited = len(entry.cited)
    reason = f"No turn states the count {quoted([gold.text])}; the number of cited turns is {cited}."
    return entry.flag("count", 0.1 if gold.value == cited else 0.2, reason)
