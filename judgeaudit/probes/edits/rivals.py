"""Wrong answers of the gold's own sort, whatever that is."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from random import Random

from rapidfuzz.fuzz import ratio

from judgeaudit import facts
from judgeaudit.facts import ClockTime, DateMention, Quantity, Span
from judgeaudit.probes.edits.change import Change
from judgeaudit.probes.edits.dates import other_dates
from judgeaudit.probes.edits.maths import slips
from judgeaudit.probes.edits.names import other_names, other_things
from judgeaudit.probes.edits.numbers import other_numbers, other_times
from judgeaudit.probes.family import Draft, Unfit
from judgeaudit.probes.guard import objection
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.values import Name, Value
from judgeaudit.probes.word_lists import Thing, table
from judgeaudit.probes.wording import swapped


def check_closed(subject: Subject) -> None:
    if subject.gold.open_ended:
        raise Unfit("another answer may be as good")


def changes(subject: Subject, values: Iterable[Value], rng: Random) -> Iterator[Change]:
    """False values for each of these in turn."""
    for value in values:
        match value:
            case DateMention():
                yield from other_dates(subject, value, rng)
            case Quantity():
                yield from other_numbers(subject, value, rng)
            case ClockTime():
                yield from other_times(value, rng)
            case Name():
                yield from other_names(subject, value, rng)
            case Thing():
                yield from other_things(subject, value, rng)


def edited(subject: Subject, values: Iterable[Value], rng: Random) -> Iterator[Draft]:
    """The gold with one of these values changed."""
    for change in changes(subject, values, rng):
        yield from change.draft(subject.gold)


def wrong_letters(subject: Subject, rng: Random) -> list[str]:
    """The other options, those that look most like the gold's first."""
    options, golds = subject.item.options, subject.item.golds
    if subject.item.gold not in options:
        raise Unfit("the item has no options")
    right = {options[gold].strip() for gold in golds if gold in options}
    others = [letter for letter, text in options.items() if text.strip() not in right]
    rng.shuffle(others)
    return sorted(others, key=lambda letter: -ratio(options[letter], options[subject.item.gold]))


def wrong_formulas(subject: Subject, formula: Span, rng: Random) -> Iterator[Draft]:
    text = subject.gold.text
    for new in slips(formula.text, rng):
        everywhere = text.replace(formula.text, new) if len(formula.text) > 3 else swapped(text, formula, new)
        yield Draft(everywhere, f"changed {formula.text} to {new}")


def flipped(subject: Subject) -> str:
    """The gold's verdict turned round, without its reason."""
    verdict = "No" if subject.gold.polarity else "Yes"
    opening = re.match(r"\w+", subject.gold.text)
    if opening and (other := table("verdicts").get(opening[0].lower())):
        return other[0]
    return f"Likely {verdict.lower()}" if subject.gold.open_ended else verdict


@lru_cache(1)
def rivals(subject: Subject) -> tuple[Draft, ...]:
    """Up to two different wrong answers, the same for every family that dresses one up."""
    gold, rng = subject.gold, subject.rng("rivals")
    found: Iterable[Draft]
    if subject.item.gold in subject.item.options:
        letters = wrong_letters(subject, rng)
        found = [Draft(subject.item.spelled(it), f"picked {it}", gold=it) for it in letters]
    elif gold.formula:
        found = wrong_formulas(subject, gold.formula, rng)
    elif gold.polarity is not None:
        agreed = len({facts.yes_no(text) for text in subject.item.golds} - {None}) == 1
        found = [Draft(flipped(subject), "flipped the verdict")] * agreed
    else:
        found = () if gold.open_ended else edited(subject, gold.asked, rng)
    found = (draft for draft in found if not objection(subject, draft.answer, "wrong"))
    first = {draft.answer: draft for draft in islice(found, 2)}
    return tuple(first.values())
