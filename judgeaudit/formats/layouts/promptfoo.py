"""promptfoo's JSON output. Each pair of provider and prompt is a system."""

import re
from collections import defaultdict
from typing import Any

from judgeaudit.formats import columns, values
from judgeaudit.formats.document import Document
from judgeaudit.formats.rows import Row
from judgeaudit.formats.runs import Entry, Run, dig, objects
from judgeaudit.records import Answer, Item, Outcome

NAME = "promptfoo"

_CALL_FAILED = 2  # a `failureReason`; a failed assertion is 1, and sets `error` too
_GRADER_FAILED = re.compile(r"Could not extract JSON|API (?:call )?error|Error parsing")
_STATE_A_GOLD = ("equals", "contains", "icontains", "similar", "factuality", "model-graded-factuality")
_STATE_A_RULE = ("llm-rubric", "model-graded-closedqa", "regex")


def recognises(document: Document) -> bool:
    first = dig(_results(document), 0)
    return isinstance(first, dict) and {"success", "provider", "vars"} <= first.keys()


def runs(document: Document) -> list[Run]:
    by_system = defaultdict(list)
    for number, result in enumerate(_results(document), 1):
        provider = values.text(dig(result, "provider", "label") or dig(result, "provider", "id"))
        prompt = values.text(result.get("promptId") or dig(result, "prompt", "label"))
        by_system[provider, prompt].append(_entry(document, number, result))
    prompts = list(dict.fromkeys(prompt for _, prompt in by_system))
    judge = dig(document.top, "config", "defaultTest", "options", "provider")
    return [
        Run(
            entries,
            {"question": "vars", "gold": "assert", "answer": "response"},
            provider + (f"/prompt-{prompts.index(prompt) + 1}" if len(prompts) > 1 else ""),
            stated_score=sum(entry.row.cells.get("success") is True for entry in entries) / len(entries),
            judge_model=values.text(dig(judge, "id") or judge) or None,
        )
        for (provider, prompt), entries in by_system.items()
    ]


def _results(document: Document) -> list[dict[str, Any]]:
    return objects(dig(document.top, "results", "results") or document.top.get("results"))


def _entry(document: Document, number: int, result: dict[str, Any]) -> Entry:
    given = result["vars"] if isinstance(result.get("vars"), dict) else {}
    roles = ("id", "question", "gold", "gold_or_answer", "category", "group")
    found = columns.assign(document.path, list(given), document.options.columns, roles)
    cells = {role: given[name] for role, name in found.items()}
    asked = cells.get("question") or (
        next(iter(given.values())) if len(given) == 1 else dig(result, "prompt", "raw")
    )
    item = Item(
        id=values.text(cells.get("id")),
        question=values.text(asked),
        golds=values.texts(cells.get("gold", cells.get("gold_or_answer"))) or _asserted(result),
        category=values.text(cells.get("category")),
        group=values.text(cells.get("group")),
    )
    said = dig(result, "response", "output")
    answer = Answer("", None if said is None else values.text(said), _recorded(result))
    return Entry(Row(f"result {number}", result), item, answer)


def _asserted(result: dict[str, Any]) -> tuple[str, ...]:
    """What the first assertion about content expects. Several must all hold, so they are no aliases."""
    assertions = objects(dig(result, "testCase", "assert"))
    stating = [
        one for kinds in (_STATE_A_GOLD, _STATE_A_RULE) for one in assertions if one.get("type") in kinds
    ]
    return values.texts(dig(stating, 0, "value"))


def _recorded(result: dict[str, Any]) -> tuple[Outcome, ...]:
    graded = result.get("gradingResult")
    parts = objects(dig(graded, "componentResults"))
    grader_failed = any(
        dig(part, "metadata", "graderError") or _GRADER_FAILED.match(values.text(part.get("reason")))
        for part in (*parts, *objects([graded]))
    )
    if result.get("failureReason") == _CALL_FAILED or grader_failed or (result.get("error") and not graded):
        return ("unscored",)
    if dig(graded, "reason") == "No assertions":
        return ()
    return ("accept",) if result.get("success") else ("reject",)
