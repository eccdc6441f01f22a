import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import judgeaudit
from judgeaudit.commands.review_gold import review_gold
from judgeaudit.formats import read_corpus, read_rows, write_table
from judgeaudit.records import Correction
from judgeaudit.review import decision_log, decisions, in_force
from judgeaudit.store import Store

REVIEW = "gold review quiz.csv --corrections known.csv --out d"


@pytest.fixture(autouse=True)
def known(run):
    rows = [
        {"item_id": f"q{n}", "action": "broken", "reason": f"off by {n}", "proposal": "ask again"}
        for n in range(4)
    ]
    write_table(rows, "known.csv")


def saved():
    return [(row["item_id"], row["action"], row["gold"]) for row in read_rows("d/corrections.csv")]


def fill(path, **by_id):
    write_table([row | by_id.get(row["item_id"], {}) for row in read_rows(path)], path)


@pytest.mark.parametrize(
    "keys", ["k\nr\n=1+1\ns\na\nalias\n", "kr\n=1+1\nskip add alias\n", "k replace =1+1\nsa alias"]
)
def test_piped_keys_are_saved_and_the_queue_resumes_at_the_skipped_item(run, keys):
    assert run(REVIEW, keys)[0] == 0
    assert saved() == [("q0", "keep", ""), ("q1", "replace", "=1+1"), ("q3", "add", "alias")]
    run(REVIEW, "d")
    assert saved()[-1] == ("q2", "drop", "")


def test_undo_reaches_an_earlier_sitting_and_erases_nothing(run):
    run(REVIEW, "kd")
    run(REVIEW, "uu b")
    assert saved() == [("q0", "broken", "")]
    with Store.open("d") as store:
        logged = [row["action"] for row in store.rows("FROM decision_log ORDER BY entry")]
    assert logged == ["keep", "drop", None, None, "broken"]


@pytest.mark.parametrize("word", ["delete", "back", "p", "r\n\n", "r thing 1"])
def test_a_piped_mistake_stops_the_queue_and_keeps_what_came_before(run, word):
    assert run(REVIEW, f"k\n{word}\nk\n")[0] == 2
    assert saved() == [("q0", "keep", "")]


def test_more_keys_than_items_is_no_error(run):
    assert run(REVIEW, "k\n" * 99)[0] == 0


def test_a_decision_says_why_and_by_whom(run):
    run(f"{REVIEW} --by Ada", "d\nnote ambiguous\nd")
    rows = [(row["reason"], row["source"]) for row in read_rows("d/corrections.csv")]
    assert rows == [("off by 0", "gold review by Ada"), ("ambiguous", "gold review by Ada")]


def test_the_queues_own_broken_marks_come_back_with_its_file(run):
    run(REVIEW, "b")
    again = "gold review quiz.csv --corrections d/corrections.csv --out d"
    run(again, "du")
    assert saved() == [("q0", "broken", "")]
    run(again, "r mended")
    assert saved() == [("q0", "replace", "mended")]


def test_the_queue_wins_over_files(run):
    run(REVIEW, "k")
    corpus = read_corpus("quiz.csv")
    with Store.open("d") as store:
        assert [c.action for c in in_force(store, corpus, [Correction("q0", "drop")])] == ["keep"]


def test_a_corrections_file_that_the_queue_did_not_write_is_not_overwritten(run):
    write_table([{"item_id": "q9", "action": "drop", "gold": ""}], "d/corrections.csv")
    assert run(REVIEW, "k")[0] == 2
    assert saved() == [("q9", "drop", "")]


def test_a_card_shows_evidence_answers_and_a_proposal_that_one_key_takes(run):
    write_table([{"item_id": "allotment:0", "action": "broken"}], "first.csv")
    write_table([{"item_id": "allotment:0", "answer": "[red]Monday\x1b[2J"}], "mine.csv")
    _, screen = run("gold review sample --corrections first.csv --results mine.csv --out d", "/ bathtub\np")
    for text in ("Tuesday 2024-03-12", "D1:1", "D1:2", "mine: [red]Monday", "12 March 2024", "D3:5"):
        assert text in screen
    assert "\x1b" not in screen
    assert saved() == [("allotment:0", "replace", "11 March 2024")]


