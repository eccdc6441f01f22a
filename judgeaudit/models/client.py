"""Sets up the openai client for one address: its transport, and the headers that belong there."""

from __future__ import annotations

import base64
import os
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from judgeaudit.errors import JudgeError
from judgeaudit.models.address import AZURE_TOKEN, Address

if TYPE_CHECKING:
    from openai import AsyncOpenAI

_CONNECT_TIMEOUT = 10.0
_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|::1|0\.0\.0\.0")


def open_client(address: Address, concurrency: int) -> AsyncOpenAI:
    """The client never retries, since the runner does, and records each attempt."""
    from urllib.request import getproxies

    import httpx2
    import openai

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


def headers_for(provider: str, address: Address, own: Mapping[str, str]) -> dict[str, str | None]:
    """What to add to the client's headers. None takes away one that the client found in the environment."""
    lines = (line.partition(":") for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").split("\n"))
    custom = {name.strip().lower(): value.strip() for name, colon, value in lines if colon}
    headers: dict[str, str | None] = {**custom, "authorization": None}
    if provider not in ("openai", "azure"):  # these two are what a harness calls through this client
        headers = dict.fromkeys([*headers, "openai-organization", "openai-project"])
    headers |= {"content-type": "application/json"} | _credential(address)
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


def _credential(address: Address) -> dict[str, str]:
    if not address.key:
        return {}
    if address.azure and address.key_variable != AZURE_TOKEN:
        return {"api-key": address.key}
    return {"authorization": f"Bearer {address.key}"}
