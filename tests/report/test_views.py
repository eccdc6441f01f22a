from markdown_it import MarkdownIt

from tests import small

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
