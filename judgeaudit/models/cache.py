"""The store's record of calls: finding finished ones, and adding attempts."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import orjson

from judgeaudit.models.calls import Call, Reply, Request
from judgeaudit.store import Store


@dataclass(frozen=True)
class Reader:
    """A reply parser, as far as the runner needs to know it."""

    name: str
    can_read: Callable[[str], bool]
    advice: Callable[[str], str] | None = None  # on a reply; given this, calls end if most are unreadable


def call_key(model: str, identity: str, call: Call) -> str:
    content = orjson.dumps([model, identity, call.repeat, call.request], option=orjson.OPT_SORT_KEYS)
    return hashlib.sha256(content).hexdigest()[:32]


def attempt_row(key: str, model: str, request: Request, reply: Reply) -> tuple[Any, ...]:
    """A row of `calls`."""
    return (
        key,
        model,
        orjson.dumps(reply.sent or request).decode(),
        reply.adapted,
        reply.status,
        reply.text,
        reply.error,
        reply.input_tokens,
        reply.output_tokens,
        datetime.now(UTC).replace(tzinfo=None),
    )


class Cache:
    """What earlier runs stored for one model."""

    def __init__(self, store: Store, model: str) -> None:
        self._store = store
        rows = store.db.execute(
            "SELECT call_key, reply, adapted FROM calls WHERE model = ? AND status = 'ok' ORDER BY called_at",
            [model],
        ).fetchall()
        self._replies = {key: Reply("ok", text, adapted=adapted) for key, text, adapted in rows}
        self._unreadable = set(store.db.execute("SELECT call_key, parser FROM unreadable").fetchall())

    def find(self, key: str, reader: Reader | None) -> Reply | None:
        """A stored reply, unless this same parser has already failed on it. A new parser costs no call."""
        reply = self._replies.get(key)
        if reply and reader and (key, reader.name) in self._unreadable:
            return reply if reader.can_read(reply.text or "") else None
        return reply

    def mark_unreadable(self, keys: Iterable[str], parser: str) -> None:
        """Has the next run with this parser make these calls again."""
        marks = [(key, parser) for key in dict.fromkeys(keys) if (key, parser) not in self._unreadable]
        if marks:
            self._store.insert("unreadable", marks)
