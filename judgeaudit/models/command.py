"""The backend for `cmd:COMMAND`: a JSON line goes to the command's input, and a line comes back.

A reply given to the wrong request would be a wrong verdict, so a process has one request at a time. It is
kept for the next only once the command has shown that it prints one reply, without waiting for its input to
end. Any other command gets a process for each request.
"""

from __future__ import annotations

import asyncio
import json
import os
import re
import shlex
import signal
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from judgeaudit.errors import InputError
from judgeaudit.models.calls import Messages, Remedy, Reply, Request, Send, text_of
from judgeaudit.models.fingerprint import command_fingerprint
from judgeaudit.models.json_reply import json_objects
from judgeaudit.models.redact import one_line, without_keys
from judgeaudit.options import Calling

_LONGEST_LINE = 2**24
_AFTER_A_REPLY, _UNTIL_EXIT = 0.01, 5.0  # seconds for which further lines are awaited
_CANNOT_RUN = (126, 127)  # as the shell exits


@dataclass(frozen=True)
class Command:
    name: str
    command: str = field(repr=False)
    folder: Path
    version: str  # changes when the command or its scripts do
    timeout: float | None = None
    is_reply: Callable[[str], bool] = lambda line: False  # else it is a log

    remote = False
    batch_size = 1

    def identity(self, calling: Calling) -> str:
        return self.version

    def request(self, messages: Messages) -> Request:
        return {"prompt": "\n\n".join(map(text_of, messages)), "messages": messages}

    @asynccontextmanager
    async def connect(self, calling: Calling) -> AsyncIterator[Send]:
        pool = _Pool(self, self.timeout or calling.timeout)
        try:
            yield pool.send
        finally:
            await asyncio.gather(*(process.end(grace=1.0) for process in pool.idle))


def load_command(spec: str, folder: Path, timeout: float | None) -> Command:
    command = spec.removeprefix("cmd:").strip()
    try:
        words = shlex.split(without_keys(command))
    except ValueError:
        raise InputError("--judge cmd: has a quotation mark that is never closed. Close it.") from None
    if not words:
        raise InputError('--judge cmd: names no command. Give one, as in --judge "cmd:node judge.js".')
    shown = " ".join(re.sub(r"(^|=)~?/\S*/", r"\1", word) for word in words)
    return Command(f"cmd:{one_line(shown, 80)}", command, folder, command_fingerprint(words, folder), timeout)


class _Pool:
    def __init__(self, command: Command, timeout: float) -> None:
        self.idle: list[_Process] = []
        self._command = command
        self._timeout = timeout
        self._patience = 0.0  # how long a process may be silent before its input is closed
        self._keeps: bool | None = None  # whether a process takes a second request, once that is known
        self._form = ""  # of its first reply; a line of another form is a log, even if it quotes a verdict
        self._trials = 2  # requests still to be sent alone, to find that out
        self._trial = asyncio.Lock()
        self._failed: set[bytes] = set()

    async def send(self, requests: Sequence[Request]) -> list[Reply]:
        line = json.dumps(requests[0]).encode() + b"\n"
        async with self._trial if self._trials else nullcontext():
            if self._trials:
                reply = await self._attempt(line)
                self._trials -= 1
                return [reply]
        return [await self._attempt(line)]

    async def _attempt(self, line: bytes) -> Reply:
        reused = bool(self.idle and self._keeps and line not in self._failed)
        process = self.idle.pop() if reused else await _Process.start(self._command)
        patience = 0.0 if self._keeps is False else min(self._patience, self._timeout / 2)
        try:
            printed = await process.ask(line, self._is_reply, patience, self._timeout)
        except BaseException as error:
            await process.end()
            if isinstance(error, TimeoutError):
                return self._failure(line, f"no reply in {self._timeout:g} s", "watch")
            raise
        replies = [text for text in printed if self._is_reply(text)]
        single = len(replies) == 1 and "{" not in printed  # a brace alone opens indented JSON
        self._learn(process, single, replies, patience)
        if single and self._keeps and process.listening:
            self.idle.append(process)
            return _reply(replies[0])
        status, complaint = await process.end(grace=1.0)
        if replies or (printed and not status):
            return _reply(replies[0] if single else "\n".join(printed))
        if reused and not status:  # it had finished after its first line
            self._keeps = False
            return await self._attempt(line)
        problem = f"exited with status {status} and no reply" + (f": {complaint}" if complaint else "")
        return self._failure(line, problem, "stop" if status in _CANNOT_RUN else None)

    def _learn(self, process: _Process, single: bool, replies: list[str], patience: float) -> None:
        if single and not (self._form or _declined(replies[0])):
            self._form = _form(replies[0])
        if single and not self._patience:
            self._patience = 2 * process.took + 2
        elif single and self._keeps is None and patience:
            self._keeps = process.listening
        elif replies and not single:
            self._keeps = False

    def _is_reply(self, text: str) -> bool:
        has_the_form = self._form in ("", "sentence", _form(text))
        return bool(_declined(text)) or (has_the_form and self._command.is_reply(text))

    def _failure(self, line: bytes, problem: str, last: Remedy | None) -> Reply:
        """A request gets a second attempt, in a new process."""
        remedy = last if line in self._failed or last == "stop" else "resend"
        self._failed.add(line)
        return Reply("failed", error=problem, remedy=remedy)


