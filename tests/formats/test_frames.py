"""Frames and lists of dicts go wherever a path does."""

import json

import polars as pl
import pytest

import judgeaudit
from judgeaudit.commands.reading import read_systems
from judgeaudit.formats import read_corpus, read_corrections, read_probes, read_rows
from judgeaudit.options import DEFAULTS, Options

KEY = [
    {"id": 1, "question": "How heavy is the kiln?", "gold": 3.14, "rubric": ["a", "b"]},
    {"id": 2, "question": "How many boats are there?", "gold": 5.0, "rubric": []},
    {"id": 3, "question": "Whose raft?", "gold": None, "rubric": []},
]
ANSWERS = [{"item_id": 1, "answer": "3.14", "verdict": True}, {"item_id": 2, "answer": "6", "verdict": False}]

MAKERS = {
    "dicts": list,
    "columns": lambda rows: {name: [row[name] for row in rows] for name in rows[0]},
    "polars": lambda rows: pl.DataFrame(rows).cast({pl.Float64: pl.Float32}),
    "lazy": pl.LazyFrame,
    "pandas": lambda rows: pytest.importorskip("pandas").DataFrame(rows).set_index(next(iter(rows[0]))),
    "datasets": lambda rows: pytest.importorskip("datasets").Dataset.from_list(rows),
}


@pytest.mark.parametrize("maker", MAKERS)
def test_a_frame_is_a_corpus_and_results(maker):
    corpus, frame = read_corpus(MAKERS[maker](KEY)), MAKERS[maker](ANSWERS)
    assert [(item.id, item.gold, item.rubric) for item in corpus.items] == [
        ("1", "3.14", ("a", "b")),
        ("2", "5", ()),
        ("3", "", ()),
    ]
    ways = [
        (frame, ["results"]),
        ([frame], ["results"]),
        ({"a": frame, "b": frame}, ["a", "b"]),
        ([frame, frame], ["results-1", "results-2"]),
    ]
    for given, names in ways[: 1 if maker == "columns" else 4]:
        systems = read_systems(Options(corpus=None, results=given).results, corpus, DEFAULTS)
        assert [system.system for system in systems] == names
        assert [answer.recorded for answer in systems[-1].answers] == [("accept",), ("reject",)]


def test_a_mapping_names_files_too(save, quiz):
    assert read_systems({"mine": save("r.csv", "id,answer\na,x\n")}, quiz, DEFAULTS)[0].system == "mine"


def test_a_benchmarks_own_layout_in_memory(save, locomo_samples, longmemeval_records):
    for value in locomo_samples, longmemeval_records:
        held, saved = read_corpus(value), read_corpus(save("c.json", value))
        assert (held.items, dict(held.conversations)) == (saved.items, dict(saved.conversations))


@pytest.mark.parametrize("given", [3, object(), None])
def test_anything_else_is_refused_in_words(given, refusal):
    assert "Give a path, a polars or pandas frame" in refusal(read_corpus, given)


def test_an_exported_frame_keeps_its_numbers(tmp_path):
    rows = [{"question": "Who?", "gold": "Olu", "weight": 0.5}]
    judgeaudit.export_gold(rows, tmp_path / "key.parquet")
    assert pl.read_parquet(tmp_path / "key.parquet").to_dicts() == rows


def test_an_audit_of_frames_alone(tmp_path):
    rows = [key | answer for key, answer in zip(KEY, ANSWERS, strict=False)]
    drop = pl.DataFrame({"item_id": [2], "action": ["broken"]})
    judgeaudit.audit(pl.DataFrame(rows), corrections=drop, out=tmp_path)
    report = json.loads((tmp_path / "report.json").read_text())
    assert (report["systems"][0]["score"]["value"], report["ceiling"]["key"]["value"]) == (0.5, 0.5)


def test_frames_that_we_return_are_accepted_back(tmp_path):
    corpus = read_corpus(KEY)
    probes = judgeaudit.make_probes(KEY)
    assert [probe.answer for probe in read_probes(probes, corpus)] == probes["answer"].to_list()

    fixes = [{"item_id": 1, "action": "add", "gold": "pi"}, {"item_id": 2, "action": "replace", "gold": "6"}]
    changes = judgeaudit.export_gold(KEY, tmp_path / "key.jsonl", corrections=fixes)
    assert [(c.item_id, c.action, c.gold) for c in read_corrections(changes, corpus)] == [
        ("1", "add", "pi"),
        ("2", "replace", "6"),
    ]
    assert read_rows(tmp_path / "key.jsonl")[1].items() >= {"gold": "6", "rubric": []}.items()
    assert read_corrections(changes.clear(), corpus) == []

    flags = judgeaudit.check_gold(KEY, out=tmp_path / "o")
    assert judgeaudit.export_gold(KEY, tmp_path / "same.csv", proposals=flags).is_empty()
