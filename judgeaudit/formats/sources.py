"""Turns what a user typed into a document: a path, `sample`, the name of something fetched, or a frame."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError, suggest
from judgeaudit.formats.files.document import TABLE_NAME, Document
from judgeaudit.formats.files.frames import Frame, is_frame
from judgeaudit.options import DEFAULTS, ReadOptions

SAMPLES = ("sample", "sample-rag")

_PACKAGE = Path(__file__).resolve().parents[1]
_CORPORA = _PACKAGE / "corpora" if (_PACKAGE / "corpora").is_dir() else _PACKAGE.parent / "corpora"


@dataclass(frozen=True)
class SampleFiles:
    corpus: Path
    corrections: Path | None
    results: tuple[Path, ...]


@dataclass(frozen=True)
class Download:
    """One entry of corpora/manifest.json."""

    name: str
    about: str
    file: str  # within the cache
    url: str
    licence: str
    sha256: str | None = None
    family: str | None = None  # of a probe file

    @property
    def path(self) -> Path:
        return cache_dir() / self.file


def cache_dir() -> Path:
    """Where `fetch` keeps what it downloads."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("JUDGEAUDIT_CACHE") or user_cache_path("judgeaudit"))


def sample_files(name: str = "sample") -> SampleFiles:
    if name == "sample":
        results = tuple(sorted(_CORPORA.glob("sample_made-up-*.csv")))
        return SampleFiles(_CORPORA / "sample.json", _CORPORA / "sample_corrections.csv", results)
    folder = _CORPORA / name
    return SampleFiles(folder / "corpus.jsonl", None, tuple(sorted(folder.glob("made-up-*"))))


def manifest() -> dict[str, Download]:
    entries = json.loads((_CORPORA / "manifest.json").read_bytes())
    return {name: Download(name, **entry) for name, entry in entries.items()}


def locate(source: str | Path) -> Path:
    """A file of that name wins over the sample or a download; a folder does not."""
    path, downloads = Path(source).expanduser(), manifest()
    if isinstance(source, str) and not path.is_file():
        if source in SAMPLES:
            return sample_files(source).corpus
        if source in downloads and downloads[source].path.exists():
            return downloads[source].path
        if source in downloads:
            raise InputError(f"{source}: not downloaded yet. Run `judgeaudit fetch {source}`.")
    if not path.exists():
        is_a_name = not path.suffix and not path.parent.name
        hint = suggest(str(source), [*SAMPLES, *downloads]) if is_a_name else ""
        raise InputError(f"{source}: no such file. {hint if hint.endswith('?') else 'Check the path.'}")
    return path


def open_document(source: Any, options: ReadOptions, unnamed: str = "data") -> Document:
    """`unnamed` is what to call a frame that has no name."""
    if isinstance(source, str | os.PathLike):
        document = Document(locate(source if isinstance(source, str) else Path(source)), options)
        document.name = str(source) if source in SAMPLES else document.name
        return document
    frame = source if isinstance(source, Frame) else Frame(source)
    return Document(Path(frame.name or unnamed), options, frame)


def read_rows(source: Any, options: ReadOptions = DEFAULTS) -> list[dict[str, Any]]:
    """The rows of a frame or a table in any supported format, keyed by its own column names."""
    return [row.cells for row in open_document(source, options).table.rows]


def each_source(given: Any) -> list[Any]:
    """The paths and frames in an argument: one, a list of them, or a mapping from names to them."""
    listed = list(given) if isinstance(given, list | tuple) else [given]
    if listed and all(isinstance(one, Mapping) and not _names_sources(one) for one in listed):
        return [Frame(listed if isinstance(given, list) or listed[1:] else listed[0])]
    found: list[Any] = []
    for one in listed:
        for name, source in one.items() if _names_sources(one) else [("", one)]:
            if isinstance(source, str | os.PathLike):
                found.append(f"{name}={os.fspath(source)}" if name else source)
            else:
                found.append(source if isinstance(source, Frame) else Frame(source, str(name)))
    return found


def _names_sources(value: Any) -> bool:
    def is_source(one: Any) -> bool:
        if isinstance(one, str):
            return bool(TABLE_NAME.search(one)) or os.path.isfile(one)  # noqa: PTH113 (no text is too long for it)
        return isinstance(one, os.PathLike) or is_frame(one)

    return isinstance(value, Mapping) and all(map(is_source, value.values()))


def split_spec(spec: Any) -> tuple[str | None, Any]:
    """The two parts of `[NAME=]FILE`. A file whose own name holds `=` is taken whole."""
    if not isinstance(spec, str) or "=" not in spec or Path(spec).exists():
        return spec.name or None if isinstance(spec, Frame) else None, spec
    name, _, file = spec.partition("=")
    if not name.strip() or not file:
        raise InputError(f"{spec}: give NAME=FILE, or just FILE.")
    return name.strip(), file
