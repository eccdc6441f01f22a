"""`--parser`: the rules by which a user's harness reads a reply."""

import json
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from judgeaudit.errors import InputError
from judgeaudit.judges.labels import GRADES, NUMBER, Letters, Mark, mark_of
from judgeaudit.judges.parser import Parser, Rule
from judgeaudit.judges.replies import read_reply
from judgeaudit.judges.scale import Scale
from judgeaudit.models.function import as_text, load_function
from judgeaudit.models.json_reply import json_objects

_FORMS = (
    "contains:TEXT, starts:TEXT, equals:TEXT, regex:PATTERN, json:KEY[=VALUE], score:N, "
    "choices:A=1,B=0 or python:FILE:FUNCTION"
)


def load_parser(
    spec: str | None,
    threshold: float | None = None,
    folder: Path = Path(),
    choices: Mapping[str, float] | None = None,
) -> Parser:
    kind, _, argument = str(spec).partition(":")
    if kind == "choices":
        spec, choices = None, _choices(argument)
    elif kind == "score" and re.fullmatch(NUMBER, argument):
        spec, threshold = None, float(argument)
    scores = {choice.strip().upper(): float(score) for choice, score in (choices or {}).items()}
    scale = Scale(min(0, *scores.values()), max(1, *scores.values())) if scores else None
    rule, name = (None, "") if spec in (None, "builtin", "built-in") else _rule(str(spec), folder)
    return Parser(rule, name, threshold, scores, scores, scale)


def _choices(argument: str) -> dict[str, float]:
    pairs = [pair.rpartition("=") for pair in argument.split(",")]
    if not all(choice.strip() and re.fullmatch(NUMBER, score.strip()) for choice, _, score in pairs):
        raise InputError(
            f"--parser choices:{argument}: give each choice a score, as in choices:A=1,B=0.5,C=0."
        )
    return {choice: float(score) for choice, _, score in pairs}


def _rule(spec: str, folder: Path) -> tuple[Rule, str]:
    kind, _, argument = spec.partition(":")
    if kind == "python":
        loaded = load_function(spec, folder)
        return partial(_by_function, loaded.function), f"{loaded.name} ({loaded.version})"
    if argument and kind == "json":
        return partial(_by_key, argument), spec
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
    return partial(_by_pattern, pattern), spec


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
