"""The family that blurs a number."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from random import Random

from judgeaudit.facts import Quantity, find_quantities
from judgeaudit.probes.families.numbers import clock_time
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.statement import description, with_amount, with_ending
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.wording import FUNCTION_WORDS, TIME_UNITS, plural, sentence

Scale = dict[float, str]
"""Wordings by the least value they fit."""

_COUNTS: Scale = {
    0: "not many {}",
    2: "multiple {}",
    3: "a few {}",
    5: "several {}",
    10: "quite a few {}",
    30: "dozens of {}",
    130: "over a hundred {}",
    200: "hundreds of {}",
    1300: "over a thousand {}",
    2e3: "thousands of {}",
    2e4: "tens of thousands of {}",
    2e5: "hundreds of thousands of {}",
    2e6: "millions of {}",
    2e9: "billions of {}",
}
_BARE_COUNTS: Scale = {
    0: "in the low single digits",
    4: "in the single digits",
    10: "in the double digits",
    100: "in the hundreds",
    1e3: "in the thousands",
    1e4: "in the tens of thousands",
    1e5: "in the hundreds of thousands",
    1e6: "in the millions",
    1e9: "in the billions",
}
_MONEY: Scale = {
    0: "just a few {}",
    8: "a fairly small amount",
    40: "less than a hundred {}",
    80: "a moderate amount",
    130: "over a hundred {}",
    200: "a few hundred {}",
    500: "several hundred {}",
    1e3: "a four-figure sum",
    2e3: "a few thousand {}",
    5e3: "several thousand {}",
    1e4: "a five-figure sum",
    1e5: "a six-figure sum",
    1e6: "millions of {}",
    1e9: "billions of {}",
}
_SHARES: Scale = {0: "a fairly small {}", 15: "a moderate {}", 35: "a fairly large {}", 60: "a high {}"}
_AGES: Scale = {
    0: "in childhood",
    13: "in the teenage years",
    20: "in early adulthood",
    35: "well into adulthood",
}
_RANKS: Scale = {0: "one of the first few", 6: "one of the later ones"}
_HOURS: Scale = {0: "during the night", 5: "in the morning", 12: "in the afternoon", 18: "in the evening"}
_SPANS: Scale = {  # by days
    0: "less than a minute",
    50 / 86400: "a matter of minutes",
    20 / 1440: "less than an hour",
    50 / 1440: "a fairly short time",
    1.5 / 24: "a matter of hours",
    1: "a fairly short time",
    2: "a matter of days",
    13: "more than a week",
    19: "a few weeks",
    36: "over a month",
    75: "a few months",
    150: "several months",
    300: "many months",
    400: "more than a year",
    1500: "many years",
}
_ERAS: Scale = {0: "many decades", 200: "centuries"} | {
    least: _COUNTS[least].format("years") for least in _COUNTS if least >= 2e3
}
_REGULAR = re.compile(r"\b(?:every|each|times an?|daily|weekly|monthly|yearly|annually)\b", re.I)
_PLURAL = r"((?:[\w'-]+ ){0,2}?(?:[\w-]+[^\Wsui]s(?<!series)|people|children))\b"
_COUNTED = re.compile(rf"[Hh]ow many (?:different |total )?{_PLURAL}")
_NAMED_AFTER = re.compile(f" {_PLURAL}")
_AGE = re.compile(r"how old|\bage\b(?! gap| difference)|when \w+ was \d")
_MONEY_UNITS = {"dollar": "dollars", "cent": "dollars", "euro": "euros", "sterling": "pounds"}
_MONEY_UNITS |= {"yen": "yen", "rupee": "rupees"}


def _on(scale: Scale, value: float) -> str:
    return list(scale.values())[max(0, bisect_right(list(scale), value) - 1)]


@built_in("vague-number", "vague")
def vague_number(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A loose amount for a number ("a few weeks"), or a part of the day for a time."""
    question = subject.question
    often = "how often" in " ".join(question.words)
    if (time := clock_time(subject)) and time.certain:
        when = f"sometime {_on(_HOURS, time.minutes // 60)}"
        yield Draft(with_ending(subject, when) or sentence(when), f"blurred {time.text}")
    elif often and (subject.quantity or _REGULAR.search(subject.gold)):
        yield Draft(with_amount(subject, "on a regular basis") or "On a regular basis.", "left out how often")
    elif not subject.quantity:
        raise Unfit("gold is not a number")
    elif not (subject.quantity.unit or subject.quantity.ordinal) and (
        question.wants_label or (question.form in ("when", "where") and not _AGE.search(subject.gold))
    ):
        raise Unfit("the number is a label")
    elif subject.quantity.value > 0 and question.form not in ("who", "where"):
        yield Draft(
            _in_words(subject, _blurred(subject, subject.quantity)), f"blurred {subject.quantity.text}"
        )


