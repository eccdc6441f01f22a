"""Where an OpenAI-compatible endpoint is, and which key it takes."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from judgeaudit.errors import InputError


@dataclass(frozen=True)
class Provider:
    url_variable: str
    default_url: str
    key_variables: tuple[str, ...]


PROVIDERS = {
    "openai": Provider("OPENAI_BASE_URL", "https://api.openai.com/v1", ("OPENAI_API_KEY",)),
    "azure": Provider("AZURE_OPENAI_ENDPOINT", "", ("AZURE_OPENAI_API_KEY", "OPENAI_API_KEY")),
    "openrouter": Provider("OPENROUTER_BASE_URL", "https://openrouter.ai/api/v1", ("OPENROUTER_API_KEY",)),
    "ollama": Provider("OLLAMA_HOST", "http://localhost:11434/v1", ("OLLAMA_API_KEY",)),
}
_ROUTE = "/chat/completions"
_OLLAMA_PORT = 11434
_TOKEN_IN_PATH = re.compile(r"(?=[\w-]*\d)[\w-]{24,}")


@dataclass(frozen=True, repr=False)
class Address:
    base: str  # without credentials or a query
    query: str = ""
    login: str = ""  # `user:password`, where the URL has them
    azure: bool = False
    key_variables: tuple[str, ...] = ()
    needs_key: bool = False

    @property
    def url(self) -> str:
        return self.base + _ROUTE + (f"?{self.query}" if self.query else "")

    @property
    def shown(self) -> str:
        return _TOKEN_IN_PATH.sub("…", self.base)

    @property
    def key(self) -> str:
        return next((key for name in self.key_variables if (key := os.environ.get(name, "").strip())), "")

    @property
    def secrets(self) -> list[str]:
        in_query = [value for name, value in parse_qsl(self.query) if name != "api-version"]
        in_path = _TOKEN_IN_PATH.findall(urlsplit(self.base).path)
        return [self.key, self.query, *self.login.split(":", 1), *in_query, *in_path]


def check_url(url: str, place: str) -> SplitResult:
    """The URL's parts. The error does not repeat the URL, which may hold a key."""
    try:
        parts = urlsplit(url.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts
    except ValueError:
        pass
    raise InputError(f"{place}: not a URL. Give one such as http://localhost:8000/v1.")


def locate(provider_name: str, model: str, base_url: str | None, key_variable: str | None) -> Address:
    """The address of a model: at `base_url`, else where the environment says, else the provider's own."""
    provider = PROVIDERS[provider_name]
    named = base_url or _from_environment(provider_name)
    if not (named or provider.default_url):
        raise InputError(f"{provider_name}/{model}: give --base-url, or set {provider.url_variable}.")
    parts = check_url(named or provider.default_url, "--base-url" if base_url else provider.url_variable)
    host = parts.hostname or ""
    path = parts.path.rstrip("/").removesuffix(_ROUTE)
    azure = provider_name == "azure" or host.endswith(".azure.com") or "api-version=" in parts.query
    variables = provider.key_variables
    if azure:
        path, variables = _azure_path(path, model, parts.query), PROVIDERS["azure"].key_variables
    elif host == "openrouter.ai":
        variables = PROVIDERS["openrouter"].key_variables + PROVIDERS["openai"].key_variables
    elif provider_name == "ollama":
        path = path or "/v1"
    login, _, place = parts.netloc.rpartition("@")
    return Address(
        f"{parts.scheme}://{place.lower()}{path}",
        parts.query,
        unquote(login),
        azure,
        (key_variable,) if key_variable else variables,
        needs_key=bool(key_variable) or not (named or provider_name == "ollama"),
    )


def _from_environment(provider_name: str) -> str:
    url = os.environ.get(PROVIDERS[provider_name].url_variable, "")
    if provider_name == "ollama" and url and "://" not in url:
        return f"http://{url}" if ":" in url else f"http://{url}:{_OLLAMA_PORT}"
    return url


def _azure_path(path: str, model: str, query: str) -> str:
    if path not in ("", "/openai"):
        return path
    return f"/openai/deployments/{model}" if "api-version=" in query else "/openai/v1"
