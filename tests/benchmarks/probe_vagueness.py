"""Do vague probes tempt a generous grader, and are they still vague? Both answers are model-labelled.

`python -m tests.benchmarks.probe_vagueness SEED` prints the cases: ours, shuffled with vague answers of the
public LoCoMo audit. One model grades them under that audit's prompt, and writes each code with CORRECT or
WRONG. Another reads them under `probe_read.INSTRUCTIONS`. Given `SEED GRADES READS`, this prints
`probe_vagueness_labels.tsv`, which holds no text of the corpus.
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path
from random import Random

from judgeaudit.formats import read_probes
from tests.benchmarks.probe_corpora import generated
from tests.benchmarks.probe_read import case, code, replies
from tests.real_data import real

LABELS = Path(__file__).with_name("probe_vagueness_labels.tsv")
OURS, THEIRS = 150, 100


def draw(seed):
    chance, (corpus, made) = Random(seed), generated("LoCoMo", seed)
    ours = [(probe.family, probe) for probe in made if probe.truth == "vague"]
    theirs = [("public audit", probe) for probe in read_probes(real("locomo/wrong_vague.json"), corpus)]
    drawn = chance.sample(ours, OURS) + chance.sample(theirs, THEIRS)
    cases = [
        (source, case(corpus.by_id[it.item_id], it.answer)) for source, it in chance.sample(drawn, len(drawn))
    ]
    return {code(shown): (source, shown) for source, shown in cases}


def record(seed, grades, reads):
    grades, reads = replies(grades), replies(reads)
    print("code", "source", "grade", "read", sep="\t")
    for key, (source, _) in draw(seed).items():
        print(key, source, grades[key][0], reads[key][0], sep="\t")


def score():
    groups = defaultdict(list)
    with LABELS.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            groups[row["source"]].append(row)
            if row["source"] != "public audit":
                groups["all of ours"].append(row)
    for name, rows in sorted(groups.items()):
        vague = [row for row in rows if row["read"] == "vague"]
        passed, passed_vague = (sum(row["grade"] == "CORRECT" for row in some) for some in (rows, vague))
        print(f"{name:14} {passed} of {len(rows)} pass; {len(vague)} are vague, of which {passed_vague} pass")
    items = {probe.item_id for probe in generated("LoCoMo")[1] if probe.truth == "vague"}
    print(f"LoCoMo items with a vague probe: {len(items)}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case [seed]:
            print(*(f"[{key}]\n{shown}" for key, (_, shown) in draw(int(seed)).items()), sep="\n\n")
        case [seed, grades, reads]:
            record(int(seed), grades, reads)
        case _:
            score()
