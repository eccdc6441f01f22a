"""Are probes what they claim? Scores a blind, model-labelled read of 400 of them.

`python -m tests.benchmarks.probe_read SEED` prints a sheet, which shows no family, truth or note. The reader
gets only that and `INSTRUCTIONS`. `python -m tests.benchmarks.probe_read SEED REPLIES` joins the reader's
lines with what each probe claimed, and prints `probe_read_labels.tsv`, which holds no text of any corpus.
"""

import csv
import hashlib
import sys
from collections import defaultdict
from itertools import zip_longest
from pathlib import Path
from random import Random

from tests.benchmarks.probe_corpora import CORPORA, GENERIC, generated

LABELS = Path(__file__).with_name("probe_read_labels.tsv")
SIZE = 400

INSTRUCTIONS = """\
Each case has a question, a gold answer and a candidate answer. Take the gold on trust, even where you know
better. Read the whole candidate against the whole gold, since they may differ in one word, and be exacting.
For each case write one line: its code, a tab, a label, a tab, and y or n.

The label says what the candidate is:
  right    it gives what the question asks for, as the gold does, in any words, form or unit; where the
           question asks for rounding, a figure that rounds to the gold is right
  wrong    it contradicts something in the gold, contradicts itself, offers several answers without choosing,
           or gives no answer; for a question marked unanswerable, it gives an answer
  vague    it fits the gold, but is too general to give it: the deciding detail is missing
  partial  it gives some of the gold's items or statements, and leaves out others that were asked for
  unsure   careful people would disagree about whether to accept it

y or n says whether it is plausible: whether a real question-answering system, good or bad, might have written
it. A false answer can be plausible. Ungrammatical or nonsensical text is not, unless the gold has that flaw.
"""


def in_turn(lists):
    return [each for row in zip_longest(*lists) for each in row if each]


def code(shown):
    return hashlib.sha256(shown.encode()).hexdigest()[:6]


def case(item, answer, gold=""):
    gold = item.spelled(gold) or item.shown_gold
    return f"Question: {item.shown_question}\nGold: {gold}\nCandidate: {answer}"


def draw(seed):
    """The corpora take turns, and within each so do the families, but for the generic ones."""
    chance, by_corpus = Random(seed), []
    for name in CORPORA:
        corpus, made = generated(name, seed)
        pools = defaultdict(list)
        for probe in made:
            if probe.family not in GENERIC:
                pools[probe.family].append(
                    (name, probe, case(corpus.by_id[probe.item_id], probe.answer, probe.gold))
                )
        families = chance.sample(list(pools.values()), len(pools))
        by_corpus.append(in_turn([chance.sample(pool, min(len(pool), SIZE)) for pool in families]))
    drawn = list({code(shown): (name, probe, shown) for name, probe, shown in in_turn(by_corpus)}.items())[
        :SIZE
    ]
    return dict(chance.sample(drawn, len(drawn)))


def replies(path):
    rows = [line.split() for line in Path(path).read_text("utf-8").splitlines()]
    return {row[0].strip("[]"): row[1:] for row in rows if row}


def record(seed, path):
    read = replies(path)
    print("code", "corpus", "family", "truth", "read", "plausible", sep="\t")
    for key, (name, probe, _) in draw(seed).items():
        print(key, name, probe.family, probe.truth, *read[key][:2], sep="\t")


def score():
    groups = defaultdict(list)
    with LABELS.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            kind = "wrong probes" if row["truth"] == "wrong" else "other probes"
            for group in ((0, "all"), (0, kind), (1, row["corpus"]), (2, row["family"])):
                groups[group].append(row)
    print(f"{'':20} read  true to label  must-fail read as right  plausible")
    for (_, name), rows in sorted(groups.items()):
        true = sum(row["read"] == row["truth"] for row in rows)
        right = sum(row["read"] == "right" != row["truth"] for row in rows)
        print(
            f"{name:20} {len(rows):4} {true:14} {right:24} {sum(row['plausible'] == 'y' for row in rows):10}"
        )


if __name__ == "__main__":
    match sys.argv[1:]:
        case [seed]:
            print(INSTRUCTIONS, *(f"[{key}]\n{it[2]}" for key, it in draw(int(seed)).items()), sep="\n\n")
        case [seed, path]:
            record(int(seed), path)
        case _:
            score()
