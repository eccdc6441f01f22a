"""The report as tables of text, which the views lay out in their own ways."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from judgeaudit.records import TRUTHS, Rate
from judgeaudit.report import wording
from judgeaudit.report.model import Comparison, JudgeReport, Report, SystemReport
from judgeaudit.report.wording import NOT_MEASURED, figure, gap, percent, span

MOST_CATEGORIES = 20
NOT_APPLICABLE = "–"
T = TypeVar("T")


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[str]
    rows: list[list[str]]  # a view leaves out a table that has none
    note: str = ""


def judges(report: Report) -> Table:
    shown = _probed(report)
    lines: dict[str, Callable[[JudgeReport], str]] = {
        "False accepts": lambda j: figure(j.false_accept),
        **{f"  {truth} accepted": _truth(truth) for truth in TRUTHS[:-1]},
        "False rejects": lambda j: figure(j.false_reject),
        "Separation, points": lambda j: gap(j.separation),
        "Unanswerable: wrong accepted": lambda j: figure(j.unanswerable.get("wrong")),
        "Unanswerable: refusals accepted": lambda j: figure(j.unanswerable.get("right")),
        "Flips between repeats": lambda j: figure(j.flip_rate),
        "Agreement with labels": lambda j: figure(j.human_agreement),
    }
    return Table(
        "Judges",
        ["", *(judge.name for judge in shown)],
        _measured(shown, lines, always=("False accepts", "False rejects")),
        "95% intervals, with groups as clusters. A truth's rate is the mean of its families, "
        "and false accepts the mean of the truths. Separation is the share of right answers accepted, "
        "less false accepts.",
    )


def families(report: Report) -> Table:
    shown = _probed(report)
    rows = [
        [
            family.name,
            family.truth if family.answerable else f"{family.truth}, unanswerable",
            *(_family(judge, family.name) for judge in shown),
        ]
        for family in report.probes.families
        if any(family.name in judge.families for judge in shown)
    ]
    finite = any(judge.family_intervals == "finite-population" for judge in shown)
    note = "Sampled families have finite-population intervals, which speak of this corpus alone." * finite
    return Table(
        "Share accepted, by family", ["Family", "Truth", *(judge.name for judge in shown)], rows, note
    )


def truths_by_category(report: Report) -> list[Table]:
    return [
        _by_category(report, f"Share accepted by {judge.name}, by category", judge.truth_by_category)
        for judge in _probed(report)
    ]


def tolerance(report: Report) -> Table:
    rows = [
        [judge.name, wording.tolerance(axis, found)]
        for judge in report.judges
        for axis, found in judge.tolerance.items()
    ]
    return Table("Where acceptance ends", ["Judge", "By majority of probes"], rows)


def judges_compared(report: Report) -> Table:
    return _compared("Judges compared on the same probes", report.judge_comparisons)


def scale(report: Report) -> Table:
    rows = [[f"Floor under {j.name}", figure(j.floor)] for j in _probed(report)]
    rows += [[f"Perfect system under {j.name}", figure(j.perfect_system)] for j in _probed(report)]
    key = report.ceiling.key
    rows.append(["Key's ceiling", percent(key.value if key else None, 2)])
    rows.append(["Estimated ceiling (finite-population)", figure(report.ceiling.estimated)])
    return Table(
        "The scale",
        ["", "Score"],
        rows,
        "The floor is what vague answers alone get, with families weighed by the items they cover. "
        "The key's ceiling is no hard limit: a lenient judge "
        "credits answers on broken items too. A perfect system is taken to miss the broken items that have "
        "no replacement yet.",
    )


def ceiling_by_category(report: Report) -> Table:
    key = report.ceiling.key.by_category if report.ceiling.key else {}
    estimated = report.ceiling.estimated_by_category
    rows = [
        [category, percent(key.get(category), 2), figure(estimated.get(category))]
        for category in categories(report)
        if category in key or category in estimated
    ]
    return Table("Ceilings by category", ["Category", "Key's ceiling", "Estimated"], rows)


def flags(report: Report, most: int) -> Table:
    top = report.flags.top[:most] if report.flags else []
    rows = [[each.flag.item_id, each.question, each.gold, each.flag.reason] for each in top]
    return Table("Most suspect golds", ["Item", "Question", "Gold", "Why"], rows, "A flag is not an error.")


def systems(report: Report) -> Table:
    rows = [
        [
            system.name,
            system.judge or "none",
            figure(system.score),
            _rank(report, system),
            f"{system.unscored:,}",
        ]
        for system in report.systems
    ]
    return Table("Scores on answerable items", ["System", "Judge", "Score", "Rank", "Unscored"], rows)


def system_details(report: Report, name: str) -> Table:
    """Everything measured about one system, with a column for each judge."""
    shown = [system for system in report.systems if system.name == name]
    lines: dict[str, Callable[[SystemReport], str]] = {
        "Score": lambda s: figure(s.score),
        "  if unscored answers went either way": lambda s: span(s.bounds) if s.bounds else NOT_MEASURED,
        "  with unanswerable items": lambda s: figure(s.score_all if s.score_unanswerable else None),
        "  as the file states it": lambda s: percent(s.stated_score, 2) if _as_filed(s) else NOT_APPLICABLE,
        "  mean graded score, all items": lambda s: (
            figure(s.graded_score) if _as_filed(s) else NOT_APPLICABLE
        ),
        "  on items whose gold stands": lambda s: figure(s.score_on_standing),
        "  on broken items": lambda s: _share(s.credit_on_broken),
        "  under the corrected key": lambda s: figure(s.score_corrected_key),
        "  what-if range from probes (no correction)": lambda s: (
            span(s.what_if) if s.what_if else NOT_MEASURED
        ),
        "Items left out": lambda s: f"{s.coverage.left_out:,} ({percent(s.coverage.share_left_out)})",
        "Refusals credited": lambda s: _number(s.credited_refusals),
        "Memories a question": lambda s: _number(s.retrieval_budget),
        **{f"Category: {each}": _sliced("by_category", each) for each in categories(report)},
        **{f"Answers of {words} words": _sliced("by_length", words) for words in shown[0].by_length},
        **{f"Verdicts under {other}": _changed(other) for system in shown for other in system.changed},
        "Labels": lambda s: _number(s.human.labels if s.human else None),
        "  agreement": lambda s: figure(s.human.agreement if s.human else None),
        "  kappa": lambda s: (
            f"{s.human.kappa:.2f}" if s.human and s.human.kappa is not None else NOT_MEASURED
        ),
        "  real false accepts": lambda s: figure(s.human.false_accept if s.human else None),
        "  real false rejects": lambda s: figure(s.human.false_reject if s.human else None),
        "  score from labels alone": lambda s: figure(s.human.labels_alone if s.human else None),
        "  corrected score": lambda s: figure(s.human.corrected_score if s.human else None),
    }
    note = "Scores from labels have finite-population intervals, and hold only for a random sample."
    columns = ["", *(system.judge or "no judge" for system in shown)]
    return Table(name, columns, _measured(shown, lines), note * any(system.human for system in shown))


def abstention(report: Report) -> Table:
    rows = []
    for system in {system.name: system for system in report.systems}.values():
        modes = {system.name: system.abstention}
        if system.sweep:
            modes[f"{system.name}, best threshold on held-out groups"] = system.sweep.held_out
        rows += [
            [
                name,
                figure(found.adversarial_abstain),
                figure(found.false_abstain),
                _unit(found.discrimination),
            ]
            for name, found in modes.items()
            if found
        ]
    return Table(
        "Abstention", ["System", "Unanswerable refused", "Answerable refused", "Discrimination"], rows
    )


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


def systems_compared(report: Report) -> list[Table]:
    return [_compared(f"Systems compared under {r.judge}", r.comparisons) for r in report.rankings]


def probe_coverage(report: Report) -> Table:
    rows = [
        [
            family.name,
            f"{family.items:,}",
            f"{family.probes:,}",
            "; ".join(f"{why} ({n:,})" for why, n in report.probes.skips.get(family.name, {}).items()),
        ]
        for family in report.probes.families
    ]
    shares = [f"{percent(share)} have a {truth} probe" for truth, share in report.probes.coverage.items()]
    note = f"Of the answerable items, {wording.joined(shares)}, generic families aside." if shares else ""
    if report.probes.left_out:
        note += f" Items with a broken or dropped gold ({report.probes.left_out:,}) got no generated probe."
    return Table("Probes made", ["Family", "Items", "Probes", "Skipped because"], rows, note)


def gates(report: Report) -> Table:
    rows = [["pass" if gate.passed else "FAIL", gate.judge, gate.check, gate.detail] for gate in report.gates]
    return Table("Gates", ["", "Judge", "Check", "Found"], rows, "A limit holds the interval's upper end.")


def categories(report: Report) -> list[str]:
    """The largest categories, by name."""
    sizes = report.corpus.categories
    return sorted(sorted(sizes, key=lambda name: -sizes[name])[:MOST_CATEGORIES])


def _probed(report: Report) -> list[JudgeReport]:
    return [judge for judge in report.judges if judge.families]


def _truth(truth: str) -> Callable[[JudgeReport], str]:
    return lambda judge: figure(judge.truths.get(truth))


def _family(judge: JudgeReport, name: str) -> str:
    either_way = judge.family_bounds.get(name)
    return figure(judge.families.get(name)) + (f"; with unscored {span(either_way)}" if either_way else "")


def _sliced(field: str, label: str) -> Callable[[SystemReport], str]:
    return lambda system: figure(getattr(system, field).get(label))


def _changed(other: str) -> Callable[[SystemReport], str]:
    return lambda s: (
        f"{c.gained:,} gained, {c.lost:,} lost" if (c := s.changed.get(other)) else NOT_APPLICABLE
    )


def _as_filed(system: SystemReport) -> bool:
    return system.judge in (None, "recorded")


def _number(number: int | None) -> str:
    return NOT_MEASURED if number is None else f"{number:,}"


def _share(rate: Rate | None) -> str:
    return f"{figure(rate)} of {rate.n:,}" if rate else NOT_MEASURED


def _unit(rate: Rate) -> str:
    return f"{rate.value:.3f} ({rate.low:.2f} to {rate.high:.2f})"


def _rank(report: Report, system: SystemReport) -> str:
    places = [
        r.ranks[system.name] for r in report.rankings if r.judge == system.judge and system.name in r.ranks
    ]
    return "–".join(map(str, dict.fromkeys(places[0]))) if places else ""


def _measured(
    subjects: Sequence[T], lines: Mapping[str, Callable[[T], str]], always: Iterable[str] = ()
) -> list[list[str]]:
    rows = [[label, *map(cell, subjects)] for label, cell in lines.items()]
    return [
        row
        for row in rows
        if subjects and (row[0] in always or set(row[1:]) - {NOT_MEASURED, NOT_APPLICABLE})
    ]


def _by_category(report: Report, title: str, columns: Mapping[str, Mapping[str, Rate]]) -> Table:
    rows = [
        [category, *(figure(rates.get(category)) for rates in columns.values())]
        for category in categories(report)
        if any(category in rates for rates in columns.values())
    ]
    return Table(title, ["Category", *columns], rows)


def _compared(title: str, comparisons: list[Comparison]) -> Table:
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
    return Table(title, ["Pair", "Measure", "Points", "p", "Told apart"], rows, note)
