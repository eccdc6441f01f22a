"""How quiet the detectors are on keys with few errors, and whether errors planted in them rise to the top.

Each draw changes a figure or a name, one that the evidence states, in the golds of 5% of the items.
"""

import random
import re
from dataclasses import replace

from judgeaudit.facts import find_quantities, name_spans, write_like
from judgeaudit.formats import read_corpus
from judgeaudit.gold.check import check_key
from judgeaudit.gold.ranking import LIKELY, STRONG
from judgeaudit.store import Store
from tests.real_data import real

CORPORA = {
    "FinanceBench": "financebench/questions.jsonl",
    "SQuAD": "squad/v2_two_articles.json",
    "HotpotQA": "hotpotqa/dev_100.json",
    "CLAPNQ": "clapnq/answerable.jsonl",
    "XQuAD, German": "squad/xquad.de.json",
    "XQuAD, Chinese": "squad/xquad.zh.json",
    "GSM8K": "gsm8k/test.jsonl",
}
SEEDS = range(100, 110)
_PLAIN = re.compile(r"\d[\d,]*(?:\.\d+)?")


def stated(item, corpus):
    """The gold's figures and names that the evidence has and the question lacks. A solution's last figure."""
    figures = [it.number for it in find_quantities(item.gold, years=True) if _PLAIN.fullmatch(it.number.text)]
    evidence = corpus.evidence_text(item).replace(",", "")
    if not evidence:
        return figures[-1:]
    numerals = set(_PLAIN.findall(evidence))
    spans = [it for it in figures if it.text.replace(",", "").removesuffix(".00") in numerals]
    spans += [name for name in name_spans(item.gold) if name.text in evidence]
    return [span for span in spans if span.text not in item.question]


def wrong(span, names, rng):
    if not _PLAIN.fullmatch(span.text):
        return rng.choice([name for name in names if name not in span.text and span.text not in name])
    value = float(span.text.replace(",", ""))
    is_year = len(span.text) == 4 and 1000 <= value <= 2030
    changed = value + rng.choice((-7, -2, 1, 3)) if is_year else value * rng.choice((0.6, 0.85, 1.1, 1.3, 2))
    written = write_like(changed, span.text)
    if span.text.endswith(".00"):
        written = write_like(round(changed), span.text)
    return written if written != span.text else write_like(value + 1, span.text)


def planted(corpus, seed):
    rng = random.Random(seed)
    spans = {item.id: found for item in corpus.items if item.answerable and (found := stated(item, corpus))}
    names = sorted(
        {span.text for found in spans.values() for span in found if not _PLAIN.fullmatch(span.text)}
    )
    changed = {}
    for id in rng.sample(list(spans), len(corpus.items) // 20):
        item, span = corpus.by_id[id], rng.choice(spans[id])
        changed[id] = replace(
            item, golds=(item.gold[: span.start] + wrong(span, names, rng) + item.gold[span.end :],)
        )
    return replace(corpus, items=tuple(changed.values()))


def scores(corpus):
    with Store.memory() as store:
        return {flag.item_id: flag.score for flag in check_key(store, corpus)}


def reached(corpus, sound, seed):
    """The planted items' scores, and how many are in the top tenth. Ties count against them."""
    broken = planted(corpus, seed)
    found = dict.fromkeys(broken.by_id, 0) | scores(broken)
    everything = (sound | found).values()
    ranks = [sum(other >= score for other in everything) for score in found.values() if score]
    return list(found.values()), sum(rank <= len(corpus.items) / 10 for rank in ranks)


def row(name, *cells):
    print(f"{name:16}" + "".join(f"{cell:>11}" for cell in cells))


def main():
    row("", "items", "flagged", f"from {LIKELY}", "strongly", "planted", "top tenth", "strongly")
    for name, path in CORPORA.items():
        corpus = read_corpus(real(path))
        sound = scores(corpus)
        draws = [reached(corpus, sound, seed) for seed in SEEDS]
        found = [score for each, _ in draws for score in each]
        likely, strong = (sum(score >= least for score in sound.values()) for least in (LIKELY, STRONG))
        top = sum(count for _, count in draws) / len(found)
        sure = sum(score >= STRONG for score in found) / len(found)
        row(name, len(corpus.items), len(sound), likely, strong, len(found), f"{top:.0%}", f"{sure:.0%}")


if __name__ == "__main__":
    main()
