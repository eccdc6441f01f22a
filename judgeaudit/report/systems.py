"""The report's account of each system's score."""

import json
from statistics import median
from typing import Any

from judgeaudit.metrics import Measured, Row, bounds, paired_test, rate
from judgeaudit.report.judges import comparisons
from judgeaudit.report.model import (
    Bounds,
    Changed,
    CorpusSummary,
    Coverage,
    HumanCheck,
    JudgeReport,
    Ranking,
    RankMove,
    SystemReport,
)
from judgeaudit.stats import labels
from judgeaudit.stats.abstention import Sweep, abstention, sweep
from judgeaudit.stats.finite import Stratum
from judgeaudit.store import Store

LENGTHS = ("0-5", "6-15", "16-40", "41+")
Details = dict[str, dict[str, Any]]


def system_details(store: Store) -> Details:
    """What each results file says about itself."""
    return {row["system"]: json.loads(row["details"]) for row in store.rows("FROM systems ORDER BY position")}


def system_reports(
    store: Store, corpus: CorpusSummary, judges: list[JudgeReport], human: Measured, corrected: Measured
) -> list[SystemReport]:
    scores = Measured(store, "system_scores", "system", "judge", "slice", "label")
    graded = Measured(store, "graded_scores", "system")
    covered = Measured(store, "coverage", "system", "judge")
    credited = Measured(store, "credited_refusals", "system", "judge")
    refused = Measured(store, "abstention", "system", "answerable")
    changed = Measured(store, "changed_verdicts", "system", "judge", "other")
    has_corrections = bool(store.facts.corrections)
    strata = Measured(store, "label_strata", "system", "judge")

    def report(
        name: str, details: dict[str, Any], swept: Sweep | None, by: JudgeReport | None
    ) -> SystemReport:
        judge = by.name if by else None
        recorded = by is None or by.kind == "recorded"
        everything, answerable = (scores.row(name, judge, part) for part in ("all", "answerable"))
        score = rate(answerable)
        adversarial, false = refused.rate(name, False), refused.rate(name, True)
        refusals = {row["answer"]: row["answers"] for row in credited.rows(name, judge)}
        lengths = scores.rates("label", name, judge, "length")
        others = dict.fromkeys(row["other"] for row in changed.rows(name, judge))
        return SystemReport(
            name=name,
            judge=judge,
            score=score,
            score_all=rate(everything),
            score_unanswerable=scores.rate(name, judge, "unanswerable"),
            graded_score=graded.rate(name) if recorded else None,
            stated_score=details["stated_score"] if recorded else None,
            unscored=everything["unscored"] if everything else 0,
            bounds=bounds(answerable),
            by_category=scores.rates("label", name, judge, "category"),
            by_length={length: lengths[length] for length in LENGTHS if length in lengths},
            coverage=_coverage(corpus, covered.row(name, judge), details),
            retrieval_budget=details["retrieval_budget"],
            credit_on_broken=scores.rate(name, judge, "key", "broken"),
            score_on_standing=scores.rate(name, judge, "key", "standing") if has_corrections else None,
            score_corrected_key=None if recorded else corrected.rate(name, judge),
            changed={other: _changed(changed.rows(name, judge, other)) for other in others},
            credited_refusals=sum(refusals.values()) if score and false else None,
            credited_refusal_texts=dict(list(refusals.items())[:5]),
            abstention=abstention(adversarial, false) if adversarial and false else None,
            sweep=swept,
            human=_human(strata.rows(name, judge), human, name, judge),
            what_if=_what_if(score.value, by) if score and by else None,
        )

    reports = []
    for name, details in system_details(store).items():
        swept = _sweep(store, name)
        scored_by: list[JudgeReport | None] = [judge for judge in judges if scores.rows(name, judge.name)]
        reports += [report(name, details, swept, judge) for judge in scored_by or [None]]
    return reports


