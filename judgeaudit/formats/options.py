"""What a user can say about a file where its content is ambiguous."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class ReadOptions:
    """`columns` maps our name for a column to the file's, or to `-` to leave it unread."""

    columns: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None


DEFAULTS = ReadOptions()
