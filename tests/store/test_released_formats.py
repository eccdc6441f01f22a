"""What users stored with a release opens whole in this one.

Each folder of `released/` holds a store of that format, with the files that made it and the report it gave.
Its model replies, review decisions and labels are made up. Never rewrite one.
"""

import gzip
import json
import shutil
from pathlib import Path

import pytest

import judgeaudit
from judgeaudit.store import FORMAT

RELEASED = Path(__file__).with_name("released")


@pytest.fixture(params=range(1, FORMAT + 1))
def released(request, tmp_path, monkeypatch):
    """The stored report, with the working folder set to a copy of its own."""
    shutil.copytree(RELEASED / str(request.param), tmp_path, dirs_exist_ok=True)
    for packed in tmp_path.glob("*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
    monkeypatch.chdir(tmp_path)
    return json.loads(Path("report.json").read_text("utf-8"))


def figures(report):
    rates = [
        *(judge["false_accept"] for judge in report["judges"] if judge["families"]),
        *(judge["confirmed"]["false_accept"] for judge in report["judges"] if judge.get("confirmed")),
        *(system["score"] for system in report["systems"]),
        *(system["human"]["corrected_score"] for system in report["systems"]),
        report["ceiling"]["estimated"],
    ]
    return report["ceiling"]["key"]["value"], [(rate["value"], rate["n"]) for rate in rates]


def test_the_store_gives_the_same_figures(released):
    assert figures(judgeaudit.write_report(".").report) == figures(released)


def test_a_rerun_finds_the_calls_decisions_and_labels(released):
    done = judgeaudit.audit(
        "boxes.csv",
        probes="mine.csv",
        results="system.csv",
        judges="openai/m",
        prompts="prompt.txt",
        base_url="http://127.0.0.1:9/v1",  # part of each call's key; with no budget, nothing is sent to it
        max_calls=0,
        baseline="report.json",
        out=".",
    )
    assert figures(done.report) == figures(released)
    assert done.passed


def test_the_corrections_file_still_reads(released):
    done = judgeaudit.ceiling("boxes.csv", corrections="corrections.csv", families="gold", out="elsewhere")
    assert done.report["ceiling"]["key"]["value"] == released["ceiling"]["key"]["value"] == 0.95


def test_decisions_and_labels_come_along_to_a_resaved_corpus(released):
    header, *rows = Path("boxes.csv").read_text("utf-8").splitlines()
    Path("boxes.csv").write_text("\n".join([header, *reversed(rows), ""]), "utf-8")
    report = judgeaudit.ceiling("boxes.csv", results="system.csv", out=".").report
    assert report["ceiling"]["key"]["value"] == released["ceiling"]["key"]["value"]
    assert report["ceiling"]["estimated"] == released["ceiling"]["estimated"]
    assert report["systems"][0]["human"]["labels"] == released["systems"][0]["human"]["labels"]
