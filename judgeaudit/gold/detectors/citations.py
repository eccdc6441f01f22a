"""Citations that are missing, malformed, or better matched by another turn, which is proposed."""

from collections.abc import Iterator
from dataclasses import replace

from judgeaudit.gold.claim import Claim
from judgeaudit.gold.source import label
from judgeaudit.gold.words import quoted
from judgeaudit.records import Flag

# A wrong citation changes no score, so it ranks below any doubt about the gold itself.
_SCORE = 0.02


def detect(claim: Claim) -> Iterator[Flag]:
    if not claim.source.conversation.speakers or not claim.item.answerable:
        return
    fault, shown = _fault(claim), None
    if claim.found:
        best = claim.found[0]
        shown = claim.best_sentence([best.at])
        advice = f"Cite {label(claim.source.turns[best.at])}: {best.why}."
        fault = f"{fault} {advice}".strip()
    if fault:
        yield replace(claim.flag("citation", _SCORE, fault, shown), proposed_evidence=_proposal(claim))


def _fault(claim: Claim) -> str:
    item, position = claim.item, claim.source.conversation.position
    if absent := [id for id in item.evidence if id not in position]:
        return f"The conversation has no turn {quoted(absent)}."
    if malformed := [raw for raw in item.raw_evidence if raw not in position and raw not in _sessions(claim)]:
        return f"The citation {quoted(malformed)} is not written as a turn's id."
    return "" if item.evidence or item.passage else "No turn is cited."


def _sessions(claim: Claim) -> set[str]:
    """Some benchmarks cite whole sessions."""
    return {claim.source.turns[at].session for at in claim.cited}


def _proposal(claim: Claim) -> tuple[str, ...]:
    """The found turns, then the cited ones that are not there by a slip."""
    source, wanted = claim.source, claim.wanted
    kept = [at for at in claim.cited if not claim.found or source.said(wanted, [at])]
    return tuple(source.turns[at].id for at in (*(found.at for found in claim.found), *kept))
