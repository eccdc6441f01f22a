"""Inspect AI's logs, as JSON or as an `.eval` archive."""

import struct
import zipfile
import zlib
from collections import defaultdict
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats import json_file, values
from judgeaudit.formats.document import Document
from judgeaudit.formats.rows import Row
from judgeaudit.formats.runs import PASS_MARK, Entry, Run, by_pass_mark, dig, objects
from judgeaudit.records import Answer, Item

NAME = "inspect"

_ZSTANDARD = 93  # a zip compression method that `zipfile` lacks before Python 3.14
_HEADERS = ("header.json", "_journal/start.json")
_LETTERS = {"C": 1.0, "P": 0.5, "I": 0.0, "N": 0.0}


def recognises(document: Document) -> bool:
    if document.kind == "archive":
        return any(name in _HEADERS for name in document.archive.namelist())
    return isinstance(document.top.get("eval"), dict) and "plan" in document.top


def runs(document: Document) -> list[Run]:
    """Each epoch gives other answers, so each is a system of its own."""
    log = _unpacked(document) if document.kind == "archive" else document.top
    samples = objects(log.get("samples"))
    scorers = list(dict.fromkeys(name for sample in samples for name in _scores(sample)))
    scorer = document.options.columns.get("verdict", "")
    scorer = scorer if scorer in scorers else scorers[0] if scorers else ""
    by_epoch = defaultdict(list)
    for sample in samples:
        by_epoch[values.text(sample.get("epoch", 1))].append(_entry(sample, scorer))
    summary = next((one for one in objects(dig(log, "results", "scores")) if one.get("name") == scorer), None)
    accuracy = dig(summary, "metrics", "accuracy", "value")
    judge = dig(summary, "params", "model") or dig(log, "eval", "model_roles", "grader", "model")
    notes = (
        [f"Read the scorer `{scorer}`; --column verdict=SCORER picks another."] if len(scorers) > 1 else []
    )
    if any(entry.answer.score is not None for entries in by_epoch.values() for entry in entries):
        notes.append(f"Partial credit of {PASS_MARK} or more counts as accepted.")
    return [
        Run(
            entries,
            {"question": "input", "gold": "target", "answer": "output"},
            f"epoch-{epoch}",
            stated_score=float(accuracy)
            if isinstance(accuracy, int | float) and len(by_epoch) == 1
            else None,
            judge_model=values.text(judge) or None,
            notes=tuple(notes),
        )
        for epoch, entries in by_epoch.items()
    ]


def _scores(sample: dict[str, Any]) -> dict[str, Any]:
    return sample["scores"] if isinstance(sample.get("scores"), dict) else {}


def _entry(sample: dict[str, Any], scorer: str) -> Entry:
    id, asked = values.text(sample.get("id")), sample.get("input")
    if isinstance(asked, list):
        asked = dig([message for message in objects(asked) if message.get("role") == "user"], -1, "content")
    said = dig(sample, "output", "choices", 0, "message", "content") or dig(sample, "output", "completion")
    category = values.text(dig(sample, "metadata", "category"))
    item = Item(id, _content(asked, sample), values.texts(sample.get("target")), category)
    score = None if sample.get("error") else _score(dig(_scores(sample), scorer))
    recorded = by_pass_mark(score) or (("unscored",) if scorer else ())
    return Entry(
        Row(f"sample {id}", {}),
        item,
        Answer("", _content(said, sample), recorded, score if score not in (0, 1) else None),
    )


def _score(score: Any) -> float | None:
    """None where the grader's reply held no grade, which older versions record as incorrect."""
    value = dig(score, "value")
    if values.text(dig(score, "explanation")).startswith("Grade not found"):
        return None
    try:
        return _LETTERS[value] if value in tuple(_LETTERS) else values.fraction(value)
    except values.BadValue:
        return {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}.get(values.text(value).lower())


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
    import zstandard

    member = document.archive.getinfo(name)
    try:
        if member.compress_type == _ZSTANDARD:
            start = (
                member.header_offset
                + 30
                + sum(struct.unpack_from("<HH", document.data, member.header_offset + 26))
            )
            packed = document.data[start : start + member.compress_size]
            data = (
                zstandard.ZstdDecompressor()
                .stream_reader(packed, read_across_frames=True)
                .read(member.file_size)
            )
        else:
            data = document.archive.read(member)
        if zlib.crc32(data) == member.CRC:
            return json_file.parse(document.path / name, data.decode(errors="replace")).value
    except (zipfile.BadZipFile, zlib.error, zstandard.ZstdError, struct.error, RuntimeError, EOFError):
        pass
    raise InputError(f"{document.path}, {name}: damaged. Copy the log again.")
