"""From a path to bytes and text: gzip, encodings and checksums."""

import codecs
import gzip
import hashlib
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path

from judgeaudit.errors import InputError
from judgeaudit.formats import limits

CHUNK = 1 << 20

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Western text has short runs of accented letters, and no capitals or daggers after a small letter.
_NOT_WINDOWS_1252 = re.compile(
    rb"[\x81\x8d\x8f\x90\x9d]|[\xc0-\xff]{4}|[\x80-\xff]{6}|[a-z][\x82\x83\x87\x88\x8a\x8e\x9f\xd5]"
    rb"|[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]"
)
_BINARY = re.compile(rb"^%PDF-|^\x89PNG|^\xff\xd8\xff|^\xd0\xcf\x11\xe0|^PK\x03\x04|\x00\x00")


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


def read_bytes(path: Path) -> bytes:
    return b"".join(chunks(path, limits.FILE_BYTES))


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
    text = "".join(decoded(path, find_encoding(path, encoding), limits.FILE_BYTES))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decoded(path: Path, encoding: str, limit: int) -> Iterator[str]:
    """The file's text in pieces, without a byte order mark."""
    try:
        "".encode(encoding)
        decoder = codecs.getincrementaldecoder(encoding)()
    except LookupError:
        raise InputError(f"--encoding {encoding}: unknown. Try utf-8, utf-16 or cp1252.") from None
    line = 1
    try:
        for number, chunk in enumerate(chunks(path, limit)):
            piece = decoder.decode(chunk)
            line += piece.count("\n")
            yield piece if number else piece.lstrip("\ufeff")
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object.count(b"\n", 0, error.start)
        raise InputError(
            f"{path}, line {line}: not {encoding} text, or cut off. Name its encoding with --encoding."
        ) from None


def find_encoding(path: Path, given: str | None = None, limit: int | None = None) -> str:
    """By byte order mark, else UTF-8 if the file is that, else as given, else Windows-1252.

    One `--encoding` serves every input file, so it never overrides a file that speaks for itself.
    """
    head, limit = first_bytes(path), limit or limits.FILE_BYTES
    if marked := marked_encoding(head):
        return marked
    if _BINARY.search(head):
        raise InputError(f"{path}: not a text file. Save it as CSV, TSV, JSON, JSONL, Parquet or xlsx.")
    if _is_utf8(chunks(path, limit)):
        return "utf-8"
    return given or _western(path, limit)


def _western(path: Path, limit: int) -> str:
    line = 1
    for chunk in chunks(path, limit):
        if odd := _NOT_WINDOWS_1252.search(chunk):
            line += chunk.count(b"\n", 0, odd.start())
            raise InputError(
                f"{path}, line {line}: the file is neither all UTF-8 nor Windows-1252. "
                f"Name its encoding, as in --encoding {_guess(chunk)}."
            )
        line += chunk.count(b"\n")
    return "cp1252"


def encode_like(path: Path, given: str | None, text: str) -> bytes:
    """`text` in the line endings and, if it can hold the text, the encoding of the file at `path`."""
    encoding = find_encoding(path, given)
    if "\r\n" in first_bytes(path).decode(encoding, "replace"):
        text = text.replace("\n", "\r\n")
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        return text.encode("utf-8-sig", "replace")


def marked_encoding(head: bytes) -> str | None:
    """The encoding that the first bytes give away: by a mark, or by UTF-16's zero in every other byte."""
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    if re.match(rb"(?:[^\x00]\x00){4}", head):
        return "utf-16-le"
    return "utf-16-be" if re.match(rb"(?:\x00[^\x00]){4}", head) else None


def _is_utf8(pieces: Iterator[bytes]) -> bool:
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for piece in pieces:
            decoder.decode(piece)  # never final: half a character at the end means cut off, not cp1252
    except UnicodeDecodeError:
        return False
    return True


def _guess(data: bytes) -> str:
    from charset_normalizer import from_bytes

    best = from_bytes(data).best()
    return best.encoding if best else "cp1251"
