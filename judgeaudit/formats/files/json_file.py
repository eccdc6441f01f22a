"""JSON and JSON Lines, told apart by content. Numbers keep their spelling."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.files import limits
from judgeaudit.formats.files.columns import brief
from judgeaudit.formats.files.values import Number

_OPENING = re.compile(r'\s*(?:(?://|#|```).*\n\s*)*(?:\{\s*(?:["\'}]|\Z)|\[\s*(?:[\[\]{"]|[\d.]+\s*,|\Z))')
_NOT_SPACE = re.compile(r"[^\s\ufeff]")


@dataclass(frozen=True)
class Json:
    """A file's value. JSON Lines is a list, with the line that each element starts on."""

    value: Any
    lines: list[int] | None = None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    built = dict(pairs)
    if len(built) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise ValueError(f"the key {brief(key)} comes twice in one object")
    return built


DECODER = json.JSONDecoder(parse_float=Number, parse_constant=Number, object_pairs_hook=_object, strict=False)


def looks_like_json(text: str) -> bool:
    """Also behind a comment or a Markdown fence, so that the error names those."""
    return bool(_OPENING.match(text))


def parse(path: Path, text: str) -> Json:
    values, lines = [], []
    position, line = 0, 1
    while found := _NOT_SPACE.search(text, position):
        start = found.start()
        line += text.count("\n", position, start)
        try:
            value, position = DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise explain(path, error, getattr(error, "lineno", line)) from None
        values.append(value)
        lines.append(line)
        line += text.count("\n", start, position)
    check_limits(str(path), values)
    return Json(values[0]) if len(values) == 1 else Json(values, lines)


def ends_early(error: Exception) -> bool:
    """Whether more text could have made the value whole."""
    return isinstance(error, json.JSONDecodeError) and (
        error.msg.startswith("Unterminated")
        or re.fullmatch(r"\s*[\w\\.+-]*\s*", error.doc[error.pos :]) is not None
    )


def explain(path: Path, error: Exception, line: int) -> InputError:
    where = f"{path}, line {line}"
    if isinstance(error, RecursionError):
        return limits.too_deep(where)
    if ends_early(error):
        return InputError(f"{where}: the JSON stops early, so the file is cut off. Copy or write it again.")
    if isinstance(error, json.JSONDecodeError):
        near = brief(error.doc[error.pos : error.pos + 20])
        return InputError(f"{where}: not valid JSON at {near} ({error.msg.lower()}). Mend it there.")
    return InputError(f"{where} or below: {str(error).partition(':')[0]}. Mend it there.")


def check_limits(where: str, values: list[Any]) -> None:
    level = values
    for _ in range(limits.NESTING + 1):
        inner: list[Any] = []
        for value in level:
            if type(value) is str:
                if len(value) > limits.FIELD_CHARACTERS:
                    raise limits.too_long(f"{where}, at {brief(value, 30)}")
            elif type(value) is dict:
                inner += value.values()
            elif type(value) is list:
                inner += value
        if not (level := inner):
            return
    raise limits.too_deep(where)


def dump(value: Any, *, indent: bool = False) -> str:
    """JSON text in which every `Number` is spelled as it was read."""
    import orjson

    def spell(other: Any) -> Any:
        return orjson.Fragment(other.shown) if isinstance(other, Number) else str(other)

    try:
        return orjson.dumps(value, default=spell, option=orjson.OPT_INDENT_2 if indent else 0).decode()
    except TypeError:  # half a surrogate pair, or an integer beyond 64 bits
        return json.dumps(value, indent=2 if indent else None, default=str)
