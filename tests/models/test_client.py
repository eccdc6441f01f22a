"""What is sent where. No host but loopback is contacted: others are only named to these tests' proxies."""

import os
import socket
import socketserver
import threading
from contextlib import contextmanager
from select import select
from urllib.parse import urlsplit

import pytest

from judgeaudit.errors import JudgeError
from judgeaudit.models import Call, Runner, load_model
from judgeaudit.models.address import locate
from judgeaudit.models.calls import Settings
from judgeaudit.models.client import headers_for
from judgeaudit.options import Calling
from judgeaudit.store import Store
from tests.loopback import Loopback, error

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:openai")  # its way with a proxy's login

ELSEWHERE = "http://judge.invalid/v1"
KEYS = {
    "OPENAI_API_KEY": "for-openai",
    "AZURE_OPENAI_API_KEY": "for-azure",
    "OPENROUTER_API_KEY": "for-openrouter",
    "OPENAI_CUSTOM_HEADERS": "X-Gateway-Key: for-gateway",
    "OPENAI_ORG_ID": "for-organisation",
    "OPENAI_ADMIN_KEY": "for-nobody",
}


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith("_PROXY") or name.startswith(("OPENAI", "AZURE", "OPENROUTER", "OLLAMA")):
            monkeypatch.delenv(name)

    def set_all(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)

    return set_all


@pytest.fixture(scope="module")
def store():
    with Store.memory() as store:
        yield store


@pytest.fixture
def server():
    with Loopback() as server:
        yield server


@pytest.fixture
def call(store):
    def call(spec, url, **settings):
        store.db.execute("DELETE FROM calls")
        model = load_model(spec, Settings(**settings))
        with Runner(store, Calling(url, backoff=0.001)) as runner:
            ((_, reply),) = runner.run(model, [Call(model.request([]))])
        return runner.stopped or reply.text

    return call


def secrets_in(headers):
    return {name: value for name, value in headers.items() if value and "for-" in value}


GATEWAY = {"x-gateway-key": "for-gateway", "openai-organization": "for-organisation"}


@pytest.mark.parametrize(
    ("provider", "sent"),
    [
        ("openai", {"authorization": "Bearer for-openai", **GATEWAY}),
        ("azure", {"api-key": "for-azure", **GATEWAY}),
        ("openrouter", {"authorization": "Bearer for-openrouter"}),
        ("ollama", {}),
    ],
)
def test_a_service_gets_its_own_key_and_headers_and_no_other(call, server, environment, provider, sent):
    environment(**KEYS)
    call(f"{provider}/m", server.url)
    assert secrets_in(server.requests[0].headers) == sent
    assert server.requests[0].headers["user-agent"].startswith("AsyncOpenAI")


def test_without_a_key_none_is_sent(call, server):
    assert call("openai/m", server.url + "/chat/completions") == "CORRECT"
    assert server.requests[0].path == "/v1/chat/completions"
    assert "authorization" not in server.requests[0].headers


def test_an_authorization_among_the_custom_headers_is_openai_s_alone(call, server, environment):
    environment(OPENAI_API_KEY="for-openai", OPENAI_CUSTOM_HEADERS="Authorization: Bearer for-gateway")
    for provider in ("openai", "azure", "openrouter", "ollama"):
        call(f"{provider}/m", server.url)
    assert [it.headers.get("authorization") for it in server.requests] == [
        "Bearer for-gateway",
        None,
        None,
        None,
    ]


def test_a_judge_s_own_headers_are_sent_and_kept_out_of_messages(call, server):
    server.script = lambda request: error(401, f"{request.headers['x-api-key']} is wrong")
    assert "[key] is wrong" in call("ollama/m", server.url, headers={"X-Api-Key": "made-up-key"})


def test_an_azure_token_wins_over_the_key_and_the_version_picks_the_route(call, server, environment):
    root = server.url.removesuffix("/v1")
    environment(**KEYS, AZURE_OPENAI_AD_TOKEN="for-entra", AZURE_OPENAI_ENDPOINT=root)
    call("azure/m", None)
    call("azure/m", root + "?api-version=1")
    call("azure/m", None, api_version="2", api="responses")
    environment(OPENAI_API_VERSION="3")
    call("azure/m", None)
    assert [request.path for request in server.requests] == [
        "/openai/v1/chat/completions",
        "/openai/deployments/m/chat/completions?api-version=1",
        "/openai/responses?api-version=2",
        "/openai/deployments/m/chat/completions?api-version=3",
    ]
    assert secrets_in(server.requests[0].headers) == {"authorization": "Bearer for-entra", **GATEWAY}


