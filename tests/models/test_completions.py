import json

import pytest

from judgeaudit.models import Call, Runner, load_model
from judgeaudit.models.calls import Settings
from judgeaudit.models.completions import parse_body, read_completion
from judgeaudit.options import Calling
from judgeaudit.store import Store
from tests.loopback import Loopback, as_response, completion, tool_call


def read(body, **request):
    content = body if isinstance(body, str) else json.dumps(body)
    return read_completion(200, parse_body(content.encode()), request, {})


def stream(*events):
    return "".join(f"data: {json.dumps(event)}\n\n" for event in events) + "data: [DONE]\n\n"


def piece(finish=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def said(message):
    return {"choices": [{"message": message}]}


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (tool_call("pick", {"choice": "C"}).body, '{"choice": "C"}'),
        (tool_call("accept", {}).body, "accept"),
        (said({"content": "Let me see.", "function_call": {"arguments": {"choice": "C"}}}), '{"choice":"C"}'),
        (said({"content": [{"type": "text", "text": "yes"}], "tool_calls": []}), "yes"),
        (as_response(completion("yes")).body, "yes"),
        (as_response(tool_call("pick", {"choice": "C"})).body, '{"choice": "C"}'),
        (stream(piece(content="COR"), piece(content="RECT"), piece("stop"), {"choices": []}), "CORRECT"),
        (stream(*(piece("stop", tool_calls=[{"function": {"arguments": it}}]) for it in "[1]")), "[1]"),
        (stream({"delta": "y"}, {"response": as_response(completion("yes")).body}), "yes"),
    ],
)
def test_a_reply_is_found_in_every_shape(body, text):
    assert (read(body).status, read(body).text) == ("ok", text)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (stream(piece(content="CORRECT")), "failed"),
        (stream(piece(content="CORRECT"), {"error": {"message": "Overloaded."}}), "failed"),
        (as_response(completion("CORRECT", "length")).body, "cut off"),
        ({"output": [{"type": "message", "content": [{"refusal": "No."}]}]}, "failed"),
        ({"output": [{"type": "reasoning"}], "status": "incomplete"}, "cut off"),
    ],
)
def test_a_reply_that_did_not_finish_is_not_taken(body, status):
    assert read(body).status == status


def test_a_judge_that_allows_one_word_is_not_cut_off_by_giving_it():
    assert read(completion("Yes", "length").body, max_tokens=1).status == "ok"
    assert read(completion("Yes, but", "length").body, max_tokens=3).status == "cut off"
    assert read(completion("Yes", "length").body, max_completion_tokens=200).status == "cut off"


@pytest.mark.parametrize(("written", "total", "billed"), [(5, 405, 305), (305, 405, 305), (5, 0, 5)])
def test_reasoning_counts_once_as_output(written, total, billed):
    usage = {"prompt_tokens": 100, "completion_tokens": written, "total_tokens": total}
    assert read({**completion("yes").body, "usage": usage}).output_tokens == billed


def test_the_responses_api_is_sent_the_parameters_and_nothing_more():
    parameters = {"instructions": "Be fair.", "text": {"format": {"type": "json_object"}}}
    model = load_model("openai/m", Settings(parameters, api="responses"))
    with Store.memory() as store, Loopback() as server, Runner(store, Calling(server.url)) as runner:
        ((_, reply),) = runner.run(model, [Call(model.request("Is it right?"))])
    (request,) = server.requests
    assert (request.path, request.body) == (
        "/v1/responses",
        {"model": "m", "input": "Is it right?", **parameters},
    )
    assert (reply.text, reply.input_tokens, reply.output_tokens) == ("CORRECT", 100, 5)
