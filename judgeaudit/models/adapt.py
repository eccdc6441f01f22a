"""Changes requests to suit an endpoint that refused one of their parameters."""

import re
from typing import Any

from judgeaudit.models.calls import Request

_SYSTEM = "system"
_OTHER_NAME = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}
_REFUSAL = re.compile(
    r"unsupported|not (\w+ )?support|n't support|unrecogni[sz]ed|unknown|unexpected|not (permitted|allowed)"
    r"|only the default|deprecated"
)


class Adaptations:
    """What one model has refused so far. Each refusal is applied to every later request."""

    def __init__(self) -> None:
        self._refused: list[str] = []

    def apply(self, request: Request) -> tuple[Request, str | None]:
        """The request to send, and what was changed."""
        if not self._refused:
            return request, None
        sent, changes = dict(request), []
        for name in self._refused:
            if name == _SYSTEM and _has_system(sent):
                sent["messages"] = _without_system(sent["messages"])
                changes.append("system message joined to the user message")
            elif name in sent:
                value, other = sent.pop(name), _OTHER_NAME.get(name)
                if other and other not in self._refused:
                    sent[other] = value
                changes.append(f"{name} sent as {other}" if other in sent else f"{name} left out")
        return sent, "; ".join(changes) or None

    def learn(self, sent: Request, body: Any) -> bool:
        """Whether this error refuses a part of the request, which is then worth sending again."""
        said = str(body).lower()
        if not _REFUSAL.search(said):
            return False
        names = [name for name in sent if name not in ("model", "messages")]
        names += [_SYSTEM] if _has_system(sent) else []
        named = [
            (found.start(), name) for name in names if (found := re.search(rf"\b{re.escape(name)}\b", said))
        ]
        if named and min(named)[1] not in self._refused:
            self._refused.append(min(named)[1])
        return bool(named)


def _has_system(request: Request) -> bool:
    return any(message["role"] == _SYSTEM for message in request["messages"])


def _without_system(messages: list[dict[str, str]]) -> list[dict[str, str]]:
    first, *rest = (message for message in messages if message["role"] != _SYSTEM)
    parts = [message["content"] for message in messages if message["role"] == _SYSTEM]
    return [{**first, "content": "\n\n".join([*parts, first["content"]])}, *rest]
