"""LoCoMo: a list of samples, each with a dated conversation and its questions under `qa`."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats import nested, values
from judgeaudit.formats.document import Document
from judgeaudit.formats.layouts import table
from judgeaudit.formats.output import write_whole
from judgeaudit.formats.rows import Address, Row, table_of
from judgeaudit.formats.runs import Run, dig, objects
from judgeaudit.records import Conversation, Corpus, Item, Turn

NAME = "locomo"
CATEGORIES = {"1": "multi-hop", "2": "temporal", "3": "open-domain", "4": "single-hop", "5": "adversarial"}

_COLUMNS = {"gold": "answer", "aliases": "aliases", "evidence": "evidence"}


def recognises(document: Document) -> bool:
    first = dig(document.json.value, 0) or document.top
    return isinstance(dig(first, "qa"), list) and (
        isinstance(dig(first, "conversation"), dict)
        or ("sample_id" in first and "category" in str(first["qa"][:1]))
    )


def read(document: Document) -> Corpus:
    conversations = {
        group: _conversation(sample["conversation"])
        for group, _, sample in _samples(document)
        if isinstance(sample.get("conversation"), dict)
    }
    return Corpus(document.name, tuple(item for _, item in _questions(document)), conversations, NAME)


def write(document: Document, edited: Mapping[str, Item | None], path: Path) -> None:
    changes = {}
    for row, old in _questions(document):
        new = edited.get(old.id, old)
        changes[row.address] = new and table.changed_cells(old, new, row, _COLUMNS)
    write_whole(path, document.rewritten(changes))


def runs(document: Document) -> list[Run]:
    """LoCoMo's harness adds `MODEL_prediction` to each question. Its F1 scores are not verdicts."""
    systems = [name for name in document.table.columns if name.endswith("_prediction")]
    if not systems or "answer" in document.options.columns:
        return _with_ids(document, table.runs(document, gold="answer"))
    found = []
    for column in systems:
        system = column.removesuffix("_prediction")
        judged = (
            f"{system}_{end}" for end in ("verdict", "judgment", "label", "correct", "llm_score", "judge")
        )
        verdict = {"verdict": name for name in judged if document.has(name)}
        found += [
            replace(run, system=system)
            for run in table.runs(document, gold="answer", answer=column, **verdict)
        ]
    return _with_ids(document, found)


def _with_ids(document: Document, found: list[Run]) -> list[Run]:
    items = {row.address: item for row, item in _questions(document)}
    return [
        replace(
            run,
            entries=[replace(entry, item=items.get(entry.row.address, entry.item)) for entry in run.entries],
        )
        for run in found
    ]


def with_category(item: Item) -> Item:
    """Names a numbered category. Results files fill the gold of category 5 with the trap or a refusal."""
    named = replace(item, category=CATEGORIES.get(item.category, item.category))
    return replace(named, golds=(), answerable=False) if named.category == "adversarial" else named


def _samples(document: Document) -> Iterator[tuple[str, Address, dict[str, Any]]]:
    value = document.json.value
    seen: Counter[str] = Counter()
    for index, sample in enumerate(value if isinstance(value, list) else [value]):
        address = (index,) if isinstance(value, list) else ()
        where = f"{document.path}, sample {index + 1}"
        if not isinstance(dig(sample, "qa"), list):
            raise InputError(f"{where}: has no `qa` list. Add one, or remove the sample.")
        group = values.text(sample.get("sample_id")) or str(index)
        seen[group] += 1
        if seen[group] > 1:
            raise InputError(f"{where}: repeats the sample_id `{group}`. Give each sample its own.")
        yield group, address, sample


def _questions(document: Document) -> Iterator[tuple[Row, Item]]:
    rows = table_of(document.path, [])
    for group, address, sample in _samples(document):
        for index, record in enumerate(sample["qa"]):
            at = (*address, "qa", index)
            row = Row(nested.place(document.json, at), record, at)
            if not values.text(dig(record, "question")):
                raise rows.error(row, "has no `question`. Add one, or remove the record.")
            yield row, _item(f"{group}:{index}", group, record, rows.read(row, "answerable", values.boolean))


def _item(id: str, group: str, record: dict[str, Any], answerable: bool | None) -> Item:
    number = values.text(record.get("category"))
    category, trap = CATEGORIES.get(number, number), values.text(record.get("adversarial_answer"))
    golds = values.texts(record.get("answer")) + values.texts(record.get("aliases"))
    if answerable is None:
        answerable = category != "adversarial"
    return Item(
        id=id,
        question=values.text(record["question"]),
        golds=tuple(gold for gold in dict.fromkeys(golds) if answerable or gold != trap),
        category=category,
        group=group,
        answerable=answerable,
        evidence=values.citations(record.get("evidence")),
        raw_evidence=values.texts(record.get("evidence")),
        trap=trap,
    )


def _conversation(source: dict[str, Any]) -> Conversation:
    sessions = sorted(
        (int(found[1]), key) for key in source if (found := re.fullmatch(r"session_(\d{1,9})", key))
    )
    turns = []
    for number, key in sessions:
        said_on = values.day(source.get(f"{key}_date_time"))
        turns += [
            Turn(
                id=values.text(turn.get("dia_id")) or f"D{number}:{index}",
                speaker=values.text(turn.get("speaker")),
                text=values.text(turn.get("text")),
                said_on=said_on,
                session=key,
                caption=values.text(turn.get("blip_caption")),
                query=values.text(turn.get("query")),
            )
            for index, turn in enumerate(objects(source[key]), 1)
        ]
    speakers = [source.get("speaker_a"), source.get("speaker_b"), *(turn.speaker for turn in turns)]
    return Conversation(values.texts(speakers), tuple(turns))
