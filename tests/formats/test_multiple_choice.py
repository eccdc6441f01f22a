"""Options as a list or as columns, and a key that is a letter, an index or an option's text."""

import json
from dataclasses import replace

import polars as pl
import pytest

from judgeaudit.formats import ReadOptions, read_corpus, read_corrections, read_results, write_corpus

ASKED = [("Bees?", ["milk", "honey", "wool"]), ("Hens?", ["eggs", "ink", "tea"]), ("Sheep?", ["x", "y", "z"])]
KEYS = [1, 0, 2]


def labelled(options):
    return [{"text": text, "label": label} for label, text in zip("ABC", options, strict=True)]


FORMS = {
    "letter": lambda q, o, k: {"question": q, "choices": o, "gold": "ABC"[k]},
    "bracketed": lambda q, o, k: {"question": q, "options": o, "target": f"({'abc'[k]})"},
    "index": lambda q, o, k: {"question": q, "choices": o, "answer": k},
    "index from 1": lambda q, o, k: {"question": q, "choices": o, "answer": str(k + 1)},
    "text": lambda q, o, k: {"question": q, "choices": o, "correct_answer": o[k]},
    "label": lambda q, o, k: {"question": q, "endings": o, "label": k},
    "letter and index": lambda q, o, k: {"question": q, "options": o, "answer": "ABC"[k], "answer_index": k},
    "by letter": lambda q, o, k: {"question": q, "options": dict(zip("ABC", o, strict=True)), "answer": o[k]},
    "columns": lambda q, o, k: {"question": q, **dict(zip("ABC", o, strict=True)), "answer": "ABC"[k]},
    "numbered": lambda q, o, k: {
        "question": q,
        **{f"option_{n}": t for n, t in enumerate(o, 1)},
        "key": k + 1,
    },
    "marked": lambda q, o, k: {
        "question": q,
        "options": [f"{'ABC'[n]}){t}" for n, t in enumerate(o)],
        "correct": "ABC"[k],
    },
    "two lists": lambda q, o, k: {
        "question": q,
        "choices": {"text": o, "label": list("ABC")},
        "answerKey": "ABC"[k],
    },
    "nested": lambda q, o, k: {"question": {"stem": q, "choices": labelled(o)}, "answerKey": "ABC"[k]},
    "with a note": lambda q, o, k: {
        "question": q,
        "choices": o,
        "answer": k,
        "correct_answer": "6" * (q == "Hens?"),
    },
}


def lines(form, keys):
    return "".join(
        json.dumps(FORMS[form](*asked, key)) + "\n" for asked, key in zip(ASKED, keys, strict=True)
    )


@pytest.mark.parametrize("form", FORMS)
def test_the_gold_is_a_letter_and_is_exported_in_the_files_own_form(form, save, tmp_path):
    corpus = read_corpus(save("in.jsonl", lines(form, KEYS)))
    assert [(i.question, list(i.choices), i.gold) for i in corpus.items] == [
        (*asked, "ABC"[key]) for asked, key in zip(ASKED, KEYS, strict=True)
    ]
    assert (corpus.holds_answers, corpus.doubts) == (False, ())
    write_corpus(corpus, {"1": replace(corpus.items[0], golds=("C",))}, tmp_path / "out.jsonl")
    assert (tmp_path / "out.jsonl").read_text() == lines(form, [2, 0, 2])


@pytest.mark.parametrize("form", ["index", "two lists", "nested"])
def test_parquet_keeps_its_types(form, tmp_path):
    pl.read_ndjson(lines(form, KEYS).encode()).write_parquet(tmp_path / "in.parquet")
    corpus = read_corpus(tmp_path / "in.parquet")
    write_corpus(corpus, {"1": replace(corpus.items[0], golds=("C",))}, tmp_path / "out.parquet")
    assert pl.read_parquet(tmp_path / "out.parquet").equals(pl.read_ndjson(lines(form, [2, 0, 2]).encode()))


@pytest.mark.parametrize("extension", ["csv", "jsonl"])
@pytest.mark.parametrize("form", ["index", "index from 1", "text"])
def test_a_second_right_option_reads_back(form, extension, save, tmp_path):
    corpus = read_corpus(save("in.jsonl", lines(form, KEYS)))
    first = replace(corpus.items[0], golds=("B", "C"))
    write_corpus(corpus, {"1": first}, tmp_path / f"out.{extension}")
    assert read_corpus(tmp_path / f"out.{extension}").items == (first, *corpus.items[1:])


