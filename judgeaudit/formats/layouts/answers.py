"""The list of layouts that hold answers, most particular first."""

from typing import Protocol

from judgeaudit.formats.files.document import Document
from judgeaudit.formats.layouts import beam, evouna, inspect_ai, known, locomo, mem0, promptfoo, table
from judgeaudit.formats.layouts.runs import Run


class AnswerLayout(Protocol):
    @property
    def NAME(self) -> str: ...

    def recognises(self, document: Document) -> bool: ...

    def runs(self, document: Document) -> list[Run]: ...


LAYOUTS: tuple[AnswerLayout, ...] = (
    *(inspect_ai, promptfoo, locomo, beam, mem0, known.EVERMEMOS, known.ZEP, known.MEM0_PAPER),
    *(known.LONGMEMEVAL, known.LONGMEMEVAL_BARE, evouna, known.NQ301, known.FINANCEBENCH, table),
)


def find_layout(document: Document) -> AnswerLayout:
    return next(layout for layout in LAYOUTS if layout.recognises(document))
