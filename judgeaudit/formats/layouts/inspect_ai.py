"""Inspect AI's logs, as JSON or as an `.eval` archive."""

import struct
import zipfile
import zlib
from collections import defaultdict
from dataclasses import replace
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats import json_file, values
from judgeaudit.formats.columns import brief
from judgeaudit.formats.document import Document
from judgeaudit.formats.rows import Row
from judgeaudit.formats.runs import PASS_NOTE, Entry, Run, by_pass_mark, dig, objects, share
from judgeaudit.records import Answer, Item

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
    scorers = list(dict.fromkeys(name for sample in samples for name in _scores(sample)))
    asked = document.options.columns.get("verdict", "")
    scorer = asked if asked in scorers else next(iter(scorers), "")
    for sample in samples:
        if isinstance(value := dig(_scores(sample), scorer, "value"), int | float) and (
            value < 0 or value > 1
        ):
            raise InputError(
                f"{document.path}, sample {values.name(sample.get('id'))}: `{scorer}` gives {value:g}, which "
                "is not from 0 to 1. Pick another with --column verdict=SCORER, or give a table of verdicts."
            )
    graded = any(_score(sample, scorer) not in (None, 0, 1) for sample in samples)
    by_epoch = defaultdict(list)
    for sample in samples:
        by_epoch[values.name(sample.get("epoch", 1))].append(_entry(sample, scorer, graded))
    summary = next((one for one in objects(dig(log, "results", "scores")) if one.get("name") == scorer), None)
    judge = dig(summary, "params", "model") or dig(log, "eval", "model_roles", "grader", "model")
    notes = [f"Read the scorer `{scorer}`; --column verdict=SCORER picks another."] if scorers[1:] else []
    run = Run(
        [],
        {"question": "input", "gold": "target", "answer": "output"},
        stated_score=share(dig(summary, "metrics", "accuracy", "value"), 1) if len(by_epoch) == 1 else None,
        judge_model=values.text(judge) or None,
        notes=(*notes, *([PASS_NOTE] if graded else [])),
    )
    return [replace(run, entries=entries, system=f"epoch-{epoch}") for epoch, entries in by_epoch.items()]


def _scores(sample: dict[str, Any]) -> dict[str, Any]:
    return sample["scores"] if isinstance(sample.get("scores"), dict) else {}


def _entry(sample: dict[str, Any], scorer: str, graded: bool) -> Entry:
    id, asked = values.name(sample.get("id")), sample.get("input")
    if isinstance(asked, list):
        asked = dig([message for message in objects(asked) if message.get("role") == "user"], -1, "content")
    said = dig(sample, "output", "choices", 0, "message", "content") or dig(sample, "output", "completion")
    category = values.name(dig(sample, "metadata", "category"))
    item = Item(id, _content(asked, sample), values.texts(sample.get("target")), category)
    score = _score(sample, scorer)
    recorded = by_pass_mark(score) or (("unscored",) if scorer else ())
    text = None if sample.get("error") and not said else _content(said, sample)
    return Entry(Row(f"sample {id}", {}), item, Answer("", text, recorded, score if graded else None))


def _score(sample: dict[str, Any], scorer: str) -> float | None:
    """None for a failed sample, and for a reply with no grade, which older versions record as incorrect."""
    score = _scores(sample).get(scorer)
    if sample.get("error") or values.text(dig(score, "explanation")).startswith("Grade not found"):
        return None
    try:
        return 0.5 if dig(score, "value") == _PARTIAL else values.fraction(dig(score, "value"))
    except values.BadValue:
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
    samples = [
        _member(document, name)
        for name in dict.fromkeys(names)
        if name.startswith("samples/") and name.endswith(".json")
    ]
    return {"eval": dig(header, "eval"), "results": dig(header, "results"), "samples": samples}


def _member(document: Document, name: str) -> Any:
    from zstandard import ZstdError

    member = document.archive.getinfo(name)
    try:
        data = (
            _unzstd(document.data, member)
            if member.compress_type == _ZSTANDARD
            else document.archive.read(member)
        )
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
