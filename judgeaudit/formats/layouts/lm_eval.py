"""lm-evaluation-harness's samples. Each filter scores the same replies again, and is a system of its own."""

import re
from functools import partial
from typing import Any

from judgeaudit.formats.files import Document, columns, values
from judgeaudit.formats.files.values import dig
from judgeaudit.formats.layouts import choices, table
from judgeaudit.formats.layouts.runs import Run

NAME = "lm-eval"

_OF_THE_DOC = ("question", "category", "passage", "choices")
_USUAL_METRICS = ("exact_match", "acc", "acc_norm", "f1")  # older logs do not list theirs
_SHARE = re.compile(r"(?i)0(\.\d+)?|1(\.0+)?|true|false")
_LIKELIHOOD = re.compile(r"-?(inf|\d+\.?\d*(e-?\d+)?)")


def recognises(document: Document) -> bool:
    return document.has("doc_id", "target", "filtered_resps")


def runs(document: Document) -> list[Run]:
    given = document.table
    listed = values.texts(given.rows[0].cell("metrics")) or _USUAL_METRICS
    metrics = [name for name in listed if _holds_shares(given.cells(name))]
    metric = table.chosen_metric(document, given, metrics)
    own = [name.removeprefix("doc.") for name in given.columns if name.startswith("doc.")]
    known = {role: f"doc.{name}" for role, name in columns.assign(given.path, own, {}, _OF_THE_DOC).items()}
    known = {"question": "prompt", **known, "id": "doc_id", "gold": "target", "answer": "resps"}
    rows = given.mended(partial(_cells, per_character=metric == "acc_norm"))
    if any(offered := rows.cells("continuations")):
        if any(len(option) > len("(A)") for options in offered for option in options or ()):
            known["choices"] = "continuations"
        elif "choices" not in known:
            known["choices"] = choices.option_columns(rows, "doc.") or "continuations"
        if "gold" not in document.chosen:
            document = document.with_columns({"key_from_0": "target"})
    return table.runs_by_metric(document, rows, known | {"system": "filter"}, metric, metrics)


def _holds_shares(cells: list[Any]) -> bool:
    """Not so a perplexity, or the pairs of texts that BLEU keeps."""
    return 2 * sum(bool(_SHARE.fullmatch(str(cell))) for cell in cells) > len(cells)


def _cells(cells: dict[str, Any], per_character: bool) -> dict[str, Any]:
    """Where the model only scored each option, its answer is the likeliest, as the metric reckons that."""
    names = sorted((name for name in cells if name.endswith(".arg_0")), key=lambda name: (len(name), name))
    requests = cells.get("arguments") or [[cells[name], cells.get(f"{name[:-1]}1")] for name in names]
    prompt = {"prompt": dig(values.texts(dig(requests, 0, 0)), 0)}
    replies, kept = cells.get("resps"), cells.get("filtered_resps")
    if not isinstance(dig(replies, 0, 0), list):
        return prompt | {"resps": kept if dig(replies, 0, 1) else replies}  # a vote among several replies
    # Mutual information adds requests with no prompt.
    options = [values.text(dig(request, 1)) for request in requests if dig(request, 0)]
    likelihoods = [values.text(dig(kept, index, 0)) for index in range(len(options))]
    if len(set(options)) < 2 or not all(map(_LIKELIHOOD.fullmatch, likelihoods)):
        return prompt | {"resps": None}
    scores = [
        float(likelihood) / (max(len(option), 1) if per_character else 1)
        for likelihood, option in zip(likelihoods, options, strict=True)
    ]
    return prompt | {"continuations": options, "resps": options[scores.index(max(scores))]}
