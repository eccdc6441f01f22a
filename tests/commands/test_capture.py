"""`judgeaudit capture` with a real command."""

import json
import sys
import tomllib
from pathlib import Path

import pytest

from judgeaudit.prompts.capture import recorder
from judgeaudit.prompts.capture.environment import STAND_IN_KEY, environment
from tests import small

HARNESS = [sys.executable, str(Path(__file__).with_name("capture_harness.py"))]
ASK = "ask(f'Q: {q} G: {g} A: {a}')"


@pytest.fixture
def capture(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(recorder, "_FOR_LAST_CALLS", 0.3)

    def capture(expression, *flags, rows=6, right=0, command=HARNESS):
        run = [
            {"question": f"What is in box {n}?", "gold": f"g{n}", "answer": f"a {n}", "category": "xy"[n % 2]}
            for n in range(rows)
        ]
        for row in run[:right]:
            row["answer"] = row["gold"]
        Path("run.json").write_text(json.dumps(run))
        words = ["capture", "run.json", "--results", "run.json", "-o", "judge.toml", *flags]
        return small.run(capsys, *words, "--", *command, expression)

    return capture


def test_real_keys_reach_neither_the_command_nor_the_file(capture, monkeypatch):
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "JUDGE_KEY", "OPENAI_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, "the-real-secret-0123")
    ran = capture(f"Path('seen').write_text(str(os.environ)), {ASK}")
    assert ran.status == 0
    assert "all 6 recorded requests exactly." in ran.out
    assert "OPENAI_BASE_URL" in Path("seen").read_text()
    assert "real-secret" not in Path("seen").read_text() + Path("judge.toml").read_text()
    assert tomllib.loads(Path("judge.toml").read_text())["prompts"] == {
        "default": [{"role": "user", "content": "Q: {question} G: {gold} A: {candidate}"}]
    }


def test_results_that_the_command_overwrites_are_put_back(capture):
    ran = capture(f"{ASK}, Path('run.json').write_text('spoilt')")
    assert ran.out.index("may overwrite") < ran.out.index("put back as it was")
    (copy,) = Path("judge.copies").glob("*/run.json")
    assert len(json.loads(copy.read_text())) == 6
    assert Path("run.json").read_bytes() == copy.read_bytes()


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="reads a process's state from /proc")
def test_the_command_and_its_children_are_stopped_once_enough_is_recorded(capture):
    script = '(trap "" TERM; exec sleep 600) & echo $! > child; WORKERS=1 "$@"; touch finished'
    ran = capture(ASK, rows=2000, command=["sh", "-c", script, "sh", *HARNESS])
    assert "was stopped after 30 of 2,000 answers" in ran.out
    assert not Path("finished").exists()
    state = Path("/proc", Path("child").read_text().strip(), "stat")
    assert not state.exists() or state.read_text().split()[2] == "Z"


@pytest.mark.parametrize(("second", "status"), [("None", 0), ("pool.submit(ask, q + a)", 2)])
def test_a_parallel_command_shows_its_queued_calls_and_never_finishes(capture, second, status, monkeypatch):
    monkeypatch.setattr(recorder, "_FOR_LAST_CALLS", 2)  # a busy machine may pause the command
    script = '"$@"; touch finished'
    ran = capture(f"{ASK}, {second}", rows=100, command=["sh", "-c", script, "sh", *HARNESS])
    assert ran.status == status
    assert ("several calls" if status else "was stopped after 99 of 100") in ran.out + ran.err
    assert not Path("finished").exists()


def test_answers_that_the_harness_settles_itself_are_noted(capture):
    assert "equals its gold" not in capture(ASK, right=2).out
    assert "No answer that equals its gold was sent" in capture(f"a == g or {ASK}", right=2).out


def test_a_second_pass_shows_when_the_command_runs_to_its_end(capture):
    twice = f'"$@" "{ASK}"; "$@" "{ASK.replace("Q:", "Again:")}" #'
    ran = capture(
        "", "--all", rows=40, command=["sh", "-c", twice.replace('"$@"', '"$1" "$2"'), "sh", *HARNESS]
    )
    assert ran.status == 2
    assert "several calls" in ran.err


def test_repeats_and_unseen_categories_are_noted(capture):
    ran = capture(f"category == 'x' and [{ASK} for q, g, a in [(q, g, a)] * 3]")
    note = tomllib.loads(Path("judge.toml").read_text())["note"]
    for said in (ran.out, note):
        assert "--repeats 3" in said
        assert "No request was seen for y" in said


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("post({'input': q, 'stream': True}, '/responses')", "unstreamed"),
        ("None", "no request recorded"),
        ("post({}, '/v1/messages', 'ANTHROPIC_BASE_URL')", "/v1/messages"),
        (f"q.endswith('0?') and 1 / ('maybe' in {ASK})", "--reply"),
        ("ask(f'{q} {g} {a}', user=os.environ['OPENAI_API_KEY'])", "keys are never written"),
    ],
)
def test_a_run_that_shows_no_judge_writes_no_file(capture, expression, message):
    ran = capture(expression)
    assert ran.status == 2
    assert message in ran.err
    assert "python:FILE:FUNCTION" in ran.err
    assert not Path("judge.toml").exists()


def test_the_stand_in_reply_can_be_given(capture):
    assert capture(f"1 / ('maybe' in {ASK})", "--reply", "maybe").status == 0


def test_a_command_that_cannot_start_is_named(capture):
    assert "no-such-program: cannot be run" in capture("", command=["./no-such-program"]).err


@pytest.mark.parametrize(
    ("configured", "address", "unset"),
    [
        ("OPENAI_API_KEY", "OPENAI_BASE_URL", "AZURE_OPENAI_ENDPOINT"),
        ("AZURE_OPENAI_API_KEY", "AZURE_OPENAI_ENDPOINT", "OPENAI_BASE_URL"),
        ("OPENROUTER_API_KEY", "OPENROUTER_BASE_URL", "ANTHROPIC_API_KEY"),
    ],
)
def test_the_service_in_a_dotenv_file_is_the_one_that_is_set(
    configured, address, unset, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.environ", {})
    Path(".env").write_text(f"export {configured}=real\nJUDGE_BASE_URL=elsewhere\nDATABASE_URL=db\n")
    variables = environment("recorder")
    assert variables[configured] == STAND_IN_KEY
    assert variables[address].startswith("recorder/")
    assert variables["JUDGE_BASE_URL"] == "recorder/v1"
    assert not {unset, "DATABASE_URL"} & variables.keys()
