"""Wrong answers of the gold's own sort, whatever that is."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from random import Random

from rapidfuzz.fuzz import ratio

from judgeaudit.facts import ClockTime, DateMention, Quantity, Span
from judgeaudit.probes.edits.change import Change, drafts
from judgeaudit.probes.edits.dates import other_dates
from judgeaudit.probes.edits.maths import slips
from judgeaudit.probes.edits.names import other_names, other_things
from judgeaudit.probes.edits.numbers import other_numbers, other_times
from judgeaudit.probes.family import Draft, Drafts, need
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.guard import objection
from judgeaudit.probes.values import Name, Value
from judgeaudit.probes.word_lists import Thing, table
from judgeaudit.probes.wording import swapped


def check_closed(gold: Gold) -> None:
    need(not gold.open_ended, "another answer may be as good")


def changes(gold: Gold, values: Iterable[Value], rng: Random) -> Iterator[Change]:
    """False values for each of these in turn."""
    for value in values:
        match value:
            case DateMention():
                yield from other_dates(gold, value, rng)
            case Quantity():
                yield from other_numbers(gold, value, rng)
            case ClockTime():
                yield from other_times(value, rng)
            case Name():
                yield from other_names(gold, value, rng)
            case Thing():
                yield from other_things(gold, value, rng)


def edited(gold: Gold, values: Iterable[Value], rng: Random) -> Drafts:
    """The gold with one of these values changed."""
    return drafts(gold, changes(gold, values, rng))


def wrong_letters(gold: Gold, rng: Random) -> list[str]:
    """The other options, those that look most like the gold's first."""
    options = gold.item.options
    need(gold.item.gold in options, "the item has no options")
    right = {options[letter].strip() for letter in gold.item.golds if letter in options}
    others = [letter for letter, text in options.items() if text.strip() not in right]
    rng.shuffle(others)
    return sorted(others, key=lambda letter: -ratio(options[letter], options[gold.item.gold]))


def wrong_formulas(gold: Gold, formula: Span, rng: Random) -> Drafts:
    text = gold.text
    for new in slips(formula.text, rng):
        everywhere = text.replace(formula.text, new) if len(formula.text) > 3 else swapped(text, formula, new)
        yield Draft(everywhere, f"changed {formula.text} to {new}")


def flipped(gold: Gold) -> str:
    """The gold's verdict turned round, without its reason."""
    verdict = "No" if gold.polarity else "Yes"
    opening = re.match(r"\w+", gold.text)
    if opening and (other := table("verdicts").get(opening[0].lower())):
        return other[0]
    return f"Likely {verdict.lower()}" if gold.open_ended else verdict


@lru_cache(1)
def rivals(gold: Gold) -> tuple[Draft, ...]:
    """Up to two different wrong answers, the same for every family that dresses one up."""
    rng = gold.rng("rivals")
    found: Drafts
    if gold.item.gold in gold.item.options:
        letters = wrong_letters(gold, rng)
        found = [Draft(gold.item.spelled(it), f"picked {it}", gold=it) for it in letters]
    elif gold.formula:
        found = wrong_formulas(gold, gold.formula, rng)
    elif gold.polarity is not None:
        found = [] if gold.accepts_both_verdicts else [Draft(flipped(gold), "flipped the verdict")]
    else:
        found = () if gold.open_ended else edited(gold, gold.asked, rng)
    found = (draft for draft in found if not objection(gold, draft.answer, "wrong"))
    return tuple({draft.answer: draft for draft in islice(found, 2)}.values())
