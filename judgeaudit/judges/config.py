"""A judge's TOML file."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError, suggest
from judgeaudit.models.address import check_url
from judgeaudit.models.specs import Settings
from judgeaudit.prompts.files import read_tree
from judgeaudit.prompts.placeholders import check_mapping
from judgeaudit.prompts.prompt import Prompt, build_prompt, load_prompt
from judgeaudit.prompts.template import DEFAULT

ENTAILMENT = "entailment"

_TEXT, _NUMBER, _TABLE = ((str,), "text in quotes"), ((int, float), "a number"), ((dict,), "a table")
_KEYS: dict[str, tuple[tuple[type, ...], str]] = {
    "name": _TEXT,
    "model": _TEXT,
    "base_url": _TEXT,
    "api_key_env": _TEXT,
    "timeout": _NUMBER,
    "prompt": _TEXT,
    "system": _TEXT,
    "prompts": _TABLE,
    "placeholders": _TABLE,
    "parser": _TEXT,
    "threshold": _NUMBER,
    "temperature": ((int, float, bool), "a number, or false to send none"),
    "max_tokens": ((int,), "a whole number"),
    "parameters": _TABLE,
}
_OURS_TO_SET = {"model", "messages", "stream", "n", "api_key"}


@dataclass(frozen=True)
class Config:
    """A judge as specified. A spec on the command line is a `Config` with nothing but a model."""

    name: str
    model: str
    settings: Settings = field(default_factory=Settings)
    prompt: Prompt | str | None = None  # the string is `ENTAILMENT`
    placeholders: Mapping[str, str] = field(default_factory=dict)
    parser: str | None = None
    threshold: float | None = None
    folder: Path = Path()


def read_config(spec: str, placeholders: Mapping[str, str]) -> Config:
    """Paths in the file are relative to it."""
    path = Path(spec).expanduser()
    if not path.is_file():
        raise InputError(f"{spec}: no such file. Check the path.")
    table = read_tree(path)
    _check(table, path)
    given = {**table.get("placeholders", {}), **placeholders}
    check_mapping(given)
    model = table["model"]
    if model.startswith("python:"):
        model = f"python:{path.parent / model.removeprefix('python:')}"
    parameters = {"temperature": 0} | {
        key: table[key] for key in ("temperature", "max_tokens") if key in table
    }
    if parameters["temperature"] is False:
        del parameters["temperature"]
    parameters |= table.get("parameters", {})
    settings = Settings(parameters, table.get("base_url"), table.get("api_key_env"), table.get("timeout"))
    prompt = _prompt(table, path, given)
    name, parser, threshold = table.get("name", spec), table.get("parser"), table.get("threshold")
    return Config(name, model, settings, prompt, given, parser, threshold, path.parent)


def _check(table: dict[str, Any], path: Path) -> None:
    for key, value in table.items():
        if key not in _KEYS:
            advice = suggest(key, _KEYS)
            advice += "" if "?" in advice else " The model's other parameters go under [parameters]."
            raise InputError(f"{path}: unknown key `{key}`. {advice}")
        if type(value) not in _KEYS[key][0] or value is True:
            raise InputError(f"{path}: `{key}` must be {_KEYS[key][1]}.")
        if key in ("prompts", "placeholders") and not all(isinstance(part, str) for part in value.values()):
            raise InputError(f"{path}: every value under [{key}] must be text in quotes.")
        if key in ("timeout", "max_tokens") and not value > 0:
            raise InputError(f"{path}: `{key}` must be above 0.")
    if "model" not in table:
        raise InputError(f'{path}: has no `model`. Add a line such as model = "openai/gpt-4o-mini".')
    if "base_url" in table:
        check_url(table["base_url"], f"{path}, base_url")
    if not table.get("api_key_env", "unset").isidentifier():
        raise InputError(f"{path}: `api_key_env` must be the name of an environment variable, not the key.")
    _check_parameters(table.get("parameters", {}), path)


def _check_parameters(parameters: dict[str, Any], path: Path) -> None:
    # A key written below a table's header belongs to that table, which is easy to miss.
    if misplaced := sorted(parameters.keys() & (_KEYS.keys() - {"temperature", "max_tokens"} | _OURS_TO_SET)):
        raise InputError(f"{path}: `{misplaced[0]}` cannot go under [parameters]. Move it up, or remove it.")
    try:
        json.dumps(parameters, allow_nan=False)
    except (TypeError, ValueError):
        raise InputError(f"{path}: [parameters] holds a value that JSON cannot. Put it in quotes.") from None


def _prompt(table: dict[str, Any], path: Path, given: Mapping[str, str]) -> Prompt | str | None:
    if table.get("prompt") == ENTAILMENT:
        return ENTAILMENT
    values = ({DEFAULT: table["prompt"]} if "prompt" in table else {}) | table.get("prompts", {})
    if not values:
        if "system" in table:
            raise InputError(f"{path}: has a `system` message but no `prompt`. Add one.")
        return None
    parts = {key: _one_prompt(value, table.get("system"), path, given) for key, value in values.items()}
    if list(parts) == [DEFAULT]:
        return parts[DEFAULT]
    templates = dict(parts[DEFAULT].templates) if DEFAULT in parts else {}
    for key, part in parts.items():
        if (template := part.templates.get(key) or part.templates.get(DEFAULT)) is None:
            raise InputError(
                f"{path}: the prompt given for `{key}` has none for that category. Name another."
            )
        templates[key] = template
    return Prompt(path.name, templates, " ".join(dict.fromkeys(it.note for it in parts.values() if it.note)))


def _one_prompt(value: str, system: str | None, path: Path, given: Mapping[str, str]) -> Prompt:
    """The value is the prompt's own text if it has a placeholder or several lines, and otherwise a spec."""
    first = [("system", system)] if system else []
    if any(mark in value for mark in "\n{<$%"):
        return build_prompt(path.name, {DEFAULT: [*first, ("user", value)]}, given)
    prompt = load_prompt(value, given, folder=path.parent)
    if not system:
        return prompt
    messages = {
        key: [*first, *(message for message in template.messages if message[0] != "system")]
        for key, template in prompt.templates.items()
    }
    return replace(build_prompt(prompt.name, messages, given), note=prompt.note)
