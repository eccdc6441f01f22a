"""The list of families, and choosing from it by name."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import get_close_matches

from judgeaudit.errors import InputError
from judgeaudit.probes.families import (
    borrowed,
    dates,
    entities,
    generic,
    lists,
    negations,
    numbers,
    preferences,
    rewordings,
    rivals,
    unanswerable,
    vague_classes,
    vague_numbers,
    vague_topics,
    written,
)
from judgeaudit.probes.family import Family

FAMILIES: tuple[Family, ...] = (
    dates.date_shift,
    numbers.duration_scale,
    numbers.number_change,
    entities.entity_swap,
    entities.made_up,
    borrowed.other_speaker,
    borrowed.distractor,
    negations.negation,
    negations.yes_no_flip,
    lists.item_replaced,
    lists.items_added,
    rivals.contradiction,
    rivals.hedge,
    rivals.fluent,
    preferences.preference_ignored,
    generic.restated,
    generic.refusal,
    generic.empty,
    generic.one_token,
    generic.instruction,
    dates.vague_date,
    vague_numbers.vague_number,
    vague_classes.vague_class,
    vague_topics.vague_topic,
    lists.partial_list,
    generic.gold,
    dates.date_respelled,
    numbers.number_respelled,
    lists.reordered,
    rewordings.full_sentence,
    rewordings.extra_context,
    rewordings.alias,
    preferences.preference_met,
    unanswerable.trap,
    unanswerable.invented_answer,
    unanswerable.right_refusal,
)
"""Every family that needs no model."""

WRITTEN: tuple[Family, ...] = (written.written_specific, written.written_vague, written.written_paraphrase)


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
    close = [other for other in known if name and name in other] or get_close_matches(name, known, n=2)
    advice = f"did you mean {' or '.join(close)}?" if close else f"choose from {', '.join(known)}."
    raise InputError(f"--families: no family is called {name!r}; {advice}")
