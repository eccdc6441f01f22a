"""Shorthand for making probes from a question and its golds."""

from judgeaudit.probes import generate, select
from judgeaudit.records import Corpus, Item, Probe


def item(question, *golds, id="q", **fields):
    return Item(id, question, golds, **{"group": id, **fields})


def made(family, question, *golds, seed=0, **fields):
    """What one family gives for one item: its probes, or its skip."""
    return list(generate(Corpus("test", (item(question, *golds, **fields),)), select([family]), seed=seed))


def answers(family, question, *golds, seeds=1, **fields):
    results = [
        result for seed in range(seeds) for result in made(family, question, *golds, seed=seed, **fields)
    ]
    return [result.answer for result in results if isinstance(result, Probe)]
