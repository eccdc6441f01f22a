"""The backend for a user's Python function, sync or async."""

import asyncio
import inspect
import json
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass, field, is_dataclass
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from judgeaudit.errors import InputError, suggest
from judgeaudit.models.calls import Messages, Reply, Request, Send, text_of
from judgeaudit.models.fingerprint import fingerprint
from judgeaudit.models.redact import one_line, redactor
from judgeaudit.options import Calling


@dataclass(frozen=True)
class Function:
    """Its requests are `{"args": [...], "kwargs": {...}}`."""

    name: str
    function: Callable[..., Any] = field(hash=False)
    version: str  # changes when the function does

    remote = False
    batch_size = 1

    def identity(self, calling: Calling) -> str:
        return self.version

    def request(self, messages: Messages) -> Request:
        return {"args": ["\n\n".join(map(text_of, messages))], "kwargs": {}}

    @asynccontextmanager
    async def connect(self, calling: Calling) -> AsyncIterator[Send]:
        threads, loop = ThreadPoolExecutor(calling.concurrency), asyncio.get_running_loop()

        async def send(requests: Sequence[Request]) -> list[Reply]:
            call = partial(self.function, *requests[0]["args"], **requests[0]["kwargs"])
            try:
                value = await loop.run_in_executor(threads, _without_stop_iteration, call)
                text = as_text(await value if inspect.isawaitable(value) else value)
            except (Exception, SystemExit) as error:
                return [Reply("failed", error=f"{type(error).__name__}: {error}")]
            return [Reply("failed", error="returned None") if text is None else Reply("ok", text)]

        try:
            yield send
        finally:
            threads.shutdown(wait=False, cancel_futures=True)


def _without_stop_iteration(call: Callable[[], Any]) -> Any:
    """A future cannot carry StopIteration, and its waiter would hang."""
    try:
        return call()
    except StopIteration as error:
        raise RuntimeError("the function raised StopIteration") from error


def as_text(value: Any) -> str | None:
    """What a function returned, as a reply: text stays as it is, and anything else becomes JSON."""
    if value is None:
        return None
    text = value if isinstance(value, str) else json.dumps(value, default=_plain, ensure_ascii=False)
    return text.encode(errors="replace").decode()


def _plain(value: Any) -> Any:
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    for method in ("model_dump", "tolist"):  # pydantic, numpy
        if hasattr(value, method):
            return getattr(value, method)()
    return getattr(value, "value", None) or str(value)


def wrap_function(function: Callable[..., Any]) -> Function:
    named = function.func if isinstance(function, partial) else function
    name = getattr(named, "__name__", type(named).__name__).strip("<>")
    return Function(f"python:{name}", function, fingerprint(function))


def load_function(spec: str, folder: Path) -> Function:
    """Runs the file that `python:FILE:FUNCTION` names, and takes the function from it."""
    file, _, name = spec.removeprefix("python:").rpartition(":")
    if not file or not name.isidentifier():
        raise InputError(f"{spec}: give the file and the function, as in python:judge.py:grade.")
    path = folder / Path(file).expanduser()
    if not path.is_file():
        raise InputError(f"{path}: no such file. Check the path in {spec}.")
    members = vars(_run_file(path))
    if not callable(members.get(name)):
        defined = [known for known, value in members.items() if inspect.isfunction(value)]
        raise InputError(f"{file}: has no function `{name}`. {suggest(name, defined)}")
    return Function(f"python:{path.name}:{name}", members[name], fingerprint(members[name], path))


def _run_file(path: Path) -> ModuleType:
    # Compiled from source: cached bytecode can miss an edit made within the same second.
    module = ModuleType(f"judgeaudit_user_{path.stem}")
    module.__file__ = str(path.resolve())
    sys.modules[module.__name__] = module
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.insert(0, folder)
    try:
        exec(compile(path.read_bytes(), path.name, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        cause = one_line(redactor()(f"{type(error).__name__}: {error}"))
        raise InputError(f"{path}: cannot be imported ({cause}). Make it import cleanly.") from None
    return module
