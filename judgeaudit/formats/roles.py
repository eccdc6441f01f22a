"""Which column of a table of questions or answers plays which role, by its name and its cells."""

from collections.abc import Mapping

from judgeaudit.formats import columns, nested, values
from judgeaudit.formats.rows import Table

ITEM_ROLES = (
    "id", "question", "gold", "aliases", "category", "group", "evidence",
    "passage", "answerable", "unanswerable", "trap", "asked_on", "rubric",
)  # fmt: skip
ANSWER_ROLES = ("answer", "verdict", "score", "human", "abstained", "confidence", "system")

_MAY_BE_VERDICTS = ("label", "grade", "outcome")
_LONGEST_SYSTEM_NAME = 80  # a longer cell under `system` is a system prompt


def find_columns(table: Table, asked: Mapping[str, str], known: Mapping[str, str]) -> dict[str, str]:
    """The user's choices win over a layout's, and those over the usual names.

    A bare `answer` is the gold beside a system's answer, and the system's beside a gold.
    Otherwise it is left under `gold_or_answer`, for the caller to settle.
    """
    unused = columns.unused(table.columns, asked)
    given = {role: name for role, name in asked.items() if role not in unused}
    chosen = {role: name for role, name in known.items() if name not in given.values()} | given
    names = [name for name in table.columns if name in chosen.values() or _could_play_a_role(table, name)]
    found = columns.assign(table.path, names, chosen, (*ITEM_ROLES, *ANSWER_ROLES, "gold_or_answer"))
    found = {role: name for role, name in table.inherited.items() if role not in chosen} | found
    if "gold_or_answer" in found and ("gold" in found) != ("answer" in found):
        found["answer" if "gold" in found else "gold"] = found.pop("gold_or_answer")
    if "answer" in chosen and "gold" in found:
        found.pop("gold_or_answer", None)
    _use_shape(table, found)
    if "system" in found and "system" not in chosen and not _names_systems(table, found):
        del found["system"]
    return {role: name for role, name in found.items() if chosen.get(role) != columns.UNREAD}


def unused_notes(table: Table, asked: Mapping[str, str], roles: tuple[str, ...]) -> list[str]:
    """One `--column` serves every input file, so one that fits another file is no error here."""
    unused = columns.unused(table.columns, asked)
    return [
        f"--column {role}={asked[role]} names no column of this file." for role in unused if role in roles
    ]


def _could_play_a_role(table: Table, name: str) -> bool:
    if name.startswith("("):
        return False
    if columns.plain(name.rpartition(".")[2]) in _MAY_BE_VERDICTS:
        filled = [cell for cell in table.cells(name) if values.text(cell)]
        return 2 * sum(map(values.is_verdict, filled)) >= len(filled)
    if "." in name and columns.roles_among([name], {}) & {"question", "answer"}:
        return any(isinstance(cell, str) for cell in table.cells(name))  # not `usage.output`, a token count
    return True


def _use_shape(table: Table, found: dict[str, str]) -> None:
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


def _repeats_items(table: Table, found: Mapping[str, str]) -> bool:
    """Whether the rows go over the same items again, as those of several systems do."""
    telling = [table.cells(found[role]) for role in ("id", "question", "gold", "group") if role in found]
    distinct = {tuple(map(values.text, cells)) for cells in zip(*telling, strict=True)}
    return len(distinct) <= len(table.rows) * 3 / 4


def _names_systems(table: Table, found: Mapping[str, str]) -> bool:
    """A `model` column may only say which model one system called for each question."""
    if any(len(values.text(cell)) > _LONGEST_SYSTEM_NAME for cell in table.cells(found["system"])):
        return False
    return _repeats_items(table, found) or (columns.plain(found["system"]) == "system" and "id" in found)
