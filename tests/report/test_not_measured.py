"""The commands under "Not measured" add to the audit that printed them."""

import json
import shlex

import judgeaudit
from tests import small


def test_following_a_command_keeps_the_results_corrections_and_claim(tmp_path, capsys):
    out, corpus = tmp_path / "out", small.corpus(tmp_path)
    run = small.results(tmp_path, "a", verdict=["yes"] * 40)
    fixes = small.table(tmp_path / "fixes.csv", [{"item_id": "q0", "action": "broken"}])
    wrong = small.probes(tmp_path, "bad", "wrong", ["no"] * 40)
    flags = ("--probes", wrong, "--results", run, "--corrections", fixes, "--claim", "90", "--out", out)
    assert small.run(capsys, "audit", corpus, *flags).status == 0
    before = json.loads((out / "report.json").read_text())
    (command,) = (gap["command"] for gap in before["not_measured"] if gap["what"].startswith("Both sides"))
    mine = {"DIR": out, "FILE_WITH_VERDICTS": small.probes(tmp_path, "good", "right", ["yes"] * 40)}
    assert small.run(capsys, *(mine.get(word, word) for word in shlex.split(command)[1:])).status == 0
    after = json.loads((out / "report.json").read_text())
    assert list(after["judges"][0]["families"]) == ["bad", "good"]
    assert (after["ceiling"], after["claims"][0]["value"]) == (before["ceiling"], 0.9)
    assert after["systems"][0]["score"] == before["systems"][0]["score"]


def test_golds_with_figures_and_no_changed_unit_are_pointed_out(tmp_path):
    done = judgeaudit.audit(small.corpus(tmp_path, 12), families=["gold", "unit-change"], out=tmp_path)
    assert any("ignores units" in gap["what"] for gap in done.report["not_measured"])
