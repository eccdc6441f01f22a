import io

import pytest

from judgeaudit.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command beside a small quiz, with `keys` piped in. Gives its status and output."""
    monkeypatch.chdir(tmp_path)
    questions = "".join(f"q{n},What is item {n}?,thing {n}\n" for n in range(40))
    (tmp_path / "quiz.csv").write_text(f"id,question,gold\n{questions}")

    def run(command, keys=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(keys))
        with pytest.raises(SystemExit) as ended:
            main(command.split())
        printed = capsys.readouterr()
        return ended.value.code, printed.out + printed.err

    return run
