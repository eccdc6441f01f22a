"""The tables about judges."""

from collections.abc import Callable
from dataclasses import replace

from judgeaudit.records import TRUTHS, Rate
from judgeaudit.report import highlights, links, wording
from judgeaudit.report.grading import FEW
from judgeaudit.report.links import Behind, Counted
from judgeaudit.report.model import FamilySummary, FaultCheck, JudgeReport, Report
from judgeaudit.report.tables.table import NOT_APPLICABLE, Cell, Table, categories, measured, rated, sized
from judgeaudit.report.wording import gap, percent, span

Line = Callable[[JudgeReport], Cell | str]
Rows = list[list[Cell | str]]

_AXES = {"date_days": "Days off", "list_missing_share": "Percent of the list left out"}
_TRUTHS = {
    "wrong": "They contradict the gold, or give no answer.",
    "vague": "They fit the gold without giving it.",
    "partial": "They give only part of the gold.",
    "right": "They say what the gold says.",
}
_OUTSIDE_THE_HEADLINE = {
    "detail": "A detail that was not asked for is changed",
    "curve": "Near misses, on which people could disagree",
    "key": "The gold is changed, to see whether the judge obeys the key",
}


def gates(report: Report) -> Table:
    rows: Rows = [
        ["pass" if gate.passed else Cell("FAIL", style="bad"), gate.judge, gate.check, gate.detail]
        for gate in sorted(report.gates, key=lambda gate: gate.passed)
    ]
    note = "A limit holds the interval's upper end."
    return Table("Gates", ["Result", "Judge", "Check", "Found"], rows, note, "gates")


def at_a_glance(report: Report) -> Table:
    """Labelled real answers outrank probes."""

    def short(judge: JudgeReport, mistake: str, on_probes: Behind) -> Cell | str:
        rejects = mistake == "false_reject"
        real, rate = getattr(judge.real_errors, mistake, None), getattr(judge, mistake)
        if real and (real.n >= FEW or not rate):
            return Cell(percent(real.value), links.labelled(judge.name, rejects), aside="of real answers")
        aside = "at least" if rejects and judge.false_reject_is_lower_bound else "of probes"
        return Cell(percent(rate.value), on_probes, aside=aside) if rate else NOT_APPLICABLE

    rows: Rows = [
        [
            report.headlines.by_judge[judge.name].verdict,
            short(judge, "false_accept", links.false_accepts(judge.name)),
            short(judge, "false_reject", links.false_rejects(judge.name)),
        ]
        for judge in report.judges
    ]
    return Table("Each judge", ["Each judge", "Accepts wrongly", "Rejects wrongly"], rows, id="judges")


def mistakes(report: Report) -> Table:
    def accepted(truth: str) -> Line:
        return lambda j: rated(j.truths.get(truth), links.truth(j.name, truth))

    def unanswerable(truth: str) -> Line:
        return lambda j: rated(j.unanswerable.get(truth), links.truth(j.name, truth, answerable=False))

    def obeying(field: str, truth: str) -> Line:
        where = {"role": "key", "truth": truth}
        return lambda j: rated(getattr(j.obedience, field, None), Behind({"judge": j.name, **where}))

    def confirmed(judge: JudgeReport, rate: Rate | None, **narrower: str) -> Cell:
        return sized(rate, Behind({"judge": judge.name, "confirmed": True, **narrower}))

    def confirmed_of(truth: str) -> Line:
        return lambda j: confirmed(j, j.confirmed.by_truth.get(truth) if j.confirmed else None, truth=truth)

    def real(mistake: str, right: bool) -> Line:
        return lambda j: sized(getattr(j.real_errors, mistake, None), links.labelled(j.name, right))

    lines: dict[str, Line] = {
        "False accepts": lambda j: rated(j.false_accept, links.false_accepts(j.name)),
        **{f"  {truth} accepted": accepted(truth) for truth in TRUTHS[:-1]},
        "False rejects": lambda j: rated(
            j.false_reject, links.false_rejects(j.name), "a lower bound" * j.false_reject_is_lower_bound
        ),
        "Separation, points": lambda j: gap(j.separation),
        "Unanswerable: wrong accepted": unanswerable("wrong"),
        "Unanswerable: refusals accepted": unanswerable("right"),
        "Flips between repeats": lambda j: rated(j.flip_rate, Behind({"judge": j.name}, "flipped")),
        "Changed gold: its answer accepted": obeying("follows_key", "right"),
        "Changed gold: the old answer accepted": obeying("keeps_original", "wrong"),
        "Confirmed bad probes accepted": lambda j: confirmed(
            j, j.confirmed.false_accept if j.confirmed else None
        ),
        **{f"  {truth} ones": confirmed_of(truth) for truth in TRUTHS[:-1]},
        "Real answers: agreement with labels": lambda j: rated(j.human_agreement, links.labelled(j.name)),
        "  false accepts": real("false_accept", right=False),
        "  false rejects": real("false_reject", right=True),
    }
    note = (
        "A false accept is a wrong, vague or partial probe that the judge accepted; a false reject is a "
        "right one that it rejected. Families are averaged within each of those kinds, and then the kinds; "
        "one of fewer than ten probes is left out beside larger ones. Separation is the share of right "
        "probes accepted, less false accepts. In brackets are 95% intervals, which allow for the items of "
        "one group, such as a document, being alike."
    )
    rows = measured(report.judges, lines)
    return Table("Mistakes in both directions", ["Measure", *(j.name for j in report.judges)], rows, note)


