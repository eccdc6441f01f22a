"""Our own parsers give back what was written, and fail only with an InputError."""

import json
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from judgeaudit.errors import InputError
from judgeaudit.formats import (
    read_corpus,
    read_corrections,
    read_probes,
    read_results,
    read_rows,
    write_table,
)
from judgeaudit.formats.files import values
from judgeaudit.formats.files.document import Document
from judgeaudit.formats.files.streamed import StreamedJson
from judgeaudit.options import DEFAULTS

reusing_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])

cells = st.text(st.sampled_from(list("ab1 é,;|\t\n\"'=+-@[]\\<>")), max_size=12)
KEYS = """
    id question_id question answer gold verdict score qa conversation session_1 sample_id category evidence
    abstention rubric eval plan samples scores results success provider vars cutoff_results llm_judgments
    generated_answer haystack_sessions hypothesis error_type action columns data
"""
keys = st.sampled_from(KEYS.split())
json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 6)
    | st.floats(allow_nan=False)
    | st.sampled_from(["a", "Which river?", "é", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=5),
    max_leaves=15,
)


def read_every_way(path, quiz):
    with suppress(InputError):
        corpus = read_corpus(path)
        assert len(corpus.by_id) == len(corpus.items) > 0
        assert all(item.question and item.group for item in corpus.items)
        assert all(isinstance(talk.turns, tuple) for talk in corpus.conversations.values())
    for read in read_results, read_probes, read_corrections:
        with suppress(InputError):
            read(path, quiz)


@pytest.mark.parametrize("extension", ["csv", "tsv", "jsonl", "parquet", "xlsx"])
@settings(reusing_files, max_examples=25)
@given(
    st.lists(
        st.fixed_dictionaries({"id": st.just("x"), "question": cells, "gold": cells}), min_size=1, max_size=4
    )
)
@example([{"id": "x", "question": "<r>a</r>", "gold": "'=1"}])
def test_cells_read_back_unchanged(tmp_path, extension, rows):
    write_table(rows, tmp_path / f"t.{extension}")
    assert read_rows(tmp_path / f"t.{extension}") == rows


@given(st.lists(cells.map(str.strip).filter(bool), unique=True, max_size=3).map(tuple))
@example(('["a"]',))
def test_golds_survive_a_flat_cell(golds):
    assert values.texts(values.text(values.texts_cell(golds))) == golds


@given(st.dates(date(1000, 1, 1)))
def test_timestamps(day):
    month = f"{day:%B}"
    for stamp in (
        f"1:56 pm on {day.day} {month}, {day.year}",
        f"{month}-{day.day:02}-{day.year}",
        f"{day} 10:18",
    ):
        assert values.day(stamp) == day


@given(
    st.lists(st.tuples(st.integers(1, 99), st.integers(1, 99)), unique=True),
    st.sampled_from([" ", "; ", ","]),
)
def test_citations_are_mended(turns, separator):
    spelled = separator.join(f"D:{session}:{turn:02}" for session, turn in turns)
    assert values.citations(spelled) == tuple(f"D{session}:{turn}" for session, turn in turns)


@reusing_files
@given(
    st.lists(st.dictionaries(keys, json_values, max_size=3), max_size=3), st.integers(1, 40), st.booleans()
)
def test_streaming_agrees_with_parsing_whole(save, records, length, escaped):
    records = [{"long": "é" * 37 * length, **record} for record in records]  # across the first read's end
    source = StreamedJson(Document(save("s.json", json.dumps(records, ensure_ascii=escaped)), DEFAULTS))
    assert [record for _, record in source] == [source.load(span) for span, _ in source] == records


@reusing_files
@given(json_values)
def test_any_json_is_read_or_refused(save, quiz, value):
    read_every_way(save("any.json", value), quiz)


@reusing_files
@given(
    st.sampled_from([b"", b"question,gold\n", b"item_id\tanswer\n", b"\x1f\x8b", b"\xff\xfe", b"[{"]),
    st.binary() | cells.map(str.encode),
)
def test_any_bytes_are_read_or_refused(save, quiz, start, rest):
    read_every_way(save("any", start + rest), quiz)
