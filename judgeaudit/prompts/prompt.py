"""A judge's prompt: one template, or one for each category."""

from __future__ import annotations

import re
import shlex
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError, suggest
from judgeaudit.models import Model
from judgeaudit.models.calls import Request
from judgeaudit.prompts.files import Found, read_prompt_file, read_python_prompt, split_spec
from judgeaudit.prompts.placeholders import EITHER, values_of
from judgeaudit.prompts.spellings import ESCAPES, FORMS, spell
from judgeaudit.prompts.template import DEFAULT, EXACT, UNANSWERABLE, Template, parse_template
from judgeaudit.records import Case, Item

_OTHER_CODE = (".ipynb", ".js", ".mjs", ".cjs", ".ts", ".tsx", ".go", ".rs", ".java", ".rb", ".cs", ".r")
_CAPTURE = "To get the prompt exactly as it is sent, run your harness under `judgeaudit capture`."


@dataclass(frozen=True)
class Prompt:
    name: str  # the preset, or the file's name and the key
    templates: Mapping[str, Template]  # by category, `unanswerable` or `default`
    note: str = ""

    @property
    def roles(self) -> frozenset[str]:
        return frozenset(role for it in self.templates.values() for role in it.roles.values() if role)

    @property
    def text(self) -> str:
        if list(self.templates) == [DEFAULT]:
            return self.templates[DEFAULT].text
        return "\n\n".join(f"=== {key} ===\n{template.text}" for key, template in self.templates.items())

    def covers(self, item: Item) -> Template | None:
        by_category = {_loose(key): template for key, template in self.templates.items()}
        keys = ([] if item.answerable else [UNANSWERABLE]) + [_loose(item.category), DEFAULT]
        return next((by_category[key] for key in keys if key in by_category), None)

    def template_for(self, item: Item) -> Template:
        if template := self.covers(item):
            return template
        raise InputError(
            f"{self.name}: has no prompt for category `{item.category}`. Add it, or `{DEFAULT}`."
        )

    def requests(self, case: Case, model: Model) -> list[Request]:
        template = self.template_for(case.item)
        return [_request(template, case.item, it, model) for it in values_of(case, template.roles.values())]

    def check(self, items: Sequence[Item]) -> list[str]:
        for item in items:
            if (shown := self.template_for(item).options) not in (0, len(item.choices)):
                raise InputError(
                    f"{self.name}: lays out {shown} options, but item {item.id} has {len(item.choices)}. "
                    "Audit the harness's own code with --judge python:FILE:FUNCTION or --judge cmd:COMMAND."
                )
        known = {DEFAULT, UNANSWERABLE, *(_loose(item.category) for item in items)}
        unused = [key for key in self.templates if _loose(key) not in known]
        if not unused or self.name in presets():
            return []
        categories = ", ".join(dict.fromkeys(item.category for item in items if item.category)) or "none"
        return [f"{self.name}: no item is in category {', '.join(unused)}. The corpus has: {categories}."]

    def disclosure(self) -> dict[str, str]:
        notes = [self.note] if self.note else []
        if "instructions" in self.roles:
            notes.append("{instructions} is filled with judgeaudit's own request for GRADE: C or GRADE: I.")
        details = {"prompt name": self.name, "prompt": self.text}
        roles = {name: role for it in self.templates.values() for name, role in it.roles.items()}
        if renamed := [f"{name}={role}" for name, role in roles.items() if name != role]:
            details["placeholders"] = ", ".join(renamed)
        return {**details, "note": " ".join(notes)} if notes else details


def _request(template: Template, item: Item, values: dict[str, str], model: Model) -> Request:
    spelled = {name: spell(name, item, values) for name in template.roles if "|" in name}
    sent = template.sent(values | spelled)
    fields = {message["field"]: message["content"] for message in sent if "field" in message}
    return {**model.request([message for message in sent if "field" not in message]), **fields}


@cache
def presets() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_name("presets.toml").read_text("utf-8"))


def load_prompt(
    spec: str, placeholders: Mapping[str, str] | None = None, *, folder: Path = Path(), strict: bool = True
) -> Prompt:
    """A preset, `FILE` or `FILE:KEY`. Without `strict`, it need not be a prompt that a judge could use."""
    given = placeholders or {}
    if preset := presets().get(spec):
        texts = {key: [("user", text)] for key, text in preset["prompts"].items()}
        return build_prompt(spec, texts, {}, preset["note"])
    path, key = split_spec(spec, folder)
    if not path.is_file():
        advice = "Check the path." if path.suffix else suggest(spec, presets())
        raise InputError(f"{spec}: neither a preset nor a file. {advice}")
    if strict and path.suffix.lower() in _OTHER_CODE:
        raise InputError(f"{path}: is a program, and only Python's strings can be read. {_CAPTURE}")
    name = f"{path.name}:{key}" if key else path.name
    if not strict:
        return build_prompt(name, read_prompt_file(path, key, given), given)
    if path.suffix.lower() != ".py":
        return checked(build_prompt(name, read_prompt_file(path, key, given), given))
    try:
        return checked(build_prompt(name, read_python_prompt(path, key, given), given))
    except InputError as error:
        raise InputError(f"{error} {_CAPTURE}") from None


def build_prompt(name: str, messages: Found, given: Mapping[str, str], note: str = "") -> Prompt:
    return Prompt(name, {key: parse_template(parts, given) for key, parts in messages.items()}, note)


def checked(prompt: Prompt) -> Prompt:
    """The prompt, if a judge could use it."""
    _check_names(prompt)
    for key, template in prompt.templates.items():
        place = prompt.name if key == DEFAULT else f"{prompt.name}, {key}"
        roles = template.roles.values()
        if "candidate" not in roles:
            raise InputError(f"{place}: has no placeholder for the answer being judged. Add {{candidate}}.")
        if "{%" in template.text and template.style == "jinja":
            raise InputError(
                f"{place}: Jinja statements are not run. Write them out, or use `judgeaudit capture`."
            )
        if template.style != EXACT and all(role != "user" for role, _ in template.messages):
            raise InputError(f"{place}: has no user message. Add one.")
        if key != UNANSWERABLE and {"gold", "rubric_item", "evidence"}.isdisjoint(roles):
            raise InputError(f"{place}: has no placeholder for the right answer. Add {{gold}}.")
    return prompt


def _check_names(prompt: Prompt) -> None:
    roles = [pair for template in prompt.templates.values() for pair in template.roles.items()]
    unsettled = {name: role for name, role in roles if role in (None, EITHER)}
    if misspelt := [name for name in unsettled if "|" in name]:
        advice = suggest(misspelt[0].rpartition("|")[2], [*ESCAPES, *FORMS["question"], *FORMS["gold"]])
        raise InputError(f"{prompt.name}: `{'`, `'.join(misspelt)}` is no spelling of ours. {advice}")
    if unsettled:
        names = [
            f"`{name}`" + (" (the gold or the candidate)" if role else "") for name, role in unsettled.items()
        ]
        pairs = [f"{name}={'gold' if role else 'ROLE'}" for name, role in unsettled.items()]
        raise InputError(
            f"{prompt.name}: cannot tell what to put for {', '.join(names)}. "
            f"Give {' '.join(f'--placeholder {shlex.quote(pair)}' for pair in pairs)}, with question, gold, "
            "candidate, evidence, category, empty or literal after each `=`, as fits."
        )


@cache
def _loose(category: str) -> str:
    return re.sub(r"[\s_-]+", "", category).casefold()
