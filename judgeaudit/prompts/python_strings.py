"""Reads the strings of a Python file without running it."""

import ast
import inspect
import textwrap
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from judgeaudit.prompts.placeholders import EITHER, MAIN, guess_role
from judgeaudit.prompts.python_branches import Branching, branchings

_METHODS = ("strip", "lstrip", "rstrip")
_FUNCTIONS: dict[str, Callable[[str], str]] = {"dedent": textwrap.dedent, "cleandoc": inspect.cleandoc}


class Unfilled(str):
    """An f-string that still has placeholders, spelt as `str.format` would take it."""


def python_strings(source: str) -> dict[str, Any]:
    """Strings, lists and dicts by their names. A function or a class is a table of its own."""
    with warnings.catch_warnings(action="ignore"):
        return _Scope(ast.parse(source), {}).found


class _Scope:
    """The values that a module, a class or a function gives its names."""

    def __init__(self, node: ast.AST, outer: Mapping[str, Any], way: Branching | None = None) -> None:
        self.found: dict[str, Any] = {}
        self._known, self._way, self._ended = dict(outer), way, False
        self._top = node.body if isinstance(node, ast.Module) else []
        self._visit_all(ast.iter_child_nodes(node))

    def _keep(self, name: str, value: Any) -> None:
        if value:
            repeats = sum(key.partition("#")[0] == name for key in self.found)
            self.found[f"{name}#{repeats + 1}" if repeats else name] = value

    def _visit_all(self, nodes: Iterable[ast.AST]) -> None:
        for node in nodes:
            if not self._ended:
                self._visit(node)

    def _visit(self, node: ast.AST) -> None:
        known = self._known
        match node:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
                hidden = {argument.arg for argument in ast.walk(node) if isinstance(argument, ast.arg)}
                visible = {key: known[key] for key in known if key not in hidden}
                self._keep(name, _by_category(node, visible) or _Scope(node, visible).found)
                return
            case ast.If(test, body, orelse) if self._way and (holds := self._way.decides(test)) is not None:
                branch = body if holds else orelse
                self._visit_all(branch)
                if any(isinstance(last, ast.Raise) for last in branch):
                    self.found.clear()
                self._ended |= any(isinstance(last, ast.Return | ast.Raise) for last in branch)
                return
            case ast.Assign(targets=[ast.Name(id=name)], value=value) | ast.AnnAssign(
                ast.Name(id=name), _, value
            ):
                known[name] = _value(value, known)
                if node in self._top and known[name]:  # a constant keeps only its last value
                    self.found.pop(name, None)
                self._keep(name, known[name])
            case ast.AugAssign(ast.Name(id=name), ast.Add(), value) if isinstance(known.get(name), str):
                known[name] = _joined([known[name], _value(value, known) or _placeholder(value)])
                self.found[name] = known[name]
            case ast.Return(value=value):
                self._keep("return", _value(value, known))
            case ast.Call(keywords=keywords):
                self._keep("messages", _messages({keyword.arg: keyword.value for keyword in keywords}, known))
        self._visit_all(ast.iter_child_nodes(node))


def _by_category(function: ast.AST, known: Mapping[str, Any]) -> dict[str, Any]:
    """What a function that branches on the category sends or returns for each."""
    if isinstance(function, ast.ClassDef):
        return {}
    scopes = {way.key: _Scope(function, known, way).found for way in branchings(function)}
    prompts = {
        key: sent for key, found in scopes.items() if (sent := found.get("messages") or found.get("return"))
    }
    return prompts if len(set(map(str, prompts.values()))) > 1 else {}


def _messages(keywords: Mapping[str | None, ast.expr], known: Mapping[str, Any]) -> Any:
    """A call's `messages=`, after its `system=` where it takes that apart."""
    messages = _value(keywords.get("messages"), known)
    if isinstance(messages, list) and "system" in keywords:
        return [{"role": "system", "content": _part(keywords["system"], known)}, *messages]
    return messages


