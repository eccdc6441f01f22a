"""A reply as the Chat Completions API sends it, whole or as a stream, or as the Responses API does."""

import json
from typing import Any

from judgeaudit.models.calls import Request

Json = dict[str, Any]


def completion(request: Request, tool: str | None, text: str) -> Json | str:
    message: Json = {"role": "assistant", "content": None if tool else text}
    call = {"name": tool, "arguments": text}
    if tool and "functions" in request:
        message["function_call"] = call
    elif tool:
        message["tool_calls"] = [{"index": 0, "id": "call_0", "type": "function", "function": call}]
    token = {"token": text, "logprob": 0.0, "bytes": None}
    logprobs = {"content": [{**token, "top_logprobs": [token]}]} if request.get("logprobs") else None
    ending = {"logprobs": logprobs, "finish_reason": "tool_calls" if tool else "stop"}
    part = "delta" if request.get("stream") else "message"
    body = {
        "id": "stand-in",
        "object": "chat.completion.chunk" if request.get("stream") else "chat.completion",
        "created": 1,
        "model": request.get("model") or "stand-in",
        "choices": [{"index": index, part: message, **ending} for index in range(request.get("n") or 1)],
        "usage": {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0},
    }
    return f"data: {json.dumps(body)}\n\ndata: [DONE]\n\n" if request.get("stream") else body


def response(request: Request, tool: str | None, text: str) -> Json:
    if request.get("stream"):
        raise ValueError("only chat completions are streamed")
    part = {"type": "output_text", "text": text, "annotations": []}
    item: Json = {"id": "item_0", "status": "completed"}
    if tool:
        item |= {"type": "function_call", "call_id": "call_0", "name": tool, "arguments": text}
    else:
        item |= {"type": "message", "role": "assistant", "content": [part]}
    usage: Json = {"input_tokens": 0, "output_tokens": 0, "total_tokens": 0}
    usage |= {"input_tokens_details": {"cached_tokens": 0}, "output_tokens_details": {"reasoning_tokens": 0}}
    body = {"id": "stand-in", "object": "response", "created_at": 1, "model": request.get("model")}
    body |= {"status": "completed", "output": [item], "usage": usage, "tools": [], "tool_choice": "auto"}
    return body
