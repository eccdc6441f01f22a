"""Changes requests to suit an endpoint that refused one of their parameters."""

import re
from typing import Any

from judgeaudit.models.calls import Request, messages_of, text_of

_SYSTEM = "(?:system|developer)"
_ESSENTIAL = {"model", "messages", "input", "instructions", "tools", "tool_choice"}  # to the judge itself
_OTHER_NAME = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}
_REFUSAL = re.compile(
    r"unsupported|not (\w+ )?support|n't support|unrecogni[sz]ed|unknown|unexpected|deprecated|cannot both"
    r"|not (permitted|allowed|enabled)|only the default|only \S+ is (allowed|supported)|(may|can) only be"
)


class Adaptations:
    """What one model has refused so far. Each refusal is applied to every later request."""

    def __init__(self) -> None:
        self._refused: list[str] = []

    def apply(self, request: Request) -> Request:
        sent = dict(request)
        for name in self._refused:
            if name == _SYSTEM and _has_system(sent):
                sent["messages"] = _without_system(sent["messages"])
            elif name in sent:
                value, other = sent.pop(name), _OTHER_NAME.get(name)
                if other and other not in self._refused:
                    sent[other] = value
        return sent

    def learn(self, sent: Request, error: str) -> bool:
        """Whether this error refuses a part of the request, which is then worth sending again."""
        said = error.lower()
        if not (said.startswith(("http 400", "http 422", "batch error")) and _REFUSAL.search(said)):
            return False
        patterns = {name: re.escape(name) for name in sent if name not in _ESSENTIAL}
        patterns |= {_SYSTEM: _SYSTEM} if _has_system(sent) else {}
        named = [(at.start(), name) for name, it in patterns.items() if (at := re.search(rf"\b{it}\b", said))]
        if named and min(named)[1] not in self._refused:
            self._refused.append(min(named)[1])
        return bool(named)


def changes(asked: Request, sent: Request) -> str | None:
    """How a request was adapted, for the report."""
    said = [
        f"{name} sent as {_OTHER_NAME[name]}" if _OTHER_NAME.get(name) in sent else f"{name} left out"
        for name in sorted(asked.keys() - sent.keys())
    ]
    if _has_system(asked) and not _has_system(sent):
        said.append("system message joined to the user message")
    return "; ".join(said) or None


def _is_system(message: Any) -> bool:
    return bool(re.fullmatch(_SYSTEM, message["role"]))


def _has_system(request: Request) -> bool:
    return "messages" in request and 0 < sum(map(_is_system, messages_of(request))) < len(request["messages"])


def _without_system(messages: list[dict[str, Any]]) -> list[dict[str, Any]]:
    first, *rest = (message for message in messages if not _is_system(message))
    parts = [text_of(message) for message in (*filter(_is_system, messages), first)]
    return [{**first, "content": "\n\n".join(parts)}, *rest]
