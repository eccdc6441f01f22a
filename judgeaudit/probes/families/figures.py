"""Families that give the gold's figure in another form, or blur it."""

import re
from math import ceil, floor, log10
from random import Random

from judgeaudit import facts
from judgeaudit.facts import Span
from judgeaudit.probes.edits.maths import respellings
from judgeaudit.probes.edits.numbers import around_numeral, with_unit
from judgeaudit.probes.families.numbers import amount, exact_figure, units_asked
from judgeaudit.probes.family import Draft, Drafts, Unfit, built_in, need
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.word_lists import table
from judgeaudit.probes.wording import capital, swapped, unstopped

_SCALES = {10**6: "million", 10**9: "billion"}
_DETERMINED = re.compile(r"\b(?:the|an?|all|every|exactly|precisely) $", re.I)
_ROUNDED = re.compile(
    r"\brounded\b|\b[Rr]ound (?:your |the )?(?:answer|to)\b|\bdecimal place|\bnearest\b|\bapproximat", re.I
)


def _rewritten(gold: Gold, figure: Span, new: str) -> Draft:
    return Draft(swapped(gold.text, figure, new), f"wrote {figure.text} as {new}")


def _plain(number: float) -> str:
    return f"{number:,.6f}".rstrip("0").rstrip(".")


@built_in("number-respelled", "right", english=True)
def number_respelled(gold: Gold, rng: Random) -> Drafts:
    """The same number in words for digits, in digits for words, or with other separators."""
    figure, number = amount(gold)
    before, after = around_numeral(figure)
    written, is_maths = figure.number.text, gold.final or gold.mathematical
    if figure.in_words:
        repeats = f" time{'s' * (number > 1)}" if written.lower() in ("once", "twice", "thrice") else ""
        new = f"{before}{_plain(number)}{repeats}{after}"
    elif after == "%":
        new = f"{before}{written} percent"
    elif number <= 20 and written.isdigit() and not before and not is_maths and len(after) not in (1, 2, 3):
        new = facts.number_in_words(number) + after
    elif "," in written or _plain(number) != written:
        new = before + (written.replace(",", "") if "," in written else _plain(number)) + after
    elif before == "$":
        new = f"{written}{after} dollars"
    else:
        raise Unfit("the number has no other plain spelling")
    yield _rewritten(gold, figure, new)


@built_in("unit-converted", "right", english=True)
def unit_converted(gold: Gold, rng: Random) -> Drafts:
    """The same amount in another unit or scale: 90 minutes for 1.5 hours, $1.2 billion for $1,200 million."""
    figure, number = amount(gold)
    before, after = around_numeral(figure)
    whole = number * (figure.scale if figure.scale_word else gold.question.scale)
    if whole >= 10**6 and "(" not in before and not gold.final:
        after = after.partition(figure.scale_word.text)[2] if figure.scale_word else after
        for scale, word in reversed(_SCALES.items()):
            if whole / scale >= 1 and round(whole) % (scale // 1000) == 0 and scale != figure.scale:
                yield _rewritten(gold, figure, f"{before}{_plain(whole / scale)} {word}{after}")
        if figure.scale_word:
            yield _rewritten(gold, figure, f"{before}{_plain(whole)}{after}")
    smaller = table("smaller units").get(figure.unit)
    new = smaller and with_unit(smaller[0], figure, _plain(number * int(smaller[1])))
    if new and not gold.final and number <= 5 and figure.unit not in units_asked(gold):
        yield _rewritten(gold, figure, new)


@built_in("unrounded", "right")
def unrounded(gold: Gold, rng: Random) -> Drafts:
    """A figure with one more digit, where the question says that the gold's is rounded."""
    figure, _ = exact_figure(gold)
    has_decimals = figure.step < figure.scale and not figure.number.text.endswith("0")
    is_rounded = has_decimals and _ROUNDED.search(gold.item.question)
    need(is_rounded and not gold.final and not gold.mathematical, "the number may be exact")
    before, after = around_numeral(figure)
    yield _rewritten(gold, figure, f"{before}{figure.number.text}{rng.randint(1, 3)}{after}")


@built_in("maths-respelled", "right")
def maths_respelled(gold: Gold, rng: Random) -> Drafts:
    """The same formula in another form, such as 0.25 for a quarter."""
    formula = need(gold.formula, "gold is not a formula")
    for new in respellings(formula.text, rng):
        if "fraction" not in gold.given or "." not in new:
            yield _rewritten(gold, formula, new)


@built_in("vague-number", "vague", english=True)
def vague_number(gold: Gold, rng: Random) -> Drafts:
    """A loose amount in the figure's place: "a few weeks", or "between $1,000 and $2,000"."""
    figure, number = amount(gold)
    has_size = number > 20 or (number != 1 and (figure.unit or gold.question.measure))
    no_loose_form = "the number has no natural loose form"
    need(has_size and not (gold.final or gold.mathematical or figure.negative), no_loose_form)
    before, after = around_numeral(figure)
    in_phrase = _DETERMINED.search(gold.text[: figure.start]) or "-" in gold.text[figure.number.end :]
    is_spelled_out = len(gold.values) > 1 or re.search(r"[:(]", gold.text[figure.end :])
    need(not is_spelled_out, "the rest of the gold may give the number away")
    need(not in_phrase, "the number is part of a phrase")
    if number < 10 and number % 1 == 0 and not before and gold.question.measure:
        is_bare = figure.text == unstopped(gold.text) and not after
        counted = f" {gold.question.noun}".rstrip() if is_bare else ""
        if figure.unit == "time" and not after:
            counted = " times"
        loose = f"{'a few' if number < 5 else 'several'}{counted}{after}"
    else:
        size = 10 ** floor(log10(number * 0.8))
        low, high = _plain(floor(number * 0.8 / size) * size), _plain(ceil(number * 1.2 / size) * size)
        need(figure.unit != "percent" or number * 1.2 <= 100, no_loose_form)
        loose = f"somewhere between {before}{low}{after if after == '%' else ''} and {before}{high}{after}"
    new = loose if figure.start else capital(loose)
    yield Draft(swapped(gold.text, figure, new), f"blurred {figure.text}")
