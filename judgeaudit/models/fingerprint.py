"""A hash that changes with a user's function or command, so that an edited judge gets no old replies."""

import ast
import hashlib
import inspect
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from types import CodeType, FunctionType, MethodType
from typing import Any

from judgeaudit.models.redact import redactor

_DEPTH = 6
_SOURCE = re.compile(
    r"\.(py|[cm]?[jt]s|sh|rb|pl|r|jl|php|go|lua|jq|awk|java|jar|toml|ya?ml|md|j2|jinja)$"
    r"|prompt|rubric|template|config",
    re.IGNORECASE,
)
_JS_IMPORT = re.compile(r"""(?:from|import|require)\W+?["'](\.\.?/[^"']+)["']""")


def fingerprint(function: Callable[..., Any], file: Path | None = None) -> str:
    """Covers the function's code and the values it uses; given its file, also that and its local imports."""
    sources = [path.read_bytes() for path in _local_files(file.resolve(), [])] if file else []
    inner = inspect.unwrap(function.func if isinstance(function, partial) else function)
    described = _Describer(getattr(inner, "__module__", None)).describe(function)
    # Without the keys, so that changing one does not empty the cache.
    return hashlib.sha256(redactor()(repr((sources, described))).encode()).hexdigest()[:16]


def command_fingerprint(words: Sequence[str], folder: Path) -> str:
    """Covers a command's words, and the programs and prompts that they name, with their local imports.

    Other files are left out, since a command may name a log that it writes.
    """
    names = [word.rpartition("=")[2] for word in words]
    names += [f"{module.replace('.', '/')}.py" for flag, module in pairwise(words) if flag == "-m"]
    folders = [folder, *(folder / name for cd, name in pairwise(words) if cd == "cd")]
    files: list[Path] = []
    for base, name in product(folders, names):
        with suppress(OSError, RuntimeError):  # a word need not be fit for a path
            path = base / Path(name).expanduser()
            if path.is_file() and (_SOURCE.search(path.name) or os.access(path, os.X_OK)):
                _local_files(path.resolve(), files)
    sources = [hashlib.sha256(path.read_bytes()).hexdigest() for path in files]
    return hashlib.sha256(repr((words, sources)).encode()).hexdigest()[:16]


def _local_files(path: Path, found: list[Path], root: Path | None = None) -> list[Path]:
    root = root or path.parent
    found.append(path)
    for module in _possible_modules(path, root):
        if module not in found and module.is_file():
            _local_files(module, found, root)
    return found


def _possible_modules(path: Path, root: Path) -> Iterator[Path]:
    if path.suffix.endswith(("js", "ts")):
        for name in _JS_IMPORT.findall(path.read_text("utf-8", errors="replace")):
            spellings = (name, f"{name}.js", f"{name.removesuffix('.js')}.ts")
            yield from ((path.parent / spelling).resolve() for spelling in spellings)
        return
    for name in _imports(path):
        for base in (folder.joinpath(*name.split(".")) for folder in (root, path.parent)):
            yield from (base.with_name(f"{base.name}.py"), base / "__init__.py")


def _imports(path: Path) -> Iterator[str]:
    try:
        tree = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = [node.module] if node.module else []
            yield from package
            yield from (".".join([*package, alias.name]) for alias in node.names)


class _Describer:
    """Turns a callable into plain values. Other modules' functions and objects are known by name alone."""

    def __init__(self, home: str | None) -> None:
        self._home = home
        self._seen: set[int] = set()

    def describe(self, value: Any, depth: int = 0) -> Any:
        if value is None or isinstance(value, str | bytes | int | float | Enum | re.Pattern | Path):
            return value
        if isinstance(value, CodeType):
            return value.co_code, value.co_names, [self.describe(part) for part in value.co_consts]
        inner = partial(self.describe, depth=depth + 1)
        match value:
            case _ if depth > _DEPTH:
                return type(value).__name__
            case list() | tuple():
                return [inner(part) for part in value]
            case set() | frozenset():
                return sorted(repr(inner(part)) for part in value)
            case dict():
                return [(inner(key), inner(part)) for key, part in value.items()]
            case partial():
                return inner((value.func, value.args, value.keywords))
            case MethodType():
                return inner((value.__func__, value.__self__))
            case _ if inspect.isfunction(wrapped := inspect.getattr_static(value, "__wrapped__", None)):
                return inner(wrapped)
            case FunctionType() if value.__module__ == self._home and id(value) not in self._seen:
                self._seen.add(id(value))
                return self.describe(value.__code__), inner(_used_by(value))
            case _ if type(value).__module__ == self._home:
                methods = [part for part in vars(type(value)).values() if inspect.isfunction(part)]
                return inner(methods), inner(getattr(value, "__dict__", None))
        return getattr(value, "__qualname__", type(value).__qualname__)


def _used_by(function: FunctionType) -> list[Any]:
    names = list(_names(function.__code__))
    values = [function.__globals__[name] for name in names if name in function.__globals__]
    values += [cell.cell_contents for cell in function.__closure__ or ()]
    if "append" in names:  # then its lists are taken to be logs, not settings
        values = [value for value in values if not isinstance(value, list)]
    return [*values, function.__defaults__, function.__kwdefaults__]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
