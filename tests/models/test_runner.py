import asyncio
import os
import signal
import socket
import time

import pytest

from judgeaudit.errors import InputError, StoreError
from judgeaudit.models import Call, Runner, load_model
from judgeaudit.models.calls import Settings
from judgeaudit.options import Calling
from judgeaudit.store import Store
from tests.loopback import TRANSIENT, Loopback, Response, completion, error

PROMPTS = [f"prompt {number}" for number in range(20)]
KEY = "made-up-key-0123456789"


@pytest.fixture
def store():
    with Store.memory() as store:
        yield store


def ask(store, url, prompts=PROMPTS, spec="openai/m", **calling):
    with Runner(store, Calling(url, backoff=0.001, **calling)) as runner:
        return runner.asker(spec)(prompts), runner


def echo(request):
    return request.prompt


def test_identical_calls_are_made_once_and_a_rerun_makes_none(store):
    with Loopback(echo, delay=0.02) as server:
        first, runner = ask(store, server.url, PROMPTS * 2, concurrency=4, price=(1000, 2000))
        again, rerun = ask(store, server.url)
    assert (first, again, len(server.requests), server.most_in_flight) == (PROMPTS * 2, PROMPTS, 20, 4)
    assert str(runner.usage()) == (
        "20 calls made, 0 read from the store: 2,000 input and 100 output tokens, costing 2.20 at your price."
    )
    assert (rerun.usage().calls, rerun.usage().cached) == (0, 20)


def test_repeats_models_parameters_and_endpoints_do_not_share_replies(store):
    models = [load_model("openai/a"), load_model("openai/b"), load_model("openai/a", Settings({"seed": 1}))]
    with Loopback() as one, Loopback() as other:
        for server in (one, other):
            with Runner(store, Calling(server.url)) as runner:
                for model in models:
                    runner.run(model, [Call(model.request([]), repeat) for repeat in (0, 1, 1)])
    assert len(one.requests) == len(other.requests) == 6


@pytest.mark.parametrize("fault", TRANSIENT)
def test_a_transient_fault_is_retried_and_every_attempt_is_kept(store, fault):
    failures = 1 if fault == "time-out" else 6
    slow = {"timeout": 0.5} if fault == "time-out" else {}
    with Loopback(lambda request: TRANSIENT[fault] if request.attempt <= failures else "fine") as server:
        replies, runner = ask(store, server.url, ["one"], **slow)
    assert (replies, runner.stopped) == (["fine"], None)
    statuses = [row["status"] for row in store.rows("SELECT status FROM calls ORDER BY called_at")]
    assert statuses == ["failed"] * failures + ["ok"]
    assert store.rows("SELECT reply FROM replies") == [{"reply": "fine"}]


def google_limit(name):
    details = [{"violations": [{"quotaId": name}]}, {"@type": "RetryInfo", "retryDelay": "0.2s"}]
    return Response(
        [{"error": {"code": 429, "message": "You exceeded your current quota", "details": details}}], 429
    )


IN_FLIGHT = {"code": 402, "message": "Wait.", "metadata": {"limit_source": "openrouter_in_flight_budget"}}


@pytest.mark.parametrize(
    "limit",
    [
        error(429, retry_after=0.2),
        google_limit("RequestsPerMinutePerProject"),
        Response({"error": IN_FLIGHT}, 402, {"retry-after": "0.2"}),
    ],
)
def test_a_limit_that_passes_is_waited_out_for_as_long_as_it_asks(store, limit):
    with Loopback(lambda request: limit if request.attempt == 1 else "fine") as server:
        assert ask(store, server.url, ["one"])[0] == ["fine"]
    first, second = (row["called_at"] for row in store.rows("SELECT called_at FROM calls ORDER BY 1"))
    assert (second - first).total_seconds() >= 0.19


