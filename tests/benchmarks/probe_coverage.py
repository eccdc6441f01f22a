"""Coverage and speed of the probe families on three corpora: `python -m tests.benchmarks.probe_coverage`."""

import time
from collections import defaultdict

from judgeaudit.formats import read_corpus
from judgeaudit.probes import FAMILIES, generate
from judgeaudit.records import Probe
from tests.real_data import real

CORPORA = {
    "LoCoMo": "locomo/locomo10.json",
    "LongMemEval": "longmemeval/questions.json",
    "EVOUNA NQ": "human/evouna_nq.json",
}
GENERIC = {family.name for family in FAMILIES if family.generic}


def coverage(corpus, probes):
    """The shares of answerable items with both a wrong and a right probe, and with a vague one."""
    truths = defaultdict(set)
    for probe in probes:
        if probe.family not in GENERIC:
            truths[probe.item_id].add(probe.truth)
    found = [truths[item.id] for item in corpus.items if item.answerable]
    both = sum({"wrong", "right"} <= item for item in found)
    return both / len(found), sum("vague" in item for item in found) / len(found)


def main():
    for name, file in CORPORA.items():
        corpus = read_corpus(real(file))
        start = time.process_time()
        probes = [probe for probe in generate(corpus, FAMILIES) if isinstance(probe, Probe)]
        seconds = time.process_time() - start
        both, vague = coverage(corpus, probes)
        undenied, _ = coverage(corpus, [probe for probe in probes if probe.family != "negation"])
        print(
            f"{name}: wrong and right {both:.1%} (target 95%; {undenied:.1%} without negation), "
            f"vague {vague:.1%} (target 85%); {len(probes):,} probes in {seconds:.1f} s of CPU"
        )


if __name__ == "__main__":
    main()
