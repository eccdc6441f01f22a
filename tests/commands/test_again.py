"""A command given an audit's folder adds to that audit."""

import numpy as np
import pytest

import judgeaudit
from judgeaudit import InputError
from tests import small


@pytest.fixture
def first(tmp_path):
    fixes = small.table(tmp_path / "fixes.csv", [{"item_id": "q0", "action": "broken"}])
    mine = small.results(tmp_path, "mine", verdict=[True] * 40)
    given = {"results": mine, "corrections": fixes, "claim": 80, "families": "gold", "per_family": 5}
    return judgeaudit.audit(small.corpus(tmp_path), judges="rules/strict", **given, out=tmp_path / "d")


def test_nothing_added_gives_the_same_report(first):
    assert judgeaudit.audit(first.folder).report == first.report


def test_results_corrections_and_the_claim_stay(first, tmp_path, capsys):
    theirs = small.results(tmp_path, "theirs", verdict=[False] * 40)
    assert small.run(capsys, "audit", first.folder, "--results", theirs, "--all").status == 0
    report = judgeaudit.write_report(first.folder).report
    assert {system["name"] for system in report["systems"]} == {"mine", "theirs"}
    assert (report["ceiling"]["key"]["value"], report["claims"][0]["value"]) == (0.975, 0.8)
    assert report["judges"][0]["families"]["gold"]["n"] == 39


@pytest.mark.parametrize(
    ("given", "flag"),
    [
        ({"base_url": "http://127.0.0.1:9/v1"}, "--base-url"),
        ({"judges": lambda gold, candidate: True}, "--judge"),
    ],
)
def test_what_a_store_does_not_keep_is_asked_for(tmp_path, given, flag):
    judgeaudit.audit(small.corpus(tmp_path), families="gold", **given, out=tmp_path / "d")
    with pytest.raises(InputError, match=f"{flag}, which is not kept"):
        judgeaudit.audit(tmp_path / "d")


def test_a_corpus_named_from_another_folder_is_explained(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    judgeaudit.audit(small.corpus(tmp_path).name, families="gold", out="d")
    monkeypatch.chdir("d")
    with pytest.raises(InputError, match="where you ran that audit"):
        judgeaudit.audit(".")


def test_a_numpy_number_is_a_number(tmp_path):
    done = judgeaudit.audit(small.corpus(tmp_path), families="gold", precision=np.float64(0.2), out=tmp_path)
    assert done.report["disclosure"]["run"]["Command"].endswith("--precision 0.2")


def test_an_argument_that_a_function_does_not_take_is_refused():
    with pytest.raises(TypeError, match="'claim'"):
        judgeaudit.check_gold("sample", claim=80)


@pytest.mark.parametrize("first_run", [judgeaudit.audit, judgeaudit.ceiling])
def test_added_probes_join_all_the_generated_ones(tmp_path, first_run):
    corpus = small.corpus(tmp_path, 12)
    first_run(corpus, out=tmp_path / "d")
    after = judgeaudit.audit(tmp_path / "d", probes=small.probes(tmp_path, "mine", "wrong", [""] * 9))
    assert set(after.families["family"]) == {*judgeaudit.make_probes(corpus)["family"], "mine"}
