"""A scriptable OpenAI-compatible server on 127.0.0.1.

    with Loopback(lambda request: "CORRECT" if "Paris" in request.prompt else "WRONG") as server:
        ...  # call server.url, then look at server.requests

A script returns the reply's text, or a `Response` for anything else. It serves both chat completions and
the Responses API.
"""

import asyncio
import json
import random
import socket
import threading
from collections import Counter
from dataclasses import dataclass, field, replace

from aiohttp import web

from judgeaudit.models.calls import messages_of, text_of


@dataclass(frozen=True)
class Request:
    body: dict
    headers: dict  # with names in lower case
    path: str  # with the query
    attempt: int  # 1 the first time that these messages arrive

    @property
    def prompt(self):
        return "\n".join(map(text_of, messages_of(self.body)))


@dataclass(frozen=True)
class Response:
    body: object = ""  # text, or anything that JSON can hold
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0.0
    drop: bool = False  # close the connection instead


def completion(text, finish_reason="stop"):
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 5, "total_tokens": 105}
    head = {"id": "loopback", "object": "chat.completion", "created": 0, "model": "loopback"}
    return Response({**head, "choices": [choice], "usage": usage})


def tool_call(name, arguments):
    """A chat completion that calls one tool."""
    response = completion(None, "tool_calls")
    function = {"name": name, "arguments": json.dumps(arguments)}
    response.body["choices"][0]["message"]["tool_calls"] = [
        {"id": "1", "type": "function", "function": function}
    ]
    return response


def as_response(response):
    """A chat completion as the Responses API would give it. Anything else stays as it is."""
    if not (isinstance(response.body, dict) and response.body.get("choices")):
        return response
    (choice,) = response.body["choices"]
    parts = [{"type": "output_text", "text": choice["message"]["content"], "annotations": []}]
    item = {"type": "message", "role": "assistant", "content": parts}
    for call in choice["message"].get("tool_calls", ()):
        item = {"type": "function_call", "call_id": call["id"], **call["function"]}
    body = {"id": "loopback", "object": "response", "created_at": 0, "model": "loopback"}
    body["status"] = "incomplete" if choice["finish_reason"] == "length" else "completed"
    body["output"] = [{"id": "1", "status": "completed", **item}]
    body["usage"] = {"input_tokens": 100, "output_tokens": 5, "total_tokens": 105}
    return replace(response, body=body)


def error(status, message="Something went wrong.", code=None, **headers):
    headers = {name.replace("_", "-"): str(value) for name, value in headers.items()}
    return Response({"error": {"message": message, "code": code}}, status, headers)


TRANSIENT = {
    "408": error(408),
    "409": error(409),
    "429": error(429, "Slow down.", "rate_limit_exceeded", retry_after=0.01),
    "500": error(500),
    "503": Response("<html>Service unavailable</html>", 503),
    "dropped": Response(drop=True),
    "time-out": Response(delay=1.0, drop=True),
    "html": Response("<html>Please sign in</html>"),
    "cut-off json": Response('{"choices": [{"message": {"content": "CORR'),
    "error in a 200": error(200, "Upstream failed."),
    "null content": completion(None),
}


def flaky(script, share, seed=0):
    """The script, but with a share of requests failing in the transient ways."""
    chance = random.Random(seed)
    return lambda request: (
        chance.choice([*TRANSIENT.values()]) if chance.random() < share else script(request)
    )


class Loopback:
    def __init__(self, script=lambda request: "CORRECT", *, delay=0.0):
        self.script = script
        self.delay = delay
        self.requests = []
        self.most_in_flight = 0
        self._in_flight = 0
        self._seen = Counter()

    def __enter__(self):
        listener = socket.create_server(("127.0.0.1", 0), backlog=512)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._loop.run_until_complete, args=[self._serve(listener)])
        self._thread.daemon = True
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()
        self._loop.close()

    async def _serve(self, listener):
        server = web.Server(self._handle, access_log=None, handler_cancellation=True)
        runner = web.ServerRunner(server, shutdown_timeout=0.05)
        await runner.setup()
        await web.SockSite(runner, listener, backlog=512).start()
        await self._closing.wait()
        await runner.cleanup()

    async def _handle(self, incoming):
        if not incoming.path.endswith(("/chat/completions", "/responses")):
            return web.Response(status=404)
        body = json.loads(await incoming.content.read())
        self._seen[messages := str(messages_of(body))] += 1
        headers = {name.lower(): value for name, value in incoming.headers.items()}
        self.requests.append(request := Request(body, headers, incoming.path_qs, self._seen[messages]))
        response = self.script(request)
        response = completion(response) if isinstance(response, str) else response
        response = as_response(response) if incoming.path.endswith("/responses") else response
        return await self._respond(incoming, replace(response, delay=response.delay + self.delay))

    async def _respond(self, incoming, response):
        self._in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self._in_flight)
        try:
            await asyncio.sleep(response.delay)
        finally:
            self._in_flight -= 1
        if response.drop and incoming.transport:
            incoming.transport.abort()
        if isinstance(response.body, str):
            return web.Response(text=response.body, status=response.status, headers=response.headers)
        return web.json_response(response.body, status=response.status, headers=response.headers)
