"""The list of layouts that hold answers, most particular first."""

from typing import Protocol

from judgeaudit.formats.files import Document
from judgeaudit.formats.layouts import (
    beam,
    deepeval,
    evouna,
    inspect_ai,
    known,
    lm_eval,
    locomo,
    mem0,
    promptfoo,
    ragas,
    table,
)
from judgeaudit.formats.layouts.runs import Run


class AnswerLayout(Protocol):
    @property
    def NAME(self) -> str: ...

    def recognises(self, document: Document) -> bool: ...

    def runs(self, document: Document) -> list[Run]: ...


LAYOUTS: tuple[AnswerLayout, ...] = (
    inspect_ai, promptfoo, lm_eval, deepeval, locomo, beam, mem0, known.EVERMEMOS, known.ZEP,
    known.MEM0_PAPER, known.LONGMEMEVAL, evouna, known.NQ301, known.FINANCEBENCH, ragas, table,
)  # fmt: skip


def find_layout(document: Document) -> AnswerLayout:
    return next(layout for layout in LAYOUTS if layout.recognises(document))
