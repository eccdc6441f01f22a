import json
import os
import re
import subprocess
import sys

import pytest

import judgeaudit
from tests import small
from tests.loopback import Loopback, completion, error
from tests.small import said_beyond_reading


@pytest.fixture
def over_http(tmp_path, capsys):
    (tmp_path / "prompt.txt").write_text("{question} {gold} <{candidate}> Say CORRECT or WRONG.")
    corpus, probes = small.corpus(tmp_path), small.probes(tmp_path, "mine", "wrong", [""] * 40)

    def run(server, *flags, command=("audit",)):
        return small.run(
            capsys,
            *(*command, corpus, "--probes", probes, "--out", tmp_path / "out", "--base-url", server.url),
            *("--judge", "openai/m", "--prompt", tmp_path / "prompt.txt", *flags),
        )

    return run


def judge_in(tmp_path):
    return json.loads((tmp_path / "out/report.json").read_text())["judges"][0]


def test_a_rerun_repeats_no_call_and_keeps_prompts_and_replies(over_http, tmp_path):
    with Loopback(lambda request: "CORRECT" if "<mine 7>" in request.prompt else "WRONG") as server:
        assert over_http(server, "--per-family", 10).status == 0
        assert len(server.requests) == 10
        assert [over_http(server).status for _ in range(2)] == [0, 0]
    assert len(server.requests) == 40
    assert judge_in(tmp_path)["false_accept"]["value"] == 1 / 40
    prompt, reply = judgeaudit.sql(
        tmp_path / "out", "SELECT prompt, reply FROM judgings WHERE outcome = 'accept'"
    ).row(0)
    assert "What is in box 7? gold 7 <mine 7>" in prompt
    assert reply == "CORRECT"


def test_repeats_add_no_answers_and_give_a_flip_rate(over_http, tmp_path):
    with Loopback(lambda r: "CORRECT" if "<mine 7>" in r.prompt and r.attempt == 1 else "WRONG") as server:
        over_http(server, "--repeats", 3)
    judge = judge_in(tmp_path)
    assert (judge["false_accept"]["value"], judge["false_accept"]["n"]) == (pytest.approx(1 / 120), 40)
    assert judge["flip_rate"]["value"] == 1 / 40


def test_the_budget_stops_the_run_and_the_report_is_still_written(over_http, tmp_path):
    with Loopback() as server:
        ran = over_http(server, "--max-calls", 15)
    assert (ran.status, len(server.requests), judge_in(tmp_path)["unscored"]) == (3, 15, 25)
    assert "partial" in (tmp_path / "out/report.md").read_text()


def test_a_bad_key_exits_3_and_no_rate_is_zero(over_http, tmp_path):
    with Loopback(lambda request: error(401, "Bad key.")) as server:
        assert over_http(server).status == 3
    assert judge_in(tmp_path)["false_accept"] is None


def test_a_dry_run_calls_and_writes_nothing(over_http, tmp_path):
    with Loopback() as server:
        ran = over_http(server, "--dry-run", "--price", "1,2")
    assert re.search(r"What is in box (\d+)\? gold \1 <mine \1>", ran.out)
    assert "40 calls" in ran.out
    assert not server.requests
    assert not (tmp_path / "out").exists()


def test_a_batch_stands_in_for_the_calls(over_http, tmp_path, capsys):
    with Loopback() as server:
        exported = over_http(server, "-o", tmp_path / "in.jsonl", command=("batch", "export"))
        assert exported.status == 0
        assert f"batch import {tmp_path / 'out'} " in exported.err
        lines = [
            json.dumps(
                {"custom_id": json.loads(line)["custom_id"], "response": {"body": completion("WRONG").body}}
            )
            for line in (tmp_path / "in.jsonl").read_text().splitlines()
        ]
        (tmp_path / "done.jsonl").write_text("\n".join(reversed(lines[10:])))
        assert small.run(capsys, "batch", "import", tmp_path / "out", tmp_path / "done.jsonl").status == 0
        over_http(server)
    assert (len(server.requests), judge_in(tmp_path)["false_accept"]["value"]) == (10, 0.25)


def test_replies_from_another_address_are_pointed_out(over_http):
    with Loopback() as first, Loopback() as second:
        assert "another address" not in over_http(first).err
        assert "40 of these calls already have a reply from another" in over_http(second, "--dry-run").err


