"""RAGAS's table of scores. Only a metric that compares the answer with the gold gives verdicts."""

import re
from dataclasses import replace

from judgeaudit.formats.files import Document
from judgeaudit.formats.files.columns import UNREAD, plain
from judgeaudit.formats.layouts import table
from judgeaudit.formats.layouts.runs import Run

NAME = "ragas"

_AGAINST_THE_GOLD = (
    *("answer_correctness", "factual_correctness", "nv_accuracy", "answer_accuracy", "correctness"),
    *("accuracy", "exact_match", "string_present"),
)
_OTHERS = re.compile(r"(?i)faithfulness|answer.relevancy|.*context.(precision|recall).*|.+similarity")
_NO_VERDICTS = "No metric here compares an answer with its gold. To read another, give --column score=NAME."


def recognises(document: Document) -> bool:
    asks = document.has("user_input", "response") or document.has("question", "answer")
    named = any(map(document.has, ("user_input", "contexts", "answer_correctness")))
    if not (asks and named) or any(map(document.has, ("verdict", "score", "is_correct"))):
        return False
    return bool(_metrics(document)) or any(map(_OTHERS.fullmatch, document.table.columns))


def runs(document: Document) -> list[Run]:
    metrics = _metrics(document)
    metric = table.chosen_metric(document, document.table, metrics)
    known = {"answer": "response" if document.has("response") else "answer"}
    found = table.runs_by_metric(document, document.table, known, metric, metrics)
    return [replace(run, notes=(*run.notes, _NO_VERDICTS)) for run in found] if metric == UNREAD else found


def _metrics(document: Document) -> list[str]:
    """A metric's settings may follow its name, as in `factual_correctness(mode=f1)`."""
    names = [(plain(name.partition("(")[0]), name) for name in document.table.columns]
    return [name for metric in _AGAINST_THE_GOLD for bare, name in names if bare == plain(metric)]
