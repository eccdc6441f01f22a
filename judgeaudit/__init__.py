"""Find out whether a benchmark score graded by an LLM means anything.

The names in `__all__` are the public API, and keep working from release to release; everything else is
internal. They load on first use, so that the command line starts quickly.
"""
# ruff: noqa: F403, F405

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from judgeaudit.api import *

__all__ = [
    "Audit",
    "InputError",
    "Item",
    "JudgeError",
    "Rate",
    "ablate_prompt",
    "audit",
    "ceiling",
    "check_gold",
    "compare_scores",
    "discrimination",
    "dry_run",
    "export_batch",
    "export_gold",
    "family",
    "fetch",
    "import_batch",
    "label_answers",
    "lint_prompt",
    "make_probes",
    "review_gold",
    "sql",
    "write_report",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'judgeaudit' has no attribute {name!r}")
    return getattr(import_module("judgeaudit.api"), name)