def _reply(text: str) -> Reply:
    why = _declined(text)
    return Reply("failed", error=why) if why else Reply("ok", text)


def _form(text: str) -> str:
    if text.startswith("{"):
        return "object"
    return "sentence" if " " in text else "word"


def _declined(text: str) -> str | None:
    """Why the command gives no verdict, if that is what it says."""
    if text in ("null", "None"):
        return f"printed {text}"
    return next((str(found["error"]) for found in json_objects(text)[0] if found.get("error")), None)


class _Process:
    def __init__(self, process: asyncio.subprocess.Process, errors: IO[bytes]) -> None:
        assert process.stdin and process.stdout
        self.took = 0.0  # seconds until its last reply
        self._process, self._errors = process, errors
        self._input, self._output = process.stdin, process.stdout

    @classmethod
    async def start(cls, command: Command) -> _Process:
        """In a group of its own, so that it can be ended along with whatever it starts."""
        errors = tempfile.TemporaryFile()  # noqa: SIM115
        process = await asyncio.create_subprocess_shell(
            command.command,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=errors,
            cwd=command.folder,
            env=os.environ | {"PYTHONUNBUFFERED": "1"},
            limit=_LONGEST_LINE,
            start_new_session=True,
        )
        return cls(process, errors)

    @property
    def listening(self) -> bool:
        return not (self._input.is_closing() or self._output.at_eof())

    async def ask(
        self, line: bytes, is_reply: Callable[[str], bool], patience: float, timeout: float
    ) -> list[str]:
        """What it prints up to its reply, and straight after."""
        printed: list[str] = []
        began = time.monotonic()
        self._input.write(line)
        closing = asyncio.get_running_loop().call_later(patience, self._input.close)
        try:
            await asyncio.wait_for(self._read(printed, until=is_reply), timeout)
        finally:
            if patience:
                closing.cancel()
        self.took = time.monotonic() - began
        with suppress(TimeoutError):
            linger = _AFTER_A_REPLY if patience and self.listening else _UNTIL_EXIT
            await asyncio.wait_for(self._read(printed, until=lambda text: False), linger)
        return printed

    async def _read(self, printed: list[str], until: Callable[[str], bool]) -> None:
        async for line in self._output:
            if text := line.decode("utf-8-sig", errors="replace").strip():
                printed.append(text)
                if until(text):
                    return

    async def end(self, grace: float = 0.0) -> tuple[int, str]:
        """Its exit status, and the line of its errors that says most."""
        self._input.close()
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._process.wait(), grace)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
        with self._errors as errors:
            errors.seek(max(0, errors.seek(0, os.SEEK_END) - 4000))
            lines = errors.read().decode(errors="replace").strip().splitlines()
        telling = [line for line in lines if re.search(r"(Error|Exception)\b.*:", line)] or lines or [""]
        return await self._process.wait(), telling[-1].strip()
