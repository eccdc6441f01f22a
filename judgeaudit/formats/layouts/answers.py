"""The list of layouts that hold answers, most particular first."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from judgeaudit.formats.files import Document, Several, values
from judgeaudit.formats.layouts import (
    beam,
    deepeval,
    evouna,
    inspect_ai,
    lm_eval,
    locomo,
    mem0,
    promptfoo,
    ragas,
    table,
)
from judgeaudit.formats.layouts.runs import PEOPLE, Run


class AnswerLayout(Protocol):
    @property
    def NAME(self) -> str: ...

    def recognises(self, document: Document) -> bool: ...

    def runs(self, document: Document) -> list[Run]: ...


@dataclass(frozen=True)
class _Renamed:
    """Results that are a table with other names."""

    NAME: str
    signs: tuple[str, ...]  # the columns that tell it
    columns: Mapping[str, str]  # by role
    shape: Callable[[Document], bool] = lambda document: True
    judge: str | None = None  # the column that names the judge
    note: str = ""

    def recognises(self, document: Document) -> bool:
        return document.has(*self.signs) and self.shape(document)

    def runs(self, document: Document) -> list[Run]:
        judge = ", ".join(values.texts(document.table.cells(self.judge)))
        found = table.runs_of(document, document.table, self.columns)
        if found and found[0].columns.get("verdict", "") == found[0].columns.get("human"):
            judge = PEOPLE
        notes = (self.note,) if self.note else ()
        return [replace(run, judge_model=judge or run.judge_model, notes=run.notes + notes) for run in found]


class _EverMemOS:
    """Its `llm_judgments` hold a verdict for each run of the judge. A null is a run that failed."""

    NAME = "evermemos"

    def recognises(self, document: Document) -> bool:
        return document.has("generated_answer") and bool(self._judgments(document).names)

    def runs(self, document: Document) -> list[Run]:
        judgments = self._judgments(document)
        rows = document.table.mended(
            lambda cells: {name: "unscored" for name in judgments.names if cells.get(name, 0) in (None, "")}
        )
        known = {"answer": "generated_answer", "gold": "golden_answer", "verdict": judgments}
        return table.runs_of(document, rows, known)

    def _judgments(self, document: Document) -> Several:
        return Several([name for name in document.table.columns if name.startswith("llm_judgments.")])


_ZEP = _Renamed(
    "zep",
    ("question", "answer", "golden_answer", "grade"),
    {"answer": "answer", "gold": "golden_answer", "verdict": "grade"},
    lambda document: bool(document.top),
)
_MEM0_PAPER = _Renamed(
    "mem0-paper",
    ("question", "answer", "response", "category"),
    {"answer": "response", "gold": "answer", "verdict": "llm_score"},
    lambda document: bool(document.top) and all(key.isdigit() for key in document.top),
)
_LONGMEMEVAL = _Renamed(
    "longmemeval",
    ("question_id", "hypothesis"),
    {"answer": "hypothesis", "verdict": "autoeval_label"},
    judge="autoeval_label.model",
)
_NQ301 = _Renamed(
    "nq301",
    ("Model answer", "Acceptable?", "annotator1"),
    {"human": "Acceptable?"},
    note="This file has several answers to a question. As --probes, every one of them is scored.",
)
_FINANCEBENCH = _Renamed(
    "financebench",
    ("financebench_id", "model_answer", "label"),
    {"verdict": "label", "human": "label"},
)

LAYOUTS: tuple[AnswerLayout, ...] = (
    inspect_ai, promptfoo, lm_eval, deepeval, locomo, beam, mem0, _EverMemOS(), _ZEP,
    _MEM0_PAPER, _LONGMEMEVAL, evouna, _NQ301, _FINANCEBENCH, ragas, table,
)  # fmt: skip


def find_layout(document: Document) -> AnswerLayout:
    return next(layout for layout in LAYOUTS if layout.recognises(document))
