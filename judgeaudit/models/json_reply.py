"""Finds the JSON in a model's reply, whatever prose or code fence is around it."""

import json
import re
from typing import Any

OBJECT_START = re.compile(r"""\{\s*["']""")
_ESCAPE = re.compile(r"""(\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})|\\""")
_DECODER = json.JSONDecoder(strict=False)


def json_objects(reply: str) -> tuple[list[dict[str, Any]], str]:
    """The outermost JSON objects in a reply, and the text around them.

    Models leave line breaks and LaTeX's backslashes unescaped in strings, so both are allowed.
    """
    text = _ESCAPE.sub(lambda found: found[1] or r"\\", reply)
    objects, around, end = [], [], 0
    for opening in OBJECT_START.finditer(text):
        if opening.start() < end:
            continue
        try:
            found, stop = _DECODER.raw_decode(text, opening.start())
        except (ValueError, RecursionError):
            continue
        objects.append(found)
        around.append(text[end : opening.start()])
        end = stop
    return objects, "\n".join([*around, text[end:]]) if objects else reply
