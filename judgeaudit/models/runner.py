"""The one way to call a model: through the cache, within the budget, and into the store."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Self

import orjson

from judgeaudit.errors import InputError, StoreError
from judgeaudit.models.address import check_url
from judgeaudit.models.background import Background
from judgeaudit.models.cache import Cache, Reader, call_key
from judgeaudit.models.calls import NOT_CALLED, Call, Model, Reply
from judgeaudit.models.cost import Estimate, Pending, Usage, estimate
from judgeaudit.models.dispatch import Dispatcher, Job
from judgeaudit.models.local import Local
from judgeaudit.models.specs import load_model
from judgeaudit.options import Calling
from judgeaudit.progress import SILENT, Progress
from judgeaudit.records import Ask
from judgeaudit.store import Store


class Runner:
    """Use as a context manager, outside any transaction on the store.

    A fault that would spoil every call does not raise: it sets `halted`, and calls that are not stored
    then come back at once as `not called`. With `plan_only` they all do, and are collected in `pending`.
    """

    def __init__(
        self, store: Store, calling: Calling, progress: Progress = SILENT, *, plan_only: bool = False
    ) -> None:
        if calling.base_url is not None:
            check_url(calling.base_url, "--base-url")
        self.store = store
        self.calling = calling
        self.progress = progress
        self.plan_only = plan_only
        self.pending: dict[str, Pending] = {}
        self._dispatcher = Dispatcher(calling)
        self._background: Background | None = None
        self._cache = cache(partial(Cache, store))  # by the model's name
        self._from_store: set[str] = set()
        self._adapted: set[str] = set()
        self._given_up: dict[str, str] = {}  # why, by judge
        self._told_of_wait = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if self._background:
            self._background.close(self._dispatcher.exits.aclose())
            self._background = None
            if not isinstance(error, StoreError):
                self._save()

    @property
    def stopped(self) -> str | None:
        """Why some calls were not made, in a line."""
        return self.halted or next(iter(self._given_up.values()), None)

    @property
    def halted(self) -> str | None:
        """Why no more calls are made for anyone. A judge whose replies are unreadable stops only itself."""
        return self._dispatcher.stopped

    @property
    def adapted(self) -> list[str]:
        """A line for each change that an endpoint forced on the requests, stored ones included."""
        return sorted(self._adapted)

    def estimate(self) -> Estimate:
        return estimate(self.pending.values(), len(self._from_store), self.calling.price)

    def answered_elsewhere(self) -> int:
        """How many planned calls have a stored reply from another address, if none has one from this."""
        planned = [call for call in self.pending.values() if call.model.remote]
        if self._from_store or not planned:
            return 0
        stored = set(self.store.db.execute("SELECT model, request FROM calls WHERE status = 'ok'").fetchall())
        return sum((call.model.name, orjson.dumps(call.request).decode()) in stored for call in planned)

    def usage(self) -> Usage:
        return replace(self._dispatcher.usage, cached=len(self._from_store))

    def asker(self, model_spec: str, reader: Reader | None = None) -> Ask:
        """A function from prompts to this model's replies. The next run retries unreadable ones."""
        model = load_model(model_spec)
        if isinstance(model, Local) and model.entailment:
            raise InputError(f"{model_spec}: an entailment model cannot write. Name a prompted model.")

        def ask(prompts: Sequence[str]) -> list[str | None]:
            calls = (Call(model.request([{"role": "user", "content": prompt}])) for prompt in prompts)
            ended = self.run(model, calls, reader)
            if reader and not self.plan_only:
                self._note_unusable(model, ended, reader)
            return [reply.text if reply.status == "ok" else None for _, reply in ended]

        return ask

    def _note_unusable(self, model: Model, ended: Sequence[tuple[str, Reply]], reader: Reader) -> None:
        unreadable = [key for key, it in ended if it.status == "ok" and not reader.can_read(it.text or "")]
        self.mark_unreadable(model, unreadable, reader)
        if lost := len(unreadable) + sum(reply.status != "ok" for _, reply in ended):
            self.progress.say(
                f"{model.name}: {lost:,} of {len(ended):,} replies for the {reader.name} failed or could "
                "not be read, and count for nothing. Run again to retry them."
            )

    def run(
        self, model: Model, calls: Iterable[Call], reader: Reader | None = None, label: str = ""
    ) -> list[tuple[str, Reply]]:
        """Each call's key and reply. A runner makes no call twice, even one that failed."""
        identity, made = model.identity(self.calling), self._dispatcher.replies
        keys, stored, missing = [], {}, {}
        for call in calls:
            keys.append(key := call_key(model.name, identity, call))
            if key in made:
                continue
            if reply := self._cache(model.name).find(key, reader):
                stored[key] = reply
            else:
                missing[key] = call.request
        self._from_store.update(stored)
        if stored:
            self._dispatcher.answered.add(model)
        if self.plan_only:
            self.pending.update((key, Pending(key, model, request)) for key, request in missing.items())
        elif missing and not self.halted and label not in self._given_up:
            job = Job(model, missing, reader)
            for reply in stored.values():
                job.note(reply)
            self._call(job, label or model.name)
            if job.problem and not missing.keys() <= made.keys():
                self._given_up[label] = f"{label}: {job.problem}"
        ended = [(key, stored.get(key) or made.get(key, NOT_CALLED)) for key in keys]
        self._adapted |= {
            f"{model.name}: {it.adapted}" for _, it in ended if it.adapted and it.status == "ok"
        }
        return ended

    def mark_unreadable(self, model: Model, keys: Iterable[str], reader: Reader) -> None:
        """Has the next run with this reader make these calls again."""
        if not self.plan_only:
            self._cache(model.name).mark_unreadable(keys, reader.name)

    def _call(self, job: Job, label: str) -> None:
        dispatcher = self._dispatcher

        def tick() -> None:
            self._save()
            if dispatcher.waiting and not self._told_of_wait:
                self._told_of_wait = True
                self.progress.say(dispatcher.waiting)
            self.progress.step(label, job.ended, job.size)

        self._background = self._background or Background()
        if not self._background.run(dispatcher.run(job), tick):
            dispatcher.stop("Interrupted. Finished calls are stored; run again to go on from here.")

    def _save(self) -> None:
        """A reply that cannot be stored is paid for and lost, so a failure here ends all calls."""
        if attempts := self._dispatcher.attempts:
            self.store.insert("calls", [attempts.popleft() for _ in range(len(attempts))])
