"""Scores the flags on 29 MMLU subjects, from 14 models' answers, against MMLU-Redux's labels by people."""

import csv
from collections import Counter
from itertools import groupby

from judgeaudit.formats import read_corpus, read_results
from judgeaudit.gold.check import check_key
from judgeaudit.store import Store
from tests.benchmarks.gold_errors import precision_by_band
from tests.real_data import real


def average_precision(scores, errors):
    """Averaged over every order of the items that tie."""
    total = seen = found = 0
    for _, tied in groupby(sorted(scores, key=scores.get, reverse=True), scores.get):
        wrong = [id in errors for id in tied]
        size, hits = len(wrong), sum(wrong)
        others = (hits - 1) / max(size - 1, 1)
        total += sum(hits / size * (found + 1 + at * others) / (seen + at + 1) for at in range(size))
        seen, found = seen + size, found + hits
    return total / found


def plain_vote(corpus, systems):
    """Votes for the best rival, less votes for the key."""
    votes = {item.id: Counter() for item in corpus.items}
    for answer in (answer for system in systems for answer in system.answers if answer.text):
        votes[answer.item_id][answer.text] += 1
    keyed = {item.id: votes[item.id].pop(item.gold, 0) for item in corpus.items}
    return {id: max(votes[id].values(), default=0) - keyed[id] for id in votes}


def mmlu():
    corpus = read_corpus(real("mmlu/items.jsonl"))
    return corpus, read_results(real("mmlu/answers_14_models.csv"), corpus)


def main():
    corpus, systems = mmlu()
    with real("mmlu/labels.csv").open(encoding="utf-8", newline="") as file:
        labels = {row["id"]: row for row in csv.DictReader(file)}
    defects = {id for id in labels if labels[id]["error_type"] != "ok"}
    wrong_keys = {id for id in labels if labels[id]["error_type"] == "wrong_groundtruth"}
    with Store.memory() as store:
        flags = check_key(store, corpus, systems)
    ours = dict.fromkeys(corpus.by_id, 0) | {flag.item_id: flag.score for flag in flags}
    vote = plain_vote(corpus, systems)

    def compared(subjects, errors):
        ids = [item.id for item in corpus.items if item.category in subjects]
        if errors.isdisjoint(ids):
            return None
        return tuple(average_precision({id: scores[id] for id in ids}, errors) for scores in (ours, vote))

    subjects = sorted({item.category for item in corpus.items})
    halves = {"all subjects": subjects, "every other one": subjects[::2], "the rest": subjects[1::2]}
    for name, errors in (("any defect", defects), ("wrong keys", wrong_keys)):
        for half, among in halves.items():
            print(
                "{}, {}: average precision {:.3f}, the vote's {:.3f}".format(
                    name, half, *compared(among, errors)
                )
            )
        each = [pair for subject in subjects if (pair := compared([subject], errors))]
        print(
            f"{name}: no worse than the vote on {sum(a >= b - 1e-9 for a, b in each)} of {len(each)} subjects"
        )
    print(precision_by_band(flags, defects))
    proposed = [flag for flag in flags if flag.proposed_gold]
    print(f"{len(proposed)} proposals, {sum(flag.item_id in wrong_keys for flag in proposed)} on wrong keys")


if __name__ == "__main__":
    main()
