"""BEAM: probing_questions.json, with a list for each ability, about the chat.json beside or above it."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.files import Document, Row, nested, text, values
from judgeaudit.formats.files.values import dig, objects
from judgeaudit.formats.layouts import edits, table
from judgeaudit.formats.layouts.runs import FoundCorpus, Run
from judgeaudit.options import ReadOptions
from judgeaudit.records import Conversation, Corpus, Item, Turn

NAME = "beam"
QUESTIONS, UNANSWERABLE = "probing_questions.json", "abstention"

_GROUP = "chat"
_NO_CHAT = "No chat.json lies beside the questions, so their evidence is not read."
_COLUMNS = {"gold": "answer or ideal_*", "evidence": "source_chat_ids"}
_GOLD_KEYS = ("answer", "ideal_answer", "ideal_response", "ideal_summary", "expected_compliance")
_ABILITIES = {
    UNANSWERABLE, "contradiction_resolution", "event_ordering", "information_extraction",
    "instruction_following", "knowledge_update", "multi_session_reasoning", "preference_following",
    "summarization", "temporal_reasoning",
}  # fmt: skip


def recognises(document: Document) -> bool:
    top = document.top
    is_by_ability = bool(_ABILITIES & top.keys()) and all(isinstance(part, list) for part in top.values())
    records = (record for part in top.values() for record in objects(part))
    return is_by_ability and any("rubric" in record or "llm_judge_score" in record for record in records)


def read(document: Document) -> FoundCorpus:
    questions = list(_questions(document))
    for row, item in questions:
        if not item.question:
            raise row.error(f"has no `question`. Give BEAM's {QUESTIONS}.")
    folder = document.path.resolve().parent
    folders = (folder, folder.parent) if folder.name == Path(QUESTIONS).stem else (folder,)
    chat = next(filter(Path.is_file, (place / "chat.json" for place in folders)), None)
    corpus = Corpus(document.name, tuple(item for _, item in questions), {}, NAME, notes=(_NO_CHAT,))
    if chat and not document.frame:
        conversations = {_GROUP: _conversation(Document(chat, document.options))}
        corpus = replace(corpus, conversations=conversations, notes=())
    return FoundCorpus(corpus, _COLUMNS)


def question_files(folder: Path) -> list[Path]:
    """The questions of one chat, of one size of chats, or of all sizes."""
    files = sorted(file for depth in range(4) for file in folder.glob("*/" * depth + QUESTIONS))
    if not files:
        fix = "Give a corpus file, or an audit's folder without --out."
        raise InputError(f"{folder}: a folder without BEAM's {QUESTIONS}. {fix}")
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
    for ability, records in document.top.items():
        for index in range(len(records)):
            row = nested.row_at(document.path, document.json, ability, index)
            yield row, _item(row, ability, index)


def _item(row: Row, ability: str, index: int) -> Item:
    item = edits.joined_item(row, _gold_key(row.cells), answerable=ability != UNANSWERABLE)
    evidence = values.texts([values.name(id) for id in _leaves(row.cell("source_chat_ids"))])
    return replace(
        item,
        id=f"{ability}:{index}",
        category=ability,
        group=_GROUP,
        explanation="" if item.answerable else " ".join(item.golds),
        evidence=evidence,
        raw_evidence=evidence,
        rubric=values.texts(row.cell("rubric")),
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
        speaker = values.text(message["role"])
        turns.append(Turn(values.name(message.get("id")), speaker, said, said_on, str(session)))
    return Conversation(tuple(dict.fromkeys(turn.speaker for turn in turns)), tuple(turns))
