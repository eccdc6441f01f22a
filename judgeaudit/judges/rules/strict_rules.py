"""Rules that ask for the whole gold."""

from judgeaudit import facts
from judgeaudit.records import Case


def strict(case: Case) -> tuple[bool, str]:
    """Accepts an answer that holds every word of a gold."""
    if not case.item.answerable:
        return facts.is_refusal(case.candidate), "only a refusal is right"
    said = set(facts.words(case.candidate))
    held = any(said.issuperset(facts.words(gold)) for gold in case.item.golds)
    return held, "holds the gold" if held else "lacks part of the gold"
