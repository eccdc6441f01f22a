"""Results that are a table with other names, and perhaps a few cells to mend."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from judgeaudit.formats.files import Document, Several, values
from judgeaudit.formats.layouts import table
from judgeaudit.formats.layouts.runs import PEOPLE, Run


@dataclass(frozen=True)
class Known:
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


EVERMEMOS = _EverMemOS()
ZEP = Known(
    "zep",
    ("question", "answer", "golden_answer", "grade"),
    {"answer": "answer", "gold": "golden_answer", "verdict": "grade"},
    lambda document: bool(document.top),
)
MEM0_PAPER = Known(
    "mem0-paper",
    ("question", "answer", "response", "category"),
    {"answer": "response", "gold": "answer", "verdict": "llm_score"},
    lambda document: bool(document.top) and all(key.isdigit() for key in document.top),
)
LONGMEMEVAL = Known(
    "longmemeval",
    ("question_id", "hypothesis"),
    {"answer": "hypothesis", "verdict": "autoeval_label"},
    judge="autoeval_label.model",
)
NQ301 = Known(
    "nq301",
    ("Model answer", "Acceptable?", "annotator1"),
    {"human": "Acceptable?"},
    note="This file has several answers to a question. As --probes, every one of them is scored.",
)
FINANCEBENCH = Known(
    "financebench",
    ("financebench_id", "model_answer", "label"),
    {"verdict": "label", "human": "label"},
)
