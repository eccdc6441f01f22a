"""The `if` statements with which a harness picks a prompt for a question's category."""

import ast
import re
from dataclasses import dataclass

from judgeaudit.prompts.template import DEFAULT, UNANSWERABLE

_CATEGORY = re.compile(r"category|task|ability|q_?type|question_type", re.IGNORECASE)
_UNANSWERABLE = re.compile(r"abstention|unanswerable", re.IGNORECASE)


@dataclass(frozen=True)
class Branching:
    """One way through a function: for a category, `unanswerable` or `default`."""

    key: str

    def decides(self, test: ast.expr) -> bool | None:
        """None for a test about anything else."""
        match test:
            case ast.UnaryOp(ast.Not(), inner):
                decided = self.decides(inner)
                return None if decided is None else not decided
            case ast.Name(id=name) if _UNANSWERABLE.search(name):
                return self.key == UNANSWERABLE
        categories = _compared(test)
        return self.key in categories if categories else None


def branchings(function: ast.AST) -> list[Branching]:
    """Empty unless the function tests the category, or whether the question can be answered."""
    tests = [node.test for node in ast.walk(function) if isinstance(node, ast.If)]
    keys = [category for test in tests for category in _compared(test)]
    if any(Branching(UNANSWERABLE).decides(test) != Branching(DEFAULT).decides(test) for test in tests):
        keys.append(UNANSWERABLE)
    return [Branching(key) for key in dict.fromkeys([*keys, DEFAULT])] if keys else []


def _compared(test: ast.expr) -> list[str]:
    """The categories in `task == "a"` or `task in ["a", "b"]`."""
    match test:
        case ast.Compare(ast.Name(id=name), [ast.Eq() | ast.In()], [other]) if _CATEGORY.search(name):
            values = other.elts if isinstance(other, ast.List | ast.Tuple | ast.Set) else [other]
            return [str(value.value) for value in values if isinstance(value, ast.Constant)]
    return []
