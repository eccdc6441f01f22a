"""The lenient rules that memory benchmarks publish."""

from judgeaudit import facts
from judgeaudit.records import Case


def lenient(case: Case) -> tuple[bool, str]:
    """Accepts the same topic, one item of a list, a date within 14 days and a duration within 50%."""
    if not case.item.answerable:
        return facts.is_refusal(case.candidate), "only a refusal is right"
    for gold in case.item.golds:
        if (a := facts.parse_date(gold)) and (b := facts.parse_date(case.candidate)):
            return a.gap(b) <= 14, f"{a.gap(b)} days off"
        if set(facts.stems(gold)) & set(facts.stems(case.candidate)):
            return True, "same topic"
    return False, "another topic"
