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
from judgeaudit.tuning.clauses import clauses_of
from judgeaudit.tuning.lint import lint
from judgeaudit.tuning.prompt_lines import Source

if TYPE_CHECKING:
    import polars as pl

_TABLES = (".yaml", ".yml", ".toml", ".json", ".py")
_FEWEST_WORDS = 3  # a shorter string is a setting, not a prompt

Found = tuple[Place, Template, Source]


def lint_prompt(prompt: str | Path, *, placeholders: Mapping[str, str] | None = None) -> pl.DataFrame:
    """Hints, not measurements: one row for each clause that may buy leniency, with the families that test it.

    `prompt` is a preset, FILE or FILE:KEY. Lines are the file's own, or else those of the preset's text.
    """
    import polars as pl

    hints: dict[tuple[Any, ...], dict[str, Any]] = {}
    for place, template, source in _prompts(str(prompt), placeholders or {}):
        lines = source.locate(clauses_of(template), place)
        for hint in lint(template):
            first, last = lines[hint.clause]
            row = {
                "key": ".".join(place),
                "line": first,
                "last_line": last,
                "rule": hint.rule.name,
                "text": hint.clause.text,
                "risk": hint.rule.risk,
                "families": list(hint.rule.families),
                "against_line": lines[hint.against][0] if hint.against else None,
            }
            # A file's system message is met again with each prompt that it is sent with.
            hints.setdefault((source, first, hint.rule, hint.clause.text), row)
    schema: dict[str, Any] = {
        "key": str,
        "line": int,
        "last_line": int,
        "rule": str,
        "text": str,
        "risk": str,
    }
    schema |= {"families": list[str], "against_line": int}
    return pl.DataFrame(list(hints.values()), schema=schema)


def _prompts(spec: str, given: Mapping[str, str]) -> list[Found]:
    check_mapping(given)
    path, key = split_spec(spec, Path())
    if spec in presets() or not path.is_file():
        templates = load_prompt(spec).templates
        return [(() if name == DEFAULT else (name,), it, Source(it.text)) for name, it in templates.items()]
    source = Source(read_text(path))
    if path.suffix.lower() in _TABLES:
        templates_at = dict(_in_tables(path, "" if key == WHOLE_FILE else key, given))
    else:
        templates_at = {(): load_prompt(spec, given, strict=False).templates[DEFAULT]}
    if not any(template.text.strip() for template in templates_at.values()):
        if key:
            read_prompt_file(path, key, given)  # it names a key that is not there
        raise InputError(f"{spec}: holds no prompt's text. Give the file that the prompt is written in.")
    return [(place, template, source) for place, template in templates_at.items()]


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
