"""Each detector is a function from an entry to signals. It stays silent where it has nothing to go on.

A signal's score is a round weight: 0.6 or more for a plain contradiction, about 0.3 where an innocent reading
is as likely, and 0.1 or less for a hint.
"""

from collections.abc import Callable, Iterator

from judgeaudit.gold.detectors import (
    arithmetic,
    attribution,
    citations,
    durations,
    figures,
    gold_dates,
    grounding,
    lists,
    options,
    ordering,
    polarity,
    question_dates,
    structure,
)
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.records import Flag

Detector = Callable[[KeyEntry], Iterator[Flag]]

ON_EVERY_ITEM: tuple[Detector, ...] = (structure.detect, options.detect, arithmetic.detect, citations.detect)
ON_EVIDENCE: tuple[Detector, ...] = (grounding.detect, figures.detect)
ON_ENGLISH_EVIDENCE: tuple[Detector, ...] = (
    gold_dates.detect,
    question_dates.detect,
    durations.detect,
    ordering.detect,
    attribution.detect,
    polarity.detect,
    lists.detect,
)


def detect(entry: KeyEntry) -> Iterator[Flag]:
    item, detectors = entry.item, ON_EVERY_ITEM
    if item.answerable and item.gold.strip() and entry.source.turns:
        detectors += ON_EVIDENCE + (ON_ENGLISH_EVIDENCE if entry.question.language == "en" else ())
    for detector in detectors:
        yield from detector(entry)
