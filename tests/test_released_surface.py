"""A program written against a release keeps working. `released_surface.json` is only ever added to."""

import inspect
import json
from pathlib import Path

import pytest
from typer import Context
from typer.main import get_command

import judgeaudit
from judgeaudit import metrics, options, probes
from judgeaudit.cli import app
from judgeaudit.prompts import load_prompt
from judgeaudit.store import Store

RELEASED = json.loads(Path(__file__).with_name("released_surface.json").read_text("utf-8"))
TAKES = {
    **dict.fromkeys(("audit", "ceiling", "dry_run"), options.AUDIT),
    "check_gold": options.CHECK_GOLD,
    "export_gold": options.EXPORT_GOLD,
    "review_gold": options.QUEUE,
    "label_answers": options.LABEL,
}


@pytest.mark.parametrize(("name", "arguments"), RELEASED["arguments"].items(), ids=RELEASED["arguments"])
def test_names_and_their_arguments(name, arguments):
    assert name in judgeaudit.__all__
    if arguments:
        own = list(inspect.signature(getattr(judgeaudit, name)).parameters)
        assert own[0] == arguments.split()[0]
        assert set(arguments.split()) <= {*own, *TAKES.get(name, ()), *["progress"] * (name in TAKES)}


@pytest.mark.parametrize(("words", "flags"), RELEASED["flags"].items(), ids=RELEASED["flags"])
def test_flags(words, flags):
    command = get_command(app)
    for word in words.split():
        command = command.commands[word]
    assert set(flags.split()) <= {flag for each in command.get_params(Context(command)) for flag in each.opts}


def test_families_presets_and_metrics():
    families = RELEASED["families"].split()
    assert {family.name for family in probes.select(families)} >= set(families)
    assert all(load_prompt(name).text for name in RELEASED["presets"].split())
    assert set(RELEASED["metrics"].split()) <= set(metrics.QUERIES)


def test_views_keep_their_columns():
    with Store.memory() as store:
        for view, columns in RELEASED["views"].items():
            assert set(columns.split()) <= {row["column_name"] for row in store.rows(f"DESCRIBE {view}")}, (
                view
            )


def holds(value, path):
    if isinstance(value, list):
        return any(holds(each, path) for each in value)
    return isinstance(value, dict) and path[0] in value and (not path[1:] or holds(value[path[0]], path[1:]))


def test_the_report_keeps_its_keys(tmp_path):
    report = judgeaudit.audit("sample", claim=80, max_false_accept=0.5, out=tmp_path).report
    assert [key for key in RELEASED["report"].split() if not holds(report, key.split("."))] == []
