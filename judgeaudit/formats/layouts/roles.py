"""Which column of a table of questions or answers plays which role, by its name and its cells."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from judgeaudit.formats.files import columns, nested, values
from judgeaudit.formats.files.rows import Rows, Several, parts
from judgeaudit.formats.files.values import dig
from judgeaudit.formats.layouts import choices, verdicts
from judgeaudit.options import DEFAULTS, ReadOptions

ITEM_ROLES = (
    "id", "question", "gold", "aliases", "category", "group", "evidence", "passage", "answerable",
    "unanswerable", "trap", "asked_on", "rubric", "choices", "wrong_answers", "explanation",
)  # fmt: skip
ANSWER_ROLES = ("answer", "verdict", "score", "human", "abstained", "confidence", "system")

MAY_BE_VERDICTS = ("label", "grade", "outcome")
_KEYS = (
    "answerkey", "key", "answeridx", "answerindex", "answerletter", "goldindex",
    "correctoption", "correctchoice", "correctindex", "cop", "label", "correct",
)  # fmt: skip
_UNFINISHED = ("ctx", "sentence", "goal")  # a text that the options complete
_WRONG_ANSWER = re.compile(r"(?:(?:wrong|incorrect)answer|distractor)\d+")
_JUDGE = re.compile(r"(?i)judge([\W_].*)?|result|evaluation|eval")
_LONGEST_SYSTEM_NAME = 80  # a longer cell under `system` is a system prompt


def find_columns(table: Rows, options: ReadOptions, known: Mapping[str, str]) -> dict[str, str]:
    """The user's choices win over a layout's, and those over the usual names.

    A bare `answer` is the gold beside a system's answer, and the system's beside a gold.
    Otherwise it is left under `gold_or_answer`, for the caller to settle.
    """
    given = {
        "gold" if role in columns.KEY_FORMS else role: name
        for role, asked in options.columns.items()
        if (name := table.find(asked))
    }
    known = {role: name for role, asked in known.items() if (name := table.find(asked))}
    chosen = {role: name for role, name in known.items() if name not in given.values()} | given
    chosen = _by_cells(table, chosen) | chosen
    taken = {name for column in chosen.values() for name in parts(column)}
    names = [name for name in table.columns if name not in taken and _could_play_a_role(table, name, options)]
    roles = [role for role in (*ITEM_ROLES, *ANSWER_ROLES, "gold_or_answer") if role not in chosen]
    found = {role: name for role, name in table.inherited.items() if role not in chosen}
    found |= columns.assign(table.path, names, {}, roles)
    found |= {role: name for role, name in chosen.items() if name != columns.UNREAD}
    if "gold_or_answer" in found and ("gold" in found) != ("answer" in found):
        found["answer" if "gold" in found else "gold"] = found.pop("gold_or_answer")
    if "answer" in chosen and "gold" in found:
        found.pop("gold_or_answer", None)
    if "verdict" not in found and "answer" in found:
        judges = [name for name in names if _JUDGE.fullmatch(name) and name not in found.values()]
        if len(judges := [name for name in judges if holds_verdicts(table, name, options, 1)]) == 1:
            found["verdict"] = judges[0]
    _use_shape(table, found)
    if "system" in found and "system" not in chosen and not _names_systems(table, found):
        del found["system"]
    return {role: name for role, name in found.items() if chosen.get(role) != columns.UNREAD}


def key_columns(table: Rows) -> list[str]:
    """The columns that may hold the key of a multiple-choice item, likeliest first."""
    ranked = [*columns.SPELLINGS["gold"], *columns.SPELLINGS["gold_or_answer"], *_KEYS]
    return [name for spelling in ranked for name in table.columns if columns.plain(name) == spelling]


def key_forms(table: Rows, found: Mapping[str, str], options: ReadOptions) -> list[choices.Form]:
    """The form in which the gold names an option, and any others that fit as well."""
    if stated := [form for form in choices.FORMS if table.find(options.columns.get(form, ""))]:
        return stated[:1]
    if not found.keys() >= {"gold", "choices"}:
        return ["key_letter"]
    forms, named = _forms(table, found["gold"], found["choices"])
    if found["choices"].endswith(str(len(parts(found["choices"])))) and "key_from_1" in forms:
        return ["key_from_1"]  # as the columns are numbered
    return forms if named else ["key_letter"]


def category(cell: Any) -> str:
    """SimpleQA's stands in an object that its `metadata` cell spells out."""
    record = values.unspelled(cell)
    if not isinstance(record, dict):
        return values.name(cell)
    return values.name(next((record[key] for key in ("category", "topic", "subject") if key in record), None))


