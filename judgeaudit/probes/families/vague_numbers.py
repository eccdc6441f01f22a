"""The family that blurs a number."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from random import Random

from judgeaudit.facts import Quantity
from judgeaudit.probes.families.numbers import clock_time
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.lexicon import stock
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.wording import is_plural, plural

Scale = dict[float, str]
"""Wordings by the least value they fit."""

_COUNTS: Scale = {
    0: "Not many {}",
    2: "Only a small number of {}",
    3: "A few {}",
    5: "Several {}",
    10: "Quite a few {}",
    30: "Dozens of {}",
    100: "A large number of {}",
    200: "Hundreds of {}",
    1e3: "A very large number of {}",
    2e3: "Thousands of {}",
    2e4: "Tens of thousands of {}",
    2e5: "Hundreds of thousands of {}",
    2e6: "Millions of {}",
    2e9: "Billions of {}",
    1e12: "An enormous number of {}",
}
_BARE_COUNTS: Scale = {0: "Not many", 2: "Only a small number", 3: "A few", 5: "Several", 10: "Quite a few"}
_BARE_COUNTS |= {least: wording.removesuffix(" of {}") for least, wording in _COUNTS.items() if least >= 30}
_MONEY: Scale = {
    0: "A small amount",
    20: "Tens of {}",
    100: "A three-figure amount",
    200: "Hundreds of {}",
    1e3: "A four-figure amount",
    2e3: "Thousands of {}",
    2e4: "Tens of thousands of {}",
    1e5: "A six-figure amount",
    1e6: "Somewhere in the millions",
    1e9: "Somewhere in the billions",
    1e12: "An enormous sum",
}
_SHARES: Scale = {0: "A fairly small {}", 15: "A moderate {}", 35: "A fairly large {}", 60: "A high {}"}
_AGES: Scale = {0: "In childhood", 13: "In the teens", 20: "In early adulthood", 35: "Well into adulthood"}
_RANKS: Scale = {0: "One of the first few", 6: "Some way past the first few"}
_HOURS: Scale = {0: "during the night", 5: "in the morning", 12: "in the afternoon", 18: "in the evening"}
_SPANS: Scale = {0: "A fairly short time", 28: "A while", 300: "Quite a while"}  # by days
_AGE = re.compile(r"how old|\bage\b(?! gap| difference)|when \w+ was \d")
_MONEY_UNITS = {"dollar": "dollars", "cent": "dollars", "euro": "euros", "sterling": "pounds"}
_MONEY_UNITS |= {"yen": "yen", "rupee": "rupees"}


def _on(scale: Scale, value: float) -> str:
    return list(scale.values())[max(0, bisect_right(list(scale), value) - 1)]


@built_in("vague-number", "vague")
def vague_number(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A loose amount for a number ("a few weeks"), or a part of the day for a time."""
    if (time := clock_time(subject)) and time.certain:
        yield Draft(f"Sometime {_on(_HOURS, time.minutes // 60)}", f"blurred {time.text}")
    elif not subject.quantity:
        raise Unfit("gold is not a number")
    elif subject.question.wants_label and not (subject.quantity.unit or subject.quantity.ordinal):
        raise Unfit("the number is a label")
    elif subject.quantity.value > 0:
        text = _blurred(subject, subject.quantity)
        if subject.quantity.days is None:  # "a few weeks" is a usual reply as it stands
            text = rng.choice(stock("vague figures")).format(text)
        yield Draft(text, f"blurred {subject.quantity.text}")


def _blurred(subject: Subject, gold: Quantity) -> str:
    asked, after = " ".join(subject.question.words), subject.gold[gold.end :]
    if "how often" in asked or (gold.unit == "time" and re.match(r" (?:a|per|every) ", after)):
        return "Fairly regularly"
    if _AGE.search(f"{asked} {subject.gold}") and not gold.unit and gold.value < 100:
        return _on(_AGES, gold.value)
    if gold.ordinal:
        return _on(_RANKS, gold.value)
    if gold.unit == "percent":
        return _on(_SHARES, gold.value).format("percentage")
    if gold.unit in _MONEY_UNITS:
        return _on(_MONEY, gold.value / (100 if gold.unit == "cent" else 1)).format(_MONEY_UNITS[gold.unit])
    ago = " ago" if after.startswith(" ago") or re.search(r"how \w+ (?:\w+ )?ago", asked) else ""
    loose = re.search(r"few|couple|several", gold.text, re.I)
    if gold.days is not None and (gold.value < 3 or loose):
        return _on(_SPANS, gold.days) + ago
    counted = _counted(subject, gold)
    return (_on(_COUNTS, gold.value).format(counted) if counted else _on(_BARE_COUNTS, gold.value)) + ago


def _counted(subject: Subject, gold: Quantity) -> str:
    """What is counted, in the plural; nothing where that is unclear."""
    if gold.unit in ("celsius", "fahrenheit"):
        return "degrees"
    if gold.unit:
        return {"foot": "feet", "mph": "mph", "km/h": "km/h"}.get(gold.unit, plural(gold.unit))
    noun = subject.question.noun
    return noun if "many" in subject.question.words and is_plural(noun) else ""
