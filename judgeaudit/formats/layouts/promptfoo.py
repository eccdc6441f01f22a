"""promptfoo's JSON output. Each pair of provider and prompt is a system."""

import re
from dataclasses import replace
from typing import Any

from judgeaudit.formats.files import Document, Row, columns, table_of, values
from judgeaudit.formats.files.values import dig, objects
from judgeaudit.formats.layouts import table
from judgeaudit.formats.layouts.roles import ANSWER_ROLES
from judgeaudit.formats.layouts.runs import Run, model_name
from judgeaudit.records import Outcome

NAME = "promptfoo"

_CALL_FAILED = 2  # a `failureReason`; a failed assertion is 1, and sets `error` too
_GRADER_FAILED = re.compile(
    r"Could not (?:extract JSON|parse)|API (?:call )?error|Error parsing|No output$"
    r"|Model grader produced a malformed|Factuality checker output did not match|Invalid category value"
)
_STATE_A_GOLD = ("equals", "contains", "icontains", "similar", "factuality", "model-graded-factuality")
_STATE_A_RULE = ("llm-rubric", "model-graded-closedqa", "regex")


def recognises(document: Document) -> bool:
    first = dig(_results(document), 0)
    return isinstance(first, dict) and {"success", "provider", "vars"} <= first.keys()


def runs(document: Document) -> list[Run]:
    results = _results(document)
    names = _system_names(results)
    rows = [
        Row(document.path, f"result {n}", _cells(document, result) | {"system": names[_system(result)]})
        for n, result in enumerate(results, 1)
    ]
    known = dict.fromkeys(ANSWER_ROLES, columns.UNREAD) | {"answer": "response.output", "verdict": "success"}
    judge = dig(document.top, "config", "defaultTest", "options", "provider")
    found = table.runs_of(document, table_of(document.path, rows), known | {"system": "system"})
    return [_with_headline(run, judge) for run in found]


def _with_headline(run: Run, judge: Any) -> Run:
    passed = sum(entry.answer.recorded == ("accept",) for entry in run.entries) / len(run.entries)
    shown = {**run.columns, "system": "provider"}
    return replace(run, columns=shown, stated_score=passed, judge_model=model_name(judge))


def _results(document: Document) -> list[dict[str, Any]]:
    return objects(dig(document.top, "results", "results") or document.top.get("results"))


def _system(result: dict[str, Any]) -> tuple[str, str, str]:
    provider = values.text(dig(result, "provider", "label") or dig(result, "provider", "id"))
    prompt = values.text(result.get("promptId") or dig(result, "prompt", "label"))
    return provider, prompt, values.text(result.get("promptIdx")).zfill(9)


def _system_names(results: list[dict[str, Any]]) -> dict[tuple[str, str, str], str]:
    """One provider may be listed twice with other settings, which only `promptIdx` tells apart."""
    systems = list(dict.fromkeys(map(_system, results)))
    prompts, names = list(dict.fromkeys(prompt for _, prompt, _ in systems)), {}
    for system in systems:
        twins = sorted(other for other in systems if other[:2] == system[:2])
        names[system] = (
            system[0]
            + (f"/prompt-{prompts.index(system[1]) + 1}" if len(prompts) > 1 else "")
            + (f"/config-{twins.index(system) + 1}" if len(twins) > 1 else "")
        )
    return names


def _cells(document: Document, result: dict[str, Any]) -> dict[str, Any]:
    """The test's variables, with a question and a gold from elsewhere if they name none."""
    cells = dict(result["vars"]) if isinstance(result.get("vars"), dict) else {}
    roles = ("question", "gold", "gold_or_answer")
    found = columns.assign(document.path, list(cells), document.chosen, roles)
    if "question" not in found:
        cells["prompt"] = next(iter(cells.values())) if len(cells) == 1 else dig(result, "prompt", "raw")
    gold = found.get("gold") or found.get("gold_or_answer") or "expected"
    cells[gold] = list(values.texts(cells.get(gold)) or _asserted(result))
    return cells | {"response.output": dig(result, "response", "output"), "success": list(_recorded(result))}


def _asserted(result: dict[str, Any]) -> tuple[str, ...]:
    """What the first assertion about content expects. Several must all hold, so they are no aliases."""
    assertions = objects(dig(result, "testCase", "assert"))
    stating = [
        one for kinds in (_STATE_A_GOLD, _STATE_A_RULE) for one in assertions if one.get("type") in kinds
    ]
    graded = objects(dig(result, "gradingResult", "componentResults"))
    own = [part for part in graded if part.get("assertion") in stating[:1]]
    if rendered := dig(own, 0, "metadata", "renderedAssertionValue"):
        return values.texts(rendered)
    return tuple(  # a failed call has no grading, so the template is filled in here
        re.sub(r"\{\{\s*(\w+)\s*\}\}", lambda slot: values.text(dig(result, "vars", slot[1])), gold)
        for gold in values.texts(dig(stating, 0, "value"))
    )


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
