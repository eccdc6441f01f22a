"""Makes calls concurrently, with retries and within the budget. All of it runs on the runner's event loop."""

import asyncio
import random
from collections import Counter, deque
from collections.abc import Mapping
from contextlib import AsyncExitStack, suppress
from itertools import islice
from typing import Any

from judgeaudit.errors import JudgeError
from judgeaudit.models.cache import Reader, attempt_row
from judgeaudit.models.calls import Model, Reply, Request, Send
from judgeaudit.models.cost import Usage
from judgeaudit.models.redact import one_line, redacted, redactor
from judgeaudit.options import Calling

_LONGEST_BACKOFF = 30.0
_MORE_AFTER_RATE_LIMIT = 4  # attempts, so that the waits outlast a limit counted by the minute
_FREE_WAITS = 3  # failures, after which the back-off is long enough to queue with
_LONG_WAIT = 10.0  # seconds, past which the user is told
_OUTAGE = 8  # calls in a row that used up their attempts
_HOPELESS = 50  # failed calls, with none that ever finished
_TOO_MANY_TO_BE_CHANCE = 5  # the same, where those are all the calls
_MOSTLY_UNREADABLE = 16  # more unreadable replies than readable ones, by too many to be chance


class Job:
    """One judge's calls to one model, and how they are going."""

    def __init__(self, model: Model, requests: Mapping[str, Request], reader: Reader | None) -> None:
        self.model, self.size, self.remaining = model, len(requests), iter(requests.items())
        self.ended = self.finished = 0
        self.failed_in_a_row: Counter[str] = Counter()
        self._reader = reader
        self._unreadable: list[str] = []

    def note(self, reply: Reply) -> None:
        """Counts a finished call, stored or new."""
        self.finished += 1
        self.failed_in_a_row.clear()
        if self._reader and not self._reader.can_read(reply.text or ""):
            self._unreadable.append(reply.text or "")

    @property
    def problem(self) -> str | None:
        """Why more replies would be wasted."""
        count = len(self._unreadable)
        if count < self.finished - count + _MOSTLY_UNREADABLE or not (self._reader and self._reader.advice):
            return None
        example = self._unreadable[0]
        said = f"{count:,} of {self.finished:,} replies gave no verdict"
        return f"{said}, such as `{one_line(example, 80)}`. {self._reader.advice(example)}"


class Dispatcher:
    """The runner's thread reads the public attributes while calls are being made."""

    def __init__(self, calling: Calling) -> None:
        self.stopped: str | None = None
        self.attempts: deque[tuple[Any, ...]] = deque()  # rows of `calls`, not stored yet
        self.replies: dict[str, Reply] = {}  # how each call ended
        self.usage = Usage(calling.price)
        self.answered: set[Model] = set()  # those that have ever finished a call
        self.waiting: str | None = None  # why calls were first held back for long
        self.exits = AsyncExitStack()
        self._calling = calling
        self._connections: dict[Model, Send] = {}
        self._redact = redactor()
        self._halt = asyncio.Event()
        self._jitter = random.Random()

    def stop(self, cause: str) -> None:
        """Lets calls in flight finish, since they are paid for, and begins no more."""
        self.stopped = self.stopped or cause.rstrip(".") + "."
        self._halt.set()

    async def run(self, job: Job) -> None:
        model = job.model
        workers = min(job.size, self._calling.concurrency if model.batch_size == 1 else 1)
        self._redact = redactor()  # anew, since loading a user's function can add keys to the environment
        try:
            if model not in self._connections and self._allowance(1):
                self._connections[model] = await self.exits.enter_async_context(model.connect(self._calling))
            await asyncio.gather(*(self._work(job) for _ in range(workers)))
        except Exception as error:  # a backend can fail in its own way, as by running out of memory
            cause = str(error) if isinstance(error, JudgeError) else f"{type(error).__name__}: {error}"
            self.stop(f"{model.name}: {one_line(self._redact(cause))}")

    async def _work(self, job: Job) -> None:
        while batch := list(islice(job.remaining, job.model.batch_size)):
            if self.stopped or job.problem:
                return
            await self._finish(job, batch)

    async def _finish(self, job: Job, batch: list[tuple[str, Request]]) -> None:
        """A worker keeps its place while it waits to retry, which eases the load on a struggling endpoint."""
        model, failures, finished = job.model, 0, job.finished
        while batch and (allowed := self._allowance(len(batch))):
            sending, batch, wait = batch[:allowed], batch[allowed:], 0.0
            self.usage.calls += allowed
            replies = await self._connections[model]([request for _, request in sending])
            for (key, request), raw in zip(sending, replies, strict=True):
                self.replies[key] = reply = redacted(raw, self._redact)
                self.attempts.append(attempt_row(key, model.name, request, reply))
                self.usage.add(model, reply)
                # A limit that lets other calls through is passing, so waiting for a turn uses up no attempt.
                before, finished = finished, job.finished
                queueing = reply.remedy == "wait" and failures > _FREE_WAITS and finished > before
                failures += reply.remedy in ("retry", "wait") and not queueing
                if (delay := self._delay(reply, failures)) is None:
                    self._settle(job, reply)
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
        if limit is not None and self.usage.calls >= limit:
            self.stop(f"--max-calls {limit} was reached. Run again to go on from here.")
        if self.stopped:
            return 0
        return wanted if limit is None else min(wanted, limit - self.usage.calls)

    def _delay(self, reply: Reply, failures: int) -> float | None:
        """Seconds until the next attempt, or None if there is to be none."""
        if reply.remedy == "resend":
            return 0.0
        attempts = self._calling.attempts + (_MORE_AFTER_RATE_LIMIT if reply.remedy == "wait" else 0)
        if reply.remedy not in ("retry", "wait") or failures >= attempts:
            return None
        backoff = min(self._calling.backoff * 2.0 ** (failures - 1), _LONGEST_BACKOFF)
        return max(backoff * self._jitter.uniform(0.5, 1), reply.retry_after)

    def _settle(self, job: Job, reply: Reply) -> None:
        """Counts a call as ended, and stops the run once going on would only waste time or money."""
        job.ended += 1
        if reply.status == "ok":
            self.answered.add(job.model)
            job.note(reply)
            return
        failed = job.failed_in_a_row
        failed["transient" if reply.remedy else "lasting"] += 1
        hopeless = failed.total() >= _HOPELESS or failed.total() == job.size >= _TOO_MANY_TO_BE_CHANCE
        if reply.remedy == "stop":
            self.stop(f"{job.model.name}: {reply.error}.")
        elif failed["transient"] >= _OUTAGE or (hopeless and job.model not in self.answered):
            self.stop(f"{job.model.name}: {failed.total()} calls in a row failed. The last: {reply.error}.")
