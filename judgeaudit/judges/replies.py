"""Reads a verdict out of a reply. Where the reply could be read both ways, it gives none."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from judgeaudit.judges.labels import (
    GRADES,
    NUMBER,
    SCORE_KEYS,
    VERDICT_KEYS,
    WORD,
    Letters,
    Mark,
    key_of,
    mark_of,
)
from judgeaudit.judges.prose import closing_verdict, verdict_in_prose
from judgeaudit.models.json_reply import OBJECT_START, json_objects

_YES_OR_NO = ("verdict", "correct", "iscorrect", "pass", "passed")
_KEY = "|".join(
    re.sub(r"^(is|final)(?=.)", r"\1[ _]?", key) for key in (*VERDICT_KEYS, *SCORE_KEYS, "finalanswer")
)
_LABELLED = re.compile(
    rf"""\b(?P<key>{_KEY})["'”*_]*\s*(?:[:=>]|- |(?<=\n)|(?P<verb>\bis\b):?)[\s"'”“*_`$\\\[(<{{✅❌]*"""
    rf"""(?P<value>{WORD}|{NUMBER}|[A-Z])(?:\s*(?:/|out of)\s*(?P<top>\d+))?"""
    r"""(?=["'”*_`$\\\])>]*[ \t]*(?:$|[.,;!<}(—–-](?!\d)|\)|because\b|since\b))""",
    re.IGNORECASE | re.MULTILINE,
)
_ALTERNATIVE = re.compile(rf"""["'*\s,]*(?:or|/|\|)["'*\s]*(?:{WORD})\b""", re.IGNORECASE)
WRAPPED = re.compile(r"\[\[(.{1,30}?)\]\]|\\boxed\{(.{1,30}?)\}|<answer>(.{1,30}?)</answer>", re.DOTALL)
_OUT_OF = re.compile(rf"({NUMBER})\s*(?:/|out of)\s*(\d+)\.?")
_THINKING = re.compile(r"<(/?)(?:think|thinking|reasoning|thought)>", re.IGNORECASE)
_ENDS_IN_JSON = re.compile(r"(?:^|[\n.]|answer:|verdict:)\s*[{}][^\n]*[\s`]*\Z", re.IGNORECASE)
_ONLY_CITED = re.compile(r"\b(?:to (?:output|say|write|print|return)|says|contains|demands) $")
_DECORATION = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]|\\(?:text|math)(?:bf|rm)?\{([\w ]*)\}")
_QUOTES = ('"', "“", "”")
_LONGEST = 20_000


class Scaled(float):
    """A score that the reply gives out of more than 1, as in `1/5`."""

    top: float


def _score(value: str, top: str | None) -> float:
    if not top or float(top) <= 1:
        return float(value)
    scaled = Scaled(value)
    scaled.top = float(top)
    return scaled


def cleaned(reply: str) -> str:
    """What follows any thinking, without invisible characters, wide punctuation or LaTeX's type styles."""
    text = unicodedata.normalize("NFKC", _after_thinking(reply)[-_LONGEST:])
    return _DECORATION.sub(r"\1", text).strip()


def stated_score(reply: str) -> float | None:
    """The score that a reply gives, even beside a verdict."""
    objects, rest = json_objects(cleaned(reply))
    fields = [field for found in objects[-1:] for field in _fields(found)]
    marks = [mark_of(value, {}) for key, value in fields if key_of(key) in SCORE_KEYS]
    scores = [mark for mark in marks if isinstance(mark, float)] or [
        _score(found["value"], found["top"])
        for found in _LABELLED.finditer(rest)
        if key_of(found["key"]) in SCORE_KEYS and re.fullmatch(NUMBER, found["value"])
        if not found["verb"] and _is_a_label(rest, found)  # "the score is 1" may be about a match
    ]
    return scores[-1] if scores else None


def _fields(found: dict[str, Any]) -> list[tuple[str, Any]]:
    """An object's fields; for a mere wrapper, those of what it wraps."""
    inner = next(iter(found.values()), None)
    return _fields(inner) if len(found) == 1 and isinstance(inner, dict) else list(found.items())


def read_reply(reply: str, letters: Letters) -> Mark | None:
    """The most explicit form wins: JSON, then `Verdict: …`, then a line of its own, then a sentence."""
    text = cleaned(reply)
    if (whole := _whole(text, letters)) is not None:
        return whole
    objects, rest = json_objects(text)
    marks = [_in_json(found, letters) for found in objects]
    mark = _last(marks)
    if mark is None:
        mark = _in_text(rest, letters)
    elif isinstance(mark, bool) and not _ENDS_IN_JSON.search(text):
        # An object inside a sentence may be a quotation, so it cannot overrule another verdict.
        others = [*marks, _labelled(rest, letters)]
        mark = None if any(other is (not mark) for other in others) else mark
    contradicted = isinstance(mark, bool) and closing_verdict(text) is (not mark)
    return None if contradicted else mark


