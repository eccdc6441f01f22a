"""Are probes what they claim? Scores a blind, model-labelled read of 400 of them.

`python -m tests.benchmarks.probe_read SEED` prints a sheet to label, which shows no family, truth or note.
The reader gets only that sheet and the definitions of the four truths, and is asked to be exacting.
`probe_read_labels.tsv` holds the labels of one such sheet: its seed, then for each probe a digest of what was
shown, the truth that the reader saw in it (or `unsure`), and whether a real system might have written it.
"""

import csv
import hashlib
import sys
from collections import defaultdict
from itertools import zip_longest
from pathlib import Path
from random import Random

from judgeaudit import probes
from judgeaudit.formats import read_corpus
from judgeaudit.records import Probe
from tests.real_data import real

CORPORA = ("locomo/locomo10.json", "longmemeval/questions.json", "human/evouna_nq.json")
LABELS = Path(__file__).with_name("probe_read_labels.tsv")
SIZE = 400


def in_turn(lists):
    return [each for row in zip_longest(*lists) for each in row if each]


def draw(seed):
    """Families take turns, and within a family so do the corpora. Gives (probe, digest, what is shown)."""
    chance, pools = Random(seed), defaultdict(lambda: defaultdict(list))
    for name in CORPORA:
        corpus = read_corpus(real(name))
        for probe in probes.generate(corpus, probes.FAMILIES, seed=seed):
            if isinstance(probe, Probe):
                pools[probe.family][name].append((corpus, probe))
    shuffled = [[chance.sample(pool, len(pool)) for pool in family.values()] for family in pools.values()]
    drawn = in_turn(map(in_turn, shuffled))[:SIZE]
    for corpus, probe in chance.sample(drawn, len(drawn)):
        item = corpus.by_id[probe.item_id]
        evidence = " | ".join(corpus.evidence_text(item).splitlines())[:700]
        shown = (
            f"Q: {item.question}\nGold: {item.shown_gold}\nEvidence: {evidence or '-'}\nA: {probe.answer!r}"
        )
        yield probe, hashlib.sha256(shown.encode()).hexdigest()[:6], shown


def score():
    with LABELS.open(encoding="utf-8") as file:
        seed = int(file.readline().split()[-1])
        labels = {row["digest"]: row for row in csv.DictReader(file, delimiter="\t")}
    read = defaultdict(list)
    for probe, digest, _ in draw(seed):
        if digest not in labels:
            raise SystemExit("The probes have changed since they were read. Draw and label a new sheet.")
        marks = labels[digest]["truth"] == probe.truth, labels[digest]["natural"] == "y"
        for group in (probe.family, "(wrong)" if probe.truth == "wrong" else "(others)", "(all)"):
            read[group].append(marks)
    print("Targets: 99% of wrong probes and 97% of the others true to their label; 90% natural")
    for group, marks in sorted(read.items()):
        true, natural = map(sum, zip(*marks, strict=True))
        print(f"{group:20} {len(marks):4} read {true:4} true {natural:4} natural")


if __name__ == "__main__":
    if sys.argv[1:]:
        print(*(f"[{digest}]\n{shown}" for _, digest, shown in draw(int(sys.argv[1]))), sep="\n\n")
    else:
        score()
