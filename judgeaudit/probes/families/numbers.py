"""Families for golds that are counts, amounts, durations or times of day."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.facts import ClockTime, Quantity
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.number_edits import NUMBER, leading_number, with_number
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.wording import replaced, splice

DURATION_LEVELS = (0.25, 0.5, 0.6, 0.75, 1.0, 2.0)
"""Shares of the gold. An item gets those that come out in whole units, or for 0.5 in halves."""

_BOUND = re.compile(r"\b(?:over|under|(?:no )?(?:more|less|fewer) than|at least|at most|up to) $", re.I)


def _quantity(subject: Subject) -> Quantity:
    if not subject.quantity:
        raise Unfit("gold is not a number")
    return subject.quantity


def clock_time(subject: Subject) -> ClockTime | None:
    """The time of day that is the gold's point, if one is."""
    times = facts.find_times(subject.gold)
    return times[0] if len(times) == 1 and subject.question.form == "when" and not subject.date else None


@built_in("duration-scale", "wrong", axis="duration_share")
def duration_scale(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A duration made longer or shorter by a set share."""
    gold = subject.quantity
    if not gold or gold.days is None:
        raise Unfit("gold is not a duration")
    number = leading_number(gold)
    if not number or number != gold.value or gold.low != gold.high or len(subject.news) > 4:
        yield from other_numbers(subject, rng)
        return
    for share in DURATION_LEVELS:
        for sign in rng.sample((-1, 1), 2):
            new = round(number * (1 + sign * share), 6)
            if (
                new >= 1
                and new % (0.5 if share == 0.5 and number < 10 else 1) == 0
                and _is_nearest(subject, gold, new)
            ):
                draft = _changed(subject, gold, with_number(gold, new))
                yield Draft(draft.answer, f"{draft.note}, {share:.0%} off", draft.claim, severity=share)


def _is_nearest(subject: Subject, gold: Quantity, new: float) -> bool:
    """Whether no alias is nearer to the new value than the gold is, which would make its share untrue."""
    reaches = [alias.in_unit_of(gold) for alias in subject.accepted_quantities]
    return all(abs(new - end) >= abs(new - gold.value) for reach in reaches if reach for end in reach)


@built_in("number-change", "wrong")
def number_change(subject: Subject, rng: Random) -> Iterator[Draft]:
    """Another count, amount, rank or time of day."""
    if subject.quantity and subject.quantity.days is not None:
        raise Unfit("gold is a duration")
    return other_numbers(subject, rng)


def other_numbers(subject: Subject, rng: Random) -> Iterator[Draft]:
    """Numbers too far from the gold's to be a rounding of it, the nearer ones first."""
    if time := clock_time(subject):
        yield from _other_times(subject, time, rng)
        return
    gold = _quantity(subject)
    number = leading_number(gold)
    if number is None:
        if gold.unit:
            text = f"{facts.number_in_words(int(gold.high) * 2 + rng.randint(2, 4))} {gold.unit}s"
            yield _changed(subject, gold, text)
        return
    for new in _neighbours(number, rng, days=gold.unit == "day" or subject.question.noun == "days"):
        if new > (1 if gold.noun else 0) and not (gold.unit == "percent" and number <= 100 < new):
            yield _changed(subject, gold, with_number(gold, new))


def _neighbours(number: float, rng: Random, *, days: bool) -> list[float]:
    if number <= 10 and number % 1 == 0:
        steps = (2, -2, 3) if days else (1, -1, 2)  # a count of days may or may not include the last
        return [number + step for step in (*rng.sample(steps, 3), 4, 6, 9)]
    digits = f"{number:f}".rstrip("0")
    whole, _, decimals = digits.partition(".")
    zeros = 0 if decimals else min(len(whole) - len(whole.rstrip("0")), len(whole) - 2)
    factors = (*rng.sample((0.6, 0.7, 1.3, 1.5), 4), 2, 0.4, 3)
    if decimals and number < 10:  # often a score, whose scale a larger number would overrun
        factors = (*rng.sample((0.7, 0.8), 2), 0.6, *factors)
    return [round(number * factor, len(decimals) - max(zeros, 0)) for factor in factors]


def _changed(subject: Subject, gold: Quantity, text: str) -> Draft:
    # "Over 10" would be true of a gold of "over 20".
    answer = (
        _BOUND.sub("", subject.gold[: gold.start]) + text + re.split(r"[.:] ", subject.gold[gold.end :])[0]
    )
    if gold.value == 1 and gold.noun and not gold.noun.endswith("s"):
        answer = answer.replace(f"{text} {gold.noun}", f"{text} {gold.noun}s")
    return Draft(answer, f"changed {gold.text} to {text}", claim=text)


def _other_times(subject: Subject, time: ClockTime, rng: Random) -> Iterator[Draft]:
    written = re.match(r"\d+", time.text)
    if not written:
        return
    hour = int(written[0])
    for step in rng.sample((-2, -1, 1, 2), 4):
        if 1 <= hour % 12 + step <= 11:  # so that "am" or "pm" stays true to the hour
            new = (hour if hour > 12 else hour % 12) + step
            text = f"{new}{time.text[written.end() :]}"
            yield Draft(replaced(subject.gold, time.start, time.end, text), f"changed {time.text} to {text}")


@built_in("number-respelled", "right")
def number_respelled(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The same number, in words for digits or in digits for words."""
    gold = _quantity(subject)
    number, written = leading_number(gold), NUMBER.findall(gold.text)
    if number is None or number % 1 or gold.ordinal or len(written) != 1 or subject.question.wants_label:
        raise Unfit("the number has no other plain spelling")
    if gold.text.startswith("$") and gold.text[1:] == written[0]:
        text = f"{written[0]} dollars"
    elif gold.text.endswith("%"):
        text = f"{written[0]} percent"
    elif gold.in_words:
        repeats = " times" * (written[0].lower() in ("once", "twice", "thrice"))
        text = gold.text.replace(written[0], f"{number:.0f}{repeats}", 1).replace("1 times", "1 time")
    elif number <= 100 and re.fullmatch(r"\d+(?: [a-z]{3,})*", gold.text):
        text = gold.text.replace(written[0], facts.number_in_words(number), 1)
    elif number >= 1000 and not re.fullmatch(r"(?:1\d|20)\d\d", gold.text):  # which may be a year
        text = gold.text.replace(written[0], f"{number:.0f}" if "," in written[0] else f"{number:,.0f}")
    else:
        raise Unfit("the number has no other plain spelling")
    yield Draft(splice(subject.gold, gold.start, gold.end, text), f"wrote {gold.text} as {text}")
