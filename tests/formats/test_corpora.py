"""Each benchmark's own layout, in and out."""

import gzip
import json
from dataclasses import replace
from datetime import date

import pytest

from judgeaudit.formats import ReadOptions, read_corpus, read_rows, write_corpus, write_table
from judgeaudit.formats.files import limits, text
from judgeaudit.records import Turn

TABLES = ("csv", "tsv", "jsonl", "json", "parquet", "xlsx", "csv.gz")
QUIZ = [
    {"question": "Which river?", "gold": "Loire", "extra": "=kept"},
    {"question": "Which year?", "gold": "1911", "extra": "007"},
    {"question": "Whose boat?", "gold": "", "extra": "x"},
]
EVOUNA = [
    {
        "question": question,
        "golden_answer": gold,
        "answer_x": "no",
        "judge_x": False,
        "improper": gold == "soon",
    }
    for question, gold in [("which river", "Loire/la Loire"), ("when", "soon"), ("who", "Olu"), ("why", "so")]
]


def essence(items):
    return [(item.question, item.golds, item.answerable, item.evidence) for item in items]


def test_locomo(save, locomo_samples):
    corpus = read_corpus(save("a.json", locomo_samples))
    shown, sold, trapped, _ = corpus.items
    assert (shown.id, shown.category, shown.evidence, shown.raw_evidence) == (
        "talk-1:0",
        "single-hop",
        ("D2:1",),
        ("D:2:01",),
    )
    assert (sold.golds, sold.evidence) == (("2021",), ("D10:1", "D2:1"))
    assert (trapped.answerable, trapped.golds, trapped.trap) == (False, (), "a boat")
    first = Turn("D2:1", "Ines", "Look!", date(2021, 3, 3), "session_2", "a kiln", "raku")
    assert corpus.conversations["talk-1"].turns[0] == first


@pytest.mark.parametrize(
    "pack",
    [
        lambda records: json.dumps(records, indent=1, ensure_ascii=False).replace("\n", "\r\n"),
        lambda records: "\n".join(json.dumps(record, ensure_ascii=False) for record in records),
        lambda records: gzip.compress(json.dumps(records, ensure_ascii=False).encode("utf-16")),
    ],
)
def test_longmemeval_is_read_in_pieces(pack, save, longmemeval_records, monkeypatch):
    monkeypatch.setattr(text, "CHUNK", 701)
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    corpus = read_corpus(save("a.json", pack(longmemeval_records)))
    assert [(item.gold, item.answerable) for item in corpus.items][::2] == [
        ("3", True),
        ("You never said.", False),
    ]
    assert corpus.items[0].asked_on == date(2021, 6, 3)
    assert corpus.cited(corpus.items[1]) == [Turn("D2:1", "user", "Three kilns.", date(2021, 4, 1), "late")]
    assert [talk.turns[0].text for talk in corpus.conversations.values()] == [
        "Café one",
        "Café two",
        "Café three_abs",
    ]


def test_longmemeval_faults(save, refusal, longmemeval_records):
    whole = json.dumps(longmemeval_records)
    for cut in (1, 2, 30):
        assert "cut off" in refusal(read_corpus, save("a.json", whole[:-cut]))
    assert "record 4: repeats the id `one`" in refusal(read_corpus, save("a.json", longmemeval_records * 2))


def test_beam_folders(save, beam_questions, tmp_path):
    said = [{"role": "user", "id": 0, "time_anchor": "March-15-2024", "content": "Hi ->-> 1,1"}]
    for chat in "1", "2":
        save(f"100K/{chat}/probing_questions/probing_questions.json", beam_questions)
        save(f"100K/{chat}/chat.json", [{"plan-1": [{"turns": [said]}]}])
    one, both = read_corpus(tmp_path / "100K/1"), read_corpus(tmp_path / "100K")
    assert one.cited(one.by_id["summarization:1"]) == [Turn("0", "user", "Hi", date(2024, 3, 15), "1")]
    assert [item.group for item in both.items] == ["1"] * 3 + ["2"] * 3
    assert both.cited(both.by_id["2/summarization:1"])[0].text == "Hi"


@pytest.fixture(params=["locomo", "longmemeval", "beam", "evouna", "nested", *TABLES])
def source(request, save, tmp_path, locomo_samples, longmemeval_records, beam_questions):
    own = {
        "locomo": locomo_samples,
        "longmemeval": longmemeval_records,
        "beam": dict(reversed(beam_questions.items())),
        "evouna": EVOUNA,
        "nested": {"version": 1.5, "data": [{"doc_id": "d", "qas": QUIZ}]},
    }
    if request.param in own:
        return save("in.json", own[request.param])
    write_table(QUIZ, tmp_path / f"in.{request.param}")
    return tmp_path / f"in.{request.param}"


def beside(source):
    return source.with_name(source.name.replace("in.", "out."))


def test_export_without_edits_is_the_input(source):
    corpus = read_corpus(source)
    assert write_corpus(corpus, {}, beside(source)) == {id: id for id in corpus.by_id}
    assert beside(source).read_bytes() == source.read_bytes()


