"""Reads what a chat-completions endpoint sends back, and says what to do about each kind of fault."""

import re
from typing import Any

from judgeaudit.models.calls import Reply

_OUT_OF_CREDIT = re.compile(
    r"insufficient[_ ](quota|credit|balance)|billing_hard_limit|exceeded your current quota"
)
_BAD_KEY = re.compile(r"invalid[_ ]api[_ ]key|incorrect api key|api key not valid|valid api key")
_BAD_MODEL = re.compile(
    r"model_not_found|deploymentnotfound|(invalid|unknown|no such|not a valid) model\b"
    r"|\bmodel\b.{0,80}(not found|does not exist)"
)
_TOO_LONG = re.compile(r"context[_ ](length|window|size)|too (long|large)")
_FILTERED = re.compile(r"content[_ ](filter|policy)|moderation|flagged")


def read_completion(status: int, body: Any) -> Reply:
    """`body` is the parsed JSON, or the text where it is not JSON."""
    if status != 200:
        return _fault(status, body)
    if not isinstance(body, dict):
        return Reply("failed", str(body), "the reply is not a whole JSON object", remedy="retry")
    match body.get("choices"):
        case [dict(choice), *_] if not choice.get("error"):
            return _choice(choice, body.get("usage"))
    # Some gateways send 200 with the real status inside.
    code = body["error"].get("code") if isinstance(body.get("error"), dict) else None
    return _fault(code if isinstance(code, int) and code >= 400 else 200, body)


def _choice(choice: dict[str, Any], usage: Any) -> Reply:
    message = choice["message"] if isinstance(choice.get("message"), dict) else {}
    text, finish = _text(message), choice.get("finish_reason")
    tokens = _count(usage, "prompt_tokens"), _count(usage, "completion_tokens")
    if finish == "length":
        return Reply("cut off", text, "the reply reached its token limit", *tokens)
    if finish == "content_filter" or (not text and message.get("refusal")):
        return Reply("failed", text, f"the model declined: {message.get('refusal') or finish}", *tokens)
    if text is None or finish == "error":
        return Reply("failed", text, "the reply has no content", *tokens, remedy="retry")
    return Reply("ok", text, None, *tokens)


def _text(message: dict[str, Any]) -> str | None:
    match message:
        case {"tool_calls": [{"function": {"arguments": str(arguments)}}, *_]}:
            return arguments
        case {"content": str(text)}:
            return text
        case {"content": list(parts)}:
            return "".join(str(part.get("text", "")) for part in parts if isinstance(part, dict))
    return None


def _count(usage: Any, name: str) -> int | None:
    count = usage.get(name) if isinstance(usage, dict) else None
    return count if isinstance(count, int) and 0 <= count < 2**31 else None


def _fault(status: int, body: Any) -> Reply:
    error, said = f"HTTP {status}: {_message(body)}", str(body).lower()
    if cause := _fatal_cause(status, said):
        return Reply("failed", error=f"{cause} ({error})", remedy="stop")
    if status == 429:
        return Reply("failed", error=error, remedy="wait")
    if status in (400, 413, 422) and _TOO_LONG.search(said):
        return Reply("too long", error=error)
    return Reply(
        "failed", error=error, remedy="retry" if status in (200, 408, 409) or status >= 500 else None
    )


def _fatal_cause(status: int, said: str) -> str | None:
    """What is wrong, if it will be wrong for every call."""
    if status == 402 or _OUT_OF_CREDIT.search(said):
        return "the quota is used up"
    if status == 401 or _BAD_KEY.search(said) or (status == 403 and not _FILTERED.search(said)):
        return "the API key was refused"
    if status in (200, 400, 404, 422) and _BAD_MODEL.search(said):
        return "the model was not found"
    if status in (404, 405) or 300 <= status < 400:
        return "the address or the model is wrong; a base URL usually ends in /v1"
    return None


def _message(body: Any) -> str:
    match body:
        case {"error": {"message": str(text), "code": str(code)}}:
            return f"{text} [{code}]"
        case {"error": {"message": str(text)}} | {"error": str(text)} | {"message": str(text)}:
            return text
    return str(body)
