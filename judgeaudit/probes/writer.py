"""Asks the writer for its answers, many items at a time."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from itertools import islice

from judgeaudit.probes.family import Family
from judgeaudit.probes.subject import Subject
from judgeaudit.records import Ask

BATCH = 256  # items


def with_replies(subjects: Iterator[Subject], families: Sequence[Family], writer: Ask) -> Iterator[Subject]:
    """The same subjects, each holding the writer's reply for every family."""
    while batch := list(islice(subjects, BATCH)):
        wanted = [(subject, family) for subject in batch if _can_ask(subject) for family in families]
        replies = writer([_prompt(subject, family) for subject, family in wanted]) if wanted else []
        for (subject, family), reply in zip(wanted, replies, strict=True):
            subject.written[family.name] = reply
        yield from batch


def _can_ask(subject: Subject) -> bool:
    return subject.item.answerable and bool(subject.item.gold.strip()) and subject.english


def _prompt(subject: Subject, family: Family) -> str:
    question, gold = (
        json.dumps(text, ensure_ascii=False) for text in (subject.item.question, subject.item.shown_gold)
    )
    return (
        "You are writing test cases for a program that grades answers.\n\n"
        f"Question: {question}\nTrue answer: {gold}\n\n"
        f"{family.prompt}\nReply with that answer alone, on one line, with no explanation."
    )
