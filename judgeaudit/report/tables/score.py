"""The tables about systems' scores."""

from judgeaudit.records import Rate
from judgeaudit.report import links
from judgeaudit.report.links import Behind
from judgeaudit.report.model import Comparison, Report, SystemReport
from judgeaudit.report.systems import LENGTHS
from judgeaudit.report.tables.table import (
    NOT_APPLICABLE,
    Cell,
    Line,
    Table,
    categories,
    counted,
    rated,
    side_by_side,
    sized,
)
from judgeaudit.report.wording import NOT_MEASURED, count, gap, percent, span


def systems(report: Report) -> Table:
    ranks = {
        (ranking.judge, name): "–".join(map(str, dict.fromkeys(places)))
        for ranking in report.rankings
        for name, places in ranking.ranks.items()
    }
    rows: list[Line] = [
        [s.name, s.judge or "none", _score(s), ranks.get((s.judge or "", s.name), ""), counted(s.unscored)]
        for s in report.systems
    ]
    note = "A range of ranks is the places that the paired tests leave open." * bool(ranks)
    columns = ["System", "Judge", "Score", "Rank", "Unscored"]
    return Table("Scores on answerable items", columns, rows, note, "systems")


def compared(title: str, comparisons: list[Comparison]) -> Table:
    rows = [
        [
            f"{pair.first} less {pair.second}",
            pair.measure.replace("_", " "),
            gap(pair.difference),
            "<0.001" if pair.p < 0.001 else f"{pair.p:.3f}",
            "yes" if pair.distinct else "no",
        ]
        for pair in comparisons
    ]
    note = (
        "Paired, with groups as clusters. The p values are corrected for their number; the intervals are not."
    )
    return Table(title, ["Pair", "Measure", "Points", "p", "Told apart"], rows, note, folded=True)


def abstention(report: Report) -> Table:
    rows: list[Line] = []
    for system in abstaining(report):
        name = system.name
        if found := system.abstention:
            unanswerable, answerable = (links.refusals(name, answerable) for answerable in (False, True))
            refused = [rated(found.adversarial_abstain, unanswerable), rated(found.false_abstain, answerable)]
            rows.append([name, *refused, _unit(found.discrimination)])
        if best := system.sweep and system.sweep.held_out:
            label = f"{name}, best threshold on held-out groups"
            refused = [rated(best.adversarial_abstain), rated(best.false_abstain)]
            rows.append([label, *refused, _unit(best.discrimination)])
    note = (
        "A system should refuse what cannot be answered, and answer the rest. Its discrimination is the "
        "first share less the second. A threshold is the confidence below which it would refuse."
    )
    columns = ["System", "Unanswerable refused", "Answerable refused", "Discrimination"]
    return Table("Abstention", columns, rows, note, "abstention", "abstention")


def confidence(report: Report) -> Table:
    sweeps = {system.name: system.sweep for system in report.systems if system.sweep}
    rows = []
    for name, sweep in sweeps.items():
        discrimination = sweep.best.adversarial_abstain - sweep.best.false_abstain
        rows.append([name, _unit(sweep.auc), f"{sweep.best.threshold:.4g}", f"{discrimination:.3f}"])
    columns = ["System", "AUC", "Best threshold", "Its in-sample discrimination"]
    return Table("Confidence as a reason to refuse", columns, rows)


def labelled(report: Report) -> Table:
    """What each judge says of a system, beside what its labels say."""
    rows: list[Line] = []
    for system in report.systems:
        if human := system.human:
            rows += [
                [f"{system.name} under {system.judge}"],
                ["The judge's score", _score(system)],
                [f"{count(human.labels, 'label')} alone", rated(human.labels_alone, style="hollow")],
                ["Corrected score", rated(human.corrected_score, None, "exact" * human.exact, "square")],
            ]
    note = (
        "A label is a reader's own verdict. The corrected score combines it with the judge's. Scores from "
        "labels have finite-population intervals, and hold only for a random sample."
    )
    return Table("Scores checked against labels", ["Source", "Score"], rows, note, "labels", "dots")


def details(report: Report, name: str) -> Table:
    """Everything measured about one system, with a column for each judge."""
    shown = [system for system in report.systems if system.name == name]
    columns = ["Measure", *(system.judge or "no judge" for system in shown)]
    rows = side_by_side([_details(report, system) for system in shown])
    return Table(f"{name} in detail", columns, rows, folded=True)


def _details(report: Report, s: SystemReport) -> dict[str, Cell | str]:
    def part(rate: Rate | None, **narrower: object) -> Cell:
        return sized(rate, links.score(s.judge, s.name, **narrower))

    def as_filed(value: Rate | float | None) -> Cell | str:
        return rated(value) if s.judge in (None, "recorded") else NOT_APPLICABLE

    def against_labels(measure: str) -> Cell:
        return sized(getattr(s.human, measure, None), links.labelled(s.judge, measure, system=s.name))

    others = sorted({other for system in report.systems for other in system.changed})
    changed = {other: f"{each.gained:,} gained, {each.lost:,} lost" for other, each in s.changed.items()}
    every_answer = Behind({"judge": s.judge, "system": s.name, "kind": "answer"})
    return {
        "Score": part(s.score),
        "  if unscored answers went either way": span(s.bounds),
        "  with unanswerable items": rated(s.score_unanswerable and s.score_all, every_answer),
        "  as the file states it": as_filed(s.stated_score),
        "  mean graded score, all items": as_filed(s.graded_score),
        "  on items whose gold stands": part(s.score_on_standing, gold_status="standing"),
        "  on broken items": part(s.credit_on_broken, gold_status="broken"),
        "  under the corrected key": sized(s.score_corrected_key, links.corrected_key(s.judge, s.name)),
        "  what-if range from probes (no correction)": span(s.what_if),
        "Items left out": f"{s.coverage.left_out:,} ({percent(s.coverage.share_left_out)})",
        "Refusals credited": counted(s.credited_refusals, links.credited(s.judge, s.name)),
        "Memories a question": counted(s.retrieval_budget),
        **{f"Category: {each}": part(s.by_category.get(each), category=each) for each in categories(report)},
        **{f"Answers of {words} words": part(s.by_length.get(words), length=words) for words in LENGTHS},
        **{f"Verdicts under {other}": changed.get(other, NOT_APPLICABLE) for other in others},
        "Labels": counted(s.human.labels if s.human else None),
        "  agreement": against_labels("agreement"),
        "  kappa": f"{s.human.kappa:.2f}" if s.human and s.human.kappa is not None else NOT_MEASURED,
        "  real false accepts": against_labels("false_accept"),
        "  real false rejects": against_labels("false_reject"),
    }


def _score(system: SystemReport) -> Cell:
    return rated(system.score, links.score(system.judge, system.name))


def _unit(rate: Rate) -> str:
    return f"{rate.value:.3f} ({rate.low:.2f} to {rate.high:.2f})"


def abstaining(report: Report) -> list[SystemReport]:
    """Refusals do not depend on the judge, so each system comes once."""
    return list({s.name: s for s in report.systems if s.abstention or s.sweep}.values())
