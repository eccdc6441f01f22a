"""A file as people really save it reads as the clean one does, or is refused with the cause."""

import gzip
import json
from datetime import datetime
from pathlib import Path

import polars as pl
import pytest
import xlsxwriter

from judgeaudit.errors import InputError
from judgeaudit.formats import (
    ReadOptions,
    read_corpus,
    read_results,
    read_rows,
    together,
    write_corpus,
    write_table,
)
from judgeaudit.formats.files import limits

ROWS = [
    ("q1", "Where did Zoë go, and why?", "Café “Müller”"),
    ("q2", "Which agent?\nBe brief.", "007"),
    ("q3", "Which version; which?", "1.10"),
    ("q4", "Which region?", "NA"),
    ("q5", "Which value?", "None"),
    ("q6", "Was it?", "no"),
]
RECORDS = [dict(zip(("id", "question", "gold"), row, strict=True)) for row in ROWS]


def table(separator=",", header=("id", "question", "gold")):
    return "".join(separator.join([id, f'"{asked}"', gold]) + "\n" for id, asked, gold in [header, *ROWS])


def read(path, **options):
    return [(item.id, item.question, item.gold) for item in read_corpus(path, ReadOptions(**options)).items]


SAVED = {
    "clean": table(),
    "utf-8 with a mark": table().encode("utf-8-sig"),
    "utf-16": table("\t").encode("utf-16"),
    "utf-16 without a mark": table().encode("utf-16-be"),
    "windows-1252": table().encode("cp1252"),
    "crlf": table().replace("\n", "\r\n"),
    "cr": table().replace("\n", "\r"),
    "semicolons": table(";"),
    "stated separator": "sep=;\n" + table(";"),
    "spaces after commas": table(", "),
    "other headers": table(header=(" Question ID ", "QUERY", "Ground Truth")),
    "title rows": "My quiz, version 2,\nQuestion\nSource,Notes\n\n" + table(),
    "empty rows": table().replace("\nq3", "\n\n,,\nq3") + "\n\n",
    "joined files": table().replace("\nq3", "\nid,question,gold\nq3"),
    "fenced": f"```csv\n{table()}```\n",
    "gzip": gzip.compress(table().encode()),
    "json": json.dumps(RECORDS).replace('"1.10"', "1.10"),
    "json lines": "\n".join(map(json.dumps, RECORDS)),
    "json in a wrapper": json.dumps({"config": {"prompt": "Be kind."}, "data": {"rows": RECORDS}}),
    "json by id": json.dumps({id: {"question": asked, "answer": gold} for id, asked, gold in ROWS}),
    "json by column": json.dumps({name: [record[name] for record in RECORDS] for name in RECORDS[0]}),
}


@pytest.mark.parametrize("way", SAVED)
def test_reads_as_the_clean_file(way, save):
    assert read(save("quiz.txt", SAVED[way])) == ROWS


def test_what_was_left_out_or_assumed_is_noted(save):
    notes = read_corpus(save("quiz.csv", "Title\nquestion,gold\nWho?\nWhy?,so\n")).notes
    for word, note in zip(("title", "fewer cells", "unanswerable"), notes, strict=True):
        assert word in note


def test_tsv_that_never_quotes(save):
    assert read(save("a.tsv", 'question\tgold\n"Emma" is by whom?\tAusten\n')) == [
        ("1", '"Emma" is by whom?', "Austen")
    ]


@pytest.mark.parametrize(
    ("cell", "golds"),
    [
        ('"[""a"", ""b""]"', ("a", "b")),
        ("\"['a', 'b']\"", ("a", "b")),
        ("['a' 'b']", ("a", "b")),
        ("\"{'text': array(['a', 'b'], dtype=object)}\"", ("a", "b")),
        ('"[1, 2]"', ("[1, 2]",)),
        ("a/b", ("a/b",)),
    ],
)
def test_only_a_list_of_strings_gives_aliases(cell, golds, save):
    assert read_corpus(save("a.csv", f"question,gold\nWhich?,{cell}\n")).items[0].golds == golds


