"""Reads a reply that picks one of the choices in a judge's table of scores."""

import re
from collections.abc import Iterator

from judgeaudit.judges.labels import SCORE_KEYS, VERDICT_KEYS, Letters, Mark, key_of
from judgeaudit.judges.replies import WRAPPED, cleaned
from judgeaudit.models.json_reply import json_objects

_KEYS = (*VERDICT_KEYS, *SCORE_KEYS, "answer")
_LABEL = re.compile(r"\b(?:choice|answer|verdict|grade|label|option)\W*?(?::|is\b)\s*(.+)", re.IGNORECASE)
_OPENING = re.compile(r"\W*(\w+)[).:] ")
_AROUND = " \t.!*_`#$\"'()[]"


def read_choice(reply: str, scores: Letters) -> Mark | None:
    """The choice's score. A reply that names none of the table's choices, or two, has none."""
    objects, rest = json_objects(cleaned(reply))
    in_json = [str(value) for found in objects for key, value in found.items() if key_of(key) in _KEYS]
    picked = {text.strip(_AROUND).upper() for text in in_json or _candidates(rest)} & scores.keys()
    return scores[picked.pop()] if len(picked) == 1 else None


def _candidates(text: str) -> Iterator[str]:
    """What the first and last lines say. In a longer reply, `(A) …` may only be weighing that option."""
    lines = [line for line in text.splitlines() if line.strip(" `")]
    for line in lines[:1] + lines[-1:]:
        labelled = _LABEL.search(line)
        value = labelled[1] if labelled else line
        yield value
        if (opening := _OPENING.match(value)) and (labelled or len(lines) == 1):
            yield opening[1]
    yield from (found[found.lastindex or 0] for found in WRAPPED.finditer(text))
