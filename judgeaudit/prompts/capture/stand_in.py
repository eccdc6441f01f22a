"""Replies that keep a harness going: in the shape that its request asks for, and worth nothing."""

import json
import re
import zlib
from collections.abc import Mapping
from typing import Any

from judgeaudit.models.calls import Request, messages_of, text_of
from judgeaudit.models.json_reply import json_objects

_REASON = "This is a stand-in reply from judgeaudit capture."
_DEEPEST = 8
# What a prompt may ask for, with a reply that rejects and one that accepts.
_VERDICTS = [
    (r"GRADE:", "GRADE: I", "GRADE: C"),
    (r"\[\[.{1,12}\]\]", "[[0]]", "[[1]]"),
    (r"(?m)^\W*A[:.)].*\n\W*B[:.)]", "B", "A"),
    (r"\bINCORRECT\b", "INCORRECT", "CORRECT"),
    (r"\bWRONG\b", "WRONG", "CORRECT"),
    (r"(?i)\byes\b", "no", "yes"),
    (r"(?i)\btrue\b.{1,20}\bfalse\b", "false", "true"),
    (r"(?i)\b(scor|rat(e|ing)\b|0 or 1|1 or 0)", "0", "1"),
    (r"", "incorrect", "correct"),
]


def stand_in(request: Request, given: str | None) -> tuple[str | None, str]:
    """The tool to call, if any, and the text. About half accept, so that a harness takes both its paths."""
    prompt = "\n".join(map(text_of, messages_of(request)))
    accepts = zlib.crc32(prompt.encode(errors="replace")) % 2 == 0
    word = next(words[accepts] for pattern, *words in _VERDICTS if re.search(pattern, prompt))
    tool = _tool(request)
    form: Any = request.get("response_format") or (request.get("text") or {}).get("format") or {}
    schema = tool.get("parameters") or form.get("json_schema", form).get("schema")
    if not schema and (tool or "json" in f"{prompt} {form}".lower()):
        schema = _schema_in(prompt)
    text = json.dumps(_Filler(schema, word, accepts).fill(schema, "", 0)) if schema else word
    return tool.get("name"), text if given is None else given


def _tool(request: Request) -> Mapping[str, Any]:
    choice = request.get("tool_choice") or request.get("function_call")
    tools = [tool.get("function", tool) for tool in request.get("tools") or request.get("functions") or ()]
    wanted = choice.get("function", choice).get("name") if isinstance(choice, dict) else None
    return next(
        (it for it in tools if choice != "none" and "name" in it and wanted in (None, it["name"])), {}
    )


def _schema_in(prompt: str) -> dict[str, Any]:
    """The schema that the prompt spells out, or else one with the keys that it quotes and the usual ones."""
    if spelled := [found for found in json_objects(prompt)[0] if isinstance(found.get("properties"), dict)]:
        return spelled[-1]
    quoted = re.findall(r"""["'`](\w+)["'`]""", prompt)
    names = [*quoted, "label", "verdict", "reason", "reasoning", "score", "pass", "is_correct"]
    kinds = {name: "number" if re.search("score|rating|confidence", name) else "string" for name in names}
    flags = re.findall(r"""(\w+)["'`]?: ?<?(?:true|false|bool)""", prompt)
    kinds |= dict.fromkeys([*flags, "pass", "is_correct"], "boolean")
    return {"type": "object", "properties": {name: {"type": kind} for name, kind in kinds.items()}}


class _Filler:
    def __init__(self, root: Mapping[str, Any], word: str, accepts: bool) -> None:
        self._definitions = {**root.get("definitions", {}), **root.get("$defs", {}), "#": root}
        self._word, self._accepts = word, accepts

    def fill(self, schema: Any, name: str, depth: int) -> Any:
        """A value that satisfies the JSON schema."""
        match schema if depth < _DEEPEST else None:
            case {"$ref": str(path)}:
                return self.fill(self._definitions.get(path.rpartition("/")[2]), name, depth + 1)
            case {"const": value}:
                return value
            case {"enum": [_, *_] as choices}:
                return choices[0 if self._accepts else -1]
            case {"anyOf": [first, *_]} | {"oneOf": [first, *_]} | {"allOf": [first, *_]}:
                return self.fill(first, name, depth + 1)
            case {"type": [kind, *_]}:
                return self.fill({**schema, "type": kind}, name, depth)
            case {"properties": dict(parts)}:
                return {key: self.fill(part, key, depth + 1) for key, part in parts.items()}
            case {"type": "array"}:
                size = max(schema.get("minItems", 0), depth < _DEEPEST // 2)
                return [self.fill(schema.get("items", {"type": "string"}), name, depth + 1)] * size
            case {"type": "number" | "integer"}:
                step = 1 if schema["type"] == "integer" else 0.01
                low = schema.get("minimum", schema.get("exclusiveMinimum", -step) + step)
                high = schema.get("maximum", schema.get("exclusiveMaximum", max(low, 1) + step) - step)
                return high if self._accepts else min(low, high)
            case {"type": "string"}:
                text = _REASON if re.search("(?i)reason|expla|rationale", name) else self._word
                return text.ljust(schema.get("minLength", 0), ".")[: schema.get("maxLength")]
            case {"type": kind}:
                return {"boolean": self._accepts, "object": {}}.get(kind)
        return None
