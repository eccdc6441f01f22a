"""What every layout is read into: each row's question and answer, as the file itself gives them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from judgeaudit.formats.files import values
from judgeaudit.formats.files.rows import Row, Rows, parts
from judgeaudit.formats.files.values import dig
from judgeaudit.formats.layouts.choices import Form
from judgeaudit.records import Answer, Corpus, Item

PEOPLE = "people"
"""The `judge_model` of results whose verdicts are people's labels."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One row. The item's id, question and golds are empty where the row has none."""

    row: Row
    item: Item
    answer: Answer


@dataclass(frozen=True)
class Run:
    """The rows of one system. `system` tells it from the others in its file."""

    entries: list[Entry]
    table: Rows
    columns: Mapping[str, str]  # by role
    system: str = ""
    key_forms: Sequence[Form] = ()  # how its gold names an option, then other ways that fit as well
    stated_score: float | None = None
    judge_model: str | None = None
    retrieval_budget: int | None = None
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()

    @property
    def unread(self) -> list[str]:
        """The file's own columns that play no role."""
        read = {name for column in self.columns.values() for name in parts(column)}
        return [name for name in self.table.columns if name not in read and not name.startswith("(")]


class FoundCorpus(NamedTuple):
    """A corpus, and where in its file it was found."""

    corpus: Corpus
    columns: Mapping[str, str]  # by role
    table: Rows | None = None  # where `--column` can choose others
    key_form: str = ""  # how a multiple-choice key names its option


def model_name(value: Any) -> str | None:
    """A grader's name, without the address or the settings that a log keeps with it: they may hold a key."""
    name = dig(value, "model") or dig(value, "id") or dig(value, "name") or value
    return re.sub(r"\W?\bhttps?://\S*", "", name) or None if isinstance(name, str) else None


def stated(top: Mapping[str, Any]) -> dict[str, Any]:
    """The headline score, judge and retrieval budget that a results file states, as `Run` takes them."""
    holders = [top, *(top.get(key) for key in ("metadata", "summary", "metrics", "config"))]

    def first(*keys: str) -> Any:
        found = (dig(holder, key) for key in keys for holder in holders)
        return next((value for value in found if isinstance(value, str | int | float)), None)

    score = first("accuracy", "overall_accuracy", "overall_score", "score")
    budget = values.name(first("top_k"))
    return {
        "stated_score": share(score, 1) or share(score, 100),
        "judge_model": model_name(first("judge_model", "judge", "grader_model")),
        "retrieval_budget": int(budget) if budget.isdecimal() else None,
    }


def share(value: Any, whole: int) -> float | None:
    """A stated figure as a fraction of `whole`. A headline that cannot be read is only left out."""
    try:
        part = values.number(value)
    except values.BadValue:
        return None
    return part / whole if part is not None and 0 <= part <= whole else None
