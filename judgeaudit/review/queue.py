"""What the keyboard and the spreadsheet need of a queue, whether it holds golds, answers or probes."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, TypeVar

from judgeaudit.records import Corpus, Item, Turn

Said = TypeVar("Said")

USUAL_SAMPLE = 200
_IN_A_CELL = 30_000  # Excel holds little more
_NEIGHBOUR_LENGTH = 160
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@dataclass(frozen=True, slots=True)
class Choice:
    """One key of a queue. With `asks`, it goes on to read a line of text."""

    key: str
    name: str
    asks: str = ""


@dataclass(frozen=True, slots=True)
class Line:
    """One labelled line of a card."""

    label: str
    text: str
    faint: bool = False


@dataclass(frozen=True, slots=True)
class Card:
    """All that a reviewer is shown for one decision."""

    title: str
    sections: tuple[Sequence[Line], ...]
    choices: tuple[Choice, ...]


class Queue(Protocol[Said]):
    """Entries are known by keys that no spreadsheet mangles. `Said` is what a reviewer decides of one."""

    columns: ClassVar[tuple[str, ...]]  # of its spreadsheet
    to_fill: ClassVar[tuple[str, ...]]  # those that hold a decision; the first is never empty in one

    @property
    def keys(self) -> Sequence[str]:
        """Every entry, decided or not, in the order of review."""

    def standing(self) -> Mapping[str, Said]:
        """The folder's decisions, oldest first. Some may be of entries that are not in the queue."""

    def save(self, decisions: Mapping[str, Said | None]) -> None:
        """Saves all of them or none. None undoes a decision."""

    def card(self, key: str) -> Card: ...

    def act(self, key: str, choice: str, text: str) -> Said | None:
        """What a choice on the card decides, if anything."""

    def row(self, key: str, said: Said | None) -> dict[str, str]:
        """The entry's cells in the spreadsheet."""

    def read(self, row: Mapping[str, str], standing: Mapping[str, Said]) -> tuple[str, Said | None]:
        """A filled row's key, and its decision if it makes one. Raises InputError if the row is at fault."""


def decided(queue: Queue[Any]) -> list[str]:
    """The entries that are decided, oldest decision first."""
    listed = set(queue.keys)
    return [key for key in queue.standing() if key in listed]


def digest(*parts: object) -> str:
    """Sorting by this shuffles, alike on every Python version, and whatever else is in the list."""
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="replace")).hexdigest()[:16]


def evidence_lines(corpus: Corpus, item: Item, also: Iterable[str] = ()) -> list[Line]:
    """The cited turns and the turns named in `also`, with their neighbours in faint."""
    lines = [Line("Passage", item.passage)] if item.passage else []
    wanted = dict.fromkeys((*item.evidence, *also))
    source = corpus.conversations.get(item.group) if wanted else None
    if source is None:
        return lines + [Line("Cited", id) for id in item.evidence]
    turns = source.turns
    places = [source.position[id] for id in wanted if id in source.position]
    near = {
        other
        for place in places
        for other in (place - 1, place, place + 1)
        if 0 <= other < len(turns) and turns[other].session == turns[place].session
    }
    lines += turn_lines([turns[place] for place in sorted(near)], wanted)
    return lines + [Line(id, "(no such turn)") for id in wanted if id not in source.position]


def turn_lines(turns: Iterable[Turn], in_full: Iterable[str]) -> list[Line]:
    """Turns under their dates, with the weekday that "last Friday" needs. Those not `in_full` are faint."""
    lines, day, full = [], None, set(in_full)
    for turn in turns:
        if turn.said_on and turn.said_on != day:
            day = turn.said_on
            lines.append(Line("Said on", f"{_WEEKDAYS[day.weekday()]} {day}"))
        text = f"{turn.speaker}: {turn.shown}" if turn.speaker else turn.shown
        faint = turn.id not in full
        lines.append(Line(turn.id, clip(" ".join(text.split()), _NEIGHBOUR_LENGTH) if faint else text, faint))
    return lines


def question_lines(item: Item) -> list[Line]:
    lines = [Line("Question", item.shown_question)]
    lines += [Line("Asked on", str(item.asked_on))] if item.asked_on else []
    if item.answerable:
        rubric = [Line("Rubric", point) for point in item.rubric if point not in item.shown_gold]
        return [*lines, Line("Gold", item.shown_gold), *rubric]
    return [*lines, Line("Gold", "(unanswerable)"), *([Line("Trap", item.trap)] if item.trap else [])]


def as_cell(lines: Iterable[Line]) -> str:
    """Lines as the text of one cell, within what Excel holds."""
    return clip("\n".join(f"{line.label}: {line.text}" for line in lines))


def clip(text: str, length: int = _IN_A_CELL) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
