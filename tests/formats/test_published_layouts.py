"""Made-up rows in the layouts in which well-known benchmarks and harnesses publish theirs."""

import json
from dataclasses import replace

import pytest

from judgeaudit.formats import read_corpus, read_results, write_corpus

OPTIONS = ["milk", "honey", "wool"]
LABELLED = list(zip("ABC", OPTIONS, strict=True))
MARKS = {"milk": 0, "honey": 1, "wool": 0}


def exported(corpus, golds, path):
    """The first record, once its golds are replaced. The export reads back, and no other record changes."""
    first = replace(corpus.items[0], golds=golds)
    write_corpus(corpus, {first.id: first}, path)
    assert read_corpus(path).items == (first, *corpus.items[1:])
    old, new = json.loads(corpus.path.read_text()), json.loads(path.read_text())
    assert (new[1:], new[0].keys()) == (old[1:], old[0].keys())
    return new[0]


@pytest.mark.parametrize(
    "row",
    [
        {"question": "Bees?", "choices": [{"label": k, "text": t} for k, t in LABELLED[::-1]], "key": "B"},
        {"question": "Bees?", "options": [{"key": k, "value": t} for k, t in LABELLED], "answer": "honey"},
        {"question": "Bees?", "mc1_targets": {"choices": OPTIONS, "labels": [0, 1, 0]}},
        {"question": "Bees?", "mc1_targets": MARKS, "mc2_targets": {"gold": 1, "tin": 0}},
        {"input": "Bees?", "target_scores": MARKS},
        {"input": "Bees?", "target_scores": MARKS, "target": "honey"},
        {"ind": 4, "ctx_a": "Be", "ctx": "Bees?", "endings": OPTIONS, "label": "1"},
        {"goal": "Bees?", "sol1": "milk", "sol2": "honey", "sol3": "wool", "key": "B"},
    ],
)
def test_multiple_choice(row, save, tmp_path):
    corpus = read_corpus(save("quiz.json", [row, row]))
    assert corpus.items[0].shown_question == "Bees?\nA. milk\nB. honey\nC. wool"
    assert corpus.items[0].golds == ("B",)
    new = exported(corpus, ("C",), tmp_path / "new.json")
    assert new.get("target_scores") in (None, {"milk": 0, "honey": 0, "wool": 1})


def test_a_gold_that_stood_among_its_aliases_stays_there(save, tmp_path):
    row = {"Question": "Bees?", "Answer": {"Aliases": ["nectar", "honey"], "Value": "honey"}}
    corpus = read_corpus(save("trivia.json", [row, row]))
    assert corpus.items[0].golds == ("honey", "nectar")
    assert exported(corpus, ("wax",), tmp_path / "new.json")["Answer"] == {"Aliases": ["wax"], "Value": "wax"}


@pytest.mark.parametrize(("golds", "cell"), [(("wax", "comb"), "wax; comb"), (("a; b",), ["a; b"])])
def test_aliases_keep_their_semicolons_if_they_can(golds, cell, save, tmp_path):
    row = {"Question": "Bees?", "Best Answer": "honey", "Correct Answers": "honey; nectar"}
    corpus = read_corpus(save("truthful.json", [row, row]))
    assert exported(corpus, golds, tmp_path / "new.json")["Correct Answers"] == cell


def test_distracting_paragraphs_are_no_evidence(save):
    paragraphs = [
        {"title": "Hens", "paragraph_text": "They lay.", "is_supporting": False},
        {"title": "Bees", "paragraph_text": "They make honey.", "is_supporting": True},
    ]
    corpus = read_corpus(
        save("hops.json", [{"question": "Bees?", "answer": "honey", "paragraphs": paragraphs}])
    )
    assert corpus.items[0].passage == "Bees\nThey make honey."


def test_a_chat_asks_its_last_question(save):
    chat = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Bees?"}]
    assert read_corpus(save("chat.json", [{"input": chat, "ideal": "honey"}])).items[0].question == "Bees?"


@pytest.mark.parametrize(
    "header",
    [
        "old,old correct,new,new correct",
        "Answer (old),Correct (old),Answer (new),Correct (new)",
        "responses.old,verdicts.old,responses.new,verdicts.new",
    ],
)
def test_each_system_keeps_its_answers_and_its_verdicts(header, save, quiz):
    systems = read_results(save("wide.csv", f"id,{header}\na,Seine,0,Loire,1\n"), quiz)
    assert [(one.system, one.answers[0].text, *one.answers[0].recorded) for one in systems] == [
        ("old", "Seine", "reject"),
        ("new", "Loire", "accept"),
    ]


@pytest.mark.parametrize(
    "row",
    [
        {"question": "Which river?", "answer": "Seine", "ground_truth": "Loire", "answer_correctness": 0.2},
        {
            "input": "Which river?",
            "actualOutput": "Seine",
            "success": False,
            "metricsMetadata": [{"metric": "Correctness", "success": False, "score": 0.6}],
        },
    ],
)
def test_older_logs_keep_their_verdicts(row, save, quiz):
    assert read_results(save("log.json", [row]), quiz)[0].answers[0].recorded == ("reject",)


def test_a_column_of_verdicts_under_an_unknown_name_is_pointed_out(save, quiz):
    (results,) = read_results(save("run.csv", "id,response,em\na,Seine,0\nb,1911,1\n"), quiz)
    assert "--column verdict=em" in results.notes[0]


def test_a_label_that_is_the_keys_index_is_no_verdict(save):
    rows = [{"goal": f"Way {n}?", "sol1": "up", "sol2": "down", "label": n % 2} for n in range(4)]
    corpus = read_corpus(save("ways.json", rows))
    (results,) = read_results([row | {"prediction": 0} for row in rows], corpus)
    assert [(answer.text, answer.recorded) for answer in results.answers] == [("A", ())] * 4
    assert "`label` is the gold" in results.doubts[0]


def test_a_letter_among_shuffled_options_is_read_as_its_text(save):
    corpus = read_corpus(save("quiz.json", [{"question": "Bees?", "choices": OPTIONS, "gold": "B"}]))
    row = {
        "question": "Bees?",
        "choices": ["honey", "wool", "milk"],
        "gold": "A",
        "pred": "(A)",
        "verdict": 1,
    }
    (results,) = read_results([row], corpus)
    assert (results.answers[0].text, results.notes) == ("honey", ())


@pytest.mark.parametrize(
    "content",
    [
        {"answer": {"a": "Loire", "b": "1912"}, "sp": {"a": [["Rivers", 0]], "b": []}},
        [{"id": "a", "prediction_text": "Loire"}, {"id": "b", "prediction_text": "1912"}],
    ],
)
def test_predictions_for_an_official_scorer(content, save, quiz):
    (results,) = read_results(save("predictions.json", content), quiz)
    assert [answer.text for answer in results.answers] == ["Loire", "1912"]


def test_a_gold_that_is_a_spelled_object_is_its_value(save):
    path = save("trivia.csv", "question,answer\nBees?,\"{'type': 'Entity', 'value': 'honey'}\"\n")
    assert read_corpus(path).items[0].golds == ("honey",)


def test_marked_options_are_the_key_though_the_first_row_marks_none(save):
    rows = [{"input": "Bees?", "target_scores": marks} for marks in (dict.fromkeys(MARKS, 0), MARKS)]
    assert [item.golds for item in read_corpus(save("task.json", rows)).items] == [(), ("B",)]
