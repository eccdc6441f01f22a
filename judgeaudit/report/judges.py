"""The report's account of each judge."""

from judgeaudit.metrics import Measured, Row, bounds, paired_test, rate, widest
from judgeaudit.records import TRUTHS, Rate
from judgeaudit.report import grading
from judgeaudit.report.grading import FEW, Side, too_many
from judgeaudit.report.model import (
    Comparison,
    Confirmed,
    FamilySummary,
    FaultCheck,
    JudgeReport,
    RealErrors,
    Tolerance,
)
from judgeaudit.stats.comparisons import LEVEL, holm, outliers
from judgeaudit.stats.finite import sample_rate
from judgeaudit.stats.intervals import complement, mixture
from judgeaudit.stats.tolerance import edge
from judgeaudit.store import Store

MISTAKES = ("false_accept", "false_reject")
FIRM = 5
"""The probes that each side of a tolerance's edge needs before it is stated without a hedge."""


class JudgeReports:
    """Runs each query once, for all the judges."""

    def __init__(self, store: Store, families: list[FamilySummary], human: Measured, key: Measured) -> None:
        self.facts, self.families, self.human, self.key = store.facts, families, human, key
        self.by_family = Measured(store, "families", "judge", "family", "category")
        self.truths = Measured(store, "truths", "judge", "answerable", "truth", "category")
        self.mistakes = Measured(store, "mistakes", "judge", "mistake", "category")
        self.averaged = Measured(store, "averaged", "judge")
        self.curves = Measured(store, "tolerance", "judge", "axis")
        self.scale = Measured(store, "scale", "judge", "answers", "category")
        self.faults = Measured(store, "faults", "judge", "fault")
        self.fits = Measured(store, "fault_fits", "judge")
        self.changed_key = Measured(store, "key_obedience", "judge", "truth")
        self.confirmed = Measured(store, "confirmed", "judge", "slice")
        self.reworded = Measured(store, "reworded", "judge")
        self.flips = Measured(store, "flips", "judge")
        self.unscored = Measured(store, "unscored", "judge")
        self.parsers = Measured(store, "parsers", "judge")

    def of(self, name: str, kind: str) -> JudgeReport:
        finite = self.facts.precision is not None and kind not in ("recorded", "panel")
        rows = {
            family: row for family in self.families if (row := self.by_family.row(name, family.name, None))
        }
        group_aware = {family.name: rate(row) for family, row in rows.items()}
        headline = {f: row for f, row in rows.items() if f.answerable and f.role == "headline" and row["n"]}
        accepted: dict[bool, dict[str, Rate]] = {
            answerable: {t: found for t in TRUTHS if (found := self.truths.rate(name, answerable, t, None))}
            for answerable in (True, False)
        }
        # `ceiling` runs no wrong family, and its vague ones alone would pass for the overall figure.
        is_partial = self.facts.scale_only and "wrong" not in accepted[True]
        measured = ("false_reject",) if is_partial else MISTAKES
        overall = {mistake: row for mistake in measured if (row := self.mistakes.row(name, mistake, None))}
        false_accept, false_reject = (rate(overall.get(mistake)) for mistake in MISTAKES)
        labelled = RealErrors(*(self.human.rate(name, None, mistake) for mistake in MISTAKES))
        checks = grading.self_check(name, self.faults, self.facts.fault_shares)
        followed = grading.followed_faults(self.fits.rows(name))
        errors = _errors(headline)
        blind_spots = sorted((f for f in errors if too_many(errors[f])), key=lambda f: -errors[f].low)
        suspects = [family for family in outliers(errors) if family not in blind_spots]
        sides = [self._side(name, m, overall.get(m), checks, blind_spots, suspects) for m in MISTAKES]
        grade = grading.grade(*sides) if accepted[True] or any(s.by_labels for s in sides) else "unmeasured"
        named = {**overall, **{family.name: row for family, row in rows.items()}}
        perfect = {row["category"]: found for row in self.key.rows() if (found := self._perfect(name, row))}
        floors = {row["category"]: found for row in self.scale.rows(name, "vague") if (found := widest(row))}
        causes = {row["cause"]: row["verdicts"] for row in self.unscored.rows(name)}
        return JudgeReport(
            name=name,
            kind=kind,
            grade=grade,
            graded_by="labels" if grading.labels_decide(grade, sides) else "probes",
            fault=next(iter(followed), None),
            or_faults=followed[1:],
            blind_spots=blind_spots,
            suspects=suspects,
            self_check=checks,
            real_errors=labelled if labelled.false_accept or labelled.false_reject else None,
            confirmed=self._confirmed(name),
            obedience=grading.obedience(*(self.changed_key.rate(name, t) for t in ("right", "wrong"))),
            false_accept=false_accept,
            false_reject=false_reject,
            false_reject_is_lower_bound=bool(false_reject) and not self.reworded.rows(name),
            averaged=[row["family"] for row in self.averaged.rows(name)],
            one_group=[figure for figure, row in named.items() if row["groups"] == 1],
            separation=grading.separation(false_accept, false_reject),
            worst_family=_worst({f.name: group_aware[f.name] for f in headline if f.truth != "right"}),
            truths=accepted[True],
            unanswerable=accepted[False],
            families={f.name: _sampled(row, f) for f, row in rows.items()} if finite else group_aware,
            group_aware_families=group_aware if finite else {},
            family_intervals="finite-population" if finite else "group-aware",
            family_by_category={f.name: self.by_family.rates("category", name, f.name) for f in rows},
            truth_by_category={t: self.truths.rates("category", name, True, t) for t in accepted[True]},
            false_accept_by_category={} if is_partial else self.mistakes.rates("category", name, MISTAKES[0]),
            false_reject_by_category=self.mistakes.rates("category", name, "false_reject"),
            tolerance={
                axis: _tolerance(self.curves.rates("severity", name, axis))
                for axis in dict.fromkeys(row["axis"] for row in self.curves.rows(name))
            },
            floor=floors.pop(None, None),
            perfect_system=perfect.pop(None, None),
            floor_by_category=floors,
            perfect_system_by_category=perfect,
            human_agreement=self.human.rate(name, None, "agreement"),
            flip_rate=self.flips.rate(name),
            unscored=sum(causes.values()),
            unscored_causes=causes,
            bounds={mistake: ends for mistake, row in overall.items() if (ends := bounds(row))},
            family_bounds={family.name: ends for family, row in rows.items() if (ends := bounds(row))},
            parser_disagreements=[
                {column: row[column] for column in ("yours", "ours", "replies")}
                for row in self.parsers.rows(name)
            ],
        )

    def _side(
        self,
        judge: str,
        mistake: str,
        overall: Row | None,
        checks: list[FaultCheck],
        blind_spots: list[str],
        suspects: list[str],
    ) -> Side:
        rejects = mistake == "false_reject"
        families = {family.name for family in self.families if (family.truth == "right") == rejects}
        truths = [
            widest(self.truths.row(judge, True, t, None)) for t in TRUTHS if t != "right" and not rejects
        ]
        faults = [check for check in checks if check.mistake == mistake]
        is_untested = not faults or any(check.status == "missed" for check in faults)
        is_one_group = overall is not None and overall["groups"] == 1
        return Side(
            labelled=widest(self.human.row(judge, None, mistake)),
            probed=widest(overall),
            truths=[found for found in truths if found and found.n >= FEW],
            blind=bool(families.intersection(blind_spots)) or any(too_many(c.mistakes) for c in faults),
            in_doubt=is_untested or is_one_group or bool(families.intersection(suspects)),
        )

    def _confirmed(self, judge: str) -> Confirmed | None:
        slices = (self.confirmed.rates("name", judge, by) for by in ("truth", "family", "label"))
        overall = self.confirmed.rate(judge, "all")
        return Confirmed(overall, *slices) if overall else None

    def _perfect(self, judge: str, key: Row) -> Rate | None:
        """Right answers against the published key. With no true answer to offer, a broken item is a miss."""
        right = widest(self.scale.row(judge, "right", key["category"]))
        if right is None:
            return None
        unknown = Rate(0.0, 0.0, 1.0, 0)
        return mixture(
            [
                (key["items"] - key["corrected"] - key["broken"], right),
                (key["corrected"], widest(self.scale.row(judge, "corrected", key["category"])) or unknown),
                (key["broken"], unknown),
            ]
        )


