from math import comb

import pytest

from judgeaudit.stats.finite import Stratum
from judgeaudit.stats.labels import corrected_score, kappa, labels_alone, what_if


def test_labels_are_weighted_by_the_size_of_their_stratum():
    strata = {True: Stratum(size=900, n=50, hits=45), False: Stratum(size=100, n=50, hits=10)}
    assert corrected_score(strata).value == pytest.approx(0.9 * 0.9 + 0.1 * 0.2)
    assert labels_alone(strata.values()).value == pytest.approx(0.55)


def test_labels_that_all_agree_leave_doubt():
    found = corrected_score({True: Stratum(800, 16, 16), False: Stratum(200, 4, 0)})
    assert found.high - found.low > 0.1


def test_a_stratum_without_labels_could_be_anything():
    found = corrected_score({True: Stratum(500, 400, 400), False: Stratum(500, 0, 0)})
    assert found.low < 0.5
    assert found.high == 1


def test_kappa():
    assert kappa(Stratum(25, 25, 20), Stratum(25, 25, 10)) == pytest.approx(0.4)
    assert kappa(Stratum(9, 9, 9), Stratum(0, 0, 0)) is None


def test_probe_rates_give_only_a_range():
    assert what_if(0.799, [0.106, 0.628], 0) == pytest.approx((0.46, 0.775), abs=1e-3)
    assert what_if(0.799, [1.0, 1.0], 0) is None


def test_with_three_answers_unlabelled_one_of_them_may_be_wrong():
    found = corrected_score({True: Stratum(111, 108, 103)})
    assert 103 / 111 <= found.low <= 105 / 111
    assert found.high == pytest.approx(106 / 111)


def test_a_fully_labelled_score_is_a_point():
    found = corrected_score({True: Stratum(80, 80, 70), False: Stratum(20, 20, 5)})
    assert (found.low, found.value, found.high) == pytest.approx((0.75,) * 3)


@pytest.mark.parametrize("labelled", [20, 100, 104, 108, 110])
@pytest.mark.parametrize("wrong", [1, 2, 6, 30])
def test_coverage_holds_however_many_are_labelled(labelled, wrong):
    covered = 0
    for seen in range(min(wrong, labelled) + 1):
        found = corrected_score({True: Stratum(111, labelled, labelled - seen)})
        chance = comb(wrong, seen) * comb(111 - wrong, labelled - seen) / comb(111, labelled)
        covered += chance * (found.low - 1e-9 <= 1 - wrong / 111 <= found.high + 1e-9)
    assert covered >= 0.95
