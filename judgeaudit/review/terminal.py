"""Showing a card and reading a choice, from a person at a terminal or from a pipe."""

import sys
from collections.abc import Sequence
from contextlib import suppress

from judgeaudit.errors import InputError
from judgeaudit.report.wording import printable
from judgeaudit.review.queue import Card, Choice, Line, clip

_BOLD = ("Question", "Gold", "Answer")


class Terminal:
    """At a terminal a key acts at once. A pipe gives keys (`kkd`) or names (`keep`), and text as a line."""

    def __init__(self) -> None:
        from rich.console import Console

        self.interactive = sys.stdin.isatty()
        self._console = Console(markup=False, highlight=False, emoji=False)
        self._unread = ""
        if self.interactive:
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives input() its editing keys)

    def step(self, label: str, done: int, total: int) -> None:
        """Shows nothing: a live progress bar would fight the queue for the screen."""

    def say(self, message: str) -> None:
        self._console.print(printable(message), soft_wrap=True)

    def show(self, card: Card, choices: Sequence[Choice], count: str, notice: str) -> None:
        """The question comes last, beside the keys, so that long evidence cannot push it off the screen."""
        from rich.columns import Columns
        from rich.table import Table
        from rich.text import Text

        table = Table.grid(padding=(0, 2))
        table.add_column(style="cyan", justify="right", max_width=16, overflow="fold")
        table.add_column(overflow="fold")
        for section in filter(None, card.sections):
            for line in section:
                table.add_row(
                    Text(printable(line.label)), Text(printable(clip(line.text, 4000)), _style(line))
                )
            table.add_row()
        if self.interactive:
            self._console.clear()
        self._console.rule(Text(f"{printable(card.title)} · {count}"), align="left")
        self._console.print(table)
        keys = [Text.assemble((f" {choice.key} ", "reverse"), f" {choice.name}") for choice in choices]
        self._console.print(Columns(keys, padding=(0, 2)))
        if notice:
            self._console.print(printable(notice), style="yellow")

    def read(self, choices: Sequence[Choice]) -> tuple[Choice, str]:
        """The next choice, and the text that it asks for. Raises EOFError when input ends."""
        return self._read_key(choices) if self.interactive else self._read_piped(choices)

    def _read_key(self, choices: Sequence[Choice]) -> tuple[Choice, str]:
        from typer import getchar

        by_key = {choice.key: choice for choice in choices}
        while (pressed := getchar().lower()) not in by_key:
            if not pressed:
                raise EOFError
        choice = by_key[pressed]
        return choice, input(f"{choice.asks} (empty to go back): ").strip() if choice.asks else ""

    def _read_piped(self, choices: Sequence[Choice]) -> tuple[Choice, str]:
        while not self._unread:
            self._unread = _next_line()
        word = self._unread.split()[0]
        named = [choice for choice in choices if choice.name == word.lower()]
        by_key = {choice.key: choice for choice in choices}
        # A word that only begins with a key, such as "delete" or "back", must not be taken for that key.
        *leading, last = list(word.lower())
        if not named and (
            last not in by_key or any(key not in by_key or by_key[key].asks for key in leading)
        ):
            known = ", ".join(f"{choice.key} ({choice.name})" for choice in choices)
            raise InputError(f"standard input: {word!r} is not a choice here. Use {known}.")
        choice = named[0] if named else by_key[word[0].lower()]
        self._unread = self._unread[len(word) if named else 1 :].strip()
        if not choice.asks:
            return choice, ""
        text, self._unread = self._unread, ""
        return choice, text or _next_line()


def _next_line() -> str:
    line = sys.stdin.readline()
    if not line:
        raise EOFError
    return line.strip()


def _style(line: Line) -> str:
    return "dim" if line.faint else "bold" if line.label in _BOLD else ""
