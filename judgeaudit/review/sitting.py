"""One sitting at a queue: a sheet comes back, the keyboard has its turn, a sheet goes out."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from judgeaudit.formats import ReadOptions
from judgeaudit.progress import Progress
from judgeaudit.review import keyboard, sheet
from judgeaudit.review.queue import Queue
from judgeaudit.review.terminal import Terminal

if TYPE_CHECKING:
    import polars as pl


def sit(
    queue: Queue,
    filled: str | Path | pl.DataFrame | None,
    output: str | Path | None,
    by_keyboard: bool,
    options: ReadOptions,
    progress: Progress,
) -> None:
    """Each of the three happens only if it is asked for."""
    if filled is not None:
        progress.say(
            sheet.read(queue, filled, ReadOptions(encoding=options.encoding, delimiter=options.delimiter))
        )
    if by_keyboard:
        keyboard.run(queue, Terminal())
    if output is not None:
        sheet.write(queue, Path(output))
        progress.say(
            f"Wrote {output}. Fill in its `{queue.to_fill[0]}` column, then read it back with --import."
        )
