"""LoCoMo: a list of samples, each with a dated conversation and its questions under `qa`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.files import Document, brief, nested, values
from judgeaudit.formats.files.rows import Address, Row
from judgeaudit.formats.files.values import dig, objects
from judgeaudit.formats.layouts import edits, table
from judgeaudit.formats.layouts.runs import FoundCorpus, Run
from judgeaudit.records import Conversation, Corpus, Item, Turn

NAME = "locomo"
CATEGORIES = {"1": "multi-hop", "2": "temporal", "3": "open-domain", "4": "single-hop", "5": "adversarial"}


def recognises(document: Document) -> bool:
    first = dig(document.json.value, 0) or document.top
    return isinstance(dig(first, "qa"), list) and (
        isinstance(dig(first, "conversation"), dict)
        or ("sample_id" in first and "category" in str(first["qa"][:1]))
    )


def read(document: Document) -> FoundCorpus:
    conversations = {
        group: _conversation(sample["conversation"])
        for group, _, sample in _samples(document)
        if isinstance(sample.get("conversation"), dict)
    }
    corpus = Corpus(document.name, tuple(item for _, item in _questions(document)), conversations, NAME)
    return FoundCorpus(corpus, {"question": "question", "gold": "answer", "evidence": "evidence"})


def write(document: Document, edited: edits.Edited, path: Path) -> None:
    """An item that becomes answerable keeps category 5, as no other is known, and gains `answerable`."""
    document.write(edits.changes(_questions(document), edited, edits.joined_cells), path)


def runs(document: Document) -> list[Run]:
    """LoCoMo's harness adds `MODEL_prediction` to each question. Its F1 scores are not verdicts."""
    return table.runs_over(document, list(_questions(document)), gold="answer")


def with_category(item: Item) -> Item:
    """Names a numbered category. Results files fill the gold of category 5 with the trap or a refusal."""
    named = replace(item, category=CATEGORIES.get(item.category, item.category))
    return replace(named, golds=(), answerable=False) if named.category == "adversarial" else named


def _samples(document: Document) -> Iterator[tuple[str, Address, dict[str, Any]]]:
    value = document.json.value
    seen = set()
    for index, sample in enumerate(value if isinstance(value, list) else [value]):
        address = (index,) if isinstance(value, list) else ()
        where = f"{document.path}, sample {index + 1}"
        if not isinstance(dig(sample, "qa"), list):
            raise InputError(f"{where}: has no `qa` list. Add one, or remove the sample.")
        group = values.text(sample.get("sample_id")) or str(index)
        if group in seen:
            raise InputError(f"{where}: repeats the sample_id {brief(group)}. Give each sample its own.")
        seen.add(group)
        yield group, address, sample


def _questions(document: Document) -> Iterator[tuple[Row, Item]]:
    for group, address, sample in _samples(document):
        for index in range(len(sample["qa"])):
            row = nested.row_at(document.path, document.json, *address, "qa", index)
            number, trap = values.name(row.cell("category")), values.text(row.cell("adversarial_answer"))
            category = CATEGORIES.get(number, number)
            item = edits.joined_item(row, answerable=category != "adversarial")
            if not item.question:
                raise row.error("has no `question`. Add one, or remove the record.")
            golds = tuple(gold for gold in item.golds if item.answerable or gold != trap)
            id = f"{group}:{index}"
            yield row, replace(item, id=id, golds=golds, category=category, group=group, trap=trap)


def _day(stamp: str) -> date | None:
    """LoCoMo's own form is read directly, since loading dateparser would slow every start."""
    try:
        return datetime.strptime(stamp.rpartition(" on ")[2], "%d %B, %Y").date()
    except ValueError:
        return values.day(stamp)


def _conversation(source: dict[str, Any]) -> Conversation:
    sessions = {key: int(found[1]) for key in source if (found := re.fullmatch(r"session_(\d{1,9})", key))}
    turns = []
    for key in sorted(sessions, key=sessions.__getitem__):
        said_on = _day(values.text(source.get(f"{key}_date_time")))
        turns += [
            Turn(
                id=values.text(turn.get("dia_id")) or f"D{sessions[key]}:{index}",
                speaker=values.text(turn.get("speaker")),
                text=values.text(turn.get("text")),
                said_on=said_on,
                session=key,
                caption=values.text(turn.get("blip_caption")),
                query=values.text(turn.get("query")),
            )
            for index, turn in enumerate(objects(source[key]), 1)
        ]
    named = values.texts([source.get("speaker_a"), source.get("speaker_b")])
    return Conversation(named or values.texts([turn.speaker for turn in turns]), tuple(turns))
