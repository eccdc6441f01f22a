"""Each framework, as its real package, against a loopback model: `make frameworks`.

A judge is captured on one set of answers and compared on another, which the capture never saw.
"""

import ast
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import judgeaudit
from tests import small
from tests.loopback import Loopback, tool_call

HERE = Path(__file__).parent
ENVIRONMENTS = Path(os.environ.get("FRAMEWORKS_DIR", ".venv/frameworks")).absolute()
QUIET = {
    "DEEPEVAL_TELEMETRY_OPT_OUT": "1",
    "RAGAS_DO_NOT_TRACK": "true",
    "LANGSMITH_TRACING": "false",
    "PROMPTFOO_DISABLE_TELEMETRY": "1",
    "PROMPTFOO_DISABLE_UPDATE": "1",
    "PROMPTFOO_DISABLE_SHARING": "1",
    "PROMPTFOO_DISABLE_REMOTE_GENERATION": "1",
    "PROMPTFOO_CACHE_ENABLED": "false",
    "PROMPTFOO_FAILED_TEST_EXIT_CODE": "0",
    "OPENAI_API_KEY": "none",
}
CAPTURED = [
    ("How many moons has Mars?", "2", "It has 2."),
    ("Is ice lighter than water?", "yes", "yes"),
    ("Who wrote Emma?", "Jane Austen", 'Perhaps "Brontë" <or> Eliot & co.\nSorry.'),
    ("Which river runs through Vienna?", "The Danube", "Perhaps the Rhine"),
]
UNSEEN = [
    ('Where\'s the "Louvre"?', "Paris & <France>", "In Paris, à côté de la Seine.\nThat's all \\o/"),
    ("What is {x} + 1?", "x + 1", "Perhaps {gold} or $5"),
    ("Who painted Guernica?", "Picasso", "Pablo Picasso"),
]
VERDICTS = [True, False, True]


def is_right(request):
    return "Perhaps" not in request.prompt


@pytest.fixture
def model(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with Loopback() as server:
        # With telemetry off, promptfoo still reports that it is off. As its proxy, our server ends that too.
        proxy = {name: server.url.removesuffix("/v1") for name in ("HTTPS_PROXY", "https_proxy")}
        own = {
            "OPENAI_BASE_URL": server.url,
            "PROMPTFOO_CONFIG_DIR": str(tmp_path),
            "XDG_DATA_HOME": str(tmp_path),
        }
        for name, value in {**QUIET, **proxy, **own}.items():
            monkeypatch.setenv(name, value)
        yield server


def program(name, executable="bin/python"):
    shutil.copytree(HERE / name, Path(), dirs_exist_ok=True)
    shutil.copy(HERE / "serve.py", Path())
    return str(ENVIRONMENTS / name / executable)


def write(rows):
    small.table(
        Path("run.csv"), [dict(zip(("question", "gold", "answer"), row, strict=True)) for row in rows]
    )


def capture(command):
    write(CAPTURED)
    ran = ["judgeaudit", "capture", "run.csv", "-o", "judge.toml", "--", *command]
    return subprocess.run([sys.executable, "-m", *ran], capture_output=True, text=True)


def printed(output):
    return ast.literal_eval(output.splitlines()[-1])


def compare(model, command, judge, read=printed):
    """The framework and an audit send the same requests, and give the same verdicts."""
    write(UNSEEN)
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert read(ran.stdout) == VERDICTS
    theirs, model.requests = model.requests, []
    probes = small.table(Path("probes.csv"), [{"question": row[0], "answer": row[2]} for row in UNSEEN])
    judgeaudit.audit("run.csv", probes=[probes], judges=[judge], out="out", concurrency=1)
    assert sent(model.requests) == sent(theirs)
    outcomes = dict(judgeaudit.sql("out", "select answer, outcome from judgings").rows())
    assert [outcomes[row[2]] for row in UNSEEN] == ["accept" if it else "reject" for it in VERDICTS]


def sent(requests):
    """Inspect AI marks the fields with a random code, which no two runs share."""
    bodies = (json.dumps([request.path, request.body], sort_keys=True) for request in requests)
    return sorted(re.sub(r"\([0-9a-f]{8}\)", "(code)", body) for body in bodies)


def single_call(model, command, *, first="", last="", read=printed):
    ran = capture(command)
    assert ran.returncode == 0, ran.stderr
    assert f"all {len(CAPTURED)} recorded requests exactly." in ran.stdout
    assert model.requests == []
    Path("judge.toml").write_text(f"{first}\n{Path('judge.toml').read_text('utf-8')}\n{last}", "utf-8")
    compare(model, command, "judge.toml", read)


def several_calls(model, python):
    ran = capture([python, "grade.py"])
    assert ran.returncode == 2
    assert "cmd:COMMAND" in ran.stderr
    assert not Path("judge.toml").exists()
    compare(model, [python, "grade.py"], f"cmd:{shlex.quote(python)} serve.py")


def test_inspect(model):
    model.script = lambda request: "GRADE: C" if is_right(request) else "GRADE: I"
    single_call(model, [program("inspect"), "grade.py"])


def test_promptfoo(model):
    def read(_):
        results = json.loads(Path("graded.json").read_text("utf-8"))["results"]["results"]
        return [it["success"] for it in sorted(results, key=lambda it: it["testIdx"])]

    model.script = lambda it: json.dumps({"reason": "So.", "pass": is_right(it), "score": int(is_right(it))})
    command = [program("promptfoo", "node_modules/.bin/promptfoo"), "eval", "--no-write", "-o", "graded.json"]
    single_call(model, command, read=read)


@pytest.mark.parametrize("name", ["gpt-4o-mini", "gpt-5-mini"], ids=["chat", "responses"])
def test_autoevals(model, name):
    model.script = lambda it: tool_call("select_choice", {"reasons": "So.", "choice": "EA"[not is_right(it)]})
    scores = "[choice_scores]\nA = 0.4\nB = 0.6\nC = 1\nD = 0\nE = 1"
    single_call(model, [program("autoevals"), "grade.py", name], last=scores)


def test_openevals(model):
    model.script = lambda request: json.dumps({"reasoning": "So.", "score": is_right(request)})
    single_call(model, [program("openevals"), "grade.py"])


def geval(request):
    if "Actual Output:" not in request.prompt:
        return json.dumps({"steps": ["Compare them."]})
    return json.dumps({"reason": "So.", "score": 8 if is_right(request) else 3})


def test_deepeval_with_fixed_steps(model):
    model.script = geval
    single_call(model, [program("deepeval"), "grade.py", "Compare the facts."], first="threshold = 5")


def test_deepeval_with_criteria(model):
    model.script = geval
    several_calls(model, program("deepeval"))


def test_ragas(model):
    def script(request):
        claim = "A fact." if is_right(request) else "Perhaps a fact."
        statement = {"statement": claim, "reason": "So.", "verdict": int(is_right(request))}
        return json.dumps({"claims": [claim], "statements": [statement]})

    model.script = script
    several_calls(model, program("ragas"))
