import shlex
import sys
from pathlib import Path

import pytest

from judgeaudit.judges import load_judges
from judgeaudit.models import Runner
from judgeaudit.options import Calling
from judgeaudit.records import Case, Item
from judgeaudit.store import Store

PYTHON = f"{shlex.quote(sys.executable)} -S"
ANSWERS = ["Garda", "Como", "Garda", "Iseo\n\u2028é", "Garda", "Garda"]
CASES = [Case(n, Item(str(n), "Which lake?", ("Garda",)), answer) for n, answer in enumerate(ANSWERS)]
RIGHT = ["accept", "reject", "accept", "reject", "accept", "accept"]
HEAD = """
import json, os, sys, time
print(os.getpid(), file=open("starts.log", "a"))
def right(line):
    case = json.loads(line)
    return case["gold"] == case["candidate"]
"""
LOOP = "for line in sys.stdin:\n"


@pytest.fixture
def store():
    with Store.memory() as store:
        yield store


@pytest.fixture
def run(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(script, spec=f"cmd:{PYTHON} judge.py starts.log", parser=None, timeout=60):
        Path("judge.py").write_text(HEAD + script)
        (judge,) = load_judges([spec], parser=parser)
        with Runner(store, Calling(concurrency=1, timeout=timeout)) as runner:
            verdicts = judge.judge(CASES, runner)
        run.stopped = runner.stopped
        return [verdict.cause or verdict.outcome for verdict in verdicts]

    return run


def starts():
    return [int(pid) for pid in Path("starts.log").read_text().split()]


@pytest.mark.parametrize(
    "script",
    [
        LOOP + "  print(right(line))",
        LOOP + "  print(json.dumps({**json.loads(line), 'score': float(right(line))}))",
        LOOP + "  print({'correct': right(line)})",
        "print('Loading 2 models')\n"
        + LOOP
        + "  print('{\"level\": \"info\"}\\n\\n' + str(right(line)) + '\\ndone')",
    ],
)
def test_a_loop_is_kept_running_whatever_it_logs(run, script):
    assert run(script) == RIGHT
    assert len(starts()) == 2


@pytest.mark.parametrize(
    "script",
    [
        "print('CORRECT' if right(input()) else 'WRONG')",
        "verdict = right(input()); print(verdict); time.sleep(0.05); sys.exit(not verdict)",
        "print(int(right(sys.stdin.read())))",
        LOOP + "  print(json.dumps({'reason': 'why', 'pass': right(line)}, indent=2))",
        LOOP + "  print(right(line)); print('Score:', int(right(line)))",
    ],
)
def test_any_other_shape_of_script_gives_each_case_its_own_verdict(run, script):
    assert run(script) == RIGHT


@pytest.mark.parametrize("verdict", ["right(line)", "json.dumps({'correct': right(line)})"])
def test_a_log_line_that_quotes_a_verdict_is_not_taken_for_the_reply(run, verdict):
    log = "if 'Iseo' in line: print('Judging: Iseo. Verdict: CORRECT'); time.sleep(0.1)"
    assert run(f"{LOOP}  {log}\n  print({verdict})") == RIGHT


def test_a_first_reply_with_no_verdict_does_not_set_the_form(run):
    first = "if json.loads(line)['id'] == '0': print('null'); continue"
    assert run(f"{LOOP}  {first}\n  print(json.dumps({{'correct': right(line)}}))") == ["failed", *RIGHT[1:]]
    assert len(starts()) == 2


def test_the_user_s_rule_reads_what_ours_cannot(run):
    assert run(LOOP + "  print(json.dumps({'ok': right(line)}))", parser="json:ok") == RIGHT
    assert len(starts()) == 2


@pytest.mark.parametrize(
    ("fault", "cause", "error"),
    [
        ("1 / 0", "failed", "ZeroDivisionError: division by zero"),
        ("os.kill(os.getpid(), 9)", "failed", "no reply"),
        (
            "print(json.dumps({'correct': False, 'error': 'Out of credit.'})); continue",
            "failed",
            "Out of credit.",
        ),
        ("print('null'); continue", "failed", "printed null"),
        ("print('Hmm.'); break", "unreadable", ""),
    ],
)
def test_a_fault_costs_its_own_case_and_no_other(run, store, fault, cause, error):
    assert run(f"{LOOP}  if 'Iseo' in line: {fault}\n  print(right(line))") == [*RIGHT[:3], cause, *RIGHT[4:]]
    assert error in (store.rows("FROM replies WHERE request->>'id' = '3'")[0]["error"] or "")


def test_a_process_that_hangs_is_ended_and_its_case_is_tried_again(run):
    hang = "if 'Iseo' in line and not os.path.exists('hung'): open('hung', 'w'); time.sleep(600)"
    assert run(f"{LOOP}  {hang}\n  print(right(line))", timeout=2) == RIGHT
    for pid in starts():
        stat = Path(f"/proc/{pid}/stat")
        assert not stat.exists() or stat.read_text().split()[2] == "Z"


def test_a_command_that_cannot_run_stops_the_run_with_the_cause(run):
    assert run("", "cmd:no-such-program") == ["failed"] + ["not called"] * 5
    assert "not found" in run.stopped
    run("import no_such_module")
    assert "ModuleNotFoundError" in run.stopped


def test_replies_are_cached_until_the_script_or_what_it_imports_is_edited(run, store, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    for wanted, expected, calls in [(True, "accept", 6), (True, "accept", 6), (False, "reject", 12)]:
        Path("helper.py").write_text(f"WANTED = {wanted}")
        assert run(f"import helper\n{LOOP}  print(right(line) == helper.WANTED)")[0] == expected
        assert len(store.rows("FROM calls")) == calls


def test_an_edit_to_a_javascript_import_is_noticed(tmp_path):
    (tmp_path / "judge.ts").write_text('import { PROMPT } from "./rules.js";')
    versions = set()
    for text in ("be fair", "be strict"):
        (tmp_path / "rules.ts").write_text(text)
        versions.add(load_judges([f"cmd:tsx {tmp_path}/judge.ts"])[0].disclosure()["version"])
    assert len(versions) == 2


def test_a_judge_s_file_runs_its_command_beside_it_and_can_give_it_a_prompt(run):
    Path("mine").mkdir()
    Path("mine/model.sh").write_text("grep -q 'Garda, Garda' && echo A || echo B")
    Path("mine/judge.toml").write_text(
        'model = "cmd:head -n 1 | sh model.sh"\nprompt = "{gold}, {candidate}. A: correct, B: wrong"'
    )
    assert run("", "mine/judge.toml") == RIGHT


def test_its_name_holds_no_key_and_no_folder():
    (judge,) = load_judges(["cmd:API_KEY=made-up-1 /opt/env/bin/node judge.js --token made-up-2 my.toml"])
    assert judge.name == "cmd:API_KEY=[key] node judge.js --token [key] my.toml"
    assert "made-up" not in str(judge.disclosure()) + repr(judge)
