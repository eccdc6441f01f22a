"""A file's content as rows that know their place, whatever kind of file it was."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any, Self, TypeVar

from judgeaudit.errors import InputError
from judgeaudit.formats.files.columns import UNREAD, brief, plain, roles_among
from judgeaudit.formats.files.values import BadValue, text

T = TypeVar("T")

Address = tuple[Any, ...]
"""The keys and indexes that lead to a JSON record, or the index of a row in its file."""

Changes = Mapping[Address, Mapping[str, Any] | None]
"""New cells for some rows. None drops the row."""

HEADER_WITHIN = 50  # rows


class Several(str):
    """Columns that are read together, as a list."""

    names: tuple[str, ...]

    def __new__(cls, names: Sequence[str]) -> Self:
        several = super().__new__(cls, ",".join(names))
        several.names = tuple(names)
        return several


def parts(column: str) -> tuple[str, ...]:
    return column.names if isinstance(column, Several) else (column,)


@dataclass(slots=True)
class Row:
    path: Path
    place: str
    cells: dict[str, Any]
    address: Address = ()

    def cell(self, column: str | None) -> Any:
        if isinstance(column, Several):
            return [self.cells.get(name) for name in column.names]
        return None if column is None else self.cells.get(column)

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.path}, {self.place}: {problem}")

    def read(self, column: str | None, parse: Callable[[Any], T]) -> T | None:
        """One cell through one of the parsers in `values`; None where there is no such column."""
        try:
            return None if column is None else parse(self.cell(column))
        except BadValue as bad:
            wanted, fix, *_ = *bad.args, "Mend it"
            raise self.error(
                f"{brief(text(self.cell(column)))} under {brief(column)} is not {wanted}. "
                f"{fix}, or use --column to pick another column or `-` for none."
            ) from None


@dataclass(frozen=True)
class Rows:
    path: Path
    columns: tuple[str, ...]
    rows: list[Row]
    notes: tuple[str, ...] = ()
    headers: Sequence[Address] = ()  # in a sheet or a delimited file: the header, and rows that repeat it
    overflowing: Sequence[str] = ()  # places there with something to the right of the last named column
    inherited: Mapping[str, str] = field(default_factory=dict)  # by role, for cells from around a record
    copies: Mapping[Address, Address] = field(default_factory=dict)  # records listed again, and their rows

    def find(self, asked: str) -> str | None:
        """The column, or the columns between commas, that someone named in their own spelling."""
        if asked == UNREAD or asked in self.columns or isinstance(asked, Several):
            return asked
        by_plain = {plain(name): name for name in reversed(self.columns) if plain(name)}
        names = [by_plain.get(plain(part), "") for part in asked.split(",")]
        return by_plain.get(plain(asked)) or (Several(names) if all(names) else None)

    def cells(self, column: str | None) -> list[Any]:
        return [row.cell(column) for row in self.rows]

    def noting(self, what: str, places: Sequence[str]) -> "Rows":
        """The table with a note that counts these places, if there are any."""
        return (
            replace(self, notes=(*self.notes, f"{what}: {len(places):,}, from {places[0]}."))
            if places
            else self
        )

    def mended(self, new: Callable[[dict[str, Any]], Mapping[str, Any]]) -> "Rows":
        """The table with the cells that `new` gives for each row's own."""
        rows = [replace(row, cells={**row.cells, **new(row.cells)}) for row in self.rows]
        return replace(self, rows=rows, columns=table_of(self.path, rows).columns)


def table_of(path: Path, rows: list[Row]) -> Rows:
    """A table whose columns are all those that any row has."""
    return Rows(path, tuple(dict.fromkeys(name for row in rows for name in row.cells)), rows)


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
) -> Rows:
    """The table in a sheet or a delimited file. Only empty rows go without a note."""
    if not grid:
        return Rows(path, (), [])
    start, _ = find_header(grid, chosen)
    columns = _column_names(f"{path}, {places[start]}", grid[start])
    rows, overflowing, headers = [], [], [(start,)]
    for index in range(start + 1, len(grid)):
        cells, beyond = grid[index][: len(columns)], grid[index][len(columns) :]
        if grid[index] == grid[start]:
            headers.append((index,))
        elif _filled(cells):
            rows.append(Row(path, places[index], dict(zip_longest(columns, cells, fillvalue="")), (index,)))
        if _filled(beyond):
            overflowing.append(places[index])
    titles = sum(map(_filled, grid[:start]))
    notes = [f"Rows above the header, taken as a title: {titles}."] if titles else []
    notes += [f"Rows that repeat the header, left out: {len(headers) - 1}."] if headers[1:] else []
    return Rows(path, columns, rows, tuple(notes), headers, overflowing)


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


def added_columns(table: Rows, changes: Changes) -> dict[str, str]:
    """The cells that the header gains, for the columns that only the changes have."""
    return {name: name for cells in changes.values() for name in cells or () if name not in table.columns}
