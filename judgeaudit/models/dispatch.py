"""Makes calls concurrently, with retries and within the budget. All of it runs on the runner's event loop."""

import asyncio
import random
from collections import Counter, deque
from collections.abc import Iterator, Mapping
from contextlib import AsyncExitStack, suppress
from itertools import islice
from typing import Any

from judgeaudit.errors import JudgeError
from judgeaudit.models.cache import Reader, attempt_row
from judgeaudit.models.calls import Model, Reply, Request, Send
from judgeaudit.models.redact import one_line, redactor
from judgeaudit.options import Calling

_LONGEST_BACKOFF = 30.0
_MORE_AFTER_RATE_LIMIT = 4  # attempts, so that the waits outlast a limit counted by the minute
_FREE_WAITS = 3  # failures, after which the back-off is long enough to queue with
_LONG_WAIT = 10.0  # seconds, past which the user is told
_OUTAGE = 8  # calls in a row that used up their attempts
_HOPELESS = 50  # failed calls, with none that ever finished
_MOSTLY_UNREADABLE = 16  # more unreadable replies than readable ones, by too many to be chance

Batch = list[tuple[str, Request]]


class Readability:
    """Watches one judge's replies, stored and new, for the point where more would be wasted."""

    def __init__(self, reader: Reader | None) -> None:
        self._reader = reader
        self._readable = 0
        self._unreadable: list[str] = []

    def note(self, reply: Reply) -> None:
        if self._reader is None or self._reader.can_read(reply.text or ""):
            self._readable += 1
        else:
            self._unreadable.append(reply.text or "")

    @property
    def problem(self) -> str | None:
        count = len(self._unreadable)
        if count < self._readable + _MOSTLY_UNREADABLE or not (self._reader and self._reader.advice):
            return None
        example = self._unreadable[0]
        said = f"{count:,} of {count + self._readable:,} replies gave no verdict"
        return f"{said}, such as `{one_line(example, 80)}`. {self._reader.advice(example)}"


class Dispatcher:
    """The runner's thread reads `attempts`, `replies` and `tally` while calls are being made."""

    def __init__(self, calling: Calling) -> None:
        self.stopped: str | None = None
        self.attempts: deque[tuple[Any, ...]] = deque()  # rows of `calls`, not stored yet
        self.replies: dict[str, Reply] = {}  # how each call ended
        self.tally: Counter[str] = Counter()
        self.answered: set[int] = set()  # ids of the models that have ever finished a call
        self.waiting: str | None = None  # why calls were first held back for long
        self._calling = calling
        self._readability = Readability(None)
        self._connections: dict[int, Send] = {}
        self._exits = AsyncExitStack()
        self._halt = asyncio.Event()
        self._jitter = random.Random()
        self._failed_in_a_row: Counter[str] = Counter()

    def stop(self, cause: str) -> None:
        """Lets calls in flight finish, since they are paid for, and begins no more."""
        self.stopped = self.stopped or cause.rstrip(".") + "."
        self._halt.set()

    async def close(self) -> None:
        await self._exits.aclose()

    async def run(self, model: Model, requests: Mapping[str, Request], readability: Readability) -> None:
        self._readability = readability
        self._failed_in_a_row.clear()
        remaining = iter(requests.items())
        workers = min(len(requests), self._calling.concurrency if model.batch_size == 1 else 1)
        try:
            if self._allowance(1):
                send = await self._connection(model)
                await asyncio.gather(*(self._work(model, send, remaining) for _ in range(workers)))
        except JudgeError as error:
            self.stop(f"{model.name}: {error}.")
        except Exception as error:  # a backend's own failure, such as running out of memory
            self.stop(f"{model.name}: {one_line(redactor()(f'{type(error).__name__}: {error}'))}")

    async def _connection(self, model: Model) -> Send:
        if id(model) not in self._connections:
            self._connections[id(model)] = await self._exits.enter_async_context(model.connect(self._calling))
        return self._connections[id(model)]

    async def _work(self, model: Model, send: Send, remaining: Iterator[tuple[str, Request]]) -> None:
        while batch := list(islice(remaining, model.batch_size)):
            if self.stopped or self._readability.problem:
                return
            await self._finish(model, send, batch)

    async def _finish(self, model: Model, send: Send, batch: Batch) -> None:
        """A worker keeps its place while it waits to retry, which eases the load on a struggling endpoint."""
        failures, finished = 0, self.tally["finished"]
        while batch and (allowed := self._allowance(len(batch))):
            sending, batch, wait = batch[:allowed], batch[allowed:], 0.0
            self.tally["calls"] += allowed
            replies = await send([request for _, request in sending])
            for (key, request), reply in zip(sending, replies, strict=True):
                self._record(model, key, request, reply)
                # A limit that lets other calls through is passing, so waiting for a turn uses up no attempt.
                before, finished = finished, self.tally["finished"]
                queueing = reply.remedy == "wait" and failures > _FREE_WAITS and finished > before
                failures += reply.remedy in ("retry", "wait") and not queueing
                if (delay := self._delay(reply, failures)) is None:
                    self._settle(model, reply)
                else:
                    batch.append((key, request))
                    wait = max(wait, delay)
                    if delay > _LONG_WAIT:
                        self.waiting = self.waiting or f"{model.name}: waiting {delay:.0f} s ({reply.error})."
            if wait:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._halt.wait(), wait)

    def _allowance(self, wanted: int) -> int:
        limit = self._calling.max_calls
        if limit is not None and self.tally["calls"] >= limit:
            self.stop(f"--max-calls {limit} was reached. Run again to go on from here.")
        if self.stopped:
            return 0
        return wanted if limit is None else min(wanted, limit - self.tally["calls"])

    def _record(self, model: Model, key: str, request: Request, reply: Reply) -> None:
        self.attempts.append(attempt_row(key, model.name, request, reply))
        self.replies[key] = reply
        if reply.input_tokens is not None:
            self.tally["input_tokens"] += reply.input_tokens
            self.tally["output_tokens"] += reply.output_tokens or 0
        elif model.remote and reply.status == "ok":
            self.tally["unmetered"] += 1

    def _delay(self, reply: Reply, failures: int) -> float | None:
        """Seconds until the next attempt, or None if there is to be none."""
        if reply.remedy == "resend":
            return 0.0
        attempts = self._calling.attempts + (_MORE_AFTER_RATE_LIMIT if reply.remedy == "wait" else 0)
        if reply.remedy not in ("retry", "wait") or failures >= attempts:
            return None
        backoff = min(self._calling.backoff * 2.0 ** (failures - 1), _LONGEST_BACKOFF)
        return max(backoff * self._jitter.uniform(0.5, 1), reply.retry_after)

    def _settle(self, model: Model, reply: Reply) -> None:
        """Counts a call as ended, and stops the run once going on would only waste time or money."""
        self.tally["ended"] += 1
        failed = self._failed_in_a_row
        if reply.status == "ok":
            self.answered.add(id(model))
            self.tally["finished"] += 1
            self._readability.note(reply)
            failed.clear()
            return
        failed["transient" if reply.remedy else "lasting"] += 1
        if reply.remedy == "stop":
            self.stop(f"{model.name}: {reply.error}.")
        elif failed["transient"] >= _OUTAGE or (
            failed.total() >= _HOPELESS and id(model) not in self.answered
        ):
            self.stop(f"{model.name}: {failed.total()} calls in a row failed. The last: {reply.error}.")
