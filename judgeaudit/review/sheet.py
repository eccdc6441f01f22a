"""A queue as a spreadsheet, out and back."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from judgeaudit.errors import InputError
from judgeaudit.formats import ReadOptions, read_rows, write_table
from judgeaudit.formats.files.values import text
from judgeaudit.review.queue import Queue

if TYPE_CHECKING:
    import polars as pl


def frame(queue: Queue) -> pl.DataFrame:
    import polars as pl

    return pl.DataFrame(queue.rows(), schema=dict.fromkeys(queue.columns, pl.String))


def write(queue: Queue, path: Path) -> None:
    """An existing file is replaced only if it is such a sheet, and holds no work that the store lacks."""
    if path.exists():
        try:
            unsaved = queue.take(_filled(queue, str(path), read_rows(path)), save=False)
        except InputError:
            raise InputError(
                f"{path}: exists, and is not a sheet that can be replaced. Name another."
            ) from None
        if unsaved:
            raise InputError(f"{path}: holds unsaved decisions. Read it with --import, or name another file.")
    write_table(queue.rows(), path, queue.columns)


def read(queue: Queue, sheet: str | Path | pl.DataFrame, options: ReadOptions) -> str:
    """Save every filled row, or none if one is at fault. Returns a sentence on what was read."""
    if isinstance(sheet, str | Path):
        name, rows = str(sheet), read_rows(sheet, options)
    else:
        name, rows = "the frame", sheet.to_dicts()
    filled = _filled(queue, name, rows)
    news = queue.take(filled, save=True)
    return (
        f"Read {name}: {news} new, {len(filled) - news} saved before, {len(rows) - len(filled)} left blank."
    )


def _filled(queue: Queue, name: str, rows: list[dict[str, Any]]) -> dict[str, dict[str, str]]:
    """The rows that hold a decision, as text, by their place."""
    filled: dict[str, dict[str, str]] = {}
    first: dict[str, dict[str, str]] = {}
    for number, raw in enumerate(rows, 2):
        row = {column.strip().lower(): text(cell) for column, cell in raw.items()}
        if missing := [column for column in ("key", queue.to_fill[0]) if column not in row]:
            raise InputError(
                f"{name}: no `{missing[0]}` column. Give a sheet that this command wrote with -o."
            )
        if not any(_decision(queue, row)):
            continue
        place = f"{name}, row {number} ({row.get('item_id') or row['key']})"
        if _decision(queue, first.setdefault(row["key"], row)) != _decision(queue, row):
            raise InputError(f"{place}: an earlier row decides the same entry otherwise. Remove one.")
        filled[place] = row
    return filled


def _decision(queue: Queue, row: dict[str, str]) -> list[str]:
    return [row.get(column, "").lower() for column in queue.to_fill]
