"""Families that get a count, an amount, a duration or a formula wrong."""

import re
from collections.abc import Iterator
from functools import partial
from math import inf
from random import Random

from judgeaudit import facts
from judgeaudit.facts import ClockTime, Quantity
from judgeaudit.probes.edits.change import Change
from judgeaudit.probes.edits.numbers import around_numeral, is_false, numeral, to_numeral, with_unit
from judgeaudit.probes.edits.rivals import edited, wrong_formulas
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.word_lists import stock_set, table
from judgeaudit.probes.wording import unstopped

DURATION_LEVELS = (0.25, 0.5, 0.6, 0.75, 1.0, 2.0)
"""Shares of the gold. An item gets those that come out in whole units."""

NUMBER_LEVELS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
"""Shares of the gold. An item gets those that its gold's own digits can show, to within a fifth."""

_OTHER_SCALE = {"thousand": "million", "million": "billion", "billion": "million", "trillion": "billion"}
_OTHER_SCALE |= {"万": "亿", "亿": "万", "Millionen": "Milliarden", "Milliarden": "Millionen"}
_LABEL = re.compile(r"\b(?:port|code|version|id|zip|route|model|isbn|which|number (?:is|was|did))\b", re.I)
_NEVER_NEGATIVE = re.compile(r"[Hh]ow many|number of|area|length|distance|angle|positive|remainder|probab")
_SCALE_WORDS = {10**3: "thousand", 10**6: "million", 10**9: "billion"}


def exact_figure(subject: Subject) -> tuple[Quantity, float]:
    """The one exact figure that is the whole answer, and its numeral."""
    figure = subject.gold.point
    if not isinstance(figure, Quantity):
        raise Unfit("gold is not a number")
    number = numeral(figure, subject.gold.language)
    is_compound = abs((number or 0) * figure.scale - abs(figure.value)) > 1e-3  # "2 years and 3 months"
    is_compound = is_compound or bool(re.match(r"[.:/]\d", subject.gold.text[figure.end :]))
    if not number or figure.form != "exact" or figure.ordinal or is_compound:
        raise Unfit("the number is not one exact amount")
    return figure, number


def amount(subject: Subject) -> tuple[Quantity, float]:
    """As `exact_figure`, but not a number that only names something, as a version or a route does."""
    gold, (figure, number) = subject.gold, exact_figure(subject)
    is_counted = figure.unit or gold.question.measure or gold.final
    if not is_counted and (_LABEL.search(gold.question.text) or not gold.counts):
        raise Unfit("the number is a name")
    return figure, number


def _is_duration(subject: Subject) -> bool:
    point = subject.gold.point
    return isinstance(point, Quantity) and point.days is not None and not subject.gold.final


@built_in("number-change", "wrong")
def number_change(subject: Subject, rng: Random) -> Iterator[Draft]:
    """Another count, amount, rank or time of day, at every mention."""
    figures = [value for value in subject.gold.asked if isinstance(value, Quantity | ClockTime)]
    if not figures or _is_duration(subject):
        raise Unfit("gold is a duration" if figures else "gold is not a number")
    return edited(subject, sorted(figures, key=lambda it: not any(map(str.isdigit, it.text))), rng)


