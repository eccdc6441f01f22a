"""BEAM: probing_questions.json, with a list for each ability, about the chat.json beside or above it."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.files import Document, Row, nested, table_of, text, values
from judgeaudit.formats.files.values import dig, objects
from judgeaudit.formats.layouts import edits, table
from judgeaudit.formats.layouts.runs import FoundCorpus, Run
from judgeaudit.options import ReadOptions
from judgeaudit.records import Conversation, Corpus, Item, Turn

NAME = "beam"
QUESTIONS, UNANSWERABLE = "probing_questions.json", "abstention"

_GROUP = "chat"
_GOLD_KEYS = ("answer", "ideal_answer", "ideal_response", "ideal_summary", "expected_compliance")
_ABILITIES = {
    UNANSWERABLE, "contradiction_resolution", "event_ordering", "information_extraction",
    "instruction_following", "knowledge_update", "multi_session_reasoning", "preference_following",
    "summarization", "temporal_reasoning",
}  # fmt: skip


def recognises(document: Document) -> bool:
    top = document.top
    return (
        bool(_ABILITIES & top.keys())
        and all(isinstance(records, list) for records in top.values())
        and any(
            {"rubric", "llm_judge_score"} & record.keys() for part in top.values() for record in objects(part)
        )
    )


def read(document: Document) -> FoundCorpus:
    questions = list(_questions(document))
    for row, item in questions:
        if not item.question:
            raise InputError(f"{document.path}, {row.place}: has no `question`. Give BEAM's {QUESTIONS}.")
    folder = document.path.resolve().parent
    folders = (folder, folder.parent) if folder.name == Path(QUESTIONS).stem else (folder,)
    chats = [
        place / "chat.json" for place in folders if (place / "chat.json").is_file() and not document.frame
    ]
    corpus = Corpus(
        document.name,
        tuple(item for _, item in questions),
        {_GROUP: _conversation(Document(chats[0], document.options))} if chats else {},
        NAME,
        notes=() if chats else ("No chat.json lies beside the questions, so their evidence is not read.",),
    )
    return FoundCorpus(
        corpus, {"question": "question", "gold": "answer or ideal_*", "evidence": "source_chat_ids"}
    )


def question_files(folder: Path) -> list[Path]:
    """The questions of one chat, of one size of chats, or of all sizes."""
    files = sorted(file for depth in range(4) for file in folder.glob("*/" * depth + QUESTIONS))
    if not files:
        raise InputError(f"{folder}: a folder without BEAM's {QUESTIONS}. Give a corpus file.")
    return files


def read_many(folder: Path, files: list[Path], options: ReadOptions) -> Corpus:
    """Several chats as one corpus, each a group named by its folder."""
    items, conversations, notes = [], dict[str, Conversation](), []
    for file in files:
        group = file.parent.relative_to(folder).as_posix().removesuffix(f"/{file.stem}")
        part = read(Document(file, options)).corpus
        items += [replace(item, id=f"{group}/{item.id}", group=group) for item in part.items]
        if part.conversations:
            conversations[group] = part.conversations[_GROUP]
        notes += [f"{group}: {note}" for note in part.notes]
    checksum = hashlib.sha256("".join(map(text.checksum, files)).encode()).hexdigest()
    return Corpus(folder.resolve().name, tuple(items), conversations, NAME, checksum, folder, tuple(notes))


def write(document: Document, edited: edits.Edited, path: Path) -> None:
    document.write(edits.changes(_questions(document), edited, _changed_cells), path)


def _changed_cells(row: Row, old: Item, new: Item) -> edits.Cells:
    cells = edits.joined_cells(row, old, new, _gold_key(row.cells))
    if "evidence" in cells:
        cells["source_chat_ids"] = [int(id) if id.isdecimal() else id for id in cells.pop("evidence")]
    if new.rubric != old.rubric:
        cells["rubric"] = list(new.rubric)
    return cells


def runs(document: Document) -> list[Run]:
    """BEAM's harness adds `llm_response` to each question, and writes `llm_judge_score` in the same order."""
    questions = list(_questions(document))
    return table.runs_over(document, questions, answer="llm_response", score="llm_judge_score", gold="answer")


def _questions(document: Document) -> Iterator[tuple[Row, Item]]:
    rows = table_of(document.path, [])
    for ability, records in document.top.items():
        for index, record in enumerate(records):
            row = Row(nested.place(document.json, (ability, index)), record, (ability, index))
            if not isinstance(record, dict):
                raise rows.error(row, "not an object like the others. Mend or remove it.")
            yield row, _item(ability, index, record, rows.read(row, "answerable", values.boolean))


def _item(ability: str, index: int, record: dict[str, Any], answerable: bool | None) -> Item:
    evidence = values.texts([values.name(id) for id in _leaves(record.get("source_chat_ids"))])
    golds = edits.exact_golds(record, _gold_key(record)) or values.texts(record.get(_gold_key(record)))
    answerable = ability != UNANSWERABLE if answerable is None else answerable
    return Item(
        id=f"{ability}:{index}",
        question=values.text(record.get("question")),
        golds=golds,
        category=ability,
        group=_GROUP,
        answerable=answerable,
        explanation="" if answerable else " ".join(golds),
        evidence=evidence,
        raw_evidence=evidence,
        rubric=values.texts(record.get("rubric")),
    )


def _gold_key(record: Mapping[str, Any]) -> str:
    return next((key for key in _GOLD_KEYS if key in record), "answer")


def _leaves(value: Any) -> Iterator[Any]:
    """The messages or plain values at the bottom of any nesting."""
    if isinstance(value, list) or (isinstance(value, dict) and "role" not in value):
        for child in value.values() if isinstance(value, dict) else value:
            yield from _leaves(child)
    else:
        yield value


def _conversation(chat: Document) -> Conversation:
    """A message with a `time_anchor` opens a session, and dates the messages after it."""
    turns, said_on, session = [], None, 0
    for message in objects(list(_leaves(chat.json.value))):
        if anchor := values.day(dig(message, "time_anchor")):
            said_on, session = anchor, session + 1
        said = values.text(message.get("content"))
        said = said.rpartition("->->")[0].strip() or said  # the generator's own mark ends a user's message
        turns.append(
            Turn(values.name(message.get("id")), values.text(message["role"]), said, said_on, str(session))
        )
    return Conversation(tuple(dict.fromkeys(turn.speaker for turn in turns)), tuple(turns))
