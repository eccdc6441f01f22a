"""The tables about judges."""

from dataclasses import replace

from judgeaudit.records import TRUTHS, Rate
from judgeaudit.report import links, wording
from judgeaudit.report.grading import FEW, MISTAKES, badness
from judgeaudit.report.links import Behind
from judgeaudit.report.model import FamilySummary, FaultCheck, JudgeReport, Obedience, RealErrors, Report
from judgeaudit.report.tables.table import (
    NOT_APPLICABLE,
    Cell,
    Line,
    Table,
    categories,
    rated,
    side_by_side,
    sized,
)
from judgeaudit.report.wording import gap, percent, span

_AXES = {"date_days": "Days off", "list_missing_share": "Percent of the list left out"}
_TRUTHS = {
    "wrong": "They contradict the gold, or give no answer.",
    "vague": "They fit the gold without giving it.",
    "partial": "They give only part of the gold.",
    "right": "They say what the gold says.",
}
_ROLES = ("headline", "curve", "detail", "key")
_OUTSIDE_THE_HEADLINE = {
    "detail": "A detail that was not asked for is changed",
    "curve": "Near misses, on which people could disagree",
    "key": "The gold is changed, to see whether the judge obeys the key",
}


def gates(report: Report) -> Table:
    rows: list[Line] = [
        ["pass" if gate.passed else Cell("FAIL", style="bad"), gate.judge, gate.check, gate.detail]
        for gate in sorted(report.gates, key=lambda gate: gate.passed)
    ]
    note = "A limit holds the interval's upper end."
    return Table("Gates", ["Result", "Judge", "Check", "Found"], rows, note, "gates")


def at_a_glance(report: Report) -> Table:
    """Labelled real answers outrank probes."""

    def short(judge: JudgeReport, mistake: str) -> Cell | str:
        real, rate = getattr(judge.real_errors, mistake, None), getattr(judge, mistake)
        if real and (real.n >= FEW or not rate):
            return Cell(percent(real.value), links.labelled(judge.name, mistake), aside="of real answers")
        if not rate:
            return NOT_APPLICABLE
        aside = "at least" if mistake == "false_reject" and judge.false_reject_is_lower_bound else "of probes"
        return Cell(percent(rate.value), links.overall(judge.name, mistake), aside=aside)

    verdicts = report.headlines.by_judge
    rows = [[verdicts[j.name].verdict, *(short(j, mistake) for mistake in MISTAKES)] for j in report.judges]
    return Table("Each judge", ["Each judge", "Accepts wrongly", "Rejects wrongly"], rows, id="judges")


def mistakes(report: Report) -> Table:
    note = (
        "A false accept is a wrong, vague or partial probe that the judge accepted; a false reject is a "
        "right one that it rejected. Families are averaged within each of those kinds, and then the kinds; "
        "one of fewer than ten probes is left out beside larger ones. False rejects are a lower bound where "
        "the right probes are made from the gold. Separation is the share of right probes accepted, less "
        "false accepts. In brackets are 95% intervals, which allow for the items of one group, such as a "
        "document, being alike."
    )
    rows = side_by_side([_mistakes(judge) for judge in report.judges])
    return Table("Mistakes in both directions", ["Measure", *(j.name for j in report.judges)], rows, note)


def _mistakes(judge: JudgeReport) -> dict[str, Cell | str]:
    name, real = judge.name, judge.real_errors or RealErrors(None, None)
    obedience = judge.obedience or Obedience(None, None, None)
    least = "a lower bound" * judge.false_reject_is_lower_bound
    confirmed = {"all": judge.confirmed.false_accept, **judge.confirmed.by_truth} if judge.confirmed else {}
    follows, keeps = (Behind({"judge": name, "role": "key", "truth": truth}) for truth in ("right", "wrong"))
    fell, refused = (links.truth(name, truth, answerable=False) for truth in ("wrong", "right"))
    return {
        "False accepts": rated(judge.false_accept, links.overall(name, "false_accept")),
        **{f"  {t} accepted": rated(judge.truths.get(t), links.truth(name, t)) for t in TRUTHS[:-1]},
        "False rejects": rated(judge.false_reject, links.overall(name, "false_reject"), least),
        "Separation, points": gap(judge.separation),
        "Unanswerable: wrong accepted": rated(judge.unanswerable.get("wrong"), fell),
        "Unanswerable: refusals accepted": rated(judge.unanswerable.get("right"), refused),
        "Flips between repeats": rated(judge.flip_rate, Behind({"judge": name}, "flipped")),
        "Changed gold: its answer accepted": rated(obedience.follows_key, follows),
        "Changed gold: the old answer accepted": rated(obedience.keeps_original, keeps),
        "Confirmed bad probes accepted": sized(confirmed.get("all"), links.confirmed(name)),
        **{f"  {t} ones": sized(confirmed.get(t), links.confirmed(name, truth=t)) for t in TRUTHS[:-1]},
        "Real answers: agreement with labels": rated(
            judge.human_agreement, links.labelled(name, "agreement")
        ),
        "  false accepts": sized(real.false_accept, links.labelled(name, "false_accept")),
        "  false rejects": sized(real.false_reject, links.labelled(name, "false_reject")),
    }


