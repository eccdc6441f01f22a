"""Each detector is a function from an entry to signals. It stays silent where it has nothing to go on.

A signal's score is a round weight: 0.6 or more for a plain contradiction, about 0.3 where an innocent reading
is as likely, and 0.1 or less for a hint.
"""

from collections.abc import Callable, Iterator

from judgeaudit.gold.detectors import (
    attribution,
    citations,
    consensus,
    counts,
    durations,
    gold_dates,
    grounding,
    lists,
    ordering,
    polarity,
    question_dates,
    structure,
)
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.records import Flag

Detector = Callable[[KeyEntry], Iterator[Flag]]

ON_EVERY_ITEM: tuple[Detector, ...] = (structure.detect, citations.detect, consensus.detect)
ON_EVIDENCE: tuple[Detector, ...] = (
    gold_dates.detect,
    question_dates.detect,
    durations.detect,
    ordering.detect,
    attribution.detect,
    grounding.detect,
    polarity.detect,
    counts.detect,
    lists.detect,
)
"""These compare an English gold with its source."""


def detect(entry: KeyEntry) -> Iterator[Flag]:
    item = entry.item
    has_gold = item.answerable and item.gold.strip()
    comparable = has_gold and entry.source.turns and entry.question.language == "en"
    for detector in ON_EVERY_ITEM + ON_EVIDENCE if comparable else ON_EVERY_ITEM:
        yield from detector(entry)