def test_corrected_export_reads_back_in_force(source):
    corpus = read_corpus(source)
    first, dropped, third, *rest = corpus.items
    cited = ("1",) if corpus.format == "beam" else ("D1:2",)
    first = replace(first, golds=(*first.golds, "AC/DC OR not", '["x"]'), evidence=cited)
    third = replace(third, golds=("-a raft",), answerable=True)
    ids = write_corpus(corpus, {first.id: first, dropped.id: None, third.id: third}, beside(source))
    again = read_corpus(beside(source))
    assert (again.format, essence(again.items)) == (corpus.format, essence([first, third, *rest]))
    assert ids[dropped.id] is None
    assert again.by_id[ids[third.id]].question == third.question


@pytest.mark.parametrize("extension", TABLES)
def test_export_as_a_plain_table_keeps_ids_and_aliases(extension, save, longmemeval_records, tmp_path):
    corpus = read_corpus(save("in.txt", longmemeval_records))
    first = replace(corpus.items[0], golds=("3", "three"))
    write_corpus(corpus, {first.id: first}, tmp_path / f"out.{extension}")
    assert read_corpus(tmp_path / f"out.{extension}").items == (first, *corpus.items[1:])


def test_a_harness_still_finds_what_it_needs(save, locomo_samples, longmemeval_records, tmp_path):
    corpus = read_corpus(save("a.json", locomo_samples))
    write_corpus(
        corpus, {"talk-1:0": replace(corpus.items[0], golds=("a kiln", "an oven"))}, tmp_path / "out.json"
    )
    locomo_samples[0]["qa"][0] |= {"answer": "a kiln OR an oven", "golds": ["a kiln", "an oven"]}
    assert (tmp_path / "out.json").read_text() == json.dumps(locomo_samples, indent=2)

    corpus = read_corpus(save("b.json", longmemeval_records))
    write_corpus(corpus, {"one": replace(corpus.items[0], evidence=("D1:1",))}, tmp_path / "out.json")
    record = longmemeval_records[0]
    record["answer_session_ids"] = ["early"]
    record["haystack_sessions"][0][0]["has_answer"], record["haystack_sessions"][1][0]["has_answer"] = (
        True,
        False,
    )
    assert json.loads((tmp_path / "out.json").read_text()) == longmemeval_records


def test_a_table_keeps_its_title_separator_encoding_and_other_cells(save, tmp_path):
    saved = 'Quiz\r\nAsk;Key;Sum\r\n"Where\nto?";"Café";=1+1\r\nWhen?;1.10;007\r\n'
    options = ReadOptions({"question": "ask", "gold": "key"})
    corpus = read_corpus(save("in.csv", saved.encode("cp1252")), options)
    write_corpus(corpus, {"2": replace(corpus.items[1], golds=("1.20",))}, tmp_path / "out.csv", options)
    assert (tmp_path / "out.csv").read_bytes() == saved.replace("1.10", "1.20").encode("cp1252")
    assert read_rows(tmp_path / "out.csv", options)[1]["Sum"] == "007"


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_a_repeated_header_gains_a_new_column_too(extension, tmp_path):
    write_table([QUIZ[0], {name: name for name in QUIZ[0]}, QUIZ[1]], path := tmp_path / f"in.{extension}")
    corpus = read_corpus(path)
    write_corpus(corpus, {"1": replace(corpus.items[0], golds=("Loire", "la Loire"))}, beside(path))
    assert [item.golds for item in read_corpus(beside(path)).items] == [("Loire", "la Loire"), ("1911",)]


@pytest.mark.parametrize(
    ("saved", "exported"),
    [
        ('question,gold\nA?,x\n"B?","y"\n', 'question,gold,aliases\nA?,x,"[""z""]"\n"B?","y",\n'),
        (
            'question\tgold\n"A" is?\tx\n"B" is?\ty\n',
            'question\tgold\taliases\n"A" is?\tx\t["z"]\n"B" is?\ty\t\n',
        ),
    ],
)
def test_an_export_quotes_as_its_file_does(saved, exported, save):
    corpus = read_corpus(path := save("in.txt", saved))
    first = replace(corpus.items[0], golds=("x", "z"))
    write_corpus(corpus, {"1": first}, beside(path))
    assert beside(path).read_text() == exported
    assert read_corpus(beside(path)).items == (first, corpus.items[1])


def test_the_input_is_never_overwritten(quiz, refusal, tmp_path):
    (tmp_path / "link.csv").symlink_to(quiz.path)
    assert "never overwritten" in refusal(write_corpus, quiz, {"a": None}, tmp_path / "link.csv")


def test_a_new_citation_leaves_the_context_alone(save, tmp_path):
    corpus = read_corpus(save("in.csv", "question,gold,context\nWho?,Olu,Olu did.\nWhy?,fun,For fun.\n"))
    write_corpus(corpus, {"1": replace(corpus.items[0], evidence=("p4",))}, tmp_path / "out.csv")
    again = read_corpus(tmp_path / "out.csv").items
    assert [(item.evidence, item.passage) for item in again] == [(("p4",), "Olu did."), ((), "For fun.")]
