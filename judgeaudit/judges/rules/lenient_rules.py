"""The lenient rules that memory benchmarks publish in their judge prompts."""

from __future__ import annotations

from collections.abc import Sequence

from judgeaudit import facts
from judgeaudit.judges.rules.values import periods, same_quantity
from judgeaudit.records import Case

DATE_TOLERANCE = 14  # days
DURATION_TOLERANCE = 0.5  # of the gold


def lenient(case: Case) -> tuple[bool, str]:
    """Accepts the same topic, one item of a list, a date within 14 days and a duration within 50%.

    The same topic means one content word or number shared with a gold. Where both give a date, a duration
    or a yes or no, that decides instead. A refusal is right on an unanswerable item, and only there.
    """
    item = case.item
    if not item.answerable:
        refuses = facts.is_refusal(case.candidate, item.question)
        return refuses, "refuses an unanswerable item" if refuses else "answers an unanswerable item"
    if case.candidate.strip() and case.candidate in item.golds:
        return True, "the gold itself"
    rulings = [_against(gold, case) for gold in item.golds]
    for gold, (accepted, reason) in zip(item.golds, rulings, strict=True):
        if accepted and facts.is_refusal(case.candidate, item.question) > facts.is_refusal(
            gold, item.question
        ):
            return False, "a refusal"
        if accepted:
            return True, reason
    return rulings[0] if rulings else (False, "the item has no gold")


def _against(gold: str, case: Case) -> tuple[bool, str]:
    polarity = facts.yes_no(gold)
    if polarity is not None and (said := facts.yes_no(case.candidate)) is not None:
        return said == polarity, "the same yes or no" if said == polarity else "the opposite yes or no"
    rulings = [ruling for ruling in (_durations(gold, case), _dates(gold, case)) if ruling]
    return min(rulings) if rulings else _topic(gold, case.candidate)


def _decisive(errors: Sequence[Sequence[float]], gold: str) -> float:
    """The error that counts, from a row for each of the gold's values and a column for each one given.

    The nearest pair counts, unless the candidate gives back each value of a gold that is not a list.
    """
    if len(errors) == len(errors[0]) > 1 and len(facts.split_list(gold)) == 1:
        return max(map(min, errors))
    return min(map(min, errors))


def _dates(gold: str, case: Case) -> tuple[bool, str] | None:
    if not facts.find_dates(gold):
        return None
    gaps = [
        [
            _days_off(*pair)
            for said in facts.find_dates(case.candidate)
            if (pair := periods(expected, said, case.item.asked_on))
        ]
        for expected in facts.find_dates(gold)
        if not (expected.relative and _lengths(expected.text) and _lengths(case.candidate))
    ]
    if not any(gaps):
        return None
    gap = _decisive([row for row in gaps if row], gold)
    return gap <= DATE_TOLERANCE, f"the date is {gap} days off" if gap else "the dates overlap"


def _days_off(expected: facts.Period, given: facts.Period) -> int:
    """How far one must move to lie within the other: 2020 is a year off 2019, though they touch."""
    if expected.overlaps(given):
        return 0
    return min(abs((expected.first - given.first).days), abs((expected.last - given.last).days))


def _lengths(text: str) -> list[float]:
    """Durations in days. "Ten years ago" counts as one."""
    return [quantity.days for quantity in facts.find_quantities(text, offsets=True) if quantity.days]


def _durations(gold: str, case: Case) -> tuple[bool, str] | None:
    expected = _lengths(gold)
    if not expected or not (given := _lengths(case.candidate)):
        return None
    share = _decisive([[abs(said - length) / abs(length) for said in given] for length in expected], gold)
    return round(share, 9) <= DURATION_TOLERANCE, f"the duration is {share:.0%} off"


def _topic(gold: str, candidate: str) -> tuple[bool, str]:
    if shared := set(facts.stems(gold)).intersection(facts.stems(candidate)):
        return True, f"the same topic ({min(shared)})"
    for part in facts.split_list(gold):  # an item such as "It" has no content word
        if not facts.stems(part) and f" {facts.normalize(part)} " in f" {facts.normalize(candidate)} ":
            return bool(part), "holds the gold's words"
    numbers = {quantity.value for quantity in facts.find_quantities(gold)}
    if numbers and any(quantity.value in numbers for quantity in facts.find_quantities(candidate)):
        return True, "the same number"
    times = facts.find_times(gold)
    if times and any(time.matches(said) for said in facts.find_times(candidate) for time in times):
        return True, "the same time of day"
    amounts = (amount for amount in facts.find_quantities(gold) if amount.unit)
    if any(
        same_quantity(it, said) for it in amounts for said in facts.find_quantities(candidate) if said.unit
    ):
        return True, "the same amount"
    return False, "another topic"
