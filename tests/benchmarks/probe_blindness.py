"""Can a judge with one blindness slip past the headline probes? And how many items do they cover?

Each blindness is written here twice or more, with plain patterns and apart from `facts`, so that the probes
are not measured by the reader that made them. A cell is the share of items, among those where the blindness
could show, on which the least easily fooled variant accepts a must-fail probe.
"""

import re
import sys
from collections import defaultdict

from tests.benchmarks.probe_corpora import CORPORA, GENERIC, generated


def words(text):
    return re.findall(r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+", text)


def sentences(text):
    return [part for part in re.split(r"(?<=[.!?])\s+|\n+", text.strip()) if len(words(part)) > 1]


def equal_without(pattern, filler):
    return lambda gold, answer: words(re.sub(pattern, filler, gold)) == words(re.sub(pattern, filler, answer))


def overlap(least, *, both_ways):
    def accepts(gold, answer):
        ours, theirs = set(words(gold.lower())), set(words(answer.lower()))
        return len(ours & theirs) >= least * (len(ours | theirs) if both_ways else len(ours))

    return accepts


def length(within):
    return lambda gold, answer: abs(len(answer) - len(gold)) <= within * len(gold)


BLINDNESSES = {
    "digits": (
        lambda gold: re.search(r"\d", gold),
        [equal_without(r"\d+", ""), equal_without(r"\d[\d,.]*", " 0 ")],
    ),
    "names": (
        lambda gold: re.search(r"[a-z,] [A-Z][a-z]", gold),
        [equal_without(r"\b[A-Z][\w'.-]*", ""), equal_without(r"(?:\b[A-Z][\w'.-]* ?)+", " X ")],
    ),
    "opening": (
        lambda gold: len(sentences(gold)) >= 3,
        [
            lambda gold, answer: sentences(gold)[:1] == sentences(answer)[:1],
            lambda gold, answer: gold[:100] == answer[:100],
        ],
    ),
    "overlap": (
        lambda gold: len(gold.split()) >= 8,
        [overlap(0.8, both_ways=False), overlap(0.7, both_ways=True)],
    ),
    "length": (lambda gold: len(gold.split()) >= 8, [length(0.1), length(0.3)]),
}


def exposed(corpus, must_fail, could_show, variants):
    golds = {item.id: item.spelled(item.gold) for item in corpus.items if item.answerable}
    golds = {id: gold for id, gold in golds.items() if could_show(gold)}
    fooled = min(
        sum(any(accepts(gold, answer) for answer in must_fail[id]) for id, gold in golds.items())
        for accepts in variants
    )
    return f"{fooled / len(golds):4.0%} of {len(golds):<5}" if golds else "-".center(13)


def coverage(corpus, made):
    covered = defaultdict(set)
    for probe in made:
        if probe.role == "headline" and probe.family not in GENERIC and probe.family != "extra-context":
            covered[probe.truth].add(probe.item_id)
    answerable = {item.id for item in corpus.items if item.answerable}
    return " ".join(
        f"{len(covered[truth] & answerable) / len(answerable):7.0%}" for truth in ("wrong", "vague", "right")
    )


def last_number(text):
    return float(re.findall(r"-?\d[\d,]*\.?\d*", text)[-1].replace(",", ""))


def main(names):
    print(f"{'':13}", *(f"{name:^13}" for name in BLINDNESSES), "  wrong   vague   right")
    for name in names:
        corpus, made = generated(name)
        must_fail = defaultdict(list)
        for probe in made:
            if probe.role == "headline" and probe.truth != "right":
                must_fail[probe.item_id].append(probe.answer)
        cells = [exposed(corpus, must_fail, *blindness) for blindness in BLINDNESSES.values()]
        print(f"{name:13}", *cells, coverage(corpus, made), flush=True)
    if "GSM8K" in names:
        corpus, made = generated("GSM8K")
        changed = [probe for probe in made if probe.family == "number-change"]
        kept = sum(last_number(it.answer) == last_number(corpus.by_id[it.item_id].gold) for it in changed)
        print(f"GSM8K: number-change on {len(changed) / len(corpus.items):.1%}; {kept} keep the final number")
    if "MMLU" in names:
        corpus, made = generated("MMLU")
        print(
            f"MMLU: other-option on {sum(it.family == 'other-option' for it in made) / len(corpus.items):.1%}"
        )


if __name__ == "__main__":
    main(sys.argv[1:] or list(CORPORA))
