"""Benchmarks whose golds and evidence are objects: SQuAD, HotpotQA, CLAPNQ, FinanceBench and LlamaIndex."""

import json
from dataclasses import replace

import polars as pl
import pytest

from judgeaudit.formats import read_corpus, read_corrections, read_results, write_corpus, write_table

KILN = "Ines built a kiln in March, and Olu sold the boat in June to pay for the bricks and the clay."
FERRY = "The ferry leaves at nine on weekdays, and at noon on Sundays, unless the harbour is frozen over."


def squad():
    kiln = [
        {"id": "a", "question": "Who built?", "answers": [{"text": "Ines", "answer_start": 0}] * 2},
        {"id": "b", "question": "Who fired it?", "answers": [], "plausible_answers": [{"text": "Olu"}]},
    ]
    ferry = [{"id": "c", "question": "When?", "answers": [{"text": "nine", "answer_start": 20}]}]
    for record in kiln + ferry:
        record["is_impossible"] = not record["answers"]
    return {
        "data": [
            {"title": "T", "paragraphs": [{"qas": kiln, "context": KILN}, {"qas": ferry, "context": FERRY}]}
        ]
    }


def exported(corpus, path, **golds):
    edited = {id: replace(corpus.by_id[id], golds=new, answerable=True) for id, new in golds.items()}
    write_corpus(corpus, edited, path)
    assert {id: read_corpus(path).by_id[id].golds for id in golds} == golds
    return path


def test_squad_paragraphs_are_evidence_and_groups(save):
    a, b, c = read_corpus(save("s.json", squad())).items
    assert (a.golds, a.passage, c.passage, a.group == b.group != c.group) == (("Ines",), KILN, FERRY, True)
    assert (b.answerable, b.golds, b.trap) == (False, (), "Olu")


@pytest.mark.parametrize("indent", [None, 1, 4])
def test_squad_export_keeps_text_and_answer_start(indent, save, tmp_path):
    corpus = read_corpus(save("s.json", json.dumps(content := squad(), indent=indent)))
    path = exported(corpus, tmp_path / "out.json", a=("Ines", "the potter"), b=("Olu",))
    a, b = content["data"][0]["paragraphs"][0]["qas"]
    a["answers"].append({"text": "the potter", "answer_start": -1})
    b |= {"answers": [{"text": "Olu", "answer_start": KILN.index("Olu")}], "is_impossible": False}
    assert path.read_text() == json.dumps(content, indent=indent)


def test_squad_as_hugging_face_has_it(tmp_path):
    rows = [
        {"id": id, "context": context, "question": f"{id}?", "answers": {"text": said, "answer_start": at}}
        for id, context, said, at in [
            ("a", KILN, ["Ines"], [0]),
            ("b", KILN, [], []),
            ("c", FERRY, ["nine"], [20]),
        ]
    ]
    pl.DataFrame(rows).write_parquet(tmp_path / "in.parquet")
    corpus = read_corpus(tmp_path / "in.parquet")
    assert [(item.group, item.answerable) for item in corpus.items] == [
        ("a", True),
        ("a", False),
        ("c", True),
    ]
    again = pl.read_parquet(exported(corpus, tmp_path / "out.parquet", b=("June",)))
    assert again["answers"][1] == {"text": ["June"], "answer_start": [KILN.index("June")]}


@pytest.mark.parametrize(
    ("context", "facts", "new_facts"),
    [
        (
            [["Boat", ["Olu sold it."]], ["Kiln", ["It is hot.", " Ines built it."]]],
            [["Kiln", 1]],
            [["Boat", 0]],
        ),
        (
            {"title": ["Boat", "Kiln"], "sentences": [["Olu sold it."], ["It is hot.", " Ines built it."]]},
            {"title": ["Kiln"], "sent_id": [1]},
            {"title": ["Boat"], "sent_id": [0]},
        ),
    ],
)
def test_hotpotqa_cites_sentences(context, facts, new_facts, save, tmp_path):
    record = {"_id": "a", "question": "Who?", "answer": "Ines", "supporting_facts": facts, "context": context}
    corpus = read_corpus(save("h.json", [record]))
    assert corpus.evidence_text(corpus.items[0]) == "Ines built it."
    write_corpus(corpus, {"a": replace(corpus.items[0], evidence=("D1:1",))}, tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text()) == [record | {"supporting_facts": new_facts}]
    write_corpus(corpus, {}, tmp_path / "out.csv")
    assert read_corpus(tmp_path / "out.csv").items[0].passage == "Ines built it."


