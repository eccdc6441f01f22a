"""Each detector is a function from a claim to signals. It stays silent where it has nothing to go on.

A signal's score is a round weight: 0.6 or more for a plain contradiction, about 0.3 where an innocent reading
is as likely, and 0.1 or less for a hint.
"""

from collections.abc import Callable, Iterator

from judgeaudit.facts import is_english
from judgeaudit.gold.claim import Claim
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
from judgeaudit.records import Flag

Detector = Callable[[Claim], Iterator[Flag]]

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


def detect(claim: Claim) -> Iterator[Flag]:
    item = claim.item
    has_gold = item.answerable and item.gold.strip()
    comparable = has_gold and claim.source.turns and is_english(f"{item.question} {item.gold}")
    for detector in ON_EVERY_ITEM + ON_EVIDENCE if comparable else ON_EVERY_ITEM:
        yield from detector(claim)
