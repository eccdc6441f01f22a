"""Keeps the page small however large the audit is. Whatever is cut is said to be."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from judgeaudit.report.model import Report
from judgeaudit.report.tables import MOST_CATEGORIES
from judgeaudit.report.wording import printable

MOST_JUDGES = 8
MOST_SYSTEMS = 20
MOST_FAMILIES = 60
MOST_LINES = 60
"""Of any one table or list."""
FIRST_CHARACTERS = 520
T = TypeVar("T")


def clip(text: str, most: int = 2000) -> str:
    """Printable text of about `most` characters. The end is kept, as a reply's verdict is often there."""
    text = printable(text)
    if len(text) <= most + 40:
        return text
    tail = most // 3
    return f"{text[: most - tail]} [… {len(text) - most:,} characters left out …] {text[-tail:]}"


def within(budget: int, things: Iterable[T], size: Callable[[T], int]) -> list[T]:
    """The first things whose sizes fit the budget, and at least one."""
    kept: list[T] = []
    for thing in things:
        budget -= size(thing)
        if budget < 0 and kept:
            break
        kept.append(thing)
    return kept


def first_screen(findings: list[str]) -> int:
    """How many findings stand unfolded."""
    return len(within(FIRST_CHARACTERS, findings, len))


def bounded(report: Report) -> tuple[Report, list[str]]:
    """The part of the report that the page draws, and a phrase for each thing that had to be cut."""
    judges = report.judges[:MOST_JUDGES]
    drawn = {None, *(judge.name for judge in judges)}
    systems = list(dict.fromkeys(system.name for system in report.systems))
    first_systems = set(systems[:MOST_SYSTEMS])
    worst = {judge.worst_family for judge in judges}
    families = report.probes.families
    first_families = set(sorted(families, key=lambda family: family.name not in worst)[:MOST_FAMILIES])
    sizes = {
        "judges": (MOST_JUDGES, len(report.judges)),
        "systems": (MOST_SYSTEMS, len(systems)),
        "families": (MOST_FAMILIES, len(families)),
        "categories": (MOST_CATEGORIES, len(report.corpus.categories)),
        "claims": (MOST_CATEGORIES, len(report.claims)),
    }
    shown = replace(
        report,
        judges=judges,
        systems=[s for s in report.systems if s.name in first_systems and s.judge in drawn],
        rankings=[ranking for ranking in report.rankings if ranking.judge in drawn],
        probes=replace(report.probes, families=[family for family in families if family in first_families]),
        claims=report.claims[:MOST_CATEGORIES],
    )
    return shown, [f"{most} of {total:,} {things}" for things, (most, total) in sizes.items() if total > most]