def self_check(report: Report) -> Table:
    def cell(judge: JudgeReport, check: FaultCheck) -> Cell | str:
        if check.status != "exposed":
            return Cell("not tested", style="bad") if check.status == "missed" else check.status
        counts: Counted = "accepted" if check.mistake == "false_accept" else "rejected"
        found = sized(check.mistakes, Behind({"judge": judge.name}, counts, fools=check.name))
        if check.name not in (judge.fault, *judge.or_faults):
            return found
        return replace(
            found, aside=f"{found.aside}, it {'may have' if judge.or_faults else 'has'} this fault"
        )

    shown = [judge for judge in report.judges if judge.self_check]
    rows: Rows = [
        [Cell(checks[0].description, gloss=f"Tested by {checks[0].exposed_by}"), *map(cell, shown, checks)]
        for checks in zip(*(judge.self_check for judge in shown), strict=True)
    ]
    note = (
        "Judges with known faults were run on the same probes. A rate is this judge's mistakes on the probes "
        "that fool the faulty one. A fault is not tested where too few do, and cannot arise where hardly any "
        "gold has what it overlooks."
    )
    columns = ["A judge that", *(judge.name for judge in shown)]
    return Table("What these probes could have found", columns, rows, note, "self-check")


def probe_labels(report: Report) -> Table:
    def confirmed(judge: JudgeReport, family: str) -> Cell:
        rate = judge.confirmed.by_family.get(family) if judge.confirmed else None
        return sized(rate, links.family(judge.name, family, confirmed=True))

    shown = [judge for judge in report.judges if judge.confirmed]
    rows: Rows = [
        [
            family,
            ", ".join(f"{n:,} {label}" for label, n in labels.items()),
            *(confirmed(j, family) for j in shown),
        ]
        for family, labels in report.probes.labels_by_family.items()
    ]
    note = "A rate is the share accepted of the probes that the labeller found wrong, vague or partial."
    return Table("Probes labelled blind", ["Family", "Labels", *(judge.name for judge in shown)], rows, note)


def families(report: Report) -> Table:
    def cell(judge: JudgeReport, family: FamilySummary) -> Cell:
        rate, either_way = judge.families.get(family.name), judge.family_bounds.get(family.name)
        asides = [f"of {rate.n:,}"] if rate else []
        asides += ["worst family"] * (family.name == judge.worst_family)
        asides += [f"with unscored {span(either_way)}"] if either_way else []
        link = links.family(judge.name, family.name)
        drawn = rated(rate, link, style="square" * (family.truth == "right"))
        return replace(drawn, aside=", ".join(asides), link=link)

    shown = [judge for judge in report.judges if judge.families]
    rows: Rows = []
    for heading, members in _grouped(report).items():
        rows.append([heading])
        for family in members:
            source = f"({family.source})" * (family.source != "generated")
            label = Cell(family.name, aside=source, gloss=family.description)
            rows.append([label, *(cell(judge, family) for judge in shown)])
    note = "Within each group, the families with most mistakes come first. Intervals are 95%."
    if any(judge.family_intervals == "finite-population" for judge in shown):
        note += " Sampled families have finite-population intervals, which speak of this corpus alone."
    columns = ["Family", *(judge.name for judge in shown)]
    return Table("Share accepted, by family", columns, rows, note, "families", "dots")


