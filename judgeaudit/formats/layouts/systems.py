"""A table with a column, or a few, for each system."""

import re
from collections import defaultdict
from collections.abc import Mapping

from judgeaudit.formats.files import columns, values
from judgeaudit.formats.files.rows import Rows, Several, parts
from judgeaudit.formats.layouts import roles
from judgeaudit.options import ReadOptions

_ONLY_ANSWERS = ("response", "prediction", "pred", "output", "completion", "generation", "hypothesis")
_WORDS = {
    "answer": (*_ONLY_ANSWERS, "answer", "solution"),
    "verdict": ("is_correct", "correct", "verdict", "judgment", "llm_score", "label", "judge", "grade"),
    "score": ("score",),
    "human": ("human",),
    "abstained": ("abstained",),
    "confidence": ("confidence",),
}
NO_SYSTEM = re.compile(
    r"(?i)(?<![a-z])(gold(en)?|ideal|expected|ref(erence)?|target|true|(in)?correct|wrong|best|judge|grader"
    r"|usage|tokens?|id|index|type|format|time(stamp)?|date|latency|cost|length|error|reason|rationale"
    r"|comments?|remarks?|status|metadata|column|unnamed)(?![a-z])"
)
"""Words that show a column not to be a system's."""


def by_column(table: Rows, options: ReadOptions, known: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """Each system's columns by role. Empty for a table that has one column of answers."""
    chosen = {**known, **{role: name for role, name in options.columns.items() if table.find(name)}}
    named = _by_name(table, options, chosen)
    for role in ("answer", "verdict"):
        column = table.find(chosen.get(role, ""))
        if isinstance(column, Several) and (role == "answer" or chosen.get("answer") == columns.UNREAD):
            whose = {own["answer"]: own for own in named.values()}
            return {name: _alone(whose.get(name, {role: name}), chosen) for name in column.names}
    plain = columns.roles_among((name for name in table.columns if "." not in name), {})
    if "answer" in chosen or "answer" in plain or plain >= {"gold", "gold_or_answer"}:
        return {}
    # `x_answer` is a system's only beside its verdict, since a corpus may have several kinds of answer.
    sure = {
        system: own
        for system, own in named.items()
        if len(own) > 1 or own["answer"].lower().endswith(_ONLY_ANSWERS)
    }
    if len(sure) == 1:
        return {system: {**own, **chosen} for system, own in sure.items()}
    return {system: _alone(own, chosen) for system, own in sure.items()}


def _alone(own: Mapping[str, str], chosen: Mapping[str, str]) -> dict[str, str]:
    """Another system's verdicts are not this one's."""
    return {role: own.get(role, columns.UNREAD) if chosen.get(role) != "-" else "-" for role in _WORDS}


def _by_name(table: Rows, options: ReadOptions, chosen: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """Columns that are named as `gpt_response`, `gpt.is_correct` or `judge_gpt` are."""
    taken = {name for role, asked in chosen.items() if role != "answer" for name in parts(asked)}
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for name in table.columns:
        if name in taken or columns.plain(name) in columns.ROLES or not (split := _split(name)):
            continue
        role, system = split
        is_vague = role == "verdict" and re.search("(?i)label|judge|grade", name)
        is_filled = any(map(values.text, table.cells(name)))
        if is_filled and (not is_vague or roles.holds_verdicts(table, name, options)):
            found[system].setdefault(role, name)
    for system, own in found.items():  # `gpt` holds the answers beside `gpt correct`
        if "verdict" in own and system in table.columns and not columns.roles_among([system], chosen):
            own.setdefault("answer", system)
    return {system: own for system, own in found.items() if "answer" in own}


def _split(name: str) -> tuple[str, str] | None:
    for pattern in (r"(.+?)[ _.:/-]+(?:{})", r"(?:{})s?[ _.:/-]+[(\[]?(.+?)[)\]]?"):
        for role, words in _WORDS.items():
            split = re.fullmatch(pattern.format("|".join(words)), name, re.IGNORECASE)
            if split and not NO_SYSTEM.search(split[1]):
                return role, split[1]
    return None
