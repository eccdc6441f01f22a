"""The README's figure for the public audit's vague answers, from the model-labelled sample kept here."""

from pathlib import Path

import polars as pl
import pytest

import judgeaudit
from tests.real_data import real


def test_the_recorded_judge_on_answers_confirmed_to_deserve_rejection(tmp_path):
    judgeaudit.ceiling(
        real("locomo/locomo10.json"), probes=f"vague={real('locomo/wrong_vague.json')}", out=tmp_path
    )
    drawn = judgeaudit.label_answers(tmp_path, check_probes=True, sample=300, seed=13)
    labels = pl.read_csv(Path(__file__).with_name("public_vague_labels.tsv"), separator="\t")
    judgeaudit.label_answers(
        tmp_path, check_probes=True, filled=drawn.drop("label").join(labels, on="item_id")
    )
    report = judgeaudit.write_report(tmp_path).report
    assert report["probes"]["labels_by_truth"]["vague"]["right"] == 79
    assert report["judges"][0]["confirmed"]["false_accept"] == pytest.approx(
        {"value": 0.382, "low": 0.296, "high": 0.473, "n": 172}, abs=0.001
    )
