"""The scale: each system's score between the floor and the ceilings."""

from dataclasses import replace

from judgeaudit.records import Rate
from judgeaudit.report import links
from judgeaudit.report.model import JudgeReport, Report, SystemReport
from judgeaudit.report.tables.table import (
    Cell,
    Line,
    Table,
    rated,
)
from judgeaudit.report.wording import NOT_MEASURED, count, judge_title

FIRST_ROWS = 13
MOST_SYSTEMS = 7
COLUMNS = ["The scale", "Score"]


def whole(report: Report) -> Table:
    """The key and the claims, each judge's systems between its two ends, then the claims by category."""
    rows = _of_the_key(report, None)
    for judge in report.judges:
        rows += _under(report, judge, _best_first(report, judge.name), None)
    if unjudged := _best_first(report, None):
        rows.append(["With no verdicts"])
        rows += [[system.name, NOT_MEASURED] for system in unjudged]
    for category in dict.fromkeys(claim.category for claim in report.claims if claim.category):
        rows += [[f"On {category} alone"], *_of_the_key(report, category)]
        for judge in report.judges:
            rows += _under(report, judge, [], category)
    note = (
        "Scores are of answerable items. The floor is what vague answers alone get, with families weighed by "
        "the items they cover. A perfect system is always right, and is taken to miss the broken items that "
        "have no replacement yet. The key's ceiling is no hard limit: a lenient judge credits answers on "
        "broken items too. The estimated ceiling has a finite-population interval."
    )
    return Table("The whole scale", COLUMNS, rows, note, "whole-scale", "dots")


def first_screen(report: Report) -> Table:
    """As much of the scale as one screen holds: the first judges, and their best and worst systems."""
    rows = _of_the_key(report, None)
    rows = [row for row in rows if str(row[1]) != NOT_MEASURED] or rows[:1]
    for judge in report.judges:
        systems = _best_first(report, judge.name)
        if judge is report.judges[0] and systems[MOST_SYSTEMS:]:
            systems = [*systems[: MOST_SYSTEMS - 1], systems[-1]]
        under = _under(report, judge, systems, None)
        if judge is report.judges[0] or len(rows + under) <= FIRST_ROWS:
            rows += under
    note = "Lines and brackets are 95% intervals."
    if [row for row in whole(report).rows if row not in rows and row[1:] and str(row[1]) != NOT_MEASURED]:
        note += " Some rows are left out: see the whole scale."
    return Table("The scale, 0 to 100", COLUMNS, rows, note, "scale", "dots")


def _claim(report: Report, category: str | None) -> float | None:
    return next((claim.value for claim in report.claims if claim.category == category), None)


def _guided(
    report: Report, rows: list[tuple[str, Cell]], category: str | None, floor: Rate | None
) -> list[Line]:
    key, _ = report.ceiling.on(category)
    lines = {"below": floor.value if floor else None, "key-line": key, "claim-line": _claim(report, category)}
    guides = tuple((name, at) for name, at in lines.items() if at is not None)
    return [[label, replace(cell, guides=guides)] for label, cell in rows]


def _of_the_key(report: Report, category: str | None) -> list[Line]:
    (key, estimated), claim = report.ceiling.on(category), _claim(report, category)
    rows = [] if claim is None else [("Claim", rated(claim, style="claim"))]
    rows.append(("Key's ceiling", rated(key, links.ERRORS, style="ceiling")))
    rows.append(("Estimated ceiling", rated(estimated, links.CEILINGS, style="ceiling")))
    return _guided(report, rows, category, None)


def _under(
    report: Report, judge: JudgeReport, systems: list[SystemReport], category: str | None
) -> list[Line]:
    floor, perfect = judge.ends(category)
    if not (floor or perfect or systems):
        return []
    rows = [
        (
            "Perfect system",
            rated(perfect, links.scale(judge.name, "perfect system", category), style="ceiling"),
        ),
        *((system.name, _score(report, system)) for system in systems),
        ("Floor: vague answers", rated(floor, links.scale(judge.name, "floor", category), style="floor")),
    ]
    under = f"On {category} under" if category else "Under"
    return [[f"{under} {judge_title(judge)}"], *_guided(report, rows, category, floor)]


def _best_first(report: Report, judge: str | None) -> list[SystemReport]:
    scored = [system for system in report.systems if system.judge == judge]
    return sorted(scored, key=lambda system: -system.score.value if system.score else 1)


def _score(report: Report, system: SystemReport) -> Cell:
    """A score, with what would make it mislead beside the others."""
    score, behind, link = system.score, links.score(system.judge, system.name), links.Links()
    asides = []
    if score and score.n < report.corpus.answerable:
        asides.append(f"on {link(f'{score.n:,}', behind)} of {report.corpus.answerable:,} items")
    if score and (credited := system.credited_refusals) and credited / score.n > score.value - score.low:
        refusals = links.credited(system.judge, system.name)
        asides.append(f"{link(count(credited, 'refusal'), refusals)} credited")
    return replace(rated(score, behind, ", ".join(asides)), in_aside=link)
