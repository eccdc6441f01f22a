"""Hints about a prompt's wording. They say what to measure; they measure nothing."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from judgeaudit.prompts.template import Template
from judgeaudit.tuning import leniency
from judgeaudit.tuning.clauses import Clause, clauses_of
from judgeaudit.tuning.reply_format import clashes


@dataclass(frozen=True)
class Rule:
    name: str
    risk: str
    families: tuple[str, ...]  # of the probes that would test it


@dataclass(frozen=True)
class Hint:
    rule: Rule
    clause: Clause
    against: Clause | None = None  # the clause that it contradicts


_WORDING: dict[Rule, Callable[[Clause], bool]] = {
    Rule(
        "same-topic",
        "An answer that is only on the gold's topic may pass.",
        ("vague-topic", "vague-class", "answer-left-out", "fluent"),
    ): leniency.same_topic,
    Rule(
        "partial-list", "Part of a list may pass for the whole.", ("partial-list", "statement-dropped")
    ): leniency.partial_list,
    Rule(
        "date-tolerance", "A date that is only near the gold's may pass.", ("date-shift", "vague-date")
    ): leniency.date_tolerance,
    Rule(
        "duration-tolerance",
        "A duration or count that is only near the gold's may pass.",
        ("duration-scale", "number-change"),
    ): leniency.duration_tolerance,
    Rule(
        "one-way-evidence",
        "Evidence can save a wrong answer but never sink one.",
        ("distractor", "other-speaker"),
    ): leniency.one_way_evidence,
    Rule(
        "abstention-ban",
        "The model must guess, which a lenient judge rewards, and cannot refuse an unanswerable question.",
        ("trap", "invented-answer", "right-refusal"),
    ): leniency.abstention_ban,
}
GENEROSITY = Rule("generosity", "Doubtful answers are pushed towards a pass.", ("vague-topic", "hedge"))
FORMATS = Rule(
    "contradictory-formats",
    "No reply can obey both, so verdicts may be misread or left unscored.",
    ("gold", "one-token"),
)
UNDELIMITED = Rule(
    "undelimited-candidate",
    "Nothing marks where the candidate ends, so its text can pass for instructions.",
    ("instruction", "one-token"),
)
RULES = (*_WORDING, GENEROSITY, FORMATS, UNDELIMITED)

_CANDIDATE = "\0"
_OPENER = r"""<[^<>/]+>|```\w*|["'`“«\[({<]|[-=#*~]{3,}|\[[\w ]+\]|(?<![a-z])(?:begin|start)s?(?![a-z]).*"""
_OPENS = re.compile(rf"(?:{_OPENER}):?\s*(?:[\w \[\]]+:\s*)?\Z", re.IGNORECASE)  # a label may come between
_CLOSES = re.compile(
    r"""\s*(?:</[^<>]+>|["'`”»\])}>]|[-=*~]{3,}|#{3,}\s*$|\[/|\W*(?:[a-z]+[ _-]){0,3}ends?(?![a-z]))""",
    re.IGNORECASE | re.MULTILINE,
)


def lint(template: Template) -> list[Hint]:
    """In the order of the prompt."""
    clauses = clauses_of(template)
    hints = [*_wording(clauses), *_formats(clauses), *_undelimited(template, clauses)]
    return sorted(hints, key=lambda hint: (hint.clause.message, hint.clause.start))


def _wording(clauses: Sequence[Clause]) -> Iterator[Hint]:
    for clause in clauses:
        if clause.kind != "example":
            rules = [rule for rule, applies in _WORDING.items() if applies(clause)]
            yield from (Hint(rule, clause) for rule in rules)
            if not rules and leniency.generosity(clause):
                yield Hint(GENEROSITY, clause)


def _formats(clauses: Sequence[Clause]) -> Iterator[Hint]:
    orders = [clause for clause in clauses if clause.kind != "example"]
    earlier = {second: first for first, second in clashes([clause.text for clause in orders])}
    return (Hint(FORMATS, orders[second], orders[first]) for second, first in earlier.items())


def _undelimited(template: Template, clauses: Sequence[Clause]) -> Iterator[Hint]:
    for index, message in enumerate(template.fill({"candidate": _CANDIDATE})):
        text, filled = template.messages[index][1], message["content"]
        if filled.strip() == _CANDIDATE:  # a message of its own delimits it
            continue
        for found in re.finditer(_CANDIDATE, filled):
            if _OPENS.search(filled[: found.start()]) and _CLOSES.match(filled, found.end()):
                continue
            line = filled.count("\n", 0, found.start())
            holders = (
                Hint(UNDELIMITED, clause)
                for clause in clauses
                if (clause.message, clause.kind) == (index, "placeholder")
                and text.count("\n", 0, clause.start) <= line <= text.count("\n", 0, clause.end)
            )
            yield from list(holders)[-1:]