def by_category(report: Report, judge: JudgeReport) -> Table:
    def row(label: str, truth: str, rates: dict[str, Rate], behind: Behind) -> list[Cell | str]:
        return [label, *(_shaded(rates.get(name), truth, behind, name) for name in shown)]

    probed = {name for rates in judge.truth_by_category.values() for name in rates}
    shown = [name for name in categories(report) if name in probed]
    judged = [family for members in _grouped(report).values() for family in members]
    rows: Rows = []
    for truth, rates in judge.truth_by_category.items() if shown[1:] else ():
        rows.append(row(f"{truth.capitalize()} answers", truth, rates, links.truth(judge.name, truth)))
        rows += [
            row(f"  {f.name}", truth, judge.family_by_category[f.name], links.family(judge.name, f.name))
            for f in judged
            if (f.truth, f.answerable, f.role) == (truth, True, "headline") and f.name in judge.families
        ]
    note = "Shading grows with the least share of mistakes that the interval allows. A dash is not measured."
    title = f"Share accepted by {judge.name}, by category"
    return Table(title, ["Family", *shown], rows, note, look="shaded", folded=True)


def tolerance(report: Report, judge: JudgeReport) -> Table:
    rows: Rows = []
    for axis, found in judge.tolerance.items():
        rows.append([Cell(f"It {wording.tolerance(axis, found)}", gloss=_AXES.get(axis, "Percent off"))])
        for level, rate in found.curve:
            edge = found.accepted is not None and level == found.rejected
            tick = level if axis == "date_days" else level * 100
            link = Behind({"judge": judge.name, "axis": axis, "severity": level})
            label = Cell(wording.severity(axis, level), value=tick, style="edge" * edge)
            rows.append([label, sized(rate, link)])
    note = (
        "The share accepted as probes move away from the gold, with 95% intervals. Levels are evenly spaced, "
        "not to scale. The dashed line is where the majority turns."
    )
    title, folded = f"Where {judge.name} stops accepting", judge is not highlights.worst_judge(report)
    return Table(title, ["Distance from the gold", "Accepted"], rows, note, look="curves", folded=folded)


def probes_made(report: Report) -> Table:
    probes = report.probes
    rows = [
        [
            family.name,
            f"{family.items:,}",
            f"{family.probes:,}",
            "; ".join(f"{why} ({n:,})" for why, n in probes.skips.get(family.name, {}).items()),
        ]
        for family in probes.families
    ]
    shares = [f"{percent(share)} have a {truth} probe" for truth, share in probes.coverage.items()]
    note = f"Of the answerable items, {wording.joined(shares)}, generic families aside." if shares else ""
    if probes.left_out:
        note += f" Items with a broken or dropped gold ({probes.left_out:,}) got no generated probe."
    return Table("Probes made", ["Family", "Items", "Probes", "Skipped because"], rows, note, folded=True)


def _grouped(report: Report) -> dict[Cell, list[FamilySummary]]:
    """The judged families under their headings, most mistakes first."""

    def order(family: FamilySummary) -> tuple[bool, str, bool, int, float]:
        rates = [rate for judge in report.judges if (rate := judge.families.get(family.name))]
        wrongly = sum(highlights.badness(highlights.mistakes(family, rate)) for rate in rates)
        return (
            family.role != "headline",
            family.role,
            not family.answerable,
            TRUTHS.index(family.truth),
            -wrongly,
        )

    groups: dict[Cell, list[FamilySummary]] = {}
    for family in sorted(report.probes.families, key=order):
        if any(family.name in judge.families for judge in report.judges):
            groups.setdefault(_heading(family), []).append(family)
    return groups


def _heading(family: FamilySummary) -> Cell:
    if family.role != "headline":
        return Cell(_OUTSIDE_THE_HEADLINE[family.role], aside="(in no overall rate)")
    should = f"(should be {'accepted' if family.truth == 'right' else 'rejected'})"
    if not family.answerable:
        return Cell(f"{family.truth.capitalize()} answers to unanswerable items", aside=should)
    return Cell(f"{family.truth.capitalize()} answers", aside=should, gloss=_TRUTHS[family.truth])


def _shaded(rate: Rate | None, truth: str, behind: Behind, category: str) -> Cell | str:
    """A few probes cannot darken a cell, as their interval allows few mistakes."""
    if rate is None:
        return NOT_APPLICABLE
    least = 1 - rate.high if truth == "right" else rate.low
    link = replace(behind, where={**behind.where, "category": category})
    return rated(rate, link, style=f"shade-{int(least * 5 + 0.75)}")
