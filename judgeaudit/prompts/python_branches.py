"""The `if` statements with which a harness picks a prompt for a question's category."""

import ast
import re

from judgeaudit.prompts.template import DEFAULT, UNANSWERABLE

_CATEGORY = re.compile(r"category|task|ability|q_?type|question_type", re.IGNORECASE)
_UNANSWERABLE = re.compile(r"abstention|unanswerable", re.IGNORECASE)


def branchings(function: ast.AST) -> list[str]:
    """The ways through a function: categories, `unanswerable` and `default`. Empty if it tests for none."""
    tests = [node.test for node in ast.walk(function) if isinstance(node, ast.If)]
    ways = [category for test in tests for category in _compared(test)]
    if any(holds(test, UNANSWERABLE) != holds(test, DEFAULT) for test in tests):
        ways.append(UNANSWERABLE)
    return list(dict.fromkeys([*ways, DEFAULT])) if ways else []


def holds(test: ast.expr, way: str) -> bool | None:
    """None for a test about anything else."""
    match test:
        case ast.UnaryOp(ast.Not(), inner):
            held = holds(inner, way)
            return None if held is None else not held
        case ast.Name(id=name) if _UNANSWERABLE.search(name):
            return way == UNANSWERABLE
    categories = _compared(test)
    return way in categories if categories else None


def _compared(test: ast.expr) -> list[str]:
    """The categories in `task == "a"` or `task in ["a", "b"]`."""
    match test:
        case ast.Compare(ast.Name(id=name), [ast.Eq() | ast.In()], [other]) if _CATEGORY.search(name):
            values = other.elts if isinstance(other, ast.List | ast.Tuple | ast.Set) else [other]
            return [str(value.value) for value in values if isinstance(value, ast.Constant)]
    return []
