"""The facts about an audit that its report needs and no table holds. They name files, never folders."""

import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import MISSING, fields
from importlib.metadata import version
from pathlib import Path
from typing import Any

from judgeaudit.commands.audit.inputs import Inputs
from judgeaudit.commands.audit.judging import describe_sampling
from judgeaudit.formats import checksum
from judgeaudit.options import Options

# These change how a run goes, but no figure. An endpoint's address may hold a key; judges disclose their own.
_UNSAID = {"corpus", "out", "progress", "base_url", "concurrency", "max_calls", "timeout", "price"}
_FLAGS = {
    "judges": "judge",
    "prompts": "prompt",
    "placeholders": "placeholder",
    "columns": "column",
    "all_probes": "all",
}
_FILES = {
    "judges",
    "prompts",
    "probes",
    "results",
    "corrections",
    "baseline",
    "writer",
    "verifier",
    "refusal_model",
}
_MODEL = re.compile(r"(rules|openai|ollama|hf|azure|openrouter)/(?![/.~])")


def provenance(inputs: Inputs) -> dict[str, Any]:
    options, corpus = inputs.options, inputs.corpus
    source = shlex.quote(_without_folder(str(options.corpus)))
    return {
        "corpus": {
            "name": corpus.name,
            "source": source,
            "format": corpus.format,
            "checksum": corpus.checksum,
            "notes": corpus.notes,
        },
        "families": {f.name: {"description": f.description, "generic": f.generic} for f in inputs.families},
        "settings": {
            "version": version("judgeaudit"),
            "command": f"judgeaudit {'ceiling' if inputs.scale_only else 'audit'} {source} "
            f"{shlex.join(_flags(options))}".strip(),
            "files": dict(_checksums(options)),
            "seed": options.seed,
            "repeats": options.repeats,
            "precision": options.precision,
            "sampling": describe_sampling(options),
            "scale_only": inputs.scale_only,
            "claims": inputs.claims,
            "limits": inputs.limits,
            "baseline": inputs.baseline,
        },
    }


def _flags(options: Options) -> Iterator[str]:
    for field in fields(options):
        value = getattr(options, field.name)
        empty = value in ((), [], {})
        if field.name in _UNSAID or empty or (field.default is not MISSING and value == field.default):
            continue
        flag = "--" + _FLAGS.get(field.name, field.name).replace("_", "-")
        if value is True:
            yield flag
            continue
        if isinstance(value, Mapping):
            values = [f"{name}={inner}".removeprefix("=") for name, inner in value.items()]
        elif field.name == "families":
            values = [",".join(getattr(family, "name", family) for family in value)]
        else:
            values = [
                getattr(v, "__name__", str(v))
                for v in (value if isinstance(value, list | tuple) else [value])
            ]
        for each in values:
            yield from (
                flag,
                _without_folder(each) if field.name in _FILES or each.startswith("python:") else each,
            )


def _without_folder(spec: str) -> str:
    if _MODEL.match(spec):
        return spec
    return re.sub(r"^((?:python:|hf/|[^=/\\]+=)?).*[/\\](?=.)", r"\1", spec)


def _checksums(options: Options) -> Iterator[tuple[str, str]]:
    for spec in map(str, (*options.probes, *options.corrections)):
        for path in (Path(spec), Path(spec.partition("=")[2])):
            if path.is_file():
                yield path.name, checksum(path)
                break
