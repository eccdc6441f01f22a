"""One input, opened by what it holds and not by its extension."""

import copy
import hashlib
import io
import json
import re
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from judgeaudit.errors import InputError
from judgeaudit.formats.files import delimited, frames, json_file, limits, nested, output, spliced, text, xlsx
from judgeaudit.formats.files.columns import Chosen
from judgeaudit.formats.files.rows import Changes, Rows
from judgeaudit.options import ReadOptions

Kind = Literal["json", "delimited", "xlsx", "parquet", "archive"]

TABLE_NAME = re.compile(r"(?i)\.(csv|tsv|txt|jsonl?|ndjson|parquet|xlsx|eval)(\.gz)?$|\.gz$")


class Document:
    """Each view is made when it is first asked for, so a file too large to hold is never read whole.

    A frame is read as the JSON that it would be saved as, and `path` is then only its name.
    """

    def __init__(self, path: Path, options: ReadOptions, frame: frames.Frame | None = None) -> None:
        self.path, self.frame = path, frame
        self.chosen = Chosen(options.columns)
        self.options = replace(options, columns=self.chosen)
        self.name = TABLE_NAME.sub("", path.name).lstrip(".") or path.name

    @cached_property
    def head(self) -> str:
        """The start of the file, decoded well enough to recognise it."""
        if self.frame:
            return self.text[: 1 << 16]
        start = text.first_bytes(self.path)
        return start.decode(json.detect_encoding(start), "replace").lstrip("\ufeff")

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
        return "json" if self.frame or json_file.looks_like_json(self.head) else "delimited"

    @cached_property
    def encoding(self) -> str:
        is_text = not self.frame and self.kind in ("json", "delimited")
        return text.find_encoding(self.path, self.options.encoding) if is_text else "utf-8"

    @cached_property
    def checksum(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest() if self.frame else text.checksum(self.path)

    @cached_property
    def data(self) -> bytes:
        return b"".join(text.chunks(self.path, limits.FILE_BYTES))

    @cached_property
    def text(self) -> str:
        return json_file.dump(self.frame.value) if self.frame else text.with_newlines(self._decoded())

    def _decoded(self) -> str:
        return "".join(text.decoded(self.path, self.encoding, limits.FILE_BYTES))

    @cached_property
    def archive(self) -> zipfile.ZipFile:
        try:
            archive = zipfile.ZipFile(io.BytesIO(self.data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise InputError(
                f"{self.path}: the archive is cut off or damaged. Copy the file again."
            ) from None
        unpacked = sum(member.file_size for member in archive.infolist())
        limits.check_size(self.path, unpacked, limits.FILE_BYTES)
        return archive

    @cached_property
    def json(self) -> json_file.Json:
        return json_file.parse(self.path, self.text) if self.kind == "json" else json_file.Json(None)

    @property
    def top(self) -> dict[str, Any]:
        """The file's value if that is a JSON object, else an empty one."""
        return self.json.value if isinstance(self.json.value, dict) else {}

    @cached_property
    def table(self) -> Rows:
        match self.kind:
            case "json":
                return nested.tabulate(self.path, self.json, self.chosen)
            case "delimited":
                return delimited.read(self.path, self.text, self.options)
            case "xlsx":
                return xlsx.read(self.path, self.data, self.options)
            case "parquet":
                return frames.from_parquet(self.path, self.data)
        raise InputError(
            f"{self.path}: an archive, but no xlsx workbook or Inspect log. Unpack it, or save it as CSV."
        )

    def has(self, *names: str) -> bool:
        """Whether the table has all of these columns, however it spells them."""
        return self.kind != "archive" and all(map(self.table.find, names))

    def with_columns(self, chosen: Mapping[str, str]) -> "Document":
        """The same file, not parsed again, as if the user had chosen these columns too."""
        other = copy.copy(self)
        other.options = replace(self.options, columns={**self.options.columns, **chosen})
        return other

    def write(self, changes: Changes, path: Path) -> None:
        """Writes the content with some rows changed or dropped."""
        if self.kind == "xlsx":
            output.write_whole(path, xlsx.rewrite(self.table, self.data, self.options, changes))
        elif self.kind == "parquet":
            output.write_whole(path, frames.rewrite(self.path, self.data, changes))
        elif self.kind == "delimited":
            self._write_text(delimited.rewrite(self.table, self._decoded(), self.options, changes), path)
        elif self.frame:
            value = json_file.parse(path, spliced.rewrite(self.text, self.json, changes)).value
            if isinstance(value, list):
                output.write_table(value, path, exact=True)
            else:
                output.write_whole(path, json_file.dump(value))
        else:
            self._write_text(spliced.rewrite(self._decoded(), self.json, changes), path)

    def _write_text(self, content: str, path: Path) -> None:
        """In the file's own encoding, if that can hold the text."""
        try:
            output.write_whole(path, content.encode(self.encoding))
        except UnicodeEncodeError:
            output.write_whole(path, content.encode("utf-8-sig", "replace"))