def _by_cells(table: Rows, chosen: Mapping[str, str]) -> dict[str, str]:
    """The roles that a column's name alone does not give away."""
    found: dict[str, str] = {}
    first = table.rows[0].cells if table.rows else {}
    free = {name: first.get(name) for name in table.columns if name not in chosen.values()}
    if wrong := [name for name in free if _WRONG_ANSWER.fullmatch(columns.plain(name))]:
        found["wrong_answers"] = Several(wrong)
    if values.text_key(dig(values.unspelled(free.get("output")), 0)) == "answer":  # KILT's form, as in CLAPNQ
        found["gold"] = "output"
    if "category" not in columns.roles_among(free, {}) and values.text(free.get("metadata")).startswith("{"):
        found["category"] = "metadata" if category(free["metadata"]) else columns.UNREAD
    listed = (name for name in _called(free, "choices") if _offers(table, name))
    offered = chosen.get("choices") or next(listed, None) or choices.option_columns(table) or columns.UNREAD
    if offered == columns.UNREAD:
        return found | {"choices": offered}
    if "question" not in columns.roles_among(free, {}):
        found["question"] = next((name for name in _UNFINISHED if name in free), columns.UNREAD)
    if "gold" not in chosen:
        key = _key(table, offered, list(free), "answer" in chosen or bool(_called(free, "answer")))
        may_be_a_systems = key and _called([key], "gold_or_answer") and not _called(free, "gold")
        if not may_be_a_systems and (key or any(map(choices.marked, table.cells(offered)))):
            found["gold"] = key or offered
    return found | {"choices": offered}


def _offers(table: Rows, name: str) -> bool:
    return any(len(choices.options(cell)) > 1 for cell in table.cells(name))


def _called(names: Iterable[str], role: str) -> list[str]:
    return [name for name in names if columns.ROLES.get(columns.plain(name)) == role]


def _key(table: Rows, options: str, free: list[str], has_answers: bool) -> str | None:
    """The first column that mostly names an option. MMLU-Redux's `correct_answer` is mostly empty."""
    keys = [name for name in key_columns(table) if name in free and name not in parts(options)]
    if has_answers:  # beside which 0 and 1 are verdicts
        judged = [name for name in _called(keys, "verdict") if holds_verdicts(table, name, DEFAULTS, 1)]
        keys = [name for name in keys if name not in judged]
    offering = sum(map(bool, map(choices.options, table.cells(options))))
    return next((name for name in keys if 2 * _forms(table, name, options)[1] > offering), None)


def _forms(table: Rows, key: str, column: str) -> tuple[list[choices.Form], int]:
    keys = (dig(values.texts(cell), 0) or "" for cell in table.cells(key))
    return choices.likeliest(list(zip(keys, map(choices.options, table.cells(column)), strict=True)))


def holds_verdicts(table: Rows, name: str, options: ReadOptions, share: float = 0.5) -> bool:
    filled = [cell for cell in table.cells(name) if values.text(cell)]
    return sum(map(verdicts.wording(filled, options.verdicts).knows, filled)) >= share * max(len(filled), 1)


def _could_play_a_role(table: Rows, name: str, options: ReadOptions) -> bool:
    if name.startswith("("):
        return False
    if columns.plain(name.rpartition(".")[2]) in MAY_BE_VERDICTS:
        return holds_verdicts(table, name, options)
    if columns.ROLES.get(columns.plain(name)) == "passage":
        return any(table.cells(name))
    if "." in name and columns.roles_among([name], {}) & {"question", "answer"}:
        return any(isinstance(cell, str) for cell in table.cells(name))  # not `usage.output`, a token count
    return True


def _use_shape(table: Rows, found: dict[str, str]) -> None:
    """Takes ids, systems and groups from the shape of the file where no column gives them."""
    if nested.KEY in table.columns:
        found.setdefault("id", nested.KEY)
    if "id" not in found and columns.plain(found.get("group", "")) == "sampleid":
        samples = set(map(values.text, table.cells(found["group"])))
        if len(samples) == len(table.rows) or "question" not in found:
            found["id"] = found.pop("group")
    if nested.PART in table.columns:
        role = "system" if _repeats_items(table, found) else "group"
        if len(set(map(values.text, table.cells(found.get(role))))) <= 1:
            found[role] = nested.PART


def _repeats_items(table: Rows, found: Mapping[str, str]) -> bool:
    """Whether the rows go over the same items again, as those of several systems do."""
    telling = [table.cells(found[role]) for role in ("id", "question", "gold", "group") if role in found]
    distinct = {tuple(map(values.text, cells)) for cells in zip(*telling, strict=True)}
    return len(distinct) <= len(table.rows) * 3 / 4


def _names_systems(table: Rows, found: Mapping[str, str]) -> bool:
    """A `model` column may only say which model one system called for each question."""
    if any(len(values.text(cell)) > _LONGEST_SYSTEM_NAME for cell in table.cells(found["system"])):
        return False
    return _repeats_items(table, found) or (columns.plain(found["system"]) == "system" and "id" in found)
