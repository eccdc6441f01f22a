"""Multiple choice: an item's options, and the ways in which a file names one of them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any, Literal

from judgeaudit.formats.files import Rows, Several, values
from judgeaudit.formats.files.values import dig

Form = Literal["key_letter", "key_text", "key_from_0", "key_from_1"]
FORMS: dict[Form, str] = {
    "key_letter": "a letter",
    "key_from_0": "an index from 0",
    "key_from_1": "an index from 1",
    "key_text": "an option's text",
}
INDEXES: tuple[Form, ...] = ("key_from_0", "key_from_1")
LETTERS = tuple(ascii_uppercase)

_OPTION_COLUMN = re.compile(r"(?i)((?:(?:option|choice|answer|ending|opt?|sol)s?[\W_]*)?)([a-z]|\d\d?)")
_OTHER_KEYS = {"key": "label", "choices": "text", "labels": "right"}
_MARK = re.compile(r"\(?([A-Za-z])(?:[).:]\s*|\Z)")


def option_columns(table: Rows, within: str = "") -> Several | None:
    """Columns such as A to D, or option_1 to option_4."""
    by_stem: dict[str, dict[str, str]] = defaultdict(dict)
    for name in table.columns:
        if parts := _OPTION_COLUMN.fullmatch(name.removeprefix(within)):
            by_stem[parts[1].lower()][parts[2].upper()] = name
    for stem, names in by_stem.items():
        numbers = [str(number) for number in range(len(names) + 1)]
        # Columns such as `answer1` and `answer_a` are as often aliases, or two systems to compare.
        is_answers = stem.startswith("answer")
        for marks in [LETTERS] if is_answers or not stem else [LETTERS, numbers, numbers[1:]]:
            if len(names) > 1 + is_answers and set(marks[: len(names)]) == names.keys():
                return Several([names[mark] for mark in marks[: len(names)]])
    return None


def _listed(cell: Any) -> list[dict[str, Any]]:
    """Each option as an object with a `text`, and perhaps a `label` or a mark under `right`."""
    cell = values.unspelled(cell)
    if isinstance(cell, str) and re.fullmatch(r"\[[-\d.,\s]+\]", cell):
        cell = re.findall(r"[-\d.]+", cell)
    if isinstance(cell, dict) and all(mark in (0, 1) for mark in cell.values()):
        cell = [{"text": option, "right": mark} for option, mark in cell.items()]
    elif isinstance(cell, dict) and "A" in map(str.upper, cell):
        cell = [{"label": key, "text": option} for key, option in cell.items() if key.upper() in LETTERS]
    if not isinstance(cell := values.by_row(cell), list):
        return []
    if not all(isinstance(one, dict) for one in cell):
        return [{"text": one} for one in cell]
    found = [{_OTHER_KEYS.get(key, key): part for key, part in one.items()} for one in cell]
    labels = [values.text(one.get("label")).upper() for one in found]
    is_lettered = tuple(sorted(labels)) == LETTERS[: len(labels)]
    return [found[labels.index(label)] for label in sorted(labels)] if is_lettered else found


def options(cell: Any) -> tuple[str, ...]:
    """The options' texts. Equal ones stay, as each has its letter."""
    found = [values.text(one.get(values.text_key(one) or "")) for one in _listed(cell)]
    while found and not found[-1]:
        found.pop()
    marks = [_MARK.match(option) for option in found]
    begun = tuple(mark[1].upper() for mark in marks if mark and mark.end() < len(mark.string))
    if len(found) > 1 and begun == LETTERS[: len(found)]:  # each begins with its own letter
        return tuple(mark.string[mark.end() :] for mark in marks if mark)
    return tuple(found)


def own_form(cell: Any) -> Form | None:
    """ARC labels the options of some items from 1, and the key follows its item's labels."""
    return "key_from_1" if values.text(dig(_listed(cell), 0, "label")) == "1" else None


def marked(cell: Any) -> tuple[str, ...]:
    """The right options' letters, where the options are their own key, as in TruthfulQA and BIG-bench."""
    return tuple(letter for letter, one in zip(LETTERS, _listed(cell), strict=False) if one.get("right") == 1)


def marked_anew(cell: Any, golds: Sequence[str]) -> Any:
    """Such options, with these marked as right."""
    cell = values.unspelled(cell)
    marks = [int(letter in golds) for letter in LETTERS[: len(_listed(cell))]]
    return cell | ({"labels": marks} if "labels" in cell else dict(zip(cell, marks, strict=False)))


def named(key: str, choices: Sequence[str], form: Form) -> str | None:
    """The letter of the option that `key` names, if it is written in this form."""
    index = -1
    if form == "key_text":
        folded = [option.casefold() for option in choices]
        if key.casefold() in folded:
            index = choices.index(key) if key in choices else folded.index(key.casefold())
    elif form == "key_letter":
        if mark := _MARK.match(key):
            index = LETTERS.index(mark[1].upper())
            index = index if key[mark.end() :] in ("", *choices[index : index + 1]) else -1
    elif digits := re.fullmatch(r"(\d\d?)(?:\.0+)?", key):
        index = int(digits[1]) - (form == "key_from_1")
    return LETTERS[index] if 0 <= index < min(len(choices), len(LETTERS)) else None


def letters(keys: Sequence[str], choices: Sequence[str]) -> list[str]:
    """The letters that keys of an unknown form could mean."""
    return [found for key in keys for form in FORMS if (found := named(key, choices, form))]


def letter(key: str, choices: Sequence[str], form: Form) -> str:
    """The key's letter by its file's form, or by another that cannot be mistaken. Else it stays as it is."""
    forms: tuple[Form, ...] = (form, "key_letter", "key_text")
    return next(filter(None, (named(key, choices, each) for each in forms)), key)


def likeliest(pairs: Sequence[tuple[str, Sequence[str]]]) -> tuple[list[Form], int]:
    """The forms in which the most keys of a column name one of their options, and how many keys do."""
    counts = {form: sum(bool(named(key, options, form)) for key, options in pairs) for form in FORMS}
    most = max(counts.values())
    return [form for form in FORMS if counts[form] == most], most


def written(key: str, choices: Sequence[str], form: Form, like: Any) -> Any:
    """The cell that names the option with this letter, as the cell `like` names another."""
    if key not in LETTERS[: len(choices)]:
        return key
    index = LETTERS.index(key)
    if form == "key_text":
        return choices[index]
    mark = _MARK.match(values.text(like))
    if form in INDEXES and not mark:
        number = index + (form == "key_from_1")
        return str(number) if isinstance(like, str) else number
    if not mark:
        return key
    spelled = mark[0].replace(mark[1], key.lower() if mark[1].islower() else key)
    return spelled + choices[index] if mark.end() < len(mark.string) else spelled
