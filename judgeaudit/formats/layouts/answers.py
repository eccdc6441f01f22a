"""The list of layouts that hold answers, most particular first."""

from typing import Protocol

from judgeaudit.formats.document import Document
from judgeaudit.formats.layouts import (
    beam,
    evermemos,
    evouna,
    inspect_ai,
    locomo,
    longmemeval_results,
    mem0,
    mem0_paper,
    nq301,
    promptfoo,
    table,
    zep,
)
from judgeaudit.formats.runs import Run


class Layout(Protocol):
    NAME: str

    def recognises(self, document: Document) -> bool: ...

    def runs(self, document: Document) -> list[Run]: ...


LAYOUTS: tuple[Layout, ...] = (
    inspect_ai,
    promptfoo,
    locomo,
    beam,
    mem0,
    evermemos,
    zep,
    mem0_paper,
    longmemeval_results,
    evouna,
    nq301,
    table,
)


def find_layout(document: Document) -> Layout:
    return next(layout for layout in LAYOUTS if layout.recognises(document))