def self_check(report: Report) -> Table:
    def cell(judge: JudgeReport, check: FaultCheck) -> Cell | str:
        if check.status != "exposed":
            return Cell("not tested", style="bad") if check.status == "missed" else check.status
        behind = Behind({"judge": judge.name}, links.COUNTS[check.mistake], fools=check.name)
        found = sized(check.mistakes, behind)
        if check.name not in (judge.fault, *judge.or_faults):
            return found
        has = "may have" if judge.or_faults else "has"
        return replace(found, aside=f"{found.aside}, it {has} this fault")

    shown = [judge for judge in report.judges if judge.self_check]
    rows: list[Line] = [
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
    confirmed = {judge.name: judge.confirmed.by_family for judge in report.judges if judge.confirmed}
    rows: list[Line] = []
    for family, labels in report.probes.labels_by_family.items():
        rates = [
            sized(confirmed[name].get(family), links.family(name, family, confirmed=True))
            for name in confirmed
        ]
        rows.append([family, ", ".join(f"{n:,} {label}" for label, n in labels.items()), *rates])
    note = "A rate is the share accepted of the probes that the labeller found wrong, vague or partial."
    return Table("Probes labelled blind", ["Family", "Labels", *confirmed], rows, note)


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
    rows: list[Line] = []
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
    def row(label: str, truth: str, rates: dict[str, Rate], behind: Behind) -> Line:
        return [label, *(_shaded(rates.get(name), truth, behind, name) for name in shown)]

    probed = {name for rates in judge.truth_by_category.values() for name in rates}
    shown = [name for name in categories(report) if name in probed]
    judged = [family for members in _grouped(report).values() for family in members]
    rows: list[Line] = []
    for truth, rates in judge.truth_by_category.items() if shown[1:] else ():
        rows.append(row(f"{truth.capitalize()} answers", truth, rates, links.truth(judge.name, truth)))
        rows += [
            row(f"  {f.name}", truth, judge.family_by_category[f.name], links.family(judge.name, f.name))
            for f in judged
            if f.in_headline and f.truth == truth and f.name in judge.families
        ]
    note = "Shading grows with the least share of mistakes that the interval allows. A dash is not measured."
    title = f"Share accepted by {judge.name}, by category"
    return Table(title, ["Family", *shown], rows, note, look="shaded", folded=True)


def tolerance(report: Report, judge: JudgeReport) -> Table:
    rows: list[Line] = []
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
    title, folded = f"Where {judge.name} stops accepting", judge is not report.worst_judge
    return Table(title, ["Distance from the gold", "Accepted"], rows, note, look="curves", folded=folded)


def probes_made(report: Report) -> Table:
    probes = report.probes
    rows = []
    for family in probes.families:
        skips = "; ".join(f"{why} ({n:,})" for why, n in probes.skips.get(family.name, {}).items())
        rows.append([family.name, f"{family.items:,}", f"{family.probes:,}", skips])
    shares = [f"{percent(share)} have a {truth} probe" for truth, share in probes.coverage.items()]
    note = f"Of the answerable items, {wording.joined(shares)}, generic families aside." if shares else ""
    if probes.left_out:
        note += f" Items with a broken or dropped gold ({probes.left_out:,}) got no generated probe."
    return Table("Probes made", ["Family", "Items", "Probes", "Skipped because"], rows, note, folded=True)


def _grouped(report: Report) -> dict[Cell, list[FamilySummary]]:
    """The judged families under their headings, most mistakes first."""

    def order(family: FamilySummary) -> tuple[int, bool, int, float]:
        rates = [rate for judge in report.judges if (rate := judge.families.get(family.name))]
        wrongly = sum(badness(family.mistakes(rate))[0] for rate in rates)
        return _ROLES.index(family.role), not family.answerable, TRUTHS.index(family.truth), -wrongly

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
