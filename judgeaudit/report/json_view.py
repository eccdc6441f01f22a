"""`report.json`: the model's own field names, without the examples and the long tail of flags."""

import json
from dataclasses import fields, is_dataclass, replace
from typing import Any

from judgeaudit.report.model import FORMAT, Report

FLAGS_KEPT = 20
OF_THE_PAGE = ("examples", "links")


def as_data(report: Report) -> dict[str, Any]:
    flags = report.flags and replace(report.flags, top=report.flags.top[:FLAGS_KEPT])
    return {"format": FORMAT, **_plain(replace(report, flags=flags))}


def render(report: Report) -> str:
    return json.dumps(as_data(report), indent=1, ensure_ascii=False, allow_nan=False) + "\n"


def _plain(value: Any) -> Any:
    """Rounds off the last bits, which depend on the order that parallel sums happened to run in."""
    if is_dataclass(value):
        value = {
            each.name: getattr(value, each.name) for each in fields(value) if each.name not in OF_THE_PAGE
        }
    if isinstance(value, dict):
        return {name: _plain(inner) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(inner) for inner in value]
    return round(value, 10) + 0.0 if isinstance(value, float) else value
