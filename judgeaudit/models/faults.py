"""Says what to do about each kind of error from an endpoint: wait, retry, leave one call, or stop."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from judgeaudit.models.calls import Remedy, Reply

_LONGEST_WAIT = 300.0
_NO_CREDIT = re.compile(r"insufficient[_ ](quota|credit|balance)|billing_hard_limit|quotaid': '\w*perday")
_QUOTA = re.compile(r"exceeded your current quota|key limit exceeded")
_PASSING_LIMIT = re.compile(r"in_flight|per ?minute|resource_exhausted")
_RETRY_DELAY = re.compile(r"retrydelay': '(\d+(?:\.\d+)?)s")
_BAD_KEY = re.compile(r"invalid[_ ]api[_ ]key|incorrect api key|api key not valid|valid api key")
_NO_RIGHTS = re.compile(r"\bkey\b|authenticat|authoriz|permission|have access|region")
_BAD_MODEL = re.compile(
    r"model_not_found|deploymentnotfound|(invalid|unknown|no such|not a valid) model\b"
    r"|\bmodel\b.{0,80}(not found|does not exist)"
)
_TOO_LONG = re.compile(r"context[_ ](length|window|size)|too (long|large)")
_FILTERED = re.compile(r"content[_ ](filter|policy)|moderation|flagged|guardrail|request blocked")


def read_fault(status: int, body: Any, headers: Mapping[str, str]) -> Reply:
    error, said = f"HTTP {status}: {error_message(body)}", str(body).lower()
    if status in (400, 403) and _FILTERED.search(said):  # first, since these quote the request
        return Reply("failed", error=f"the request was blocked ({error})")
    wait = _asked_wait(headers, said)
    passes = status in (402, 429) and (wait > 0 or bool(_PASSING_LIMIT.search(said)))
    if cause := _fatal_cause(status, said, passes):
        return Reply("failed", error=f"{cause} ({error})", remedy="stop")
    if status in (400, 413, 422) and _TOO_LONG.search(said):
        return Reply("too long", error=error)
    remedy = _remedy(status)
    if remedy in ("retry", "wait") and wait > _LONGEST_WAIT:
        return Reply("failed", error=f"asked to wait {wait:,.0f} s; run again then ({error})", remedy="stop")
    return Reply("failed", error=error, remedy=remedy, retry_after=wait)


def _remedy(status: int) -> Remedy | None:
    if status in (402, 429):
        return "wait"
    if status in (200, 408, 409) or status >= 500:
        return "retry"
    return "watch" if status == 403 else None  # a firewall may object to one text, or to every request


def _fatal_cause(status: int, said: str, passes: bool) -> str | None:
    """What is wrong, if it will be wrong for every call."""
    if _NO_CREDIT.search(said) or (not passes and (status == 402 or _QUOTA.search(said))):
        return "the quota is used up"
    if status == 401 or _BAD_KEY.search(said) or (status == 403 and _NO_RIGHTS.search(said)):
        return "the API key was refused"
    if status == 407:
        return "the proxy wants a login"
    if status in (200, 400, 404, 422) and _BAD_MODEL.search(said):
        return "the model was not found"
    if status in (404, 405) or 300 <= status < 400:
        return "the address or the model is wrong; a base URL usually ends in /v1"
    return None


def _asked_wait(headers: Mapping[str, str], said: str) -> float:
    """In seconds, from the headers or from Google's `RetryInfo`."""
    from email.utils import parsedate_to_datetime

    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return float(found[1]) if (found := _RETRY_DELAY.search(said)) else 0.0


def error_message(body: Any) -> str:
    match body:
        case [dict(first), *_] | {"error": dict(first)}:
            return error_message(first)
        case {"message": str(text), "metadata": {"raw": str(raw)}}:  # a gateway's, and its provider's
            return f"{text}: {raw}"
        case {"message": str(text)} | {"error": str(text)}:
            labels = [it for it in (body.get("code"), body.get("param")) if it and isinstance(it, str)]
            return f"{text} [{', '.join(labels)}]" if labels else text
    return str(body)
