"""Carries calls through the OpenAI Batch API or vLLM's `run-batch`, as files."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import orjson

from judgeaudit.errors import InputError
from judgeaudit.formats import read_text, write_whole
from judgeaudit.models.adapt import Adaptations, changes
from judgeaudit.models.cache import attempt_row
from judgeaudit.models.calls import ROUTES, Reply, Request
from judgeaudit.models.completions import read_completion
from judgeaudit.models.faults import error_message
from judgeaudit.models.redact import redacted, redactor
from judgeaudit.models.runner import Runner
from judgeaudit.store import Store

MAX_REQUESTS = 50_000
MAX_BYTES = 200_000_000

_EXPORTED = """
    SELECT call_key, any_value(model) AS model,
           arg_min(request, rowid) AS asked, arg_max(request, rowid) AS sent
    FROM exported GROUP BY call_key
"""
_FAILURES = """
    SELECT arg_max(request, rowid), error FROM calls
    WHERE model = ? AND status = 'failed' AND call_key IN (SELECT call_key FROM exported)
    GROUP BY error, json_keys(request) ORDER BY min(rowid)
"""


@dataclass(frozen=True)
class Imported:
    finished: int
    failed: int
    known: int  # already stored
    foreign: int  # not exported from this folder
    missing: int  # exported, and never answered
    error: str | None = None  # why the first failure failed
    refused: bool = False  # some failed for a parameter that can be left out

    def __str__(self) -> str:
        others = {
            "failed or were cut off": self.failed,
            "were already stored": self.known,
            "were not exported from this folder": self.foreign,
            "exported calls have had no reply yet": self.missing,
        }
        rest = "".join(f"; {count:,} {what}" for what, count in others.items() if count)
        rest += f" (the first failure: {self.error})" if self.error else ""
        advice = " Export again: the new batch leaves out what was refused." if self.refused else ""
        return f"Stored {self.finished:,} {'reply' if self.finished == 1 else 'replies'}{rest}.{advice}"


def export_batch(runner: Runner, path: str | Path) -> list[Path]:
    """Writes a plan's calls, one model to a file. Several files are numbered. The store must be writable."""
    path = Path(path)
    if path.suffix.lower() != ".jsonl":
        raise InputError(f"{path}: a batch file is JSON lines. End its name in .jsonl.")
    calls = [call for call in runner.pending.values() if call.model.remote]
    if local := sorted({call.model.name for call in runner.pending.values() if not call.model.remote}):
        if not calls:
            raise InputError(f"{local[0]}: runs in this process, not in a batch. Name it as openai/MODEL.")
        runner.progress.say(f"Left out of the batch, since they run in this process: {', '.join(local)}.")
    files: list[bytes] = []
    for model in dict.fromkeys(call.model.name for call in calls):
        asked = {call.key: call.request for call in calls if call.model.name == model}
        sent = _adapted(runner, model, asked)
        _note_exported(runner.store, model, [*asked.items(), *sent.items()])
        files += _split(sent)
    paths = [path.with_stem(f"{path.stem}-{number + 1}") for number in range(len(files))]
    paths = [path] if len(files) == 1 else paths
    for target, content in zip(paths, files, strict=True):
        write_whole(target, content)
    return paths


def _adapted(runner: Runner, model: str, asked: Mapping[str, Request]) -> dict[str, Request]:
    """The requests, without whatever the replies to earlier batches refused."""
    adaptations = Adaptations()
    for request, error in runner.store.db.execute(_FAILURES, [model]).fetchall():
        adaptations.learn(orjson.loads(request), error)
    sent = {key: adaptations.apply(request) for key, request in asked.items()}
    for change in sorted({change for key in asked if (change := changes(asked[key], sent[key]))}):
        runner.progress.say(f"{model}: {change}, since an earlier batch was refused.")
    return sent


def _note_exported(store: Store, model: str, requests: Iterable[tuple[str, Request]]) -> None:
    """A call's first row is its request as asked for, and its last is the request as exported."""
    known = set(store.db.execute("FROM exported WHERE model = ?", [model]).fetchall())
    rows = dict.fromkeys((key, model, orjson.dumps(request).decode()) for key, request in requests)
    store.insert("exported", (row for row in rows if row not in known))


def _split(requests: Mapping[str, Request]) -> Iterator[bytes]:
    lines: list[bytes] = []
    size = 0
    for key, request in requests.items():
        route = ROUTES["chat" if "messages" in request else "responses"]
        line = orjson.dumps({"custom_id": key, "method": "POST", "url": f"/v1{route}", "body": request})
        if lines and (len(lines) == MAX_REQUESTS or size + len(line) >= MAX_BYTES):
            yield b"".join(lines)
            lines, size = [], 0
        lines.append(line + b"\n")
        size += len(lines[-1])
    yield b"".join(lines)


def import_batch(store: Store, paths: Iterable[str | Path]) -> Imported:
    """Stores the replies in a batch's output and error files. Importing a file twice changes nothing."""
    exported = {row["call_key"]: row for row in store.rows(_EXPORTED)}
    attempts = "SELECT call_key, reply, error FROM calls WHERE call_key IN (SELECT call_key FROM exported)"
    stored = set(store.db.execute(attempts).fetchall())
    lines = [line for path in paths for line in _lines(Path(path), exported)]
    redact = redactor()
    ours = [(key, redacted(_reply(line, exported[key]), redact)) for key, line in lines if key in exported]
    distinct = {(key, reply.text, reply.error): (key, reply) for key, reply in ours}
    new = [pair for attempt, pair in distinct.items() if attempt not in stored]
    store.insert("calls", (attempt_row(key, exported[key]["model"], {}, reply) for key, reply in new))
    failures = [reply for _, reply in new if reply.status != "ok"]
    return Imported(
        finished=len(new) - len(failures),
        failed=len(failures),
        known=len(ours) - len(new),
        foreign=len(lines) - len(ours),
        missing=len(exported.keys() - {key for key, *_ in (*stored, *new)}),
        error=failures[0].error if failures else None,
        refused=any(Adaptations().learn(it.sent or {}, it.error or "") for it in failures),
    )


def _reply(line: dict[str, Any], exported: dict[str, str]) -> Reply:
    sent, response = orjson.loads(exported["sent"]), line.get("response")
    if line.get("error") or not isinstance(response, dict):
        reply = Reply("failed", error=f"batch error: {error_message(line.get('error') or 'no response')}")
    else:
        status, body = response.get("status_code"), response.get("body") or response
        reply = read_completion(status if isinstance(status, int) else 200, body, sent, {})
    return replace(reply, sent=sent, adapted=changes(orjson.loads(exported["asked"]), sent))


def _lines(path: Path, exported: Container[str]) -> list[tuple[str, dict[str, Any]]]:
    """The file's lines by their calls' keys, provided that at least one is a call of ours."""
    lines = []
    for number, text in enumerate(read_text(path).split("\n"), 1):
        if not text.strip():
            continue
        try:
            line = orjson.loads(text)
        except orjson.JSONDecodeError:
            raise InputError(f"{path}, line {number}: not whole JSON. Download the file again.") from None
        if not (isinstance(line, dict) and "custom_id" in line and line.keys() & {"response", "error"}):
            raise InputError(f"{path}, line {number}: not batch output. Give the file that came back.")
        lines.append((str(line["custom_id"]), line))
    if lines and not any(key in exported for key, _ in lines):
        raise InputError(f"{path}: answers no call exported from this folder. Give the one it came from.")
    return lines
