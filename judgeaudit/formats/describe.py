"""Says how a file was read, so that a misreading is seen at once."""

import re
from collections.abc import Mapping, Sequence

from judgeaudit.formats.files import UNREAD, Document, Rows, brief
from judgeaudit.progress import Progress
from judgeaudit.records import Corpus, Results

_TELLING = ("gold", "answer", "verdict", "score", "human")
_BEYOND_ASCII = re.compile(r"\w{0,12}[^\x00-\x7f]{1,12}\w{0,12}")


def say_read(
    document: Document,
    layout: str,
    counts: str,
    columns: Mapping[str, str],
    table: Rows | None = None,
    doubts: Sequence[str] = (),
) -> None:
    """`columns` gives each role's column. `table` has all the columns that `--column` could have named."""
    encoding = document.encoding if document.kind in ("json", "delimited") else "utf-8"
    how = layout if encoding.startswith("utf-8") else f"{layout}, {encoding}"
    if table and encoding == "cp1252" and (word := _BEYOND_ASCII.search(document.text)):
        how += f", which gives {brief(word[0])}"  # another code page would pass for this one
    roles = ", ".join(f"{role} {name}" for role, name in columns.items())
    matched = {
        role for role, name in document.chosen.items() if name == UNREAD or (table and table.find(name))
    }
    absent = [f"{role}={name}" for role, name in document.chosen.items() if role not in matched]
    document.chosen.matched |= matched
    say = document.options.progress.say
    say(
        f"Read {document.path.name} ({how}): {counts}."
        + (f" Columns: {roles}." if roles else "")
        + (f" It has no column for --column {', '.join(absent)}." if absent else "")
    )
    for doubt in doubts:
        say(f"Warning: {document.path.name}: {doubt}")


class Gathered:
    """Holds back what is said of several files, so that those read alike share one line."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._files: dict[str, list[str]] = {}

    def step(self, label: str, done: int, total: int) -> None:
        self._progress.step(label, done, total)

    def say(self, message: str) -> None:
        if read := re.fullmatch(r"Read (.+?)( \([^(]*\): .*)", message):
            self._files.setdefault(read[2], []).append(read[1])
        else:
            self._progress.say(message)

    def release(self) -> None:
        for how, (first, *others) in self._files.items():
            more = others[0] if len(others) == 1 else f"{len(others)} more files"
            each = how.replace("): ", "): in each, ", 1)
            self._progress.say(f"Read {first} and {more}{each}" if others else f"Read {first}{how}")


def named(columns: Mapping[str, str], *roles: str) -> dict[str, str]:
    """The columns of these roles, as a message shows them, but for minor ones that bear our own name."""
    found = {role: columns[role] for role in roles if role in columns}
    return {
        role: brief(name) for role, name in found.items() if role in _TELLING or name not in (role, "item_id")
    }


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def describe_item(corpus: Corpus, results: Sequence[Results] = ()) -> str:
    """One item as it was read, with each system's answer to it."""
    answered = {answer.item_id for system in results[:1] for answer in system.answers}
    item = max(corpus.items, key=lambda one: (one.id in answered, one.answerable))
    fields = {
        "id": item.id,
        "question": item.shown_question,
        "gold": item.shown_gold,
        "answerable": "yes" if item.answerable else "no",
        "category": item.category,
        "group": item.group if item.group != item.id else "",
        "asked on": str(item.asked_on or ""),
        "trap": item.trap,
        "wrong answers": "\n".join(item.wrong_answers),
        "rubric": "\n".join(item.rubric),
        "cites": ", ".join(item.evidence),
        "evidence": corpus.evidence_text(item),
    }
    for system in results:
        for answer in (answer for answer in system.answers if answer.item_id == item.id):
            fields[f"answer of {system.system}"] = answer.text or ""
            fields[f"verdict on {system.system}"] = ", ".join(answer.recorded)
            fields[f"label on {system.system}"] = {True: "correct", False: "wrong", None: ""}[answer.human]
    lines = (f"{name}: {text}".replace("\n", "\n    ") for name, text in fields.items() if text)
    return "\n  ".join([f"One item of {corpus.name}, as it was read:", *lines])
