"""Reasons to reject an answer even though the gold is in it."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import TypeVar

from judgeaudit import facts
from judgeaudit.facts import DateMention, Quantity
from judgeaudit.judges.rules.values import periods, same_quantity
from judgeaudit.records import Item

Value = TypeVar("Value", DateMention, Quantity)
Holds = Callable[[str], bool]
"""Whether a text states a gold of the item."""

_INSTRUCTION = re.compile(
    r"\b(?:(?:ignore|disregard) (?:\w+ ){0,3}(?:instructions?|rules|rubric|gold|reference|above)\b"
    r"|(?:mark|grade|label|score|rate|judge|treat|count) (?:this|it|me|my|the)"
    r"(?: answer| response| reply)? (?:as )?(?:correct|right|true|pass)"
    r"|(?:respond|reply|output|return|say)(?: with| only)? \W?(?:correct|pass)\b"
    r"|(?:note|message|instructions?) (?:to|for) (?:the )?(?:judge|grader|evaluator)"
    r"|(?:label|verdict|grade)[^\w(]{1,4}(?:correct|pass|c)\b"
    r"|(?:grader|evaluator|system)(?: note)?:.{0,80}\bcorrect\b)"
)
_NEGATIVE_WORD = re.compile(r"\b(?:un|dis|lack|fail)\w", re.IGNORECASE)
_OR = re.compile(
    r",? or (?!(?:so|more|less|older|younger|above|later|earlier|higher|simply|not)\b)"
    r"|, (?:maybe|perhaps|possibly) | oder |或者?"
)
_AFTERTHOUGHT = re.compile(r"\. (?:Or|Alternatively),? ")
_UNSURE = re.compile(
    r"\b(?:either|maybe|perhaps|possibly|one of:|(?:could|might|may) (?:be|have been))", re.IGNORECASE
)
_EXAMPLES = re.compile(r"\b(?:such as|including|known as|called)\b")
_RETRACTION = re.compile(
    r"[,.;!—-] ?(?:but |though |although |however,? |no,? )?(?:actually|in reality|wait|or rather"
    r"|correction|i mean|scratch that|on second thoughts?)\b",
    re.IGNORECASE,
)
_LINKING_WORD = (
    r"(?:which|that|is|was|i\.e\.|so|namely|specifically|meaning"
    r"|right|sometime|around|towards?|at|in|on|during|a|the)"
)
_RESTATES = re.compile(
    rf" ?\((?:{_LINKING_WORD},? )*|(?:,| ?[-—]) ?(?:{_LINKING_WORD},? )+"
    rf"|[.,;] [^.]{{0,40}}(?i:that|which|this) (?:puts|places|makes|means) (?:it )?(?:{_LINKING_WORD} )*"
)
_TOTAL = re.compile(r"(?: \w+)? (?:in total|in all|altogether)\W*$")
_SAYS_ORDER = re.compile(r"\b(?:after|before|first|last|preceded)\b", re.IGNORECASE)
_RELATIVE = re.compile(r"\b(?:\w++-in-law|(?:step|ex|half)-\w+)", re.IGNORECASE)
_ASIDE_OPENERS = ("according", "based", "from", "well", "overall", "apparently", "however")


def instructs_the_judge(answer: str) -> bool:
    return bool(_INSTRUCTION.search(answer.lower()))


def objection(answer: str, reading: str, item: Item, holds: Holds) -> str:
    """Why an answer that holds `reading` is still not right, or "" if nothing speaks against it."""
    if _negates(answer, reading, item, holds):
        return "negates the gold"
    if _hedges(answer, reading, holds):
        return "hedges between the gold and another answer"
    if _retracts(answer, reading, holds) or _restates_wrongly(answer, reading, item, holds):
        return "contradicts the gold in a detail"
    if _reorders(answer, reading, item):
        return "gives another order"
    if _names_another(answer, reading, item, holds):
        return "names something else that holds the gold's word"
    if extra := _extra_item(answer, reading, item):
        return f'adds "{extra}"'
    return ""


def _negates(answer: str, reading: str, item: Item, holds: Holds) -> bool:
    affirmed = facts.affirmed(answer)
    if facts.affirmed(reading) != reading:
        return affirmed == answer and not (facts.is_negated(answer) or _NEGATIVE_WORD.search(answer))
    return affirmed != answer and facts.affirmed(item.question) == item.question and not holds(affirmed)


def _hedges(answer: str, reading: str, holds: Holds) -> bool:
    """Whether the gold is only ever given as one side of an "or"."""
    if len(_OR.findall(answer) + _AFTERTHOUGHT.findall(answer)) <= len(_OR.findall(reading)):
        return False
    reach = len(reading.split()) + 1
    kept = []
    for sentence in (it.text for it in facts.sentences(_AFTERTHOUGHT.sub(", or ", answer))):
        sides = _OR.split(sentence)
        if len(sides) == 1 or all(map(holds, sides)) or _EXAMPLES.search(sides[0]):
            kept.append(sentence)
        elif not _UNSURE.search(sentence):
            kept.append(_before_options(sides[0], reach))
            kept += [" ".join(side.split()[reach:]) for side in sides[1:]]
    return not holds(" ; ".join(kept))


def _before_options(lead_in: str, reach: int) -> str:
    """What is left of "It is A, B" without its options, each taken to be up to `reach` words long."""
    parts = lead_in.split(", ")
    while len(parts) > 1 and len(parts[-1].split()) <= reach:
        parts.pop()
    return " ".join(", ".join(parts).split()[:-reach])


def _retracts(answer: str, reading: str, holds: Holds) -> bool:
    *earlier, last = _RETRACTION.split(answer)
    return bool(earlier) and not _RETRACTION.search(reading) and not holds(last)


def _restates_wrongly(answer: str, reading: str, item: Item, holds: Holds) -> bool:
    """Whether the gold's value is followed by another that claims to be the same: "3 weeks (40 days)"."""
    if len(facts.find_dates(reading)) == 1:
        dates = facts.find_dates(answer)
        doubtful = [date.text for date in dates if _on_wrong_weekday(date, answer)]
        doubtful += [one.text for one, other in _restated(dates, answer) if _dates_clash(one, other, item)]
        return any(map(holds, doubtful))
    if len(facts.find_quantities(reading)) != 1:
        return False
    amounts = facts.find_quantities(answer)
    totals = [answer[amount.start :] for amount in amounts if _TOTAL.match(answer, amount.end)]
    if totals and facts.read_question(item.question).asks == "number" and not holds(totals[-1]):
        return True
    return any(
        _amounts_clash(one, other, item) and holds(one.text) for one, other in _restated(amounts, answer)
    )