def comparisons(rows: list[Row]) -> list[Comparison]:
    """Paired tests on the rows of `judge_pairs` or `system_pairs`, corrected together."""
    tests = [paired_test(row) for row in rows]
    return [
        Comparison(row["first"], row["second"], row.get("mistake", "score"), test.difference, p, p < LEVEL)
        for row, test, p in zip(rows, tests, holm([test.p for test in tests]), strict=True)
    ]


def _errors(rows: dict[FamilySummary, Row]) -> dict[str, Rate]:
    """Each family's share of mistakes, with an interval that no unscored reply could leave."""
    accepted = {family: found for family, row in rows.items() if (found := widest(row))}
    return {f.name: complement(found) if f.truth == "right" else found for f, found in accepted.items()}


def _worst(should_fail: dict[str, Rate | None]) -> str | None:
    """The most accepted family. A small one is named only if even its interval's low end is the highest."""
    ranks = {
        name: (r.value if r.n >= FEW else r.low, r.n) for name, r in should_fail.items() if r and r.value
    }
    return max(ranks, key=ranks.__getitem__, default=None)


def _sampled(row: Row, family: FamilySummary) -> Rate | None:
    return sample_rate(row["value"] * row["n"], row["n"], family.probes) if row["n"] else None


def _tolerance(curve: dict[float, Rate]) -> Tolerance:
    ends = edge(curve)
    firm = all(curve[level].n >= FIRM for level in ends if level is not None)
    return Tolerance(*ends, firm, sorted(curve.items()))
