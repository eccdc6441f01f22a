import json

import pytest

from judgeaudit import InputError
from judgeaudit.commands.lint_prompt import lint_prompt
from tests.real_data import real

LENIENT = "Any answer on the same topic is fine."
FIELDS = "<gold>{gold}</gold> <answer>{candidate}</answer>"


def found(spec):
    return lint_prompt(spec).select("line", "rule").rows()


def test_the_recorded_judges_prompt():
    path = real("locomo/evermemos_prompts.yaml")
    hints = lint_prompt(path)
    assert hints.select("line", "rule", "against_line").rows() == [
        (18, "same-topic", None),
        (20, "date-tolerance", None),
        (25, "undelimited-candidate", None),
        (30, "contradictory-formats", 27),
    ]
    assert found(f"{path}:llm_judge") == found(path)
    assert found(f"{path}:online_api") == []


def test_the_presets():
    assert found("strict") == []
    assert [rule for _, rule in found("mem0-paper")] == [
        "same-topic",
        "date-tolerance",
        "undelimited-candidate",
    ]
    assert found("mem0-harness-evidence") == [
        (5, "same-topic"),
        (6, "partial-list"),
        (7, "date-tolerance"),
        (8, "duration-tolerance"),
        (11, "one-way-evidence"),
        (15, "undelimited-candidate"),
    ]


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("p.txt", f"Grade it.\r\n\r\n{LENIENT}\r\n{FIELDS}", (3, 3)),
        ("p.txt", f"[system]\nGrade it.\n[user]\n{LENIENT}\n{FIELDS}", (4, 4)),
        ("p.yaml", f"# {LENIENT}\njudge: >\n  Grade it. Any answer on the\n  same topic is fine.\n", (3, 4)),
        (
            "p.yaml",
            f"judge:\n- role: system\n  content: {LENIENT}\n- role: user\n  content: {FIELDS}",
            (3, 3),
        ),
        ("p.json", json.dumps({"a": 1, "judge": f"Café.\n{LENIENT}\n{FIELDS}"}, indent=1), (3, 3)),
        ("p.toml", f'model = "openai/m"\nprompt = """\nGrade it.\n{LENIENT}\n{FIELDS}"""', (4, 4)),
        ("p.py", 'P = (\n  "Grade it.\\n"\n  f"Any answer on the "\n  f"same topic is fine. {x}"\n)', (3, 4)),
    ],
)
def test_lines_are_the_files_own(tmp_path, name, text, lines):
    (tmp_path / name).write_bytes(text.encode())
    assert lint_prompt(tmp_path / name).select("line", "last_line").rows() == [lines]


def test_every_prompt_in_a_file_is_linted_at_its_own_lines(tmp_path):
    path = tmp_path / "p.yaml"
    judge = f"|\n  {LENIENT}\n  {FIELDS}\n"
    path.write_text(f"one: {judge}two: {judge}answer: |\n  {{context}}\n  Never say you do not know.\n")
    assert lint_prompt(path).select("key", "line", "rule").rows() == [
        ("one", 2, "same-topic"),
        ("two", 5, "same-topic"),
        ("answer", 9, "abstention-ban"),
    ]
    assert found(f"{path}:two") == [(5, "same-topic")]


def test_a_shared_system_message_is_hinted_once(tmp_path):
    path = tmp_path / "p.yaml"
    path.write_text(f"system: {LENIENT}\none: Grade {FIELDS}\ntwo: Mark {FIELDS}\n")
    assert found(path) == [(1, "same-topic")]


@pytest.mark.parametrize(
    ("text", "spec", "message"),
    [
        ("", "p.yaml", "holds no prompt"),
        ("judge: [", "p.yaml", "line 1: cannot be read"),
        (f"judge: {LENIENT}", "p.yaml:jugde", "has no key `jugde`.*judge"),
        ("", "strcit", "neither a preset nor a file.*strict"),
    ],
)
def test_bad_input(tmp_path, monkeypatch, text, spec, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "p.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        lint_prompt(spec)
