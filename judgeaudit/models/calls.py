"""What a call is, what comes back, and what a backend must provide."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from judgeaudit.options import Calling

Request = Mapping[str, Any]
Messages = Sequence[Mapping[str, str]]
Status = Literal["ok", "failed", "cut off", "too long", "not called"]


@dataclass(frozen=True, slots=True)
class Call:
    """A request to a model. Calls that differ only in `repeat` are made separately."""

    request: Request
    repeat: int = 0


@dataclass(frozen=True, slots=True)
class Reply:
    """The end of one attempt at a call. Only an `ok` reply is served from the cache."""

    status: Status
    text: str | None = None
    error: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    remedy: Literal["retry", "wait", "resend", "stop"] | None = None  # `wait` is a retry after a rate limit
    retry_after: float = 0.0
    sent: Request | None = None  # where the request had to be adapted
    adapted: str | None = None


NOT_CALLED = Reply("not called")

Send = Callable[[Sequence[Request]], Awaitable[list[Reply]]]
"""Makes one attempt at each request. Faults come back as replies, not as exceptions."""


class Model(Protocol):
    @property
    def name(self) -> str:
        """The spec, without folders or keys."""

    @property
    def remote(self) -> bool:
        """Whether its requests are chat completions, which cost tokens and can go in a batch file."""

    @property
    def batch_size(self) -> int:
        """How many requests `Send` takes at once. Batches run one at a time."""

    def identity(self, calling: Calling) -> str:
        """Whatever decides a reply besides the name and the request, such as the endpoint."""

    def request(self, messages: Messages) -> Request:
        """The request that puts a prompt to this model."""

    def connect(self, calling: Calling) -> AbstractAsyncContextManager[Send]:
        """Gets ready to send, or raises `JudgeError` with the cause."""
