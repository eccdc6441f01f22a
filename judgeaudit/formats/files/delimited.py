"""CSV and TSV, with commas, semicolons, tabs or bars. Every cell stays the text it is.

The `csv` module splits the cells. polars names no line in an error and takes no title rows, and
`csv.Sniffer` is misled by the commas in questions, so the header's names choose the delimiter.
"""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.files import limits, rows, values
from judgeaudit.formats.files.columns import roles_among
from judgeaudit.formats.files.rows import Changes, Rows, added_columns, find_header, from_grid, overflowing
from judgeaudit.formats.files.text import with_newlines
from judgeaudit.options import ReadOptions

_DELIMITERS = (",", "\t", ";", "|")
_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";"}
_NO_HEADER = "The file has no header, so each row was read as a question, its options and the key."
_OPEN_QUOTE = "a quote never closes. Close it, or copy the file again if it is cut off."
_STRAY_QUOTE = 'text follows a closing quote. Double each quote inside a cell ("").'
# A spreadsheet would run such a cell, so it is written behind an apostrophe, which reading removes.
# A signed amount such as "-5 °C" holds nothing to run.
_FORMULA = re.compile(r"(?![-+]?\d[\d.,]*(?:e[-+]?\d+|%|[ °][\w °.,%]*)?\Z)'*(?:\s*[=+\-@]|[\t\r])")


@dataclass(frozen=True)
class _Grid:
    cells: list[list[str]]
    lines: list[int]  # where each row starts, and where the last one ends
    delimiter: str


def read(path: Path, text: str, options: ReadOptions) -> Rows:
    grid = _parse(path, text, options)
    places = [f"line {line}" for line in grid.lines]
    if not _is_bare_quiz(grid.cells):
        table = from_grid(path, grid.cells, places, options.columns)
    else:
        names = ("question", *ascii_uppercase[: len(grid.cells[0]) - 2], "answer")
        table = from_grid(path, [names, *grid.cells], ["", *places], {})
        moved_up = [replace(row, address=(int(row.address[0]) - 1,)) for row in table.rows]
        table = replace(table, rows=moved_up, header=-1, notes=(_NO_HEADER,))
    if too_long := overflowing(table, grid.cells):
        raise InputError(
            f"{path}, line {grid.lines[too_long[0]]}: has more cells than the header's {len(table.columns)}. "
            "Name every column, quote cells that hold the separator, or give --delimiter."
        )
    if "'" in text:
        for row in table.rows:
            for name, cell in row.cells.items():
                if cell.startswith("'") and _FORMULA.match(cell, 1):
                    row.cells[name] = cell[1:]
    return replace(table, notes=(*table.notes, *_short_rows(table, grid, text)))


def _is_bare_quiz(cells: list[list[str]]) -> bool:
    """MMLU's own files have no header: each row is a question, its options and a letter."""
    first = cells[0] if cells else []
    letters = list(ascii_uppercase[: len(first[2:])])
    is_header = len(letters) < 2 or bool(roles_among(first[:1], {})) or first[-len(letters) :] == letters
    return not is_header and all(len(row) == len(first) and row[-1] in letters for row in cells if row)


def dump(columns: Sequence[str], rows: Iterable[Sequence[Any]], delimiter: str, *, exact: bool) -> str:
    cell = _text if exact else inert
    return _join(([cell(value) for value in row] for row in [columns, *rows]), delimiter)


def rewrite(table: Rows, text: str, options: ReadOptions, changes: Changes) -> str:
    """The file with some rows changed or dropped, and every other line as it was."""
    grid, lines = _parse(table.path, with_newlines(text), options), io.StringIO(text, newline="").readlines()
    spelled = ["".join(lines[start - 1 : end - 1]) for start, end in pairwise(grid.lines)]
    added = {name: name for name in added_columns(table, changes)}
    columns = [*table.columns, *added]
    if added and table.header < 0:
        raise InputError(f"{table.path}: has no header, so it cannot gain a column. Write a .jsonl file.")
    padded: Changes = {row.address: {} for row in table.rows} | {(table.header,): added} if added else {}
    for (index,), new in {**padded, **changes}.items():
        cells = grid.cells[int(index)]
        cells += [""] * (len(columns) - len(cells))
        for name, value in (new or {}).items():
            cells[columns.index(name)] = _text(value)
        ending = spelled[int(index)].removeprefix(spelled[int(index)].rstrip("\r\n"))
        spelled[int(index)] = "" if new is None else _join([cells], grid.delimiter)[:-2] + ending
    return "".join(spelled)


