from dataclasses import replace

import pytest

import judgeaudit
from judgeaudit.commands.label_answers import label_answers
from judgeaudit.formats import read_corpus, read_results, read_rows, write_table
from judgeaudit.records import Correction
from judgeaudit.review import decision_log, labels
from judgeaudit.store import Store
from tests.small import said_beyond_reading

LABEL = "label quiz.csv --results alpha.csv --results beta.csv --out d"


@pytest.fixture(autouse=True)
def systems(run):
    """They give the same answer to the even items."""
    for name, odd in (("alpha", "one guess"), ("beta", "another guess")):
        rows = [
            {"item_id": f"q{n}", "answer": odd if n % 2 else f"thing {n}", "verdict": "PASS"}
            for n in range(40)
        ]
        write_table(rows, f"{name}.csv")


def labelled(spec, change=lambda results: results):
    corpus = read_corpus("quiz.csv")
    with Store.open("d") as store:
        return labels(store, change(read_results(spec, corpus)[0]), corpus)[0]


def test_the_screen_and_the_sheet_show_no_system_and_no_verdict(run):
    screen = run(f"{LABEL} --sample 5", "yyy")[1]
    run(f"{LABEL} -o sheet.csv")
    for shown in (screen, str(read_rows("sheet.csv"))):
        assert "What is item" in shown
        shown = " ".join(said_beyond_reading(shown))
    assert not any(word in shown for word in ("alpha", "beta", "PASS", "accept"))


def test_an_answer_that_two_systems_gave_is_labelled_once_for_both(run):
    run(f"{LABEL} --sample 10 -o sheet.xlsx")
    rows = read_rows("sheet.xlsx")
    write_table(
        [row | {"correct": "Yes" if row["answer"] == row["gold"] else 0} for row in rows], "sheet.xlsx"
    )
    assert run("label quiz.csv --out d --import sheet.xlsx")[0] == 0
    assert 10 < len(rows) < 20
    assert labelled("alpha.csv") == labelled("beta.csv")
    assert labelled("alpha.csv") == {row["item_id"]: int(row["item_id"][1:]) % 2 == 0 for row in rows}


def test_labels_follow_the_answers_not_the_name_and_are_not_borrowed(run):
    run("label quiz.csv --results alpha.csv --sample 8 --out d", "y\n" * 7 + "n u n")
    assert sorted(labelled("renamed=alpha.csv").values()) == [False] + [True] * 7
    assert labelled("beta.csv") == {}
    edited = labelled(
        "alpha.csv", lambda r: replace(r, answers=tuple(replace(a, text="new") for a in r.answers))
    )
    assert edited == {}


@pytest.mark.parametrize("later", ["alpha=beta.csv", "beta.csv"])
def test_labels_on_shared_answers_alone_correct_no_score(run, later):
    def reported():
        return judgeaudit.audit("quiz.csv", results=later, out="d").report

    run("label quiz.csv --results alpha.csv --sample 12 --out d", "y" * 12)
    label_the_rest = f"label quiz.csv --results {later} --out d"
    if later == "beta.csv":
        run(f"{label_the_rest} -o sheet.csv")
    assert reported()["systems"][0]["human"] is None
    assert any("labels set aside" in warning for warning in reported()["warnings"])
    run(label_the_rest, "n" * 12)
    assert reported()["systems"][0]["human"]["labels"] == 12


def test_the_sample_is_seeded_resumes_and_grows(run):
    def drawn(out, **options):
        return label_answers("quiz.csv", results="alpha.csv", out=out, **options)["item_id"].to_list()

    first = drawn("d", sample=6, seed=1)
    assert drawn("d") == first == drawn("e", sample=6, seed=1) != drawn("f", sample=6, seed=2)
    assert drawn("d", sample=9)[:6] == first
    assert run(f"{LABEL} --seed 2")[0] == 2


def test_only_answers_to_answerable_items_are_drawn(run):
    write_table(
        [{"item_id": "allotment:0", "answer": "Monday"}, {"item_id": "allotment:20", "answer": "Leeds"}],
        "r.csv",
    )
    assert label_answers("sample", results="r.csv", out="d")["item_id"].to_list() == ["allotment:0"]


def test_nothing_to_label_and_an_unreadable_label_are_refused(run):
    assert "--results" in run("label quiz.csv --out d")[1]
    run(f"{LABEL} --sample 3 -o sheet.csv")
    write_table([row | {"correct": "maybe"} for row in read_rows("sheet.csv")], "sheet.csv")
    assert "sheet.csv, row 2" in run(f"{LABEL} --import sheet.csv")[1]


def test_the_gold_in_force_is_shown_and_earlier_labels_are_kept(run):
    run("label quiz.csv --results alpha.csv --sample 4 --out d", "y")
    first, second, third, _ = label_answers("quiz.csv", out="d")["item_id"]
    corpus = read_corpus("quiz.csv")
    with Store.open("d") as store:
        for decision in (
            Correction(first, "add", "an alias"),
            Correction(second, "replace", "the mended gold"),
            Correction(third, "broken"),
        ):
            decision_log.record(store, corpus, decision, "flags")
    golds = label_answers("quiz.csv", out="d")["gold"].to_list()
    assert golds[:2] == [f"{corpus.by_id[first].gold} OR an alias", "the mended gold"]
    assert ["known to be wrong" in gold for gold in golds] == [False, False, True, False]
    screen = run("label quiz.csv --out d", "yn")[1]
    assert "the mended gold" in screen and "known to be wrong" in screen
    assert labelled("alpha.csv") == {first: True, second: True, third: False}


def test_the_gold_shown_follows_a_corrections_file():
    write_table([{"item_id": "q3", "action": "replace", "gold": "a mended gold"}], "fix.csv")
    queue = label_answers("quiz.csv", results="alpha.csv", corrections="fix.csv", out="d")
    assert queue.filter(item_id="q3")["gold"].to_list() == ["a mended gold"]
