"""Inspect AI's logs, as JSON or as an `.eval` archive."""

import struct
import zipfile
import zlib
from contextlib import suppress
from dataclasses import replace
from typing import Any

from judgeaudit.errors import InputError, suggest
from judgeaudit.formats.files import UNREAD, Document, Row, brief, json_file, table_of, values
from judgeaudit.formats.files.values import dig, objects
from judgeaudit.formats.layouts import table, verdicts
from judgeaudit.formats.layouts.roles import ANSWER_ROLES
from judgeaudit.formats.layouts.runs import Run, model_name, share

NAME = "inspect"

_ZSTANDARD = 93  # a zip compression method that `zipfile` lacks before Python 3.14
_HEADERS = ("header.json", "_journal/start.json")
_PARTIAL = "P"


def recognises(document: Document) -> bool:
    if document.kind == "archive":
        return any(name in _HEADERS for name in document.archive.namelist())
    return isinstance(document.top.get("eval"), dict) and "plan" in document.top


def runs(document: Document) -> list[Run]:
    """Each epoch gives other answers, so each is a system of its own."""
    log = _unpacked(document) if document.kind == "archive" else document.top
    samples = objects(log.get("samples"))
    scorers = list(dict.fromkeys(name for sample in samples for name in _values(sample)))
    scorer = _scorer(document, scorers)
    wording = verdicts.wording((), document.options.verdicts)
    rows = table_of(document.path, [_row(document, sample) for sample in samples])
    rows = rows.mended(lambda cells: {name: _grade(cells.get(name), wording) for name in scorers})
    known = dict.fromkeys(ANSWER_ROLES, UNREAD)
    known |= {"id": "id", "question": "input", "gold": "target", "answer": "output", "system": "epoch"}
    found = table.runs_by_metric(document, rows, known, scorer, scorers)
    summary = _summary(log, scorer)
    judge = dig(summary, "params", "model") or dig(log, "eval", "model_roles", "grader")
    stated = share(dig(summary, "metrics", "accuracy", "value"), 1) if len(found) == 1 else None
    return [replace(run, stated_score=stated, judge_model=model_name(judge)) for run in found]


def _scorer(document: Document, scorers: list[str]) -> str:
    asked = document.chosen.get("verdict")
    fitting = [name for name in scorers if asked in (None, name, *name.split("."))]
    if asked not in (None, UNREAD) and not fitting:
        raise InputError(f"{document.path}: has no scorer `{asked}`. {suggest(asked or '', scorers)}")
    return asked if asked in scorers else next(iter(fitting), UNREAD)


def _summary(log: dict[str, Any], scorer: str) -> dict[str, Any] | None:
    summaries = objects(dig(log, "results", "scores"))
    names = ((one, (one.get("name"), f"{one.get('scorer')}.{one.get('name')}")) for one in summaries)
    return next((one for one, own in names if scorer in own), None)


def _values(sample: dict[str, Any]) -> dict[str, Any]:
    """Each scorer's value, or its values as `scorer.key`. None where the sample or its grading failed."""
    found: dict[str, Any] = {}
    for name, score in sample["scores"].items() if isinstance(sample.get("scores"), dict) else ():
        # Older versions record a reply with no grade as incorrect.
        failed = sample.get("error") or values.text(dig(score, "explanation")).startswith("Grade not found")
        value = dig(score, "value")
        inner = {name: value}
        if isinstance(value, dict):
            inner = {f"{name}.{key}": one for key, one in value.items()}
        found |= dict.fromkeys(inner) if failed else inner
    return found


def _row(document: Document, sample: dict[str, Any]) -> Row:
    """A sample's metadata gives further columns, such as `category` or a probe's `truth`."""
    said = dig(sample, "output", "completion") or dig(sample, "output", "choices", 0, "message", "content")
    metadata = sample["metadata"] if isinstance(sample.get("metadata"), dict) else {}
    own = {
        "id": metadata.get("item_id", sample.get("id")),
        "input": _content(values.last_asked(sample.get("input")), sample),
        "target": sample.get("target"),
        "choices": sample.get("choices"),
        "output": None if sample.get("error") and not said else _content(said, sample),
        "epoch": f"epoch-{values.name(sample.get('epoch', 1))}",
    }
    return Row(document.path, f"sample {values.name(sample.get('id'))}", metadata | _values(sample) | own)


def _grade(value: Any, wording: verdicts.Wording) -> Any:
    """A grade in unknown words is unscored. A number on another scale stays, for the user to explain."""
    if isinstance(value, int | float) or wording.knows(value):
        return value
    with suppress(values.BadValue):
        return 0.5 if value == _PARTIAL else wording.fraction(value)
    return None


def _content(content: Any, sample: dict[str, Any]) -> str:
    """The text of a message, which may come in parts and may point to an attachment."""
    parts = [part.get("text") for part in objects(content)] if isinstance(content, list) else [content]
    texts = (values.text(part) for part in parts if part)
    return "\n".join(
        values.text(dig(sample, "attachments", text.removeprefix("attachment://")) or text) for text in texts
    )


def _unpacked(document: Document) -> dict[str, Any]:
    names = document.archive.namelist()
    header = _member(document, next(name for name in _HEADERS if name in names))
    listed = (name for name in dict.fromkeys(names) if name.startswith("samples/") and name.endswith(".json"))
    samples = [_member(document, name) for name in listed]
    return {"eval": dig(header, "eval"), "results": dig(header, "results"), "samples": samples}


def _member(document: Document, name: str) -> Any:
    from zstandard import ZstdError

    member = document.archive.getinfo(name)
    is_zstandard = member.compress_type == _ZSTANDARD
    try:
        data = _unzstd(document.data, member) if is_zstandard else document.archive.read(member)
    except (zipfile.BadZipFile, zlib.error, ZstdError, struct.error, RuntimeError, EOFError, ValueError):
        data = None
    if data is None or zlib.crc32(data) != member.CRC:
        raise InputError(f"{document.path}, {brief(name)}: damaged. Copy the log again.")
    return json_file.parse(document.path / name, data.decode(errors="replace")).value


def _unzstd(archive: bytes, member: zipfile.ZipInfo) -> bytes:
    """The data follows a 30-byte header, whose last four bytes give the lengths of two more fields."""
    from zstandard import ZstdDecompressor

    start = member.header_offset + 30 + sum(struct.unpack_from("<HH", archive, member.header_offset + 26))
    packed = archive[start : start + member.compress_size]
    return ZstdDecompressor().stream_reader(packed, read_across_frames=True).read(member.file_size)
