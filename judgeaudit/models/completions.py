"""Reads what an endpoint sends back: a chat completion, a stream of its pieces, or a response."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import orjson

from judgeaudit.models.calls import Reply, Request, cut_off, text_of
from judgeaudit.models.faults import read_fault


def parse_body(content: bytes) -> Any:
    """The body's JSON, with a stream put together, or else its text."""
    with suppress(orjson.JSONDecodeError):
        return orjson.loads(content)
    with suppress(orjson.JSONDecodeError, LookupError, TypeError, AttributeError):
        events = [line[5:] for line in content.splitlines() if line.startswith(b"data:")]
        return _joined([orjson.loads(event) for event in events if event.strip() != b"[DONE]"])
    return content.decode(errors="replace")


def _joined(events: list[dict[str, Any]]) -> Any:
    """A stream that broke off has no finish reason, and reads as an error."""
    last = events[-1]
    if "choices" not in last or last.get("error"):
        return last.get("response", last)
    choices = [it for event in events for it in event.get("choices") or () if not it.get("index")]
    deltas = [choice.get("delta") or {} for choice in choices]
    pieces = [it for delta in deltas for it in delta.get("tool_calls") or ()]
    message: dict[str, Any] = {"content": "".join(delta.get("content") or "" for delta in deltas)}
    if calls := [piece["function"] for piece in pieces if not piece.get("index")]:
        arguments = "".join(call.get("arguments") or "" for call in calls)
        message["function_call"] = {**calls[0], "arguments": arguments}
    finish = next((it["finish_reason"] for it in choices if it.get("finish_reason")), "error")
    return {"choices": [{"message": message, "finish_reason": finish}], "usage": last.get("usage")}


def read_completion(status: int, body: Any, request: Request, headers: Mapping[str, str]) -> Reply:
    """`body` is the parsed JSON, or the text where it is not JSON."""
    if status != 200:
        return read_fault(status, body, headers)
    match body:
        case {"choices": [dict(choice), *_]} if not choice.get("error"):
            return _choice(choice, body.get("usage"), request)
        case {"output": list()} if not body.get("error"):
            return _choice(_as_choice(body), body.get("usage"), request)
        case {"error": {"code": int(code)}} if code >= 400:  # some gateways put the real status inside
            return read_fault(code, body, headers)
        case dict():
            return read_fault(status, body, headers)
    return Reply("failed", str(body), "the reply is not a whole JSON object", remedy="retry")


def _as_choice(response: dict[str, Any]) -> dict[str, Any]:
    """A reply of the Responses API, in the shape of a chat completion's."""
    message: dict[str, Any] = {}
    for item in response["output"]:
        match item:
            case {"type": "function_call"}:
                message.setdefault("function_call", item)
            case {"type": "message", "content": [{"refusal": str(refusal)}, *_]}:
                message["refusal"] = refusal
            case {"type": "message", "content": content}:
                message["content"] = content
    match response:
        case {"incomplete_details": {"reason": "content_filter"}}:
            return {"message": message, "finish_reason": "content_filter"}
        case {"status": "incomplete"}:
            return {"message": message, "finish_reason": "length"}
        case {"status": "failed" | "cancelled" | "queued" | "in_progress"}:
            return {"message": message, "finish_reason": "error"}
    return {"message": message}


def _choice(choice: dict[str, Any], usage: Any, request: Request) -> Reply:
    message = choice["message"] if isinstance(choice.get("message"), dict) else {}
    text, finish, tokens = _text(message), choice.get("finish_reason"), _tokens(usage)
    if finish == "length":
        return cut_off(text, request, *tokens)
    if finish == "content_filter" or (not text and message.get("refusal")):
        return Reply("failed", text, f"the model declined: {message.get('refusal') or finish}", *tokens)
    if text is None or finish == "error":
        return Reply("failed", text, "the reply has no content, or broke off", *tokens, remedy="retry")
    return Reply("ok", text, None, *tokens)


def _text(message: dict[str, Any]) -> str | None:
    """Of a tool call, its arguments; or its name, where the choice of tool is all that it says."""
    match message:
        case {"tool_calls": [{"function": dict(call)}, *_]} | {"function_call": dict(call)}:
            arguments = call.get("arguments")
            if arguments in (None, "", "{}", {}):
                return str(call.get("name", ""))
            return arguments if isinstance(arguments, str) else orjson.dumps(arguments).decode()
        case {"content": str() | list()}:
            return text_of(message)
    return None


def _tokens(usage: Any) -> tuple[int | None, int | None]:
    """Input and output. Some services count reasoning in the total alone, and bill it as output."""
    given = usage.items() if isinstance(usage, dict) else ()
    counts = {name: count for name, count in given if isinstance(count, int) and 0 <= count < 2**31}
    read = counts.get("prompt_tokens", counts.get("input_tokens"))
    written = counts.get("completion_tokens", counts.get("output_tokens"))
    if read is not None and "total_tokens" in counts:
        written = max(written or 0, counts["total_tokens"] - read)
    return read, written
