"""Takes keys out of text before it is stored or shown."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from judgeaudit.models.calls import Reply

_SECRET_VARIABLE = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)$", re.IGNORECASE)
_KEY_SHAPE = r"\b(?:sk-|hf_|gsk_)[\w*-]{12,}"
_KEY_IN_COMMAND = re.compile(
    r"""((?:key|token|secret|password)=|--[\w-]*(?:key|token|secret|password) +|bearer +)[^\s'"$]{6,}""",
    re.IGNORECASE,
)
_SHORTEST = 6  # anything shorter is a placeholder such as EMPTY, and may be an ordinary word


def redactor(known: Iterable[str] = ()) -> Callable[[str], str]:
    """A function that hides the known secrets, those in the environment, and anything shaped like a key."""
    from_environment = (value.strip() for name, value in os.environ.items() if _SECRET_VARIABLE.search(name))
    secrets = {secret for secret in (*known, *from_environment) if len(secret) >= _SHORTEST}
    longest_first = sorted(secrets, key=len, reverse=True)
    return partial(re.compile("|".join([*map(re.escape, longest_first), _KEY_SHAPE])).sub, "[key]")


def redacted(reply: Reply, redact: Callable[[str], str]) -> Reply:
    """The reply, fit to be stored."""
    text, error = reply.text and redact(reply.text), reply.error and one_line(redact(reply.error))
    return reply if (text, error) == (reply.text, reply.error) else replace(reply, text=text, error=error)


def without_keys(command: str) -> str:
    """A shell command without the keys that are written out in it."""
    return _KEY_IN_COMMAND.sub(r"\1[key]", redactor()(command))


def one_line(text: str, limit: int = 300) -> str:
    """Text fit for a message. Redact first: half a key would not be recognised."""
    line = " ".join("".join(char if char.isprintable() else " " for char in text[: limit * 4]).split())
    return line if len(line) <= limit else line[: limit - 1] + "…"
