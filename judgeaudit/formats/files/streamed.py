"""A JSON list or JSON Lines file, read one record at a time and then again by position.

A streaming parser such as ijson gives no positions, and no way to copy a record byte for byte.
"""

import tempfile
import weakref
from collections.abc import Iterator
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
        self.path = self._plain = path = document.path
        if document.frame or document.encoding != "utf-8" or text.is_gzip(path):
            pieces = text.decoded(path, document.encoding, limits.STREAMED_BYTES)
            with tempfile.NamedTemporaryFile(suffix=".json", delete=False) as copy:
                self._plain = Path(copy.name)
                weakref.finalize(self, self._plain.unlink, missing_ok=True)
                copy.writelines(map(str.encode, [document.text] if document.frame else pieces))
        self._size = self._plain.stat().st_size
        self.is_list = text.first_bytes(self._plain).lstrip().startswith(b"[")

    def __iter__(self) -> Iterator[tuple[Span, Any]]:
        window = _Window(self.path, text.decoded(self._plain, "utf-8", limits.STREAMED_BYTES))
        window.skip("[" if self.is_list else "")
        while window.peek() not in ("", "]"):
            start = window.offset
            record = window.value()
            json_file.check_limits(f"{self.path}, line {window.line}", [record])
            yield (start, window.offset - start), record
            window.skip(",")
        if self.is_list and not window.skip("]"):
            raise InputError(
                f"{self.path}, line {window.line}: the list never closes, so the file is cut off."
            )
        if window.peek():
            raise InputError(f"{self.path}, line {window.line}: text follows the end of the JSON. Remove it.")

    def raw(self, span: Span) -> bytes:
        with text.open_bytes(self._plain) as stream:
            if self._plain.stat().st_size != self._size:
                raise InputError(f"{self.path}: changed while it was being read. Run the command again.")
            stream.seek(span[0])
            return stream.read(span[1])

    def load(self, span: Span) -> Any:
        return json_file.DECODER.decode(self.raw(span).decode())


class _Window:
    """The text just ahead, and the byte and line at which it starts."""

    def __init__(self, path: Path, pieces: Iterator[str]) -> None:
        self._path, self._pieces = path, pieces
        self._text, self._at, self._longest = "", 0, 0
        self.offset, self.line = 0, 1

    def peek(self) -> str:
        """The next character that is not white space; empty at the end."""
        while True:
            self._advance(json_file.skip_space(self._text, self._at))
            if self._at < len(self._text) or not self._fill(1):
                return self._text[self._at : self._at + 1]

    def skip(self, character: str) -> bool:
        found = self.peek() == character != ""
        self._advance(self._at + found)
        return found

    def value(self) -> Any:
        self._fill(self._longest * 5 // 4)  # so that most records are parsed at the first try
        while True:
            try:
                value, end = json_file.DECODER.raw_decode(self._text, self._at)
            except (ValueError, RecursionError) as error:
                ahead = len(self._text) - self._at
                if ahead > limits.RECORD_CHARACTERS:
                    raise limits.record_too_long(f"{self._path}, line {self.line}") from None
                if json_file.ends_early(error) and self._fill(2 * ahead):
                    continue
                line = self.line + self._text.count("\n", self._at, getattr(error, "pos", self._at))
                raise json_file.explain(self._path, error, line) from None
            self._longest = max(self._longest, end - self._at)
            self._advance(end)
            return value

    def _advance(self, end: int) -> None:
        passed = self._text[self._at : end]
        self.offset += len(passed.encode())
        self.line += passed.count("\n")
        self._at = end

    def _fill(self, wanted: int) -> bool:
        """Reads on until `wanted` characters lie ahead. False if nothing was read."""
        ahead, pieces = len(self._text) - self._at, []
        while ahead < wanted and (piece := next(self._pieces, None)) is not None:
            pieces.append(piece)
            ahead += len(piece)
        if pieces:
            self._text, self._at = "".join([self._text[self._at :], *pieces]), 0
        return any(pieces)
