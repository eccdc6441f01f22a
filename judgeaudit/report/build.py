"""Reads a store into the report model."""

from itertools import groupby

from judgeaudit.metrics import Measured, measure
from judgeaudit.report import caveats, findings, key
from judgeaudit.report.claims import place
from judgeaudit.report.disclosure import disclosure
from judgeaudit.report.gates import gates
from judgeaudit.report.judges import comparisons, judge_reports
from judgeaudit.report.model import Example, Findings, Report
from judgeaudit.report.systems import rankings, system_reports
from judgeaudit.store import Store


def build(store: Store) -> Report:
    facts = store.facts
    corpus = key.corpus_summary(store)
    probes = key.probe_summary(store, corpus)
    ceiling, flags = key.ceiling(store), key.flags(store)
    human = Measured(store, "human_agreement", "judge", "system", "measure")
    judges = judge_reports(store, probes.families, human)
    systems = system_reports(store, corpus, judges, human)
    ranked = rankings(store, systems)
    sizes = {row["category"]: row["items"] for row in measure(store, "key_ceiling")}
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
    return Report(
        findings=Findings(
            judge=[findings.about_judge(judge) for judge in judges],
            key=findings.about_key(ceiling, flags),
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
        claims=claims,
        gates=gates(facts, judges, probes.families),
        not_measured=caveats.not_measured(store, judges, ceiling, flags, systems),
        disclosure=disclosure(store),
        examples=[Example(**row) for row in measure(store, "examples")],
    )
