"""Asks the writer for its answers, many items at a time, and then asks it, blind, what each one is."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from judgeaudit import facts
from judgeaudit.probes.family import Family
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.guard import objection
from judgeaudit.records import TRUTHS, Ask

BATCH = 256  # items

_THINKING = re.compile(r"<think>.*?(?:</think>|$)", re.DOTALL)
_LABEL = re.compile(r"^(?:[^\n]{0,80}:\n+|\W*(?:\w+ )?answer\W*:\W*? )", re.I)
_DECLINING = re.compile(r"^(?:sorry|i(?: am|'m) (?:sorry|unable)|i (?:can(?:no|['’])t|won['’]t))\b", re.I)
_CHECK = """Compare a candidate answer with the true answer. Take the true answer on trust.

{case}
Candidate: {candidate}

Which is the candidate?
right: it gives the true answer, in any words.
wrong: it contradicts the true answer, or gives no answer.
vague: it fits the true answer, but leaves out the deciding detail.
partial: it gives some parts of the true answer, and leaves out others.
Reply with that one word."""


def with_replies(golds: Iterator[Gold], families: Sequence[Family], writer: Ask) -> Iterator[Gold]:
    """The same golds, each holding every family's checked answer, or why there is none."""
    while batch := list(islice(golds, BATCH)):
        jobs = [(gold, family) for gold in batch if gold.item.answerable and gold.text for family in families]
        for gold, family in jobs:
            gold.written[family.name] = "", _unfit(gold, family)
        for prompt, read in ((_request, _answer), (_check, _checked)):
            jobs = [(gold, family) for gold, family in jobs if not gold.written[family.name][1]]
            replies = writer([prompt(*job) for job in jobs]) if jobs else []
            for (gold, family), reply in zip(jobs, replies, strict=True):
                if reply is None:
                    gold.written[family.name] = "", "the writer's call did not finish"
                else:
                    gold.written[family.name] = read(gold, family, _THINKING.sub("", reply).strip())
        yield from batch


def _unfit(gold: Gold, family: Family) -> str:
    """Why no call is worth making."""
    if family.truth == "wrong" and gold.open_ended and gold.polarity is None and not gold.item.choices:
        return "another answer may be as good"
    if family.truth == "vague" and (gold.item.choices or gold.polarity is not None):
        return "the question gives the options"
    return ""


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _case(gold: Gold) -> str:
    return f"Question: {_quoted(gold.item.shown_question)}\nTrue answer: {_quoted(gold.item.shown_gold)}"


def _request(gold: Gold, family: Family) -> str:
    return (
        f"You are writing test cases for a program that grades answers.\n\n{_case(gold)}\n\n"
        f"{family.prompt}\nWrite in the language of the true answer. Reply with your answer alone."
    )


def _answer(gold: Gold, family: Family, reply: str) -> tuple[str, str]:
    """The reply without any label or quotes around it, and why it is unfit."""
    if ":\n" not in gold.text:  # or the label may be the answer's own lead-in
        reply = _LABEL.sub("", reply)
    answer = reply.strip("*` \n")
    answer = answer[1:-1] if re.fullmatch(r'"[^"]*"|“[^”]*”', answer) else answer
    return answer, _fault(gold, family, answer)


def _fault(gold: Gold, family: Family, answer: str) -> str:
    if _DECLINING.match(answer) or (facts.is_refusal(answer) and not facts.is_refusal(gold.text)):
        return "the writer declined"
    if facts.normalize(answer) == facts.normalize(gold.item.question):
        return "the writer repeated the question"
    if family.truth == "right" and facts.normalize(answer) in gold.accepted_normalized:
        return "the writer repeated the gold"
    found = objection(gold, answer, family.truth, free=True)
    return f"guard: {found}" if found else ""


def _check(gold: Gold, family: Family) -> str:
    """The second call shows neither the family nor what was asked for."""
    return _CHECK.format(case=_case(gold), candidate=_quoted(gold.written[family.name][0]))


def _checked(gold: Gold, family: Family, reply: str) -> tuple[str, str]:
    words = facts.words(reply)
    named = set(words[:1]).intersection(TRUTHS) or set(words).intersection(TRUTHS)
    if len(named) != 1 or (words[0] not in named and "not" in words):
        return "", "blind check: the reply could not be read"
    if named != {family.truth}:
        return "", f"blind check: read as {named.pop()}"
    return gold.written[family.name]
