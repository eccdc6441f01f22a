"""What a call is, what comes back, and what a backend must provide."""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from judgeaudit.options import Calling

Request = Mapping[str, Any]
Messages = Sequence[Mapping[str, Any]]
Api = Literal["chat", "responses"]
Status = Literal["ok", "failed", "cut off", "too long", "not called"]
Remedy = Literal["retry", "wait", "resend", "watch", "stop"]
"""What follows a failure. `wait` is a retry after a rate limit, and `resend` one without delay. A call under
`watch` is not retried, but many in a row mean an outage."""

ROUTES: dict[Api, str] = {"chat": "/chat/completions", "responses": "/responses"}
_ONE_WORD = 5  # a token limit that leaves room for no more


@dataclass(frozen=True)
class Settings:
    """What a judge's TOML file can say about its model. Its address and time-out override `Calling`'s."""

    parameters: Mapping[str, Any] = field(default_factory=lambda: {"temperature": 0}, hash=False)
    base_url: str | None = field(default=None, repr=False)
    key_variable: str | None = None
    timeout: float | None = None
    api: Api = "chat"
    api_version: str | None = None  # of Azure's dated API
    headers: Mapping[str, str] = field(default_factory=dict, repr=False, hash=False)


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
    remedy: Remedy | None = None
    retry_after: float = 0.0
    sent: Request | None = None  # where the request had to be adapted
    adapted: str | None = None


NOT_CALLED = Reply("not called")

Send = Callable[[Sequence[Request]], Awaitable[list[Reply]]]
"""Makes one attempt at each request. Faults come back as replies, which the caller redacts."""


class Model(Protocol):
    """Equal models share a connection, so that one which several judges use is loaded once."""

    @property
    def name(self) -> str:
        """The spec, without folders or keys."""

    @property
    def remote(self) -> bool:
        """Whether its requests go to an endpoint, so that they cost tokens and can go in a batch file."""

    @property
    def batch_size(self) -> int:
        """How many requests `Send` takes at once. Batches run one at a time."""

    def identity(self, calling: Calling) -> str:
        """Whatever decides a reply besides the name and the request, such as the endpoint."""

    def request(self, messages: Messages) -> Request:
        """The request that puts a prompt to this model."""

    def connect(self, calling: Calling) -> AbstractAsyncContextManager[Send]:
        """Gets ready to send, or raises `JudgeError` with the cause."""


def messages_of(request: Request) -> Messages:
    """The prompt in a request to either API. Requests that are no prompt have none."""
    given = request.get("messages", request.get("input", ()))
    first = [{"role": "system", "content": request["instructions"]}] if request.get("instructions") else []
    return [*first, *([{"role": "user", "content": given}] if isinstance(given, str) else given)]


def text_of(message: Mapping[str, Any]) -> str:
    """A message's content, which may come in parts."""
    content = message.get("content") or ""
    if isinstance(content, str):
        return content
    return "".join(str(part.get("text", "")) for part in content if isinstance(part, dict))


def token_limit(request: Request) -> int | None:
    limits = (request.get(name) for name in ("max_tokens", "max_completion_tokens", "max_output_tokens"))
    return next((limit for limit in limits if isinstance(limit, int) and limit > 0), None)


def cut_off(text: str | None, request: Request, read: int | None = None, written: int | None = None) -> Reply:
    """A reply that reached its token limit. For a judge that allows one word, that is the normal end."""
    limit = token_limit(request)
    if limit and limit <= _ONE_WORD and text and re.fullmatch(r"\W*\w+\W*", text):
        return Reply("ok", text, None, read, written)
    return Reply("cut off", text, "the reply reached its token limit", read, written)
