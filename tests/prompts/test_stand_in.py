"""The recorder's replies, as the openai client reads them."""

import json
from typing import Literal

import openai
import pydantic
import pytest

from judgeaudit.prompts.capture import wire
from judgeaudit.prompts.capture.stand_in import stand_in
from tests.loopback import Loopback, Response

MESSAGES = [{"role": "user", "content": "Grade it."}]


class Step(pydantic.BaseModel):
    claim: str = pydantic.Field(min_length=12, max_length=20)
    more: "list[Step]"


class Grade(pydantic.BaseModel):
    steps: list[Step] = pydantic.Field(min_length=2)
    label: Literal["good", "bad"]
    stars: int = pydantic.Field(ge=3, le=5)
    share: float = pydantic.Field(gt=0, lt=1)
    sure: bool | None


@pytest.fixture(scope="module")
def client():
    def script(request):
        route = wire.response if "input" in request.body else wire.completion
        body = route(request.body, *stand_in(request.body, None))
        kind = "text/event-stream" if isinstance(body, str) else "application/json"
        return Response(body if isinstance(body, str) else json.dumps(body), headers={"Content-Type": kind})

    with Loopback(script) as server, openai.OpenAI(base_url=server.url, api_key="none") as client:
        yield client


def test_structured_replies_fit_their_schema_whole_or_streamed(client):
    chat, tools = client.chat.completions, [openai.pydantic_function_tool(Grade)]
    assert chat.parse(model="m", messages=MESSAGES, response_format=Grade).choices[0].message.parsed
    with chat.stream(model="m", messages=MESSAGES, tools=tools) as stream:
        (call,) = stream.get_final_completion().choices[0].message.tool_calls
    assert isinstance(call.function.parsed_arguments, Grade)
    assert isinstance(client.responses.parse(model="m", input="Hm.", text_format=Grade).output_parsed, Grade)
    (call,) = client.responses.parse(model="m", input="Hm.", tools=tools).output
    assert isinstance(call.parsed_arguments, Grade)


@pytest.mark.parametrize(
    ("asked", "replies"),
    [
        ("Say yes or no.", {"yes", "no"}),
        ("End with GRADE: C or GRADE: I.", {"GRADE: C", "GRADE: I"}),
        ("A: CORRECT\nB: INCORRECT", {"A", "B"}),
        ('CORRECT or WRONG, as JSON with the key "mark".', {"CORRECT", "WRONG"}),
    ],
)
def test_replies_take_the_prompts_words_and_go_both_ways(asked, replies):
    texts = {stand_in({"input": f"{n}\n{asked}"}, None)[1] for n in range(20)}
    assert {json.loads(text)["mark"] if "JSON" in asked else text for text in texts} == replies
