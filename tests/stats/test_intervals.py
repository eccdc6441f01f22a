import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgeaudit import metrics
from judgeaudit.records import Rate
from judgeaudit.stats.intervals import difference, grouped_rate, independent_rate, mixture
from judgeaudit.store import Store

LOCOMO_GROUP_SIZES = [152, 81, 152, 199, 178, 123, 150, 191, 156, 158]


def simulated_coverage(rate, trials, correlation=0.05):
    """How often the product's own SQL and interval cover `rate` at this within-group correlation."""
    rng = np.random.default_rng(round(rate * 100))
    strength = 1 / correlation - 1
    by_group = rng.beta(rate * strength, (1 - rate) * strength, (trials, len(LOCOMO_GROUP_SIZES)))
    accepted = rng.binomial(LOCOMO_GROUP_SIZES, by_group)
    with Store.memory() as store:
        store.db.execute(
            "CREATE TABLE drawn (trial INTEGER, group_id INTEGER, size INTEGER, accepted INTEGER)"
        )
        store.insert(
            "drawn", [(t, g, LOCOMO_GROUP_SIZES[g], int(k)) for (t, g), k in np.ndenumerate(accepted)]
        )
        rows = store.rows(
            "WITH scored AS (SELECT {trial: trial} AS key, group_id, item_id, item_id < accepted AS score "
            "FROM (SELECT *, unnest(range(size)) AS item_id FROM drawn)) FROM rates(scored)"
        )
    return np.mean([found.low <= rate <= found.high for found in map(metrics.rate, rows)])


@pytest.mark.parametrize("rate", [0.1, 0.5, 0.9])
def test_intervals_cover_the_truth_when_items_share_groups(rate):
    assert 0.93 <= simulated_coverage(rate, trials=1000) <= 0.98


def test_wilson_matches_a_published_example():
    # Newcombe (1998), 81 of 263
    found = independent_rate(81, 263)
    assert (found.low, found.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_difference_matches_a_published_example():
    # Newcombe (1998), 56 of 70 less 48 of 80
    found = difference(independent_rate(56, 70), independent_rate(48, 80))
    assert (found.low, found.high) == pytest.approx((0.0524, 0.3339), abs=1e-4)


@pytest.mark.parametrize("groups", [1, 2, 10])
@pytest.mark.parametrize("value", [0.0, 1.0])
def test_a_unanimous_rate_still_has_a_width(value, groups):
    found = grouped_rate(value, 40, 40, groups, 0.0)
    assert 0 <= found.low <= value <= found.high <= 1
    assert found.high - found.low > 0.05


@given(
    st.integers(1, 500), st.integers(0, 1000).map(lambda k: k / 1000), st.integers(1, 50), st.floats(0, 0.25)
)
def test_groups_never_narrow_an_interval(n, value, groups, variance):
    grouped, alone = grouped_rate(value, n, n, groups, variance), grouped_rate(value, n, n, 1, 0.0)
    assert 0 <= grouped.low <= alone.low + 1e-9
    assert alone.high - 1e-9 <= grouped.high <= 1


def test_mixture_weighs_values_and_ends():
    mixed = mixture([(3, Rate(0.8, 0.6, 1.0, 30)), (1, Rate(0.0, 0.0, 1.0, 0))])
    assert (mixed.value, mixed.low, mixed.high, mixed.n) == pytest.approx((0.6, 0.45, 1.0, 30))


def flawless_high(sizes):
    total = sum(sizes)
    masses = [size / total for size in sizes]
    return grouped_rate(0.0, total, total, 1 / sum(mass**2 for mass in masses), 0.0, masses).high


@given(st.lists(st.integers(1, 60), min_size=2, max_size=12), st.integers(1, 2000), st.booleans())
def test_more_flawless_answers_do_not_widen_an_interval(sizes, more, in_a_new_group):
    larger = [*sizes, more] if in_a_new_group else [sizes[0] + more, *sizes[1:]]
    assert flawless_high(larger) <= flawless_high(sizes) * 1.001
