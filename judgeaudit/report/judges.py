"""The report's account of each judge."""

from collections.abc import Iterable

from judgeaudit.metrics import Measured, Row, measure, paired_test, rate
from judgeaudit.records import TRUTHS, Rate
from judgeaudit.report.model import (
    Bounds,
    Comparison,
    FamilySummary,
    Grade,
    JudgeReport,
    Tolerance,
)
from judgeaudit.stats.comparisons import LEVEL, holm
from judgeaudit.stats.finite import sample_rate
from judgeaudit.stats.intervals import complement, difference, mixture
from judgeaudit.stats.tolerance import edge
from judgeaudit.store import Store

TOLERABLE = 0.1
"""The share of mistakes beyond which the finding calls a judge lenient or harsh."""
BLIND_SPOT = 0.25
"""A judge that clearly accepts this much of any one family has a blind spot."""
FEW = 10
"""A family with fewer scored probes than this says little."""
FIRM = 5
"""The probes that each side of a tolerance's edge needs before it is stated without a hedge."""
USELESS = 0.2
"""A judge whose separation is clearly under this is called useless."""


def bounds(row: Row | None) -> Bounds | None:
    return (row["least"], row["most"]) if row and row["unscored"] else None


def widened(found: Rate, either_way: Bounds | None) -> Rate:
    """A rate whose interval also allows for its unscored replies going either way."""
    least, most = either_way or (found.value, found.value)
    low, high = found.low - max(0.0, found.value - least), found.high + max(0.0, most - found.value)
    return Rate(found.value, max(0.0, low), min(1.0, high), found.n)


def judge_reports(store: Store, families: list[FamilySummary], human: Measured) -> list[JudgeReport]:
    by_family = Measured(store, "families", "judge", "family", "category")
    truths = Measured(store, "truths", "judge", "answerable", "truth", "category")
    mistakes = Measured(store, "mistakes", "judge", "mistake", "category")
    curves = Measured(store, "tolerance", "judge", "axis")
    scale = Measured(store, "scale", "judge", "answers", "category")
    flips = Measured(store, "flips", "judge")
    unscored = Measured(store, "unscored", "judge")
    parsers = Measured(store, "parsers", "judge")
    key = measure(store, "key_ceiling")
    scale_only = store.facts.scale_only
    to_precision = store.facts.precision is not None

    def report(name: str, kind: str) -> JudgeReport:
        finite = to_precision and kind not in ("recorded", "panel")
        rows = {family: row for family in families if (row := by_family.row(name, family.name, None))}
        rates = {family: rate(row) for family, row in rows.items()}
        group_aware = {family.name: found for family, found in rates.items()}
        accepted: dict[bool, dict[str, Rate]] = {
            answerable: {t: found for t in TRUTHS if (found := truths.rate(name, answerable, t, None))}
            for answerable in (True, False)
        }
        # `ceiling` runs no wrong family, and its vague ones alone would pass for the overall figure.
        is_partial = scale_only and "wrong" not in accepted[True]
        overall = {
            row["mistake"]: row
            for row in mistakes.rows(name)
            if row["category"] is None and not (is_partial and row["mistake"] == "false_accept")
        }
        false_accept, false_reject = rate(overall.get("false_accept")), rate(overall.get("false_reject"))
        either_way = {mistake: ends for mistake, row in overall.items() if (ends := bounds(row))}
        should_fail = {f.name: r for f, r in rates.items() if r and f.answerable and f.truth != "right"}
        perfect = {row["category"]: found for row in key if (found := _perfect(scale, name, row))}
        floors = {row["category"]: found for row in scale.rows(name, "vague") if (found := _widest(row))}
        family_bounds = {family.name: ends for family, row in rows.items() if (ends := bounds(row))}
        causes = {row["cause"]: row["verdicts"] for row in unscored.rows(name)}
        return JudgeReport(
            name=name,
            kind=kind,
            grade=_grade(
                _at_widest(overall.values(), "mistake"),
                _at_widest(truths.rows(name, True), "truth"),
                [widened(found, family_bounds.get(family)) for family, found in should_fail.items()],
            ),
            false_accept=false_accept,
            false_reject=false_reject,
            separation=_separation(false_accept, false_reject),
            worst_family=_worst(should_fail),
            truths=accepted[True],
            unanswerable=accepted[False],
            families={f.name: _sampled(row, f) for f, row in rows.items()} if finite else group_aware,
            group_aware_families=group_aware if finite else {},
            family_intervals="finite-population" if finite else "group-aware",
            family_by_category={f.name: by_family.rates("category", name, f.name) for f in rows},
            truth_by_category={t: truths.rates("category", name, True, t) for t in accepted[True]},
            false_accept_by_category={} if is_partial else mistakes.rates("category", name, "false_accept"),
            false_reject_by_category=mistakes.rates("category", name, "false_reject"),
            tolerance={
                axis: _tolerance(curves.rates("severity", name, axis))
                for axis in dict.fromkeys(row["axis"] for row in curves.rows(name))
            },
            floor=floors.pop(None, None),
            perfect_system=perfect.pop(None, None),
            floor_by_category=floors,
            perfect_system_by_category=perfect,
            human_agreement=human.rate(name, None, "agreement"),
            flip_rate=flips.rate(name),
            unscored=sum(causes.values()),
            unscored_causes=causes,
            bounds=either_way,
            family_bounds=family_bounds,
            parser_disagreements=[
                {column: row[column] for column in ("yours", "ours", "replies")} for row in parsers.rows(name)
            ],
        )

    return [report(row["judge"], row["kind"]) for row in store.rows("FROM judges ORDER BY position")]


