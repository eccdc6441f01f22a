"""What one cell says. A cell that cannot be read raises BadValue, and its row adds the place."""

import ast
import json
import math
import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime, time
from functools import partial
from typing import Any, Self

from judgeaudit.records import Outcome

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip

_TRUE = frozenset({"true", "t", "yes", "y", "1", "✓", "✔", "✅", "wahr", "vrai", "verdadero"})
_FALSE = frozenset({"false", "f", "no", "n", "0", "✗", "✘", "❌", "falsch", "faux", "falso"})
_MISSING = frozenset({"", "-", "na", "n/a", "#n/a", "nan", "none", "null", "<na>", "\\n"})
_VERDICTS: dict[str, Outcome | None] = {
    **dict.fromkeys(
        _TRUE | {"accept", "accepted", "correct", "c", "right", "pass", "passed", "ok"}, "accept"
    ),
    **dict.fromkeys(_FALSE | {"reject", "rejected", "incorrect", "i", "wrong", "fail", "failed"}, "reject"),
    **dict.fromkeys(("not correct", "not attempted"), "reject"),
    **dict.fromkeys(("unscored", "error", "timeout", "invalid", "unknown", "unparsed"), "unscored"),
    **dict.fromkeys(_MISSING | {"skip", "skipped"}, None),
}
_BLANK = " \t\r\n\v\f\x00\xa0\u2009\u200b\u202f\u3000\ufeff"
_SURROGATE = re.compile("[\ud800-\udfff]")
_LIST_OF_TEXT = re.compile(r"""\[\s*(?:["'].*["']\s*)?\]""", re.DOTALL)


class BadValue(ValueError):
    """Says what the cell should have held."""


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
    if isinstance(value, bool | list | tuple | dict):
        return text(json.dumps(value, ensure_ascii=False, default=str))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)


def name(value: Any) -> str:
    """An id or a category. Data frames write the whole number 5 as 5.0 once its column has a gap."""
    return text(value).removesuffix(".0") if isinstance(value, float) else text(value)


def texts(value: Any) -> tuple[str, ...]:
    """A cell that holds one text or a list of them. In a flat file a list is spelled `["a", "b"]`."""
    if isinstance(value, str):
        if not (value := text(value)).startswith("["):
            return (value,) if value else ()
        value = _spelled_list(value)
    if isinstance(value, dict) and "text" in value:
        value = value["text"]
    if not isinstance(value, list | tuple):
        return (only,) if (only := text(value)) else ()
    parts = (text(part.get("text", part) if isinstance(part, dict) else part) for part in value)
    return tuple(dict.fromkeys(filter(None, parts)))


def texts_cell(parts: tuple[str, ...]) -> str | list[str]:
    """The cell that `texts` reads back as `parts`: plain text wherever that is enough."""
    plain = parts[0] if parts else ""
    return plain if texts(plain) == parts else list(parts)


def _spelled_list(cell: str) -> list[str] | str:
    """JSON's or Python's spelling of a list of strings. Anything else, such as `[1, 2]`, is text."""
    if not _LIST_OF_TEXT.fullmatch(cell):
        return cell
    for parse in (json.loads, ast.literal_eval):
        try:
            with warnings.catch_warnings(action="ignore"):
                parts = parse(cell)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        if isinstance(parts, list) and all(isinstance(part, str) for part in parts):
            return parts
    return cell


def word(value: Any) -> str:
    """A keyword, without its case or a closing stop."""
    plain = text(value).lower().replace("_", " ").rstrip(".!")
    return plain[0] if plain in ("1.0", "1,0", "1.00", "1,00", "0.0", "0,0", "0.00", "0,00") else plain


def boolean(value: Any) -> bool | None:
    said = word(value)
    if said not in _TRUE and said not in _FALSE and said not in _MISSING:
        raise BadValue("yes or no")
    return None if said in _MISSING else said in _TRUE


