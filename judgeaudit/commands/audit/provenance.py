"""What a store keeps of how its audit was run. What a report shows of it names files, never folders."""

import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from judgeaudit import probes
from judgeaudit.commands.again import saved_arguments
from judgeaudit.commands.audit.inputs import Inputs
from judgeaudit.formats import checksum, split_spec
from judgeaudit.options import CALLING, FLAGS, Options
from judgeaudit.store import RunFacts

_MODELS = ("writer", "verifier", "refusal_model")
_MODEL = re.compile(r"(rules|openai|ollama|hf|azure|openrouter)/(?![/.~])")


def provenance(inputs: Inputs) -> RunFacts:
    options, corpus = inputs.options, inputs.corpus
    command = "ceiling" if inputs.scale_only else "audit"
    arguments, unsaved = saved_arguments(inputs.in_effect)
    return replace(
        inputs.demands,
        version=version("judgeaudit"),
        probes_version=probes.VERSION,
        command=shlex.join(
            ["judgeaudit", command, _without_folder(_named(options.corpus)), *_flags(options)]
        ),
        folder=RunFacts.folder if options.out else inputs.folder.as_posix(),
        arguments=arguments,
        unsaved=unsaved,
        files=_checksums(options),
        corpus_name=corpus.name,
        corpus_format=corpus.format,
        corpus_checksum=corpus.checksum,
        corpus_notes=corpus.notes,
        corpus_doubts=corpus.doubts,
        descriptions={family.name: family.description for family in inputs.families},
        generic_families=[family.name for family in inputs.families if family.generic],
        seed=options.seed,
        precision=options.precision,
        budget=options.budget,
        scale_only=inputs.scale_only,
    )


def _flags(options: Options) -> Iterator[str]:
    """The options that could change a figure. Those about calls cannot, and an address may hold a key."""
    for name, value in options.changed().items():
        flag = FLAGS[name]
        if name in ("out", *CALLING) or value is None:
            continue
        if flag.form == "switch":
            yield flag.spelling
        elif flag.form == "names":
            yield from (flag.spelling, ",".join(map(_named, value)))
        elif isinstance(value, Mapping):
            for key, inner in value.items():
                yield from (flag.spelling, f"{key}={inner}".removeprefix("="))
        else:
            for each in map(_named, value if flag.form == "list" else [value]):
                is_file = flag.form in ("list", "path") or name in _MODELS or each.startswith("python:")
                yield from (flag.spelling, _without_folder(each) if is_file else each)


def _named(value: Any) -> str:
    """A value as a word of a command. What only Python can pass goes by its name, or else its type's."""
    if isinstance(value, str | Path | int | float):
        return str(value)
    names = (getattr(value, attribute, None) for attribute in ("__name__", "name"))
    return next((name for name in names if name and isinstance(name, str)), type(value).__name__)


def _without_folder(spec: str) -> str:
    if spec.startswith("cmd:"):  # a command line may hold a key; the judge discloses itself
        return "cmd:COMMAND"
    if _MODEL.match(spec):
        return spec
    return re.sub(r"^((?:python:|hf/|[^=/\\]+=)?).*[/\\](?=.)", r"\1", spec)


def _checksums(options: Options) -> dict[str, str]:
    specs = (spec for spec in (*options.probes, *options.corrections) if isinstance(spec, str | Path))
    paths = (Path(split_spec(spec)[1]) for spec in specs)
    return {path.name: checksum(path) for path in paths if path.is_file()}
