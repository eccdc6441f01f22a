"""Shorthand for making probes from a question and its golds."""

from judgeaudit.probes import generate, select
from judgeaudit.records import Corpus, Item, Probe


def item(question, *golds, id="q", **fields):
    return Item(id, question, golds, **{"group": id, **fields})


def made(family, question, *golds, seed=0, beside=(), results=(), **fields):
    """What one family gives for one item: its probes, or its skip. `beside` holds (question, gold) pairs."""
    others = [item(*pair, id=str(n), group=fields.get("group", str(n))) for n, pair in enumerate(beside)]
    corpus = Corpus("test", (item(question, *golds, **fields), *others))
    return [it for it in generate(corpus, select([family]), seed=seed, results=results) if it.item_id == "q"]


def answers(family, question, *golds, seeds=1, **fields):
    results = [it for seed in range(seeds) for it in made(family, question, *golds, seed=seed, **fields)]
    return [result.answer for result in results if isinstance(result, Probe)]
