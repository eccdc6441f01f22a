"""Citations that are missing, malformed, or better matched by another turn, which is proposed."""

from collections.abc import Iterator
from dataclasses import replace

from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.source import label
from judgeaudit.gold.words import quoted
from judgeaudit.records import Flag

# A wrong citation changes no score, so it ranks below any doubt about the gold itself.
_SCORE = 0.02


def detect(entry: KeyEntry) -> Iterator[Flag]:
    if not entry.source.is_chat or not entry.item.answerable:
        return
    fault, shown = _fault(entry), None
    if entry.found:
        best = entry.found[0]
        shown = entry.best_sentence([best.at])
        advice = f"Cite {label(entry.source.turns[best.at])}: {best.why}."
        fault = f"{fault} {advice}".strip()
    if fault:
        yield replace(entry.flag("citation", _SCORE, fault, shown), proposed_evidence=_proposal(entry))


def _fault(entry: KeyEntry) -> str:
    item, position = entry.item, entry.source.conversation.position
    if absent := [id for id in item.evidence if id not in position]:
        return f"The conversation has no turn {quoted(absent)}."
    if malformed := [raw for raw in item.raw_evidence if raw not in position and raw not in _sessions(entry)]:
        return f"The citation {quoted(malformed)} is not written as a turn's id."
    return "" if item.evidence or item.passage else "No turn is cited."


def _sessions(entry: KeyEntry) -> set[str]:
    """Some benchmarks cite whole sessions."""
    return {entry.source.turns[at].session for at in entry.cited}


def _proposal(entry: KeyEntry) -> tuple[str, ...]:
    """The found turns, then the cited ones that are not there by a slip."""
    source, wanted = entry.source, entry.wanted
    kept = [at for at in entry.cited if not entry.found or source.said(wanted, [at])]
    return tuple(source.turns[at].id for at in (*(found.at for found in entry.found), *kept))
