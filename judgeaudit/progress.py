"""How long jobs tell their caller what they are doing. The library itself never prints."""

from typing import Protocol


class Progress(Protocol):
    def step(self, label: str, done: int, total: int) -> None:
        """`done` of `total` units of the work called `label` are finished."""

    def say(self, message: str) -> None:
        """A line worth reading now, such as the cost of the calls about to be made."""


class _Silent:
    def step(self, label: str, done: int, total: int) -> None:
        pass

    def say(self, message: str) -> None:
        pass


SILENT: Progress = _Silent()
