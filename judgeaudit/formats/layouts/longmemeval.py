"""LongMemEval: questions that each bring their own history, so the file is never held whole."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from judgeaudit.formats.files import Document, Row, brief, json_file, values
from judgeaudit.formats.files.output import whole
from judgeaudit.formats.files.streamed import Span, StreamedJson
from judgeaudit.formats.files.values import dig, objects
from judgeaudit.formats.layouts import edits
from judgeaudit.formats.layouts.runs import FoundCorpus
from judgeaudit.records import Conversation, Corpus, Item, Turn

NAME = "longmemeval"

_COLUMNS = {"id": "question_id", "gold": "answer"}
_KEY = r'"(?:question|answer|haystack)(?:_[a-z_]+)?"\s*:'


def recognises(document: Document) -> bool:
    """By the first bytes alone."""
    keys = {key.split('"')[1] for key in re.findall(_KEY, document.head)}
    return bool(re.match(rf"\s*(?:\[\s*\{{|\{{\s*{_KEY})", document.head)) and (
        any(key.startswith("haystack_") for key in keys)
        or {"question_id", "question_type", "answer", "answer_session_ids"} <= keys
    )


def read(document: Document) -> FoundCorpus:
    source = StreamedJson(document)
    items, spans = [], {}
    for span, row, item in _questions(source):
        items.append(item)
        if next(_turns(row.cells), None):
            spans[item.group] = span
    return FoundCorpus(Corpus(document.name, tuple(items), _Histories(source, spans), NAME), _COLUMNS)


def write(document: Document, edited: edits.Edited, path: Path) -> None:
    """Copies every untouched question byte for byte."""
    source = StreamedJson(document)
    opening, between, closing = (b"[\n", b",\n", b"\n]\n") if source.is_list else (b"", b"\n", b"\n")
    with whole(path) as out:
        out.write(opening)
        separator = b""
        for span, row, old in _questions(source):
            if new := edited.get(old.id, old):
                out.write(separator + (source.raw(span) if new == old else _edited(row, old, new)))
                separator = between
        out.write(closing)


def is_unanswerable(id: str) -> bool:
    return id.endswith("_abs")


class _Histories(Mapping[str, Conversation]):
    """Reads a history from the file when it is asked for, and keeps only the last one."""

    def __init__(self, source: StreamedJson, spans: dict[str, Span]) -> None:
        self._spans = spans
        self._read = lru_cache(1)(lambda span: _conversation(source.load(span)))

    def __getitem__(self, group: str) -> Conversation:
        return self._read(self._spans[group])

    def __contains__(self, group: object) -> bool:
        return group in self._spans

    def __iter__(self) -> Iterator[str]:
        return iter(self._spans)

    def __len__(self) -> int:
        return len(self._spans)


def _questions(source: StreamedJson) -> Iterator[tuple[Span, Row, Item]]:
    places: dict[str, str] = {}
    for number, (span, record) in enumerate(source, 1):
        row = Row(source.path, f"record {number}", record)
        for key in ("question_id", "question"):
            if not values.text(dig(record, key)):
                raise row.error(f"has no `{key}`. Add one, or remove the record.")
        item = _item(row)
        if (first := places.setdefault(item.id, row.place)) != row.place:
            raise row.error(f"repeats the id {brief(item.id)} of {first}. Give each item its own.")
        yield span, row, item


def _item(row: Row) -> Item:
    """Only a corrected export has `evidence`."""
    id, asked_on = values.name(row.cell("question_id")), row.cell("question_date")
    item = edits.joined_item(row, answerable=not is_unanswerable(id))
    marked = tuple(cited for cited, _, turn in _turns(row.cells) if turn.get("has_answer"))
    evidence = item.evidence if "evidence" in row.cells else marked
    return replace(
        item,
        id=id,
        category=values.name(row.cell("question_type")),
        group=id,
        asked_on=row.read("question_date", values.days_among([asked_on])),
        explanation="" if item.answerable else item.gold,
        evidence=evidence,
        raw_evidence=evidence,
    )


def _turns(record: dict[str, Any]) -> Iterator[tuple[str, int, dict[str, Any]]]:
    """Each turn's id, session index and object. Ids go by position, as the file's session ids repeat."""
    sessions = record.get("haystack_sessions")
    for index, session in enumerate(sessions if isinstance(sessions, list) else []):
        for number, turn in enumerate(objects(session), 1):
            yield f"D{index + 1}:{number}", index, turn


def _conversation(record: dict[str, Any]) -> Conversation:
    sessions = range(len(record["haystack_sessions"]))
    days = [values.day(dig(record, "haystack_dates", index)) for index in sessions]
    names = [values.text(dig(record, "haystack_session_ids", index)) or str(index + 1) for index in sessions]
    turns = tuple(
        Turn(id, values.text(turn.get("role")), values.text(turn.get("content")), days[index], names[index])
        for id, index, turn in _turns(record)
    )
    return Conversation(tuple(dict.fromkeys(turn.speaker for turn in turns)), turns)


def _edited(row: Row, old: Item, new: Item) -> bytes:
    record = row.cells | edits.joined_cells(row, old, new)
    if new.evidence != old.evidence:
        cited = {}
        for id, index, turn in _turns(record):
            if id in new.evidence or turn.get("has_answer"):
                turn["has_answer"] = id in new.evidence
            if id in new.evidence:
                cited[id] = dig(record, "haystack_session_ids", index)
        if cited:
            record["answer_session_ids"] = list(values.texts(list(cited.values())))
        if tuple(cited) == new.evidence:  # the marks say it all
            del record["evidence"]
    return json_file.dump(record).encode()
