"""Lets a command be given an audit's folder in place of a corpus, and add to that audit."""

import json
import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from judgeaudit import probes
from judgeaudit.errors import InputError
from judgeaudit.formats import Frame, each_source
from judgeaudit.models.redact import without_keys
from judgeaudit.options import FLAGS, SIZES, Options
from judgeaudit.store import FILE, Store

_SOURCES = ("results", "probes", "corrections")
_OF_ONE_RUN = ("out", "max_calls")


def read_options(taken: Collection[str], corpus: Any, given: Mapping[str, Any]) -> Options:
    """A command's options. `taken` names those that it has."""
    for name in given:
        if name not in taken and name != "progress":
            raise TypeError(f"unexpected keyword argument {name!r}; choose from {', '.join(taken)}")
    sources = {name: each_source(given[name]) for name in _SOURCES if given.get(name) is not None}
    options = Options(corpus=corpus, **{**given, **sources})
    if options.out is None and isinstance(corpus, str | Path) and (Path(corpus) / FILE).is_file():
        return _added_to(Path(corpus), taken, {name: getattr(options, name) for name in given})
    return options


def saved_arguments(options: Options) -> tuple[dict[str, Any], list[str]]:
    """The arguments that a store can keep, and the names of the rest: objects, and what may hold a key."""
    corpus = options.corpus if isinstance(options.corpus, str | Path) else Frame(options.corpus)
    saved, unsaved = {}, []
    for name, value in {"corpus": corpus, **options.changed()}.items():
        if name in _OF_ONE_RUN:
            continue
        try:
            text = json.dumps(value, default=os.fspath)
        except TypeError:  # a frame or a function
            text = None
        if text and name != "base_url" and without_keys(text) == text:
            saved[name] = json.loads(text)
        else:
            unsaved.append(name)
    return saved, unsaved


def _added_to(folder: Path, taken: Collection[str], given: Mapping[str, Any]) -> Options:
    with Store.open(folder, read_only=True) as store:
        facts = store.facts
    if facts.arguments is None or "corpus" in facts.unsaved:
        raise InputError(f"{folder}: its audit's inputs are not known. Give the corpus, with --out {folder}.")
    corpus = facts.arguments["corpus"]
    if Path(corpus).suffix and not Path(corpus).expanduser().exists():
        raise InputError(f"{folder}: its corpus, {corpus}, is not here. Run this where you ran that audit.")
    for name in facts.unsaved:
        if name in taken and name not in given:
            raise InputError(
                f"{folder}: its audit had {FLAGS[name].spelling}, which is not kept. Give it again."
            )
    replaced = SIZES if any(name in given for name in SIZES) else ()
    merged = {
        name: value for name, value in facts.arguments.items() if name in taken and name not in replaced
    }
    had_every_family = facts.descriptions and {"families", "probes"}.isdisjoint([*merged, *facts.unsaved])
    if "probes" in given and had_every_family:  # alone, they would displace the generated ones
        merged["families"] = [family.name for family in probes.select(None)]
    for name, value in given.items():
        earlier = merged.get(name)
        if isinstance(earlier, list) and FLAGS[name].form != "price":
            value = [*earlier, *(each for each in value if str(each) not in earlier)]
        elif isinstance(earlier, dict):
            value = {**earlier, **value}
        merged[name] = value
    return Options(corpus=corpus, **{**merged, "out": folder})
