"""A queue as a spreadsheet, out and back."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats import ReadOptions, read_rows, write_table
from judgeaudit.formats.files.values import text
from judgeaudit.review.queue import Queue, Said


def rows(queue: Queue[Any]) -> list[dict[str, str]]:
    """Every entry, with any decision filled in."""
    standing = queue.standing()
    filled = (queue.row(key, standing.get(key)) | {"key": key} for key in queue.keys)
    return [{column: row.get(column, "") for column in queue.columns} for row in filled]


def write(queue: Queue[Any], path: Path) -> None:
    """An existing file is replaced only if it is such a sheet, and holds no work that the store lacks."""
    if path.exists():
        try:
            unsaved, _ = _news(queue, str(path), read_rows(path))
        except InputError:
            raise InputError(
                f"{path}: exists, and is not a sheet that can be replaced. Name another."
            ) from None
        if unsaved:
            raise InputError(f"{path}: holds unsaved decisions. Read it with --import, or name another file.")
    write_table(rows(queue), path, queue.columns)


def read(queue: Queue[Any], sheet: Any, options: ReadOptions) -> str:
    """Save every filled row of a file or a frame, or none if one is at fault. Says what was read."""
    name, given = str(sheet) if isinstance(sheet, str | Path) else "the frame", read_rows(sheet, options)
    news, filled = _news(queue, name, given)
    queue.save(news)
    return (
        f"Read {name}: {len(news)} new, {filled - len(news)} saved before, {len(given) - filled} left blank."
    )


def _news(queue: Queue[Said], name: str, given: Sequence[Mapping[str, Any]]) -> tuple[dict[str, Said], int]:
    """The decisions that the store lacks, and how many rows are filled in."""
    news, filled, standing = {}, 0, queue.standing()
    first: dict[str, list[str]] = {}
    for number, raw in enumerate(given, 2):
        row = {column.strip().lower(): text(cell) for column, cell in raw.items()}
        if missing := [column for column in ("key", queue.to_fill[0]) if column not in row]:
            raise InputError(
                f"{name}: no `{missing[0]}` column. Give a sheet that this command wrote with -o."
            )
        decision = [row.get(column, "").lower() for column in queue.to_fill]
        if not any(decision):
            continue
        filled += 1
        try:
            if first.setdefault(row["key"], decision) != decision:
                raise InputError("an earlier row decides the same entry otherwise. Remove one.")
            key, said = queue.read(row, standing)
        except InputError as error:
            raise InputError(f"{name}, row {number} ({row.get('item_id') or row['key']}): {error}") from None
        if said is not None and said != standing.get(key):
            news[key] = said
    return news, filled
