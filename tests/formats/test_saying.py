"""Every reader says how it read its file, and checks that reading against the data."""

import json

import pytest

import judgeaudit
from judgeaudit.commands.reading import read_systems
from judgeaudit.formats import ReadOptions, describe_item, read_corpus, read_results


class Heard(list):
    say = list.append

    def step(self, label, done, total):
        pass


def test_layout_encoding_counts_and_columns(save):
    path = save("r.csv", "query,target,pred,ok\nWhere did Zoë go?,Café,x,1\nWhy?,,y,0\n".encode("cp1252"))
    options = ReadOptions({"verdict": "ok"}, progress=(heard := Heard()))
    read_results(path, read_corpus(path, options), options)
    assert heard == [
        "Read r.csv (table, cp1252, which gives `Zoë`): 2 items, 1 unanswerable. "
        "Columns: question `query`, gold `target`.",
        "Read r.csv (table, cp1252, which gives `Zoë`): 2 answers of 1 system. "
        "Columns: question `query`, answer `pred`, verdict `ok`.",
    ]


def test_files_that_were_read_alike_share_a_line(save, quiz):
    paths = [save(f"{name}.csv", "id,answer,verdict\na,x,1\n") for name in "abc"]
    read_systems(paths, quiz, ReadOptions(progress=(heard := Heard())))
    assert [line.partition(":")[0] for line in heard] == ["Read a.csv and 2 more files (table)"]


def test_one_whole_item(save):
    row = {
        "question": "Which?",
        "choices": ["x", "y"],
        "gold": "B",
        "context": "It is y.",
        "pred": "A",
        "correct": 0,
    }
    corpus = read_corpus(path := save("r.json", [row]))
    shown = describe_item(corpus, read_results(path, corpus))
    for part in "Which?\n    A. x\n    B. y", "gold: B. y", "evidence: It is y.", "of r: A", "on r: reject":
        assert part in shown


@pytest.mark.parametrize("labels", [("no", "yes", "no"), (0, 1, 0)])
def test_a_verdict_column_that_is_the_gold_is_not_read(labels, save):
    corpus = read_corpus(save("c.csv", "question,gold\nA?,no\nB?,yes\nC?,no\n"))
    path = save("r.csv", "id,prediction,label\n1,no,{}\n2,no,{}\n3,no,{}\n".format(*labels))
    (results,) = read_results(path, corpus)
    assert not any(answer.recorded for answer in results.answers)
    assert "`label` is the gold on every row" in results.doubts[0]
    assert read_results(path, corpus, ReadOptions({"verdict": "label"}))[0].answers[1].recorded == ("accept",)


def test_an_answer_column_that_is_the_gold_is_doubted(save, quiz):
    assert (
        "`output` is the gold"
        in read_results(save("r.csv", "id,output\na,Loire\nb,1911\n"), quiz)[0].doubts[0]
    )
    assert not read_results(save("r.csv", "id,output\na,Loire\nb,1912\n"), quiz)[0].doubts


def test_golds_that_are_mostly_empty_are_doubted_unless_marked(save):
    assert "empty in 2 of 3" in read_corpus(save("c.csv", "question,gold\nA?,\nB?,\nC?,x\n")).doubts[0]
    assert not read_corpus(save("c.csv", "question,gold,answerable\nA?,,no\nB?,,no\nC?,x,yes\n")).doubts


def test_a_column_flag_is_doubted_only_if_it_fits_no_file(save, quiz, tmp_path):
    results = save("r.csv", "id,mine,verdict\na,Seine,0\n")
    judgeaudit.audit(
        quiz.path, results=results, columns={"answer": "mine", "group": "dok"}, out=tmp_path / "o"
    )
    report = (tmp_path / "o/report.json").read_text()
    assert "--column group=dok matched no column" in report
    assert "answer=mine matched" not in report


@pytest.mark.parametrize("last", [",,,0.5", "Mean,,,0.5", ",Average:,0.5,50%", "3,Total,4,"])
def test_a_last_row_of_means_is_passed_over(last, save):
    corpus = read_corpus(save("r.csv", f"id,question,gold,f1\n1,A?,x,1\n2,B?,y,0\n{last}\n"))
    assert (len(corpus.items), "line 4" in corpus.notes[0]) == (2, True)


def test_a_last_question_that_only_looks_like_a_total_is_kept(save):
    assert len(read_corpus(save("r.csv", "question,gold\n1 + 1,2\nTotal?,4\n")).items) == 2


def test_an_empty_answer_column_is_no_system(save):
    record = {"input": "Who?", "actual_output": None, "expected_output": "Olu"}
    assert not read_corpus(save("g.json", [record])).holds_answers


def test_peoples_labels_are_verdicts_or_check_a_judge_but_never_themselves(save, quiz, tmp_path):
    rows = "financebench_id,question,model_answer,label\n"
    rows += "f1,Which river?,Loire,Correct Answer\nf2,Which year?,1911,Refusal\n"
    results = save("r.csv", rows)

    def report(**given):
        judgeaudit.audit(quiz.path, results=results, out=tmp_path / str(len(given)), **given)
        return json.loads((tmp_path / str(len(given)) / "report.json").read_text())

    alone, judged = report(), report(judges="rules/strict", families="date-shift")
    assert (alone["systems"][0]["score"]["value"], alone["judges"][0]["human_agreement"]) == (0.5, None)
    assert [(judge["name"], judge["human_agreement"]["value"]) for judge in judged["judges"]] == [
        ("rules/strict", 0.5)
    ]
