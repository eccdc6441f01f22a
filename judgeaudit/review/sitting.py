"""One sitting at a queue: a sheet comes back, the keyboard has its turn, a sheet goes out."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from judgeaudit.formats import ReadOptions
from judgeaudit.review import keyboard, sheet
from judgeaudit.review.queue import Queue, decided
from judgeaudit.review.terminal import Terminal

if TYPE_CHECKING:
    import polars as pl


def sit(
    queue: Queue[Any], filled: Any, by_keyboard: bool, output: str | Path | None, options: ReadOptions
) -> pl.DataFrame:
    """Each of the three happens only if it is asked for. Returns the queue as it then stands."""
    import polars as pl

    say = options.progress.say
    if filled is not None:
        # The column names and the sheet name that the user gave are the corpus's.
        say(sheet.read(queue, filled, ReadOptions(encoding=options.encoding, delimiter=options.delimiter)))
    if by_keyboard:
        keyboard.run(queue, Terminal())
    if by_keyboard or output is not None:
        say(f"Decided: {len(decided(queue))} of {len(queue.keys)} in the queue.")
    if output is not None:
        sheet.write(queue, Path(output))
        say(f"Wrote {output}. Fill in `{queue.to_fill[0]}`, then read it with --import.")
    return pl.DataFrame(sheet.rows(queue), schema=dict.fromkeys(queue.columns, pl.String))
