"""A JSON list or JSON Lines file, read one record at a time and then again by position.

A streaming parser such as ijson gives no positions, and no way to copy a record byte for byte.
"""

import codecs
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.files import json_file, limits, text
from judgeaudit.formats.files.document import Document

Span = tuple[int, int]
"""A record's first byte and its length."""


class StreamedJson:
    """Positions need plain UTF-8 on disk, so any other file is first copied to a temporary one."""

    def __init__(self, document: Document) -> None:
        self.path = self._plain = document.path
        if document.frame or document.encoding != "utf-8" or document.is_gzip():
            with tempfile.NamedTemporaryFile(suffix=".json", delete=False) as copy:
                self._plain = Path(copy.name)
                weakref.finalize(self, self._plain.unlink, missing_ok=True)
                copy.writelines(map(str.encode, document.decoded(limits.STREAMED_BYTES)))
        self._size = self._plain.stat().st_size
        self.is_list = document.head.lstrip().startswith("[")

    def __iter__(self) -> Iterator[tuple[Span, Any]]:
        start, longest = self._after(0, b"[" if self.is_list else b""), 1024
        while self.raw((start, 1)) not in (b"", b"]"):
            length, record = self._record(start, longest * 5 // 4)  # so that most are parsed at the first try
            json_file.check_limits(str(self.path), [record])
            yield (start, length), record
            start, longest = self._after(start + length, b","), max(longest, length)
        if self.is_list and start == self._size:
            raise InputError(f"{self.path}: the list never closes, so the file is cut off.")
        if self._after(start, b"]" if self.is_list else b"") < self._size:
            raise InputError(f"{self.path}, line {self._line(start)}: text follows the JSON. Remove it.")

    def raw(self, span: Span) -> bytes:
        with suppress(OSError), self._plain.open("rb") as stream:
            if self._plain.stat().st_size == self._size:
                stream.seek(span[0])
                return stream.read(span[1])
        raise InputError(f"{self.path}: changed while it was being read. Run the command again.")

    def load(self, span: Span) -> Any:
        return json_file.DECODER.decode(self.raw(span).decode())

    def _after(self, start: int, mark: bytes) -> int:
        """The position past any white space, with the mark at most once within it."""
        while ahead := self.raw((start, 256)):
            rest = ahead.lstrip(b" \t\r\n" + codecs.BOM_UTF8)
            start += len(ahead) - len(rest)
            if rest:
                return self._after(start + 1, b"") if mark and rest.startswith(mark) else start
        return start

    def _record(self, start: int, size: int) -> tuple[int, Any]:
        """The length and the value of the record at `start`, looked for in ever more bytes."""
        ahead = self.raw((start, size)).decode(errors="ignore")  # only the last character can be broken
        try:
            record, end = json_file.DECODER.raw_decode(ahead)
        except (ValueError, RecursionError) as error:
            if not json_file.ends_early(error) or start + size >= self._size:
                line = self._line(start) + getattr(error, "lineno", 1) - 1
                raise json_file.explain(self.path, error, line) from None
            if len(ahead) > limits.RECORD_CHARACTERS:
                raise limits.too_long(f"{self.path}, line {self._line(start)}", "record") from None
            return self._record(start, 2 * size)
        return len(ahead[:end].encode()), record

    def _line(self, position: int) -> int:
        before = ((start, min(text.CHUNK, position - start)) for start in range(0, position, text.CHUNK))
        return 1 + sum(self.raw(span).count(b"\n") for span in before)
