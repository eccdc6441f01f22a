"""Keeps the page small however large the audit is. Whatever is cut is said to be."""

from dataclasses import replace
from itertools import accumulate

from markupsafe import escape

from judgeaudit.report.excerpts import clip
from judgeaudit.report.model import FlaggedItem, Report
from judgeaudit.report.tables.table import MOST_CATEGORIES

MOST_JUDGES = 8
MOST_SYSTEMS = 20
MOST_FAMILIES = 70
MOST_LINES = 200
"""Of any one table or list."""
FLAGS_BUDGET = 1_000_000
"""Bytes of flags in one page."""
FLAG_CHARACTERS = 700


def bounded(report: Report) -> tuple[Report, list[str]]:
    """The part of the report that the page draws, and a phrase for each thing that had to be cut."""
    judges = report.judges[:MOST_JUDGES]
    drawn = {None, *(judge.name for judge in judges)}
    systems = list(dict.fromkeys(system.name for system in report.systems))
    worst = {judge.worst_family for judge in judges}
    families = sorted(report.probes.families, key=lambda family: family.name not in worst)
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
        systems=[s for s in report.systems if s.name in systems[:MOST_SYSTEMS] and s.judge in drawn],
        rankings=[ranking for ranking in report.rankings if ranking.judge in drawn],
        probes=replace(report.probes, families=families[:MOST_FAMILIES]),
        claims=report.claims[:MOST_CATEGORIES],
        flags=report.flags and replace(report.flags, top=_affordable(report.flags.top)),
    )
    return shown, [f"{most} of {total:,} {things}" for things, (most, total) in sizes.items() if total > most]


def _affordable(flags: list[FlaggedItem]) -> list[FlaggedItem]:
    def size(each: FlaggedItem) -> int:
        flag, markup = each.flag, 400
        texts = (flag.item_id, each.question, each.gold, flag.reason, flag.quote, flag.proposed_gold)
        return markup + sum(len(escape(clip(text, FLAG_CHARACTERS)).encode()) for text in texts)

    return flags[: sum(spent <= FLAGS_BUDGET for spent in accumulate(map(size, flags)))]