def rankings(store: Store, systems: list[SystemReport]) -> list[Ranking]:
    pairs = Measured(store, "system_pairs", "judge")
    ranked = []
    for judge in dict.fromkeys(system.judge for system in systems):
        rows = pairs.rows(judge)
        if judge is None or not rows:
            continue
        compared = comparisons(rows)
        wins = [
            (pair.first, pair.second) if pair.difference.value > 0 else (pair.second, pair.first)
            for pair in compared
            if pair.distinct
        ]
        scores = {s.name: s.score.value for s in systems if s.judge == judge and s.score}
        ranks = {
            name: (1 + sum(loser == name for _, loser in wins), len(scores) - sum(w == name for w, _ in wins))
            for name in sorted(scores, key=lambda name: -scores[name])
        }
        ranked.append(Ranking(judge, ranks, compared, median(paired_test(row).resolvable for row in rows)))
    return ranked


def rank_moves(systems: list[SystemReport], corrected: Measured) -> list[RankMove]:
    """Each judge's systems, in the order of their scores against the key as published."""
    moves = []
    for judge in dict.fromkeys(filter(None, (system.judge for system in systems))):
        scores = [
            (system.name, system.score, after, row["unscored"])
            for system in systems
            if system.judge == judge and system.score
            if (row := corrected.row(system.name, judge)) and (after := rate(row))
        ]
        for name, before, after, left_out in sorted(scores, key=lambda each: -each[1].value):
            rank_before = 1 + sum(other.value > before.value for _, other, _, _ in scores)
            rank_after = 1 + sum(other.value > after.value for _, _, other, _ in scores)
            moves.append(RankMove(name, judge, before, after, rank_before, rank_after, left_out))
    return moves


def _coverage(corpus: CorpusSummary, covered: Row | None, details: dict[str, Any]) -> Coverage:
    answerable, unanswerable = (covered["answerable"], covered["unanswerable"]) if covered else (0, 0)
    left_out = corpus.items - answerable - unanswerable
    return Coverage(
        left_out=left_out,
        left_out_unanswerable=corpus.unanswerable - unanswerable,
        share_left_out=left_out / corpus.items,
        unmatched=len(details["unmatched"]),
        repeated=len(details["repeated"]),
    )


def _changed(rows: list[Row]) -> Changed:
    gained = sum(row["gained"] for row in rows)
    return Changed(gained, len(rows) - gained, [row["item_id"] for row in rows[:20]])


def _sweep(store: Store, system: str) -> Sweep | None:
    rows = store.db.execute(
        "SELECT confidence, answerable OR status = 'corrected', group_id FROM answers "
        "WHERE system = ? AND confidence IS NOT NULL ORDER BY case_id",
        [system],
    ).fetchall()
    return sweep(*zip(*rows, strict=True)) if rows else None


def _human(rows: list[Row], human: Measured, system: str, judge: str | None) -> HumanCheck | None:
    strata = {row["accepted"]: Stratum(row["answers"], row["labelled"], row["right"]) for row in rows}
    every = list(strata.values())
    if not any(stratum.n for stratum in every):
        return None
    empty = Stratum(0, 0, 0)
    return HumanCheck(
        labels=sum(stratum.n for stratum in every),
        agreement=human.rate(judge, system, "agreement"),
        kappa=labels.kappa(strata.get(True, empty), strata.get(False, empty)),
        false_accept=human.rate(judge, system, "false_accept"),
        false_reject=human.rate(judge, system, "false_reject"),
        corrected_score=labels.corrected_score(strata),
        labels_alone=labels.labels_alone(every),
        exact=all(stratum.n == stratum.size for stratum in every),
    )


def _what_if(score: float, judge: JudgeReport) -> Bounds | None:
    false_accepts = [judge.truths[truth].value for truth in ("wrong", "vague") if truth in judge.truths]
    return labels.what_if(score, false_accepts, judge.false_reject.value if judge.false_reject else 0.0)
