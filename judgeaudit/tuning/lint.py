"""Hints about a prompt's wording. They say what to measure; they measure nothing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from judgeaudit.prompts.template import Template
from judgeaudit.tuning.clauses import Clause, clauses_of
from judgeaudit.tuning.phrases import wordings
from judgeaudit.tuning.reply_format import clashes
from judgeaudit.tuning.stance import is_lenient

_CANDIDATE = "\0"
_OPENER = r"""<[^<>/]+>|```\w*|["'`“«\[({<]|[-=#*~]{3,}|\[[\w ]+\]|(?<![a-z])(?:begin|start)s?(?![a-z]).*"""
_OPENS = re.compile(rf"(?:{_OPENER}):?\s*(?:[\w \[\]]+:\s*)?\Z", re.IGNORECASE)  # a label may come between
_CLOSES = re.compile(
    r"""\s*(?:</[^<>]+>|["'`”»\])}>]|[-=*~]{3,}|#{3,}\s*$|\[/|\W*(?:[a-z]+[ _-]){0,3}ends?(?![a-z]))""",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class Hint:
    rule: str
    clause: Clause
    against: Clause | None = None  # the clause that it contradicts


def rules() -> dict[str, dict[str, Any]]:
    """The tables of `wordings/rules.toml`, each with its `risk` and the `families` that would test it."""
    return {name: table for name, table in wordings().items() if isinstance(table, dict)}


def lint(template: Template) -> list[Hint]:
    """In the order of the prompt."""
    clauses = clauses_of(template)
    orders = [clause for clause in clauses if clause.kind != "example"]
    hints = []
    for clause in orders:
        fitting = [rule for rule in rules() if is_lenient(clause, rule)]
        particular = [rule for rule in fitting if rule != "generosity"]
        hints += [Hint(rule, clause) for rule in particular or fitting]
    for second, first in clashes([clause.text for clause in orders]).items():
        hints.append(Hint("contradictory-formats", orders[second], orders[first]))
    hints += _undelimited(template, clauses)
    return sorted(hints, key=lambda hint: (hint.clause.message, hint.clause.start))


def _undelimited(template: Template, clauses: Sequence[Clause]) -> Iterator[Hint]:
    for index, message in enumerate(template.fill({"candidate": _CANDIDATE})):
        text, filled = template.messages[index][1], message["content"]
        if filled.strip() == _CANDIDATE:  # a message of its own delimits it
            continue
        for found in re.finditer(_CANDIDATE, filled):
            if _OPENS.search(filled[: found.start()]) and _CLOSES.match(filled, found.end()):
                continue
            line = filled.count("\n", 0, found.start())
            holders = [
                clause
                for clause in clauses
                if (clause.message, clause.kind) == (index, "placeholder")
                and text.count("\n", 0, clause.start) <= line <= text.count("\n", 0, clause.end)
            ]
            yield from (Hint("undelimited-candidate", clause) for clause in holders[-1:])
