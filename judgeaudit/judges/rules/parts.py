"""Takes a gold apart into what an answer must state to match it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from judgeaudit import facts
from judgeaudit.facts import ClockTime, DateMention, Quantity
from judgeaudit.facts.words import CACHE_SIZE

_BRACKETS = re.compile(r"\s?\([^()]*\)")
_EITHER = re.compile(r"(?:[Ee]ither )?((?:\S+ ){1,3})or ((?:\S+ ){0,2}\S+)")
_FILLER = frozenset(
    facts.stems("""
        almost approximately called circa dr etc generally known likely mainly mostly mr mrs ms named nearly
        possibly presumably primarily probably really roughly sir sometime typically usually
    """)
)


@dataclass(frozen=True, slots=True)
class Part:
    """One item of a gold: its values, its names, and the stems of its other words."""

    text: str
    dates: tuple[DateMention, ...]
    times: tuple[ClockTime, ...]
    quantities: tuple[Quantity, ...]
    names: tuple[str, ...]  # those that the question does not give
    stems: tuple[str, ...]  # every content word outside the values, in order
    needed: tuple[str, ...]  # the stems that the question does not give, or all if nothing else is left

    @property
    def has_values(self) -> bool:
        return bool(self.dates or self.times or self.quantities)


@lru_cache(CACHE_SIZE)
def readings(gold: str) -> tuple[str, ...]:
    """The answers that a gold allows: it may name a second one, and what it puts in brackets is optional."""
    if (allowed := facts.read_allowance(gold.strip())).others:
        options = [allowed.main, *allowed.others]
    elif (both := _EITHER.fullmatch(gold.strip())) and not facts.find_quantities(gold):
        options = [gold, *both.groups()]
    else:
        options = [gold]
    return tuple(dict.fromkeys(_BRACKETS.sub("", option).strip() or option for option in options))


@lru_cache(CACHE_SIZE)
def parts(reading: str, question: str) -> tuple[Part, ...]:
    """One part for each item of a list, or one for the whole."""
    return tuple(_part(item, question) for item in facts.split_list(reading))


def _part(text: str, question: str) -> Part:
    asked = facts.read_question(question)
    dates, times = facts.find_dates(text, None, asked.language), facts.find_times(text)
    quantities = facts.find_quantities(text, asked.language)
    rest = facts.blanked(text, (*dates, *times, *quantities))
    given, ignored = set(facts.stems(question)), facts.function_stems(asked.language)
    stems = tuple(stem for stem in facts.stems(rest) if stem not in _FILLER and stem not in ignored)
    needed = tuple(dict.fromkeys(stem for stem in stems if stem not in given))
    names = tuple(name for name in facts.find_names(rest) if set(facts.stems(name)) & set(needed))
    return Part(text, dates, times, quantities, names, stems, needed if needed or rest != text else stems)
