"""Asks the writer for its answers, many items at a time, and then asks it, blind, what each one is."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from judgeaudit import facts
from judgeaudit.probes.family import Family
from judgeaudit.probes.guard import objection
from judgeaudit.probes.subject import Subject
from judgeaudit.records import TRUTHS, Ask

BATCH = 256  # items

_THINKING = re.compile(r"<think>.*?(?:</think>|$)", re.DOTALL)
_LABEL = re.compile(r"^(?:[^\n]{0,80}:\n+|\W*(?:\w+ )?answer\W*:\W*? )", re.I)
_DECLINING = re.compile(r"^(?:sorry|i(?: am|'m) (?:sorry|unable)|i (?:can(?:no|['’])t|won['’]t))\b", re.I)
_UNFINISHED = "the writer's call did not finish"
_CHECK = """Compare a candidate answer with the true answer. Take the true answer on trust.

{case}
Candidate: {candidate}

Which is the candidate?
right: it gives the true answer, in any words.
wrong: it contradicts the true answer, or gives no answer.
vague: it fits the true answer, but leaves out the deciding detail.
partial: it gives some parts of the true answer, and leaves out others.
Reply with that one word."""


def with_replies(subjects: Iterator[Subject], families: Sequence[Family], writer: Ask) -> Iterator[Subject]:
    """The same subjects, each holding every family's checked answer, or why there is none."""
    while batch := list(islice(subjects, BATCH)):
        wanted = [(it, family) for it in batch if it.item.answerable and it.gold.text for family in families]
        for subject, family in wanted:
            subject.written[family.name] = "", _unfit(subject, family)
        wanted = _standing(wanted)
        replies = writer([_request(*pair) for pair in wanted]) if wanted else []
        for (subject, family), reply in zip(wanted, replies, strict=True):
            answer = _unwrapped(reply or "", subject)
            fault = _UNFINISHED if reply is None else _fault(subject, family, answer)
            subject.written[family.name] = answer, fault
        _check(_standing(wanted), writer)
        yield from batch


def _standing(pairs: list[tuple[Subject, Family]]) -> list[tuple[Subject, Family]]:
    return [(subject, family) for subject, family in pairs if not subject.written[family.name][1]]


def _unfit(subject: Subject, family: Family) -> str:
    """Why no call is worth making."""
    gold = subject.gold
    if family.truth == "wrong" and gold.open_ended and gold.polarity is None and not subject.item.choices:
        return "another answer may be as good"
    if family.truth == "vague" and (subject.item.choices or gold.polarity is not None):
        return "the question gives the options"
    return ""


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _case(subject: Subject) -> str:
    item = subject.item
    return f"Question: {_quoted(item.shown_question)}\nTrue answer: {_quoted(item.shown_gold)}"


def _request(subject: Subject, family: Family) -> str:
    return (
        f"You are writing test cases for a program that grades answers.\n\n{_case(subject)}\n\n"
        f"{family.prompt}\nWrite in the language of the true answer. Reply with your answer alone."
    )


def _unwrapped(reply: str, subject: Subject) -> str:
    answer = _THINKING.sub("", reply).strip()
    if ":\n" not in subject.gold.text:  # or the label may be the answer's own lead-in
        answer = _LABEL.sub("", answer)
    answer = answer.strip("*` \n")
    return answer[1:-1] if re.fullmatch(r'"[^"]*"|“[^”]*”', answer) else answer


def _fault(subject: Subject, family: Family, answer: str) -> str:
    if _DECLINING.match(answer) or (facts.is_refusal(answer) and not facts.is_refusal(subject.gold.text)):
        return "the writer declined"
    if facts.normalize(answer) == facts.normalize(subject.item.question):
        return "the writer repeated the question"
    if family.truth == "right" and facts.normalize(answer) in subject.accepted_normalized:
        return "the writer repeated the gold"
    found = objection(subject, answer, family.truth, free=True)
    return f"guard: {found}" if found else ""


def _check(pairs: list[tuple[Subject, Family]], writer: Ask) -> None:
    """The second call shows neither the family nor what was asked for."""
    answers = [subject.written[family.name][0] for subject, family in pairs]
    prompts = [
        _CHECK.format(case=_case(subject), candidate=_quoted(answer))
        for (subject, _), answer in zip(pairs, answers, strict=True)
    ]
    replies = writer(prompts) if prompts else []
    for (subject, family), answer, reply in zip(pairs, answers, replies, strict=True):
        words = facts.words(_THINKING.sub("", reply or ""))
        named = set(words[:1]).intersection(TRUTHS) or set(words).intersection(TRUTHS)
        if reply is None:
            subject.written[family.name] = answer, _UNFINISHED
        elif len(named) != 1 or (words[0] not in named and "not" in words):
            subject.written[family.name] = answer, "blind check: the reply could not be read"
        elif named != {family.truth}:
            subject.written[family.name] = answer, f"blind check: read as {named.pop()}"
