"""DeepEval's test runs. A test case passes if all its metrics do, and each metric's verdict can be chosen."""

import re
from dataclasses import replace
from typing import Any

from judgeaudit.formats.files import Document, values
from judgeaudit.formats.files.values import objects
from judgeaudit.formats.layouts import table
from judgeaudit.formats.layouts.runs import Run, model_name

NAME = "deepeval"

_METRICS = ("metrics_data", "metrics_metadata")  # the second is older versions'


def recognises(document: Document) -> bool:
    return document.has("input", "success") and any(map(document.has, _METRICS))


def runs(document: Document) -> list[Run]:
    column = next(filter(None, map(document.table.find, _METRICS)))
    graded = [metric for cell in document.table.cells(column) for metric in objects(cell)]
    names = list(dict.fromkeys(map(_name, graded)))
    rows = document.table.mended(lambda cells: _verdicts(objects(cells.get(column))))
    metric = table.chosen_metric(document, rows, ["success"])
    used = [one for one in graded if metric in ("success", _name(one), one.get("name"))]
    models = (one.get("evaluationModel", one.get("evaluation_model")) for one in used)
    judge = ", ".join(values.texts(list(map(model_name, models)))) or None
    found = table.runs_by_metric(document, rows, {}, metric, ["success", *names] if names[1:] else [])
    return [replace(run, judge_model=judge) for run in found]


def _name(metric: dict[str, Any]) -> str:
    return re.sub(r" [\[(]\w+[\])]$", "", values.text(metric.get("name", metric.get("metric"))))


def _verdicts(metrics: list[dict[str, Any]]) -> dict[str, bool | None]:
    """DeepEval records a metric that could not be run as a failure."""
    found: dict[str, bool | None] = {}
    for metric in metrics:
        passed = None if metric.get("error") else metric.get("success")
        found |= dict.fromkeys((_name(metric), values.text(metric.get("name"))), passed)
    passes = list(found.values())
    return found | {"success": False if False in passes else all(passes) or None} if passes else {}
