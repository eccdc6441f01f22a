"""The backend for OpenAI-compatible endpoints.

The openai client supplies the headers, so its settings hold here too. The requests go out through aiohttp
itself, which takes a fraction of the CPU per call and leaves every retry to the runner, which records it.
"""

from __future__ import annotations

import base64
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import orjson

from judgeaudit.errors import JudgeError
from judgeaudit.models.adapt import Adaptations
from judgeaudit.models.address import Address, locate
from judgeaudit.models.calls import Messages, Reply, Request, Send
from judgeaudit.models.completions import read_completion
from judgeaudit.models.redact import one_line, redactor
from judgeaudit.options import Calling

if TYPE_CHECKING:
    import aiohttp

_CONNECT_TIMEOUT = 10.0
_LONGEST_WAIT = 300.0


@dataclass(frozen=True)
class Endpoint:
    provider: str
    model: str
    parameters: Mapping[str, Any]
    base_url: str | None = field(default=None, repr=False)  # this and `timeout` override `Calling`'s
    key_variable: str | None = None
    timeout: float | None = None

    remote = True
    batch_size = 1

    @property
    def name(self) -> str:
        return f"{self.provider}/{self.model}"

    def address(self, calling: Calling) -> Address:
        return locate(self.provider, self.model, self.base_url or calling.base_url, self.key_variable)

    def identity(self, calling: Calling) -> str:
        return self.address(calling).base

    def request(self, messages: Messages) -> Request:
        return {"model": self.model, "messages": messages, **self.parameters}

    @asynccontextmanager
    async def connect(self, calling: Calling) -> AsyncIterator[Send]:
        import aiohttp

        address = self.address(calling)
        if address.needs_key and not address.key:
            raise JudgeError(f"no API key for {address.shown}. Set {address.key_variables[0]}")
        async with aiohttp.ClientSession(
            headers=_headers(address),
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(
                total=self.timeout or calling.timeout, sock_connect=_CONNECT_TIMEOUT
            ),
        ) as session:
            yield _Connection(session, address).send


class _Connection:
    def __init__(self, session: aiohttp.ClientSession, address: Address) -> None:
        self._session = session
        self._address = address
        self._url = address.url
        self._proxy = _proxy(address.base)
        self._redact = redactor([*address.secrets, _basic(address.login)])
        self._adaptations = Adaptations()
        self._reached = False

    async def send(self, requests: Sequence[Request]) -> list[Reply]:
        import aiohttp

        sent, adapted = self._adaptations.apply(requests[0])
        try:
            reply = await self._post(sent)
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.InvalidURL) as error:
            cause = getattr(error, "os_error", None) or type(error).__name__
            problem = f"cannot connect to {self._address.shown}; check the address ({cause})"
            reply = Reply("failed", error=problem, remedy="retry" if self._reached else "stop")
        except TimeoutError:
            reply = Reply("failed", error=f"no reply in {self._session.timeout.total:g} s", remedy="retry")
        except (aiohttp.ClientError, OSError) as error:
            self._reached = True
            reply = Reply("failed", error=f"the connection broke ({type(error).__name__})", remedy="retry")
        if reply.error:
            reply = replace(reply, error=one_line(self._redact(reply.error)))
        if reply.text and (text := self._redact(reply.text)) != reply.text:
            reply = replace(reply, text=text)
        return [replace(reply, sent=sent, adapted=adapted) if adapted else reply]

    async def _post(self, sent: Request) -> Reply:
        # A redirect is not followed: it would carry the key to a host that the user did not name.
        async with self._session.post(
            self._url, data=orjson.dumps(sent), proxy=self._proxy, allow_redirects=False
        ) as response:
            self._reached = True
            body = _parsed(await response.read())
        reply = read_completion(response.status, body)
        if response.status in (400, 422) and self._adaptations.learn(sent, body):
            return replace(reply, remedy="resend")
        if reply.remedy in ("retry", "wait") and (wait := _retry_after(response.headers)):
            if wait > _LONGEST_WAIT:
                return replace(reply, error=f"asked to wait {wait:,.0f} s ({reply.error})", remedy="stop")
            return replace(reply, retry_after=wait)
        return reply


def _parsed(body: bytes) -> Any:
    try:
        return orjson.loads(body)
    except orjson.JSONDecodeError:
        return body.decode(errors="replace")


def _headers(address: Address) -> dict[str, str]:
    import openai

    if not (address.key.isascii() and address.key.isprintable()):
        raise JudgeError(f"the API key has a character that no key has. Check {address.key_variables[0]}")
    with openai.OpenAI(api_key=address.key or "none", base_url=address.base) as client:
        headers = {name: value for name, value in client.default_headers.items() if isinstance(value, str)}
        if address.key:
            headers |= {"api-key": address.key} if address.azure else client.auth_headers
    if address.login:
        headers["Authorization"] = f"Basic {_basic(address.login)}"
    return headers


def _basic(login: str) -> str:
    return base64.b64encode(login.encode()).decode()


def _proxy(url: str) -> str | None:
    """The environment's proxy, looked up once: aiohttp's own look-up runs in a thread for every request."""
    from urllib.parse import urlsplit
    from urllib.request import getproxies, proxy_bypass

    parts = urlsplit(url)
    if parts.hostname in ("localhost", "127.0.0.1", "::1") or proxy_bypass(parts.netloc):
        return None
    return getproxies().get(parts.scheme)


def _retry_after(headers: Mapping[str, str]) -> float:
    from email.utils import parsedate_to_datetime

    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return 0.0