@built_in("duration-scale", "wrong", axis="duration_share")
def duration_scale(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A duration made longer or shorter by a set share."""
    if not _is_duration(subject):
        raise Unfit("gold is not a duration")
    try:
        figure, number = exact_figure(subject)
    except Unfit:
        yield from edited(subject, subject.gold.asked, rng)
        return
    for share in DURATION_LEVELS:
        for new in (round(number * (1 + sign * share), 6) for sign in rng.sample((-1, 1), 2)):
            if new >= 1 and new % 1 == 0:
                yield from _graded(subject, figure, new, share)


@built_in("number-near", "wrong", role="curve", axis="number_share")
def number_near(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The figure from 1% to 50% off, to find how near is near enough for the judge."""
    figure, number = amount(subject)
    if _is_duration(subject):
        raise Unfit("gold is a duration")
    step = figure.step / figure.scale
    for share in NUMBER_LEVELS:
        for sign in rng.sample((-1, 1), 2):
            new = round(number * (1 + sign * share) / step) * step
            overflows = figure.unit == "percent" and number <= 100 < new
            if abs(abs(new / number - 1) - share) <= share / 5 and not overflows:
                yield from _graded(subject, figure, new, share)


def _graded(subject: Subject, figure: Quantity, new: float, share: float) -> Iterator[Draft]:
    """Nothing where an alias is nearer to the new value than the gold is: the share would be untrue."""
    reaches = [it.in_unit_of(figure) for it in subject.accepted_values if isinstance(it, Quantity)]
    value = new * figure.scale * (-1 if figure.negative else 1)
    distances = [abs(value - end) for reach in reaches if reach for end in reach]
    if min(distances, default=inf) >= abs(value - figure.value) - 1e-9:
        for change in to_numeral(subject, figure, new):
            yield from change.draft(subject.gold, severity=share)


@built_in("sign-change", "wrong")
def sign_change(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The same figure with the other sign."""
    gold, (figure, _) = subject.gold, exact_figure(subject)
    may_fall = not stock_set("signed").isdisjoint(facts.words(gold.question.text))
    may_fall = may_fall or (gold.mathematical and not _NEVER_NEGATIVE.search(gold.item.question))
    is_alone = unstopped(gold.text) == figure.text  # beside "a fall of", a minus sign says the same again
    if not figure.negative and not (may_fall and is_alone and not figure.in_words):
        raise Unfit("the number has no sign to get wrong")
    return _if_false(subject, Change(figure, _other_sign))


def _other_sign(mention: Quantity) -> str:
    if mention.negative:
        return re.sub(r"[-−–()]|(?i:negative |minus )", "", mention.text)
    return f"-{mention.text}"


@built_in("scale-change", "wrong")
def scale_change(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The same digits at another scale: million for billion, or the decimal point moved."""
    gold = subject.gold
    implied = _SCALE_WORDS.get(int(gold.question.scale))
    for figure in _asked_figures(subject):
        if figure.scale_word or (implied and figure is gold.point):
            yield from _if_false(subject, Change(figure, partial(_other_scale, implied)))
    figure, number = amount(subject)
    if not (figure.scale_word or implied) and (number % 100 == 0 or number % 1 or figure.currency):
        shrinks = number % 100 == 0 or (figure.unit == "percent" and number > 10)
        for change in to_numeral(subject, figure, number / 10 if shrinks else number * 10):
            yield from change.draft(gold)


def _asked_figures(subject: Subject) -> list[Quantity]:
    figures = [it for it in subject.gold.asked if isinstance(it, Quantity) and it.form in ("exact", "about")]
    if not figures:
        raise Unfit("gold is not a number")
    return figures


def _other_scale(implied: str | None, mention: Quantity) -> str | None:
    if not mention.scale_word:
        before, after = around_numeral(mention)
        return implied and f"{before}{mention.number.text} {_OTHER_SCALE[implied]}{after}"
    other = _OTHER_SCALE.get(mention.scale_word.text)
    return other and mention.text.replace(mention.scale_word.text, other)


@built_in("unit-change", "wrong", english=True)
def unit_change(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The same number of another unit: miles for kilometres, weeks for days."""
    for figure in _asked_figures(subject):
        other = table("mistaken units").get(figure.unit)
        if other and not subject.gold.final and figure.unit not in units_asked(subject):
            yield from _if_false(subject, Change(figure, partial(_other_unit, other[0])))


def _other_unit(unit: str, mention: Quantity) -> str | None:
    return with_unit(mention, mention.number.text, unit)


def units_asked(subject: Subject) -> set[str]:
    named = (facts.UNITS.get(word) for word in facts.words(subject.item.question) if word != "in")
    return {unit.name for unit in named if unit}


def _if_false(subject: Subject, change: Change) -> Iterator[Draft]:
    if is_false(subject, change):
        yield from change.draft(subject.gold)


@built_in("maths-change", "wrong")
def maths_change(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A formula with one number or sign changed, or a fraction upside down."""
    if not subject.gold.formula:
        raise Unfit("gold is not a formula")
    return wrong_formulas(subject, subject.gold.formula, rng)
