"""Writes files whole or not at all."""

import gzip
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from io import BufferedIOBase
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.files import delimited, frames, json_file, xlsx


def extension(path: Path) -> str:
    """The extension that names the format, under any `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def _stage(path: Path) -> Iterator[Path]:
    """A hidden folder beside `path`, from which a finished file moves into place in one step."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(".partial", ".", path.parent) as stage:
            yield Path(stage)
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}). Choose another path.") from None


@contextmanager
def whole(path: Path) -> Iterator[BufferedIOBase]:
    """A stream whose content replaces `path` only if the block ends well. A `.gz` path is compressed."""
    with _stage(path) as stage:
        with (partial := stage / "file.partial").open("wb") as stream:
            is_packed = path.suffix.lower() == ".gz"
            packer = gzip.GzipFile("", "wb", fileobj=stream, mtime=0) if is_packed else nullcontext(stream)
            with packer as out:
                yield out
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(path)


@contextmanager
def together(paths: Sequence[Path]) -> Iterator[list[Path]]:
    """Stand-ins for files of one folder. They replace them all if the block ends well, else none."""
    with _stage(paths[0]) as stage, ExitStack() as undo:
        try:
            yield [stage / path.name for path in paths]
        except InputError as error:
            raise InputError(str(error).replace(str(stage), str(paths[0].parent))) from None
        for number, path in enumerate(paths):
            if path.exists():
                undo.callback(path.replace(stage / f".old-{number}").replace, path)
            undo.callback((stage / path.name).replace(path).unlink)
        undo.pop_all()


def write_whole(path: str | Path, data: str | bytes) -> None:
    with whole(Path(path)) as stream:
        stream.write(data.encode(errors="replace") if isinstance(data, str) else data)


def refuse_overwriting(outputs: Iterable[str | Path | None], inputs: Iterable[object]) -> None:
    """Refuses an output that is a folder, an input or another output. An input may be `NAME=FILE`."""
    files = [spec for spec in inputs if isinstance(spec, str | Path)]
    taken = [Path(path) for spec in files for path in (spec, str(spec).partition("=")[2]) if path]
    for output in (Path(path) for path in outputs if path):
        if output.is_dir():
            raise InputError(f"{output}: is a folder. Name a file to write.")
        if any(_is_same(output, path) for path in taken):
            raise InputError(
                f"{output}: is already in use here, and is never overwritten. Name another file."
            )
        taken.append(output)


def _is_same(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return first.resolve() == second.resolve()


def check_table_path(path: str | Path) -> None:
    """Refuses a path that `write_table` would, so that a job can do so before it spends anything."""
    if extension(Path(path)) not in (".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".parquet", ".xlsx"):
        raise InputError(f"{path}: end the name in .csv, .tsv, .jsonl, .json, .parquet or .xlsx.")


def write_table(
    rows: Sequence[Mapping[str, Any]],
    path: str | Path,
    columns: Sequence[str] | None = None,
    *,
    exact: bool = False,
) -> None:
    """Writes rows in the format of the path's extension.

    No cell can run as a spreadsheet formula, unless the file is for a harness and must be `exact`.
    """
    check_table_path(path := Path(path))
    names = list(columns or dict.fromkeys(name for row in rows for name in row))
    records = [{name: row.get(name) for name in names} for row in rows]
    grid: list[list[Any]] = [names, *(list(record.values()) for record in records)]
    match extension(path):
        case ".csv" | ".tsv" as kind:
            write_whole(path, delimited.dump(grid, "," if kind == ".csv" else "\t", exact=exact))
        case ".jsonl" | ".ndjson":
            write_whole(path, "".join(json_file.dump(record) + "\n" for record in records))
        case ".json":
            write_whole(path, json_file.dump(records, indent=True) + "\n")
        case ".parquet":
            write_whole(path, frames.to_parquet(names, records))
        case ".xlsx":
            write_whole(path, xlsx.dump(path, grid))
