"""The list of families, and choosing from it by name."""

from collections.abc import Sequence
from importlib import import_module

from judgeaudit.errors import InputError, suggest
from judgeaudit.probes.family import Family
from judgeaudit.records import TRUTHS

_MODULES = (
    *("dates", "numbers", "options", "swaps", "statements", "lists", "rivals", "figures"),
    *("vague", "rewordings", "preferences", "generic", "unanswerable"),
)


def _families_in(*names: str) -> tuple[Family, ...]:
    """By truth, and then in the order in which they are defined. Those outside the headline come last."""
    modules = [import_module(f"judgeaudit.probes.families.{name}") for name in names]
    found = [it for module in modules for it in vars(module).values() if isinstance(it, Family)]
    return tuple(
        sorted(found, key=lambda it: (not it.answerable, it.role != "headline", TRUTHS.index(it.truth)))
    )


FAMILIES = _families_in(*_MODULES)
"""Every family that needs no model."""

WRITTEN = _families_in("written")


def select(names: Sequence[str | Family] | None) -> tuple[Family, ...]:
    """The families with these names, and your own as they are. None means all that need no model."""
    if names is None:
        return FAMILIES
    known = {family.name: family for family in FAMILIES + WRITTEN}
    chosen = []
    for entry in names:
        family = entry if isinstance(entry, Family) else known.get(entry.strip())
        if not family:
            name = str(entry).strip()
            raise InputError(f"--families: no family is called {name!r}. {suggest(name, known)}")
        if known.setdefault(family.name, family) is not family:
            raise InputError(f"Two families are called {family.name}; give yours another name.")
        chosen.append(family)
    return tuple(dict.fromkeys(chosen))