def _value(node: ast.AST | None, known: Mapping[str, Any]) -> Any:
    """None for anything that only running the file could tell."""
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.Name(id=name):
            return known.get(name)
        case ast.JoinedStr(values=parts):
            return _joined([_part(part, known) for part in parts])
        case ast.BinOp(left, ast.Add(), right) if any(
            isinstance(_value(it, known), str) for it in (right, left)
        ):
            return _joined([_part(left, known), _part(right, known)])
        case ast.List(elts=parts) | ast.Tuple(elts=parts):
            return [_value(part, known) for part in parts]
        case ast.Dict(keys=keys, values=values):
            pairs = zip(keys, values, strict=True)
            return {key.value: _value(value, known) for key, value in pairs if isinstance(key, ast.Constant)}
        case ast.Call():
            return _called(node, known)
    return None


def _called(call: ast.Call, known: Mapping[str, Any]) -> Any:
    match call:
        case ast.Call(ast.Attribute(owner, "format"), _, keywords):
            text = _value(owner, known)
            return _with_constants(text, keywords, known) if isinstance(text, str) else None
        case ast.Call(ast.Attribute(owner, "replace"), [ast.Constant(str(old)), new]):
            text, constant = _value(owner, known), _part(new, known)
            if not isinstance(text, str):
                return None
            return text if isinstance(constant, Unfilled) else type(text)(text.replace(old, constant))
        case ast.Call(ast.Attribute(owner, method), []) if method in _METHODS:
            text = _value(owner, known)
            return type(text)(getattr(text, method)()) if isinstance(text, str) else None
        case ast.Call(ast.Attribute(ast.Constant(str(glue)), "join"), [ast.List(parts) | ast.Tuple(parts)]):
            return _joined([piece for part in parts for piece in (glue, _part(part, known))][1:])
        case ast.Call(ast.Attribute(attr=name) | ast.Name(id=name), [only]):
            inner = _value(only, known)
            if name in _FUNCTIONS and isinstance(inner, str):
                return type(inner)(_FUNCTIONS[name](inner))
            return inner if name in ("Template", "from_template", "from_messages") else None
    return None


def _with_constants(text: str, keywords: list[ast.keyword], known: Mapping[str, Any]) -> str:
    """`text.format(rules=RULES, …)`, with the parts of a case still to be filled."""
    for keyword in keywords:
        value = _value(keyword.value, known)
        if keyword.arg and isinstance(value, str) and not _is_part_of_a_case(keyword.arg):
            text = text.replace(f"{{{keyword.arg}}}", _escaped(value))
    return Unfilled(text)


def _is_part_of_a_case(name: str) -> bool:
    """`gold = "an example"` higher up in a script does not make `{gold}` a constant."""
    return name.islower() and guess_role(name) in (*MAIN, EITHER, "evidence")


def _part(node: ast.expr, known: Mapping[str, Any]) -> str:
    inner = node.value if isinstance(node, ast.FormattedValue) else node
    value = None if isinstance(inner, ast.Name) and _is_part_of_a_case(inner.id) else _value(inner, known)
    return value if isinstance(value, str) and (value or inner is node) else _placeholder(inner)


def _placeholder(node: ast.expr) -> str:
    """Named after what the expression reads: `row["gold"].strip()` becomes `{gold}`."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name) | ast.Subscript(slice=ast.Constant(str(name))):
            return Unfilled(f"{{{name}}}")
        case ast.Call(ast.Attribute(_, "get"), [ast.Constant(str(name)), *_]):
            return Unfilled(f"{{{name}}}")
        case ast.Call(ast.Name("str"), [inner]) | ast.Call(ast.Attribute(inner, "strip"), []):
            return _placeholder(inner)
    return Unfilled(f"{{expression_on_line_{node.lineno}}}")


def _joined(parts: list[str]) -> str:
    if not any(isinstance(part, Unfilled) for part in parts):
        return "".join(parts)
    return Unfilled("".join(map(_escaped, parts)))


def _escaped(text: str) -> str:
    return text if isinstance(text, Unfilled) else text.replace("{", "{{").replace("}", "}}")
