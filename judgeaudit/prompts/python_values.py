"""Works out a Python expression's text without running it. What only running could tell is a placeholder."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from judgeaudit.prompts.placeholders import EITHER, MAIN, guess_role

Known = Mapping[str, Any]

OPAQUE = "expression_on_line_"

_METHODS = ("strip", "lstrip", "rstrip")
_FUNCTIONS: dict[str, Callable[[str], str]] = {"dedent": textwrap.dedent, "cleandoc": inspect.cleandoc}


class Unfilled(str):
    """An f-string that still has placeholders, spelt as `str.format` would take it."""


def opaque(node: ast.expr | ast.stmt) -> Unfilled:
    """A placeholder that no role fits, so that a prompt that holds it is refused."""
    return Unfilled(f"{{{OPAQUE}{node.lineno}}}")


def opaque_message(node: ast.expr | ast.stmt) -> dict[str, str]:
    return {"role": "unknown", "content": opaque(node)}


def edited(prompt: Any, node: ast.expr | ast.stmt) -> Any:
    """A text or a list of messages, once code that cannot be worked out has changed it."""
    return joined([prompt, opaque(node)]) if isinstance(prompt, str) else [*prompt, opaque_message(node)]


def names_in(node: ast.AST) -> list[str]:
    return [part.id for part in ast.walk(node) if isinstance(part, ast.Name)]


def is_message(value: Any) -> bool:
    match value:
        case {"role": str()} | ["system" | "user" | "human", _]:
            return True
    return False


def are_messages(value: Any) -> bool:
    return isinstance(value, list) and any(map(is_message, value))


def value_of(node: ast.expr | None, known: Known) -> Any:
    """None for anything that only running the file could tell."""
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.Name(id=name):
            return known.get(name)
        case ast.JoinedStr(values=parts):
            return joined([text_of(part, known) for part in parts])
        case ast.BinOp(left, ast.Add(), right):
            sides = [value_of(left, known), value_of(right, known)]
            if messages := [it for side in sides if are_messages(side) for it in side]:
                return edited(messages, node)
            if any(isinstance(side, str) for side in sides):
                return joined([_as_text(left, sides[0]), _as_text(right, sides[1])])
        case ast.Tuple(elts=[ast.Constant("system" | "user" | "human" as role), content]):
            return [role, text_of(content, known)]
        case ast.List(elts=parts) | ast.Tuple(elts=parts):
            values = [value_of(part, known) for part in parts]
            if are_messages(values):
                return [it if is_message(it) else opaque_message(node) for it in values]
            return values
        case ast.Dict(keys=keys, values=parts):
            table = {
                key.value: it for key, it in zip(keys, parts, strict=True) if isinstance(key, ast.Constant)
            }
            read = text_of if {"role", "content"} <= table.keys() else value_of
            return {key: read(part, known) for key, part in table.items()}
        case ast.Call():
            return _called(node, known)
    return None


def _called(call: ast.Call, known: Known) -> Any:
    match call:
        case ast.Call(ast.Attribute(owner, "format"), _, _):
            text = value_of(owner, known)
            return _formatted(text, call, known) if isinstance(text, str) else None
        case ast.Call(ast.Attribute(owner, "replace"), [ast.Constant(str(old)), new]):
            text, put = value_of(owner, known), text_of(new, known)
            if not isinstance(text, str):
                return None
            if not isinstance(put, Unfilled):
                return type(text)(text.replace(old, put))
            is_placeholder = old.startswith(tuple("{<$%")) and guess_role(old) not in (None, "instructions")
            return text if is_placeholder and not reworks(new) else Unfilled(text + opaque(new))
        case ast.Call(ast.Attribute(owner, method), []) if method in _METHODS:
            text = value_of(owner, known)
            return type(text)(getattr(text, method)()) if isinstance(text, str) else None
        case ast.Call(ast.Attribute(ast.Constant(str(glue)), "join"), [ast.List(parts) | ast.Tuple(parts)]):
            return joined([piece for part in parts for piece in (glue, text_of(part, known))][1:])
        case ast.Call(ast.Attribute(attr=name) | ast.Name(id=name), [only]):
            inner = value_of(only, known)
            if name in _FUNCTIONS and isinstance(inner, str):
                return type(inner)(_FUNCTIONS[name](inner))
            return inner if name in ("Template", "from_template", "from_messages") else None
    return None


def _formatted(text: str, call: ast.Call, known: Known) -> str:
    """`text.format(rules=RULES, …)`, with the parts of a case still to be filled."""
    put = {}
    for name, node in ((keyword.arg, keyword.value) for keyword in call.keywords if keyword.arg):
        value = value_of(node, known)
        if isinstance(value, str) and not is_part_of_a_case(name):
            put[name] = value
        elif reworks(node) or guess_role(name) == "instructions":
            put[name] = opaque(node)
    if not any(isinstance(part, Unfilled) for part in (text, *put.values())):
        with suppress(LookupError, ValueError, AttributeError, TypeError):
            return text.format(**put)  # the first of two stages, which leaves a template
    for name, part in put.items():
        text = text.replace(f"{{{name}}}", _escaped(part))
    return Unfilled(text + "".join(opaque(node) for node in call.args if reworks(node)))


def reworks(node: ast.expr) -> bool:
    """Whether it may cut or edit a value, as `gold[:80]` and `clean(gold)` do."""
    calls = [part for part in ast.walk(node) if isinstance(part, ast.Call)]
    return ast.Slice in map(type, ast.walk(node)) or None in map(_name_read, calls)


def is_part_of_a_case(name: str) -> bool:
    """`gold = "an example"` higher up in a script does not make `{gold}` a constant."""
    return name.islower() and guess_role(name) in (*MAIN, EITHER, "evidence")


def text_of(node: ast.expr, known: Known) -> str:
    if isinstance(node, ast.FormattedValue):
        as_it_is = node.conversion in (-1, ord("s")) and node.format_spec is None
        # An empty text is usually a first value, which a loop or an unpacking replaces.
        return _as_text(node.value, value_of(node.value, known) or None) if as_it_is else opaque(node)
    value = value_of(node, known)
    # A call may only be filling in a template, but a text that is already filled in can only be edited.
    filled = [known[name] for name in names_in(node) if isinstance(known.get(name), Unfilled)]
    return edited(joined(filled), node) if value is None and filled else _as_text(node, value)


def _as_text(node: ast.expr, value: Any) -> str:
    is_example = isinstance(node, ast.Name) and is_part_of_a_case(node.id)
    if isinstance(value, Unfilled) or (isinstance(value, str) and not is_example):
        return value
    name = _name_read(node)
    if name is None:
        return opaque(node)
    role, is_constant = guess_role(name), name.isupper() and len(name) > 1
    if role == "instructions" or (role and is_constant):  # text from elsewhere, not a part of the case
        return opaque(node)
    return Unfilled(f"{{{name}}}")


def _name_read(node: ast.expr) -> str | None:
    """What the expression reads: `gold`, for `row["gold"].strip()`."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name) | ast.Subscript(slice=ast.Constant(str(name))):
            return name
        case ast.Call(ast.Attribute(_, "get"), [ast.Constant(str(name)), *_]):
            return name
        case ast.Call(ast.Name("str"), [inner]) | ast.Call(ast.Attribute(inner, "strip"), []):
            return _name_read(inner)
    return None


def joined(parts: list[str]) -> str:
    if not any(isinstance(part, Unfilled) for part in parts):
        return "".join(parts)
    return Unfilled("".join(map(_escaped, parts)))


def _escaped(text: str) -> str:
    return text if isinstance(text, Unfilled) else text.replace("{", "{{").replace("}", "}}")
