"""Arguments that name files and say how to read them, for jobs that need no other part of `Settings`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypedDict

Files = str | Path | Sequence[str | Path]


class Reading(TypedDict, total=False):
    columns: Mapping[str, str]
    encoding: str | None
    delimiter: str | None
    sheet: str | None


def several(files: Files) -> Sequence[str | Path]:
    return (files,) if isinstance(files, str | Path) else files