def test_clapnq_golds_are_objects_under_output(save, tmp_path):
    outputs = [{"answer": "Ines did.", "meta": {"round": 1}}, {"answer": "", "meta": {}}]
    record = {"id": "a", "input": "who", "passages": [{"title": "Kilns", "text": KILN}], "output": outputs}
    corpus = read_corpus(save("c.json", [record]))
    assert (corpus.items[0].golds, corpus.items[0].passage) == (("Ines did.",), f"Kilns\n{KILN}")
    assert not corpus.holds_answers
    path = exported(corpus, tmp_path / "out.json", a=("Ines did.", "She did."))
    assert json.loads(path.read_text())[0]["output"] == [outputs[0], {"answer": "She did."}]


@pytest.mark.parametrize("extension", ["jsonl", "csv", "parquet"])
@pytest.mark.parametrize(
    "cells",
    [
        {"evidence": [{"evidence_text": KILN, "evidence_text_full_page": KILN + FERRY, "page": 4}]},
        {"evidence": {"page": "iv", "quote": KILN}},
        {"reference_contexts": [KILN]},
    ],
)
def test_evidence_given_as_objects_is_its_text(cells, extension, tmp_path):
    write_table([{"query": "Who?", "reference_answer": "Ines", **cells}], tmp_path / f"a.{extension}")
    assert read_corpus(tmp_path / f"a.{extension}").items[0].passage == KILN


def test_numbered_items_are_also_found_by_the_files_other_ids(save):
    corpus = read_corpus(save("c.csv", "unique_id,problem,solution\nx/1,One?,So 1.\nx/2,Two?,So 2.\n"))
    assert [(item.id, item.gold) for item in corpus.items] == [("1", "So 1."), ("2", "So 2.")]
    assert read_results(save("r.csv", "unique_id,response\nx/2,2\n"), corpus)[0].answers[0].item_id == "2"
    assert read_corrections(save("f.csv", "item_id,action\nx/2,drop\n"), corpus)[0].item_id == "2"


@pytest.mark.parametrize(
    ("old", "new", "written"),
    [
        ("2 + 2 = 5\n#### 5", "4", "#### 4"),
        ("2 + 2 = 5\n#### 5", "2 + 2 = 4\n#### 4", "2 + 2 = 4\n#### 4"),
        ("So it is $\\boxed{5}$.", "4", "\\boxed{4}"),
        ("5", "4", "4"),
    ],
)
def test_a_corrected_solution_keeps_its_mark(old, new, written, save, tmp_path):
    corpus = read_corpus(save("a.json", [{"question": "2 + 2?", "answer": old}]))
    write_corpus(corpus, {"1": replace(corpus.items[0], golds=(new,))}, tmp_path / "out.json")
    assert read_corpus(tmp_path / "out.json").items[0].gold == written


def test_a_topic_inside_a_spelled_object_is_the_category(save):
    corpus = read_corpus(
        save("a.csv", "metadata,problem,answer\n\"{'topic': 'Art', 'urls': []}\",Who?,Olu\n")
    )
    assert corpus.items[0].category == "Art"


def test_an_unanswerable_items_own_explanation_is_shown_as_its_gold(save):
    record = {"question_id": "q_abs", "question": "Whose parrot?", "answer": "You spoke of a goldfish."}
    assert read_corpus(save("a.json", [record])).items[0].shown_gold == "You spoke of a goldfish."
