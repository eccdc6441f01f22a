"""A file's content as rows that know their place, whatever kind of file it was."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any, TypeVar

from judgeaudit.errors import InputError
from judgeaudit.formats.columns import brief, plain, roles_among
from judgeaudit.formats.values import BadValue, text

T = TypeVar("T")

Address = tuple[str | int, ...]
"""The keys and indexes that lead to a JSON record, or the index of a row in its file."""

Changes = Mapping[Address, Mapping[str, Any] | None]
"""New cells for some rows. None drops the row."""

HEADER_WITHIN = 50  # rows


@dataclass(slots=True)
class Row:
    place: str
    cells: dict[str, Any]
    address: Address = ()


@dataclass(frozen=True)
class Table:
    path: Path
    columns: tuple[str, ...]
    rows: list[Row]
    notes: tuple[str, ...] = ()
    header: int = 0  # the index of the header in a sheet or a delimited file
    inherited: Mapping[str, str] = field(
        default_factory=dict
    )  # role to column, for cells from around a record

    def cells(self, column: str | None) -> list[Any]:
        return [] if column is None else [row.cells.get(column) for row in self.rows]

    def error(self, row: Row, problem: str) -> InputError:
        return InputError(f"{self.path}, {row.place}: {problem}")

    def read(self, row: Row, column: str | None, parse: Callable[[Any], T]) -> T | None:
        """One cell through one of the parsers in `values`; None where there is no such column."""
        if column is None:
            return None
        try:
            return parse(row.cells.get(column))
        except BadValue as wanted:
            raise self.error(
                row,
                f"{brief(text(row.cells[column]))} under {brief(column)} is not {wanted}. "
                "Mend it, or use --column to pick another column or `-` for none.",
            ) from None


def table_of(path: Path, rows: list[Row]) -> Table:
    """A table whose columns are all those that any row has."""
    return Table(path, tuple(dict.fromkeys(name for row in rows for name in row.cells)), rows)


def find_header(grid: Sequence[Sequence[Any]], chosen: Mapping[str, str]) -> tuple[int, int]:
    """The header's index below any title rows, and how many of its names are known to us.

    It is the first row that names an id or a question and one more column, else the first of full width.
    """
    top = [[name for cell in cells if (name := text(cell)[:200])] for cells in grid[:HEADER_WITHIN]]
    roles = [roles_among(names, chosen) for names in top]
    widths = Counter(len(names) for names in top if names)
    usual = max(widths, key=lambda width: (widths[width], width), default=0)
    named = [index for index, known in enumerate(roles) if len(known) >= 2 and known & {"id", "question"}]
    # pandas leaves the name of its index blank, so a header of known names may be one short.
    blank = [bool(known and not text(cells[0])) for known, cells in zip(roles, grid, strict=False)]
    full = [index for index, names in enumerate(top) if len(names) + blank[index] >= usual]
    index = (named or full or [0])[0]
    return index, len(roles[index]) if top else 0


def from_grid(
    path: Path, grid: Sequence[Sequence[Any]], places: Sequence[str], chosen: Mapping[str, str]
) -> Table:
    """The table in a sheet or a delimited file. Only empty rows go without a note."""
    if not grid:
        return Table(path, (), [])
    start, _ = find_header(grid, chosen)
    columns = _column_names(f"{path}, {places[start]}", grid[start])
    rows, headers = [], 0
    for index in range(start + 1, len(grid)):
        cells = grid[index]
        if cells == grid[start]:
            headers += 1
        elif _filled(cells := cells[: len(columns)]):
            rows.append(Row(places[index], dict(zip_longest(columns, cells, fillvalue="")), (index,)))
    titles = sum(map(_filled, grid[:start]))
    notes = [f"Rows above the header, taken as a title: {titles}."] if titles else []
    notes += [f"Rows that repeat the header, left out: {headers}."] if headers else []
    return Table(path, columns, rows, tuple(notes), start)


def overflowing(table: Table, grid: Sequence[Sequence[Any]]) -> list[int]:
    """The indexes of rows with something to the right of the last named column."""
    width = len(table.columns)
    return [
        i for i in range(table.header + 1, len(grid)) if len(grid[i]) > width and _filled(grid[i][width:])
    ]


def _filled(cells: Iterable[Any]) -> bool:
    return any(map(text, cells))


def _column_names(where: str, header: Sequence[Any]) -> tuple[str, ...]:
    names, seen = list(map(text, header)), set()
    while names and not names[-1]:
        names.pop()
    for name in filter(None, names):
        if (plain(name) or name) in seen:
            raise InputError(f"{where}: two columns are called {brief(name)}. Rename one.")
        seen.add(plain(name) or name)
    return tuple(name or f"column {number}" for number, name in enumerate(names, 1))


def all_columns(table: Table, changes: Changes) -> list[str]:
    """The table's columns, then those that the changes add."""
    return list(
        dict.fromkeys([*table.columns, *(name for cells in changes.values() for name in cells or ())])
    )
