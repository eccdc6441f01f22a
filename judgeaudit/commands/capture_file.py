"""Writes a captured judge as a TOML file, and proves the file by rebuilding every recorded request."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from judgeaudit.errors import InputError
from judgeaudit.judges.config import RESERVED, read_config
from judgeaudit.models.address import PROVIDERS
from judgeaudit.models.redact import one_line
from judgeaudit.prompts import Prompt
from judgeaudit.prompts.capture.alignment import PADDING
from judgeaudit.prompts.capture.inference import NoTemplate
from judgeaudit.prompts.capture.recording import Graded, Recorded, Recording
from judgeaudit.prompts.spellings import spell
from judgeaudit.prompts.template import Wire

_HEADER = """\
# Written by `judgeaudit capture`. It saw the requests, not how the harness reads a reply:
# put `parser` or `threshold` here at the top, and a [choice_scores] table at the end."""


def judge_file(request: Recorded, prompts: Mapping[str, list[Wire]], note: str) -> str:
    address, parameters = urlsplit(request.path), dict(request.parameters)
    service = address.path.split("/")[1]
    deployment = re.search("/deployments/([^/]+)", address.path)
    model = unquote(deployment[1]) if deployment else parameters.get("model")
    if not model:
        raise NoTemplate("the requests name no model")
    if parameters.get("model") == model:
        del parameters["model"]
    provider = "azure" if deployment else service if service in PROVIDERS else "openai"
    settings: dict[str, Any] = {"model": f"{provider}/{model}"}
    if "input" in request.body:
        settings["api"] = "responses"
    if version := parse_qs(address.query).get("api-version"):
        settings["api_version"] = version[0]
    settings["temperature"] = (
        parameters.pop("temperature") if parameters.get("temperature") is not None else False
    )
    plain = {k: v for k, v in parameters.items() if isinstance(v, str | int | float) and k not in RESERVED}
    nested = {k: json.dumps(v, indent=2, ensure_ascii=False) for k, v in parameters.items() if k not in plain}
    tables: list[tuple[str, Mapping[str, Any]]] = [(_HEADER, {**settings, "note": note})]
    tables += [(f"[[prompts.{_key(kind)}]]", message) for kind, wire in prompts.items() for message in wire]
    tables += [("[parameters]", plain), ("[json_parameters]", nested)]
    return "\n".join("\n".join([header, *_pairs(table), ""]) for header, table in tables if table)


# TOML libraries escape a prompt's quotes or change its line ends, and this file must be readable and exact.
def _toml(value: Any) -> str:
    match value:
        case dict():
            return f"{{ {', '.join(_pairs(value))} }}"
        case list():
            return f"[{', '.join(map(_toml, value))}]"
        case str() if "\n" in value and not re.search(r"'''|[\0-\x08\x0b-\x1f\x7f]", value):
            return f"'''\n{value}'''"
        case None:
            raise NoTemplate("a message holds a null, which TOML cannot")
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def _pairs(table: Mapping[str, Any]) -> list[str]:
    return [f"{_key(key)} = {_toml(value)}" for key, value in table.items()]


def _key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else json.dumps(key, ensure_ascii=False)


def prove(text: str, name: str, recording: Recording) -> int:
    """Loads the file as an audit would. Gives the number of requests that differ by padding alone."""
    with TemporaryDirectory() as folder:
        (path := Path(folder) / name).write_bytes(text.encode(errors="replace"))
        try:
            config = read_config(str(path), {})
        except InputError as error:
            raise NoTemplate(str(error).replace(str(path), name).partition(". ")[0]) from None
    model, prompt = config.model, config.prompt
    assert isinstance(prompt, Prompt)
    padded = 0
    for request in recording.requests.values():
        # Azure takes the model from the address, so a client may leave it out.
        sent = _canonical({"model": model.request([])["model"], **request.body})
        subjects = [subject for subject in request.subjects if prompt.covers(subject.case.item)]
        rebuilt = [
            _canonical(each).replace(_our_nonce(request, subject), request.nonce)
            for subject in subjects
            for each in prompt.requests(subject.case, model)
        ]
        if sent not in rebuilt:
            if _unpadded(sent) not in map(_unpadded, rebuilt):
                raise NoTemplate(
                    f"it would not rebuild the request that ends “{one_line(request.text[-120:])}”"
                )
            padded += request.times
    return padded


def _our_nonce(request: Recorded, subject: Graded) -> str:
    return spell(f"nonce|{len(request.nonce)}", subject.case.item, subject.values)


def _canonical(request: Mapping[str, Any]) -> str:
    return json.dumps(request, sort_keys=True, ensure_ascii=False)


def _unpadded(request: str) -> str:
    return re.sub(rf"\\?{PADDING}", "", request)
