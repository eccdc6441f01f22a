"""The list of families, and choosing from it by name."""

from collections.abc import Sequence
from types import ModuleType

from judgeaudit.errors import InputError, suggest
from judgeaudit.probes.families import (
    dates,
    figures,
    generic,
    lists,
    numbers,
    options,
    preferences,
    rewordings,
    rivals,
    statements,
    swaps,
    unanswerable,
    vague,
    written,
)
from judgeaudit.probes.family import Family
from judgeaudit.records import TRUTHS

_MODULES = (
    *(dates, numbers, options, swaps, statements, lists, rivals, figures),
    *(vague, rewordings, preferences, generic, unanswerable),
)


def _families_in(*modules: ModuleType) -> tuple[Family, ...]:
    """By truth, and then in the order in which they are defined. Those outside the headline come last."""
    found = [it for module in modules for it in vars(module).values() if isinstance(it, Family)]
    return tuple(
        sorted(found, key=lambda it: (not it.answerable, it.role != "headline", TRUTHS.index(it.truth)))
    )


FAMILIES = _families_in(*_MODULES)
"""Every family that needs no model."""

WRITTEN = _families_in(written)


def select(names: Sequence[str | Family] | None) -> tuple[Family, ...]:
    """The families with these names, and your own as they are. None means all that need no model."""
    if names is None:
        return FAMILIES
    known = {family.name: family for family in FAMILIES + WRITTEN}
    chosen: dict[str, Family] = {}
    for entry in names:
        family = entry if isinstance(entry, Family) else _named(entry.strip(), known)
        if (
            chosen.setdefault(family.name, family) is not family
            or known.get(family.name, family) is not family
        ):
            raise InputError(f"Two families are called {family.name}; give yours another name.")
    return tuple(chosen.values())


def _named(name: str, known: dict[str, Family]) -> Family:
    if name in known:
        return known[name]
    raise InputError(f"--families: no family is called {name!r}. {suggest(name, known)}")
