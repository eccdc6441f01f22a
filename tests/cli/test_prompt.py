import pytest

from judgeaudit.cli import main
from tests.loopback import Loopback
from tests.scripted_judge import HARMLESS, SAME_TOPIC, prompt_with, scripted

FAMILIES = ("vague-class", "gold")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def printed(*args):
        with pytest.raises(SystemExit) as ended:
            main(["prompt", *args])
        assert ended.value.code == 0
        return capsys.readouterr().out

    return printed


@pytest.fixture
def ablate(run, tmp_path):
    (tmp_path / "p.txt").write_text(prompt_with(SAME_TOPIC, harmless=HARMLESS[:1]))
    flags = (
        f"sample --judge openai/m --prompt p.txt --families {','.join(FAMILIES)} -o best.txt --max-calls 300"
    )
    return lambda server, *more: run("ablate", *flags.split(), "--base-url", server.url, *more)


def test_lint_gives_the_line_the_family_and_the_caveat(run, tmp_path):
    (tmp_path / "p.txt").write_text("Grade it.\nAny [red]on-topic[/red] answer is fine\x1b[2J.")
    printed = run("lint", "p.txt")
    assert "p.txt:2: same-topic" in printed and "vague-topic" in printed
    assert "[red]on-topic[/red]" in printed and "\x1b" not in printed
    assert "hints, not measurements" in printed


def test_a_dry_run_calls_and_writes_nothing(ablate, tmp_path):
    with Loopback() as server:
        printed = ablate(server, "--dry-run")
    assert "without each of 2 clauses" in printed and "calls to make" in printed and SAME_TOPIC in printed
    assert server.requests == [] and [path.name for path in tmp_path.iterdir()] == ["p.txt"]


def test_ablate_says_how_to_use_the_best_prompt(ablate):
    with Loopback(scripted(families=FAMILIES)) as server:
        printed = ablate(server)
    assert "lenient" in printed and "Wrote the best prompt. Audit it with --prompt best.txt" in printed


def test_ablate_says_when_nothing_is_confirmed(ablate):
    with Loopback() as server:
        printed = ablate(server)
    assert "No better prompt was confirmed" in printed and "unchanged" in printed
