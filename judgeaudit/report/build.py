"""Reads a store into the report model."""

from itertools import groupby

from judgeaudit.metrics import Measured
from judgeaudit.report import caveats, findings, key
from judgeaudit.report.claims import place
from judgeaudit.report.disclosure import disclosure
from judgeaudit.report.examples import examples
from judgeaudit.report.gates import gates
from judgeaudit.report.headlines import headlines
from judgeaudit.report.judges import JudgeReports, comparisons
from judgeaudit.report.model import Findings, Report
from judgeaudit.report.systems import rank_moves, rankings, system_reports
from judgeaudit.store import Store


def build(store: Store) -> Report:
    facts = store.facts
    counts, standing = (Measured(store, name, "category") for name in ("corpus_counts", "key_ceiling"))
    (whole,) = counts.rows(None)
    corpus, probes = key.corpus_summary(store, counts), key.probe_summary(store, whole)
    ceiling, flags = key.ceiling(store, whole, standing), key.flags(store)
    human = Measured(store, "human_agreement", "judge", "system", "measure")
    reports = JudgeReports(store, probes.families, human, standing)
    judges = [reports.of(row["judge"], row["kind"]) for row in store.rows("FROM judges ORDER BY position")]
    corrected = Measured(store, "corrected_key", "system", "judge")
    systems = system_reports(store, corpus, judges, human, corrected)
    ranked, moves = rankings(store, systems), rank_moves(systems, corrected)
    sizes = {row["category"]: row["items"] for row in standing.rows()}
    claims = [
        place(value, category or None, sizes.get(category or None, 0), ceiling, judges)
        for category, value in facts.claims.items()
    ]
    most_items = max((system.score.n for system in systems if system.score), default=0)
    meaning = [
        *(claim.reading for claim in claims),
        *filter(None, (findings.about_scale(judge, ceiling) for judge in judges)),
        *(findings.about_system(list(each), corpus) for _, each in groupby(systems, lambda s: s.name)),
        *(findings.about_ranking(ranking, most_items) for ranking in ranked),
    ]
    moved = [findings.about_moves(list(each)) for _, each in groupby(moves, lambda move: move.judge)]
    return Report(
        headlines=headlines(judges, probes, ceiling, flags, systems, claims),
        findings=Findings(
            judge=[findings.about_judge(judge) for judge in judges],
            key=findings.about_key(ceiling, flags) + moved,
            score=meaning or ["No floor, ceiling or system's score was measured."],
        ),
        stopped=facts.stopped,
        warnings=caveats.warnings(store, corpus, judges, probes),
        corpus=corpus,
        judges=judges,
        judge_comparisons=comparisons(Measured(store, "judge_pairs").rows()),
        probes=probes,
        ceiling=ceiling,
        flags=flags,
        systems=systems,
        rankings=ranked,
        rank_moves=moves,
        claims=claims,
        gates=gates(facts, judges, probes.families),
        not_measured=caveats.not_measured(facts, judges, probes, ceiling, flags, systems),
        disclosure=disclosure(store),
        examples=examples(store),
    )
