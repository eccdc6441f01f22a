"""Tables that are held in memory, and Parquet files, which polars makes such tables of."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from judgeaudit.errors import InputError
from judgeaudit.formats.files import json_file, limits, nested, values
from judgeaudit.formats.files.rows import Changes, Row, Rows, table_of
from judgeaudit.formats.files.text import File

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True, eq=False, repr=False)
class Frame:
    """A polars or pandas frame, a Hugging Face dataset, or what `json.load` gives."""

    given: Any
    name: str = ""

    @cached_property
    def saved(self) -> bytes:
        """The content as JSON."""
        if not is_frame(self.given) and not isinstance(self.given, Mapping | list | tuple):
            raise InputError(
                f"A value of type {type(self.given).__name__} cannot be read. "
                "Give a path, a polars or pandas frame, a Hugging Face dataset or a list of dicts."
            )
        if isinstance(self.given, Mapping) and self.given and all(map(_library, self.given.values())):
            raise InputError(f"The data has the parts {', '.join(map(str, self.given))}. Give one of them.")
        return json_file.dump(_plain(self.given)).encode()


def is_frame(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return bool(value) and isinstance(value[0], Mapping)
    return _library(value) is not None


def _library(value: Any) -> str | None:
    """Tells a frame by its type's home, so that no library is imported to ask."""
    for kind in type(value).__mro__:
        if kind.__name__ in ("DataFrame", "LazyFrame", "Dataset", "IterableDataset"):
            return kind.__module__.partition(".")[0]
    return None


def _records(frame: Any) -> list[Any]:
    """Single precision goes by way of text, so that 3.14 stays 3.14."""
    match _library(frame):
        case "polars":
            import polars as pl

            exact = pl.col(pl.Float32).cast(pl.String).cast(pl.Float64)
            return list(frame.lazy().with_columns(exact).collect().to_dicts())
        case "pandas":
            frame = frame.reset_index(drop=not any(frame.index.names))
            single = frame.select_dtypes("float32").columns
            frame = frame.astype(dict.fromkeys(single, str)).astype(dict.fromkeys(single, float))
            return list(frame.astype(object).where(frame.notna(), None).to_dict("records"))
    return list(frame)


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return int(value) if value.is_integer() else float(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(cell) for key, cell in value.items()}
    if isinstance(value, list | tuple) or _library(value):
        return [_plain(cell) for cell in _records(value)]
    return _plain(value.tolist()) if hasattr(value, "tolist") else values.text(value)


def read_parquet(file: File) -> Rows:
    frame = _frame(file)
    limits.check_size(file.path, int(frame.estimated_size()), limits.FILE_BYTES)
    records = _records(frame)
    json_file.check_limits(str(file.path), records)
    rows = [Row(file.path, f"row {n + 1}", nested.flatten(record), (n,)) for n, record in enumerate(records)]
    return table_of(file.path, rows) if rows else Rows(file.path, tuple(frame.columns), [])


def to_parquet(columns: Sequence[str], records: Sequence[Mapping[str, Any]]) -> bytes:
    import polars as pl

    return _bytes(pl.DataFrame([_series(name, records) for name in columns]))


def rewrite(file: File, table: Rows, changes: Changes) -> bytes:
    """The Parquet file with some rows changed or dropped. Columns without a change keep their type."""
    frame = _frame(file)
    records, changed = _records(frame), dict[str, None]()
    for (index,), cells in changes.items():
        for name, cell in (cells or {}).items():
            steps = nested.steps_to(records[index], name)
            values.dig(records[index], *steps[:-1])[steps[-1]] = cell
            changed[steps[0]] = None
    frame = frame.with_columns(_series(name, records) for name in changed)
    return _bytes(frame.filter([changes.get(row.address, {}) is not None for row in table.rows]))


def _frame(file: File) -> "pl.DataFrame":
    import polars as pl

    try:
        return pl.read_parquet(file.data)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise file.damaged("the Parquet data") from None


def _series(name: str, records: Sequence[Mapping[str, Any]]) -> "pl.Series":
    """A column of one type: lists if any cell is a list, and text if the cells differ in kind."""
    import polars as pl

    cells: list[Any] = [record.get(name) for record in records]
    kinds = {type(cell) for cell in cells if cell is not None}
    if kinds & {list, tuple} and kinds - {list, tuple}:
        cells = [list(cell if isinstance(cell, list | tuple) else values.texts(cell)) for cell in cells]
    elif (len(kinds) > 1 and not kinds <= {int, float, list, tuple}) or values.Number in kinds:
        cells = [cell if cell is None or isinstance(cell, str) else values.text(cell) for cell in cells]
    return pl.DataFrame([{name: cell} for cell in cells] or {name: []}, infer_schema_length=None)[name]


def _bytes(frame: "pl.DataFrame") -> bytes:
    out = io.BytesIO()
    frame.write_parquet(out)
    return out.getvalue()
