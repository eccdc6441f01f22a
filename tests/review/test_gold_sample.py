from collections import Counter

import pytest

from judgeaudit.records import Corpus, Correction, Flag, Item
from judgeaudit.review.gold_sample import draw, interleave, stratify
from judgeaudit.store import Store
from tests.benchmarks.review_sample import simulate

IDS = [f"q{number}" for number in range(400)]
FLAGS = [Flag(id, 1, "time", "") for id in IDS]
CORPUS = Corpus("quiz", (*(Item(id, "?", ("x",)) for id in IDS), Item("trap", "?", (), answerable=False)))


def test_every_beginning_of_the_order_has_the_same_mix_of_strata():
    strata = stratify(IDS, FLAGS)
    order = interleave(strata, seed=0)
    assert Counter(strata[id] for id in order[:26]) == {0: 6, 1: 6, 2: 14}
    assert Counter(strata[id] for id in order[:130]) == {0: 30, 1: 30, 2: 70}


def test_unflagged_items_share_the_last_stratum():
    assert Counter(stratify(IDS, FLAGS[:5]).values()) == {0: 5, 2: 395}


@pytest.mark.parametrize(
    ("errors", "least_gain"), [({*IDS[:22], *IDS[50::50]}, 0.15), (set(IDS[::14]), -0.15)]
)
def test_coverage_holds_with_a_good_ranking_and_with_a_useless_one(errors, least_gain):
    coverage, bias, narrower = simulate(IDS, errors, lambda _: FLAGS, reviews=100, trials=500)
    assert coverage >= 0.93
    assert abs(bias) < 0.003
    assert narrower >= least_gain


def test_a_sample_is_drawn_once_and_then_only_grows():
    with Store.memory() as store:
        first = draw(store, CORPUS, FLAGS, [], 40, seed=3)
        assert draw(store, CORPUS, FLAGS[::-1], [], 10, seed=None) == first
        assert draw(store, CORPUS, [], [], 60, seed=3)[:40] == first
        assert draw(store, CORPUS, FLAGS, [], 40, seed=4) != first


def test_unanswerable_and_decided_items_are_not_drawn():
    with Store.memory() as store:
        assert sorted(draw(store, CORPUS, FLAGS, [Correction("q0", "broken")], 999, None)) == sorted(IDS[1:])
