"""Audits of real models. The first run downloads them."""

import json
import socket
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

import judgeaudit
from judgeaudit.errors import JudgeError
from judgeaudit.store import Store

pytestmark = [
    pytest.mark.local_model,
    pytest.mark.skipif(
        not (find_spec("torch") and find_spec("transformers")), reason="needs the `local` extra"
    ),
]

CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
GOLDS = {"Which lake did they visit?": "Lake Garda", "What instrument does she play?": "the violin"}
WRONG = "A bicycle shop in Oslo"
# Worked examples keep a very small chat model to one word.
FEW_SHOT = """[user]
Gold: Rome. Answer: Rome. Are they the same?
[assistant]
Yes
[user]
Gold: a dog. Answer: Tuesday. Are they the same?
[assistant]
No
[user]
Gold: {gold}. Answer: {candidate}. Are they the same?"""


@pytest.fixture
def audit(tmp_path):
    corpus = [{"id": gold, "question": question, "gold": gold} for question, gold in GOLDS.items()]
    (tmp_path / "corpus.json").write_text(json.dumps(corpus))

    def audit(judge, *more_wrong, **options):
        """Each probe's outcome or cause, and the model's reply, by the probe's item and text."""
        probes = [
            {"item_id": gold, "answer": answer, "truth": truth, "family": truth}
            for gold in GOLDS.values()
            for answer, truth in [(gold, "right"), *((wrong, "wrong") for wrong in (WRONG, *more_wrong))]
        ]
        (tmp_path / "probes.json").write_text(json.dumps(probes))
        files = {"probes": [str(tmp_path / "probes.json")], "out": tmp_path / "out"}
        judgeaudit.audit(tmp_path / "corpus.json", judges=[judge], **files, **options)
        with Store.open(tmp_path / "out", read_only=True) as store:
            rows = store.db.execute(
                "SELECT item_id, answer, coalesce(cause, outcome), replies.reply "
                "FROM verdicts JOIN cases USING (case_id) JOIN replies USING (call_key)"
            ).fetchall()
        return {(item, answer): (outcome, reply) for item, answer, outcome, reply in rows}

    return audit


@pytest.mark.parametrize(
    ("model", "prompts"), [("google/flan-t5-small", ["plain"]), ("cross-encoder/nli-deberta-v3-small", [])]
)
def test_a_model_in_process_tells_the_gold_from_nonsense_and_never_cuts_an_answer(audit, model, prompts):
    endless = "and so on " * 1000 + "to the end"
    judged = audit(f"hf/{model}", endless, prompts=prompts)
    right, wrong, long = (
        {judged[gold, answer or gold][0] for gold in GOLDS.values()} for answer in ("", WRONG, endless)
    )
    assert ("accept" in right, wrong, long) == (True, {"reject"}, {"too long"})


def test_a_model_that_cannot_be_loaded_stops_the_audit(audit, tmp_path):
    (tmp_path / "empty").mkdir()
    with pytest.raises(JudgeError, match="hf/empty: cannot be loaded"):
        audit(f"hf/{tmp_path / 'empty'}")


@pytest.fixture
def served(tmp_path):
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        pytest.skip("needs transformers[serving]")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [Path(sys.executable).with_name("transformers"), "serve", CHAT_MODEL, "--device", "cpu"]
    command += ["--dtype", "float32", "--host", "127.0.0.1", "--port", str(port)]
    log = tmp_path / "serve.log"

    def url_once_ready():
        for _ in range(3000):
            assert server.poll() is None, log.read_text()
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return f"http://127.0.0.1:{port}/v1"
            time.sleep(0.1)
        raise AssertionError(log.read_text())

    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            yield url_once_ready
        finally:
            server.kill()


def test_a_chat_model_gives_the_same_replies_in_process_and_over_http(audit, served, tmp_path):
    (tmp_path / "prompt.txt").write_text(FEW_SHOT)
    prompts = [str(tmp_path / "prompt.txt")]
    in_process = audit(f"hf/{CHAT_MODEL}", prompts=prompts)
    over_http = audit(f"openai/{CHAT_MODEL}", prompts=prompts, base_url=served(), concurrency=1)
    assert over_http == in_process
    assert len(over_http) == 4
    assert {outcome for outcome, _ in over_http.values()} <= {"accept", "reject"}
