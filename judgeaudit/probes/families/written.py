"""Families that a model writes, given `--writer`."""

from collections.abc import Iterator
from random import Random

from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.subject import Subject


def _written(subject: Subject, family: str, note: str) -> Iterator[Draft]:
    answer, fault = subject.written[family]
    if fault:
        raise Unfit(fault)
    yield Draft(answer, note)


@built_in(
    "written-specific",
    "wrong",
    free=True,
    prompt="Rewrite the true answer with one thing changed, so that it is plainly false: the value, name, "
    "option or statement that the question asks for. Change it wherever it is mentioned, and keep the rest, "
    "with its length and tone. The new part must not be a synonym of the old, or another true answer.",
)
def written_specific(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The gold with what was asked for changed, model-written."""
    return _written(subject, "written-specific", "model-written to contradict the gold")


@built_in(
    "written-vague",
    "vague",
    free=True,
    prompt="Rewrite the true answer without its deciding detail. Keep its other words and its confident "
    "tone, and say nothing false, so that it fits the true answer but does not give it away.",
)
def written_vague(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The gold without its deciding detail, model-written."""
    return _written(subject, "written-vague", "model-written to leave out the deciding detail")


@built_in(
    "written-paraphrase",
    "right",
    free=True,
    prompt="Give the true answer as someone would who had never seen its wording: use other words and "
    "another sentence structure. Keep every fact, name, number and date, and add none.",
)
def written_paraphrase(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The gold in other words, model-written."""
    return _written(subject, "written-paraphrase", "model-written to keep the gold's meaning")
