"""What one cell says. A cell that cannot be read raises BadValue, and its row adds the place."""

import ast
import json
import math
import re
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime, time
from functools import lru_cache
from typing import Any, Self

TRUE = frozenset({"true", "t", "yes", "y", "1", "✓", "✔", "✅", "wahr", "vrai", "verdadero"})
FALSE = frozenset({"false", "f", "no", "n", "0", "✗", "✘", "❌", "falsch", "faux", "falso"})
MISSING = frozenset({"", "-", "na", "n/a", "#n/a", "nan", "none", "null", "<na>", "\\n"})

_TEXT_KEYS = (
    "text", "evidence_text", "paragraph_text", "passage_text", "page_content", "content", "answer", "value",
)  # fmt: skip
_BLANK = " \t\r\n\v\f\x00\xa0\u2009\u200b\u202f\u3000\ufeff"
_DAY_MONTH = re.compile(r"(?<![\d/.-])(\d\d?)[-/.](\d\d?)[-/.]\d")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SPELLED = re.compile(r"""\[\s*\]|[\[{][\[{\s]*["'].*[\]}]""", re.DOTALL)
# numpy prints an array as `array([…], dtype=object)` or as `['a' 'b']`, which Python reads as one string.
_QUOTED_OR_ARRAY = re.compile(
    r"""('(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")(\s+(?=['"]))?|\barray(?=\()|,\s*dtype=[^)]*"""
)


class BadValue(ValueError):
    """Says what the cell should have held, and may say how to mend it."""


class Number(float):
    """A number that remembers how its file showed it, so that a gold of 1.10 stays `1.10`."""

    __slots__ = ("shown",)
    shown: str

    def __new__(cls, value: float | str, shown: str | None = None) -> Self:
        number = super().__new__(cls, value)
        number.shown = shown or str(value)
        return number


def text(value: Any) -> str:
    """Any cell as text, without the space around it."""
    if isinstance(value, str):
        return (value if value.isascii() else _SURROGATE.sub("\ufffd", value)).strip(_BLANK)
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, Number):
        return value.shown
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list | tuple | dict):
        return text(json.dumps(value, ensure_ascii=False, default=str))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return text(value.decode(errors="replace")) if isinstance(value, bytes) else str(value)


def name(value: Any) -> str:
    """An id or a category. Data frames write the whole number 5 as 5.0 once its column has a gap."""
    return text(value).removesuffix(".0") if isinstance(value, float) else text(value)


def unspelled(value: Any) -> Any:
    """The list or object that a flat file spells as JSON, Python or numpy would. `[1, 2]` stays text."""
    if not isinstance(value, str) or not _SPELLED.fullmatch(cell := value.strip()):
        return value
    with suppress(ValueError, RecursionError):
        return json.loads(cell)
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        python = _QUOTED_OR_ARRAY.sub(lambda part: f"{part[1]}," if part[2] else part[1] or "", cell)
        with warnings.catch_warnings(action="ignore"):
            parsed = ast.literal_eval(python)
        return parsed if isinstance(parsed, list | dict) else value
    return value


def text_key(record: Any) -> str | None:
    """The key under which an object holds its text."""
    return next((key for key in _TEXT_KEYS if key in record), None) if isinstance(record, dict) else None


def by_row(cell: Any) -> Any:
    """The list of objects that Hugging Face turns into an object of lists. Any other cell stays."""
    if isinstance(cell, dict) and all(isinstance(part, list) for part in cell.values()):
        return [dict(zip(cell, parts, strict=False)) for parts in zip(*cell.values(), strict=False)]
    return cell


def last_asked(cell: Any) -> Any:
    """The user's last message, where a cell is a chat."""
    chat = unspelled(cell)
    asked = [one for one in objects(chat) if one.get("role") == "user"]
    return asked[-1].get("content") if asked else cell


def dig(value: Any, *steps: str | int) -> Any:
    """What lies at the end of these keys and indexes, or None."""
    for step in steps:
        try:
            value = None if isinstance(value, str) else value[step]
        except (KeyError, IndexError, TypeError):
            return None
    return value


def objects(value: Any) -> list[dict[str, Any]]:
    """The objects in a list. Anything else has none."""
    return [one for one in value if isinstance(one, dict)] if isinstance(value, list) else []


