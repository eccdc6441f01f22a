"""The scale: each system's score between the floor and the ceilings."""

from collections.abc import Iterator
from dataclasses import replace

from judgeaudit.records import Rate
from judgeaudit.report import links
from judgeaudit.report.model import JudgeReport, Report, SystemReport
from judgeaudit.report.tables.table import Cell, Table, rated
from judgeaudit.report.wording import NOT_MEASURED, count, judge_title

FIRST_ROWS = 13
COLUMNS = ["The scale", "Score"]
Rows = list[list[Cell | str]]


def whole(report: Report) -> Table:
    """The key and the claims, each judge's systems between its two ends, then the claims by category."""
    rows = _of_the_key(report, None)
    for judge in report.judges:
        rows += _under(report, judge, _best_first(report, judge.name))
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
    room, left_out = FIRST_ROWS - len(rows), 0
    for judge in report.judges:
        systems = _best_first(report, judge.name)
        if len(systems) + 3 > room and judge is not report.judges[0]:
            left_out += 1
            continue
        if len(systems) + 3 > room:
            left_out += 1
            systems = [*systems[: max(room - 4, 1)], systems[-1]] if systems[1:] else systems
        under = _under(report, judge, systems)
        rows, room = rows + under, room - len(under)
    note = "Lines and brackets are 95% intervals."
    if left_out or any(claim.category for claim in report.claims):
        note += " The whole scale has more."
    return Table("The scale, 0 to 100", COLUMNS, rows, note, "scale", "dots")


def _key_ceiling(report: Report, category: str | None) -> float | None:
    key = report.ceiling.key
    return (key.by_category.get(category) if category else key.value) if key else None


def _claim(report: Report, category: str | None) -> float | None:
    return next((claim.value for claim in report.claims if claim.category == category), None)


def _guided(report: Report, rows: dict[str, Cell], category: str | None, floor: Rate | None = None) -> Rows:
    lines = {
        "below": floor.value if floor else None,
        "key-line": _key_ceiling(report, category),
        "claim-line": _claim(report, category),
    }
    guides = tuple((name, at) for name, at in lines.items() if at is not None)
    return [[label, replace(cell, guides=guides)] for label, cell in rows.items()]


def _of_the_key(report: Report, category: str | None) -> Rows:
    ceiling = report.ceiling
    estimated = ceiling.estimated_by_category.get(category) if category else ceiling.estimated
    claim = _claim(report, category)
    rows = {} if claim is None else {"Claim": rated(claim, style="claim")}
    rows["Key's ceiling"] = rated(_key_ceiling(report, category), links.ERRORS, style="ceiling")
    rows["Estimated ceiling"] = rated(estimated, links.CEILINGS, style="ceiling")
    return _guided(report, rows, category)


def _under(
    report: Report, judge: JudgeReport, systems: list[SystemReport], category: str | None = None
) -> Rows:
    narrower = {"category": category} if category else {}
    floor = judge.floor_by_category.get(category) if category else judge.floor
    perfect = judge.perfect_system_by_category.get(category) if category else judge.perfect_system
    if not (floor or perfect or systems):
        return []
    top = {"Perfect system": rated(perfect, links.perfect_system(judge.name, **narrower), style="ceiling")}
    scores = {
        system.name: rated(system.score, links.score(judge.name, system.name), _asides(report, system))
        for system in systems
    }
    bottom = {"Floor: vague answers": rated(floor, links.floor(judge.name, **narrower), style="floor")}
    rows = [row for part in (top, scores, bottom) for row in _guided(report, part, category, floor)]
    return [[f"{f'On {category} under' if category else 'Under'} {judge_title(judge)}"], *rows]


def _best_first(report: Report, judge: str | None) -> list[SystemReport]:
    scored = [system for system in report.systems if system.judge == judge]
    return sorted(scored, key=lambda system: -system.score.value if system.score else 1)


def _asides(report: Report, system: SystemReport) -> str:
    return ", ".join(_cautions(report, system, system.score)) if system.score else ""


def _cautions(report: Report, system: SystemReport, score: Rate) -> Iterator[str]:
    """What would make this score mislead beside the others."""
    if score.n < report.corpus.answerable:
        yield f"on {score.n:,} of {report.corpus.answerable:,} items"
    if system.credited_refusals and system.credited_refusals / score.n > score.value - score.low:
        yield f"{count(system.credited_refusals, 'refusal')} credited"
