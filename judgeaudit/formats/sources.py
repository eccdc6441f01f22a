"""Turns what a user typed into a file: a path, `sample`, or the name of something fetched."""

import json
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from judgeaudit.errors import InputError
from judgeaudit.formats.cache import cache_dir

_PACKAGE = Path(__file__).resolve().parents[1]
_CORPORA = _PACKAGE / "corpora" if (_PACKAGE / "corpora").is_dir() else _PACKAGE.parent / "corpora"


@dataclass(frozen=True)
class SampleFiles:
    corpus: Path
    corrections: Path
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


def sample_files() -> SampleFiles:
    results = tuple(sorted(_CORPORA.glob("sample_made-up-*.csv")))
    return SampleFiles(_CORPORA / "sample.json", _CORPORA / "sample_corrections.csv", results)


def manifest() -> dict[str, Download]:
    entries = json.loads((_CORPORA / "manifest.json").read_bytes())
    return {name: Download(name, **entry) for name, entry in entries.items()}


def locate(source: str | Path) -> Path:
    """A file of that name wins over the sample or a download; a folder does not."""
    path, downloads = Path(source).expanduser(), manifest()
    if isinstance(source, str) and not path.is_file():
        if source == "sample":
            return sample_files().corpus
        if source in downloads and downloads[source].path.exists():
            return downloads[source].path
        if source in downloads:
            raise InputError(f"{source}: not downloaded yet. Run `judgeaudit fetch {source}`.")
    if not path.exists():
        close = get_close_matches(str(source), ["sample", *downloads], 1, 0.8)
        raise InputError(
            f"{source}: no such file. " + (f"Did you mean `{close[0]}`?" if close else "Check the path.")
        )
    return path


def split_spec(spec: str | Path) -> tuple[str | None, str | Path]:
    """The two parts of `[NAME=]FILE`. A file whose own name holds `=` is taken whole."""
    if isinstance(spec, Path) or "=" not in spec or Path(spec).exists():
        return None, spec
    name, _, file = spec.partition("=")
    if not name.strip() or not file:
        raise InputError(f"{spec}: give NAME=FILE, or just FILE.")
    return name.strip(), file