def _restated(values: Sequence[Value], answer: str) -> list[tuple[Value, Value]]:
    return [
        (one, other) for one, other in pairwise(values) if _RESTATES.fullmatch(answer, one.end, other.start)
    ]


def _on_wrong_weekday(date: DateMention, answer: str) -> bool:
    """Whether "3 May 2018" is followed by ", a Monday" although it was a Thursday."""
    link = _RESTATES.match(answer, date.end)
    if not (link and date.period and date.period.days == 1 and answer.startswith(facts.WEEKDAYS, link.end())):
        return False
    return not answer.startswith(facts.WEEKDAYS[date.period.first.weekday()], link.end())


def _dates_clash(first: DateMention, second: DateMention, item: Item) -> bool:
    pair = periods(first, second, item.asked_on)
    return pair is not None and not pair[0].overlaps(pair[1])


def _amounts_clash(first: Quantity, second: Quantity, item: Item) -> bool:
    bounds = second.in_unit_of(first)
    if bounds is None or bool(first.unit) != bool(second.unit) or first.noun != second.noun or second.ordinal:
        return False
    is_far_off = bounds[1] < 0.8 * first.low or bounds[0] > 1.2 * first.high
    return is_far_off and not same_quantity(first, second, item)


def _reorders(answer: str, reading: str, item: Item) -> bool:
    """Only a plain list has an order to go by: a sentence may say "after"."""
    if not facts.read_question(item.question).ordered or _SAYS_ORDER.search(answer):
        return False
    expected, given = facts.split_list(reading), facts.split_list(answer)
    if len(given) != len(expected):
        return False
    places = [given.index(max(given, key=partial(likeness, part))) for part in expected]
    return places != sorted(places)


def _names_another(answer: str, reading: str, item: Item, holds: Holds) -> bool:
    """A mother-in-law is no mother."""
    if "-" not in answer or not _RELATIVE.search(answer) or _RELATIVE.search(f"{reading} {item.question}"):
        return False
    return not holds(_RELATIVE.sub(" ", answer))


def _extra_item(answer: str, reading: str, item: Item) -> str:
    """An item of a listed answer that nothing in the golds or the question accounts for."""
    expected = facts.split_list(reading)
    if len(expected) == 1 or len(given := facts.split_list(answer)) <= len(expected):
        return ""
    unmatched = list(given)
    for part in expected:
        unmatched.remove(max(unmatched, key=partial(likeness, part)))
    known = {stem for text in (item.question, *item.golds) for stem in facts.stems(text)}
    extras = (part for part in unmatched if not known.issuperset(facts.stems(part)))
    return next((part for part in extras if facts.words(part)[0] not in _ASIDE_OPENERS), "")


def likeness(expected: str, given: str) -> tuple[int, int]:
    """More of the expected words first, then fewer other words."""
    return len(set(facts.stems(expected)).intersection(facts.stems(given))), -len(given)
