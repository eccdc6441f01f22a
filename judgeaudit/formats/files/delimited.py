"""CSV and TSV, with commas, semicolons, tabs or bars. Every cell stays the text it is.

The `csv` module splits the cells: polars and DuckDB give no row's line, and misread title rows.
`csv.Sniffer` is misled by the commas in questions, so the header's names choose the delimiter.
"""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from string import ascii_uppercase
from typing import Any, NamedTuple

from judgeaudit.errors import InputError
from judgeaudit.formats.files import limits, values
from judgeaudit.formats.files.columns import roles_among
from judgeaudit.formats.files.rows import HEADER_WITHIN, Changes, Rows, added_columns, find_header, from_grid
from judgeaudit.formats.files.text import File

_DELIMITERS = (",", "\t", ";", "|")
_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";"}
_NO_HEADER = "The file has no header, so each row was read as a question, its options and the key."
_OPEN_QUOTE = "a quote never closes. Close it, or copy the file again if it is cut off."
_STRAY_QUOTE = 'text follows a closing quote. Double each quote inside a cell ("").'
# A spreadsheet would run such a cell, so it is written behind an apostrophe, which reading removes.
# A signed amount such as "-5 °C" holds nothing to run.
_FORMULA = re.compile(r"(?![-+]?\d[\d.,]*(?:e[-+]?\d+|%|[ °][\w °.,%]*)?\Z)'*(?:\s*[=+\-@]|[\t\r])")


class _Grid(NamedTuple):
    cells: list[list[str]]
    lines: list[int]  # where each row starts, and where the last one ends
    delimiter: str
    is_quoted: bool
    is_headless: bool = False  # the header among the cells is ours, and takes up no line


def read(file: File) -> Rows:
    grid = _parse(file)
    cells = [list(map(_without_apostrophe, row)) for row in grid.cells] if "'" in file.text else grid.cells
    table = from_grid(file.path, cells, [f"line {line}" for line in grid.lines], file.options.columns)
    if table.overflowing:
        raise InputError(
            f"{file.path}, {table.overflowing[0]}: has more cells than the header's {len(table.columns)}. "
            "Name every column, quote cells that hold the separator, or give --delimiter."
        )
    # Some programs leave out empty last cells, so only a lone short row that ends the file is refused.
    short = [row for row in table.rows if len(cells[row.address[0]]) < len(table.columns)]
    if short and short == table.rows[-1:] and not file.text.endswith("\n"):
        raise short[0].error(
            "the row stops short, so the file looks cut off. Copy it again, or end the line."
        )
    table = table.noting("Rows with fewer cells than the header", [row.place for row in short])
    return replace(table, notes=(_NO_HEADER,)) if grid.is_headless else table


def rewrite(file: File, table: Rows, changes: Changes) -> bytes:
    """The file with some rows changed or dropped, and every other line as it was."""
    grid, lines = _parse(file), io.StringIO(file.as_written(), newline="").readlines()
    spelled = ["".join(lines[start - 1 : end - 1]) for start, end in pairwise(grid.lines)]
    if added := added_columns(table, changes):
        if grid.is_headless:
            raise InputError(f"{file.path}: has no header, so it cannot gain a column. Write a .jsonl file.")
        unchanged: Changes = {row.address: {} for row in table.rows}
        changes = {**unchanged, **changes, **dict.fromkeys(table.headers, added)}
    columns = [*table.columns, *added]
    for (index,), new in changes.items():
        line = spelled[index].rstrip("\r\n")
        ending, padding = spelled[index][len(line) :], [""] * (len(columns) - len(grid.cells[index]))
        cells = grid.cells[index] + padding
        for name, value in (new or {}).items():
            cells[columns.index(name)] = _text(value)
        line = _line(cells, grid) if new else grid.delimiter.join([line, *padding])
        spelled[index] = "" if new is None else line + ending
    return file.encoded("".join(spelled))


def _line(cells: list[str], grid: _Grid) -> str:
    if grid.is_quoted:
        return dump([cells], grid.delimiter, exact=True).removesuffix("\r\n")
    return "\t".join(re.sub(r"[\t\r\n]", " ", cell) for cell in cells)


