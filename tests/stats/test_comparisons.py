import numpy as np
import pytest

from judgeaudit import InputError, compare_scores
from judgeaudit.stats.comparisons import holm, paired, unpaired_p
from judgeaudit.stats.intervals import independent_rate
from judgeaudit.stats.tolerance import edge


def paired_by_group(differences):
    n, (groups, _) = differences.size, differences.shape
    residuals = (differences - differences.mean()) / n
    variance = (residuals.sum(axis=1) ** 2).sum() * groups / (groups - 1)
    return paired(differences.mean(), n, n, groups, variance, (residuals**2).sum())


def test_equal_systems_that_differ_by_group_are_seldom_told_apart():
    rng = np.random.default_rng(0)
    alarms = 0
    for _ in range(1000):
        first, second = (rng.random((10, 150)) < rng.beta(14, 6, (10, 1)) for _ in range(2))
        alarms += paired_by_group(first.astype(int) - second).p < 0.05
    assert 25 <= alarms <= 70


def test_three_answers_that_all_favour_one_system_prove_nothing():
    assert paired(1.0, 3, 3, 3, 0.0, 0.0).p > 0.05


def test_identical_systems_have_an_interval_around_zero():
    found = paired(0.0, 100, 100, 10, 0.0, 0.0)
    assert found.p == 1
    assert found.difference.low < 0 < found.difference.high


def test_holm():
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])


def test_unpaired_p_is_small_only_for_a_clear_gap():
    assert unpaired_p(independent_rate(50, 100), independent_rate(55, 100)) > 0.4
    assert unpaired_p(independent_rate(0, 100), independent_rate(20, 100)) < 0.001


def test_two_published_scores():
    close = compare_scores(66.88, 65.99, 1540)
    assert not close.distinct
    assert "cannot be told apart" in str(close)
    assert compare_scores(0.925, 0.669, 1540).distinct
    with pytest.raises(InputError, match="not a score"):
        compare_scores(120, 50, 10)


def test_one_noisy_level_does_not_move_the_edge():
    shares = {1: 0.9, 3: 0.45, 7: 0.9, 14: 0.8, 15: 0.1, 30: 0.55, 60: 0.0}
    assert edge({level: independent_rate(share * 20, 20) for level, share in shares.items()}) == (14, 15)
    assert edge({1: independent_rate(0, 5)}) == (None, 1)
    assert edge({1: independent_rate(5, 5)}) == (1, None)
