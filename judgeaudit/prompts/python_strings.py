"""Reads the strings of a Python file without running it."""

import ast
import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from judgeaudit.prompts import python_values as values
from judgeaudit.prompts.python_branches import branchings, holds
from judgeaudit.prompts.python_values import Known, are_messages, edited, opaque, text_of, value_of

_SYSTEM_NAME = re.compile(r"SYSTEM|(?i:(\w+_)?sys(tem)?_(prompt|message|msg|instruction)s?)")


@dataclass
class PythonFile:
    strings: dict[str, Any] = field(default_factory=dict)  # a function or a class is a table of its own
    chats: list[list[Any]] = field(default_factory=list)  # every list of messages
    systems: dict[str, int] = field(default_factory=dict)  # every system message, with its line


def read_python(source: str) -> PythonFile:
    file = PythonFile()
    with warnings.catch_warnings(action="ignore"):
        file.strings = _Scope(ast.parse(source), {}, file).found
    return file


class _Scope:
    """The values that a module, a class or a function gives its names."""

    def __init__(self, node: ast.AST, outer: Known, file: PythonFile, way: str | None = None) -> None:
        self.found: dict[str, Any] = {}
        self._known, self._file, self._way, self._ended = dict(outer), file, way, False
        self._top = node.body if isinstance(node, ast.Module) else []
        self._visit_all(ast.iter_child_nodes(node))

    def _keep(self, name: str, value: Any) -> None:
        if value:
            repeats = sum(key.partition("#")[0] == name for key in self.found)
            self.found[f"{name}#{repeats + 1}" if repeats else name] = value
        if are_messages(value):
            self._file.chats.append(value)

    def _change(self, name: str, value: Any) -> None:
        self._known[name] = self.found[name] = value

    def _visit_all(self, nodes: Iterable[ast.AST]) -> None:
        for node in nodes:
            if not self._ended:
                self._visit(node)

    def _visit(self, node: ast.AST) -> None:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                self._define(node)
            case ast.If(test, body, orelse) if self._way is not None and holds(test, self._way) is not None:
                branch = body if holds(test, self._way) else orelse
                self._visit_all(branch)
                if any(isinstance(last, ast.Raise) for last in branch):
                    self.found.clear()
                self._ended |= any(isinstance(last, ast.Return | ast.Raise) for last in branch)
            case ast.If(body=body, orelse=orelse) | ast.While(body=body, orelse=orelse):
                self._one_of([[node.test, *body], orelse], node)
            case ast.For(body=body) | ast.AsyncFor(body=body):
                self._one_of([[node.iter, *body], node.orelse], node)
            case ast.Match(cases=cases):
                self._one_of([[], *(case.body for case in cases)], node)
            case ast.ExceptHandler(body=[first, *_] as body):
                self._one_of([body, []], first)
            case _:
                for part in _system_parts(node):
                    self._file.systems.setdefault(text_of(part, self._known), part.lineno)
                self._read(node)
                self._visit_all(ast.iter_child_nodes(node))

    def _define(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> None:
        """A function that branches on the category is what it sends or returns for each."""
        hidden = {argument.arg for argument in ast.walk(node) if isinstance(argument, ast.arg)}
        visible = {name: value for name, value in self._known.items() if name not in hidden}
        ways = [] if isinstance(node, ast.ClassDef) else branchings(node)
        scopes = {way: _Scope(node, visible, self._file, way).found for way in ways}
        prompts = {
            key: sent
            for key, found in scopes.items()
            if (sent := found.get("messages") or found.get("return"))
        }
        differ = len(set(map(str, prompts.values()))) > 1
        self._keep(node.name, prompts if differ else _Scope(node, visible, self._file).found)

    def _one_of(self, blocks: Iterable[Iterable[ast.AST]], node: ast.stmt) -> None:
        """After blocks that may or may not run, a name that they leave with different texts is unknown."""
        before, kept, ends = self._known, dict(self.found), []
        for block in blocks:
            self._known = dict(before)
            self._visit_all(block)
            ends.append(self._known)
        self._known = {name: value for end in ends for name, value in end.items()}
        for name in self._known:
            left = [end[name] for end in ends if name in end]
            examples = values.is_part_of_a_case(name) and values.Unfilled not in map(type, left)
            if examples or all(value == left[0] for value in left):
                continue
            self._known[name] = opaque(node)
            if isinstance(last := self.found.get(name), str) and kept.get(name, last) != last:
                self.found[name] = edited(last, node)

    def _read(self, node: ast.AST) -> None:
        known = self._known
        match node:
            case ast.ImportFrom(names=aliases):
                for name in (alias.asname or alias.name for alias in aliases):
                    self._assign(name, None, node)
            case ast.Assign([ast.Name(id=name)], value) | ast.AnnAssign(
                ast.Name(id=name), _, ast.expr() as value
            ):
                old, new = known.get(name), value_of(value, known)
                reads_itself = name in values.names_in(value)
                if reads_itself and values.is_part_of_a_case(name) and values.reworks(value):
                    self._assign(name, opaque(node), node)
                elif reads_itself and new is None and (isinstance(old, values.Unfilled) or are_messages(old)):
                    self._change(name, edited(old, node))
                else:
                    self._assign(name, new, node)
            case ast.AugAssign(ast.Name(id=name), ast.Add(), value) if isinstance(known.get(name), str):
                self._change(name, values.joined([known[name], text_of(value, known)]))
            case (
                ast.AugAssign(target)
                | ast.Assign([ast.Subscript() as target])
                | ast.Expr(ast.Call(ast.Attribute(target, "append" | "insert" | "extend")))
            ) if are_messages(known.get(name := ast.unparse(target).partition("[")[0])):
                self._change(name, edited(known[name], node))
            case ast.List() if are_messages(chat := value_of(node, known)):
                self._file.chats.append(chat)
            case ast.Return(value=returned):
                self._keep("return", value_of(returned, known))
            case ast.Call(keywords=keywords):
                given = {keyword.arg: keyword.value for keyword in keywords}
                messages = value_of(given.get("messages"), known)
                if isinstance(messages, list) and "system" in given:
                    messages = [{"role": "system", "content": text_of(given["system"], known)}, *messages]
                self._keep("messages", messages)

    def _assign(self, name: str, value: Any, node: ast.stmt) -> None:
        self._known[name] = value
        is_constant = node in self._top and name.isupper() and "SYS" not in name
        if value is None and (is_constant or _SYSTEM_NAME.fullmatch(name)):
            value = opaque(node)
        if node in self._top and value:  # a constant keeps only its last value
            self.found.pop(name, None)
        self._keep(name, value)


def _system_parts(node: ast.AST) -> list[ast.expr]:
    """What the node sends as a system message, in any of the usual libraries."""
    match node:
        case ast.Tuple([ast.Constant("system"), content]):
            return [content]
        case ast.Dict(keys, parts):
            given = {getattr(key, "value", None): part for key, part in zip(keys, parts, strict=True)}
        case ast.Call(ast.Name(id=name) | ast.Attribute(attr=name), arguments, keywords):
            given = {keyword.arg: keyword.value for keyword in keywords}
            if "System" in name and "Message" in name:
                return [*arguments, *given.values()][:1]
            named = [
                key for key in given if _SYSTEM_NAME.fullmatch(key or "") or key in ("system", "instructions")
            ]
            if named and name != "format":
                return [given[key] for key in named]
        case _:
            return []
    is_system = getattr(given.get("role"), "value", None) in ("system", "developer")
    return [given["content"]] if is_system and "content" in given else []
