"""A judge's TOML file."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError, suggest
from judgeaudit.models import Model, load_model
from judgeaudit.models.address import check_url
from judgeaudit.models.calls import Settings
from judgeaudit.prompts.files import read_tree
from judgeaudit.prompts.placeholders import check_mapping
from judgeaudit.prompts.prompt import Prompt, build_prompt, checked, load_prompt
from judgeaudit.prompts.template import DEFAULT, exact_template

ENTAILMENT = "entailment"

_TEXT, _NUMBER, _TABLE = ((str,), "text in quotes"), ((int, float), "a number"), ((dict,), "a table")
_KEYS: dict[str, tuple[tuple[type, ...], str]] = {
    "name": _TEXT,
    "model": _TEXT,
    "base_url": _TEXT,
    "api_key_env": _TEXT,
    "api": _TEXT,
    "api_version": _TEXT,
    "headers": _TABLE,
    "timeout": _NUMBER,
    "prompt": ((str, list), "text in quotes, or a list of messages"),
    "note": _TEXT,
    "system": _TEXT,
    "prompts": _TABLE,
    "placeholders": _TABLE,
    "parser": _TEXT,
    "threshold": _NUMBER,
    "temperature": ((int, float, bool), "a number, or false to send none"),
    "max_tokens": ((int,), "a whole number"),
    "parameters": _TABLE,
    "json_parameters": _TABLE,
    "choice_scores": _TABLE,
}
_VALUES = {
    "prompts": _KEYS["prompt"],
    "placeholders": _TEXT,
    "headers": _TEXT,
    "json_parameters": ((str,), "JSON in quotes"),
    "choice_scores": _NUMBER,
}
_CONNECTION = ("base_url", "timeout", "api", "api_version", "headers")
_OURS_TO_SET = {"messages", "input", "api_key"}
RESERVED = _KEYS.keys() - {"temperature", "max_tokens"} | _OURS_TO_SET
"""Names that [parameters] refuses."""


@dataclass(frozen=True)
class Config:
    """A judge as specified. A spec on the command line is a `Config` with nothing but a model."""

    name: str
    model: Model
    placeholders: Mapping[str, str]
    prompt: Prompt | str | None = None  # the string is `ENTAILMENT`
    parser: str | None = None
    threshold: float | None = None
    folder: Path = Path()
    choice_scores: Mapping[str, float] = field(default_factory=dict)


def read_config(spec: str, placeholders: Mapping[str, str], base_url: str | None = None) -> Config:
    """Paths in the file are relative to it."""
    path = Path(spec).expanduser()
    if not path.is_file():
        raise InputError(f"{spec}: no such file. Check the path.")
    table = read_tree(path)
    _check(table, path)
    given = {**table.get("placeholders", {}), **placeholders}
    check_mapping(given)
    connection = {key: table[key] for key in _CONNECTION if key in table}
    connection.setdefault("base_url", base_url)
    settings = Settings(_parameters(table, path), key_variable=table.get("api_key_env"), **connection)
    prompt, model = _prompt(table, path, given), load_model(table["model"], settings, path.parent)
    parser, threshold, scores = table.get("parser"), table.get("threshold"), table.get("choice_scores", {})
    return Config(table.get("name", spec), model, given, prompt, parser, threshold, path.parent, scores)


def _check(table: dict[str, Any], path: Path) -> None:
    for key, value in table.items():
        if key not in _KEYS:
            advice = suggest(key, _KEYS)
            advice += "" if "?" in advice else " The model's other parameters go under [parameters]."
            raise InputError(f"{path}: unknown key `{key}`. {advice}")
        if type(value) not in _KEYS[key][0] or value is True:
            raise InputError(f"{path}: `{key}` must be {_KEYS[key][1]}.")
        if key in _VALUES and any(type(part) not in _VALUES[key][0] for part in value.values()):
            raise InputError(f"{path}: every value under [{key}] must be {_VALUES[key][1]}.")
        if key in ("timeout", "max_tokens") and not value > 0:
            raise InputError(f"{path}: `{key}` must be above 0.")
    if "model" not in table:
        raise InputError(f'{path}: has no `model`. Add a line such as model = "openai/gpt-4o-mini".')
    if table.get("api", "chat") not in ("chat", "responses"):
        raise InputError(f'{path}: `api` must be "chat" or "responses".')
    if "base_url" in table:
        check_url(table["base_url"], f"{path}, base_url")
    if not table.get("api_key_env", "unset").isidentifier():
        raise InputError(f"{path}: `api_key_env` must be the name of an environment variable, not the key.")


def _parameters(table: dict[str, Any], path: Path) -> dict[str, Any]:
    parameters = dict(table.get("parameters", {}))
    # A key written below a table's header belongs to that table, which is easy to miss.
    if misplaced := sorted(parameters.keys() & RESERVED):
        raise InputError(f"{path}: `{misplaced[0]}` cannot go under [parameters]. Move it up, or remove it.")
    for key, text in table.get("json_parameters", {}).items():
        if key in _OURS_TO_SET:
            raise InputError(f"{path}: `{key}` cannot go under [json_parameters]. Remove it.")
        try:
            parameters[key] = json.loads(text)
        except ValueError as error:
            raise InputError(f"{path}: `{key}` under [json_parameters] is not JSON ({error}).") from None
    try:
        json.dumps([table, parameters], allow_nan=False)
    except (TypeError, ValueError):
        raise InputError(f"{path}: holds a date, inf or nan, which JSON cannot. Put it in quotes.") from None
    usual = {"temperature": table.get("temperature", 0), "max_tokens": table.get("max_tokens", False)}
    return {key: value for key, value in usual.items() if value is not False} | parameters


def _prompt(table: dict[str, Any], path: Path, given: Mapping[str, str]) -> Prompt | str | None:
    if table.get("prompt") == ENTAILMENT:
        return ENTAILMENT
    values = ({DEFAULT: table["prompt"]} if "prompt" in table else {}) | table.get("prompts", {})
    if not values:
        if "system" in table:
            raise InputError(f"{path}: has a `system` message but no `prompt`. Add one.")
        return None
    parts = {key: _one_prompt(value, table.get("system"), path, given) for key, value in values.items()}
    templates = dict(parts[DEFAULT].templates) if DEFAULT in parts else {}
    for key in [key for key in parts if key != DEFAULT]:
        part = parts[key]
        if (template := part.templates.get(key) or part.templates.get(DEFAULT)) is None:
            raise InputError(
                f"{path}: the prompt given for `{key}` has none for that category. Name another."
            )
        templates[key] = template
    notes = dict.fromkeys([table.get("note"), *(part.note for part in parts.values())])
    name = parts[DEFAULT].name if list(parts) == [DEFAULT] else path.name
    return checked(Prompt(name, templates, " ".join(filter(None, notes))))


def _one_prompt(value: str | list[Any], system: str | None, path: Path, given: Mapping[str, str]) -> Prompt:
    """Text is the prompt itself if it has a placeholder or several lines, and otherwise a spec."""
    if isinstance(value, list):
        if system or not all(isinstance(part, dict) and part.keys() & {"role", "type"} for part in value):
            raise InputError(
                f"{path}: give each message, the system's too, as a table with `role` and `content`."
            )
        if misplaced := [key for part in value for key in part if key in _KEYS and key != "name"]:
            raise InputError(f"{path}: `{misplaced[0]}` is in a message. Move it above the first table.")
        return Prompt(path.name, {DEFAULT: exact_template(value)})
    first = [("system", system)] if system else []
    if any(mark in value for mark in "\n{<$%"):
        return build_prompt(path.name, {DEFAULT: [*first, ("user", value)]}, given)
    prompt = load_prompt(value, given, folder=path.parent, strict=not system)
    if not system:
        return prompt
    messages = {
        key: [*first, *(message for message in template.messages if message[0] != "system")]
        for key, template in prompt.templates.items()
    }
    return build_prompt(prompt.name, messages, given, prompt.note)
