"""Finds the question-and-answer records in any JSON value, and lays them out as a table."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from judgeaudit.formats.files import columns
from judgeaudit.formats.files.json_file import Json, dump
from judgeaudit.formats.files.rows import Address, Row, Rows, from_grid, table_of
from judgeaudit.formats.files.values import dig

KEY = "(key)"
"""The column that holds a record's key, where records are an object's values."""

PART = "(part)"
"""The column that tells apart the lists of records, where a file has several."""

_NAMING = {"id", "question"}
_SAYING = {"gold", "answer", "gold_or_answer", "verdict", "abstained", "confidence", "action"}
_INHERITED = ("group", "system", "category", "passage")
_ONE_CELL = (
    "evidence", "context", "passage", "passages", "supporting_facts",
    "choices", "options", "mc1_targets", "mc2_targets", "target_scores",
)  # fmt: skip


class _Part(NamedTuple):
    """One list or object of records, and the plain values of the objects around it."""

    address: Address
    records: list[Any] | dict[str, Any]
    around: dict[str, Any]


def tabulate(path: Path, content: Json, chosen: Mapping[str, str]) -> Rows:
    value = content.value
    if grid := as_grid(value, chosen):
        return from_grid(path, grid, [f"record {number}" for number in range(len(grid))], chosen)
    parts = [] if isinstance(dig(value, "question"), str) else list(_parts(value, (), {}, chosen))
    if not parts and not _is_record(value, chosen, keyed=False):
        parts = _longest_list(value)
    if not parts and isinstance(value, dict) and value:
        return table_of(path, [Row(path, "record 1", flatten(value))])
    copies, rows, inherited = _copies(parts), list[Row](), dict[str, str]()
    for part, name in zip(parts, _part_names(parts), strict=True):
        roles = columns.assign(path, list(part.around), chosen, _INHERITED)
        inherited |= {role: f"({role})" for role in roles}
        around = {f"({role})": part.around[column] for role, column in roles.items()}
        rows += _rows(path, content, part, around | ({PART: name} if len(parts) > 1 and not copies else {}))
    table = table_of(path, [row for row in rows if row.address not in copies])
    notes = (f"Records that are listed twice, read once: {len(copies):,}.",) if copies else ()
    return replace(table, notes=notes, inherited=inherited, copies=copies)


def _copies(parts: list[_Part]) -> dict[Address, Address]:
    """Where one list holds all the records and others list them again, as by category: each copy's first."""
    sizes = sorted((len(part.records), -len(part.address)) for part in parts)
    if len(parts) < 2 or sizes[-1] == sizes[-2] or any(isinstance(part.records, dict) for part in parts):
        return {}
    listings = defaultdict(list)
    for part in parts:
        seen: Counter[str] = Counter()  # a list may hold two records that are alike
        for index, record in enumerate(map(dump, part.records)):
            seen[record] += 1
            listings[record, seen[record]].append((*part.address, index))
    copies = {copy: first for first, *others in listings.values() for copy in others}
    return copies if len(listings) == sizes[-1][0] else {}


def flatten(record: dict[str, Any]) -> dict[str, Any]:
    """Inner objects become columns with dotted names. One with a `text` is a value, as in SQuAD."""
    if dict not in map(type, record.values()):
        return record
    cells: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict) and "text" not in value and key not in _ONE_CELL:
            cells |= {f"{key}.{name}": cell for name, cell in flatten(value).items()}
        else:
            cells[key] = value
    return cells


def _place(content: Json, address: Address) -> str:
    if len(address) == 1 and isinstance(address[0], int):
        return f"line {content.lines[address[0]]}" if content.lines else f"record {address[0] + 1}"
    steps = (f"[{step}]" if isinstance(step, int) else f".{columns.brief(step)[1:-1]}" for step in address)
    return "".join(steps).removeprefix(".")


def steps_to(record: Mapping[str, Any], column: str) -> Address:
    """The keys that lead to a column's cell, undoing `flatten`."""
    outer, dot, inner = column.partition(".")
    if dot and column not in record and isinstance(record.get(outer), dict):
        return (outer, *steps_to(record[outer], inner))
    return (column,)