@pytest.mark.parametrize("name", ["sheet.xlsx", "sheet.csv"])
def test_a_sheet_goes_out_and_back(run, name):
    run(f"{REVIEW} -o {name}")
    fill(name, q0={"action": "Replace", "gold": "007", "current_gold": "respelled"}, q2={"action": "keep"})
    assert "unsaved" in run(f"{REVIEW} -o {name}")[1]
    assert "2 new" in run(f"gold review quiz.csv --out d --import {name}")[1]
    assert "0 new, 2 saved before" in run(f"gold review quiz.csv --out d --import {name}")[1]
    assert saved() == [("q0", "replace", "007"), ("q2", "keep", "")]
    assert run(f"{REVIEW} -o {name}")[0] == 0


@pytest.mark.parametrize(
    "cells",
    [
        {"action": "fix"},
        {"gold": "x"},
        {"action": "replace"},
        {"action": "keep", "gold": "x"},
        {"action": "cite"},
    ],
)
def test_a_faulty_row_is_named_and_no_row_is_saved(run, cells):
    run(f"{REVIEW} -o sheet.csv")
    fill("sheet.csv", q0={"action": "keep"}, q1=cells)
    status, message = run(f"{REVIEW} --import sheet.csv")
    assert (status, saved()) == (2, [])
    assert "sheet.csv, row 3" in message


def test_a_sheet_replaces_no_other_file_and_fits_no_changed_item(run):
    assert run(f"{REVIEW} -o quiz.csv")[0] == 2
    run(f"{REVIEW} -o sheet.csv")
    fill("sheet.csv", q0={"action": "keep"})
    Path("quiz.csv").write_text(Path("quiz.csv").read_text().replace("thing 0", "another thing"))
    assert "if its item has changed" in run(f"{REVIEW} --import sheet.csv")[1]


def test_a_filled_queue_comes_back_as_any_frame(run):
    queue = review_gold("quiz.csv", sample=3, out="d").with_columns(action=pl.lit("keep"))
    first, second, _ = queue.to_dicts()
    for filled in (queue.clear(), [first], pd.DataFrame([second])):
        review_gold("quiz.csv", filled=filled, out="d")
    assert saved() == [(row["item_id"], "keep", "") for row in (first, second)]


def test_a_sample_filled_in_from_python_gives_the_estimate(run):
    queue = review_gold("quiz.csv", corrections="known.csv", sample=99, out="d")
    review_gold("quiz.csv", filled=queue.with_columns(action=pl.lit("keep")), out="d")
    assert len(queue) == 36
    assert "Estimated ceiling: 90.00% (90.0–90.0)" in run("gold review quiz.csv --out d")[1]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_at_a_terminal_one_key_is_saved_before_a_kill(run):
    import pty
    import select

    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "judgeaudit", *REVIEW.split()]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        screen = b""
        try:
            while b"Saved: drop" not in screen:
                if select.select([ours], [], [], 0.3)[0]:
                    screen += os.read(ours, 4096)
                elif b"quit" in screen:
                    os.write(ours, b"d")
        finally:
            process.kill()
    os.close(ours)
    with Store.open("d") as store:
        assert decisions(store, read_corpus("quiz.csv"))[0].action == "drop"


def test_an_audit_says_when_a_decision_overrules_a_file(run):
    def warnings():
        report = judgeaudit.audit("quiz.csv", corrections="fix.csv", families="gold", out="d").report
        return " ".join(report["warnings"])

    with Store.open("d") as store:
        decision_log.record(store, read_corpus("quiz.csv"), Correction("q5", "keep"), "flags")
    write_table([{"item_id": "q5", "action": "replace", "gold": "new"}], "fix.csv")
    assert "overruled by this folder's review: 1, the first on q5" in warnings()


@pytest.mark.parametrize(("typed", "saved_as"), [("c", ["C"]), ("a plum", ["C"]), ("a fig", []), ("a", [])])
def test_a_new_key_is_an_options_letter(run, typed, saved_as):
    item = {
        "id": "q0",
        "question": "Which is purple?",
        "choices": ["a pear", "a lime", "a plum"],
        "gold": "A",
    }
    write_table([item], "options.jsonl")
    run("gold review options.jsonl --sample 1 --out d", f"r {typed}")
    assert [gold for _, _, gold in saved()] == saved_as
