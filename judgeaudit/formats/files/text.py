"""From a path to bytes and text: gzip, encodings and checksums."""

import codecs
import gzip
import hashlib
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path

from judgeaudit.errors import InputError
from judgeaudit.formats.files import limits

CHUNK = 1 << 20

_BINARY = re.compile(rb"^%PDF-|^\x89PNG|^\xff\xd8\xff|^\xd0\xcf\x11\xe0|^PK\x03\x04")


def is_gzip(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(2) == b"\x1f\x8b"


@contextmanager
def open_bytes(path: Path) -> Iterator[BufferedIOBase]:
    """The file's content, unpacked if it is gzip. A failure to read it becomes an InputError."""
    try:
        with path.open("rb") as stream:
            yield gzip.GzipFile(fileobj=stream) if is_gzip(path) else stream
    except FileNotFoundError:
        raise InputError(f"{path}: no such file. Check the path.") from None
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError(f"{path}: the gzip data is cut off or damaged. Copy the file again.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Give a readable file.") from None


def chunks(path: Path, limit: int) -> Iterator[bytes]:
    with open_bytes(path) as stream:
        limits.check_size(path, path.stat().st_size, limit)
        while chunk := stream.read(CHUNK):
            limits.check_size(path, stream.tell(), limit)
            yield chunk


def first_bytes(path: Path) -> bytes:
    with open_bytes(path) as stream:
        return stream.read(1 << 16)


def checksum(path: Path) -> str:
    """SHA-256 of the file as it is stored."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """A text file in any usual encoding, gzipped or not, with its line endings as `\\n`."""
    path = Path(path)
    return with_newlines("".join(decoded(path, find_encoding(path, encoding), limits.FILE_BYTES)))


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decoded(path: Path, encoding: str, limit: int) -> Iterator[str]:
    """The file's text in pieces, without a byte order mark."""
    line = 1
    try:
        "".encode(encoding)  # refuses a codec that is not for text
        for number, piece in enumerate(codecs.iterdecode(chunks(path, limit), encoding)):
            line += piece.count("\n")
            yield piece if number else piece.lstrip("\ufeff")
    except LookupError:
        raise InputError(f"--encoding {encoding}: unknown. Try utf-8, utf-16 or cp1252.") from None
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object.count(b"\n", 0, error.start)
        raise InputError(
            f"{path}, line {line}: not {encoding} text, or cut off. Name its encoding with --encoding."
        ) from None


def find_encoding(path: Path, given: str | None = None) -> str:
    """One `--encoding` serves every input file, so it never overrides a file that is Unicode."""
    head = first_bytes(path)
    marked = json.detect_encoding(head)
    if _BINARY.search(head) or "\0\0" in head.decode(marked, "replace"):
        raise InputError(f"{path}: not a text file. Save it as CSV, TSV, JSON, JSONL, Parquet or xlsx.")
    if marked != "utf-8" or not (odd := _beyond_utf8(path)):
        return marked
    if given:
        return given
    from charset_normalizer import from_bytes

    if not (best := from_bytes(odd, cp_isolation=["cp1252"]).best()):
        raise InputError(
            f"{path}: neither UTF-8 nor Windows-1252. Name its encoding, as in --encoding cp1251."
        )
    return best.encoding


def _beyond_utf8(path: Path) -> bytes:
    """The first chunk that is not UTF-8. Half a character at the end only means that the file is cut off."""
    decoder = codecs.getincrementaldecoder("utf-8")()
    for chunk in chunks(path, limits.STREAMED_BYTES):
        try:
            decoder.decode(chunk)
        except UnicodeDecodeError:
            return chunk
    return b""