def test_precision_stops_early_with_a_finite_population_interval(tmp_path):
    done = judgeaudit.audit(
        small.corpus(tmp_path, 1000),
        probes=small.probes(tmp_path, "mine", "wrong", [""] * 1000),
        judges=lambda question, gold, candidate: candidate[-1] in "012",
        precision=0.05,
        out=tmp_path,
    )
    (judge,) = done.report["judges"]
    rate = judge["families"]["mine"]
    assert judge["family_intervals"] == "finite-population"
    assert 250 < rate["n"] < 350
    assert rate["value"] - 0.05 <= rate["low"] < rate["high"] <= rate["value"] + 0.05


@pytest.mark.parametrize(
    "flags",
    [
        ("--judge", "rules/lenint"),
        ("--families", "date-shfit"),
        ("--results", "absent.csv"),
        ("--claim", "nowhere=50"),
        ("--claim", "120"),
        ("--claim", "120%"),
        ("--all", "--per-family", "3"),
        ("--prompt", "strict"),
        ("--judge", "rules/strict", "--panel"),
    ],
)
def test_bad_input_is_one_line_and_loses_nothing(tmp_path, capsys, flags):
    (tmp_path / "report.json").write_text("earlier")
    ran = small.run(capsys, "audit", "sample", "--out", tmp_path, *flags)
    assert (ran.status, len(said_beyond_reading(ran.err))) == (2, 1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_flag_takes_several_files(tmp_path, capsys):
    files = [small.results(tmp_path, name, verdict=["yes"]) for name in "abc"]
    assert (
        small.run(capsys, "ceiling", small.corpus(tmp_path), "--results", *files, "--out", tmp_path).status
        == 0
    )
    assert judgeaudit.sql(tmp_path, "SELECT count(*) FROM answers").item() == 3


def test_a_ceiling_that_must_test_every_fault_judges_wrong_probes(tmp_path):
    done = judgeaudit.ceiling(small.corpus(tmp_path, 12), require_tested=True, out=tmp_path)
    assert "wrong" in done.families["truth"]


def test_a_query_is_not_written_over_the_audits_files(tmp_path, capsys):
    corpus, system = small.corpus(tmp_path), small.results(tmp_path, "a", verdict=["yes"])
    judgeaudit.ceiling(corpus, results=system, out=tmp_path)
    targets = (corpus, system, tmp_path / "report.json", tmp_path / "new.csv", tmp_path / "new.csv")
    assert [small.run(capsys, "sql", tmp_path, "SELECT 1", "-o", path).status for path in targets] == [
        2,
        2,
        2,
        0,
        0,
    ]


def test_what_a_table_may_have_meant_is_pointed_out(tmp_path):
    rows = [{"question": "Who?", "gold": "Not mentioned", "chapter": "one"}]
    warnings = " ".join(
        judgeaudit.audit(small.table(tmp_path / "t.csv", rows), out=tmp_path).report["warnings"]
    )
    assert "read as refusals" in warnings
    assert "`chapter`" in warnings


def test_same_inputs_give_the_same_bytes_anywhere(tmp_path):
    places = {"a": ("1", "UTC", "C"), "b": ("2", "Pacific/Kiritimati", "tr_TR.UTF-8")}
    for name, place in places.items():
        env = os.environ | dict(zip(("PYTHONHASHSEED", "TZ", "LC_ALL"), place, strict=True))
        command = [sys.executable, "-m", "judgeaudit", "audit", "sample", "--out", tmp_path / name]
        subprocess.run(command, env=env, check=True, capture_output=True)
    judgeaudit.write_report(tmp_path / "b")
    for name in ("report.json", "report.md", "report.html"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()


def test_piped_sql_guards_formulas_and_leaves_numbers(tmp_path, capsys):
    small.run(capsys, "audit", small.corpus(tmp_path), "--families", "gold", "--out", tmp_path)
    ran = small.run(capsys, "sql", tmp_path, "SELECT '=1+1' AS \"@name\", -5 AS n")
    assert ran.out == "'@name\tn\n'=1+1\t-5\n"
    assert "Did you mean `families`?" in small.run(capsys, "sql", tmp_path, "famlies").err
