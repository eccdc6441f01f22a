from dataclasses import asdict

import pytest

from judgeaudit.formats import read_corpus, read_corrections, read_probes, write_table
from judgeaudit.records import Correction, Probe


@pytest.mark.parametrize("extension", ["csv", "tsv", "jsonl", "json", "parquet", "xlsx"])
def test_written_probes_read_back(extension, quiz, tmp_path):
    probes = [
        Probe("a", "", "empty", source="generated"),
        Probe(
            "b",
            "1912",
            "date-shift",
            note="+1 year",
            axis="date_days",
            severity=365.0,
            role="curve",
            source="generated",
        ),
        Probe("b", "=1911", "mine", "right", source="model-written", gold="MCMXI"),
        Probe("c", "Olu's", "trap", source="imported"),
    ]
    rows = [asdict(p) | {"gold": p.gold or quiz.by_id[p.item_id].shown_gold} for p in probes]
    write_table(rows, tmp_path / f"p.{extension}")
    assert read_probes(tmp_path / f"p.{extension}", quiz) == probes


@pytest.mark.parametrize(
    ("name", "family", "truth"),
    [("", "mine", "wrong"), ("vague=", "vague", "vague"), ("near=", "near", "wrong")],
)
def test_name_is_the_family_and_may_be_the_truth(name, family, truth, save, quiz):
    path = save("mine.csv", "item_id,answer,verdict\na,a river,PASS")
    probes = read_probes(f"{name}{path}", quiz)
    assert probes == [Probe("a", "a river", family, truth, source="imported", recorded=("accept",))]


def test_the_truth_is_wrong_unless_given(save, quiz):
    probes = read_probes(save("p.csv", "item_id,answer,truth\na,x,\na,Loire,Right\n"), quiz)
    assert [probe.truth for probe in probes] == ["wrong", "right"]


@pytest.mark.parametrize(
    ("row", "message"),
    [("z,x,,", "has no item `z`"), ("a,x,so-so,", "`so-so`"), ("a,x,,Which town?", "another question")],
)
def test_faulty_probes(row, message, save, quiz, refusal):
    assert message in refusal(read_probes, save("p.csv", f"item_id,answer,truth,question\n{row}\n"), quiz)


def test_corrections_table(save, quiz):
    rows = [
        {"item_id": "a", "action": "Replace", "gold": ["Seine", "la Seine"], "was": "loire", "source": "me"},
        {"item_id": "b", "action": "cite", "evidence": "D1:02; D3:4", "question": "Which year"},
        {"item_id": "b", "action": "broken", "gold": "1911", "proposal": "1912"},
    ]
    assert read_corrections(save("fix.json", rows), quiz) == [
        Correction("a", "replace", "Seine", source="me", was="Loire"),
        Correction("a", "add", "la Seine", source="me", was="Loire"),
        Correction("b", "cite", evidence=("D1:2", "D3:4"), source="fix.json"),
        Correction("b", "broken", source="fix.json", proposal="1912"),
    ]
    assert read_corrections(save("none.csv", "item_id,action\n"), quiz) == []


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("z,drop,,,", "has no item `z`"),
        ("a,mend,,,", "Use one of"),
        ("a,replace,,,", "has no gold"),
        ("a,cite,,,", "has no evidence"),
        ("b,drop,,1912,", "another version"),
        ("b,drop,,,Which day?", "another version"),
    ],
)
def test_faulty_corrections(row, message, save, quiz, refusal):
    said = refusal(read_corrections, save("fix.csv", f"item_id,action,gold,was,question\n{row}\n"), quiz)
    assert "fix.csv, line 2" in said
    assert message in said


def test_error_list_with_irregular_rows(save, locomo_samples):
    rows = [
        {
            "question_id": "locomo_0_qa0",
            "error_type": "wrong citation",
            "correct_evidence": "D2:1 (the photo)",
        },
        {
            "question_id": "locomo_0_qa1",
            "error_type": "NEW_KIND",
            "golden_answer": 2021,
            "correct_answer": None,
        },
        {"question_id": "locomo_0_qa3", "error_type": "AMBIGUOUS", "correct_answer": "Ask about the glaze."},
    ]
    corrections = read_corrections(save("e.json", rows), read_corpus(save("c.json", locomo_samples)))
    assert [(c.item_id, c.action, c.gold, c.evidence, c.proposal, c.was) for c in corrections] == [
        ("talk-1:0", "cite", "", ("D2:1",), "", None),
        ("talk-1:1", "broken", "", (), "", "2021"),
        ("talk-1:3", "broken", "", (), "Ask about the glaze.", None),
    ]
