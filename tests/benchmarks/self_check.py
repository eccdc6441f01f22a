"""Is a faulty judge ever graded sound, and a judge with 2% noise graded faulty? Arguments name corpora."""

import sys
from collections import Counter

from tests.benchmarks._simulation import FAULTY, VARIANTS, auditing, erring
from tests.real_data import real

SEEDS = {"LoCoMo": 100, "SimpleQA": 100, "CLAPNQ": 100}
CORPORA = {
    "LoCoMo": "locomo/locomo10.json",
    "SimpleQA": "simpleqa/test.csv",
    "CLAPNQ": "clapnq/answerable.jsonl",
    "FinanceBench": "financebench/questions.jsonl",
    "LlamaIndex": "llamaindex/rag_dataset.json",
    "GSM8K": "gsm8k/test.jsonl",
    "MATH-500": "math500/test.jsonl",
    "MMLU": "mmlu/items.jsonl",
    "German": "squad/xquad.de.json",
    "Chinese": "squad/xquad.zh.json",
}


def fate(judge, fault, mistakes):
    if judge.grade in FAULTY:
        return "faulty"
    if judge.suspects or fault in [check.name for check in judge.untested]:
        return "listed as not tested"
    if not mistakes:
        return "right on every probe"
    return f"{judge.grade} with {mistakes} mistakes"


def main(name):
    variants = {variant: accepts for variant, (_, accepts) in VARIANTS.items()}
    seeds = SEEDS.get(name, 10)
    with auditing(real(CORPORA[name])) as (store, audit):
        reports = audit(variants | {f"noise {seed}": erring(seed, 0.02) for seed in range(seeds)})
        mistakes = dict(
            store.db.execute(
                "SELECT judge, count(*) FILTER (accepted <> (truth = 'right')::INTEGER) FROM probe_scores "
                "WHERE answerable AND role = 'headline' GROUP BY judge"
            ).fetchall()
        )
    noisy = [report for judge, report in reports.items() if judge not in variants]
    print(f"{name}: not tested: {', '.join(check.name for check in noisy[0].untested) or 'nothing'}")
    print(f"  2% noise, {seeds} seeds: {dict(Counter(report.grade for report in noisy))}")
    fates = {v: fate(reports[v], VARIANTS[v][0], mistakes[v]) for v in variants}
    for found, times in Counter(fates.values()).most_common():
        which = "" if found == "faulty" else f" ({', '.join(v for v in fates if fates[v] == found)})"
        print(f"  {found}: {times}{which}")
    named = {variant: [j.fault, *j.or_faults] for variant in variants if (j := reports[variant]).fault}
    other = {variant: faults for variant, faults in named.items() if VARIANTS[variant][0] not in faults}
    print(f"  named after its own fault: {len(named) - len(other)}; after another: {other}", flush=True)


if __name__ == "__main__":
    for corpus in sys.argv[1:] or CORPORA:
        main(corpus)
