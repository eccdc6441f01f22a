import json
import shutil
from pathlib import Path

import pytest

from judgeaudit.commands.export_gold import export_gold
from judgeaudit.errors import InputError
from judgeaudit.formats import read_corpus, read_rows, sample_files, write_table
from tests.real_data import real

SAMPLE = sample_files()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(path):
    return json.loads(Path(path).read_text("utf-8"))


def test_no_corrections_give_the_input():
    assert export_gold("sample", "out.json").is_empty()
    assert load("out.json") == load(SAMPLE.corpus)


def test_a_corrected_export_reads_back_and_only_the_listed_items_differ():
    changes = export_gold("sample", "out.json", corrections=SAMPLE.corrections)
    before, after = read_corpus("sample"), read_corpus("out.json")
    differ = [old.id for old, new in zip(before.items, after.items, strict=True) if old != new]
    assert differ == [row["item_id"] for row in read_rows("out.changes.csv") if row["status"] == "applied"]
    assert len(differ) == 8
    assert after.by_id["twins:11"].golds == ("Veterinarian", "Veterinary nurse")
    assert after.by_id["lisbon:10"].evidence == ("D3:3",)
    first = changes.row(0, named=True)
    assert (first["before"], first["after"], first["source"]) == ("12 March 2024", "11 March 2024", "planted")


def test_the_id_map_follows_a_drop():
    write_table([{"item_id": "bakery:1", "action": "drop"}], "drop.csv")
    export_gold("sample", "out.json", corrections="drop.csv")
    before, after = read_corpus("sample").by_id, read_corpus("out.json").by_id
    ids = {row["item_id"]: row["new_item_id"] for row in read_rows("out.ids.csv")}
    assert (ids["bakery:1"], ids["bakery:2"], ids["choir:2"]) == ("", "bakery:1", "choir:2")
    assert all(before[old].question == after[new].question for old, new in ids.items() if new)


def test_proposals_are_marked_and_overrule_no_decision():
    flags = [{"item_id": id, "proposed_gold": "guess"} for id in ("choir:0", "allotment:0", "boardgame:12")]
    write_table(flags, "flags.csv")
    changes = export_gold("sample", "out.csv", corrections=SAMPLE.corrections, proposals="flags.csv")
    assert [item.id for item in read_corpus("out.csv").items if item.gold == "guess"] == ["choir:0"]
    assert changes.filter(status="unreviewed")["item_id"].to_list() == ["choir:0"]


def test_proposals_for_another_version_are_refused():
    write_table([{"item_id": "choir:0", "question": "Who else?", "proposed_gold": "guess"}], "flags.csv")
    with pytest.raises(InputError, match="row 2: choir:0"):
        export_gold("sample", "out.json", proposals="flags.csv")


@pytest.mark.parametrize("output", ["key.json", "fix.changes.csv", "fix.json"])
def test_no_input_is_overwritten_even_by_the_change_list(output):
    shutil.copy(SAMPLE.corpus, "key.json")
    shutil.copy(SAMPLE.corrections, "fix.changes.csv")
    with pytest.raises(InputError, match="never overwritten"):
        export_gold("key.json", output, corrections="fix.changes.csv")
    assert sorted(path.name for path in Path().iterdir()) == ["fix.changes.csv", "key.json"]


def test_a_conflict_writes_nothing():
    write_table([{"item_id": "allotment:0", "action": "drop"}], "drop.csv")
    with pytest.raises(InputError, match=r"allotment:0.*conflicts.*drop\.csv"):
        export_gold("sample", "out.json", corrections=[SAMPLE.corrections, "drop.csv"])
    assert not Path("out.json").exists()


def test_no_remark_from_the_public_error_list_becomes_a_gold():
    locomo, errors = real("locomo/locomo10.json"), real("locomo/errors_dev.json")
    changes = export_gold(locomo, "out.json", corrections=errors)
    assert [item.golds for item in read_corpus("out.json").items] == [
        i.golds for i in read_corpus(locomo).items
    ]
    assert len(changes.filter(status="left as it is")) == 56
    with pytest.raises(InputError, match="gold check"):
        export_gold(locomo, "out.json", proposals=errors)


@pytest.mark.parametrize("output", ["out.csv", "out.tsv"])
def test_a_harness_reads_each_gold_exactly(output):
    Path("key.csv").write_text("id,question,gold\na,Whose handle?,@ada\nb,What formula?,x\n")
    Path("fix.csv").write_text("item_id,action,gold\nb,replace,=A1+1\n")
    export_gold("key.csv", output, corrections="fix.csv")
    assert "'" not in Path(output).read_text()
    assert [item.gold for item in read_corpus(output).items] == ["@ada", "=A1+1"]
