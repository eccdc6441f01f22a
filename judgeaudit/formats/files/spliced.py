"""Changes some records of a JSON or JSON Lines text, and leaves every other character as it is."""

import json
import re
from collections.abc import Iterator
from typing import Any

from judgeaudit.formats.files import nested, values
from judgeaudit.formats.files.json_file import DECODER, Json
from judgeaudit.formats.files.rows import Changes

_DROPPED = object()
_PAST_A_GAP = re.compile(r"[^\s\ufeff,:]")


class _Within(dict[Any, Any]):
    """What becomes of some members of an object or a list: a new value, `_DROPPED`, or changes within."""


def rewrite(text: str, content: Json, changes: Changes) -> str:
    tree = _Within()
    for address, cells in changes.items():
        record = values.dig(content.value, *address)
        edits = {nested.steps_to(record, name): cell for name, cell in (cells or {}).items()}
        for steps, new in ({(): _DROPPED} if cells is None else edits).items():
            branch, (*outer, last) = tree, (*address, *steps)
            for step in outer:
                branch = branch.setdefault(step, _Within())
            branch[last] = new
    if content.lines:
        return _spliced(f"[{text}]", tree, text)[1:-1]
    body = text.strip()
    return text.replace(body, _spliced(body, tree, text))


def _spliced(text: str, changes: _Within, file: str) -> str:
    """`text` is one object or list of the `file`."""
    members = list(_members(text))
    opening = text[: members[0][1]] if members else text[0]
    pieces, end = list[str](), len(opening)
    between = "," + (opening[1:] or " ")
    for step, start, value_start, value_end in members:
        gap, end = text[end:start], value_end
        between = gap or between
        value = text[value_start:value_end]
        if (new := changes.get(step)) is _DROPPED:
            continue
        if step in changes:
            value = _spliced(value, new, file) if isinstance(new, _Within) else _spelled(new, opening, file)
        pieces.append((gap if pieces else "") + text[start:value_start] + value)
    present = {step for step, *_ in members}
    for key in (key for key in changes if key not in present):
        pieces.append(
            f"{between if pieces else ''}{json.dumps(key)}: {_spelled(changes[key], opening, file)}"
        )
    return opening + "".join(pieces) + text[end:]


def _members(text: str) -> Iterator[tuple[str | int, int, int, int]]:
    """Each member's key or index, where it starts, where its value starts, and where it ends."""
    end, index = 1, 0
    while text[start := _after_gap(text, end)] not in "]}":
        step, value_start = index, start
        if text[0] == "{":
            step, key_end = DECODER.raw_decode(text, start)
            value_start = _after_gap(text, key_end)
        end = DECODER.raw_decode(text, value_start)[1]
        yield step, start, value_start, end
        index += 1


def _after_gap(text: str, position: int) -> int:
    return next(_PAST_A_GAP.finditer(text, position)).start()


def _spelled(value: Any, opening: str, file: str) -> str:
    """A new value, indented as its neighbours are and escaped as the file is."""
    indent = re.match(r"\s*[\[{]\r?\n([ \t]*)", file) if "\n" in opening else None
    spelled = json.dumps(value, ensure_ascii=file.isascii(), indent=indent[1] if indent else None)
    return spelled.replace("\n", opening[1:])
