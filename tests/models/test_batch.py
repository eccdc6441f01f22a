import json

import pytest

from judgeaudit.errors import InputError
from judgeaudit.models import Runner
from judgeaudit.models.batch import export_batch, import_batch
from judgeaudit.options import Calling
from judgeaudit.store import Store
from tests.loopback import completion, error
from tests.real_data import real

PROMPTS = [f"prompt {number}" for number in range(6)]


@pytest.fixture
def store():
    with Store.memory() as store:
        yield store


def plan(store, *specs):
    runner = Runner(store, Calling(), plan_only=True)
    return runner, [runner.asker(spec)(PROMPTS) for spec in specs or ["openai/m"]]


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def written(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_replies_come_back_in_any_order_and_shape_and_the_rest_is_exported_again(store, tmp_path):
    (path,) = export_batch(plan(store)[0], tmp_path / "in.jsonl")
    keys = [line["custom_id"] for line in lines(path)]
    output = [
        {"custom_id": keys[4], "response": None, "error": {"code": "batch_expired"}},
        {"custom_id": keys[3], "response": {"status_code": 200, "body": completion("cut", "length").body}},
        {"custom_id": keys[2], "response": {"status_code": 500, "body": error(500).body}},
        {"custom_id": keys[1], "response": completion("from vllm").body, "error": None},
        {"custom_id": keys[0], "response": {"status_code": 200, "body": completion("from openai").body}},
        {"custom_id": "another's", "response": completion("stray").body},
    ]
    summary = import_batch(store, [written(tmp_path / "out.jsonl", output)])
    assert (summary.finished, summary.failed, summary.foreign, summary.missing) == (2, 3, 1, 1)
    assert "batch_expired" in str(summary)
    assert import_batch(store, [tmp_path / "out.jsonl"]).known == len(store.rows("FROM calls")) == 5
    runner, replies = plan(store)
    assert replies == [["from openai", "from vllm", None, None, None, None]]
    assert [line["custom_id"] for line in lines(export_batch(runner, path)[0])] == keys[2:]


def test_a_batch_that_refuses_a_parameter_is_exported_again_without_it(store, tmp_path):
    def run_batch():
        (path,) = export_batch(plan(store)[0], tmp_path / "in.jsonl")
        refusal = error(400, "Unsupported value: 'temperature' does not support 0 with this model.")
        output = []
        for line in lines(path):
            response = refusal if "temperature" in line["body"] else completion("fine")
            output.append({**line, "response": {"status_code": response.status, "body": response.body}})
        return import_batch(store, [written(tmp_path / "out.jsonl", output)])

    assert "Export again" in str(run_batch())
    assert run_batch().finished == 6
    runner, replies = plan(store)
    assert (replies, runner.adapted) == ([["fine"] * 6], ["openai/m: temperature left out"])
    assert store.rows("SELECT DISTINCT json_keys(request) AS names FROM replies") == [
        {"names": ["model", "messages"]}
    ]


def test_our_lines_have_the_shape_of_a_real_batch_and_real_output_is_read(store, tmp_path):
    ours = lines(export_batch(plan(store)[0], tmp_path / "in.jsonl")[0])[0]
    theirs = lines(real("batch/openai_batch_input.jsonl"))[0]
    assert {**ours, "custom_id": "", "body": ""} == {**theirs, "custom_id": "", "body": ""}
    reply = {**lines(real("batch/openai_batch_output.jsonl"))[0], "custom_id": ours["custom_id"]}
    import_batch(store, [written(tmp_path / "out.jsonl", [reply])])
    assert plan(store)[1][0][0] == reply["response"]["body"]["choices"][0]["message"]["content"]


def test_files_are_split_by_model_count_and_size(store, tmp_path, monkeypatch):
    runner, _ = plan(store, "openai/a", "openai/b")
    monkeypatch.setattr("judgeaudit.models.batch.MAX_REQUESTS", 4)
    paths = export_batch(runner, tmp_path / "in.jsonl")
    assert [path.name for path in paths] == [f"in-{number}.jsonl" for number in (1, 2, 3, 4)]
    assert ["".join(it["body"]["model"] for it in lines(path)) for path in paths] == [
        "aaaa",
        "aa",
        "bbbb",
        "bb",
    ]
    monkeypatch.setattr("judgeaudit.models.batch.MAX_BYTES", 500)
    paths = export_batch(runner, tmp_path / "small.jsonl")
    assert max(path.stat().st_size for path in paths) <= 500
    assert sum(len(lines(path)) for path in paths) == 12


def test_the_wrong_file_is_refused_and_stores_nothing(store, tmp_path):
    (path,) = export_batch(plan(store)[0], tmp_path / "in.jsonl")
    good = json.dumps({"custom_id": lines(path)[0]["custom_id"], "response": completion("fine").body})
    for text, message in [
        (path.read_text(), "line 1: not batch output"),
        (f"{good}\n{good[:40]}", "line 2: not whole JSON"),
        ('{"custom_id": "x", "error": "y"}', "no call exported from this folder"),
    ]:
        (tmp_path / "out.jsonl").write_text(text)
        with pytest.raises(InputError, match=message):
            import_batch(store, [tmp_path / "out.jsonl"])
    assert store.rows("FROM calls") == []
