"""The lenient rules that memory benchmarks publish in their judge prompts."""

from collections.abc import Sequence

from judgeaudit import facts
from judgeaudit.judges.rules.shapes import Opinion, by_shape, refuses
from judgeaudit.judges.rules.values import dates_in, periods, quantities_in, same_quantity
from judgeaudit.records import Case, Item

DATE_TOLERANCE = 14  # days
DURATION_TOLERANCE = 0.5  # of the gold


def lenient(case: Case) -> Opinion:
    """Accepts the same topic, one item of a list, a date within 14 days and a duration within 50%.

    The same topic means one content word or number shared with a gold. Where both give a date, a duration
    or a yes or no, that decides instead. A refusal is right on an unanswerable item, and only there.
    """
    return by_shape(case, _weigh, hedges_pass=True)


def _weigh(answer: str, item: Item) -> Opinion:
    opinions = [_against(gold, answer, item) for gold in item.golds]
    for gold, (accepted, reason) in zip(item.golds, opinions, strict=True):
        if accepted:
            return (False, "a refusal") if refuses(answer, gold, item) else (True, reason)
    return opinions[0]


def _against(gold: str, answer: str, item: Item) -> Opinion:
    polarity = facts.yes_no(gold)
    if polarity is not None and (said := facts.yes_no(answer)) is not None:
        return said == polarity, "the same yes or no" if said == polarity else "the opposite yes or no"
    opinions = filter(None, (_durations(gold, answer, item), _dates(gold, answer, item)))
    return min(opinions, default=None) or _topic(gold, answer, item)


def _decisive(errors: Sequence[Sequence[float]], gold: str) -> float:
    """The error that counts, from a row for each of the gold's values and a column for each one given.

    The nearest pair counts, unless the candidate gives back each value of a gold that is not a list.
    """
    if len(errors) == len(errors[0]) > 1 and len(facts.split_list(gold)) == 1:
        return max(map(min, errors))
    return min(map(min, errors))


def _dates(gold: str, answer: str, item: Item) -> Opinion | None:
    gaps = []
    for expected in dates_in(gold, item):
        if expected.relative and _lengths(expected.text, item) and _lengths(answer, item):
            continue  # the two are compared as durations
        pairs = (periods(expected, said, item.asked_on) for said in dates_in(answer, item))
        if row := [_days_off(*pair) for pair in pairs if pair]:
            gaps.append(row)
    if not gaps:
        return None
    gap = _decisive(gaps, gold)
    return gap <= DATE_TOLERANCE, f"the date is {gap} days off" if gap else "the dates overlap"


def _days_off(expected: facts.Period, given: facts.Period) -> int:
    """How far one must move to lie within the other: 2020 is a year off 2019, though they touch."""
    if expected.overlaps(given):
        return 0
    return min(abs((expected.first - given.first).days), abs((expected.last - given.last).days))


def _lengths(text: str, item: Item) -> list[float]:
    """Durations in days. "Ten years ago" counts as one."""
    return [quantity.days for quantity in quantities_in(text, item) if quantity.days]


def _durations(gold: str, answer: str, item: Item) -> Opinion | None:
    expected = _lengths(gold, item)
    if not expected or not (given := _lengths(answer, item)):
        return None
    share = _decisive([[abs(said - length) / abs(length) for said in given] for length in expected], gold)
    return round(share, 9) <= DURATION_TOLERANCE, f"the duration is {share:.0%} off"


def _topic(gold: str, answer: str, item: Item) -> Opinion:
    ignored = facts.function_stems(facts.read_question(item.question).language)
    if shared := set(facts.stems(gold)).intersection(facts.stems(answer)) - ignored:
        return True, f"the same topic ({min(shared)})"
    for part in facts.split_list(gold):  # an item such as "It" has no content word
        if not facts.stems(part) and f" {facts.normalize(part)} " in f" {facts.normalize(answer)} ":
            return bool(part), "holds the gold's words"
    if any(time.matches(said) for time in facts.find_times(gold) for said in facts.find_times(answer)):
        return True, "the same time of day"
    pairs = ((it, said) for it in quantities_in(gold, item) for said in quantities_in(answer, item))
    if any(it.value == said.value or same_quantity(it, said, item) for it, said in pairs):
        return True, "the same number"
    return False, "another topic"
