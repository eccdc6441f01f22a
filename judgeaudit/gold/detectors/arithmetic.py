"""Worked solutions with a step that is miscalculated, or a final answer that their steps do not reach."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator

from judgeaudit.facts import final_answer, find_quantities
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.words import quoted
from judgeaudit.records import Flag

_NUMBER = r"\$?(?:\d{1,30}(?:,\d{3}){0,9}(?:\.\d{1,30})?|\.\d{1,30})"
_TERM = rf"\(*{_NUMBER}\)*"
# A sum, not the end of a longer one; "=" or a calculator's <<note>>; and a result that leads into no more.
_STEP = re.compile(
    rf"(?:<<|(?<![\w)%/.,$])(?<![-+*/x×÷–^\d%)] )(?<![-+*×÷–^]))"
    rf"(?P<sum>-?{_TERM}(?: ?[-+*/x×÷–] ?{_TERM}){{1,20}}) ?= ?"
    rf"(?:\$?<<[^<>]*>>)?(?P<result>-?{_NUMBER})(?![\w%]|[.,]\d| ?[-+*/x×÷–(] ?[\d$(.]| \d| percent| cents)"
)
_SIGNS = str.maketrans("x×÷–", "**/-", "$,")
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def detect(entry: KeyEntry) -> Iterator[Flag]:
    gold = entry.item.gold
    steps = list(_STEP.finditer(gold)) if "=" in gold and entry.question.language == "en" else []
    final = final_answer(gold) if steps else None
    for step in steps:
        written, value = step["result"].translate(_SIGNS), _replayed(step["sum"])
        # A result may be cut short or rounded either way: 7 / 2 makes 3 teams, and needs 4 cars.
        if value is not None and abs(value - float(written)) >= 0.999 / 10 ** len(written.partition(".")[2]):
            reason = f"The working has {step['sum']} = {step['result']}, but that makes {value:.10g}."
            is_used = final is None or step["result"].strip("$") in gold[step.end() :]
            yield entry.flag("working", 0.6 if is_used else 0.1, reason)
    if final and re.fullmatch(rf"-?{_NUMBER}", final.text):
        answer = abs(float(final.text.translate(_SIGNS)))
        closing = gold[steps[-1].start("result") : final.start]
        if not _reaches(closing, answer):
            last = quoted([steps[-1]["result"]])
            reason = f"The final answer is {quoted([final.text])}, but the working ends at {last}."
            yield entry.flag("working", 0.1 if _reaches(gold[: final.start], answer) else 0.6, reason)


def _reaches(working: str, answer: float) -> bool:
    """Whether the working has this number, perhaps rounded, in words, or in dollars where it is cents."""
    written = [float(number.translate(_SIGNS)) for number in re.findall(_NUMBER, working)]
    spelled = [number.value for number in find_quantities(working, offsets=True)]
    forms = (form for it in written for form in (it, math.floor(it), math.ceil(it), round(it * 100, 6)))
    return answer in (*spelled, *forms)


def _replayed(expression: str) -> float | None:
    try:
        return _value(ast.parse(expression.translate(_SIGNS), mode="eval").body)
    except (SyntaxError, ArithmeticError, ValueError):
        return None


def _value(node: ast.expr) -> float:
    if isinstance(node, ast.BinOp):
        return _OPERATORS[type(node.op)](_value(node.left), _value(node.right))
    return float(ast.literal_eval(node))
