"""HotpotQA and its kin: `supporting_facts` cite sentences of the titled paragraphs in `context`."""

import re
from typing import Any

from judgeaudit.formats.files import Row, values
from judgeaudit.records import Conversation, Turn

FACTS = "supporting_facts"


def cites(row: Row) -> bool:
    return FACTS in row.cells and bool(_paragraphs(row))


def source(row: Row) -> Conversation:
    """A sentence's id is `D<paragraph>:<sentence>`, both counted from 1."""
    turns = (
        Turn(f"D{number}:{index}", "", values.text(sentence), session=values.text(title))
        for number, (title, sentences) in enumerate(_paragraphs(row), 1)
        for index, sentence in enumerate(sentences if isinstance(sentences, list) else [sentences], 1)
    )
    return Conversation((), tuple(turns))


def cited(row: Row) -> tuple[str, ...]:
    """A title that no paragraph has gives an id in paragraph 0, which does not exist."""
    titles = [title for title, _ in _paragraphs(row)]
    return tuple(
        f"D{titles.index(title) + 1 if title in titles else 0}:{index + 1}"
        for title, index in _pairs(row.cells[FACTS], "sent_id")
        if isinstance(index, int)
    )


def facts_cell(row: Row, evidence: tuple[str, ...]) -> Any:
    """The cell that cites these sentences, in the form of the row's own."""
    titles = {str(n): title for n, (title, _) in enumerate(_paragraphs(row), 1)}
    ids = filter(None, (re.fullmatch(r"D(\d+):(\d+)", id) for id in evidence))
    facts = [[titles.get(id[1], id[0]), int(id[2]) - 1] for id in ids]
    if isinstance(values.unspelled(row.cells[FACTS]), dict):
        return {"title": [title for title, _ in facts], "sent_id": [index for _, index in facts]}
    return facts


def _paragraphs(row: Row) -> list[tuple[Any, Any]]:
    return _pairs(row.cells.get("context"), "sentences")


def _pairs(cell: Any, second: str) -> list[tuple[Any, Any]]:
    """Titles with what goes with each: a list of pairs, or objects."""
    cell = values.by_row(values.unspelled(cell))
    if named := [(one.get("title"), one[second]) for one in values.objects(cell) if second in one]:
        return named
    pairs = cell if isinstance(cell, list) else []
    return [(pair[0], pair[1]) for pair in pairs if isinstance(pair, list) and len(pair) == 2]
