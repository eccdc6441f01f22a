"""Decisions and labels belong to an item, not to the bytes of its file."""

from pathlib import Path

import polars as pl
import pytest

import judgeaudit
from judgeaudit.formats import read_rows, write_table
from judgeaudit.store import Store

ROWS = [{"question": f"What is in box {n}?", "gold": f"thing {n}"} for n in range(32)]
RUN = [{"question": row["question"], "answer": f"reply {n}", "verdict": True} for n, row in enumerate(ROWS)]
EDITS = {
    "reordered": ("key.csv", ROWS[::-1]),
    "another format": ("key.jsonl", ROWS),
    "another item edited": ("key.csv", [*ROWS[:-1], ROWS[-1] | {"gold": "else"}]),
    "an item added first": ("key.csv", [{"question": "And here?", "gold": "dust"}, *ROWS]),
    "spaced otherwise": ("key.csv", [row | {"question": row["question"].replace(" ", "  ")} for row in ROWS]),
}


@pytest.fixture
def reviewed(run):
    """The golds of boxes 3 and 4 are replaced, the others but one kept, and ten answers labelled."""
    write_table(ROWS, "key.csv")
    write_table(RUN, "run.csv")
    queue = judgeaudit.review_gold("key.csv", sample=32, out="d").filter(pl.col("current_gold") != "thing 31")
    mended = pl.col("current_gold").is_in(["thing 3", "thing 4"])
    filled = queue.with_columns(
        action=pl.when(mended).then(pl.lit("replace")).otherwise(pl.lit("keep")),
        gold=pl.when(mended).then("new " + pl.col("current_gold")).otherwise(pl.lit("")),
    )
    judgeaudit.review_gold("key.csv", filled=filled, out="d")
    answers = judgeaudit.label_answers("key.csv", results="run.csv", sample=10, out="d")
    judgeaudit.label_answers("key.csv", filled=answers.with_columns(correct=pl.lit("no")), out="d")
    return answers


def audit(name="key.csv"):
    return judgeaudit.audit(name, results="run.csv", out="d")


def replaced(done):
    rows = done.sql("SELECT question FROM answer_key WHERE status = 'corrected' ORDER BY 1")
    return [" ".join(question.split()) for question in rows["question"]]


@pytest.mark.parametrize("edit", EDITS)
def test_work_outlives_an_edit_that_leaves_its_items_alone(reviewed, edit):
    name, rows = EDITS[edit]
    write_table(rows, name)
    done = audit(name)
    assert replaced(done) == ["What is in box 3?", "What is in box 4?"]
    assert done.report["ceiling"]["estimated"]["n"] == 31
    lost_label = edit == "another item edited" and "thing 31" in reviewed["gold"]
    assert done.report["systems"][0]["human"]["labels"] == 10 - lost_label
    again = judgeaudit.label_answers(name, results="run.csv", out="d")
    assert sorted(again["answer"]) == sorted(reviewed["answer"])
    judgeaudit.review_gold(name, out="d")
    assert len(read_rows("d/corrections.csv")) == 31


def test_a_changed_item_is_kept_listed_and_offered_again(reviewed, run):
    labelled = reviewed.filter(~pl.col("gold").is_in(["thing 3", "thing 4", "thing 31"]))["gold"][0]
    write_table([r | {"gold": "other"} if r["gold"] in ("thing 3", labelled) else r for r in ROWS], "key.csv")
    done = audit()
    assert replaced(done) == ["What is in box 4?"]
    warnings = " ".join(done.report["warnings"])
    assert "Decisions set aside, as their item changed or is gone: 2" in warnings
    assert "Labels set aside, as their item changed" in warnings
    assert ("thing 3", "new thing 3") in [(r["was"], r["gold"]) for r in read_rows("d/set-aside.csv")]
    offered = judgeaudit.review_gold("key.csv", out="d").filter(action="", current_gold="other")
    assert any("Earlier: replace new thing 3" in text for text in offered["suspicion"])
    assert "other" in judgeaudit.label_answers("key.csv", out="d").filter(correct="")["gold"]

    write_table(ROWS, "key.csv")
    assert len(replaced(audit())) == 2
    assert read_rows("d/set-aside.csv") == []


def test_a_sheet_comes_back_after_the_corpus_was_reordered(reviewed):
    queue = judgeaudit.review_gold("key.csv", sample=32, out="d").filter(current_gold="thing 31")
    write_table(ROWS[::-1], "key.csv")
    judgeaudit.review_gold("key.csv", filled=queue.with_columns(action=pl.lit("broken")), out="d")
    judgeaudit.label_answers("key.csv", filled=reviewed.with_columns(correct=pl.lit("yes")), out="d")
    done = audit()
    assert done.sql("SELECT gold FROM answer_key WHERE status = 'broken'").item() == "thing 31"
    assert done.report["systems"][0]["human"]["agreement"]["value"] == 1


def test_a_command_that_only_reads_sees_the_decisions_too(reviewed):
    write_table(ROWS[::-1], "key.csv")
    assert "new thing 3" in judgeaudit.make_probes("key.csv", families="gold", out="d")["answer"]


def test_an_export_from_an_audits_folder_has_its_decisions(reviewed):
    audit()
    judgeaudit.export_gold("d", "fixed.csv")
    golds = [row["gold"] for row in read_rows("fixed.csv")]
    assert golds[2:6] == ["thing 2", "new thing 3", "new thing 4", "thing 5"]


def test_dropping_a_duplicate_does_not_drop_its_twin(run):
    write_table([ROWS[0], *ROWS], "key.csv")
    queue = judgeaudit.review_gold("key.csv", sample=33, out="d").filter(current_gold="thing 0")
    first = queue.sort("item_id").head(1).with_columns(action=pl.lit("drop"))
    judgeaudit.review_gold("key.csv", filled=first, out="d")
    write_table(ROWS, "key.csv")
    done = judgeaudit.audit("key.csv", families="gold", out="d")
    assert done.sql("FROM answer_key WHERE status = 'dropped'").is_empty()


def test_another_corpus_takes_nothing(reviewed):
    write_table([{"question": f"Who wrote book {n}?", "gold": f"author {n}"} for n in range(32)], "books.csv")
    assert judgeaudit.audit("books.csv", families="gold", out="d").report["ceiling"]["key"] is None
    assert len(replaced(audit())) == 2


def test_work_stored_with_no_questions_follows_its_ids(reviewed):
    with Store.open("d") as store:
        store.db.execute("DELETE FROM versions")
    Path("key.csv").write_text(Path("key.csv").read_text() + "\n")
    done = audit()
    assert (len(replaced(done)), done.report["systems"][0]["human"]["labels"]) == (2, 10)
