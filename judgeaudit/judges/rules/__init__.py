"""Two judges made of rules. They are not language models: they read words, dates and numbers."""

from collections.abc import Callable

from judgeaudit.judges.rules.lenient_rules import lenient
from judgeaudit.judges.rules.strict_rules import strict
from judgeaudit.records import Case

RULES: dict[str, Callable[[Case], tuple[bool, str]]] = {"rules/lenient": lenient, "rules/strict": strict}

__all__ = ["RULES", "lenient", "strict"]
