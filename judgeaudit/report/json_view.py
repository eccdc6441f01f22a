"""`report.json`: the model's own field names, without the examples and the long tail of flags."""

import json
from dataclasses import asdict, replace
from typing import Any

from judgeaudit.report.model import FORMAT, Report

FLAGS_KEPT = 20


def as_data(report: Report) -> dict[str, Any]:
    flags = report.flags and replace(report.flags, top=report.flags.top[:FLAGS_KEPT])
    data = asdict(replace(report, flags=flags, examples=[]))
    del data["examples"]
    return {"format": FORMAT, **_steady(data)}


def render(report: Report) -> str:
    return json.dumps(as_data(report), indent=1, ensure_ascii=False, allow_nan=False) + "\n"


def _steady(value: Any) -> Any:
    """Rounds off the last bits, which depend on the order that parallel sums happened to run in."""
    if isinstance(value, dict):
        return {name: _steady(inner) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_steady(inner) for inner in value]
    return round(value, 10) + 0.0 if isinstance(value, float) else value
