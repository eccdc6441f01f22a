"""Carries calls through the OpenAI Batch API or vLLM's `run-batch`, as files."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import orjson

from judgeaudit.errors import InputError
from judgeaudit.models.cache import attempt_row
from judgeaudit.models.calls import Reply
from judgeaudit.models.completions import read_completion
from judgeaudit.models.cost import Pending
from judgeaudit.models.redact import one_line, redactor
from judgeaudit.models.runner import Runner
from judgeaudit.store import Store

MAX_REQUESTS = 50_000
MAX_BYTES = 200_000_000


@dataclass(frozen=True)
class Imported:
    finished: int
    failed: int
    known: int  # already stored
    foreign: int  # not exported from this folder
    missing: int  # exported, and never answered
    error: str | None = None  # why the first failure failed

    def __str__(self) -> str:
        others = {
            "failed or were cut off": self.failed,
            "were already stored": self.known,
            "were not exported from this folder": self.foreign,
            "exported calls have had no reply yet": self.missing,
        }
        rest = "".join(f"; {count:,} {what}" for what, count in others.items() if count)
        rest += f" (the first failure: {self.error})" if self.error else ""
        return f"Stored {self.finished:,} {'reply' if self.finished == 1 else 'replies'}{rest}."


def export_batch(
    runner: Runner, path: str | Path, *, max_requests: int = MAX_REQUESTS, max_bytes: int = MAX_BYTES
) -> list[Path]:
    """Writes a plan's calls, one model to a file. Several files are numbered. The store must be writable."""
    from judgeaudit.formats import write_whole

    path = Path(path)
    if path.suffix.lower() != ".jsonl":
        raise InputError(f"{path}: a batch file is JSON lines. End its name in .jsonl.")
    calls = [call for call in runner.pending.values() if call.model.remote]
    if local := sorted({call.model.name for call in runner.pending.values() if not call.model.remote}):
        if not calls:
            raise InputError(f"{local[0]}: runs in this process, not in a batch. Name it as openai/MODEL.")
        runner.progress.say(f"Left out of the batch, since they run in this process: {', '.join(local)}.")
    files = list(_split(calls, max_requests, max_bytes))
    paths = [path.with_stem(f"{path.stem}-{number + 1}") for number in range(len(files))]
    paths = [path] if len(files) == 1 else paths
    known = {key for (key,) in runner.store.db.execute("SELECT call_key FROM exported").fetchall()}
    runner.store.insert(
        "exported",
        (
            (call.key, call.model.name, orjson.dumps(call.request).decode())
            for call in calls
            if call.key not in known
        ),
    )
    for target, lines in zip(paths, files, strict=True):
        write_whole(target, b"".join(lines))
    return paths


def _split(calls: Sequence[Pending], max_requests: int, max_bytes: int) -> Iterator[list[bytes]]:
    for model in dict.fromkeys(call.model.name for call in calls):
        lines: list[bytes] = []
        size = 0
        for line in (_line(call) for call in calls if call.model.name == model):
            if lines and (len(lines) == max_requests or size + len(line) > max_bytes):
                yield lines
                lines, size = [], 0
            lines.append(line)
            size += len(line)
        yield lines


def _line(call: Pending) -> bytes:
    line = {"custom_id": call.key, "method": "POST", "url": "/v1/chat/completions", "body": call.request}
    return orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)


def import_batch(store: Store, paths: Iterable[str | Path]) -> Imported:
    """Stores the replies in a batch's output and error files. Importing a file twice changes nothing."""
    exported = {row["call_key"]: row for row in store.rows("SELECT * FROM exported")}
    attempts = "SELECT call_key, reply, error FROM calls WHERE call_key IN (SELECT call_key FROM exported)"
    stored = set(store.db.execute(attempts).fetchall())
    replies = [pair for path in paths for pair in _checked_replies(Path(path), exported)]
    ours = [(key, reply) for key, reply in replies if key in exported]
    new = [(key, reply) for key, reply in dict.fromkeys(ours) if (key, reply.text, reply.error) not in stored]
    store.insert(
        "calls",
        (
            attempt_row(key, exported[key]["model"], orjson.loads(exported[key]["request"]), it)
            for key, it in new
        ),
    )
    errors = [reply.error for _, reply in new if reply.status != "ok"]
    return Imported(
        finished=len(new) - len(errors),
        failed=len(errors),
        known=len(ours) - len(new),
        foreign=len(replies) - len(ours),
        missing=len(exported.keys() - {key for key, *_ in (*stored, *new)}),
        error=errors[0] if errors else None,
    )


def _checked_replies(path: Path, exported: Container[str]) -> list[tuple[str, Reply]]:
    """The file's replies, provided that at least one is to a call of ours."""
    replies = list(_replies(path))
    if replies and not any(key in exported for key, _ in replies):
        raise InputError(f"{path}: answers no call exported from this folder. Give the one it came from.")
    return replies


def _replies(path: Path) -> Iterator[tuple[str, Reply]]:
    from judgeaudit.formats import read_text

    redact = redactor()
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = orjson.loads(line)
        except orjson.JSONDecodeError:
            raise InputError(f"{path}, line {number}: not whole JSON. Download the file again.") from None
        if not (isinstance(row, dict) and "custom_id" in row and row.keys() & {"response", "error"}):
            raise InputError(
                f"{path}, line {number}: not batch output. Give the file that the batch returned."
            )
        reply = _reply(row)
        text, error = reply.text and redact(reply.text), reply.error and one_line(redact(reply.error))
        yield str(row["custom_id"]), replace(reply, text=text, error=error)


def _reply(row: dict[str, Any]) -> Reply:
    response = row.get("response")
    if row.get("error") or not isinstance(response, dict):
        return Reply("failed", error=str(row.get("error") or "no response"))
    status = response.get("status_code")
    return read_completion(status if isinstance(status, int) else 200, response.get("body") or response)