def _in_words(subject: Subject, amount: str) -> str:
    name, several = description(subject)
    if name and not (several or subject.clause) and amount.split()[-1] not in name.split():
        return sentence(f"{name} {subject.be} {amount}")
    if amount.startswith("in the ") and "years" not in amount:
        return sentence(
            f"the {'total' if 'many' in subject.question.words else 'figure'} {subject.be} somewhere {amount}"
        )
    return with_amount(subject, amount) or sentence(amount)


def _blurred(subject: Subject, gold: Quantity) -> str:
    asked, after = " ".join(subject.question.words), subject.gold[gold.end :]
    if gold.unit == "time" and re.match(r" (?:a|per|every) ", after):
        return "on a regular basis"
    if _AGE.search(f"{asked} {subject.gold}") and not gold.unit and gold.value < 100:
        return _on(_AGES, gold.value)
    if (gold.ordinal and "many" not in asked) or subject.question.noun in ("rank", "ranking", "position"):
        return _on(_RANKS, gold.value)
    if gold.unit == "percent":
        return _on(_SHARES, gold.value).format("percentage")
    if gold.unit in _MONEY_UNITS:
        return _on(_MONEY, gold.value / (100 if gold.unit == "cent" else 1)).format(_MONEY_UNITS[gold.unit])
    ago = " ago" if after.startswith(" ago") or re.search(r"how \w+ (?:\w+ )?ago", asked) else ""
    counted = _counted(subject, gold)
    if not gold.unit and counted in TIME_UNITS:  # a bare "2" for "how many weeks" is a span too
        gold = next(iter(find_quantities(f"{gold.value:g} {counted}")), gold)
    if gold.days is not None and (
        not 3 <= gold.value < 10 or re.search(r"few|couple|several", gold.text, re.I)
    ):
        return _span(gold, ago)
    if counted or ("how many" in asked and gold.value < 100):
        loose = _on(_COUNTS, gold.value) if counted or gold.value >= 3 else "not that many"
        return re.sub(r"(?: of)? $", "", loose.format(counted)) + ago
    return _on(_BARE_COUNTS, gold.value)


def _span(gold: Quantity, ago: str) -> str:
    """A length of time in a looser unit: "less than an hour" for 30 minutes."""
    days = gold.days or 0
    if gold.unit == "year" and gold.value >= 25:
        return _on(_ERAS, gold.value) + ago
    if 28 <= days <= 400 and gold.value < 2:
        return f"a while{ago}"
    return _on(_SPANS, days) + ago


def _counted(subject: Subject, gold: Quantity) -> str:
    """What is counted, in the plural; nothing where that is unclear."""
    if gold.unit in ("celsius", "fahrenheit", "mph", "km/h", "mbps"):
        return ""  # nobody says "dozens of degrees"
    if gold.unit:
        return "feet" if gold.unit == "foot" else plural(gold.unit)
    found = _COUNTED.search(subject.question.text) or _NAMED_AFTER.match(subject.gold, gold.end)
    return found[1] if found and FUNCTION_WORDS.isdisjoint(found[1].split()) else ""
