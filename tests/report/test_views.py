import re
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

import judgeaudit
from judgeaudit.report.excerpts import compared
from tests import small
from tests.loopback import Loopback

HOSTILE = "[red]<b>x</b>|*y* `z` [l](m)\x1b[2J"


def test_users_text_stays_text(tmp_path, capsys):
    rows = [
        {"id": f"q{n}", "question": f"{HOSTILE} {n}?", "gold": "a", "category": HOSTILE} for n in range(3)
    ]
    probes = small.table(
        tmp_path / "p.csv", [{"item_id": "q0", "answer": "b", "family": HOSTILE, "verdict": 1}]
    )
    ran = small.run(
        capsys, "audit", small.table(tmp_path / "c.csv", rows), "--probes", probes, "--out", tmp_path
    )
    assert "[red]<b>x</b>|*y*" in ran.out
    assert "\x1b" not in ran.out
    page = MarkdownIt().enable("table").render((tmp_path / "report.md").read_text("utf-8"))
    assert "<td>[red]&lt;b&gt;x&lt;/b&gt;|*y* `z` [l](m)\\x1b[2J</td>" in page
    assert "<b>" not in page


@pytest.fixture
def screen(monkeypatch, capsys):
    """The lines that an audit prints on a terminal of 80 columns."""

    def screen(audit, **options):
        monkeypatch.setenv("COLUMNS", "80")
        monkeypatch.setenv("FORCE_COLOR", "1")
        audit.show(**options)
        return re.sub(r"\x1b\[[\d;]*m", "", capsys.readouterr().out).splitlines()

    return screen


@pytest.mark.parametrize("name", ["sample", "crowded"])
def test_the_summary_fits_one_screen(name, request, screen):
    audit = request.getfixturevalue(name)
    stopped = replace(audit, _model=replace(audit._model, stopped="The endpoint went away. " * 20))
    for lines in (screen(stopped), screen(audit)):
        assert sum(max(1, -(-len(line) // 80)) for line in lines) <= 33
        labels = {line[:10].strip() for line in lines}
        assert labels >= {
            "Judge",
            "Key",
            "Score",
            "Worst",
            "Example",
            "Answer",
            "Warning",
            "Tested",
            "Next",
        }
    said = " ".join(" ".join(lines).split())
    assert audit.report["headlines"]["judge"]["verdict"] in said
    assert audit.report["warnings"][0][:60] in said
    assert re.search(rf"Next judgeaudit [a-z ]+ {audit.folder}", said)
    assert all(failure in said for failure in audit.failures[:1])


def test_it_shrinks_to_leave_room_for_notices(sample, screen):
    lines = screen(sample, lines=27)
    assert len(lines) <= 27
    assert {line[:10].strip() for line in lines} >= {"Judge", "Key", "Score", "Answer", "Warning", "Next"}


def test_verbose_gives_the_tables_and_ends_with_the_verdicts(sample, screen):
    lines = screen(sample, verbose=True)
    assert "Share accepted, by family" in lines
    assert any(line.startswith("Judge ") for line in lines[-34:])


def test_a_change_in_a_long_text_stays_in_sight():
    gold = "The quarter went well. " * 60 + "Revenue was 12 million. " + "Nothing else moved. " * 60
    shown_gold, answer = compared(gold, gold.replace("12 million", "12 billion"), 120)
    assert (shown_gold[1::2], answer[1::2]) == (["million"], ["billion"])
    assert answer[0].endswith("Revenue was 12 ")
    assert len("".join(answer)) <= 120
    assert compared("首都是北京。", "首都是南京。", 120)[1] == ["首都是", "南", "京。"]
    assert compared("Oslo", "somewhere cold", 120) == (["Oslo"], ["somewhere cold"])


def test_the_methods_say_only_what_this_run_did(sample, tmp_path):
    disclosed = sample.report["disclosure"]
    assert not re.search("random sample|repeat|endpoint|unscored", disclosed["methods"])
    assert (disclosed["run"]["Probes judged"], disclosed["run"]["Repeats"]) == ("all", "none")
    with Loopback(lambda request: "CORRECT") as server:
        audit = judgeaudit.audit(
            small.corpus(tmp_path),
            probes=[small.probes(tmp_path, "off", "wrong", [""] * 40)],
            judges=["openai/gpt-4o-mini"],
            prompts=["plain"],
            base_url=server.url,
            per_family=12,
            repeats=2,
            out=tmp_path,
        )
    methods = audit.report["disclosure"]["methods"]
    assert "answered by a custom OpenAI-compatible endpoint" in methods
    assert "12 of the 40 probes (a random sample of each family), up to 2 times each" in methods
    assert "127.0.0.1" not in methods
