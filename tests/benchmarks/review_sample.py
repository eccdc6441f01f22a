"""Coverage and width of the estimated ceiling, with the public error list standing in for the reviewer."""

import random
from collections import Counter
from dataclasses import replace
from statistics import fmean

from judgeaudit.formats import read_corpus, read_corrections, read_results
from judgeaudit.gold.check import check_key
from judgeaudit.records import Flag
from judgeaudit.review.gold_sample import interleave, stratify
from judgeaudit.stats.finite import Stratum, sample_rate, stratified_rate
from judgeaudit.store import Store
from tests.real_data import real

TRIALS = 2000
REVIEWS = 150


def stratified(strata, errors, reviews, seed):
    sample = interleave(strata, seed)[:reviews]
    sizes, drawn = Counter(strata.values()), Counter(strata[id] for id in sample)
    sound = Counter(strata[id] for id in sample if id not in errors)
    return stratified_rate([Stratum(sizes[name], drawn[name], sound[name]) for name in sizes])


def plain(ids, errors, reviews, seed):
    sample = random.Random(seed).sample(ids, reviews)
    return sample_rate(sum(id not in errors for id in sample), reviews, len(ids))


def simulate(ids, errors, ranking, reviews, trials=TRIALS):
    """Coverage, mean error, and the share by which the interval is narrower than a plain sample's."""
    truth = (len(ids) - len(errors)) / len(ids)
    ours = [stratified(stratify(ids, ranking(seed)), errors, reviews, seed) for seed in range(trials)]
    theirs = [plain(ids, errors, reviews, seed) for seed in range(trials)]
    return (
        fmean(rate.low <= truth <= rate.high for rate in ours),
        fmean(rate.value for rate in ours) - truth,
        1 - fmean(rate.high - rate.low for rate in ours) / fmean(rate.high - rate.low for rate in theirs),
    )


def main():
    corpus = read_corpus(real("locomo/locomo10.json"))
    known = read_corrections(real("locomo/errors_dev.json"), corpus)
    errors = {correction.item_id for correction in known if correction.action == "broken"}
    groups = {corpus.by_id[id].group for id in errors}
    runs = sorted(real("results/mem0_locomo.json").parent.glob("full_context_*.json"))
    systems = [system for path in runs for system in read_results(path, corpus)]
    labelled = replace(corpus, items=tuple(item for item in corpus.items if item.group in groups))
    ids = [item.id for item in labelled.items if item.answerable]
    with Store.memory() as store:
        alone, helped = check_key(store, labelled), check_key(store, labelled, systems)
    everything = [Flag(id, 1, "", "") for id in ids]
    cases = {
        "detectors alone": (lambda _: alone, REVIEWS),
        "with four systems' answers": (lambda _: helped, REVIEWS),
        "random ranking": (lambda seed: random.Random(seed).sample(everything, len(ids)), REVIEWS),
        "no flags": (lambda _: [], REVIEWS),
        "detectors alone, stopped early": (lambda _: alone, REVIEWS // 2),
        "detectors alone, fewest allowed": (lambda _: alone, 30),
    }
    print(f"{len(errors)} errors among {len(ids)} items; {TRIALS} draws each")
    for name, (ranking, reviews) in cases.items():
        coverage, bias, narrower = simulate(ids, errors, ranking, reviews)
        print(
            f"{name:32} {reviews:3} reviews  coverage {coverage:.1%}  narrower {narrower:+.1%}  "
            f"bias {100 * bias:+.2f} points"
        )


if __name__ == "__main__":
    main()
