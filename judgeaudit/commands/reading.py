"""Arguments that name files and say how to read them, for jobs that need no other part of `Settings`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypedDict

from judgeaudit.formats import ReadOptions, read_corrections
from judgeaudit.records import Corpus, Correction

Files = str | Path | Sequence[str | Path]


class Reading(TypedDict, total=False):
    columns: Mapping[str, str]
    encoding: str | None
    delimiter: str | None
    sheet: str | None


def read_filed(files: Files, corpus: Corpus, options: ReadOptions) -> list[Correction]:
    """The corrections in all these files, in order."""
    return [correction for path in several(files) for correction in read_corrections(path, corpus, options)]


def several(files: Files) -> Sequence[str | Path]:
    return (files,) if isinstance(files, str | Path) else files
