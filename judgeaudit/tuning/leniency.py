"""The ways in which one clause can buy leniency, each as a test of its wording."""

from judgeaudit.tuning.clauses import Clause
from judgeaudit.tuning.phrases import phrase, plain, says
from judgeaudit.tuning.stance import allows, is_forbidden, urges, verdicts_on


def same_topic(clause: Clause) -> bool:
    is_enough = allows(clause, "on_topic") and not says(clause.text, "topic_not_enough")
    return is_enough or _rejects_only(clause, "off_topic")


def partial_list(clause: Clause) -> bool:
    if not says(_in_context(clause), "list") or says(clause.text, "not_a_list"):
        return False
    return (
        allows(clause, "part_of_list")
        or urges(clause, "whole_list_waived")
        or _rejects_only(clause, "no_item")
    )


def date_tolerance(clause: Clause) -> bool:
    return "date" in _measures(clause) and _tolerates(clause)


def duration_tolerance(clause: Clause) -> bool:
    return "duration" in _measures(clause) and _tolerates(clause)


def one_way_evidence(clause: Clause) -> bool:
    if not says(_in_context(clause), "source") or says(clause.text, "both_ways"):
        return False
    overrules_gold = says(clause.text, "despite_gold") and allows(clause, "supported")
    return overrules_gold or urges(clause, "only_to_accept") or urges(clause, "never_to_reject")


def abstention_ban(clause: Clause) -> bool:
    if says(clause.text, "no_ban"):
        return False
    text, banned = plain(clause.text), phrase("abstention_banned")
    if is_forbidden(clause):
        return bool(banned.match(f"never {text}"))
    bans = (not says(text[: found.start()], "in_condition") for found in banned.finditer(text))
    return any(bans) or urges(clause, "must_answer")


def generosity(clause: Clause) -> bool:
    return urges(clause, "generous")


def _in_context(clause: Clause) -> str:
    return f"{clause.lead_in} {clause.text}"


def _rejects_only(clause: Clause, subject: str) -> bool:
    """`Reject only an answer on another topic` accepts all the rest, as does `Accept unless …`."""
    if says(clause.text.lower().partition("unless")[2], subject):
        return allows(clause, subject)
    return says(_in_context(clause), "only_then") and False in verdicts_on(clause, subject)


def _tolerates(clause: Clause) -> bool:
    if says(clause.text, "coarse_gold"):
        return False
    if False in verdicts_on(clause, "far"):  # a limit is a tolerance seen from the other side
        return True
    if says(clause.text, "spelling") and not (says(clause.text, "amount") or says(clause.text, "or_period")):
        return False
    return allows(clause, "near") or urges(clause, "exactness_waived")


def _measures(clause: Clause) -> list[str]:
    """What a tolerance would be about: by the clause's own words, or else its heading's, or else its unit."""
    for text in (clause.text, clause.lead_in):
        if named := [name for name in ("date", "duration") if says(text, name)]:
            return named
    return [name for name in ("date", "duration") if says(clause.text, f"{name}_unit")][:1]