def test_a_file_without_a_header(save, tmp_path):
    corpus = read_corpus(save("a.csv", "Bees?,milk,honey,B\nHens?,eggs,ink,A\n"))
    assert [item.shown_gold for item in corpus.items] == ["B. honey", "A. eggs"]
    write_corpus(corpus, {"1": replace(corpus.items[0], golds=("A",))}, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == "Bees?,milk,honey,A\nHens?,eggs,ink,A\n"


def test_a_key_follows_its_own_items_labels(save, tmp_path):
    rows = [FORMS["two lists"](*asked, 1) for asked in ASKED]
    rows[0] |= {"choices": {"text": ASKED[0][1], "label": list("123")}, "answerKey": "2"}
    corpus = read_corpus(save("a.json", rows))
    assert [item.gold for item in corpus.items] == ["B"] * 3
    write_corpus(corpus, {"1": replace(corpus.items[0], golds=("C",))}, tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text())[0]["answerKey"] == "3"


def test_verdicts_beside_options_are_no_key(save):
    rows = [{"question": q, "choices": o, "prediction": "A", "correct": int(q == "Hens?")} for q, o in ASKED]
    (results,) = read_results(save("r.json", rows), read_corpus(save("c.jsonl", lines("index", KEYS))))
    assert [answer.recorded for answer in results.answers] == [("reject",), ("accept",), ("reject",)]


def test_the_whole_column_settles_whether_a_number_is_an_index_or_an_option(save):
    rows = "question,choices,answer\nLegs?,['3' '1' '8'],1\nEyes?,['two' 'six'],0\nArms?,['a' 'b'],7\n"
    assert [item.gold for item in read_corpus(save("a.csv", rows)).items] == ["B", "A", "7"]


def test_a_key_that_could_count_from_0_or_1_is_doubted_and_can_be_settled(save):
    path = save("a.jsonl", lines("index", [1, 1, 2]))
    assert "--column key_from_1=answer" in read_corpus(path).doubts[0]
    settled = read_corpus(path, ReadOptions({"key_from_1": "answer"}))
    assert ([item.gold for item in settled.items], settled.doubts) == (["A", "A", "B"], ())


@pytest.mark.parametrize(("form", "index"), [("index", "2"), ("index from 1", "3")])
def test_a_correction_names_an_option_in_any_form(form, index, save, refusal):
    corpus = read_corpus(save("in.jsonl", lines(form, KEYS)))
    for key in "C", "(c)", "C. wool", "Wool", index:
        (read,) = read_corrections(save("c.csv", f"item_id,action,gold,was\n1,replace,{key},honey\n"), corpus)
        assert (read.gold, read.was) == ("C", "B")
    assert "is no option" in refusal(read_corrections, save("c.csv", "id,action,gold\n1,add,D\n"), corpus)


def test_a_correction_that_is_an_index_and_a_text_is_refused(save, refusal):
    corpus = read_corpus(save("a.json", [{"question": "Legs?", "choices": [2, 4, 1], "gold": "A"}]))
    assert "Give a letter" in refusal(read_corrections, save("c.csv", "id,action,gold\n1,add,1\n"), corpus)


def test_answers_by_index_become_letters_and_a_shared_stem_is_told_by_its_options(save):
    rows = [{"question": "Which?", "choices": options, "gold": "A"} for _, options in ASKED]
    answers = [row | {"prediction": n} for n, row in enumerate(rows)]
    (results,) = read_results(save("r.json", answers[::-1]), read_corpus(save("c.json", rows)))
    assert [(answer.item_id, answer.text) for answer in results.answers] == [
        ("1", "A"),
        ("2", "B"),
        ("3", "C"),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2\nWho?,Olu,Ines,Per\n",
        "Question,Best Answer,Incorrect Answers\nWho?,Olu,Ines; Per\n",
        [{"question": "Who?", "gold": "Olu", "wrong_answers": ["Ines", "Per"], "options": {"seed": 1}}],
    ],
)
def test_listed_wrong_answers_are_no_options_and_no_system(content, save):
    corpus = read_corpus(save("a", content))
    (item,) = corpus.items
    assert (item.gold, item.wrong_answers, item.choices, corpus.holds_answers) == (
        "Olu",
        ("Ines", "Per"),
        (),
        False,
    )
