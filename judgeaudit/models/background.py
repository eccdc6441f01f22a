"""An event loop on a thread of its own, so that callers may have a running loop or none."""

import asyncio
import signal
import threading
from collections.abc import Callable, Coroutine, Iterator
from concurrent import futures
from contextlib import contextmanager
from typing import Any

_TICK = 0.25  # seconds


class Background:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="judgeaudit-calls", daemon=True)
        self._thread.start()

    def run(self, work: Coroutine[Any, Any, None], tick: Callable[[], None]) -> bool:
        """Waits for the work, calling `tick` on this thread meanwhile and at the end. False after Ctrl-C."""
        with _deferred_interrupt() as interrupted:
            future = asyncio.run_coroutine_threadsafe(work, self._loop)
            try:
                while not (interrupted.is_set() or futures.wait([future], _TICK).done):
                    tick()
            finally:
                if future.cancel():
                    self._wait(_cancel_all())
            tick()
        if not future.cancelled():
            future.result()
        return not interrupted.is_set()

    def close(self, last: Coroutine[Any, Any, None]) -> None:
        self._wait(last)
        self._wait(_cancel_all())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join(timeout=2)
        if not self._thread.is_alive():
            self._loop.close()

    def _wait(self, work: Coroutine[Any, Any, None]) -> None:
        # With a limit, because a user's async function can block the loop.
        futures.wait([asyncio.run_coroutine_threadsafe(work, self._loop)], timeout=2)


async def _cancel_all() -> None:
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)


@contextmanager
def _deferred_interrupt() -> Iterator[threading.Event]:
    """Turns the first Ctrl-C into a flag, so that it cannot land in the middle of storing replies."""
    interrupted = threading.Event()
    before = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(before):
        yield interrupted
        return

    def note(*_: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, before)

    signal.signal(signal.SIGINT, note)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, before)