@pytest.mark.parametrize(
    ("response", "status", "attempts"),
    [
        (error(500), "failed", 7),
        (completion("CORRECT, as", "length"), "cut off", 1),
        (completion(None, "content_filter"), "failed", 1),
        (error(400, "Too much.", "context_length_exceeded"), "too long", 1),
        (error(403, "Flagged by moderation: my invalid API key"), "failed", 1),
        (error(403, "Request blocked"), "failed", 1),
        (Response("<html>Forbidden</html>", 403), "failed", 1),
    ],
)
def test_a_call_that_does_not_finish_spoils_no_other_and_is_made_again_next_run(
    store, response, status, attempts
):
    with Loopback(lambda request: response if request.prompt == PROMPTS[0] else "fine") as server:
        replies, runner = ask(store, server.url)
        assert (replies, runner.stopped) == ([None] + ["fine"] * 19, None)
        assert store.rows("SELECT status FROM calls WHERE status != 'ok'") == [{"status": status}] * attempts
        server.script = echo
        assert ask(store, server.url)[0] == PROMPTS[:1] + ["fine"] * 19


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (error(401, "No."), "API key"),
        (error(400, "API key not valid."), "API key"),
        (error(404, "The model `m` does not exist.", "model_not_found"), "model was not found"),
        (error(400, "m is not a valid model ID"), "model was not found"),
        (Response("<html>Not found</html>", 404), "address"),
        (Response("", 308, {"location": "/elsewhere"}), "address"),
        (error(429, "Pay up.", "insufficient_quota"), "quota"),
        (error(200, "Pay up.", 402), "quota"),
        (error(403, "Key limit exceeded"), "quota"),
        (google_limit("RequestsPerDayPerProject"), "quota"),
        (error(403, "You do not have permission."), "API key"),
        (error(429, retry_after=3600), "wait 3,600 s"),
    ],
)
def test_a_fault_that_would_spoil_every_call_stops_the_run_at_once(store, response, cause):
    with Loopback(lambda request: response) as server:
        replies, runner = ask(store, server.url, concurrency=2)
        assert runner.asker("openai/other")(["more"]) == [None]
    assert cause in runner.stopped
    assert (replies, len(server.requests)) == ([None] * 20, 2)


def test_an_address_where_nothing_listens_stops_the_run_at_once(store):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        _, runner = ask(store, f"http://127.0.0.1:{unheard.getsockname()[1]}/v1", concurrency=1)
    assert "cannot connect" in runner.stopped
    assert runner.usage().calls == 1


@pytest.mark.parametrize(("status", "most"), [(500, 10 * 7), (400, 52), (403, 10)])
def test_an_endpoint_that_fails_every_call_is_given_up_on(store, status, most):
    with Loopback(lambda request: error(status, "Broken.")) as server:
        _, runner = ask(store, server.url, [str(number) for number in range(500)], concurrency=2)
    assert "Broken." in runner.stopped
    assert len(server.requests) <= most


def test_a_call_waits_its_turn_for_as_long_as_others_get_through(store):
    def crowded(request):
        return error(429) if request.prompt == "0" and request.attempt < 15 else "fine"

    with Loopback(crowded, delay=0.002) as server:
        replies, _ = ask(store, server.url, [str(number) for number in range(150)], concurrency=2)
    assert replies == ["fine"] * 150


def test_calls_end_as_soon_as_replies_cannot_be_stored(store, monkeypatch):
    def full(*_):
        sent.append(len(server.requests))
        raise StoreError("The disk is full.")

    sent = []
    monkeypatch.setattr(type(store), "insert", full)
    with Loopback(delay=0.1) as server, pytest.raises(StoreError, match="disk is full"):
        ask(store, server.url, [str(number) for number in range(500)], concurrency=2)
    assert len(sent) == 1
    assert len(server.requests) <= sent[0] + 4


def test_max_calls_counts_retries_and_is_never_passed(store):
    with Loopback(lambda request: error(500) if request.attempt == 1 else "fine") as server:
        _, runner = ask(store, server.url, max_calls=25)
        assert len(server.requests) == 25
        assert "--max-calls 25" in runner.stopped
        replies, runner = ask(store, server.url, max_calls=15)
    assert (replies, runner.stopped) == (["fine"] * 20, None)


def test_refused_parameters_are_adapted_to_and_what_was_sent_is_stored(store):
    def reasoning_model(request):
        if "max_tokens" in request.body:
            return error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        if "temperature" in request.body:
            return error(400, "'temperature' does not support 0 with this model.", "unsupported_value")
        return (
            error(400, "System role not supported") if len(request.body["messages"]) > 1 else request.prompt
        )

    model = load_model("openai/m", Settings({"temperature": 0, "max_tokens": 9, "seed": 1}))
    messages = [[{"role": "system", "content": "S"}, {"role": "user", "content": text}] for text in PROMPTS]
    with Loopback(reasoning_model) as server:
        for most in (20 + 3 * 2, 0):
            with Runner(store, Calling(server.url, concurrency=2)) as runner:
                ended = runner.run(model, [Call(model.request(parts)) for parts in messages])
            assert [reply.text for _, reply in ended] == [f"S\n\n{text}" for text in PROMPTS]
            assert runner.usage().calls <= most
            assert "max_tokens sent as max_completion_tokens; temperature left out" in runner.adapted[0]
    sent = store.rows("SELECT DISTINCT json_keys(request) AS names FROM replies")
    assert sent == [{"names": ["model", "messages", "seed", "max_completion_tokens"]}]


@pytest.mark.parametrize(
    ("refusal", "adapted"),
    [
        ("Developer instruction is not enabled for models/m", "system message joined to the user message"),
        ("invalid temperature: only 1 is allowed for this model", "temperature left out"),
        ("This model does not support tools.", None),
        ("temperature must be between 0 and 2", None),
    ],
)
def test_what_a_refusal_changes(store, refusal, adapted):
    model = load_model("openai/m", Settings({"temperature": 0, "tools": []}))
    request = model.request([{"role": "developer", "content": "S"}, {"role": "user", "content": "U"}])
    with (
        Loopback(lambda it: error(400, refusal) if it.body == request else "fine") as server,
        Runner(store, Calling(server.url)) as runner,
    ):
        ((_, reply),) = runner.run(model, [Call(request)])
    assert (reply.status, reply.adapted) == ("ok" if adapted else "failed", adapted)


