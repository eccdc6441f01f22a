"""Reads arguments that name files."""

from collections.abc import Sequence
from pathlib import Path

from judgeaudit.formats import ReadOptions, read_corrections
from judgeaudit.records import Corpus, Correction

Files = str | Path | Sequence[str | Path]


def read_filed(files: Files, corpus: Corpus, options: ReadOptions) -> list[Correction]:
    """The corrections in all these files, in order."""
    return [correction for path in several(files) for correction in read_corrections(path, corpus, options)]


def several(files: Files) -> Sequence[str | Path]:
    return (files,) if isinstance(files, str | Path) else files
