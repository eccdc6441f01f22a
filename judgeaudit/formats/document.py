"""One input file, opened by what it holds and not by its extension."""

import copy
import io
import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from judgeaudit.errors import InputError
from judgeaudit.formats import columns, delimited, json_file, limits, nested, parquet, text, xlsx
from judgeaudit.formats.rows import Changes, Table
from judgeaudit.options import DEFAULTS, ReadOptions

Kind = Literal["json", "delimited", "xlsx", "parquet", "archive"]


@dataclass(frozen=True)
class Document:
    """Each view is made when it is first asked for, so a file too large to hold is never read whole."""

    path: Path
    options: ReadOptions

    @property
    def name(self) -> str:
        """The file's name without its extension."""
        return re.sub(r"(?i)(\.(csv|tsv|txt|jsonl?|ndjson|parquet|xlsx|eval))?(\.gz)?$", "", self.path.name)

    @cached_property
    def head(self) -> str:
        """The start of the file, decoded well enough to recognise it."""
        start = text.first_bytes(self.path)
        return start.decode(text.marked_encoding(start) or "utf-8", "replace").lstrip("\ufeff")

    @cached_property
    def kind(self) -> Kind:
        if self.head.startswith("PAR1"):
            return "parquet"
        if self.head.startswith("PK\x03\x04"):
            return "xlsx" if "xl/workbook.xml" in self.archive.namelist() else "archive"
        if re.match(r"\s*<(!doctype|html|\?xml)", self.head, re.IGNORECASE):
            raise InputError(
                f"{self.path}: a web page or XML, not data. Download the raw file, or save it as CSV."
            )
        if self.head.startswith("version https://git-lfs"):
            raise InputError(f"{self.path}: a Git LFS pointer, not the data. Run `git lfs pull`.")
        return "json" if json_file.looks_like_json(self.head) else "delimited"

    @cached_property
    def data(self) -> bytes:
        return text.read_bytes(self.path)

    @cached_property
    def text(self) -> str:
        return text.read_text(self.path, self.options.encoding)

    @cached_property
    def archive(self) -> zipfile.ZipFile:
        try:
            archive = zipfile.ZipFile(io.BytesIO(self.data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise InputError(
                f"{self.path}: the archive is cut off or damaged. Copy the file again."
            ) from None
        limits.check_size(
            self.path, sum(member.file_size for member in archive.infolist()), limits.FILE_BYTES
        )
        return archive

    @cached_property
    def json(self) -> json_file.Json:
        return json_file.parse(self.path, self.text) if self.kind == "json" else json_file.Json(None)

    @property
    def top(self) -> dict[str, Any]:
        """The file's value if that is a JSON object, else an empty one."""
        return self.json.value if isinstance(self.json.value, dict) else {}

    @cached_property
    def table(self) -> Table:
        match self.kind:
            case "json":
                return nested.tabulate(self.path, self.json, self.options.columns)
            case "delimited":
                return delimited.read(self.path, self.text, self.options)
            case "xlsx":
                return xlsx.read(self.path, self.data, self.options)
            case "parquet":
                return parquet.read(self.path, self.data)
        raise InputError(
            f"{self.path}: an archive, but no xlsx workbook or Inspect log. Unpack it, or save it as CSV."
        )

    def has(self, *names: str) -> bool:
        """Whether the table has all of these columns."""
        return self.kind != "archive" and set(names) <= set(self.table.columns)

    def with_columns(self, chosen: Mapping[str, str]) -> "Document":
        """The same file, not parsed again, as if the user had chosen these columns too."""
        other = copy.copy(self)
        vars(other)["options"] = replace(self.options, columns={**self.options.columns, **chosen})
        return other

    def rewritten(self, changes: Changes) -> bytes:
        """The file's content with some rows changed or dropped. This uses the document up."""
        match self.kind:
            case "xlsx":
                return xlsx.rewrite(self.table, self.data, self.options, changes)
            case "parquet":
                return parquet.rewrite(self.table, self.data, changes)
            case "json":
                nested.apply(self.json.value, changes)
                content = json_file.dump_like(self.text, self.json)
            case _:
                content = delimited.rewrite(self.table, self.text, self.options, changes)
        return text.encode_like(self.path, self.options.encoding, content)


def open_document(path: Path, options: ReadOptions) -> Document:
    return Document(path, replace(options, columns=columns.checked(options.columns)))


def read_rows(path: str | Path, options: ReadOptions = DEFAULTS) -> list[dict[str, Any]]:
    """The rows of a table in any supported format, keyed by the file's own column names."""
    return [row.cells for row in open_document(Path(path), options).table.rows]
