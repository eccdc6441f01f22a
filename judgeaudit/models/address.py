"""Where an OpenAI-compatible endpoint is, and which of the environment's keys belong to it."""

import os
import re
from dataclasses import dataclass
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from judgeaudit.errors import InputError
from judgeaudit.models.calls import ROUTES, Settings

AZURE_TOKEN = "AZURE_OPENAI_AD_TOKEN"


@dataclass(frozen=True)
class Provider:
    url_variable: str
    default_url: str
    key_variables: tuple[str, ...]
    hosts: str = ""  # a pattern for the service's own hosts


PROVIDERS = {
    "openai": Provider(
        "OPENAI_BASE_URL", "https://api.openai.com/v1", ("OPENAI_API_KEY",), r"(.+\.)?api\.openai\.com"
    ),
    "azure": Provider(
        "AZURE_OPENAI_ENDPOINT",
        "",
        (AZURE_TOKEN, "AZURE_OPENAI_API_KEY"),
        r".+\.(openai|cognitiveservices|services\.ai)\.azure\.com",  # anyone can rent other azure.com names
    ),
    "openrouter": Provider(
        "OPENROUTER_BASE_URL", "https://openrouter.ai/api/v1", ("OPENROUTER_API_KEY",), r"openrouter\.ai"
    ),
    "ollama": Provider("OLLAMA_HOST", "http://localhost:11434/v1", ("OLLAMA_API_KEY",)),
}
_OLLAMA_PORT = 11434
_TOKEN_IN_PATH = re.compile(r"(?=[\w-]*\d)[\w-]{24,}")


@dataclass(frozen=True, repr=False)
class Address:
    base: str  # without credentials or a query; part of each call's key
    url: str  # where requests go
    host: str
    login: str  # `user:password`, where the URL has them
    azure: bool
    key_variables: tuple[str, ...]
    needs_key: bool

    @property
    def shown(self) -> str:
        return _TOKEN_IN_PATH.sub("…", self.base)

    @property
    def key_variable(self) -> str:
        """The first that is set, or else the usual one."""
        found = (name for name in self.key_variables if os.environ.get(name, "").strip())
        return next(found, self.key_variables[-1])

    @property
    def key(self) -> str:
        return os.environ.get(self.key_variable, "").strip()

    @property
    def secrets(self) -> list[str]:
        parts = urlsplit(self.url)
        in_query = [value for name, value in parse_qsl(parts.query) if name != "api-version"]
        return [
            self.key,
            parts.query,
            *self.login.split(":", 1),
            *in_query,
            *_TOKEN_IN_PATH.findall(parts.path),
        ]


def check_url(url: str, place: str) -> SplitResult:
    """The URL's parts. The error does not repeat the URL, which may hold a key."""
    try:
        parts = urlsplit(url.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts
    except ValueError:
        pass
    raise InputError(f"{place}: not a URL. Give one such as http://localhost:8000/v1.")


def service_at(host: str) -> str | None:
    """The provider whose own host this is."""
    return next((name for name, it in PROVIDERS.items() if re.fullmatch(it.hosts, host)), None)


def locate(provider_name: str, model: str, settings: Settings) -> Address:
    """The address of a model: as its settings say, else as the environment does, else the provider's own."""
    provider = PROVIDERS[provider_name]
    named = settings.base_url or _from_environment(provider_name)
    if not (named or provider.default_url):
        raise InputError(f"{provider_name}/{model}: give --base-url, or set {provider.url_variable}.")
    parts = check_url(
        named or provider.default_url, "--base-url" if settings.base_url else provider.url_variable
    )
    host, route = parts.hostname or "", ROUTES[settings.api]
    login, _, place = parts.netloc.rpartition("@")
    origin = f"{parts.scheme}://{place.lower()}"
    path = parts.path.rstrip("/").removesuffix(ROUTES["chat"]).removesuffix(ROUTES["responses"])
    query, service = parts.query, service_at(host)
    azure = "azure" in (provider_name, service) or "api-version=" in query
    base = sent_to = path or ("/v1" if provider_name == "ollama" else "")
    if azure:
        query = _with_version(query, path, provider_name, settings)
        base = _azure_path(path, parts.query, f"/deployments/{model}")
        sent_to = _azure_path(path, query, f"/deployments/{model}" if settings.api == "chat" else "")
    variables = provider.key_variables
    if provider_name == "openai" and service not in (None, "openai"):
        variables = PROVIDERS[service or ""].key_variables + variables
    return Address(
        base=origin + base,
        url=origin + sent_to + route + (f"?{query}" if query else ""),
        host=host,
        login=unquote(login),
        azure=azure,
        key_variables=(settings.key_variable,) if settings.key_variable else variables,
        needs_key=bool(settings.key_variable or service) and not login,
    )


def _from_environment(provider_name: str) -> str:
    url = os.environ.get(PROVIDERS[provider_name].url_variable, "").strip()
    if provider_name != "ollama" or not url or "://" in url:
        return url
    # Ollama lets the scheme, the host and the port each be left out.
    place, slash, path = url.partition("/")
    if place.count(":") > 1 and "[" not in place:
        place = f"[{place}]"
    if place.startswith(":"):
        place = f"localhost{place}"
    if ":" not in place.rpartition("]")[2]:
        place = f"{place}:{_OLLAMA_PORT}"
    return f"http://{place}{slash}{path}"


def _with_version(query: str, path: str, provider_name: str, settings: Settings) -> str:
    """Azure's dated API takes its version from the address, the judge's file or the environment."""
    from_environment = provider_name == "azure" and not path.endswith("/v1")
    version = settings.api_version or (os.environ.get("OPENAI_API_VERSION") if from_environment else None)
    if not version or "api-version=" in query:
        return query
    return f"{query}&api-version={version}".removeprefix("&")


def _azure_path(path: str, query: str, deployment: str) -> str:
    if path not in ("", "/openai"):
        return path
    return f"/openai{deployment}" if "api-version=" in query else "/openai/v1"