def dump(rows: Iterable[Sequence[Any]], delimiter: str, *, exact: bool) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(map(_text if exact else inert, row) for row in rows)
    return out.getvalue()


def _text(value: Any) -> str:
    return value if isinstance(value, str) else repr(value) if type(value) is float else values.text(value)


def inert(value: Any) -> str:
    """A cell's text, such that no spreadsheet runs it."""
    cell = _text(value)
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _without_apostrophe(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def _parse(file: File) -> _Grid:
    csv.field_size_limit(limits.FIELD_CHARACTERS)
    text = file.text.removesuffix("\x1a")  # DOS's end-of-file mark
    text = re.sub(r"(?s)\A```\w*(\n.*\n)```\s*\Z", r"\1\n", text)  # the fence of a table copied from a chat
    stated = re.match(r'"?sep=(.)"?\n', text)  # Excel's way to name the delimiter
    text = text[stated.end() - 1 :] if stated else text
    delimiter = stated[1] if stated else _find_delimiter(file, text)
    try:
        grid = _split(file, text, delimiter, quoted=True)
    except InputError:
        widths = {line.count("\t") for line in text.split("\n") if line}
        if delimiter != "\t" or len(widths) > 1 or re.search(r'(?:\A|\t)"[^"]*\Z', text):
            raise
        grid = _split(file, text, delimiter, quoted=False)  # many programs never quote in TSV
    if header := _missing_header(grid.cells):
        return grid._replace(cells=[header, *grid.cells], lines=[1, *grid.lines], is_headless=True)
    return grid


def _split(file: File, text: str, delimiter: str, *, quoted: bool) -> _Grid:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        strict=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=f"{delimiter} " in text.lstrip().partition("\n")[0],
    )
    cells, lines = [], [1]
    try:
        for row in reader:
            cells.append(row)
            lines.append(reader.line_num + 1)
    except csv.Error as error:
        where = f"{file.path}, line {lines[-1]}"
        if "field limit" in str(error):
            raise limits.too_long(where) from None
        raise InputError(f"{where}: {_OPEN_QUOTE if 'end of data' in str(error) else _STRAY_QUOTE}") from None
    return _Grid(cells, lines, delimiter, quoted)


def _find_delimiter(file: File, text: str) -> str:
    """The one that gives the header the most known names, and then the most rows of the header's width."""
    typed = file.options.delimiter
    given = typed and _DELIMITER_NAMES.get(typed.lower(), typed)
    if given is not None and (len(given) != 1 or given in '"\r\n'):
        raise InputError(f"--delimiter {typed!r}: give one character, or `tab`.")
    fit, sample = {}, text[: min(200_000, limits.FIELD_CHARACTERS)]
    for delimiter in (given, *_DELIMITERS) if given else _DELIMITERS:
        top = list(islice(csv.reader(io.StringIO(sample), delimiter=delimiter), HEADER_WITHIN))
        start, known = find_header(top, file.options.columns)
        if top and len(top[start]) > 1:
            fit[delimiter] = (known, sum(len(cells) == len(top[start]) for cells in top))
    if given in fit:  # one --delimiter serves every input file, so it holds only where it splits the header
        return given
    best = [delimiter for delimiter in fit if fit[delimiter] == max(fit.values())]
    if len(best) > 1:
        raise InputError(
            f"{file.path}: either {best[0]!r} or {best[1]!r} could separate its columns. Give --delimiter."
        )
    return best[0] if best else ","


def _missing_header(cells: list[list[str]]) -> list[str] | None:
    """MMLU's own files have no header: each row is a question, its options and a letter."""
    first = cells[0] if cells else []
    letters = list(ascii_uppercase[: len(first[2:])])
    if len(letters) < 2 or roles_among(first[:1], {}) or first[-len(letters) :] == letters:
        return None
    is_quiz = all(len(row) == len(first) and row[-1] in letters for row in cells if row)
    return ["question", *letters, "answer"] if is_quiz else None
