"""From a path to bytes and text: gzip, encodings and checksums."""

import codecs
import gzip
import hashlib
import json
import re
import zlib
from collections.abc import Iterator
from functools import cached_property
from io import BufferedIOBase
from pathlib import Path

from judgeaudit.errors import InputError
from judgeaudit.formats.files import limits
from judgeaudit.options import DEFAULTS, ReadOptions

CHUNK = 1 << 16

_BINARY = re.compile(rb"^%PDF-|^\x89PNG|^\xff\xd8\xff|^\xd0\xcf\x11\xe0|^PK\x03\x04")


class File:
    """Each view is made when it is first asked for, so a file too large to hold is never read whole."""

    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path, self.options = path, options

    def open(self) -> BufferedIOBase:
        return self.path.open("rb")

    def is_gzip(self) -> bool:
        with self.open() as stored:
            return stored.read(2) == b"\x1f\x8b"

    def chunks(self, limit: int = limits.STREAMED_BYTES) -> Iterator[bytes]:
        """The content, unpacked if it is gzip."""
        try:
            with self.open() as stored:
                stream = gzip.GzipFile(fileobj=stored) if self.is_gzip() else stored
                while chunk := stream.read(CHUNK):
                    limits.check_size(self.path, stream.tell(), limit)
                    yield chunk
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise self.damaged("the gzip data") from None
        except OSError as error:
            raise InputError(f"{self.path}: cannot be read ({error.strerror}). Check the path.") from None

    def damaged(self, what: str) -> InputError:
        return InputError(f"{self.path}: {what} is cut off or damaged. Copy the file again.")

    @cached_property
    def data(self) -> bytes:
        return b"".join(self.chunks(limits.FILE_BYTES))

    @cached_property
    def head(self) -> str:
        """The start of the file, decoded well enough to recognise it."""
        start = next(self.chunks(), b"")
        return start.decode(json.detect_encoding(start), "replace").lstrip("\ufeff")

    @cached_property
    def encoding(self) -> str:
        """One `--encoding` serves every input file, so it never overrides a file that is Unicode."""
        start = next(self.chunks(), b"")
        if _BINARY.search(start) or "\0\0" in self.head:
            raise InputError(
                f"{self.path}: not a text file. Save it as CSV, TSV, JSON, JSONL, Parquet or xlsx."
            )
        if (marked := json.detect_encoding(start)) != "utf-8":
            return marked
        decoder = codecs.getincrementaldecoder("utf-8")()
        try:
            for chunk in self.chunks():
                decoder.decode(chunk)  # half a character at the end only means that the file is cut off
        except UnicodeDecodeError as error:
            return self.options.encoding or _western(self.path, error.object)
        return "utf-8"

    def decoded(self, limit: int) -> Iterator[str]:
        """The text in pieces, without a byte order mark."""
        encoding, line = self.encoding, 1
        try:
            "".encode(encoding)  # refuses a codec that is not for text
            for number, piece in enumerate(codecs.iterdecode(self.chunks(limit), encoding)):
                line += piece.count("\n")
                yield piece if number else piece.lstrip("\ufeff")
        except LookupError:
            raise InputError(f"--encoding {encoding}: unknown. Try utf-8, utf-16 or cp1252.") from None
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object.count(b"\n", 0, error.start)
            where = f"{self.path}, line {line}"
            raise InputError(
                f"{where}: not {encoding} text, or cut off. Name its encoding with --encoding."
            ) from None

    def as_written(self) -> str:
        return "".join(self.decoded(limits.FILE_BYTES))

    @cached_property
    def text(self) -> str:
        """The text, with its line endings as `\\n`."""
        return self.as_written().replace("\r\n", "\n").replace("\r", "\n")

    def encoded(self, text: str) -> bytes:
        """New content in the file's own encoding, if that can hold it."""
        try:
            return text.encode(self.encoding)
        except UnicodeEncodeError:
            return text.encode("utf-8-sig", "replace")


def _western(path: Path, sample: bytes) -> str:
    from charset_normalizer import from_bytes

    if best := from_bytes(sample, cp_isolation=["cp1252"]).best():
        return best.encoding
    raise InputError(f"{path}: neither UTF-8 nor Windows-1252. Name its encoding, as in --encoding cp1251.")


def read_text(path: str | Path) -> str:
    """A text file in any usual encoding, gzipped or not."""
    return File(Path(path), DEFAULTS).text


def checksum(path: Path) -> str:
    """SHA-256 of the file as it is stored."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
