"""Says how a file was read, so that a misreading is seen at once."""

from collections.abc import Iterator, Mapping, Sequence

from judgeaudit.formats.files.columns import brief
from judgeaudit.formats.files.document import Document
from judgeaudit.formats.files.rows import Rows
from judgeaudit.records import Corpus, Results


def say_read(
    document: Document,
    layout: str,
    counts: str,
    columns: Mapping[str, str],
    table: Rows | None = None,
    doubts: Sequence[str] = (),
) -> None:
    """`columns` gives each role's column. `table` has all the columns that `--column` could have named."""
    encoding = "" if document.encoding.startswith("utf-8") else f", {document.encoding}"
    roles = ", ".join(f"{role} {name}" for role, name in columns.items())
    absent = [f"{role}={name}" for role, name in document.chosen.items() if not (table and table.find(name))]
    document.chosen.matched.update(
        role for role, name in document.chosen.items() if table and table.find(name)
    )
    say = document.options.progress.say
    say(
        f"Read {document.path.name} ({layout}{encoding}): {counts}."
        + (f" Columns: {roles}." if roles else "")
        + (f" It has no column for --column {', '.join(absent)}." if absent else "")
    )
    for doubt in doubts:
        say(f"Warning: {doubt}")


def named(columns: Mapping[str, str], *roles: str) -> dict[str, str]:
    """The columns of these roles, as a message shows them."""
    return {role: brief(columns[role]) for role in roles if role in columns}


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
        **dict(_answers(item.id, results)),
    }
    lines = (f"{name}: {text}".replace("\n", "\n    ") for name, text in fields.items() if text)
    return "\n  ".join([f"One item of {corpus.name}, as it was read:", *lines])


def _answers(id: str, results: Sequence[Results]) -> Iterator[tuple[str, str]]:
    for system in results:
        for answer in (answer for answer in system.answers if answer.item_id == id):
            yield f"answer of {system.system}", answer.text or ""
            yield f"verdict on {system.system}", ", ".join(answer.recorded)
            yield f"label on {system.system}", {True: "correct", False: "wrong", None: ""}[answer.human]
