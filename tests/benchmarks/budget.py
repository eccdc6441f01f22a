"""`--budget 600` on LoCoMo: is one weak family found, and do the intervals still cover?"""

import sys
from collections import Counter
from statistics import fmean

from tests.benchmarks._simulation import FAULTY, auditing, erring
from tests.real_data import real

WEAK = 0.6


def covers(rate, truth):
    return rate.low <= truth <= rate.high


def weak_families(store, audit, seeds, noise):
    """For each seed, whether a judge that accepts 60% of one family is caught, and which intervals cover."""
    sizes = store.rows(
        "SELECT family, truth FROM probes WHERE answerable AND role = 'headline' AND truth <> 'right' "
        "GROUP BY ALL HAVING count(*) >= 10 ORDER BY family"
    )
    in_truth = Counter(row["truth"] for row in sizes)
    weak = {str(seed): sizes[seed % len(sizes)] for seed in range(seeds)}
    reports = audit({seed: erring(seed, noise, **{row["family"]: WEAK}) for seed, row in weak.items()})
    for seed, judge in reports.items():
        family, truth = weak[seed].values()
        overall = noise + (WEAK - noise) / in_truth[truth] / len(in_truth)
        others = [judge.families[row["family"]] for row in sizes if row["family"] != family]
        yield {
            "caught and named": judge.grade in FAULTY and judge.worst_family == family,
            "its interval covers": covers(judge.families[family], WEAK),
            "other families' cover": fmean(covers(rate, noise) for rate in others),
            "false accepts' covers": covers(judge.false_accept, overall),
            "bias of false accepts": judge.false_accept.value - overall,
        }


def main(seeds):
    with auditing(real("locomo/locomo10.json"), budget=600) as (store, audit):
        for noise in (0, 0.02, 0.1):
            runs = list(weak_families(store, audit, seeds, noise))
            shares = ", ".join(f"{name} {fmean(run[name] for run in runs):.1%}" for name in runs[0])
            print(f"{noise:.0%} of other verdicts flipped: {shares}", flush=True)
        grades = Counter(j.grade for j in audit({str(s): erring(s, 0.02) for s in range(seeds)}).values())
        (most,) = store.rows("SELECT max(n) AS n FROM (SELECT count(*) AS n FROM verdicts GROUP BY judge)")
        print(f"2% noise alone: {dict(grades)}; at most {most['n']} calls; {seeds} seeds each")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
