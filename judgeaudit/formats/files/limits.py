"""How much a reader takes before it refuses. Each limit is well above the largest public benchmark."""

from pathlib import Path

from judgeaudit.errors import InputError

FILE_BYTES = 1_000_000_000  # read whole, once unpacked
STREAMED_BYTES = 20_000_000_000  # read one record at a time
RECORD_CHARACTERS = 128_000_000  # one record of a streamed file
FIELD_CHARACTERS = 16_000_000
NESTING = 100


def check_size(path: Path, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"{path}: holds more than the limit of {limit / 1e9:g} GB. Split it.")


def too_long(where: str, part: str = "field") -> InputError:
    limit = FIELD_CHARACTERS if part == "field" else RECORD_CHARACTERS
    return InputError(f"{where}: a {part} is over the limit of {limit:,} characters. Shorten it.")


def too_deep(where: str) -> InputError:
    return InputError(f"{where}: nested deeper than the limit of {NESTING} levels. Flatten it.")
