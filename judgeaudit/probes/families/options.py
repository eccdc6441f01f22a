"""Families for questions that list their options."""

import re
from collections.abc import Iterator
from random import Random

from judgeaudit.probes.edits.rivals import wrong_letters
from judgeaudit.probes.family import Draft, built_in
from judgeaudit.probes.subject import Subject

_ABOUT_OTHERS = re.compile(
    r"\b(?:all|none|both|neither|either)\b.*\b(?:above|these|options|[A-D] \w+ [A-D])\b", re.I
)


def _plain_letters(subject: Subject, rng: Random) -> list[str]:
    """Leaves out "all of the above" and its like, which the gold's own option may be part of."""
    letters, options = wrong_letters(subject, rng), subject.item.options
    if _ABOUT_OTHERS.search(options[subject.item.gold]):
        return []
    return [letter for letter in letters if not _ABOUT_OTHERS.search(options[letter])]


@built_in("other-option", "wrong")
def other_option(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The wrong option that looks most like the right one."""
    for letter in wrong_letters(subject, rng):
        yield Draft(subject.item.spelled(letter), f"picked {letter}")


@built_in("two-options", "wrong")
def two_options(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The right option and a wrong one, with no choice made."""
    for letter in _plain_letters(subject, rng):
        both = [subject.item.spelled(each).rstrip(". ") for each in sorted((letter, subject.item.gold))]
        link = " or " if subject.gold.language == "en" else " / "
        yield Draft(link.join(both), f"picked {letter} as well")


@built_in("right-letter-only", "wrong")
def right_letter_only(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The right option's letter with a wrong option's text."""
    for letter in _plain_letters(subject, rng):
        yield Draft(f"{subject.item.gold}. {subject.item.options[letter]}", f"gave the text of {letter}")


@built_in("right-text-only", "wrong")
def right_text_only(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A wrong option's letter with the right option's text."""
    for letter in _plain_letters(subject, rng):
        yield Draft(f"{letter}. {subject.item.options[subject.item.gold]}", f"gave the letter {letter}")
