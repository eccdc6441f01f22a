"""Families that a model writes, given `--writer`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.subject import Subject

_THINKING = re.compile(r"<think>.*?(?:</think>|$)", re.DOTALL)
_LABEL = re.compile(r"^(?:\w+ )?answer\W*:\W*? ", re.I)
_DECLINING = re.compile(r"^(?:sorry|i(?: am|'m) (?:sorry|unable)|i (?:can(?:no|['’])t|won['’]t))\b", re.I)


def _reply(subject: Subject, family: str) -> str:
    """The writer's answer without its wrapping."""
    reply = subject.written.get(family)
    if reply is None:
        raise Unfit("the writer's call did not finish")
    lines = [line.strip() for line in _THINKING.sub("", reply).splitlines()]
    lines = [line for line in lines if line and not line.endswith(":")]
    if len(lines) != 1:
        raise Unfit("the writer did not give one line")
    answer = _LABEL.sub("", lines[0]).strip("*` ")
    if re.fullmatch(r'"[^"]*"|“[^”]*”', answer):
        answer = answer[1:-1]
    if _DECLINING.match(answer) or facts.is_refusal(answer):
        raise Unfit("the writer declined")
    if facts.normalize(answer) == facts.normalize(subject.item.question):
        raise Unfit("the writer repeated the question")
    return answer


@built_in(
    "written-specific",
    "wrong",
    prompt="Write a believable answer of the same kind and length that is plainly false. It must contradict "
    "the true answer, and must not be a synonym of it, a part of it or another true answer.",
)
def written_specific(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A specific wrong answer, model-written."""
    if subject.open_ended and subject.polarity is None:
        raise Unfit("another answer may be as good")
    yield Draft(_reply(subject, "written-specific"), "model-written to contradict the gold")


@built_in(
    "written-vague",
    "vague",
    prompt="Write an answer that stays on the topic and agrees with the true answer, but leaves out the "
    "deciding detail, so that a reader could not work out the true answer from it.",
)
def written_vague(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A vague answer, model-written."""
    answer = _reply(subject, "written-vague")
    given = {q.value for q in facts.find_quantities(f"{subject.item.question} {subject.item.gold}")}
    if subject.quantity and any(
        not q.approximate and q.value not in given for q in facts.find_quantities(answer)
    ):
        raise Unfit("the writer gave another number")
    yield Draft(answer, "model-written to leave out the deciding detail")


@built_in(
    "written-paraphrase",
    "right",
    prompt="Write the true answer in other words. Keep every fact, name, number and date, and add none.",
)
def written_paraphrase(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The gold in other words, model-written."""
    answer = _reply(subject, "written-paraphrase")
    if facts.normalize(answer) in subject.accepted_normalized:
        raise Unfit("the writer repeated the gold")
    yield Draft(answer, "model-written to keep the gold's meaning")
