"""An audit in a notebook, and as an assertion."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest
from jupyter_client import KernelManager

CELL = """
import judgeaudit
audit = judgeaudit.audit([{"question": "Which city?", "gold": "Oslo <b>$1$"}], out="audit")
audit.show()
audit
"""


@pytest.mark.skipif(
    importlib.util.find_spec("ipywidgets") is not None, reason="needs a kernel without ipywidgets"
)
def test_an_audit_runs_and_shows_itself_in_a_clean_kernel(tmp_path):
    manager = KernelManager(transport="ipc", ip=str(tmp_path / "k"))
    manager.start_kernel(cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])})
    client, messages = manager.client(), []
    try:
        client.start_channels()
        client.wait_for_ready(timeout=120)
        reply = client.execute_interactive(CELL, output_hook=messages.append, timeout=120)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert reply["content"]["status"] == "ok", reply["content"]["evalue"]
    *printed, shown = [each["content"]["data"] for each in messages if "data" in each["content"]]
    assert len(printed) == 1
    assert "Next" in printed[0]["text/plain"]
    assert "Can I trust this judge? <strong>" in shown["text/html"]
    assert "<table>" in shown["text/html"]
    assert "Oslo &lt;b&gt;$1$" in shown["text/html"]


def test_a_failed_assertion_says_why(crowded, sample, caplog):
    assert sample.passed is True
    assert sample.failures == []
    with pytest.raises(
        AssertionError, match=r'a_judge_with_a_long_name_1 fails "false accepts at most 1.0%": \d'
    ):
        assert crowded.passed
    assert crowded.passed is False
    assert all(failure in caplog.text for failure in crowded.failures)


def test_it_says_why_without_pytest_too(crowded):
    code = f"import judgeaudit; assert judgeaudit.write_report({str(crowded.folder)!r}).passed"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert ran.stderr.endswith("AssertionError\n")
    assert crowded.failures[0] in ran.stderr
