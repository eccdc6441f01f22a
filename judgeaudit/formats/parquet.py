"""Parquet files, through polars."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judgeaudit.errors import InputError
from judgeaudit.formats import json_file, limits, values
from judgeaudit.formats.nested import flatten
from judgeaudit.formats.rows import Changes, Row, Table, all_columns, table_of

if TYPE_CHECKING:
    import polars as pl


def read(path: Path, data: bytes) -> Table:
    frame = _frame(path, data)
    limits.check_size(path, int(frame.estimated_size()), limits.FILE_BYTES)
    records = frame.to_dicts()
    json_file.check_limits(str(path), records)
    return table_of(path, [Row(f"row {n + 1}", flatten(record), (n,)) for n, record in enumerate(records)])


def dump(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> bytes:
    import polars as pl

    return _bytes(pl.DataFrame([_series(name, [row[n] for row in rows]) for n, name in enumerate(columns)]))


def rewrite(table: Table, data: bytes, changes: Changes) -> bytes:
    """The file with some rows changed or dropped. Columns without a change keep their type."""
    frame = _frame(table.path, data)
    for name in all_columns(table, changes):
        if any(name in cells for cells in changes.values() if cells):
            column = [(changes.get(row.address) or {}).get(name, row.cells.get(name)) for row in table.rows]
            frame = frame.with_columns(_series(name, column))
    return _bytes(frame.filter([changes.get(row.address, {}) is not None for row in table.rows]))


def _frame(path: Path, data: bytes) -> "pl.DataFrame":
    import polars as pl

    try:
        return pl.read_parquet(io.BytesIO(data))
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise InputError(f"{path}: the Parquet data is cut off or damaged. Copy the file again.") from None


def _series(name: str, cells: list[Any]) -> "pl.Series":
    """A column of one type: lists if any cell is a list, and text if the cells differ in kind."""
    import polars as pl

    kinds = {type(cell) for cell in cells if cell is not None}
    if kinds & {list, tuple}:
        lists = [cell if isinstance(cell, list | tuple) else values.texts(cell) for cell in cells]
        return pl.Series(name, [list(map(values.text, cell)) for cell in lists], pl.List(pl.String))
    if kinds == {int, float}:
        return pl.Series(name, cells, pl.Float64)
    if len(kinds) == 1 and values.Number not in kinds:
        return pl.Series(name, cells)
    as_text = [cell if cell is None or isinstance(cell, str) else values.text(cell) for cell in cells]
    return pl.Series(name, as_text, pl.String)


def _bytes(frame: "pl.DataFrame") -> bytes:
    out = io.BytesIO()
    frame.write_parquet(out)
    return out.getvalue()
