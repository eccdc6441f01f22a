"""The report's account of each judge."""

from judgeaudit.metrics import Lookup, Measured, Row, bounds, paired_test, rate, widest
from judgeaudit.records import TRUTHS, Rate
from judgeaudit.report import grading
from judgeaudit.report.grading import MISTAKES
from judgeaudit.report.model import Comparison, Confirmed, FamilySummary, JudgeReport, RealErrors, Tolerance
from judgeaudit.stats.comparisons import LEVEL, holm
from judgeaudit.stats.finite import sample_rate
from judgeaudit.stats.intervals import mixture
from judgeaudit.stats.tolerance import edge
from judgeaudit.store import RunFacts, Store

FIRM = 5
"""The probes that each side of a tolerance's edge needs before it is stated without a hedge."""


def judge_reports(store: Store, measured: Measured, families: list[FamilySummary]) -> list[JudgeReport]:
    facts, judges = store.facts, store.rows("FROM judges ORDER BY position")
    return [_report(row["judge"], row["kind"], facts, measured, families) for row in judges]


def _report(
    name: str, kind: str, facts: RunFacts, measured: Measured, families: list[FamilySummary]
) -> JudgeReport:
    def mine(query: str) -> Lookup:
        return measured(query).where(judge=name)

    finite = facts.precision is not None and kind not in ("recorded", "panel")
    rows = {f: row for f in families if (row := mine("families").row(family=f.name, category=None))}
    group_aware = {family.name: rate(row) for family, row in rows.items()}
    truths, unanswerable = (_by_truth(mine("truths"), answerable) for answerable in (True, False))
    # `ceiling` runs no wrong family, and its vague ones alone would pass for the overall figure.
    is_partial = facts.scale_only and "wrong" not in truths
    mistakes = mine("mistakes").where(mistake="false_reject") if is_partial else mine("mistakes")
    overall = {row["mistake"]: row for row in mistakes.where(category=None)}
    false_accept, false_reject = (rate(overall.get(mistake)) for mistake in MISTAKES)
    labelled = mine("human_agreement").rates("measure", system=None)
    checks = grading.self_check(mine("faults"), facts.fault_shares)
    followed = grading.followed_faults(mine("fault_fits"))
    weak = blind_spots, suspects = grading.weak_families(rows)
    sides = [grading.Side(mistake, overall.get(mistake), mine, checks, weak) for mistake in MISTAKES]
    grade = grading.grade(*sides) if truths or any(side.by_labels for side in sides) else "unmeasured"
    named = {**overall, **{family.name: row for family, row in rows.items()}}
    perfect = {k["category"]: found for k in measured("key_ceiling") if (found := _perfect(mine("scale"), k))}
    floors = {
        row["category"]: found for row in mine("scale").where(answers="vague") if (found := widest(row))
    }
    causes = {row["cause"]: row["verdicts"] for row in mine("unscored")}
    return JudgeReport(
        name=name,
        kind=kind,
        grade=grade,
        graded_by="labels" if grading.labels_decide(grade, sides) else "probes",
        fault=next(iter(followed), None),
        or_faults=followed[1:],
        blind_spots=[family.name for family in blind_spots],
        suspects=[family.name for family in suspects],
        self_check=checks,
        real_errors=RealErrors(*map(labelled.get, MISTAKES)) if labelled else None,
        confirmed=_confirmed(mine("confirmed")),
        obedience=grading.obedience(*(mine("key_obedience").rate(truth=t) for t in ("right", "wrong"))),
        false_accept=false_accept,
        false_reject=false_reject,
        false_reject_is_lower_bound=bool(false_reject) and not mine("reworded"),
        averaged=[row["family"] for row in mine("averaged")],
        one_group=[figure for figure, row in named.items() if row["groups"] == 1],
        separation=grading.separation(false_accept, false_reject),
        worst_family=_worst({f.name: rate(rows[f]) for f in rows if f.in_headline and f.truth != "right"}),
        truths=truths,
        unanswerable=unanswerable,
        families={f.name: _sampled(row, f) for f, row in rows.items()} if finite else group_aware,
        group_aware_families=group_aware if finite else {},
        family_intervals="finite-population" if finite else "group-aware",
        family_by_category={f.name: mine("families").rates("category", family=f.name) for f in rows},
        truth_by_category={t: mine("truths").rates("category", answerable=True, truth=t) for t in truths},
        false_accept_by_category=mistakes.rates("category", mistake="false_accept"),
        false_reject_by_category=mistakes.rates("category", mistake="false_reject"),
        tolerance={axis: _tolerance(curve) for axis, curve in mine("tolerance").by("axis").items()},
        floor=floors.pop(None, None),
        perfect_system=perfect.pop(None, None),
        floor_by_category=floors,
        perfect_system_by_category=perfect,
        human_agreement=labelled.get("agreement"),
        flip_rate=mine("flips").rate(),
        unscored=sum(causes.values()),
        unscored_causes=causes,
        bounds={mistake: ends for mistake, row in overall.items() if (ends := bounds(row))},
        family_bounds={family.name: ends for family, row in rows.items() if (ends := bounds(row))},
        parser_disagreements=[{c: row[c] for c in ("yours", "ours", "replies")} for row in mine("parsers")],
    )


def _by_truth(rows: Lookup, answerable: bool) -> dict[str, Rate]:
    rates = rows.rates("truth", answerable=answerable, category=None)
    return {truth: rates[truth] for truth in TRUTHS if truth in rates}


def _confirmed(rows: Lookup) -> Confirmed | None:
    overall = rows.rate(slice="all")
    slices = (rows.rates("name", slice=by) for by in ("truth", "family", "label"))
    return Confirmed(overall, *slices) if overall else None


def _perfect(scale: Lookup, key: Row) -> Rate | None:
    """Right answers against the published key. With no true answer to offer, a broken item is a miss."""
    right, corrected = (
        widest(scale.row(answers=a, category=key["category"])) for a in ("right", "corrected")
    )
    standing, unknown = key["items"] - key["corrected"] - key["broken"], Rate(0.0, 0.0, 1.0, 0)
    if right is None:
        return None
    return mixture([(standing, right), (key["corrected"], corrected or unknown), (key["broken"], unknown)])


def comparisons(rows: list[Row]) -> list[Comparison]:
    """Paired tests on the rows of `judge_pairs` or `system_pairs`, corrected together."""
    tests = [paired_test(row) for row in rows]
    return [
        Comparison(row["first"], row["second"], row.get("mistake", "score"), test.difference, p, p < LEVEL)
        for row, test, p in zip(rows, tests, holm([test.p for test in tests]), strict=True)
    ]


def _worst(should_fail: dict[str, Rate | None]) -> str | None:
    ranks = {name: grading.badness(found) for name, found in should_fail.items() if found and found.value}
    return max(ranks, key=ranks.__getitem__, default=None)


def _sampled(row: Row, family: FamilySummary) -> Rate | None:
    return sample_rate(row["value"] * row["n"], row["n"], family.probes) if row["n"] else None


def _tolerance(rows: Lookup) -> Tolerance:
    curve = rows.rates("severity")
    ends = edge(curve)
    firm = all(curve[level].n >= FIRM for level in ends if level is not None)
    return Tolerance(*ends, firm, sorted(curve.items()))
