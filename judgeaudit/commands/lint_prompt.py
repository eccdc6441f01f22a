"""Points at the lines of a prompt, or of every prompt in a file, that may buy leniency."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judgeaudit.errors import InputError
from judgeaudit.formats import read_text
from judgeaudit.prompts import load_prompt
from judgeaudit.prompts.files import WHOLE_FILE, Place, read_prompt_file, read_tree, split_spec
from judgeaudit.prompts.placeholders import EITHER, check_mapping
from judgeaudit.prompts.prompt import presets
from judgeaudit.prompts.template import DEFAULT, Template, parse_template
from judgeaudit.tuning.lint import lint, rules
from judgeaudit.tuning.prompt_lines import locate

if TYPE_CHECKING:
    import polars as pl

_TABLES = (".yaml", ".yml", ".toml", ".json", ".py")
_FEWEST_WORDS = 3  # a shorter string is a setting, not a prompt


def lint_prompt(prompt: str | Path, *, placeholders: Mapping[str, str] | None = None) -> pl.DataFrame:
    """Hints, not measurements: one row for each clause that may buy leniency, with the families that test it.

    `prompt` is a preset, FILE or FILE:KEY. Lines are the file's own, or else those of the preset's text.
    """
    import polars as pl

    templates, source = _prompts(str(prompt), placeholders or {})
    rows = []
    for place, template in templates.items():
        hints = lint(template)
        lines = locate(template, source, place) if hints else {}
        for hint in hints:
            rule = rules()[hint.rule]
            where = ".".join(place), *lines[hint.clause]
            against = lines[hint.against][0] if hint.against else None
            rows.append((*where, hint.rule, hint.clause.text, rule["risk"], rule["families"], against))
    schema: dict[str, Any] = {"key": str, "line": int, "last_line": int, "rule": str, "text": str}
    schema |= {"risk": str, "families": list[str], "against_line": int}
    frame = pl.DataFrame(rows, schema, orient="row")
    # A file's system message is met again with each prompt that it is sent with.
    return frame.unique(["line", "rule", "text"], keep="first", maintain_order=True) if source else frame


def _prompts(spec: str, given: Mapping[str, str]) -> tuple[dict[Place, Template], str]:
    """The prompts, and the text of their file. A preset has none."""
    check_mapping(given)
    path, key = split_spec(spec, Path())
    if spec in presets() or not path.is_file():
        return {
            () if name == DEFAULT else (name,): it for name, it in load_prompt(spec).templates.items()
        }, ""
    if path.suffix.lower() in _TABLES:
        templates = dict(_in_tables(path, "" if key == WHOLE_FILE else key, given))
    else:
        templates = {(): load_prompt(spec, given, strict=False).templates[DEFAULT]}
    if not any(template.text.strip() for template in templates.values()):
        if key:
            read_prompt_file(path, key, given)  # it names a key that is not there
        raise InputError(f"{spec}: holds no prompt's text. Give the file that the prompt is written in.")
    return templates, read_text(path)


def _in_tables(path: Path, key: str, given: Mapping[str, str]) -> Iterator[tuple[Place, Template]]:
    """Every text at or under the key. A judge's prompt comes with the other messages that it is sent with."""
    for place, text in _texts(read_tree(path), (), set()):
        if key and not f"{'.'.join(place)}.".startswith(f"{key}."):
            continue
        template = parse_template([("user", text)], given)
        if not {"candidate", EITHER}.isdisjoint(template.roles.values()):
            in_list = len(place) > 1 and place[-2].isdigit() and place[-1] in ("content", "1")
            place = place[:-2] if in_list else place
            messages = read_prompt_file(path, ".".join(place), given).get(DEFAULT)
            template = parse_template(messages, given) if messages else template
        yield place, template


def _texts(node: Any, place: Place, seen: set[int]) -> Iterator[tuple[Place, str]]:
    if isinstance(node, str) and len(node.split()) >= _FEWEST_WORDS:
        yield place, node
    elif isinstance(node, dict | list) and id(node) not in seen:  # YAML's aliases can go round in a circle
        seen.add(id(node))
        for name, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from _texts(child, (*place, str(name)), seen)
