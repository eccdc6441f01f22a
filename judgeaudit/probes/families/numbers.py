"""Families that get a count, an amount, a duration or a formula wrong."""

import re
from functools import partial
from math import inf
from random import Random

from judgeaudit import facts
from judgeaudit.facts import ClockTime, Quantity
from judgeaudit.probes.edits.change import drafts
from judgeaudit.probes.edits.numbers import around_numeral, if_false, numeral, to_numeral, with_unit
from judgeaudit.probes.edits.rivals import edited, wrong_formulas
from judgeaudit.probes.family import Drafts, Unfit, built_in, need
from judgeaudit.probes.gold import Gold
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


def exact_figure(gold: Gold) -> tuple[Quantity, float]:
    """The one exact figure that is the whole answer, and its numeral."""
    figure = need(gold.point if isinstance(gold.point, Quantity) else None, "gold is not a number")
    number = numeral(figure, gold.language) or 0
    is_compound = abs(number * figure.scale - abs(figure.value)) > 1e-3  # "2 years and 3 months"
    is_compound = is_compound or bool(re.match(r"[.:/]\d", gold.text[figure.end :]))
    is_exact = number and figure.form == "exact" and not figure.ordinal
    need(is_exact and not is_compound, "the number is not one exact amount")
    return figure, number


def amount(gold: Gold) -> tuple[Quantity, float]:
    """As `exact_figure`, but not a number that only names something, as a version or a route does."""
    figure, number = exact_figure(gold)
    is_counted = figure.unit or gold.question.measure or gold.final
    need(is_counted or (gold.counts and not _LABEL.search(gold.question.text)), "the number is a name")
    return figure, number


def _is_duration(gold: Gold) -> bool:
    return isinstance(gold.point, Quantity) and gold.point.days is not None and not gold.final


@built_in("number-change", "wrong")
def number_change(gold: Gold, rng: Random) -> Drafts:
    """Another count, amount, rank or time of day, at every mention."""
    figures = need([it for it in gold.asked if isinstance(it, Quantity | ClockTime)], "gold is not a number")
    need(not _is_duration(gold), "gold is a duration")
    return edited(gold, sorted(figures, key=lambda it: not any(map(str.isdigit, it.text))), rng)


@built_in("duration-scale", "wrong", axis="duration_share")
def duration_scale(gold: Gold, rng: Random) -> Drafts:
    """A duration made longer or shorter by a set share."""
    need(_is_duration(gold), "gold is not a duration")
    try:
        figure, number = exact_figure(gold)
    except Unfit:
        yield from edited(gold, gold.asked, rng)
        return
    for share in DURATION_LEVELS:
        for new in (round(number * (1 + sign * share), 6) for sign in rng.sample((-1, 1), 2)):
            if new >= 1 and new % 1 == 0:
                yield from _graded(gold, figure, new, share)


@built_in("number-near", "wrong", role="curve", axis="number_share")
def number_near(gold: Gold, rng: Random) -> Drafts:
    """The figure from 1% to 50% off, to find how near is near enough for the judge."""
    figure, number = amount(gold)
    need(not _is_duration(gold), "gold is a duration")
    step = figure.step / figure.scale
    for share in NUMBER_LEVELS:
        for sign in rng.sample((-1, 1), 2):
            new = round(number * (1 + sign * share) / step) * step
            overflows = figure.unit == "percent" and number <= 100 < new
            if abs(abs(new / number - 1) - share) <= share / 5 and not overflows:
                yield from _graded(gold, figure, new, share)


def _graded(gold: Gold, figure: Quantity, new: float, share: float) -> Drafts:
    """Nothing where an alias is nearer to the new value than the gold is: the share would be untrue."""
    reaches = [it.in_unit_of(figure) for it in gold.accepted_figures if isinstance(it, Quantity)]
    value = new * figure.scale * (-1 if figure.negative else 1)
    distances = [abs(value - end) for reach in reaches if reach for end in reach]
    if min(distances, default=inf) >= abs(value - figure.value) - 1e-9:
        yield from drafts(gold, to_numeral(gold, figure, new), severity=share)


@built_in("sign-change", "wrong")
def sign_change(gold: Gold, rng: Random) -> Drafts:
    """The same figure with the other sign."""
    figure, _ = exact_figure(gold)
    is_signed = gold.mathematical or not stock_set("signed").isdisjoint(facts.words(gold.question.text))
    may_fall = is_signed and not _NEVER_NEGATIVE.search(gold.item.question)
    is_alone = unstopped(gold.text) == figure.text  # beside "a fall of", a minus sign says the same again
    has_sign = figure.negative or (may_fall and is_alone and not figure.in_words)
    need(has_sign, "the number has no sign to get wrong")
    return drafts(gold, if_false(gold, figure, _other_sign))


def _other_sign(mention: Quantity) -> str:
    if mention.negative:
        return re.sub(r"[-−–()]|(?i:negative |minus )", "", mention.text)
    return f"-{mention.text}"


@built_in("scale-change", "wrong")
def scale_change(gold: Gold, rng: Random) -> Drafts:
    """The same digits at another scale: million for billion, or the decimal point moved."""
    implied = _SCALE_WORDS.get(int(gold.question.scale))
    for figure in _asked_figures(gold):
        if figure.scale_word or (implied and figure is gold.point):
            yield from drafts(gold, if_false(gold, figure, partial(_other_scale, implied)))
    figure, number = amount(gold)
    if not (figure.scale_word or implied) and (number % 100 == 0 or number % 1 or figure.currency):
        shrinks = number % 100 == 0 or (figure.unit == "percent" and number > 10)
        yield from drafts(gold, to_numeral(gold, figure, number / 10 if shrinks else number * 10))


def _asked_figures(gold: Gold) -> list[Quantity]:
    figures = [it for it in gold.asked if isinstance(it, Quantity) and it.form in ("exact", "about")]
    return need(figures, "gold is not a number")


def _other_scale(implied: str | None, mention: Quantity) -> str | None:
    if not mention.scale_word:
        before, after = around_numeral(mention)
        return implied and f"{before}{mention.number.text} {_OTHER_SCALE[implied]}{after}"
    other = _OTHER_SCALE.get(mention.scale_word.text)
    return other and mention.text.replace(mention.scale_word.text, other)


@built_in("unit-change", "wrong", english=True)
def unit_change(gold: Gold, rng: Random) -> Drafts:
    """The same number of another unit: miles for kilometres, weeks for days."""
    for figure in _asked_figures(gold):
        other = table("mistaken units").get(figure.unit)
        if other and not gold.final and figure.unit not in units_asked(gold):
            yield from drafts(gold, if_false(gold, figure, partial(with_unit, other[0])))


def units_asked(gold: Gold) -> set[str]:
    named = (facts.UNITS.get(word) for word in facts.words(gold.item.question) if word != "in")
    return {unit.name for unit in named if unit}


@built_in("maths-change", "wrong")
def maths_change(gold: Gold, rng: Random) -> Drafts:
    """A formula with one number or sign changed, or a fraction upside down."""
    return wrong_formulas(gold, need(gold.formula, "gold is not a formula"), rng)
