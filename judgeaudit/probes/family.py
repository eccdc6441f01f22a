"""What a family is, and how one is made from a function."""

import inspect
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from judgeaudit.errors import InputError
from judgeaudit.probes.gold import Gold
from judgeaudit.records import TRUTHS, Axis, Item, Role, Truth


@dataclass(frozen=True, slots=True)
class Draft:
    """A would-be probe, before the guard has seen it."""

    answer: str
    note: str
    severity: float | None = None
    gold: str = ""  # what it is judged against, where that is not the item's gold


class Unfit(Exception):
    """Raised by a family that has nothing to offer for an item. The message is the reason for the skip."""


T = TypeVar("T")


def need(found: T | None, otherwise: str) -> T:
    """A family's precondition. Gives back what was found, or skips the item with this reason."""
    if not found:
        raise Unfit(otherwise)
    return found


Drafts = Iterable[Draft]
Make = Callable[[Gold, Random], Drafts]
Reply = str | tuple[str, str]


@dataclass(frozen=True)
class Family:
    """One way of making probes.

    `make` offers drafts, best first. The first to pass the guard is the item's probe; a family with an
    `axis` keeps the first at each severity.
    """

    name: str
    truth: Truth
    make: Make
    role: Role = "headline"
    axis: Axis | None = None
    generic: bool = False  # says nothing about the item that the corpus does not already say
    answerable: bool = True  # which items it is for
    english: bool = False  # it writes English words of its own, so it skips other languages
    free: bool = False  # its answers are not edits of ours, so the guard has to read them whole
    prompt: str = ""  # if set, the writer is asked this and `make` finds the reply in `Gold.written`

    @property
    def description(self) -> str:
        return (inspect.getdoc(self.make) or "").partition("\n")[0]


def built_in(name: str, truth: Truth, **traits: Any) -> Callable[[Make], Family]:
    """Turns a function of a gold into a family. `traits` are the family's other fields."""
    return lambda make: Family(name, truth, make, **traits)


def family(
    name: str, truth: Truth = "wrong", *, answerable: bool = True
) -> Callable[[Callable[[Item, Random], Iterable[Reply] | str | None]], Family]:
    """Turns your function of an item and a seeded generator into a family.

    The function returns an answer or None, or yields answers or (answer, note) pairs, best first. The
    first to pass the guard is the item's probe.
    """
    if truth not in TRUTHS:
        raise InputError(f"Family {name}: the truth is {truth!r}; use one of {', '.join(TRUTHS)}.")
    if not re.fullmatch(r"\w[\w.-]*", name) or name in TRUTHS:
        raise InputError(f"Family {name!r}: use letters, digits and dashes, and not the name of a truth.")

    def decorate(function: Callable[[Item, Random], Iterable[Reply] | str | None]) -> Family:
        def make(gold: Gold, rng: Random) -> Drafts:
            replies = function(gold.item, Random(rng.random()))
            for reply in [replies] if isinstance(replies, str) else replies or ():
                match reply:
                    case str():
                        yield Draft(reply, f"made by {name}")
                    case (str(answer), str(note)):
                        yield Draft(answer, note)
                    case _:
                        raise InputError(
                            f"Family {name}, item {gold.item.id}: got {reply!r}; "
                            "yield text or an (answer, note) pair."
                        )

        make.__doc__ = function.__doc__
        return Family(name, truth, make, answerable=answerable, free=True)

    return decorate
