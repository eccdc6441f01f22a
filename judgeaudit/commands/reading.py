"""Reads the arguments that give several files or frames."""

import glob
import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats import (
    Chosen,
    Gathered,
    ReadOptions,
    each_source,
    read_corrections,
    read_results,
    split_spec,
)
from judgeaudit.records import Corpus, Correction, Results


def read_filed(given: Any, corpus: Corpus, options: ReadOptions) -> list[Correction]:
    """The corrections in all these files, in order."""
    return [each for source in each_source(given) for each in read_corrections(source, corpus, options)]


def read_systems(given: Any, corpus: Corpus, options: ReadOptions) -> list[Results]:
    """The systems. Files that are given one NAME are one system.

    Files of one name, such as each run's results.json, are told apart by their folders, and frames by number.
    """
    specs = [spec for source in each_source(given) for spec in _expanded(source)]
    options = replace(options, progress=(said := Gathered(options.progress)))
    read = [
        (n, spec, each) for n, spec in enumerate(specs, 1) for each in read_results(spec, corpus, options)
    ]
    said.release()
    uses = Counter(results.system for *_, results in read)
    systems: dict[str, Results] = {}
    for number, spec, results in read:
        name = results.system
        if uses[name] > 1 and split_spec(spec)[0] is None:
            is_file = isinstance(spec, str | Path)
            name = f"{Path(spec).absolute().parent.name}/{name}" if is_file else f"{name}-{number}"
        results = replace(results, system=name)
        systems[name] = _merged(systems[name], results, corpus) if name in systems else results
    return _with_hint(list(systems.values()))


def unmatched_columns(options: ReadOptions) -> Iterator[str]:
    """A warning for each `--column` that fitted none of the files that were read with a `Chosen`."""
    chosen = Chosen(options.columns)
    for role, name in chosen.items():
        if role not in chosen.matched:
            yield f"--column {role}={name} matched no column of any file, so it changed nothing."


def _expanded(spec: Any) -> list[Any]:
    """A shell leaves the pattern in `NAME=parts/*.json` as it is."""
    name, file = split_spec(spec)
    if name is None or not isinstance(file, str) or Path(file).exists():
        return [spec]
    return [f"{name}={path}" for path in sorted(glob.glob(file))] or [spec]  # noqa: PTH207 (may be absolute)


def _merged(first: Results, second: Results, corpus: Corpus) -> Results:
    answers = {answer.item_id: answer for answer in first.answers}
    again = [answer for answer in second.answers if answer.item_id in answers]
    if differing := [answer.item_id for answer in again if answer != answers[answer.item_id]]:
        raise InputError(
            f"{first.file} and {second.file}: two systems are named {first.system}, and they differ on item "
            f"{differing[0]}. Name each: --results NAME=FILE."
        )
    answers |= {answer.item_id: answer for answer in second.answers}
    return replace(
        first,
        answers=tuple(answers[item.id] for item in corpus.items if item.id in answers),
        file=f"{first.file}, {second.file}",
        checksum=hashlib.sha256((first.checksum + second.checksum).encode()).hexdigest(),
        stated_score=None,  # each file's is of its own part
        unmatched=first.unmatched + second.unmatched,
        repeated=(*first.repeated, *second.repeated, *(f"item {answer.item_id}" for answer in again)),
        notes=tuple(dict.fromkeys(first.notes + second.notes)),
        doubts=first.doubts + second.doubts,
    )


def _with_hint(systems: list[Results]) -> list[Results]:
    answered = Counter(answer.item_id for system in systems for answer in system.answers)
    if len({system.file for system in systems}) < 2 or max(answered.values()) > 1:
        return systems
    hint = (
        "No two files answer the same item. If they are one system, give them one name: NAME=FILE NAME=FILE."
    )
    return [replace(systems[0], notes=(*systems[0].notes, hint)), *systems[1:]]
