"""How often the intervals cover the truth: group-aware rates, and scores corrected by 200 human labels."""

import tempfile
from random import Random
from statistics import mean

import judgeaudit
from judgeaudit.stats.finite import Stratum
from judgeaudit.stats.labels import corrected_score, labels_alone
from tests.real_data import real
from tests.stats.test_intervals import simulated_coverage

LABELS, DRAWS = 200, 2000


def corrected_scores(answers, chance):
    """Coverage, and mean widths with and without the judge, over samples of (accepted, human) pairs."""
    truth = mean(human for _, human in answers)
    sizes = {side: sum(accepted == side for accepted, _ in answers) for side in (True, False)}
    covered, widths, widths_alone = [], [], []
    for _ in range(DRAWS):
        sample = chance.sample(answers, LABELS)
        labels = {side: [human for accepted, human in sample if accepted == side] for side in sizes}
        strata = {side: Stratum(sizes[side], len(labels[side]), sum(labels[side])) for side in sizes}
        corrected, alone = corrected_score(strata), labels_alone(strata.values())
        covered.append(corrected.low <= truth <= corrected.high)
        widths.append(corrected.high - corrected.low)
        widths_alone.append(alone.high - alone.low)
    return mean(covered), mean(widths), mean(widths_alone)


def main():
    for rate in (0.1, 0.3, 0.5, 0.7, 0.9):
        print(f"rate {rate:.0%} in ten groups: covered {simulated_coverage(rate, 4000):.1%}")
    evouna = real("human/evouna_nq.json")
    with tempfile.TemporaryDirectory() as out:
        done = judgeaudit.ceiling(evouna, results=evouna, judges="rules/strict", families="gold", out=out)
        judged = done.sql(
            "SELECT system, accepted = 1, human FROM answer_scores WHERE human IS NOT NULL ORDER BY case_id"
        )
    for (system,), rows in judged.group_by("system", maintain_order=True):
        covered, width, alone = corrected_scores(rows.drop("system").rows(), Random(0))
        print(f"{system}: covered {covered:.1%}, {width / alone:.2f}x as wide as labels alone")


if __name__ == "__main__":
    main()
