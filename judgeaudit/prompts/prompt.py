"""A judge's prompt: one template, or one for each category."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError, suggest
from judgeaudit.models import Model
from judgeaudit.models.calls import Request
from judgeaudit.prompts.files import read_prompt_file, split_spec
from judgeaudit.prompts.placeholders import EITHER, check_mapping, values_of
from judgeaudit.prompts.python_strings import Unfilled
from judgeaudit.prompts.template import DEFAULT, UNANSWERABLE, Message, Template, parse_template
from judgeaudit.records import Case, Item

_FIELD = re.compile(r"(?<!\{)\{([^\W\d]\w*)\}(?!\})")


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

    def template_for(self, item: Item) -> Template:
        by_category = {_loose(key): template for key, template in self.templates.items()}
        for key in ([] if item.answerable else [UNANSWERABLE]) + [_loose(item.category), DEFAULT]:
            if key in by_category:
                return by_category[key]
        raise InputError(
            f"{self.name}: has no prompt for category `{item.category}`. Add it, or `{DEFAULT}`."
        )

    def requests(self, case: Case, model: Model) -> list[Request]:
        template, values = self.template_for(case.item), values_of(case)
        if case.item.rubric and "rubric_item" in template.roles.values():
            return [
                model.request(template.fill({**values, "rubric_item": part})) for part in case.item.rubric
            ]
        return [model.request(template.fill(values))]

    def check(self, items: Sequence[Item]) -> list[str]:
        for item in items:
            self.template_for(item)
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


@cache
def presets() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_name("presets.toml").read_text("utf-8"))


def load_prompt(
    spec: str, placeholders: Mapping[str, str] | None = None, *, folder: Path = Path(), strict: bool = True
) -> Prompt:
    """A preset, `FILE` or `FILE:KEY`. Without `strict`, it need not be a prompt that a judge could use."""
    given = placeholders or {}
    check_mapping(given)
    if preset := presets().get(spec):
        texts = {key: [("user", text)] for key, text in preset["prompts"].items()}
        return build_prompt(spec, texts, {}, note=preset["note"])
    path, key = split_spec(spec, folder)
    if not path.is_file():
        advice = "Check the path." if path.suffix else suggest(spec, presets())
        raise InputError(f"{spec}: neither a preset nor a file. {advice}")
    name = f"{path.name}:{key}" if key else path.name
    return build_prompt(name, read_prompt_file(path, key, given), given, strict=strict)


def build_prompt(
    name: str,
    messages: Mapping[str, Sequence[Message]],
    given: Mapping[str, str],
    *,
    note: str = "",
    strict: bool = True,
) -> Prompt:
    templates = {key: parse_template(parts, given) for key, parts in messages.items()}
    for key, template in templates.items() if strict else ():
        _check(template, name if key == DEFAULT else f"{name}, {key}")
    return Prompt(name, templates, note)


def _check(template: Template, place: str) -> None:
    roles = set(template.roles.values())
    for name, role in template.roles.items():
        if role == EITHER:
            raise InputError(
                f"{place}: `{name}` could be the gold or the candidate. "
                f"Give --placeholder {name}=gold or --placeholder {name}=candidate."
            )
    for name, role in template.roles.items():
        if role is None:
            raise InputError(
                f"{place}: cannot tell what the placeholder `{name}` is. Give --placeholder {name}=ROLE, "
                "with question, gold, candidate, evidence, category, empty or literal as ROLE."
            )
    built = (
        text for _, text in template.messages if isinstance(text, Unfilled) and template.style != "format"
    )
    if unknown := [name for text in built for name in _FIELD.findall(text) if name not in template.roles]:
        raise InputError(
            f"{place}: is built from `{unknown[0]}`, whose text is not in this file. "
            "Write it out there, or use a python: judge."
        )
    if "candidate" not in roles:
        raise InputError(f"{place}: has no placeholder for the answer being judged. Add {{candidate}}.")
    if roles.isdisjoint({"gold", "rubric_item", "evidence"}):
        raise InputError(f"{place}: has no placeholder for the right answer. Add {{gold}}.")
    if "{%" in template.text and template.style == "jinja":
        raise InputError(f"{place}: Jinja statements are not run. Write them out, or use a python: judge.")
    if all(role != "user" for role, _ in template.messages):
        raise InputError(f"{place}: has no user message. Add one.")


@cache
def _loose(category: str) -> str:
    return re.sub(r"[\s_-]+", "", category).casefold()