def verdicts(value: Any, meanings: Mapping[str, Outcome | None] = _VERDICTS) -> tuple[Outcome, ...]:
    """One verdict, or a list with one for each run of the judge. A blank or SKIP gives none."""
    if isinstance(value, str) and value.startswith("["):
        value = re.sub(r"""[\[\]"']""", "", value).split(",")
    try:
        outcomes = [meanings[word(one)] for one in (value if isinstance(value, list) else [value])]
    except KeyError:
        raise BadValue("a verdict such as correct, wrong, yes, no, 1, 0 or error") from None
    return tuple(filter(None, outcomes))


def verdicts_among(column: Iterable[Any]) -> Callable[[Any], tuple[Outcome, ...]]:
    """The parser for a column. `failed` is a rejection beside `passed`, but a failed call beside `wrong`."""
    if {"correct", "incorrect", "wrong", "accept", "reject"}.isdisjoint(map(word, column)):
        return verdicts
    return partial(verdicts, meanings=_VERDICTS | {"failed": "unscored"})


def is_verdict(value: Any) -> bool:
    return isinstance(value, list) or word(value) in _VERDICTS


def label(value: Any) -> bool | None:
    """A person's verdict."""
    outcomes = set(verdicts(value)) - {"unscored"}
    if len(outcomes) > 1:
        raise BadValue("one label")
    return outcomes == {"accept"} if outcomes else None


def number(value: Any) -> float | None:
    """A number, with a decimal point or comma, or as a percentage."""
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    digits = text(value).lower().replace(",", ".").replace("−", "-")
    if digits in _MISSING:
        return None
    try:
        read = float(digits[:-1]) / 100 if digits.endswith("%") else float(digits)
    except ValueError:
        read = math.nan
    if not math.isfinite(read):
        raise BadValue("a number")
    return read


def fraction(value: Any) -> float | None:
    """A graded score. A verdict in its place is 1 or 0."""
    said = word(value)
    if said in _VERDICTS:
        return {"accept": 1.0, "reject": 0.0}.get(_VERDICTS[said] or "")
    read = number(value)
    if read is not None and not 0 <= read <= 1:
        raise BadValue("a number from 0 to 1")
    return read


def day(value: Any) -> date | None:
    """The date in a timestamp such as `1:56 pm on 8 May, 2023`, `2023/05/30 (Tue)` or `March-15-2024`."""
    stamp = text(value)
    if found := re.search(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", stamp):
        year, month, day_of_month = map(int, found.groups())
    elif found := _DAY_FIRST.search(stamp) or _MONTH_FIRST.search(stamp):
        month = _SHORT_MONTHS.index(found["month"].title()) + 1
        year, day_of_month = int(found["year"]), int(found["day"])
    else:
        return None
    try:
        return date(year, month, day_of_month)
    except ValueError:
        return None


_SHORT_MONTHS = [month[:3] for month in MONTHS]
_MONTH = rf"(?P<month>{'|'.join(_SHORT_MONTHS)})[a-z]*"
_DAY, _YEAR = r"(?<![\d:])(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>\d{4})"
_DAY_FIRST = re.compile(rf"{_DAY}\W*{_MONTH}\W*{_YEAR}", re.IGNORECASE | re.ASCII)
_MONTH_FIRST = re.compile(rf"{_MONTH}\W*{_DAY}\W+{_YEAR}", re.IGNORECASE | re.ASCII)


def citations(value: Any) -> tuple[str, ...]:
    """Turn ids, split apart and with their spelling mended: `D:11:26; D30:05` gives D11:26 and D30:5."""
    ids: list[str] = []
    for cell in texts(value):
        turns = re.findall(r"\bD:?(\d{1,9})\s*:\s*(\d{1,9})", cell, re.IGNORECASE)
        ids += [f"D{int(session)}:{int(turn)}" for session, turn in turns] or re.split(r"[\s,;|]+", cell)
    return tuple(dict.fromkeys(filter(None, ids)))