def _text(value: Any) -> str:
    return value if isinstance(value, str) else repr(value) if type(value) is float else values.text(value)


def inert(value: Any) -> str:
    """A cell's text, such that no spreadsheet runs it."""
    cell = _text(value)
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _join(rows: Iterable[Sequence[str]], delimiter: str) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def _parse(path: Path, text: str, options: ReadOptions) -> _Grid:
    csv.field_size_limit(limits.FIELD_CHARACTERS)
    text = text.removesuffix("\x1a")  # DOS's end-of-file mark
    text = re.sub(r"(?s)\A```\w*(\n.*\n)```\s*\Z", r"\1\n", text)  # the fence of a table copied from a chat
    stated = re.match(r'"?sep=(.)"?\n', text)  # Excel's way to name the delimiter
    text = text[stated.end() - 1 :] if stated else text
    delimiter = stated[1] if stated else _find_delimiter(path, text, options)
    try:
        return _split(path, text, delimiter, quoted=True)
    except InputError:
        widths = {line.count("\t") for line in text.split("\n") if line}
        if delimiter == "\t" and len(widths) == 1 and not re.search(r'(?:\A|\t)"[^"]*\Z', text):
            return _split(path, text, delimiter, quoted=False)  # many programs never quote in TSV
        raise


def _split(path: Path, text: str, delimiter: str, *, quoted: bool) -> _Grid:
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
        where = f"{path}, line {lines[-1]}"
        if "field limit" in str(error):
            raise limits.too_long(where) from None
        problem = _OPEN_QUOTE if "end of data" in str(error) else _STRAY_QUOTE
        raise InputError(f"{where}: {problem}") from None
    return _Grid(cells, lines, delimiter)


def _find_delimiter(path: Path, text: str, options: ReadOptions) -> str:
    """The one that gives the header the most known names, and then the most rows of the header's width."""
    given = options.delimiter and _DELIMITER_NAMES.get(options.delimiter.lower(), options.delimiter)
    if given is not None and (len(given) != 1 or given in '"\r\n'):
        raise InputError(f"--delimiter {options.delimiter!r}: give one character, or `tab`.")
    fit, sample = {}, text[: min(200_000, limits.FIELD_CHARACTERS)]
    for delimiter in (given, *_DELIMITERS) if given else _DELIMITERS:
        top = list(islice(csv.reader(io.StringIO(sample), delimiter=delimiter), rows.HEADER_WITHIN))
        start, known = find_header(top, options.columns)
        if top and len(top[start]) > 1:
            fit[delimiter] = (known, sum(len(cells) == len(top[start]) for cells in top))
    if given in fit:  # one --delimiter serves every input file, so it holds only where it splits the header
        return given
    best = [delimiter for delimiter in fit if fit[delimiter] == max(fit.values())]
    if len(best) > 1:
        raise InputError(
            f"{path}: either {best[0]!r} or {best[1]!r} could separate its columns. Give --delimiter."
        )
    return best[0] if best else ","


def _short_rows(table: Rows, grid: _Grid, text: str) -> list[str]:
    """Some programs leave out empty last cells, so only a lone short row that ends the file is refused."""
    short = [row for row in table.rows if len(grid.cells[int(row.address[0])]) < len(table.columns)]
    if short and short == table.rows[-1:] and not text.endswith("\n"):
        raise short[0].error(
            "the row stops short, so the file looks cut off. Copy it again, or end the line."
        )
    return [f"Rows with fewer cells than the header: {len(short):,}, from {short[0].place}."] if short else []