def _in_text(text: str, letters: Letters) -> Mark | None:
    labelled = _labelled(text, letters)
    if isinstance(labelled, bool):
        return labelled
    lines = [mark_of(line, letters) for line in text.splitlines() if line.strip(" `")] or [None]
    if alone := {mark for mark in (lines[0], lines[-1]) if isinstance(mark, bool)}:
        return alone.pop() if len(alone) == 1 else None
    if OBJECT_START.search(text):  # broken JSON, whose reasons are not to be read as a verdict
        return labelled
    if labelled is not None and closing_verdict(text) is None:
        return labelled
    prose = verdict_in_prose(text, letters)
    return lines[-1] if prose is None else prose


def _after_thinking(reply: str) -> str:
    """Nothing, if the thinking never ends. Some chat templates open it for the model."""
    tags = list(_THINKING.finditer(reply))
    if not tags or reply.lstrip().startswith(("{", "```")):
        return reply
    return reply[tags[-1].end() :] if tags[-1][1] else ""


def _whole(text: str, letters: Letters) -> Mark | None:
    """A reply that is one value, or a JSON list that opens with one, as from `return True, "why"`."""
    if found := _OUT_OF.fullmatch(text):
        return _score(found[1], found[2])
    if found := re.match(rf'\[(true|false|{NUMBER}|"\w+"), "', text):
        return mark_of(found[1], letters)
    return mark_of(re.sub(r"^[Aa]nswer: ?(?=[A-Z]\.?$)", "", text), letters)


def _in_json(found: dict[str, Any], letters: Letters) -> Mark | None:
    values = {key_of(key): value for key, value in found.items()}
    marks = [
        mark_of(values[key], letters or (GRADES if key == "grade" else {}))
        for key in (*VERDICT_KEYS, *SCORE_KEYS)
        if key in values
    ]
    if len(marks) > 1:  # beside another field, a verdict of 0 or 1 is one to agree with
        marks += [bool(values[key]) for key in _YES_OR_NO if values.get(key) in (0, 1)]
    if verdicts := {mark for mark in marks if isinstance(mark, bool)}:
        return verdicts.pop() if len(verdicts) == 1 else None
    gave_up = values.get("error") or any(values.get(key, "") is None for key in VERDICT_KEYS)
    if gave_up or ("label" in values and marks[0] is None):
        return None
    if list(values) == ["answer"]:
        return mark_of(values["answer"], letters)
    if not marks and any(mark_of(value, letters) is not None for value in values.values()):
        return None  # that value may be the verdict, and a nested one only a step towards it
    nested = {_in_json(value, letters) for value in values.values() if isinstance(value, dict)} - {None}
    return _last([nested.pop() if len(nested) == 1 else None, *reversed(marks)])


def _labelled(text: str, letters: Letters) -> Mark | None:
    """The last labelled verdict, or failing that the last labelled score."""
    marks = [mark for _, mark in sorted(_labelled_marks(text, letters)) if mark is not None]
    return _last([mark for mark in marks if isinstance(mark, bool)] or [*marks])


def _labelled_marks(text: str, letters: Letters) -> Iterator[tuple[int, Mark | None]]:
    for found in _LABELLED.finditer(text):
        key = found["key"].lower()
        mark = mark_of(found["value"], letters or (GRADES if key.endswith("grade") else {}))
        if _ALTERNATIVE.match(text, found.end()) or not _is_a_label(text, found):
            continue
        if not isinstance(mark, float):
            yield found.start(), mark
        elif key.endswith(("score", "rating", "grade", "label")) and re.fullmatch(NUMBER, found["value"]):
            yield found.start(), _score(found["value"], found["top"])
        elif key_of(key) in _YES_OR_NO and mark in (0, 1) and not found["top"]:
            yield found.start(), bool(mark)
    for found in WRAPPED.finditer(text):
        yield found.start(), mark_of(found[found.lastindex or 0], letters)


def _is_a_label(text: str, found: re.Match[str]) -> bool:
    """A quotation is not, nor are steps on the way, such as `Dates match: yes`."""
    if text[: found.start()].endswith(_QUOTES) and not found[0].removeprefix(found["key"]).startswith(
        _QUOTES
    ):
        return False
    if _ONLY_CITED.search(text, max(0, found.start() - 20), found.start()):
        return False
    if re.search(r"label|verdict|grade|judge?ment", found["key"], re.IGNORECASE):
        return True
    if (found["verb"] or not re.search("[:=>]", found[0])) and not found["key"].lower().endswith(SCORE_KEYS):
        return False
    before = re.search(r"(\w+) $", text[max(0, found.start() - 20) : found.start()])
    return not before or before[1].lower() in ("final", "overall", "total", "the", "my", "correctness")


def _last(marks: list[Mark | None]) -> Mark | None:
    return next((mark for mark in reversed(marks) if mark is not None), None)