def _parts(
    value: Any, address: Address, around: dict[str, Any], chosen: Mapping[str, str]
) -> Iterator[_Part]:
    """The innermost lists and objects that hold records."""
    if isinstance(value, dict):
        children: list[tuple[Any, Any]] = list(value.items())
        around = around | {key: cell for key, cell in children if isinstance(cell, str | int)}
        holds = bool(children) and all(_is_record(cell, chosen, keyed=True) for _, cell in children[:20])
    elif isinstance(value, list):
        children = list(enumerate(value))
        holds = any(_is_record(cell, chosen, keyed=False) for cell in value[:20])
    else:
        return
    if holds:
        yield _Part(address, value, around)
        return
    for step, child in children:
        yield from _parts(child, (*address, step), around, chosen)


def _is_record(value: Any, chosen: Mapping[str, str], *, keyed: bool) -> bool:
    """It has a question, or else it is named and says something, and holds no records itself."""
    if not isinstance(value, dict):
        return False
    own = columns.roles_among((key for key, cell in value.items() if isinstance(cell, str)), chosen)
    if "question" in own:
        return True
    if any(_is_record(dig(cell, 0), chosen, keyed=False) for cell in value.values()):
        return False
    if keyed:  # its key names it, but a tally such as {"correct": 243} is no record
        return bool(own & _SAYING or columns.roles_among(value, chosen) & {"abstained", "confidence"})
    roles = columns.roles_among(flatten(value), chosen)
    return bool(roles & _NAMING and roles & _SAYING)


def _longest_list(value: Any) -> list[_Part]:
    """With no known names to go by, the longest list of objects, so that an error can show its columns."""
    lists = {(key,): cell for key, cell in value.items()} if isinstance(value, dict) else {(): value}
    found = [_Part(address, cell, {}) for address, cell in lists.items() if isinstance(dig(cell, 0), dict)]
    return [max(found, key=lambda part: len(part.records))] if found else []


def _part_names(parts: list[_Part]) -> list[str]:
    """The steps in which the parts' addresses differ."""
    shared = set.intersection(*(set(enumerate(part.address)) for part in parts)) if parts else set()
    return ["/".join(str(s) for i, s in enumerate(part.address) if (i, s) not in shared) for part in parts]


def row_at(path: Path, content: Json, *address: str | int) -> Row:
    """The record at an address, as it stands."""
    row = Row(path, _place(content, address), dig(content.value, *address), address)
    if not isinstance(row.cells, dict):
        raise row.error("not an object like the others. Mend or remove it.")
    return row


def _rows(path: Path, content: Json, part: _Part, around: dict[str, Any]) -> Iterator[Row]:
    records: Any = part.records.items() if isinstance(part.records, dict) else enumerate(part.records)
    for step in (step for step, record in records if record not in (None, {})):
        row = row_at(path, content, *part.address, step)
        row.cells = flatten(row.cells) | around | ({KEY: step} if isinstance(step, str) else {})
        yield row


def as_grid(value: Any, chosen: Mapping[str, str]) -> list[list[Any]] | None:
    """The header and rows of answers keyed by id, or of a data frame saved by column or as names and data."""
    if not isinstance(value, dict):
        return None
    if "sp" in value and isinstance(value.get("answer"), dict):  # HotpotQA's, beside the cited sentences
        value = value["answer"]
    if len(value) > 1 and all(isinstance(cell, str) for cell in value.values()):
        is_record = columns.roles_among(value, chosen) & _NAMING
        return None if is_record else [["item_id", "answer"], *map(list, value.items())]
    names, data = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(data, list) and all(isinstance(row, list) for row in data):
        return [names, *data]
    cells = [list(column.values()) if isinstance(column, dict) else column for column in value.values()]
    if not all(isinstance(column, list) and len(column) == len(cells[0]) for column in cells):
        return None
    roles = columns.roles_among(value, chosen)
    holds_objects = any(isinstance(cell, dict) for column in cells for cell in column[:1])
    if holds_objects or len(roles) < 2 or not roles & _NAMING:
        return None
    return [list(value), *map(list, zip(*cells, strict=True))]
