"""Runs a command with its model clients pointed at a server on loopback, until enough is recorded.

Once the prompt is known, one request is left unanswered, so that the command cannot finish and save its
results. One that makes calls in parallel goes on meanwhile, and shows any second calls that it has queued.
"""

import asyncio
import os
import signal
import socket
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from aiohttp import web

from judgeaudit.errors import InputError
from judgeaudit.prompts.capture import wire
from judgeaudit.prompts.capture.environment import STAND_IN_KEY, environment, real_keys
from judgeaudit.prompts.capture.recording import Recording
from judgeaudit.prompts.capture.stand_in import stand_in

_ROUTES = {"completions": wire.completion, "responses": wire.response}
_MOST_STRAYS, _MOST_FOR_TRAITS = 20, 400
_FOR_TRAITS, _FOR_LAST_CALLS, _FOR_ALL, _TO_STOP, _SILENCE = 5.0, 3.0, 60.0, 2.0, 60.0  # seconds


class Recorder:
    def __init__(self, recording: Recording, reply: str | None, whole: bool) -> None:
        self.recording = recording
        self.keys = {STAND_IN_KEY, *real_keys()}
        self.foreign: list[str] = []  # paths of other APIs
        self._reply, self._whole = reply, whole
        self._interrupted = self._holding = False
        self._first_request = self._last_new_answer = self._covered_since = 0.0

    async def run(self, command: Sequence[str], say: Callable[[str], None]) -> int | None:
        """The command's exit status, or None if it was stopped."""
        application = web.Application(client_max_size=2**30)
        application.router.add_route("*", "/{path:.*}", self._answer)
        server = web.AppRunner(application, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
        await server.setup()
        listener = socket.create_server(("127.0.0.1", 0))
        await web.SockSite(server, listener, backlog=4096).start()
        handlers = {
            number: signal.signal(number, self._interrupt) for number in (signal.SIGINT, signal.SIGTERM)
        }
        try:
            return await self._watch(await _start(command, listener.getsockname()[1]), say)
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
            await server.cleanup()

    def _interrupt(self, *_: object) -> None:
        self._interrupted = True

    async def _watch(self, process: asyncio.subprocess.Process, say: Callable[[str], None]) -> int | None:
        told = time.monotonic()
        try:
            while process.returncode is None and not self._has_enough():
                await asyncio.sleep(0.02)
                if time.monotonic() - max(told, self._last_new_answer) > _SILENCE:
                    told = time.monotonic()
                    say("No new answer for a minute. Ctrl-C stops the command and uses what is recorded.")
            return process.returncode
        finally:
            await _stop(process)

    def _knows_the_prompt(self) -> bool:
        recording = self.recording
        if self._whole or not recording.has_every_kind:
            return False
        self._covered_since = self._covered_since or time.monotonic()
        waited = time.monotonic() - self._covered_since
        return recording.has_every_trait or waited > _FOR_TRAITS or len(recording.seen) >= _MOST_FOR_TRAITS

    def _has_enough(self) -> bool:
        recording, now = self.recording, time.monotonic()
        if self._interrupted or self.foreign or len(recording.strays) >= _MOST_STRAYS:
            return True
        too_slow = now - self._first_request > _FOR_ALL * len(recording.seen) / recording.total
        return self._knows_the_prompt() and (too_slow or now - self._last_new_answer > _FOR_LAST_CALLS)

    async def _answer(self, incoming: web.Request) -> web.StreamResponse:
        if incoming.method != "POST":
            return web.json_response({"object": "list", "data": []})
        self._first_request = self._first_request or time.monotonic()
        seen = len(self.recording.seen)
        if self._has_enough() or (
            self._knows_the_prompt() and not self._holding and seen < self.recording.total
        ):
            self._holding = True
            await asyncio.Event().wait()
        self.keys |= {
            incoming.headers.get(name, "").rpartition(" ")[2] for name in ("authorization", "api-key")
        }
        try:
            body = await incoming.json()
            route = _ROUTES[incoming.path.rstrip("/").rpartition("/")[2]]
            if not body.get("messages", body.get("input")):
                raise ValueError("no messages")
            reply = route(body, *stand_in(body, self._reply))
            self.recording.add(incoming.path_qs, body)
        except (ValueError, LookupError, TypeError, AttributeError):
            self.foreign.append(incoming.path)
            return web.Response(text="judgeaudit capture cannot record this.", status=400)
        if len(self.recording.seen) > seen:
            self._last_new_answer = time.monotonic()
        if isinstance(reply, str):
            return web.Response(text=reply, content_type="text/event-stream")
        return web.json_response(reply)


async def _start(command: Sequence[str], port: int) -> asyncio.subprocess.Process:
    variables = environment(f"http://127.0.0.1:{port}")
    try:
        return await asyncio.create_subprocess_exec(*command, env=variables, stdout=2, start_new_session=True)
    except OSError as error:
        raise InputError(
            f"{command[0]}: cannot be run ({error.strerror}). Give the command as you type it, after `--`."
        ) from None


async def _stop(process: asyncio.subprocess.Process) -> None:
    """Ends the command with all that it started."""
    if sys.platform == "win32":
        await (await asyncio.create_subprocess_exec("taskkill", "/T", "/F", "/PID", str(process.pid))).wait()
    else:
        for number in (signal.SIGTERM, signal.SIGKILL):
            with suppress(ProcessLookupError, PermissionError, TimeoutError):
                os.killpg(process.pid, number)
                await asyncio.wait_for(process.wait(), _TO_STOP)
