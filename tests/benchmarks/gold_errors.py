"""Scores the ranking of flags against the public audit's error list for five LoCoMo conversations.

No weight is fitted, so there is nothing to leave out; but the rules were developed on these conversations.
Given the flags file of a `gold check`, as after a verifier has run, it scores that file.
"""

import json
import sys
import time
from dataclasses import replace
from itertools import pairwise

from judgeaudit.formats import read_corpus, read_results, read_rows
from judgeaudit.gold.check import check_key
from judgeaudit.gold.ranking import LIKELY, STRONG
from judgeaudit.records import Flag
from judgeaudit.store import Store
from tests.real_data import real

SYSTEMS = ("gpt-4.1-mini-cot", "gpt-4.1-mini-memos", "gpt-4o-mini-cot", "gpt-4o-mini-memos")


def locomo():
    return read_corpus(real("locomo/locomo10.json"))


def labelled():
    """The conversations on the error list, their broken items, and the right turns for wrong citations."""
    corpus = locomo()
    groups = list(corpus.conversations)
    errors, citations = set(), {}
    for row in json.loads(real("locomo/errors_dev.json").read_text("utf-8")):
        _, conversation, number = row["question_id"].split("_")
        item_id = f"{groups[int(conversation)]}:{number.removeprefix('qa')}"
        if row["error_type"] == "WRONG_CITATION":
            citations[item_id] = row["correct_evidence"]
        else:
            errors.add(item_id)
    listed = {corpus.by_id[item_id].group for item_id in errors}
    return (
        replace(corpus, items=tuple(item for item in corpus.items if item.group in listed)),
        errors,
        citations,
    )


def full_context_runs():
    corpus = locomo()
    return [
        run for name in SYSTEMS for run in read_results(real(f"results/full_context_{name}.json"), corpus)
    ]


def ranking_quality(flags, items, errors):
    """Average precision, and the share of errors in the top tenth. An error with no flag is never found."""
    answerable = {item.id for item in items if item.answerable}
    ranked = [flag.item_id for flag in flags if flag.item_id in answerable]
    places = [place for place, item_id in enumerate(ranked, 1) if item_id in errors]
    total = len(errors & answerable)
    precision = sum(found / place for found, place in enumerate(places, 1)) / total
    return precision, sum(place <= len(answerable) / 10 for place in places) / total


def precision_by_band(flags, errors):
    bands = []
    for above, least in pairwise((2, 0.7, STRONG, LIKELY, 0.1, 0)):
        within = [flag.item_id in errors for flag in flags if least <= flag.score < above]
        bands.append(f"from {least}: {sum(within)} of {len(within)}")
    return "  errors by score: " + "; ".join(bands)


def right_turns(flags, corpus, citations):
    """How many get, as their first proposed turn, one that the list adds (or keeps, where it adds none)."""
    right = 0
    for flag in flags:
        if flag.proposed_evidence and (turns := citations.get(flag.item_id)):
            added = set(turns) - set(corpus.by_id[flag.item_id].evidence)
            right += flag.proposed_evidence[0] in (added or turns)
    return right


def show(name, flags, corpus, errors):
    precision, top = ranking_quality(flags, corpus.items, errors)
    print(f"{name}: average precision {precision:.3f}, {top:.0%} of {len(errors)} errors in the top tenth")
    answerable = {item.id for item in corpus.items if item.answerable}
    print(precision_by_band([flag for flag in flags if flag.item_id in answerable], errors))
    for group in dict.fromkeys(item.group for item in corpus.items):
        items = [item for item in corpus.items if item.group == group]
        print("  {}: {:.2f}, {:.0%}".format(group, *ranking_quality(flags, items, errors)))


def score_file(path):
    flags = [Flag(row["item_id"], float(row["score"]), row["kind"], "") for row in read_rows(path)]
    show(path, flags, *labelled()[:2])


def main():
    with Store.memory() as store:
        whole, runs = locomo(), full_context_runs()
        start = time.process_time()
        check_key(store, whole, runs)
        print(f"all of LoCoMo with four systems: {time.process_time() - start:.1f} s of CPU")
        corpus, errors, citations = labelled()
        for name, results in (("no systems", ()), ("four systems", runs)):
            flags = check_key(store, corpus, results)
            show(name, flags, corpus, errors)
    right = right_turns(flags, corpus, citations)
    share = right / len(citations)
    print(f"right turn for {right} of {len(citations)} wrong citations: {share:.0%}")


if __name__ == "__main__":
    score_file(sys.argv[1]) if sys.argv[1:] else main()
