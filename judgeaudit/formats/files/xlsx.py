"""Excel workbooks. A cell that Excel turned into a date or a number is read as Excel shows it.

openpyxl gives a cell's value and its format, where calamine and polars give the value alone.
A formatting library would round a gold to fit the format.
"""

import calendar
import io
import re
import warnings
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.files import values
from judgeaudit.formats.files.columns import brief
from judgeaudit.formats.files.rows import Changes, Rows, added_columns, find_header, from_grid
from judgeaudit.formats.files.text import File

_CELL_CHARACTERS, _ROWS = 32_767, 1_048_576  # Excel's own limits


def read(file: File) -> Rows:
    sheets = _sheets(file)
    name = _choose(file, sheets)
    places = [f"row {number}" for number in range(1, len(sheets[name]) + 1)]
    table = from_grid(file.path, sheets[name], places, file.options.columns)
    if len(sheets) > 1 and not file.options.sheet:
        table = replace(table, notes=(*table.notes, f"Read the sheet {brief(name)}; --sheet picks another."))
    dates = [row.place for row in table.rows if _Date in map(type, row.cells.values())]
    table = table.noting("Rows with a cell that Excel holds as a date", dates)
    return table.noting("Rows with a cell under no heading, left unread", table.overflowing)


def dump(path: Path, grid: Sequence[Sequence[Any]]) -> bytes:
    import xlsxwriter

    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same rows give the same bytes
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        # Text format, so that Excel leaves alone what a reviewer types into an empty cell.
        sheet.set_column(0, len(grid[0]), 24, book.add_format({"num_format": "@"}))
        general = book.add_format()
        for number, row in enumerate(grid):
            for index, value in enumerate(row):
                cell = value if isinstance(value, str | int | float) else values.text(value)
                if number >= _ROWS or (isinstance(cell, str) and len(cell) > _CELL_CHARACTERS):
                    raise InputError(
                        f"{path}, row {number + 1}: more than Excel can hold. Write .csv or .jsonl."
                    )
                if not isinstance(cell, str):
                    sheet.write(number, index, cell, general)
                elif cell.startswith("<r>"):  # which write_string would take for XML of its own
                    sheet.write_rich_string(number, index, cell[0], general, cell[1:])
                elif cell:
                    sheet.write_string(number, index, cell)
    return out.getvalue()


def rewrite(file: File, table: Rows, changes: Changes) -> bytes:
    """The workbook with some rows changed or dropped, and its other sheets and styles kept."""
    from openpyxl import load_workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = load_workbook(io.BytesIO(file.data))
    sheet = book[_choose(file, _sheets(file))]
    for merged in [merged for merged in sheet.merged_cells.ranges if merged.max_row > merged.min_row]:
        sheet.unmerge_cells(str(merged))  # so that each row can change or go by itself
        for number in range(merged.min_row, merged.max_row + 1):
            sheet.cell(number, merged.min_col).value = sheet.cell(merged.min_row, merged.min_col).value
    added = added_columns(table, changes)
    numbers = {name: n for n, name in [*enumerate(table.columns, 1), *enumerate(added, sheet.max_column + 1)]}
    for (index,), cells in sorted({**changes, **dict.fromkeys(table.headers, added)}.items(), reverse=True):
        if cells is None:
            sheet.delete_rows(index + 1)
        for name, value in (cells or {}).items():
            cell: Any = sheet.cell(index + 1, numbers[name])
            cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", values.text(value))
            cell.data_type = "s"  # never a formula
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


class _Date(str):
    """The text of a cell that holds a date."""


def _sheets(file: File) -> dict[str, list[list[Any]]]:
    """The cells of each sheet that has any."""
    from openpyxl import load_workbook

    sheets = {}
    try:
        with warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(io.BytesIO(file.data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
                sheets[sheet.title] = _grid(sheet)
    except Exception:  # openpyxl lets through whatever its zip and XML parsers raise
        raise InputError(f"{file.path}: the workbook is damaged. Save it again as xlsx or CSV.") from None
    return {name: grid for name, grid in sheets.items() if any(cell != "" for row in grid for cell in row)}


def _grid(sheet: Any) -> list[list[Any]]:
    """A cell that is merged over several rows counts in each. A read-only sheet does not list those."""
    from openpyxl.worksheet.cell_range import CellRange

    grid = [[_shown(cell) for cell in row] for row in sheet.iter_rows()]
    for spelled in re.findall(rb'mergeCell ref="([A-Z\d:]+)"', sheet._get_source().read()):
        merged = CellRange(spelled.decode())
        rows = grid[merged.min_row - 1 : merged.max_row]
        for row in rows:
            row += [""] * (merged.min_col - len(row))
            row[merged.min_col - 1] = rows[0][merged.min_col - 1]
    return grid


def _choose(file: File, sheets: dict[str, list[list[Any]]]) -> str:
    """The named sheet, else the only one, else the only one with columns that we know."""
    if not sheets:
        raise InputError(f"{file.path}: the workbook is empty. Give the file that holds the rows.")
    named = [name for name in sheets if name.casefold() == (file.options.sheet or "").casefold()]
    if named or len(sheets) == 1:
        return (named or list(sheets))[0]
    known = [name for name, grid in sheets.items() if find_header(grid, file.options.columns)[1] >= 2]
    if len(known) == 1 and not file.options.sheet:
        return known[0]
    raise InputError(f"{file.path}: has the sheets {', '.join(map(brief, sheets))}. Pick one with --sheet.")


def _shown(cell: Any) -> Any:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return re.sub(r"_x00([01][0-9A-F])_", lambda code: chr(int(code[1], 16)), value)
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    style = cell.number_format.split(";")[0]
    if isinstance(value, int | float):
        return values.Number(value, _number(value, style))
    if isinstance(value, datetime):
        return _Date(_date(value, re.sub(r'\[.*?\]|".*?"', "", style).lower()))
    return _Date(value.isoformat("auto" if value.second else "minutes") if isinstance(value, time) else value)


def _date(value: datetime, style: str) -> str:
    """Only the parts that the cell shows: `May 2023` was never about the first of May."""
    clock = f" {value:%H:%M}" if value.time() != time() else ""
    if "mmm" not in style and "d" in style and "y" in style:
        return date.isoformat(value) + clock
    day, year = value.day if "d" in style else "", value.year if "y" in style else ""
    return f"{day} {calendar.month_name[value.month]} {year}".strip() + clock


def _number(value: float, style: str) -> str:
    """Keeps the zeros, separators, currency and per cent sign that the cell shows, but never rounds."""
    style = re.sub(r'\[\$([^-\]]*)[^\]]*\]|\[.*?\]|[_*].|["\\]', lambda mark: mark[1] or "", style)
    parts = re.fullmatch(r"([^#0]*)([#,]*)(0+)(?:\.(0+))?([^#0?]*)", style)
    if not parts:
        return f"{value:.15g}"
    before, grouping, whole, decimals, after = parts.groups("")
    value = value * 100 if "%" in after else value
    if abs(round(value, len(decimals)) - value) > 1e-9:
        return f"{before}{value:.15g}{after}".strip()
    width = len(whole) + (len(decimals) + 1 if decimals else 0)
    return f"{before}{value:0{width}{',' if ',' in grouping else ''}.{len(decimals)}f}{after}".strip()
