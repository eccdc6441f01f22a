"""The tables about systems' scores."""

from collections.abc import Callable

from judgeaudit.records import Rate
from judgeaudit.report import links
from judgeaudit.report.links import Behind
from judgeaudit.report.model import Bounds, Comparison, Report, SystemReport
from judgeaudit.report.tables.table import (
    NOT_APPLICABLE,
    Cell,
    Table,
    categories,
    counted,
    measured,
    rated,
    sized,
)
from judgeaudit.report.wording import NOT_MEASURED, count, gap, percent, span

Line = Callable[[SystemReport], Cell | str]
FROM_LABELS = "Scores from labels have finite-population intervals, and hold only for a random sample."


def systems(report: Report) -> Table:
    ranks = {
        (ranking.judge, name): "–".join(map(str, dict.fromkeys(places)))
        for ranking in report.rankings
        for name, places in ranking.ranks.items()
    }
    rows: list[list[Cell | str]] = [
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
    rows: list[list[Cell | str]] = []
    for system in abstaining(report):
        name = system.name
        if found := system.abstention:
            rates = {False: found.adversarial_abstain, True: found.false_abstain}
            refused = [
                rated(rate, Behind(links.score(None, name, answerable=answerable).where, "refused"))
                for answerable, rate in rates.items()
            ]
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
    rows = [
        [
            name,
            _unit(s.auc),
            f"{s.best.threshold:.4g}",
            f"{s.best.adversarial_abstain - s.best.false_abstain:.3f}",
        ]
        for name, s in sweeps.items()
    ]
    columns = ["System", "AUC", "Best threshold", "Its in-sample discrimination"]
    return Table("Confidence as a reason to refuse", columns, rows)


def labelled(report: Report) -> Table:
    """What each judge says of a system, beside what its labels say."""
    rows: list[list[Cell | str]] = []
    for system in report.systems:
        if human := system.human:
            rows += [
                [f"{system.name} under {system.judge}"],
                ["The judge's score", _score(system)],
                [f"{count(human.labels, 'label')} alone", rated(human.labels_alone, style="hollow")],
                ["Corrected score", rated(human.corrected_score, None, "exact" * human.exact, "square")],
            ]
    note = (
        f"A label is a reader's own verdict. The corrected score combines it with the judge's. {FROM_LABELS}"
    )
    return Table("Scores checked against labels", ["Source", "Score"], rows, note, "labels", "dots")


def details(report: Report, name: str) -> Table:
    """Everything measured about one system, with a column for each judge."""
    shown = [system for system in report.systems if system.name == name]

    def part(rate: Rate | None, system: SystemReport, **narrower: object) -> Cell:
        return sized(rate, links.score(system.judge, name, **narrower))

    def by_category(category: str) -> Line:
        return lambda s: part(s.by_category.get(category), s, category=category)

    def by_length(words: str) -> Line:
        return lambda s: part(s.by_length.get(words), s, length=words)

    def changed(other: str) -> Line:
        return lambda s: (
            f"{c.gained:,} gained, {c.lost:,} lost" if (c := s.changed.get(other)) else NOT_APPLICABLE
        )

    def as_filed(system: SystemReport, value: Rate | float | None) -> Cell | str:
        return rated(value) if system.judge in (None, "recorded") else NOT_APPLICABLE

    def against_labels(field: str, right: bool | None) -> Line:
        return lambda s: sized(getattr(s.human, field, None), links.labelled(s.judge, right, system=name))

    lines: dict[str, Line] = {
        "Score": lambda s: part(s.score, s),
        "  if unscored answers went either way": lambda s: _span(s.bounds),
        "  with unanswerable items": lambda s: rated(
            s.score_unanswerable and s.score_all, Behind({"judge": s.judge, "system": name, "kind": "answer"})
        ),
        "  as the file states it": lambda s: as_filed(s, s.stated_score),
        "  mean graded score, all items": lambda s: as_filed(s, s.graded_score),
        "  on items whose gold stands": lambda s: part(s.score_on_standing, s, gold_status="standing"),
        "  on broken items": lambda s: part(s.credit_on_broken, s, gold_status="broken"),
        "  under the corrected key": lambda s: sized(
            s.score_corrected_key, links.corrected_key(s.judge, name)
        ),
        "  what-if range from probes (no correction)": lambda s: _span(s.what_if),
        "Items left out": lambda s: f"{s.coverage.left_out:,} ({percent(s.coverage.share_left_out)})",
        "Refusals credited": lambda s: counted(
            s.credited_refusals, links.score(s.judge, name, credited=True)
        ),
        "Memories a question": lambda s: counted(s.retrieval_budget),
        **{f"Category: {each}": by_category(each) for each in categories(report)},
        **{f"Answers of {words} words": by_length(words) for words in shown[0].by_length},
        **{f"Verdicts under {other}": changed(other) for system in shown for other in system.changed},
        "Labels": lambda s: counted(s.human.labels if s.human else None),
        "  agreement": against_labels("agreement", None),
        "  kappa": lambda s: (
            f"{s.human.kappa:.2f}" if s.human and s.human.kappa is not None else NOT_MEASURED
        ),
        "  real false accepts": against_labels("false_accept", False),
        "  real false rejects": against_labels("false_reject", True),
    }
    columns = ["Measure", *(system.judge or "no judge" for system in shown)]
    return Table(f"{name} in detail", columns, measured(shown, lines), folded=True)


def _score(system: SystemReport) -> Cell:
    return rated(system.score, links.score(system.judge, system.name))


def _span(bounds: Bounds | None) -> str:
    return span(bounds) if bounds else NOT_MEASURED


def _unit(rate: Rate) -> str:
    return f"{rate.value:.3f} ({rate.low:.2f} to {rate.high:.2f})"


def abstaining(report: Report) -> list[SystemReport]:
    """Refusals do not depend on the judge, so each system comes once."""
    return list(
        {system.name: system for system in report.systems if system.abstention or system.sweep}.values()
    )