@pytest.mark.parametrize(
    ("provider", "url", "key"),
    [
        ("openai", "https://made-up.openai.azure.com", "for-azure"),
        ("openai", "https://made-up.westus.cloudapp.azure.com/v1", "for-openai"),
        ("openai", "https://made-up.openai.azure.com.invalid/v1", "for-openai"),
        ("openai", "https://judge.invalid/v1?api-version=1", "for-openai"),
        ("openai", "https://openrouter.ai/api/v1", "for-openrouter"),
        ("ollama", "https://made-up.westus.cloudapp.azure.com", ""),
    ],
)
def test_which_key_an_address_would_get(environment, provider, url, key):
    environment(**KEYS)
    assert locate(provider, "m", Settings(base_url=url)).key == key


@pytest.mark.parametrize(
    ("provider", "url", "variable"),
    [
        ("openrouter", None, "OPENROUTER_API_KEY"),
        ("azure", "https://made-up.openai.azure.com", "AZURE_OPENAI_API_KEY"),
    ],
)
def test_openai_s_key_never_stands_in_for_another_service_s(environment, provider, url, variable):
    environment(OPENAI_API_KEY="for-openai")
    with pytest.raises(JudgeError, match=f"Set {variable}"):
        headers_for(provider, locate(provider, "m", Settings(base_url=url)), {})


@pytest.mark.parametrize(
    ("host", "base"),
    [
        ("[::1]", "http://[::1]:11434/v1"),
        ("::1", "http://[::1]:11434/v1"),
        ("[::1]:80", "http://[::1]:80/v1"),
        (":11434", "http://localhost:11434/v1"),
        ("box", "http://box:11434/v1"),
        ("https://box", "https://box/v1"),
    ],
)
def test_ollama_s_host_in_each_of_its_forms(environment, host, base):
    environment(OLLAMA_HOST=host)
    assert locate("ollama", "m", Settings()).base == base


@pytest.mark.parametrize(("variable", "scheme"), [("ALL_PROXY", "http://"), ("http_proxy", "")])
def test_a_proxy_carries_the_request(call, server, environment, variable, scheme):
    environment(**{variable: f"{scheme}me:secret@{urlsplit(server.url).netloc}"})
    assert call("openai/m", ELSEWHERE) == "CORRECT"
    headers = server.requests[0].headers
    assert (headers["host"], headers["proxy-authorization"]) == ("judge.invalid", "Basic bWU6c2VjcmV0")


@contextmanager
def socks_proxy(target):
    """Notes the host that it is asked for, and connects to the target whatever that is."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(64)
            self.request.sendall(b"\5\0")
            proxy.asked.append(self.request.recv(300)[5:-2].decode())
            self.request.sendall(b"\5\0\0\1" + bytes(6))
            with socket.create_connection((target.hostname, target.port)) as onward:
                other = {self.request: onward, onward: self.request}
                while data := (ready := select(other, [], [])[0][0]).recv(65536):
                    other[ready].sendall(data)

    with socketserver.TCPServer(("127.0.0.1", 0), Handler) as proxy:
        proxy.asked = []
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()


def test_a_socks_proxy_carries_every_request_but_those_to_loopback(call, server, environment):
    with socks_proxy(urlsplit(server.url)) as proxy:
        environment(ALL_PROXY=f"socks5://127.0.0.1:{proxy.server_address[1]}")
        assert call("openai/m", ELSEWHERE) == call("openai/m", server.url) == "CORRECT"
    assert proxy.asked == ["judge.invalid"]


@pytest.mark.parametrize("scheme", ["http", "socks5", "socks"])
def test_a_proxy_that_cannot_be_used_stops_the_run_and_is_never_bypassed(call, server, environment, scheme):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        environment(ALL_PROXY=f"{scheme}://me:hunter22@127.0.0.1:{unheard.getsockname()[1]}")
        said = call("openai/m", ELSEWHERE)
        assert ("proxy" in said, "hunter22" in said) == (True, False)
        assert call("openai/m", server.url) == "CORRECT"