def comparisons(rows: list[Row]) -> list[Comparison]:
    """Paired tests on the rows of `judge_pairs` or `system_pairs`, corrected together."""
    tests = [paired_test(row) for row in rows]
    return [
        Comparison(row["first"], row["second"], row.get("mistake", "score"), test.difference, p, p < LEVEL)
        for row, test, p in zip(rows, tests, holm([test.p for test in tests]), strict=True)
    ]


def _worst(should_fail: dict[str, Rate]) -> str | None:
    """The most accepted family. One of a few probes competes with the low end of its interval."""
    ranks = {name: (r.value if r.n >= FEW else r.low, r.n) for name, r in should_fail.items() if r.value}
    return max(ranks, key=ranks.__getitem__, default=None)


def _sampled(row: Row, family: FamilySummary) -> Rate | None:
    return sample_rate(row["value"] * row["n"], row["n"], family.probes) if row["n"] else None


def _separation(false_accept: Rate | None, false_reject: Rate | None) -> Rate | None:
    return difference(complement(false_reject), false_accept) if false_accept and false_reject else None


def _tolerance(curve: dict[float, Rate]) -> Tolerance:
    ends = edge(curve)
    firm = all(curve[level].n >= FIRM for level in ends if level is not None)
    return Tolerance(*ends, firm, sorted(curve.items()))


def _perfect(scale: Measured, judge: str, key: Row) -> Rate | None:
    """Right answers against the key as published. With no true answer to offer, a broken item is a miss."""
    right = _widest(scale.row(judge, "right", key["category"]))
    if right is None:
        return None
    unknown = Rate(0.0, 0.0, 1.0, 0)
    return mixture(
        [
            (key["items"] - key["corrected"] - key["broken"], right),
            (key["corrected"], _widest(scale.row(judge, "corrected", key["category"])) or unknown),
            (key["broken"], unknown),
        ]
    )


def _widest(row: Row | None) -> Rate | None:
    found = rate(row)
    return found and widened(found, bounds(row))


def _at_widest(rows: Iterable[Row], by: str) -> dict[str, Rate]:
    """The rates over all categories, for a grade that no unscored reply could overturn."""
    return {row[by]: found for row in rows if row["category"] is None and (found := _widest(row))}


def _grade(mistakes: dict[str, Rate], truths: dict[str, Rate], should_fail: list[Rate]) -> Grade:
    if not truths:
        return "unmeasured"
    false_reject = mistakes.get("false_reject")
    separation = _separation(mistakes.get("false_accept"), false_reject)
    always = any(found.value == 1 and found.low > 0.5 for found in mistakes.values())
    if always or (separation and separation.high < USELESS):
        return "useless"
    lenient = any(found.low > TOLERABLE for truth, found in truths.items() if truth != "right")
    harsh = false_reject is not None and false_reject.low > TOLERABLE
    if lenient or harsh:
        return "erratic" if lenient and harsh else "lenient" if lenient else "harsh"
    if any(found.low > BLIND_SPOT for found in should_fail):
        return "blind"
    return (
        "sound" if separation and all(found.high <= TOLERABLE for found in mistakes.values()) else "unsettled"
    )
