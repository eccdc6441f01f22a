import subprocess
import sys

import duckdb
import pytest

import judgeaudit
from judgeaudit import InputError, metrics
from judgeaudit.store import FILE, Store
from tests import small


def test_a_second_process_is_told_that_the_folder_is_in_use(tmp_path):
    with Store.open(tmp_path):
        command = [sys.executable, "-m", "judgeaudit", "audit", "sample", "--out", tmp_path]
        ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 2
    assert "in use by another process" in ran.stderr


def test_a_reader_gets_this_releases_views(tmp_path):
    before = judgeaudit.audit(small.corpus(tmp_path), out=tmp_path).report
    with Store.open(tmp_path) as store:
        store.db.execute("DROP MACRO TABLE rates; COMMENT ON TABLE store_format IS 'other views'")
        store.db.execute("CREATE OR REPLACE VIEW scores AS SELECT 1")
    assert judgeaudit.write_report(tmp_path).report == before


def test_a_newer_format_is_refused(tmp_path):
    with Store.open(tmp_path) as store:
        store.db.execute("INSERT INTO store_format VALUES (99)")
    with pytest.raises(InputError, match="format 99 is newer"):
        Store.open(tmp_path)


def test_other_files_are_left_as_they_are(tmp_path):
    (tmp_path / FILE).write_text("notes")
    with pytest.raises(InputError, match="cannot be opened"):
        Store.open(tmp_path)
    assert (tmp_path / FILE).read_text() == "notes"
    (tmp_path / FILE).unlink()
    with duckdb.connect(tmp_path / FILE) as theirs:
        theirs.execute("CREATE TABLE items (a INTEGER)")
    with pytest.raises(InputError, match="not made by judgeaudit"):
        Store.open(tmp_path)


def test_a_failure_while_making_probes_keeps_the_earlier_audit(tmp_path):
    @judgeaudit.family("failing")
    def failing(item, rng):
        raise InputError("no")

    before = judgeaudit.audit(small.corpus(tmp_path), out=tmp_path).report
    with pytest.raises(InputError):
        judgeaudit.audit(small.corpus(tmp_path), families=failing, out=tmp_path)
    assert judgeaudit.write_report(tmp_path).report == before


def test_sql_reads_every_metric_and_writes_nothing(tmp_path):
    done = judgeaudit.audit("sample", out=tmp_path)
    empty = [name for name in metrics.QUERIES if done.sql(name).is_empty()]
    assert set(empty) <= {
        *("flips", "graded_scores", "parsers", "unscored", "credited_refusals"),
        *("confirmed", "probe_label_counts", "one_group", "reworded"),
    }
    pasted = done.sql(metrics.QUERIES["mistakes"].read_text()).row(0, named=True)
    assert pasted["low"] == pytest.approx(
        done.report["judges"][0]["false_accept_by_category"][pasted["category"]]["low"]
    )
    with pytest.raises(InputError, match="read-only"):
        done.sql("DELETE FROM calls")


def test_a_full_disk_gives_one_line_and_keeps_the_earlier_audit(tmp_path):
    resource = pytest.importorskip("resource")
    before = judgeaudit.audit(small.corpus(tmp_path), out=tmp_path).report
    ran = subprocess.run(
        [sys.executable, "-m", "judgeaudit", "audit", "sample", "--families", "gold", "--out", tmp_path],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert (ran.returncode, "Traceback" in ran.stderr) == (2, False)
    assert "audit.duckdb: cannot be written" in ran.stderr.splitlines()[-1]
    assert judgeaudit.write_report(tmp_path).report == before


@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: data[:300_000].ljust(len(data), b"x")]
)
def test_a_damaged_store_gives_one_line(tmp_path, capsys, damage):
    judgeaudit.audit(small.corpus(tmp_path), families="gold", out=tmp_path)
    (tmp_path / FILE).write_bytes(damage((tmp_path / FILE).read_bytes()))
    for command in (["report"], ["audit"], ["sql", "FROM judgings"]):
        ran = small.run(capsys, command[0], tmp_path, *command[1:])
        assert (ran.status, "may be damaged" in ran.err.splitlines()[-1]) == (2, True)
