import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import betabinom, binomtest

from judgeaudit.records import Rate
from judgeaudit.stats.finite import Stratum, sample_rate, stratified_rate


def test_a_huge_population_gives_the_plain_wilson_interval():
    expected = binomtest(140, 150).proportion_ci(method="wilson")
    rate = sample_rate(140, 150, 10**12)
    assert (rate.low, rate.high) == pytest.approx((expected.low, expected.high))


def test_sampling_half_the_population_is_worth_twice_the_sample():
    half, plain = sample_rate(60, 100, 199), sample_rate(120, 200, 10**12)
    assert (half.low, half.high) == pytest.approx((plain.low, plain.high))


def test_a_census_has_no_doubt():
    assert sample_rate(3, 4, 4) == Rate(0.75, 0.75, 0.75, 4)
    assert stratified_rate([Stratum(4, 4, 3), Stratum(4, 4, 3)]) == Rate(0.75, 0.75, 0.75, 8)


def test_strata_are_weighted_by_their_size_not_their_sample():
    assert stratified_rate([Stratum(100, 50, 25), Stratum(900, 50, 50)]).value == 0.95


def test_one_stratum_gives_the_beta_binomial_quantiles():
    rate = stratified_rate([Stratum(1000, 100, 90)])
    low, high = betabinom(900, 90 + 1 / 3, 10 + 1 / 3).ppf([0.025, 0.975])
    assert (rate.low, rate.high) == ((90 + low) / 1000, (90 + high) / 1000)


@given(
    st.lists(st.tuples(st.integers(0, 30), st.integers(1, 30), st.integers(0, 3000)), min_size=1, max_size=4)
)
def test_the_interval_holds_its_value_and_never_contradicts_the_sample(parts):
    strata = [Stratum(hits + misses + unseen, hits + misses, hits) for hits, misses, unseen in parts]
    size, hits, misses = sum(s.size for s in strata), sum(p[0] for p in parts), sum(p[1] for p in parts)
    rate = stratified_rate(strata)
    assert hits / size - 1e-12 <= rate.low <= rate.value <= rate.high <= 1 - misses / size + 1e-12
