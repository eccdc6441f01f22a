import json

import numpy as np
import pytest

from judgeaudit import InputError, discrimination
from judgeaudit.stats.abstention import sweep
from tests.real_data import real


@pytest.mark.parametrize("refused", [0, 1])
def test_always_and_never_refusing_both_discriminate_nothing(refused):
    found = discrimination(446 * refused, 446, 400 * refused, 400).discrimination
    assert found.low < found.value == 0 < found.high


def test_the_four_published_modes():
    modes = json.loads(real("abstention/recall_four_modes.json").read_text())["modes"]
    found = []
    for mode in modes.values():
        sides = (mode["adversarial_abstention"], mode["answerable_false_abstain"])
        found.append(discrimination(*(n for s in sides for n in (round(s["rate"] * s["n"]), s["n"]))))
    assert [each.discrimination.value for each in found] == pytest.approx([0, 0.154, 0.057, 0.193], abs=6e-4)
    assert found[3].false_abstain.value == pytest.approx(0.603, abs=6e-4)


def test_impossible_counts_are_refused():
    with pytest.raises(InputError, match="5 of 3"):
        discrimination(5, 3, 0, 1)


def test_ties_count_half():
    assert sweep([0.5] * 4, [True, True, False, False], list("abab")).auc.value == 0.5


def test_a_threshold_fitted_to_noise_fails_on_other_groups():
    rng = np.random.default_rng(0)
    groups = [str(index // 10) for index in range(100)]
    swept = [sweep(rng.random(100).tolist(), [True, False] * 50, groups) for _ in range(60)]
    assert np.mean([s.best.adversarial_abstain - s.best.false_abstain for s in swept]) > 0.08
    assert abs(np.mean([s.held_out.discrimination.value for s in swept])) < 0.03


def test_one_large_group_does_not_narrow_the_auc():
    rng = np.random.default_rng(0)
    confidences, answerable = rng.random(990).tolist(), [True, False] * 495
    even = sweep(confidences, answerable, [str(index // 99) for index in range(990)]).auc
    uneven = sweep(confidences, answerable, [str(max(89, index // 10)) for index in range(990)]).auc
    assert uneven.high - uneven.low > 3 * (even.high - even.low)


def test_no_sweep_without_both_kinds_of_item():
    assert sweep([0.1, 0.9], [True, True], ["a", "b"]) is None
