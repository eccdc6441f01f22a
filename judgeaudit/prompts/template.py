"""One prompt's messages, as their author wrote them, and how to fill them in."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from string import Formatter

from judgeaudit.prompts.placeholders import EITHER, MAIN, assign_roles, guess_role

Message = tuple[str, str]  # the role (`system`, `user` or `assistant`) and the text

DEFAULT, UNANSWERABLE = "default", "unanswerable"
"""The keys that a table of templates may have besides categories."""

_NAME = r"""[^\W\d]\w*(?:\.\w+|\[['"]?\w+['"]?\])*"""
# In each pattern, `name` is a placeholder (empty if it goes by position), and `escape` is sent once.
_STYLES = {
    "dollar": re.compile(rf"(?P<escape>\$)\$|\$(\{{)?(?P<name>(?(2){_NAME}|[^\W\d]\w*))(?(2)\}})"),
    "format": re.compile(rf"(?P<escape>[{{}}])(?P=escape)|\{{(?P<name>{_NAME}|\d*)(?:![sr]|:s)?\}}"),
    "braces": re.compile(rf"(?<!\{{)\{{(?P<name>{_NAME})\}}"),
    "bare": re.compile(r"\{(?P<name>\d?)\}"),
    "jinja": re.compile(rf"\{{\{{\s*(?P<name>{_NAME})\s*\}}\}}"),
    "percent": re.compile(r"(?P<escape>%)%|%(\()?(?P<name>(?(2)\w+|))(?(2)\))s"),
    "angle": re.compile(r"<(?P<name>[^\W\d]\w*)>(?![\s\S]*</(?P=name)>)"),
}


@dataclass(frozen=True)
class Template:
    messages: tuple[Message, ...]
    style: str
    roles: Mapping[str, str | None]  # by placeholder; see `assign_roles`

    @property
    def text(self) -> str:
        """All of it, with a line such as `[system]` before each message where there are several."""
        if len(self.messages) == 1:
            return self.messages[0][1]
        return "\n".join(f"[{role}]\n{text}" for role, text in self.messages)

    def edited(self, texts: Sequence[str]) -> Template:
        """The same template with new text for each message. An emptied message is left out."""
        pairs = zip(self.messages, texts, strict=True)
        return replace(self, messages=tuple((role, text) for (role, _), text in pairs if text.strip()))

    def fill(self, values: Mapping[str, str]) -> list[dict[str, str]]:
        """In one pass, so that inserted text is never expanded."""
        return [
            {"role": role, "content": "".join(text + values.get(slot, "") for text, slot in pieces)}
            for (role, _), pieces in zip(self.messages, self._pieces, strict=True)
        ]

    @cached_property
    def _pieces(self) -> list[list[tuple[str, str]]]:
        """For each message, its fixed texts, each with the role that follows it."""
        numbers = count()
        return [self._split(text, numbers) for _, text in self.messages]

    def _split(self, text: str, numbers: Iterator[int]) -> list[tuple[str, str]]:
        pieces, end = [], 0
        for found in _STYLES[self.style].finditer(text):
            before, end = text[end : found.start()], found.end()
            if found["name"] is None:
                pieces.append((before + found["escape"], ""))
            elif (role := self.roles.get(found["name"] or str(next(numbers)))) in (None, EITHER, "literal"):
                pieces.append((before + found[0], ""))
            else:
                pieces.append((before, role or ""))
        # A harness formats only the messages that have placeholders.
        return [*pieces, (text[end:], "")] if any(slot for _, slot in pieces) else [(text, "")]


def parse_template(messages: Sequence[Message], given: Mapping[str, str]) -> Template:
    """Takes the placeholder style that explains the most of a case; of equals, the first."""
    texts = [text for _, text in messages]
    styles = [style for style in _STYLES if style != "format" or all(map(_fits_format, texts))]
    templates = [Template(tuple(messages), style, _roles(texts, style, given)) for style in styles]
    return max(templates, key=_explained)


def _explained(template: Template) -> tuple[int, int]:
    return len({*template.roles.values()} & {*MAIN, EITHER, "rubric_item"}), len(template.roles)


def _fits_format(text: str) -> bool:
    """Whether `str.format` could fill it, or would never be asked to."""
    if not _STYLES["braces"].search(text) and not _STYLES["bare"].search(text):
        return True
    try:
        fields = [(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None]
    except ValueError:
        return False
    by_position = {not name or name.isdigit() for name, _ in fields}
    whole = all(re.fullmatch(rf"{_NAME}|\d*", name) and spec in ("", "s") for name, spec in fields)
    return whole and len(by_position) < 2


def _roles(texts: Sequence[str], style: str, given: Mapping[str, str]) -> dict[str, str | None]:
    numbers = count()
    labels = {
        found["name"] or str(next(numbers)): text[: found.start()].rstrip().rpartition("\n")[2]
        for text in texts
        for found in _STYLES[style].finditer(text)
        if found["name"] is not None
    }
    if labels and all(name.isdigit() for name in labels):
        return _by_position(labels, given)
    roles = assign_roles(labels, given)
    if style in ("angle", "dollar"):  # `<your reason>` and `$HOME` are more often text than placeholders
        return {name: role for name, role in roles.items() if role}
    return roles


def _by_position(labels: Mapping[str, str], given: Mapping[str, str]) -> dict[str, str | None]:
    """Question, gold and candidate in that order, unless the words before each say otherwise."""
    names = sorted(labels, key=int)
    guessed = assign_roles(names, {name: given.get(name) or guess_role(labels[name]) or "" for name in names})
    roles = {name: role for name, role in guessed.items() if role in MAIN or name in given}
    rest = [name for name in names if name not in roles]
    free = [role for role in MAIN if role not in roles.values()]
    return {**guessed, **dict(zip(rest, free, strict=True))} if len(rest) == len(free) else guessed
