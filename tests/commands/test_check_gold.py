import json

import pytest

from judgeaudit.cli import main
from judgeaudit.commands.check_gold import check_gold
from judgeaudit.errors import InputError, JudgeError
from judgeaudit.formats import read_corpus, read_corrections, read_rows, sample_files
from judgeaudit.models.batch import import_batch
from judgeaudit.store import RunFacts, Store
from tests import small
from tests.loopback import Loopback

KEY = (
    "id,question,gold,evidence\n"
    "a,How many lanes has the bridge?,six,The bridge has eight lanes.\n"
    "b,Who designed the [bold]bridge\x1b[2J?,Piers Holt,The bridge was designed by Ada Voss.\n"
    "c,What is the bridge made of?,steel,The bridge is made of steel.\n"
)
REPLY = json.dumps({"answer": "iron", "verdict": "wrong", "quote": "is made of steel", "gold": "iron"})


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "key.csv").write_text(KEY)
    (tmp_path / "model.py").write_text(
        f"def reply(prompt):\n    open('calls', 'a').write('.')\n    return {REPLY!r}\n"
    )
    return tmp_path


def test_the_samples_planted_errors_are_flagged_and_written():
    found = check_gold("sample", results=sample_files().results, output="flags.csv")
    planted = read_corrections(sample_files().corrections, read_corpus("sample"))
    assert {correction.item_id for correction in planted} <= set(found["item_id"])
    assert [row["item_id"] for row in read_rows("flags.csv")] == found["item_id"].to_list()
    assert found["score"].is_sorted(descending=True)


def test_a_sound_key_writes_the_header_alone(folder):
    (folder / "sound.csv").write_text("question,gold\nWho?,Ada\n")
    assert check_gold("sound.csv", output="flags.csv").is_empty()
    assert "item_id,score,kind,reason,proposed_gold,proposed_evidence" in (folder / "flags.csv").read_text()


def test_the_command_shows_the_top_flags_as_plain_text(capsys):
    with pytest.raises(SystemExit) as exit:
        main(["gold", "check", "key.csv", "-o", "flags.jsonl"])
    shown = capsys.readouterr()
    assert exit.value.code == 0 and "Flagged 2 of 3 items" in shown.err
    assert "the passage says “eight lanes”" in shown.out
    assert "[bold]" in shown.out and "\x1b" not in shown.out


def test_an_audit_of_another_corpus_keeps_its_flags():
    check_gold("sample", out="audit")
    with Store.open("audit") as store:
        store.facts = RunFacts(corpus_checksum=read_corpus("sample").checksum)
        flags = store.rows("SELECT * FROM flags")
    assert check_gold("key.csv", out="audit").height == 2
    with Store.open("audit") as store:
        assert flags and store.rows("SELECT * FROM flags") == flags


def test_the_verifier_stops_at_the_budget_and_repeats_no_call(folder):
    verifying = {"verifier": "python:model.py:reply", "verify_top": None, "output": "flags.csv"}
    with pytest.raises(JudgeError, match="max-calls"):
        check_gold("key.csv", max_calls=1, **verifying)
    assert len(read_rows("flags.csv")) == 2
    found = check_gold("key.csv", **verifying)
    assert (folder / "calls").read_text() == "." * 6
    assert found.filter(item_id="c").select("kind", "proposed_gold").rows() == [("verifier", "iron")]


def test_unreadable_verifier_replies_are_counted_aloud_and_retried(folder, capsys):
    with Loopback() as server:
        for _ in range(2):
            ran = small.run(
                capsys,
                "gold",
                "check",
                "key.csv",
                "--verifier",
                "openai/m",
                "--verify-all",
                "--base-url",
                server.url,
            )
            assert "3 of 3 replies for the verifier" in ran.err
    assert len(server.requests) == 6


def test_a_dry_run_calls_and_writes_nothing(folder, capsys):
    before = sorted(folder.iterdir())
    with pytest.raises(SystemExit):
        main(
            [
                "gold",
                "check",
                "key.csv",
                "-o",
                "f.csv",
                "--verifier",
                "openai/m",
                "--dry-run",
                "--price",
                "1,2",
            ]
        )
    shown = capsys.readouterr().err
    assert "2 calls to make" in shown and "two rounds" in shown and "<source>" in shown
    assert sorted(folder.iterdir()) == before


def test_the_verifiers_calls_go_out_and_back_as_a_batch(folder):
    verifying = {"verifier": "openai/m", "verify_top": None, "out": "audit"}
    body = {"choices": [{"message": {"content": REPLY}, "finish_reason": "stop"}]}
    for shows_gold in (False, True):
        check_gold("key.csv", batch="calls.jsonl", **verifying)
        calls = (folder / "calls.jsonl").read_text()
        assert ("<gold>" in calls) == shows_gold
        replies = [
            json.dumps({"custom_id": call["custom_id"], "response": {"status_code": 200, "body": body}})
            for call in map(json.loads, calls.splitlines())
        ]
        (folder / "replies.jsonl").write_text("\n".join(replies))
        with Store.open("audit") as store:
            assert import_batch(store, ["replies.jsonl"]).finished == 3
    assert "iron" in check_gold("key.csv", max_calls=0, **verifying)["proposed_gold"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"output": "key.csv"}, "already in use"),
        ({"output": "flags.doc", "verifier": "python:model.py:reply"}, "end the name in"),
        ({"batch": "calls.jsonl"}, "Add --verifier"),
        ({"verify_top": 0}, "1 or more"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(folder, arguments, message):
    with pytest.raises(InputError, match=message):
        check_gold("key.csv", **arguments)
    assert (folder / "key.csv").read_text() == KEY and not (folder / "calls").exists()


def test_a_column_that_fits_no_file_is_warned_of(capsys):
    assert "Warning" in small.run(capsys, "gold", "check", "key.csv", "--column", "verdict=mark").err