def test_excel_dates_and_numbers_read_as_shown(tmp_path):
    day = datetime(2023, 5, 1)
    cells = [
        (day, "d-mmm-yy", "1 May 2023"),
        (day, "mmm-yy", "May 2023"),
        (day, "d-mmm", "1 May"),
        (day, "m/d/yyyy", "2023-05-01"),
        (2022, "General", "2022"),
        (7, "000", "007"),
        (1.1, "0.00", "1.10"),
        (1.234, "0.0", "1.234"),
        (0.5, "0%", "50%"),
        (1200, '"$"#,##0', "$1,200"),
        (True, "General", "TRUE"),
    ]
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet("Read me").write(0, 0, "Notes")
        sheet = book.add_worksheet("Quiz")
        sheet.write_row(2, 1, ["Question", "Gold"])
        for row, (value, style, _) in enumerate(cells, 3):
            sheet.write(row, 1, "What?")
            sheet.write(row, 2, value, book.add_format({"num_format": style}))
    assert [gold for _, _, gold in read(tmp_path / "a.xlsx")] == [shown for _, _, shown in cells]


def test_sheet_is_asked_for(tmp_path, refusal):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        for name in "old", "new":
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["question", "gold"])
            sheet.write_row(1, 0, ["Which?", name])
    assert "--sheet" in refusal(read_corpus, tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx", sheet="new") == [("1", "Which?", "new")]


@pytest.mark.parametrize(
    ("content", "flag", "options", "gold"),
    [
        ("question,gold\nГде?,Москва\n".encode("cp1251"), "--encoding", {"encoding": "cp1251"}, "Москва"),
        ("ask,key\nWhy?,so\n", "--column question=", {"columns": {"question": "ask", "gold": "KEY"}}, "so"),
        (
            "question,target,reference\nWhy?,so,p. 4\n",
            "--column gold=",
            {"columns": {"gold": "target"}},
            "so",
        ),
        ("question,answer,correct\nWhy?,so,yes\n", "--column gold=", {"columns": {"gold": "answer"}}, "so"),
        ("q,gold,x;q;gold\nWhy?,no,x;Why?;so\n", "--delimiter", {"delimiter": ";"}, "so"),
    ],
)
def test_ambiguity_names_the_flag_that_settles_it(content, flag, options, gold, save, refusal):
    path = save("a.csv", content)
    assert flag in refusal(read_corpus, path)
    assert read(path, **options)[0][2] == gold


def test_flags_meant_for_another_file_do_no_harm(save):
    assert (
        read(save("a.csv", table()), encoding="cp1251", delimiter=":", sheet="x", columns={"gold": "y"})
        == ROWS
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,question,gold\na,Who?,x\na,Why?,y\n", "line 3: repeats the id `a` of line 2"),
        ("id,question,gold\na,,x\n", "line 2: the question is empty"),
        ("id,question,gold\n,Who?,x\n", "line 2: the id is empty"),
        ("id,question\na,Who?\n", "no `gold` column among `id`, `question`"),
        ("question,gold,Gold\nWho?,x,y\n", "line 1: two columns are called"),
        ("question,gold\nWho, then?,x\n", "line 2: has more cells"),
        ('question,gold\nWho?,x\n"Why', "line 3: a quote never closes"),
        ("id,question,gold\na,Who?,x\nb,Wh", "line 3: the row stops short"),
        ("question,gold,answerable\nWho?,x,maybe\n", "line 2: `maybe` under `answerable` is not yes or no"),
        ('[{"question": "Who?",\n"gold": "x', "line 2: the JSON stops early"),
        ('{"question": "Who?"}\n{"question": oops}\n', "line 2: not valid JSON"),
        ('[{"question": "Who?", "gold": "x"}, 3]', "record 2: not an object"),
        ('{"a": {"question": "Who?"}, "a": {"question": "Why?"}}', "the key `a` comes twice"),
        ('```json\n[{"question": "Who?"}]\n```', "line 1: not valid JSON"),
        ("[" * 200 + "]" * 200, "nested deeper"),
        ("[" * 100_000, "nested deeper"),
        (gzip.compress(table().encode(), mtime=0)[:-9], "cut off"),
        (b"PK\x03\x04 and no more", "cut off"),
        (b"PAR1 and no more", "cut off"),
        (b"%PDF-1.7", "not a text file"),
        ("<!DOCTYPE html>", "a web page"),
        ("", "holds no questions"),
        ("question,gold\n", "holds no questions"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_faulty_file_is_refused_with_its_place(content, message, save, refusal):
    said = refusal(read_corpus, save("bad.csv", content))
    assert "bad.csv" in said
    assert message in said


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("FIELD_CHARACTERS", "question,gold\nWho?," + "x" * 2000),
        ("FIELD_CHARACTERS", [{"question": "Who?", "gold": "x" * 2000}]),
        ("FILE_BYTES", "question,gold\n" + "Who?,x\n" * 500),
        ("FILE_BYTES", gzip.compress(b"question,gold\n" + b"Who?,x\n" * 500)),
    ],
    ids=["cell", "string", "file", "unpacked"],
)
def test_limits(limit, content, save, refusal, monkeypatch):
    assert read_corpus(save("a", content)).items
    monkeypatch.setattr(limits, limit, 1000)
    assert "limit" in refusal(read_corpus, save("a", content))


def test_misspelled_names_get_a_suggestion(save, refusal):
    assert "`gold`" in refusal(read_corpus, save("a.csv", table()), ReadOptions({"glod": "x"}))
    assert "`sample`" in refusal(read_corpus, "smaple")


def test_written_cells_never_run_as_formulas(tmp_path):
    rows = [{"a": "=1+1", "b": "-3"}, {"a": "@x", "b": "- y"}, {"a": "-2+A1", "b": "-5 °C"}]
    write_table(rows, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text("utf-8").splitlines() == [
        "a,b",
        "'=1+1,-3",
        "'@x,'- y",
        "'-2+A1,-5 °C",
    ]
    write_table(rows, tmp_path / "a.xlsx")
    assert read_rows(tmp_path / "a.xlsx") == read_rows(tmp_path / "a.csv") == rows


def test_a_failed_write_leaves_the_old_file_and_nothing_else(save, refusal, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = save("a.csv", "old")
    monkeypatch.setattr("os.fsync", full)
    assert "No space left" in refusal(write_table, RECORDS, path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.csv", "old")]


@pytest.mark.parametrize("failing", ["writing", "renaming"])
def test_files_are_replaced_together_or_not_at_all(failing, save, tmp_path, monkeypatch):
    paths, rename = [save("a.csv", "old"), tmp_path / "b.csv", save("c.csv", "old")], Path.replace

    def full(path, target):
        if Path(target).name == "c.csv" and path.name == (
            "c.csv" if failing == "renaming" else path.stem + ".partial"
        ):
            raise OSError(28, "No space left on device")
        return rename(path, target)

    monkeypatch.setattr(Path, "replace", full)
    with pytest.raises(InputError, match=rf"{tmp_path}/.\.csv: .*No space left"), together(paths) as staged:
        for path in staged:
            write_table(RECORDS, path)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"a.csv": "old", "c.csv": "old"}


def test_merged_cells_count_in_each_of_their_rows(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate([("question", "gold", "group"), *[(asked, "x") for asked in "ABC"]]):
            sheet.write_row(row, 0, cells)
        sheet.merge_range(1, 2, 3, 2, "talk")
    corpus = read_corpus(tmp_path / "a.xlsx")
    write_corpus(corpus, {"1": None}, tmp_path / "b.xlsx")
    assert [item.group for item in corpus.items + read_corpus(tmp_path / "b.xlsx").items] == ["talk"] * 5


def test_parquet_bytes_and_single_precision(tmp_path):
    pl.DataFrame({"question": ["José?".encode()], "gold": pl.Series([3.14], dtype=pl.Float32)}).write_parquet(
        tmp_path / "a"
    )
    assert read(tmp_path / "a") == [("1", "José?", "3.14")]


@pytest.mark.parametrize(
    "cell", ["25/06/2023", "6/25/23", "25.06.2023 10:18", "June 25th 2023", "2023-06-25T10:18Z"]
)
def test_a_date_in_any_clear_form(cell, save):
    (item,) = read_corpus(save("a.csv", f"question,gold,asked_on\nWhen?,x,{cell}\n")).items
    assert str(item.asked_on) == "2023-06-25"


def test_one_clear_date_settles_the_order_of_its_column(save):
    corpus = read_corpus(save("a.csv", "question,gold,asked_on\nA?,x,5/6/2023\nB?,x,25/6/2023\nC?,x,45053\n"))
    assert (str(corpus.items[0].asked_on), "no whole date" in corpus.notes[0]) == ("2023-06-05", True)


def test_a_date_or_a_number_that_reads_two_ways_is_refused(save, quiz, refusal):
    assert "either way round" in refusal(
        read_corpus, save("a.csv", "question,gold,asked_on\nWhen?,x,5/6/2023\n")
    )
    assert "thousands or decimals" in refusal(read_results, save("r.csv", 'id,confidence\na,"1,250"\n'), quiz)
