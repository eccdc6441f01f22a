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

TABLE_NAME = re.compile(r"(?i)\.(csv|tsv|txt|jsonl?|ndjson|parquet|xlsx|eval)(\.gz)?$|\.gz$")


class Document(text.File):
    """A frame is read as the JSON that it would be saved as, and `path` is then only its name."""

    def __init__(self, path: Path, options: ReadOptions, frame: frames.Frame | None = None) -> None:
        self.chosen, self.frame = Chosen(options.columns), frame
        self.name = TABLE_NAME.sub("", path.name).lstrip(".") or path.name
        super().__init__(path, replace(options, columns=self.chosen))

    def open(self) -> io.BufferedIOBase:
        return io.BytesIO(self.frame.saved) if self.frame else super().open()

    @cached_property
    def kind(self) -> Literal["json", "delimited", "xlsx", "parquet", "archive"]:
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
    def checksum(self) -> str:
        return hashlib.sha256(self.data).hexdigest() if self.frame else text.checksum(self.path)

    @cached_property
    def archive(self) -> zipfile.ZipFile:
        data = io.BytesIO(self.data)
        try:
            archive = zipfile.ZipFile(data)
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise self.damaged("the archive") from None
        limits.check_size(self.path, sum(member.file_size for member in archive.filelist), limits.FILE_BYTES)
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
                return delimited.read(self)
            case "xlsx":
                return xlsx.read(self)
            case "parquet":
                return frames.read_parquet(self)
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
        if self.kind != "json":
            rewrite = {"delimited": delimited.rewrite, "xlsx": xlsx.rewrite, "parquet": frames.rewrite}
            return output.write_whole(path, rewrite[self.kind](self, self.table, changes))
        changed = spliced.rewrite(self.as_written(), self.json, changes)
        if self.frame and isinstance(self.json.value, list):
            return output.write_table(json.loads(changed), path, exact=True)
        return output.write_whole(path, self.encoded(changed))
