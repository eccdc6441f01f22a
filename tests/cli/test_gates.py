import json

import pytest

import judgeaudit
from tests import small


@pytest.fixture
def gate(tmp_path, capsys):
    def run(wrong, *flags, right=("yes",) * 200):
        probes = small.probes(tmp_path, "bad", "wrong", wrong), small.probes(tmp_path, "good", "right", right)
        corpus = small.corpus(tmp_path, 200)
        return small.run(
            capsys,
            "audit",
            corpus,
            "--probes",
            probes[0],
            "--probes",
            probes[1],
            "--out",
            tmp_path / "out",
            *flags,
        )

    return run


def test_limits_pass_and_fail_overall_and_by_family(gate):
    harsh = ["no"] * 60 + ["yes"] * 140
    assert gate(["no"] * 200, "--max-false-accept", "0.1", "--max-false-reject", "5%").status == 0
    assert gate(["yes"] * 40 + ["no"] * 160, "--max-false-accept", "bad=0.1").status == 1
    assert gate(["no"] * 200, "--max-false-reject", "good=0.1", right=harsh).status == 1


def test_too_few_answers_never_pass(gate):
    ran = gate(["no"] * 5, "--max-false-accept", "0.1")
    assert ran.status == 1
    assert "too few" in ran.out


def test_unscored_replies_count_against_a_limit(gate):
    assert gate(["no"] * 150 + ["unscored"] * 50, "--max-false-accept", "0.1").status == 1


@pytest.mark.parametrize("limit", ["10", "bda=0.1", "good=0.1", "low"])
def test_a_limit_that_could_never_fail_is_refused(gate, limit):
    assert gate(["no"], "--max-false-accept", limit).status == 2


@pytest.mark.parametrize(("accepted", "status"), [(0, 0), (23, 0), (80, 1)])
def test_only_a_significant_regression_fails(gate, tmp_path, accepted, status):
    gate(["yes"] * 20 + ["no"] * 180)
    ran = gate(["yes"] * accepted + ["no"] * (200 - accepted), "--baseline", tmp_path / "out/report.json")
    assert ran.status == status


def test_a_judge_that_falls_silent_is_a_regression(gate, tmp_path):
    gate(["no"] * 200)
    assert gate(["no"] + ["unscored"] * 199, "--baseline", tmp_path / "out/report.json").status == 1


def test_blank_verdicts_count_against_a_limit(gate):
    assert gate(["no"] * 100 + [""] * 100, "--max-false-accept", "0.1").status == 1


def test_judging_all_of_three_probes_proves_no_limit(gate):
    flags = ("--judge", "rules/strict", "--precision", "0.05", "--max-false-accept", "bad=0.1")
    assert gate([""] * 3, *flags).status == 1


def test_a_baseline_must_be_a_report(gate, tmp_path):
    ran = gate(["no"], "--baseline", tmp_path / "bad.csv")
    assert ran.status == 2
    assert "report.json" in ran.err


def test_a_baseline_with_another_version_of_the_probes_says_so(tmp_path):
    options = {"judges": "rules/strict", "families": "gold"}
    report = judgeaudit.ceiling("sample", out=tmp_path / "then", **options).report
    report["probes"]["version"] = 0
    (tmp_path / "then.json").write_text(json.dumps(report))
    now = judgeaudit.ceiling(
        "sample", baseline=tmp_path / "then.json", out=tmp_path / "now", **options
    ).report
    assert "baseline's probes are version 0" in now["warnings"][0]
    assert "baseline's probes are version 0" in now["gates"][0]["detail"]
