from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import judgeaudit
from judgeaudit.commands.audit.budget import Budget, Supply
from tests import small
from tests.benchmarks._simulation import auditing
from tests.benchmarks.budget import weak_families


@given(
    st.integers(0, 900),
    st.lists(st.tuples(st.integers(1, 200), st.booleans()), max_size=12),
    st.integers(0, 9),
)
def test_no_plan_overspends_or_asks_for_more_probes_than_there_are(total, families, seed):
    supplies = [Supply(str(n), "wrong", probes, graded) for n, (probes, graded) in enumerate(families)]
    budget, chance = Budget(total, supplies), Random(seed)
    second = budget.second(
        {name: [chance.random() < 0.3 for _ in range(n)] for name, n in budget.first.items()}
    )
    sizes = budget.first + second
    assert sizes.total() <= total
    assert all(sizes[family.name] <= family.probes for family in supplies)
    assert all(second[family.name] for family in budget.followed)


@pytest.fixture
def families(tmp_path):
    probes = [small.probes(tmp_path, f"kind{n}", "wrong", [""] * 150) for n in range(8)]
    return small.corpus(tmp_path, 150, groups=30), probes


def test_the_calls_go_where_the_doubt_is_and_repeats_count(families, tmp_path):
    asked = []

    def judge(question, gold, candidate):
        asked.append(candidate)
        return candidate.startswith("kind3")

    corpus, probes = families
    options = {"probes": probes, "judges": judge, "budget": 240, "repeats": 2, "out": tmp_path / "out"}
    assert judgeaudit.dry_run(corpus, **options).calls == 240
    (found,) = judgeaudit.audit(corpus, **options).report["judges"]
    assert len(asked) == 240
    assert found["families"]["kind3"]["n"] > 3 * found["families"]["kind0"]["n"]
    assert (found["worst_family"], found["false_accept"]["value"]) == ("kind3", 1 / 8)


def test_a_weak_family_is_caught_and_the_intervals_cover(families):
    corpus, probes = families
    with auditing(corpus, probes=probes, budget=110) as (store, audit):
        runs = list(weak_families(store, audit, seeds=40, noise=0.05))
    found = {name: fmean(run[name] for run in runs) for name in runs[0]}
    assert abs(found.pop("bias of false accepts")) < 0.015
    assert min(found.values()) >= 0.9, found
