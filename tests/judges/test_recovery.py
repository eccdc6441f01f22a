"""The whole command, against an endpoint that misbehaves."""

import json
import subprocess
import sys
import time
import zlib

import pytest

import judgeaudit
from judgeaudit.errors import InputError
from judgeaudit.store import Store
from tests.loopback import Loopback, Response, flaky

ITEMS = 100
KEY = "made-up-key-0123456789"


def arbitrary(request):
    return "CORRECT" if zlib.crc32(request.prompt.encode()) % 3 else "WRONG"


def write_inputs(folder):
    corpus = [
        {"id": n, "question": f"What is in box {n}?", "gold": "a kite", "group": n % 7} for n in range(ITEMS)
    ]
    probes = [
        {"item_id": n, "answer": answer, "truth": truth, "family": truth}
        for n in range(ITEMS)
        for answer, truth in [("a drum", "wrong"), ("the kite", "right")]
    ]
    (folder / "corpus.json").write_text(json.dumps(corpus))
    (folder / "probes.json").write_text(json.dumps(probes))


def audit(url, out):
    options = {"judges": ["openai/m"], "probes": ["probes.json"], "all_probes": True, "concurrency": 64}
    judgeaudit.audit("corpus.json", base_url=url, out=out, **options)
    return json.loads((out / "report.json").read_text())["judges"][0]


def test_faults_and_a_kill_cost_no_stored_reply_and_change_no_rate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    write_inputs(tmp_path)
    answered = []

    def answer_half(request):
        if len(answered) == ITEMS:
            return Response(delay=600)
        answered.append(request.prompt)
        return arbitrary(request)

    with Loopback(flaky(answer_half, 0.3)) as server:
        command = [
            sys.executable,
            "-m",
            "judgeaudit",
            "audit",
            "corpus.json",
            "--probes",
            "probes.json",
            "--all",
        ]
        command += ["--judge", "openai/m", "--base-url", server.url, "--concurrency", "64", "--out", "faulty"]
        with subprocess.Popen(command) as process:
            try:
                while len(answered) < ITEMS and process.poll() is None:
                    time.sleep(0.01)
                with pytest.raises(InputError, match="in use by another process"):
                    Store.open("faulty")
                time.sleep(3)  # replies are stored four times a second; the rest allows for a busy machine
            finally:
                process.kill()
        with Store.open("faulty") as store:
            rows = store.rows(
                "SELECT request->>'$.messages[0].content' AS prompt FROM calls WHERE status = 'ok'"
            )
        stored = {row["prompt"] for row in rows}
        assert stored == set(answered)

        server.script = flaky(arbitrary, 0.3)
        before = len(server.requests)
        runs = (audit(server.url, tmp_path / "faulty") for _ in range(5))
        recovered = next(judge for judge in runs if judge["unscored"] == 0)
        assert stored.isdisjoint(request.prompt for request in server.requests[before:])

    with Loopback(arbitrary) as server:
        clean = audit(server.url, tmp_path / "clean")
    assert 0 < clean["false_accept"]["value"] < 1
    for rate in ("false_accept", "false_reject", "families"):
        assert recovered[rate] == clean[rate]
    assert not any(KEY.encode() in path.read_bytes() for path in (tmp_path / "faulty").iterdir())


def test_a_run_that_stops_early_has_judged_a_random_sample(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_inputs(tmp_path)

    def fooled_by_the_first_tenth(question, gold, candidate):
        return len(question) == len("What is in box 9?")

    with pytest.raises(judgeaudit.JudgeError, match="--max-calls 40"):
        judgeaudit.audit(
            "corpus.json", judges=[fooled_by_the_first_tenth], probes="probes.json", max_calls=40, out="out"
        )
    rate = json.loads((tmp_path / "out/report.json").read_text())["judges"][0]["false_accept"]
    assert rate["low"] < 0.1 < rate["high"] < 0.6
