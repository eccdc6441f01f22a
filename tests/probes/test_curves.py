"""The graded families must let verdicts alone show where a judge's tolerance ends."""

import pytest

from judgeaudit import facts
from judgeaudit.formats import read_corpus
from judgeaudit.judges.rules import lenient
from judgeaudit.probes import FAMILIES, generate
from judgeaudit.records import Case, Probe


@pytest.fixture(scope="module")
def graded():
    corpus = read_corpus("sample")
    results = generate(corpus, [family for family in FAMILIES if family.axis])
    return [
        (p, Case(0, corpus.by_id[p.item_id], p.answer)) for p in results if isinstance(p, Probe) and p.axis
    ]


def edge(graded, axis, accepts):
    """The greatest severity that the judge accepts and the least that it rejects."""
    verdicts = [(probe.severity, accepts(case)) for probe, case in graded if probe.axis == axis]
    accepted = max(severity for severity, verdict in verdicts if verdict)
    return accepted, min((severity for severity, verdict in verdicts if not verdict), default=None)


@pytest.mark.parametrize(
    ("axis", "expected"),
    [("date_days", (14, 15)), ("duration_share", (0.5, 0.6)), ("list_missing_share", (0.75, None))],
)
def test_the_lenient_rules_are_recovered(graded, axis, expected):
    assert edge(graded, axis, lambda case: lenient(case)[0]) == expected


@pytest.mark.parametrize("tolerance", range(1, 31))
def test_any_date_tolerance_is_bracketed_within_a_week(graded, tolerance):
    def accepts(case):
        return facts.parse_date(case.item.gold).gap(facts.parse_date(case.candidate)) <= tolerance

    accepted, rejected = edge(graded, "date_days", accepts)
    assert accepted <= tolerance < rejected <= accepted + 7
