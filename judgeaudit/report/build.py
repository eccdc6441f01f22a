"""Reads a store into the report model."""

from functools import cache, partial

from judgeaudit.metrics import measure
from judgeaudit.report import caveats, findings, key
from judgeaudit.report.claims import place
from judgeaudit.report.disclosure import disclosure
from judgeaudit.report.examples import examples
from judgeaudit.report.gates import gates
from judgeaudit.report.judges import comparisons, judge_reports
from judgeaudit.report.model import Figures, NotMeasured, Report
from judgeaudit.report.systems import rank_moves, rankings, system_reports
from judgeaudit.store import Store


def build(store: Store) -> Report:
    facts, measured = store.facts, cache(partial(measure, store))
    corpus, probes = key.corpus_summary(facts, measured), key.probe_summary(facts, measured)
    ceiling = key.ceiling(store, measured)
    judges = judge_reports(store, measured, probes.families)
    systems = system_reports(store, measured, corpus, judges)
    sizes = {row["category"] or "": row["items"] for row in measured("key_ceiling")}
    figures = Figures(
        corpus=corpus,
        judges=judges,
        judge_comparisons=comparisons(measured("judge_pairs")),
        probes=probes,
        ceiling=ceiling,
        flags=key.flags(measured) if facts.key_checked else None,
        systems=systems,
        rankings=rankings(measured, systems),
        rank_moves=rank_moves(measured, systems),
        claims=[
            place(value, category or None, sizes.get(category, 0), ceiling, judges)
            for category, value in facts.claims.items()
        ],
    )
    return Report(
        **vars(figures),
        gates=gates(facts, figures),
        headlines=findings.headlines(figures),
        findings=findings.in_full(figures),
        stopped=facts.stopped,
        warnings=list(caveats.warnings(store, figures)),
        not_measured=[NotMeasured(*gap) for gap in caveats.not_measured(facts, figures)],
        disclosure=disclosure(store, figures),
        examples=examples(store),
    )
