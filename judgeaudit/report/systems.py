"""The report's account of each system's score."""

import json
from statistics import median

from judgeaudit.metrics import Lookup, Measured, Row, bounds, paired_test, rate
from judgeaudit.report import model
from judgeaudit.report.judges import comparisons
from judgeaudit.report.model import CorpusSummary, JudgeReport, SystemReport
from judgeaudit.stats import labels
from judgeaudit.stats.abstention import Sweep, abstention, sweep
from judgeaudit.stats.finite import Stratum
from judgeaudit.store import Store

LENGTHS = ("0-5", "6-15", "16-40", "41+")
Details = dict[str, Row]


def system_details(store: Store) -> Details:
    """What each results file says about itself."""
    return {row["system"]: json.loads(row["details"]) for row in store.rows("FROM systems ORDER BY position")}


def system_reports(
    store: Store, measured: Measured, corpus: CorpusSummary, judges: list[JudgeReport]
) -> list[SystemReport]:
    has_corrections = bool(store.facts.corrections)

    def report(name: str, details: Row, swept: Sweep | None, by: JudgeReport | None) -> SystemReport:
        def mine(query: str) -> Lookup:
            return measured(query).where(system=name, judge=judge)

        judge, recorded = by.name if by else None, by is None or by.kind == "recorded"
        scores = mine("system_scores")
        everything, answerable = scores.row(slice="all"), scores.row(slice="answerable")
        score = rate(answerable)
        adversarial, false = (measured("abstention").rate(system=name, answerable=a) for a in (False, True))
        refusals = {row["answer"]: row["answers"] for row in mine("credited_refusals")}
        lengths = scores.rates("label", slice="length")
        return SystemReport(
            name=name,
            judge=judge,
            score=score,
            score_all=rate(everything),
            score_unanswerable=scores.rate(slice="unanswerable"),
            graded_score=measured("graded_scores").rate(system=name) if recorded else None,
            stated_score=details["stated_score"] if recorded else None,
            unscored=everything["unscored"] if everything else 0,
            bounds=bounds(answerable),
            by_category=scores.rates("label", slice="category"),
            by_length={length: lengths[length] for length in LENGTHS if length in lengths},
            coverage=_coverage(corpus, mine("coverage").row(), details),
            retrieval_budget=details["retrieval_budget"],
            credit_on_broken=scores.rate(slice="key", label="broken"),
            score_on_standing=scores.rate(slice="key", label="standing") if has_corrections else None,
            score_corrected_key=None if recorded else mine("corrected_key").rate(),
            changed={other: _changed(rows) for other, rows in mine("changed_verdicts").by("other").items()},
            credited_refusals=sum(refusals.values()) if score and false else None,
            credited_refusal_texts=dict(list(refusals.items())[:5]),
            abstention=abstention(adversarial, false) if adversarial and false else None,
            sweep=swept,
            human=_human(mine("label_strata"), mine("human_agreement")),
            what_if=_what_if(score.value, by) if score and by else None,
        )

    reports = []
    for name, details in system_details(store).items():
        swept, scores = _sweep(store, name), measured("system_scores").where(system=name)
        scored_by: list[JudgeReport | None] = [judge for judge in judges if scores.where(judge=judge.name)]
        reports += [report(name, details, swept, judge) for judge in scored_by or [None]]
    return reports


def rankings(measured: Measured, systems: list[SystemReport]) -> list[model.Ranking]:
    ranked = []
    for judge in _judges(systems):
        if not (rows := measured("system_pairs").where(judge=judge)):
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
        resolvable = median(paired_test(row).resolvable for row in rows)
        ranked.append(model.Ranking(judge, ranks, compared, resolvable))
    return ranked


def rank_moves(measured: Measured, systems: list[SystemReport]) -> list[model.RankMove]:
    """Each judge's systems, in the order of their scores against the key as published."""
    moves = []
    for judge in _judges(systems):
        scores = [
            (system.name, system.score, after, row["unscored"])
            for system in systems
            if system.judge == judge and system.score
            if (row := measured("corrected_key").row(system=system.name, judge=judge))
            and (after := rate(row))
        ]
        for name, before, after, left_out in sorted(scores, key=lambda each: -each[1].value):
            rank_before = 1 + sum(other.value > before.value for _, other, _, _ in scores)
            rank_after = 1 + sum(other.value > after.value for _, _, other, _ in scores)
            moves.append(model.RankMove(name, judge, before, after, rank_before, rank_after, left_out))
    return moves


def _judges(systems: list[SystemReport]) -> list[str]:
    return list(dict.fromkeys(system.judge for system in systems if system.judge))


def _coverage(corpus: CorpusSummary, covered: Row | None, details: Row) -> model.Coverage:
    answerable, unanswerable = (covered["answerable"], covered["unanswerable"]) if covered else (0, 0)
    left_out = corpus.items - answerable - unanswerable
    return model.Coverage(
        left_out=left_out,
        left_out_unanswerable=corpus.unanswerable - unanswerable,
        share_left_out=left_out / corpus.items,
        unmatched=len(details["unmatched"]),
        repeated=len(details["repeated"]),
    )


def _changed(rows: list[Row]) -> model.Changed:
    gained = sum(row["gained"] for row in rows)
    return model.Changed(gained, len(rows) - gained, [row["item_id"] for row in rows[:20]])


def _sweep(store: Store, system: str) -> Sweep | None:
    rows = store.db.execute(
        "SELECT confidence, answerable OR status = 'corrected', group_id FROM answers "
        "WHERE system = ? AND confidence IS NOT NULL ORDER BY case_id",
        [system],
    ).fetchall()
    return sweep(*zip(*rows, strict=True)) if rows else None


def _human(rows: Lookup, against_labels: Lookup) -> model.HumanCheck | None:
    strata = {row["accepted"]: Stratum(row["answers"], row["labelled"], row["right"]) for row in rows}
    every = list(strata.values())
    if not any(stratum.n for stratum in every):
        return None
    empty = Stratum(0, 0, 0)
    return model.HumanCheck(
        labels=sum(stratum.n for stratum in every),
        agreement=against_labels.rate(measure="agreement"),
        kappa=labels.kappa(strata.get(True, empty), strata.get(False, empty)),
        false_accept=against_labels.rate(measure="false_accept"),
        false_reject=against_labels.rate(measure="false_reject"),
        corrected_score=labels.corrected_score(strata),
        labels_alone=labels.labels_alone(every),
        exact=all(stratum.n == stratum.size for stratum in every),
    )


def _what_if(score: float, judge: JudgeReport) -> model.Bounds | None:
    false_accepts = [judge.truths[truth].value for truth in ("wrong", "vague") if truth in judge.truths]
    return labels.what_if(score, false_accepts, judge.false_reject.value if judge.false_reject else 0.0)
