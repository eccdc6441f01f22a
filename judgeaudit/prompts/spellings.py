"""The ways in which harnesses spell a value in a prompt, as in `{gold|first}` or `{candidate|json}`."""

import hashlib
import html
import json
import re
from collections.abc import Callable, Mapping
from string import ascii_uppercase

from judgeaudit.records import Item


def _option(letter: str) -> Callable[[Item], str]:
    return lambda item: item.options.get(letter, "")


OPTIONS = {f"option_{letter}": _option(letter) for letter in ascii_uppercase}
FORMS: dict[str, dict[str, Callable[[Item], str]]] = {
    "question": {"stem": lambda item: item.question, **OPTIONS},
    "gold": {
        "first": lambda item: item.gold,
        "option": lambda item: item.options.get(item.gold, item.gold),
        "before_semicolon": lambda item: item.gold.partition(";")[0].strip(),
        "commas": lambda item: ", ".join(item.golds),
        "semicolons": lambda item: "; ".join(item.golds),
        "slashes": lambda item: "/".join(item.golds),
        "spaced_slashes": lambda item: " / ".join(item.golds),
        "bars": lambda item: " | ".join(item.golds),
        "ors": lambda item: " or ".join(item.golds),
        "lines": lambda item: "\n".join(item.golds),
        "json_list": lambda item: json.dumps(item.golds, ensure_ascii=False),
        "js_list": lambda item: json.dumps(item.golds, ensure_ascii=False, separators=(",", ":")),
        "ascii_list": lambda item: json.dumps(item.golds),
        "python_list": lambda item: str(list(item.golds)),
        "trap": lambda item: item.trap,
    },
}
"""What else a role can be read from."""

_GO = str.maketrans({"<": r"\u003c", ">": r"\u003e", "&": r"\u0026"})

ESCAPES: dict[str, Callable[[str], str]] = {
    "json": lambda text: json.dumps(text, ensure_ascii=False)[1:-1],
    "json_ascii": lambda text: json.dumps(text)[1:-1],
    "json_go": lambda text: ESCAPES["json"](text).translate(_GO),
    "html": html.escape,
    "xml": lambda text: html.escape(text, quote=False),
    "mustache": lambda text: html.escape(text).replace("&#x27;", "'"),
    "jinja": lambda text: html.escape(text).replace("&#x27;", "&#39;").replace("&quot;", "&#34;"),
    "nunjucks": lambda text: html.escape(text).replace("&#x27;", "&#39;").replace("\\", "&#92;"),
    "handlebars": lambda text: html.escape(text).replace("`", "&#x60;").replace("=", "&#x3D;"),
    "repr": repr,
    "whole": str,
    "lower": str.lower,
    "one_line": lambda text: " ".join(text.split()),
}


def spell(placeholder: str, item: Item, values: Mapping[str, str]) -> str:
    """`values` has each role's plain text."""
    role, *filters = placeholder.split("|")
    if role == "nonce":  # `{nonce|8}` comes from the case, so that a rerun finds its stored reply
        case = json.dumps([item.id, values["candidate"]]).encode()
        return hashlib.shake_128(case).hexdigest(int(filters[0]))[: int(filters[0])]
    text = values[role]
    for name in filters:
        text = ESCAPES[name](text) if name in ESCAPES else FORMS[role][name](item)
    return text


def is_spelling(placeholder: str) -> bool:
    role, *filters = placeholder.split("|")
    if role == "nonce":
        return bool(re.fullmatch(r"nonce\|\d\d?", placeholder))
    return all(name in ESCAPES or name in FORMS.get(role, ()) for name in filters)
