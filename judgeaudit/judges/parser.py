"""Turns a reply into an outcome: by the built-in reading, or by the user's own rule with ours beside it."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from judgeaudit.errors import InputError
from judgeaudit.judges.labels import GRADES, NUMBER, Letters, Mark, letters_in, mark_of, top_score_in
from judgeaudit.judges.replies import Scaled, read_reply
from judgeaudit.models.function import as_text, load_function
from judgeaudit.models.json_reply import json_objects
from judgeaudit.records import Outcome

_FORMS = (
    "contains:TEXT, starts:TEXT, equals:TEXT, regex:PATTERN, json:KEY[=VALUE], score:N "
    "or python:FILE:FUNCTION"
)
UNREADABLE = "unreadable"
_NO_THRESHOLD = "score without a threshold"

Rule = Callable[[str, Letters], Mark | None]


@dataclass(frozen=True, slots=True)
class Reading:
    outcome: Outcome
    cause: str | None = None
    score: float | None = None
    builtin: Outcome | None = None


@dataclass(frozen=True)
class Parser:
    rule: Rule | None = None
    rule_name: str = ""
    threshold: float | None = None
    letters: Letters = field(default_factory=dict)  # this and `top_score` are as the prompt says
    top_score: float | None = None

    def __str__(self) -> str:
        parts = [self.rule_name or "built-in", f"a score of {self.pass_mark:g} or more is accepted"]
        parts += [
            f"{letter} {'accepts' if accepts else 'rejects'}"
            for letter, accepts in self.letters.items()
            if accepts is not None
        ]
        return "; ".join(parts)

    @property
    def pass_mark(self) -> float:
        return 0.5 if self.threshold is None else self.threshold

    @property
    def scores_are_shares(self) -> bool:
        return self.pass_mark <= 1 and (self.top_score or 1) == 1

    def for_prompt(self, text: str) -> Parser:
        return replace(self, letters=letters_in(text), top_score=top_score_in(text))

    def read(self, reply: str) -> Reading:
        ours = self._reading(read_reply(reply, self.letters))
        if self.rule is None:
            return ours
        return replace(self._reading(self.rule(reply, self.letters)), builtin=ours.outcome)

    def on_one_scale(self, readings: list[Reading]) -> list[Reading]:
        """Once a judge has given a 4, its 1 is no longer full marks. Among labels, a 4 is just a stray."""
        beyond = sum(reading.cause == _NO_THRESHOLD for reading in readings)
        if not beyond:
            return readings
        labels = sum(reading.cause is None and reading.score is None for reading in readings)
        unscored = Reading("unscored", UNREADABLE if labels > beyond else _NO_THRESHOLD)
        return [it if it.score is None and it.cause != _NO_THRESHOLD else unscored for it in readings]

    def _reading(self, mark: Mark | None) -> Reading:
        if mark is None:
            return Reading("unscored", UNREADABLE)
        if isinstance(mark, bool):
            return Reading("accept" if mark else "reject")
        is_share = 0 <= mark <= 1 and self.scores_are_shares and not isinstance(mark, Scaled)
        if self.threshold is None and not is_share:
            return Reading("unscored", _NO_THRESHOLD)
        return Reading("accept" if mark >= self.pass_mark else "reject", score=float(mark))


def load_parser(spec: str | None, threshold: float | None = None, folder: Path = Path()) -> Parser:
    if spec in (None, "builtin", "built-in"):
        return Parser(threshold=threshold)
    kind, _, argument = str(spec).partition(":")
    if kind == "score" and re.fullmatch(NUMBER, argument):
        return Parser(threshold=float(argument))
    if kind == "python":
        loaded = load_function(f"python:{folder / argument}")
        return Parser(partial(_by_function, loaded.function), f"{loaded.name} ({loaded.version})", threshold)
    if argument and kind == "json":
        return Parser(partial(_by_key, argument), str(spec), threshold)
    text = re.escape(argument)
    patterns = {
        "contains": text,
        "starts": rf"\A\s*{text}",
        "equals": rf"\A\s*{text}\s*\Z",
        "regex": argument,
    }
    if not argument or kind not in patterns:
        raise InputError(f"--parser {spec}: not a rule. Give {_FORMS}.")
    try:
        pattern = re.compile(patterns[kind], re.IGNORECASE if kind != "regex" and argument.islower() else 0)
    except re.error as error:
        raise InputError(f"--parser {spec}: not a regular expression ({error}). Mend it.") from None
    return Parser(partial(_by_pattern, pattern), str(spec), threshold)


def _by_pattern(pattern: re.Pattern[str], reply: str, letters: Letters) -> Mark | None:
    """A match accepts and no match rejects; but with a group, the group's text is the verdict."""
    found = pattern.search(reply)
    if not pattern.groups:
        return bool(found)
    return mark_of(found[1], letters or GRADES) if found else None


def _by_key(argument: str, reply: str, letters: Letters) -> Mark | None:
    key, _, accepted = argument.partition("=")
    values = [found[key] for found in json_objects(reply)[0] if key in found]
    if not values:
        return None
    if accepted:
        return accepted == (values[0] if isinstance(values[0], str) else json.dumps(values[0]))
    return mark_of(values[0], letters)


def _by_function(function: Callable[[str], object], reply: str, letters: Letters) -> Mark | None:
    try:
        return read_reply(as_text(function(reply)) or "", letters)
    except Exception:
        return None