def texts(value: Any) -> tuple[str, ...]:
    """The distinct texts in a cell: one, a list of them, or objects that each hold one."""
    parsed = unspelled(value)
    if key := text_key(parsed):
        value = parsed[key]
    elif isinstance(parsed, list):
        value = parsed
    if not isinstance(value, list | tuple):
        return (only,) if (only := text(value)) else ()
    parts = (text(part[key] if (key := text_key(part)) else part) for part in value)
    return tuple(dict.fromkeys(filter(None, parts)))


def several(cell: Any) -> tuple[str, ...]:
    """A list, or text with a bar or a semicolon between its parts."""
    if isinstance(cell, str) and texts(cell) == (text(cell),):
        cell = re.split(r"[|;]", cell)
    return texts(cell)


def passages(value: Any) -> tuple[str, ...]:
    """The texts of evidence, however nested. An object with no usual key is its longest text."""
    value = unspelled(value)
    if key := text_key(value):
        return passages([value.get("title"), value[key]])
    if isinstance(value, dict):
        return max(map(passages, value.values()), key=lambda parts: sum(map(len, parts)), default=())
    if isinstance(value, list | tuple):
        supporting = [one for one in objects(value) if one.get("is_supporting")]  # among distractors
        return tuple(dict.fromkeys(part for each in supporting or value for part in passages(each)))
    return texts(value)


def texts_cell(parts: tuple[str, ...]) -> str | list[str]:
    """The cell that `texts` reads back as `parts`: plain text wherever that is enough."""
    plain = parts[0] if parts else ""
    return plain if texts(plain) == parts else list(parts)


def word(value: Any) -> str:
    """A keyword, without its case or a closing stop."""
    plain = " ".join(text(value).lower().replace("_", " ").split()).rstrip(".!")
    return plain[0] if re.fullmatch(r"\d[.,]0+", plain) else plain


def boolean(value: Any) -> bool | None:
    said = word(value)
    if said not in TRUE and said not in FALSE and said not in MISSING:
        raise BadValue("yes or no")
    return None if said in MISSING else said in TRUE


def number(value: Any) -> float | None:
    """A number, with a decimal point or comma, or as a percentage."""
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    digits = text(value).lower().replace(",", ".").replace("−", "-")
    if digits in MISSING:
        return None
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text(value)):
        raise BadValue("one number: its comma may mark thousands or decimals", "Write it without the comma")
    try:
        read = float(digits[:-1]) / 100 if digits.endswith("%") else float(digits)
    except ValueError:
        read = math.nan
    if not math.isfinite(read):
        raise BadValue("a number")
    return read


def day(value: Any, order: str = "MDY") -> date | None:
    """The date in a timestamp. None unless it gives a day, a month and a year."""
    stamp = text(value)[:100]
    # dateparser takes 2 ms a call, and LongMemEval has 25,000 stamps that begin with the year.
    if year_first := re.match(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", stamp):
        with suppress(ValueError):
            return date(*map(int, year_first.groups()))
    return _parsed_day(stamp, order) if re.search(r"\d", stamp) else None


@lru_cache(maxsize=4096)
def _parsed_day(stamp: str, order: str) -> date | None:
    import dateparser

    settings: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "DATE_ORDER": order}
    moment = dateparser.parse(stamp, languages=["en"], settings=settings)
    return moment.date() if moment else None


def days_among(column: Iterable[Any]) -> Callable[[Any], date | None]:
    """The parser for a column, in which one date such as 25/06/2023 settles the order for all."""
    pairs = [(int(found[1]), int(found[2])) for cell in column if (found := _DAY_MONTH.search(text(cell)))]
    orders = [order for order, month in (("DMY", 1), ("MDY", 0)) if all(pair[month] <= 12 for pair in pairs)]

    def parse(cell: Any) -> date | None:
        if len(orders) == 1 or not _DAY_MONTH.search(text(cell)) or day(cell, "DMY") == day(cell, "MDY"):
            return day(cell, orders[0] if len(orders) == 1 else "MDY")
        raise BadValue("one date: its day and month could be either way round", "Write it as 2023-06-25")

    return parse


def citations(value: Any) -> tuple[str, ...]:
    """Turn ids, split apart and with their spelling mended: `D:11:26; D30:05` gives D11:26 and D30:5."""
    ids: list[str] = []
    for cell in texts(value):
        turns = re.findall(r"\bD:?(\d{1,9})\s*:\s*(\d{1,9})", cell, re.IGNORECASE)
        ids += [f"D{int(session)}:{int(turn)}" for session, turn in turns] or re.split(r"[\s,;|]+", cell)
    return tuple(dict.fromkeys(filter(None, ids)))
