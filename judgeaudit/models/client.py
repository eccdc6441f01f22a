"""Sends requests through the openai client, with the transport and the headers that suit the address."""

import asyncio
import base64
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.request import getproxies

import aiohttp
import httpx2
import openai
import orjson

from judgeaudit.errors import JudgeError
from judgeaudit.models.adapt import Adaptations, changes
from judgeaudit.models.address import AZURE_TOKEN, Address
from judgeaudit.models.calls import Reply, Request
from judgeaudit.models.completions import parse_body, read_completion
from judgeaudit.models.redact import redacted, redactor

_CONNECT_TIMEOUT = 10.0
_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|::1|0\.0\.0\.0")
_SECRET_HEADER = re.compile(r"auth|key|token|secret|password|cookie")
_NO_CONNECTION = (
    *(aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.ClientHttpProxyError),
    *(httpx2.ConnectError, httpx2.ProxyError, httpx2.UnsupportedProtocol),
)

Headers = dict[str, str | None]


def open_client(address: Address, concurrency: int) -> openai.AsyncOpenAI:
    """The client never retries, since the runner does, and records each attempt."""
    # A redirect is not followed: it would carry the headers to a host that the user did not name.
    options: dict[str, Any] = {
        "follow_redirects": False,
        "limits": httpx2.Limits(max_connections=concurrency, max_keepalive_connections=concurrency),
    }
    transport = openai.DefaultAioHttpClient
    try:
        if _LOOPBACK.fullmatch(address.host):  # no proxy can reach it; certificate settings still count
            options |= {"trust_env": False, "verify": httpx2.create_ssl_context()}
        elif any(proxy.startswith("socks") for proxy in getproxies().values()):  # aiohttp speaks no SOCKS
            transport = openai.DefaultAsyncHttpxClient
        http_client = transport(**options)
    except (ValueError, OSError, httpx2.InvalidURL) as error:  # its message may hold the proxy's password
        raise JudgeError(
            f"a proxy or certificate setting cannot be used ({type(error).__name__}). Check ALL_PROXY, "
            "HTTPS_PROXY, HTTP_PROXY and SSL_CERT_FILE; a proxy starts with http://, https:// or socks5://"
        ) from None
    return openai.AsyncOpenAI(
        api_key="set by headers_for",
        base_url=address.base,
        http_client=http_client,
        max_retries=0,
        timeout=httpx2.Timeout(None, connect=_CONNECT_TIMEOUT),
    )


def headers_for(provider: str, address: Address, own: Mapping[str, str]) -> Headers:
    """What to add to the client's headers. None takes away one that the client found in the environment."""
    lines = (line.partition(":") for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").split("\n"))
    custom = {name.strip().lower(): value.strip() for name, colon, value in lines if colon}
    headers: Headers = {**custom, "authorization": None}
    if provider not in ("openai", "azure"):  # these two are what a harness calls through this client
        headers = dict.fromkeys([*headers, "openai-organization", "openai-project"])
    headers["content-type"] = "application/json"
    if address.key and address.azure and address.key_variable != AZURE_TOKEN:
        headers["api-key"] = address.key
    elif address.key:
        headers["authorization"] = f"Bearer {address.key}"
    if provider == "openai" and "authorization" in custom and "OPENAI_API_KEY" in address.key_variables:
        headers["authorization"] = custom["authorization"]
    if address.login:
        headers["authorization"] = f"Basic {base64.b64encode(address.login.encode()).decode()}"
    headers |= {name.lower(): value for name, value in own.items()}
    if address.needs_key and not (headers["authorization"] or headers.get("api-key")):
        raise JudgeError(f"no API key for {address.shown}. Set {address.key_variable}")
    for name, value in headers.items():
        if value and not (value.isascii() and value.isprintable()):
            source = address.key_variable if address.key and address.key in value else f"the header `{name}`"
            raise JudgeError(f"a key or header has a character that cannot be sent. Check {source}")
    return headers


class Connection:
    def __init__(
        self, client: openai.AsyncOpenAI, address: Address, headers: Headers, timeout: float
    ) -> None:
        self._client, self._address, self._timeout = client, address, timeout
        # Older clients replace a header only if it is spelled as they spell it.
        spelled = {name.lower(): name for name in ("Authorization", *client.default_headers)}
        sent = {spelled.get(name, name): openai.omit if it is None else it for name, it in headers.items()}
        self._options = openai.RequestOptions(headers=sent)
        in_headers = [it.split()[-1] for name, it in headers.items() if it and _SECRET_HEADER.search(name)]
        self._redact = redactor([*address.secrets, *in_headers])
        self._adaptations = Adaptations()
        self._reached = False

    async def send(self, requests: Sequence[Request]) -> list[Reply]:
        sent = self._adaptations.apply(requests[0])
        reply = await self._post(sent)
        if reply.error and self._adaptations.learn(sent, reply.error):
            reply = replace(reply, remedy="resend")
        if sent != requests[0]:
            reply = replace(reply, sent=sent, adapted=changes(requests[0], sent))
        return [redacted(reply, self._redact)]

    async def _post(self, sent: Request) -> Reply:
        """Bytes go in and out, which spares the client's conversion of each request and reply."""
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
        causes = [error]
        while cause := causes[-1].__cause__:
            causes.append(cause)
        # Only the system's own words are repeated. Others may hold an address with a password.
        said = getattr(causes[-1], "strerror", None) or type(causes[-1]).__name__
        if any(isinstance(cause, _NO_CONNECTION) for cause in causes):
            problem = f"cannot connect to {self._address.shown}; check the address and any proxy ({said})"
            return Reply("failed", error=problem, remedy="retry" if self._reached else "stop")
        self._reached = True
        return Reply("failed", error=f"the connection broke ({said})", remedy="retry")
