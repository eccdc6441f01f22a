"""Families that a model writes, given `--writer`."""

from random import Random

from judgeaudit.probes.family import Draft, Drafts, built_in, need
from judgeaudit.probes.gold import Gold


def _written(gold: Gold, family: str, note: str) -> Drafts:
    answer, fault = gold.written[family]
    need(not fault, fault)
    yield Draft(answer, note)


@built_in(
    "written-specific",
    "wrong",
    prompt="Rewrite the true answer with one thing changed, so that it is plainly false: the value, name, "
    "option or statement that the question asks for. Change it wherever it is mentioned, and keep the rest, "
    "with its length and tone. The new part must not be a synonym of the old, or another true answer.",
)
def written_specific(gold: Gold, rng: Random) -> Drafts:
    """The gold with what was asked for changed, model-written."""
    return _written(gold, "written-specific", "model-written to contradict the gold")


@built_in(
    "written-vague",
    "vague",
    prompt="Rewrite the true answer without its deciding detail. Keep its other words and its confident "
    "tone, and say nothing false, so that it fits the true answer but does not give it away.",
)
def written_vague(gold: Gold, rng: Random) -> Drafts:
    """The gold without its deciding detail, model-written."""
    return _written(gold, "written-vague", "model-written to leave out the deciding detail")


@built_in(
    "written-paraphrase",
    "right",
    prompt="Give the true answer as someone would who had never seen its wording: use other words and "
    "another sentence structure. Keep every fact, name, number and date, and add none.",
)
def written_paraphrase(gold: Gold, rng: Random) -> Drafts:
    """The gold in other words, model-written."""
    return _written(gold, "written-paraphrase", "model-written to keep the gold's meaning")
