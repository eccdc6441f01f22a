"""Progress bars and notices. They go to standard error, so that standard output holds only the result."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from math import ceil


class Bars:
    """A `Progress` that counts the lines of the screen that its notices have taken."""

    def __init__(self) -> None:
        from rich import progress
        from rich.console import Console

        console = Console(stderr=True, markup=False, highlight=False, emoji=False)
        self.bars = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            console=console,
            transient=True,
            disable=not console.is_terminal,
        )
        self.lines = 0
        self._tasks: dict[str, progress.TaskID] = {}

    def step(self, label: str, done: int, total: int) -> None:
        if label not in self._tasks:
            self._tasks[label] = self.bars.add_task(label)
        self.bars.update(self._tasks[label], completed=done, total=total)

    def say(self, message: str) -> None:
        self.lines += sum(ceil(len(line) / self.bars.console.width) for line in message.splitlines())
        self.bars.console.print(message, soft_wrap=True)


@contextmanager
def progress_bars() -> Iterator[Bars]:
    shown = Bars()
    with shown.bars if shown.bars.console.is_terminal else nullcontext():
        yield shown
