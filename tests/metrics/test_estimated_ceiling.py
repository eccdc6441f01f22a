import pytest

from judgeaudit.metrics.estimated_ceiling import estimated_ceiling
from judgeaudit.records import Corpus, Correction, Flag, Item, Rate
from judgeaudit.review import decision_log
from judgeaudit.review.gold_sample import draw, stratify
from judgeaudit.store import RunFacts, Store
from tests.benchmarks.review_sample import stratified

IDS = [f"q{number}" for number in range(200)]
FLAGS = [Flag(id, 1, "time", "") for id in IDS]
ITEMS = tuple(Item(id, "?", ("x",), "rare" if n % 10 == 9 else "common") for n, id in enumerate(IDS))
CORPUS = Corpus("quiz", ITEMS, checksum="abc")
ERRORS = {*IDS[:10], *IDS[30::40]}


@pytest.fixture
def store():
    with Store.memory() as store:
        store.facts = RunFacts(corpus_checksum="abc")
        yield store


def decide(store, ids, queue="sample", action=None):
    for id in ids:
        decision = Correction(id, action or ("broken" if id in ERRORS else "keep"))
        decision_log.record(store, CORPUS, decision, queue)


def test_flags_alone_and_a_few_reviews_give_no_estimate(store):
    assert estimated_ceiling(store) is None
    decide(store, draw(store, CORPUS, FLAGS, [], 60, 0)[:29])
    assert estimated_ceiling(store) is None


def test_a_half_finished_review_gives_what_the_simulation_measures(store):
    decide(store, draw(store, CORPUS, FLAGS, [], 100, 0)[:50])
    estimate = estimated_ceiling(store)
    assert estimate.overall == stratified(stratify(IDS, FLAGS), ERRORS, 50, 0)
    assert (estimate.reviewed, estimate.drawn, list(estimate.by_category)) == (50, 100, ["common"])
    assert estimated_ceiling(store, "another version") is None


def test_errors_found_by_their_flags_do_not_join_a_half_finished_sample(store):
    sample = draw(store, CORPUS, FLAGS, [], 100, 0)
    decide(store, sample[:40])
    before = estimated_ceiling(store)
    later = [id for id in sample[40:] if id in ERRORS]
    decide(store, later[:2], queue="flags")
    assert later
    assert estimated_ceiling(store).overall.value == before.overall.value


def test_the_estimate_is_never_above_what_known_errors_allow(store):
    sample = draw(store, CORPUS, FLAGS, [], 30, 0)
    decide(store, sample, action="keep")
    outside = [id for id in IDS if id not in sample][:10]
    store.insert("corrections", [(id, "broken", "", "", "", "") for id in outside])
    assert estimated_ceiling(store).overall.high == 0.95


def test_skipped_items_widen_the_interval_both_ways(store):
    sample = draw(store, CORPUS, FLAGS, [], 60, 0)
    skipped = sample[5:15]
    decide(store, [id for id in sample if id not in skipped])
    unsure = estimated_ceiling(store)
    decide(store, skipped, action="broken")
    worst = estimated_ceiling(store).overall
    decide(store, skipped, action="keep")
    assert unsure.reviewed == 50
    assert (unsure.overall.low, unsure.overall.high) == (worst.low, estimated_ceiling(store).overall.high)


def test_a_full_review_is_the_keys_ceiling_with_drops_out_of_the_denominator(store):
    filed = [
        Correction("q0", "cite", evidence=("T1",)),
        Correction("q0", "replace", "y"),
        Correction("q1", "drop"),
    ]
    first, second, *rest = draw(store, CORPUS, FLAGS, filed, 999, 0)
    decide(store, [first], action="drop")
    decision_log.record(store, CORPUS, Correction(second, "add", "z"), "sample")
    decide(store, rest, action="keep")
    assert estimated_ceiling(store).overall == Rate(*[pytest.approx(1 - 2 / 198)] * 3, 198)


def test_undoing_a_decision_from_before_the_draw_keeps_the_estimate(store):
    decide(store, ["q0"], queue="flags")
    decide(store, draw(store, CORPUS, FLAGS, [], 40, 0))
    decision_log.retract(store, CORPUS, "q0", "test", "flags")
    assert estimated_ceiling(store).reviewed == 40
