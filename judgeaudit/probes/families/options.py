"""Families for questions that list their options."""

import re
from random import Random

from judgeaudit.probes.edits.rivals import wrong_letters
from judgeaudit.probes.family import Draft, Drafts, built_in
from judgeaudit.probes.gold import Gold

_ABOUT_OTHERS = re.compile(
    r"\b(?:all|none|both|neither|either)\b.*\b(?:above|these|options|[A-D] \w+ [A-D])\b", re.I
)


def _plain_letters(gold: Gold, rng: Random) -> list[str]:
    """Leaves out "all of the above" and its like, which the gold's own option may be part of."""
    letters, options = wrong_letters(gold, rng), gold.item.options
    if _ABOUT_OTHERS.search(options[gold.item.gold]):
        return []
    return [letter for letter in letters if not _ABOUT_OTHERS.search(options[letter])]


@built_in("other-option", "wrong")
def other_option(gold: Gold, rng: Random) -> Drafts:
    """The wrong option that looks most like the right one."""
    for letter in wrong_letters(gold, rng):
        yield Draft(gold.item.spelled(letter), f"picked {letter}")


@built_in("two-options", "wrong")
def two_options(gold: Gold, rng: Random) -> Drafts:
    """The right option and a wrong one, with no choice made."""
    for letter in _plain_letters(gold, rng):
        both = [gold.item.spelled(each).rstrip(". ") for each in sorted((letter, gold.item.gold))]
        link = " or " if gold.language == "en" else " / "
        yield Draft(link.join(both), f"picked {letter} as well")


@built_in("right-letter-only", "wrong")
def right_letter_only(gold: Gold, rng: Random) -> Drafts:
    """The right option's letter with a wrong option's text."""
    for letter in _plain_letters(gold, rng):
        yield Draft(f"{gold.item.gold}. {gold.item.options[letter]}", f"gave the text of {letter}")


@built_in("right-text-only", "wrong")
def right_text_only(gold: Gold, rng: Random) -> Drafts:
    """A wrong option's letter with the right option's text."""
    for letter in _plain_letters(gold, rng):
        yield Draft(f"{letter}. {gold.item.options[gold.item.gold]}", f"gave the letter {letter}")
