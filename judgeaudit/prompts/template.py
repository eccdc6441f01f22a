"""One prompt's messages, as their author wrote them, and how to fill them in."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from string import Formatter
from typing import Any

from judgeaudit.prompts.placeholders import EITHER, MAIN, assign_roles, guess_role
from judgeaudit.prompts.spellings import OPTIONS, is_spelling

Message = tuple[str, str]  # the role (`system`, `user` or `assistant`) and the text
Wire = Mapping[str, Any]  # a message as a request holds it. One with a `field` is sent as that field instead

DEFAULT, UNANSWERABLE = "default", "unanswerable"
"""The keys that a table of templates may have besides categories."""

_NAME = r"""[^\W\d]\w*(?:\.\w+|\[['"]?\w+['"]?\])*"""
_WORDS = r"[^\W\d]\w*(?:[ -]\w+){1,3}"
_OURS = r"(?:question|gold|candidate|evidence|category|rubric_item|nonce(?=\|))(?:\|\w+)*"
EXACT = "exact"
"""The style that `capture` writes: our own names are placeholders, and everything else is text."""

# In each pattern, `name` is a placeholder (empty if it goes by position), and `escape` is sent once.
_STYLES = {
    "dollar": re.compile(rf"(?P<escape>\$)\$|\$(\{{)?(?P<name>(?(2){_NAME}|[^\W\d]\w*))(?(2)\}})"),
    "format": re.compile(rf"(?P<escape>[{{}}])(?P=escape)|\{{(?P<name>{_NAME}|{_WORDS}|\d*)(?:![sr]|:s)?\}}"),
    "braces": re.compile(rf"(?<!\{{)\{{(?P<name>{_NAME}|{_WORDS})\}}"),
    "bare": re.compile(r"\{(?P<name>\d?)\}"),
    "jinja": re.compile(rf"\{{\{{\s*(?P<name>{_NAME}|{_WORDS})\s*\}}\}}"),
    "percent": re.compile(r"(?P<escape>%)%|%(\()?(?P<name>(?(2)\w+|))(?(2)\))s"),
    "angle": re.compile(r"<(?P<name>[^\W\d]\w*)>(?![\s\S]*</(?P=name)>)"),
    EXACT: re.compile(rf"(?P<escape>\{{{_OURS})\|literal(?=\}})|\{{(?P<name>{_OURS})\}}"),
}


@dataclass(frozen=True)
class Template:
    messages: tuple[Message, ...]
    style: str
    roles: Mapping[str, str | None]  # by placeholder; see `assign_roles`
    wire: tuple[Wire, ...] = ()  # where the messages are more than a role and a text each

    @property
    def text(self) -> str:
        """All of it, with a line such as `[system]` before each message where there are several."""
        if len(self.messages) == 1:
            return self.messages[0][1]
        return "\n".join(f"[{role}]\n{text}" for role, text in self.messages)

    @property
    def saved(self) -> str:
        """The text for a prompt file. A spelling in it says that no other brace is special."""
        return self.text.replace("{candidate}", "{candidate|whole}") if self.style == EXACT else self.text

    @cached_property
    def options(self) -> int:
        """How many options of a multiple-choice item it lays out itself."""
        return len(OPTIONS.keys() & {part for name in self.roles for part in name.split("|")})

    def edited(self, texts: Sequence[str]) -> Template:
        """The same template with new text for each message. An emptied message is left out."""
        pairs = zip(self.messages, texts, strict=True)
        kept = tuple((role, text) for (role, _), text in pairs if text.strip() or self.wire)
        return replace(self, messages=kept)

    def fill(self, values: Mapping[str, str]) -> list[dict[str, str]]:
        """In one pass, so that inserted text is never expanded. `values` is by role, or by spelling."""
        return [
            {"role": role, "content": "".join(text + _value(values, slot) for text, slot in pieces)}
            for (role, _), pieces in zip(self.messages, self._pieces, strict=True)
        ]

    def sent(self, values: Mapping[str, str]) -> Sequence[Wire]:
        filled = self.fill(values)
        texts = (message["content"] for message in filled)
        return with_texts(self.wire, lambda _: next(texts)) if self.wire else filled

    @cached_property
    def _pieces(self) -> list[list[tuple[str, str]]]:
        """For each message, its fixed texts, each with the role or the spelling that follows it."""
        numbers = count()
        return [self._split(text, numbers) for _, text in self.messages]

    def _split(self, text: str, numbers: Iterator[int]) -> list[tuple[str, str]]:
        pieces, end = [], 0
        for found in _STYLES[self.style].finditer(text):
            before, end, name = text[end : found.start()], found.end(), found["name"]
            if name is None:
                pieces.append((before + found["escape"], ""))
            elif (role := self.roles.get(name or str(next(numbers)))) in (None, EITHER, "literal"):
                pieces.append((before + found[0], ""))
            else:
                pieces.append((before, name if "|" in name else role or ""))
        # A harness formats only the messages that have placeholders.
        formatted = self.style == EXACT or any(slot for _, slot in pieces)
        return [*pieces, (text[end:], "")] if formatted else [(text, "")]


def _value(values: Mapping[str, str], slot: str) -> str:
    return values.get(slot, values.get(slot.partition("|")[0], ""))


def texts_of(wire: Sequence[Wire]) -> list[Message]:
    found: list[Message] = []
    with_texts(wire, found.append)
    return found


def with_texts(wire: Sequence[Wire], new: Callable[[Message], object]) -> list[Wire]:
    """The messages with each text replaced, be it the whole content or one of its parts."""

    def edited(role: str, content: Any) -> Any:
        match content:
            case str():
                return new((role, content))
            case list():
                return [edited(role, part) for part in content]
            case {"text": str(text)}:
                return {**content, "text": new((role, text))}
        return content

    return [
        {**it, "content": edited(it.get("role", ""), it["content"])} if "content" in it else it for it in wire
    ]


def as_exact(text: str) -> str:
    """Fixed text, written so that the exact style finds no placeholder in it."""
    return re.sub(rf"(\{{{_OURS})\}}", r"\1|literal}", text)


def exact_template(wire: Sequence[Wire]) -> Template:
    messages = texts_of(wire)
    plain = all(
        message.keys() == {"role", "content"} and isinstance(message["content"], str) for message in wire
    )
    roles = _roles([text for _, text in messages], EXACT, {})
    return Template(tuple(messages), EXACT, roles, () if plain else tuple(wire))


def parse_template(messages: Sequence[Message], given: Mapping[str, str]) -> Template:
    """Takes the placeholder style that explains the most of a case; of equals, the first."""
    texts = [text for _, text in messages]
    roles = {style: _roles(texts, style, given) for style in _STYLES}
    if not all(_fits_format(text, roles["format"]) for text in texts):
        del roles["format"]
    if not any("|" in name and role for name, role in roles[EXACT].items()):
        del roles[EXACT]
    return max((Template(tuple(messages), style, roles[style]) for style in roles), key=_explained)


def _explained(template: Template) -> tuple[int, int]:
    return len({*template.roles.values()} & {*MAIN, EITHER, "rubric_item"}), len(template.roles)


def _fits_format(text: str, names: Collection[str]) -> bool:
    """Whether `str.format` could fill it, or would never be asked to."""
    single = {found["name"] for style in ("braces", "bare") for found in _STYLES[style].finditer(text)}
    if all(re.fullmatch(_WORDS, name) and name not in names for name in single):
        return True
    try:
        fields = [(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None]
    except ValueError:
        return False
    by_position = {not name or name.isdigit() for name, _ in fields}
    named = all(name in names or re.fullmatch(rf"{_NAME}|\d*", name) for name, _ in fields)
    return named and len(by_position) < 2 and all(spec in ("", "s") for _, spec in fields)


def _roles(texts: Sequence[str], style: str, given: Mapping[str, str]) -> dict[str, str | None]:
    numbers = count()
    labels = {
        found["name"] or str(next(numbers)): text[: found.start()].rstrip().rpartition("\n")[2]
        for text in texts
        for found in _STYLES[style].finditer(text)
        if found["name"] is not None
    }
    if style == EXACT:
        return {name: name.partition("|")[0] if is_spelling(name) else None for name in labels}
    one_word = {name: label for name, label in labels.items() if not re.fullmatch(_WORDS, name)}
    if one_word and all(name.isdigit() for name in one_word):
        return _by_position(one_word, given)
    roles = assign_roles(one_word, given)
    # `{final answer}` is more often text, so a name with spaces must be given or supply a missing part.
    missing = {*MAIN, "evidence"} - set(roles.values())
    missing |= {EITHER} if missing & {"gold", "candidate"} and EITHER not in roles.values() else set()
    spaced = [name for name in labels if name in given or guess_role(name) in missing or style == "jinja"]
    roles = assign_roles({**one_word, **dict.fromkeys(spaced)}, given)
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
