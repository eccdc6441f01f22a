"""One sitting at a queue: a sheet comes back, the keyboard has its turn, a sheet goes out."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from judgeaudit.formats import ReadOptions
from judgeaudit.review import keyboard, sheet
from judgeaudit.review.queue import Queue
from judgeaudit.review.terminal import Terminal

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Sitting:
    """Each of the three happens only if it is asked for."""

    filled: str | Path | pl.DataFrame | None
    by_keyboard: bool
    output: str | Path | None

    def hold(self, queue: Queue, options: ReadOptions) -> None:
        progress = options.progress
        if self.filled is not None:
            # The column names and the sheet name that the user gave are the corpus's.
            saved_as = ReadOptions(encoding=options.encoding, delimiter=options.delimiter)
            progress.say(sheet.read(queue, self.filled, saved_as))
        if self.by_keyboard:
            keyboard.run(queue, Terminal())
        if self.by_keyboard or self.output is not None:
            progress.say(f"Decided: {len(queue.decided())} of {len(queue.keys)} in the queue.")
        if self.output is not None:
            sheet.write(queue, Path(self.output))
            progress.say(f"Wrote {self.output}. Fill in `{queue.to_fill[0]}`, then read it with --import.")
