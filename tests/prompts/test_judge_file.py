import pytest

from judgeaudit.errors import InputError
from judgeaudit.judges.config import read_config

MESSAGE = '[[prompt]]\nrole = "user"\ncontent = "{gold} {candidate}"\n'


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "judge.toml").write_text(f'model = "openai/m"\n{text}')
        return read_config(str(tmp_path / "judge.toml"), {})

    return read


def test_parameters_reach_the_request_as_they_are(read):
    config = read("temperature = false\n[parameters]\nn = 2\n[json_parameters]\nstop = 'null'")
    assert config.model.settings.parameters == {"n": 2, "stop": None}
    assert read("max_tokens = 5").model.settings.parameters == {"temperature": 0, "max_tokens": 5}


def test_a_system_message_settles_what_the_source_cannot(read, tmp_path):
    (tmp_path / "a.py").write_text('from r import SYSTEM_PROMPT\nPROMPT = "{gold} {candidate}"')
    assert read('system = "Be fair."\nprompt = "a.py"').prompt.text.startswith("[system]\nBe fair.\n[user]")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('api = "respones"', '"chat" or "responses"'),
        ('[choice_scores]\nA = "high"', "must be a number"),
        ("[choice_scores]\nA = nan", "JSON cannot"),
        ("[json_parameters]\ntools = '[{'", "`tools` under .json_parameters. is not JSON"),
        ("[json_parameters]\nmessages = '[]'", "cannot go under"),
        ('prompt = ["{gold} {candidate}"]', "`role` and `content`"),
        (f'system = "Be fair."\n{MESSAGE}', "`role` and `content`"),
        (f"{MESSAGE}threshold = 5", "`threshold` is in a message"),
        (MESSAGE.replace("candidate", "response"), "Add {candidate}"),
        ('[prompts]\na = "{gold} {candidate} {x}"\nb = "{gold} {candidate} {y}"', "`x`, `y`"),
    ],
)
def test_a_mistake_is_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
