import polars as pl
import pytest

import judgeaudit
from judgeaudit.formats import read_rows, write_table

CHECK = "label d --check-probes"


@pytest.fixture
def audited(run):
    for name in ("secret", "other"):
        rows = [{"item_id": f"q{n}", "answer": f"{name[0]} {n}", "verdict": n < 10} for n in range(40)]
        write_table(rows, f"{name}.csv")
    return judgeaudit.audit("quiz.csv", probes=["secret.csv", "other.csv"], out="d")


def labels(done):
    return dict(done.sql("SELECT label, count(*) FROM probe_labels GROUP BY 1").iter_rows())


def test_the_screen_and_the_sheet_are_blind(audited, run):
    status, shown = run(f"{CHECK} --sample 5", "wvrau")
    run(f"{CHECK} -o sheet.csv")
    assert (status, labels(audited)) == (0, {"wrong": 1, "vague": 1, "right": 1})
    assert not any(word in shown + str(read_rows("sheet.csv")) for word in ("secret", "other", "accept"))
    assert [row["label"] or "" for row in read_rows("sheet.csv")] == ["wrong", "vague", "right", "", ""]


def test_a_larger_sample_holds_the_smaller_and_families_narrow_it(audited):
    few, many = (judgeaudit.label_answers("d", check_probes=True, sample=size) for size in (5, 20))
    assert many.head(5).equals(few)
    assert {answer[0] for answer in many["answer"]} == {"s", "o"}
    narrowed = judgeaudit.label_answers("d", check_probes=True, families="other")
    assert {answer[0] for answer in narrowed["answer"]} == {"o"}


def test_labels_outlive_the_audit_but_not_a_changed_gold(audited):
    queue = judgeaudit.label_answers("d", check_probes=True, sample=80)
    judgeaudit.label_answers("d", check_probes=True, filled=queue.with_columns(label=pl.lit("Wrong")))
    write_table(
        [r | {"gold": "new"} if r["id"] == "q0" else r for r in read_rows("quiz.csv")[::-1]], "quiz.csv"
    )
    assert labels(judgeaudit.audit("d")) == {"wrong": 78}


def test_an_unknown_label_is_refused_and_nothing_is_saved(audited, run):
    run(f"{CHECK} --sample 3 -o sheet.csv")
    rows = read_rows("sheet.csv")
    write_table([rows[0] | {"label": "wrong"}, rows[1] | {"label": "no"}], "sheet.csv")
    status, message = run(f"{CHECK} --import sheet.csv")
    assert (status, labels(audited)) == (2, {})
    assert "sheet.csv, row 3" in message


def test_there_must_be_an_audit(run):
    assert "Run `judgeaudit audit` first" in run("label quiz.csv --check-probes --out d")[1]
