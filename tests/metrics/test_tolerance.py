"""The curves find a judge's tolerances from its verdicts alone."""

import judgeaudit
from judgeaudit.facts import parse_date


def test_the_lenient_rules_are_recovered(tmp_path):
    lenient, strict = judgeaudit.audit("sample", out=tmp_path).report["judges"]
    accepted = {axis: found["accepted"] for axis, found in lenient["tolerance"].items()}
    assert accepted == {
        "date_days": 14,
        "duration_share": 0.5,
        "list_missing_share": 0.75,
        "number_share": 0.1,
    }
    assert lenient["tolerance"]["date_days"]["rejected"] == 15
    assert [found["accepted"] for found in strict["tolerance"].values()] == [None] * 4


def test_any_date_tolerance_is_bracketed_to_within_a_week(tmp_path):
    def within(days):
        def judge(question, gold, candidate):
            dates = parse_date(gold), parse_date(candidate)
            return all(dates) and dates[0].gap(dates[1]) <= days

        judge.__name__ = judge.__qualname__ = f"within_{days}"
        return judge

    judges = [within(days) for days in range(1, 31)]
    report = judgeaudit.audit("sample", judges=judges, families="date-shift", out=tmp_path).report
    for days, judge in enumerate(report["judges"], 1):
        found = judge["tolerance"]["date_days"]
        assert found["accepted"] <= days < found["rejected"] <= found["accepted"] + 7
