"""The backend for OpenAI-compatible endpoints. Every request goes through the openai client."""

from __future__ import annotations

import asyncio
import re
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import orjson

from judgeaudit.models.adapt import Adaptations, changes
from judgeaudit.models.address import Address, locate, service_at
from judgeaudit.models.calls import Messages, Reply, Request, Send, Settings
from judgeaudit.models.client import headers_for, open_client
from judgeaudit.models.completions import parse_body, read_completion
from judgeaudit.models.redact import one_line, redactor
from judgeaudit.options import Calling

if TYPE_CHECKING:
    from openai import AsyncOpenAI, RequestOptions

_SECRET_HEADER = re.compile(r"auth|key|token|secret|password|cookie")


@dataclass(frozen=True)
class Endpoint:
    provider: str
    model: str
    settings: Settings

    remote = True
    batch_size = 1

    @property
    def name(self) -> str:
        return f"{self.provider}/{self.model}"

    @property
    def custom(self) -> bool:
        """Whether the name promises a paid service's model, and something else answers."""
        if self.provider not in ("openai", "openrouter"):
            return False
        return service_at(self.address(Calling()).host) != self.provider

    def address(self, calling: Calling) -> Address:
        settings = replace(self.settings, base_url=self.settings.base_url or calling.base_url)
        return locate(self.provider, self.model, settings)

    def identity(self, calling: Calling) -> str:
        return self.address(calling).base

    def request(self, messages: Messages) -> Request:
        field = "messages" if self.settings.api == "chat" else "input"
        return {"model": self.model, field: messages, **self.settings.parameters}

    @asynccontextmanager
    async def connect(self, calling: Calling) -> AsyncIterator[Send]:
        address = self.address(calling)
        headers = headers_for(self.provider, address, self.settings.headers)
        async with open_client(address, calling.concurrency) as client:
            yield _Connection(client, address, headers, self.settings.timeout or calling.timeout).send


class _Connection:
    def __init__(
        self, client: AsyncOpenAI, address: Address, headers: Mapping[str, str | None], timeout: float
    ) -> None:
        from openai import omit

        self._client = client
        self._address = address
        # Older clients replace a header only if it is spelled as they spell it.
        spelled = {name.lower(): name for name in ("Authorization", *client.default_headers)}
        self._options: RequestOptions = {
            "headers": {spelled.get(name, name): omit if it is None else it for name, it in headers.items()}
        }
        self._timeout = timeout
        in_headers = [it.split()[-1] for name, it in headers.items() if it and _SECRET_HEADER.search(name)]
        self._redact = redactor([*address.secrets, *in_headers])
        self._adaptations = Adaptations()
        self._reached = False

    async def send(self, requests: Sequence[Request]) -> list[Reply]:
        sent = self._adaptations.apply(requests[0])
        reply = await self._post(sent)
        if reply.error:
            remedy = "resend" if self._adaptations.learn(sent, reply.error) else reply.remedy
            reply = replace(reply, error=one_line(self._redact(reply.error)), remedy=remedy)
        if reply.text and (text := self._redact(reply.text)) != reply.text:
            reply = replace(reply, text=text)
        return [
            reply if sent == requests[0] else replace(reply, sent=sent, adapted=changes(requests[0], sent))
        ]

    async def _post(self, sent: Request) -> Reply:
        """Bytes go in and out, which spares the client's conversion of each request and reply."""
        import httpx2
        import openai

        try:
            async with asyncio.timeout(self._timeout):
                response = await self._client.post(
                    self._address.url,
                    cast_to=httpx2.Response,
                    content=orjson.dumps(sent),
                    options=self._options,
                )
        except openai.APIStatusError as error:
            response = error.response
        except TimeoutError:
            return Reply("failed", error=f"no reply in {self._timeout:g} s", remedy="retry")
        except Exception as error:  # the client lets some of its transports' errors through unwrapped
            return self._broken(error)
        self._reached = True
        return read_completion(response.status_code, parse_body(response.content), sent, response.headers)

    def _broken(self, error: BaseException) -> Reply:
        """The client calls a dropped connection a time-out, so the fault is read from the errors under it."""
        import aiohttp
        import httpx2

        causes = [error]
        while cause := causes[-1].__cause__:
            causes.append(cause)
        # Only the system's own words are repeated. Others may hold an address with a password.
        said = getattr(causes[-1], "strerror", None) or type(causes[-1]).__name__
        no_connection = (
            *(aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.ClientHttpProxyError),
            *(httpx2.ConnectError, httpx2.ProxyError, httpx2.UnsupportedProtocol),
        )
        if any(isinstance(cause, no_connection) for cause in causes):
            problem = f"cannot connect to {self._address.shown}; check the address and any proxy ({said})"
            return Reply("failed", error=problem, remedy="retry" if self._reached else "stop")
        self._reached = True
        return Reply("failed", error=f"the connection broke ({said})", remedy="retry")