def test_a_refusal_that_a_gateway_passes_on_is_adapted_to(store):
    passed_on = {
        "message": "Provider returned error",
        "metadata": {"raw": "Unsupported parameter: temperature"},
    }
    with Loopback(
        lambda it: Response({"error": passed_on}, 400) if "temperature" in it.body else "fine"
    ) as server:
        assert ask(store, server.url, ["one"])[0] == ["fine"]


def test_keys_reach_the_endpoint_and_nothing_else(store, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    echoing = [f"Your key is {KEY}", error(401, f"{'x' * 270} {KEY} and in-the-query are wrong")]
    with Loopback(lambda request: echoing.pop(0)) as server:
        _, runner = ask(store, server.url + "?token=in-the-query", concurrency=1)
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert server.requests[0].path == "/v1/chat/completions?token=in-the-query"
    kept = repr([store.rows("FROM calls"), runner.stopped, runner.calling])
    assert "[key]" in kept
    assert KEY[:6] not in kept
    assert "in-the" not in kept


def test_a_login_in_the_url_is_sent_but_not_kept(store):
    with Loopback(lambda request: error(401, f"hunter22 {request.headers['authorization']}")) as server:
        _, runner = ask(store, server.url.replace("//", "//me:hunter22@"), ["one"])
    assert server.requests[0].headers["authorization"] == "Basic bWU6aHVudGVyMjI="
    assert runner.stopped.endswith("[key] Basic [key]).")


def test_a_missing_key_is_named_before_any_call(store):
    with Loopback() as server, Runner(store, Calling(server.url)) as runner:
        model = load_model("openai/m", Settings(key_variable="NO_SUCH_VARIABLE"))
        runner.run(model, [Call(model.request([]))])
    assert "Set NO_SUCH_VARIABLE" in runner.stopped
    assert server.requests == []


def test_a_plan_makes_no_call_and_needs_no_write(tmp_path):
    with Loopback(echo) as server:
        with Store.open(tmp_path) as store:
            ask(store, server.url, PROMPTS[:5])
        with Store.open(tmp_path, read_only=True) as store:
            runner = Runner(store, Calling(server.url, price=(1e6, 0)), plan_only=True)
            assert runner.asker("openai/m")(PROMPTS * 2) == (PROMPTS[:5] + [None] * 15) * 2
    estimate = runner.estimate()
    assert (estimate.calls, estimate.cached, len(server.requests)) == (15, 5, 5)
    assert estimate.money == estimate.input_tokens > 0
    assert estimate.example == "[user]\nprompt 5"


@pytest.fixture
def terminal_ctrl_c():
    """A shell starts background jobs with SIGINT ignored, and Python then leaves it so."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_keeps_finished_calls_and_does_not_wait_for_the_rest(store, terminal_ctrl_c):
    def interrupt_on_the_sixth(request):
        if request.prompt != PROMPTS[5]:
            return "fine"
        os.kill(os.getpid(), signal.SIGINT)
        return Response(delay=600)

    with Loopback(interrupt_on_the_sixth) as server:
        replies, runner = ask(store, server.url, concurrency=1)
    assert replies == ["fine"] * 5 + [None] * 15
    assert runner.stopped.startswith("Interrupted")
    assert len(store.rows("FROM replies")) == 5
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_ctrl_c_during_a_write_loses_no_reply(store, terminal_ctrl_c):
    def interrupted(table, rows):
        store.insert = insert
        os.kill(os.getpid(), signal.SIGINT)
        time.sleep(0.1)
        insert(table, rows)

    insert, store.insert = store.insert, interrupted
    with Loopback(lambda request: Response(delay=600) if request.prompt == PROMPTS[5] else "fine") as server:
        replies, runner = ask(store, server.url, concurrency=1)
    assert runner.stopped.startswith("Interrupted")
    assert len(store.rows("FROM replies")) == replies.count("fine") > 0


def test_it_works_inside_a_running_event_loop(store):
    async def notebook_cell(url):
        return ask(store, url)[0]

    with Loopback(echo) as server:
        assert asyncio.run(notebook_cell(server.url)) == PROMPTS


@pytest.mark.parametrize(
    "bad",
    [{"base_url": f"localhost:80/{KEY}"}, {"concurrency": 0}, {"price": (float("nan"), 1)}, {"timeout": 0}],
)
def test_bad_settings_are_refused(store, bad):
    with pytest.raises(InputError) as raised:
        Runner(store, Calling(**bad))
    assert KEY not in str(raised.value)
