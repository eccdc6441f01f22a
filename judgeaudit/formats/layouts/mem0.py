"""Mem0's memory-benchmarks: `evaluations`, each judged at one or more retrieval cutoffs."""

import re
from dataclasses import replace

from judgeaudit.formats.files import UNREAD, Document, values
from judgeaudit.formats.files.values import dig
from judgeaudit.formats.layouts import table
from judgeaudit.formats.layouts.runs import Entry, Run, share, stated

NAME = "mem0"

_ANSWER_IN_REASON = "Generated answer:"


def recognises(document: Document) -> bool:
    return document.kind == "json" and bool(_cutoffs(document))


def runs(document: Document) -> list[Run]:
    """Each cutoff is a system of its own."""
    return [_run(document, cutoff) for cutoff in _cutoffs(document)]


def _cutoffs(document: Document) -> list[str]:
    inner = (name.split(".")[1] for name in document.table.columns if name.startswith("cutoff_results."))
    return list(dict.fromkeys(inner))


def _run(document: Document, cutoff: str) -> Run:
    prefix = f"cutoff_results.{cutoff}."

    def column(key: str) -> str:
        return prefix + key if document.has(prefix + key) else UNREAD

    verdict = column("judgment")
    score = column("score") if verdict == UNREAD or document.has("rubric") else UNREAD
    known = {"answer": column("generated_answer"), "verdict": verdict, "score": score, "system": UNREAD}
    run = table.runs_of(document, document.table, known)[0]
    overall = dig(document.top, "metrics_by_cutoff", cutoff, "overall")
    percent = dig(overall, "pass_rate" if dig(overall, "accuracy") is None else "accuracy")
    budget = re.fullmatch(r"top_(\d{1,9})", cutoff)
    return replace(
        run,
        entries=[_mended(entry, prefix) for entry in run.entries],
        columns={"answer": prefix + "reason", **run.columns},
        system=cutoff,
        stated_score=share(percent, 100),
        retrieval_budget=int(budget[1]) if budget else stated(document.top)["retrieval_budget"],
    )


def _mended(entry: Entry, prefix: str) -> Entry:
    """The harness scores a failed call as wrong, and one version keeps the answer only inside `reason`."""
    answer, cells = entry.answer, entry.row.cells
    reason = values.text(cells.get(prefix + "reason"))
    if answer.text is None and reason.startswith(_ANSWER_IN_REASON):
        answer = replace(answer, text=reason.removeprefix(_ANSWER_IN_REASON).strip())
    if cells.get(prefix + "error") or answer.recorded == ("unscored",):
        answer = replace(answer, recorded=("unscored",), score=None)
    return replace(entry, answer=answer)
