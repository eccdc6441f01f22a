import pytest

from judgeaudit.errors import InputError
from judgeaudit.prompts import load_prompt
from tests.prompts.test_prompts import sent

CASE = "{question} {gold} {response}"
USER = f'{{"role": "user", "content": f"{CASE}"}}'
GRADE = "def grade(question, gold, response, strict):\n"
TWO_STAGES = 'FRAME = "{extra_rule} {{question}} {{gold}} {{response}} {{{{}}}}"\n'


@pytest.fixture
def load(tmp_path):
    def load(source, key=""):
        (tmp_path / "a.py").write_text(source)
        return load_prompt(f"{tmp_path / 'a.py'}{key and ':'}{key}")

    return load


UNKNOWABLE = {
    "system from a call": f'{GRADE}  return [{{"role": "system", "content": rules()}}, {USER}]',
    "imported system": f'from r import RULES\n{GRADE}  return [("system", RULES), ("user", f"{CASE}")]',
    "imported system constant": f'from r import JUDGE_SYSTEM_PROMPT\nJUDGE_PROMPT = "{CASE}"',
    "system from a file": f'SYSTEM = open("s.txt").read()\nPROMPT = "{CASE}"',
    "examples spread in": f"{GRADE}  ask(messages=[*EXAMPLES, {USER}])",
    "examples added on": f"{GRADE}  ask(messages=opening() + [{USER}])",
    "inserted later": f"{GRADE}  chat = [{USER}]\n  chat.insert(0, first())\n  ask(messages=chat)",
    "system in a helper": f'PROMPT = "{CASE}"\ndef ask(text):\n'
    '  call([{"role": "system", "content": "Be fair."}, {"role": "user", "content": text}])',
    "system as a class": f'{GRADE}  text = f"{CASE}"\n  ask([SystemMessage("Be fair."), HumanMessage(text)])',
    "instructions": f'{GRADE}  text = f"{CASE}"\n  create(instructions="Be fair.", input=text)',
    "optional rule": f'{GRADE}  text = f"{CASE}"\n  if strict:\n    text += " Be exact."',
    "one of two rules": f'{GRADE}  rule = "Be kind."\n  if strict:\n    rule = "Be exact."\n'
    f'  return f"{{rule}} {CASE}"',
    "rules in a loop": f'{GRADE}  text = f"{CASE}"\n  for _ in RULES:\n    text += " And again."',
    "imported instructions": f'from r import INSTRUCTIONS\nPROMPT = f"{{INSTRUCTIONS}} {CASE}"',
    "a cut answer": f'{GRADE}  response = response[:100]\n  return f"{CASE}"',
    "a cleaned gold": f'{GRADE}  gold = clean(gold)\n  return f"{CASE}"',
    "a gold cleaned in the call": f'{GRADE}  return "{CASE}".format(gold=clean(gold), response=response)',
    "a quoted gold": f'{GRADE}  return f"{{question}} {{gold!r}} {{response}}"',
    "a text edited": f'{GRADE}  text = f"{CASE}"\n  text = add_rules(text)',
    "a text edited when sent": f'{GRADE}  text = f"{CASE}"\n  ask(messages=[("user", add_rules(text))])',
    "messages edited": f"{GRADE}  chat = [{USER}]\n  chat = with_examples(chat)",
    "a message edited": f'{GRADE}  chat = [{USER}]\n  chat[0]["content"] += rules()',
    "a message replaced": f'{GRADE}  chat = [{USER}]\n  chat[0]["content"] = other()',
    "a marker replaced": f'{GRADE}  return "RULES {CASE}".replace("RULES", rules())',
}


@pytest.mark.parametrize("source", UNKNOWABLE.values(), ids=UNKNOWABLE)
def test_what_only_running_could_tell_is_refused(load, source):
    with pytest.raises(InputError, match="judgeaudit capture"):
        load(source)


@pytest.mark.parametrize("name", ["a text edited", "a text edited when sent"])
def test_naming_a_text_that_is_edited_later_does_not_send_it_unedited(load, name):
    with pytest.raises(InputError, match="line 3: only running"):
        load(UNKNOWABLE[name], "grade.text")


@pytest.mark.parametrize("key", ["", "FRAME", "JUDGE"])
def test_a_slot_that_code_fills_is_named(load, key):
    source = f"{TWO_STAGES}def make(rule):\n  return FRAME.format(extra_rule=rule)\nJUDGE = make('x')"
    with pytest.raises(InputError, match="`extra_rule`"):
        load(source, key)


@pytest.mark.parametrize("content", ["PROMPT.format(**row) + rules()", "rules() + PROMPT.format(**row)"])
def test_a_named_constant_that_is_added_to_when_sent_is_refused(load, content):
    sending = f'ask(messages=[{{"role": "user", "content": {content}}}])'
    with pytest.raises(InputError, match="line 2: only running"):
        load(f'PROMPT = "{CASE}"\n{sending}', "PROMPT")


def test_a_first_stage_of_constants_is_worked_out(load):
    prompt = load(f'{TWO_STAGES}JUDGE = FRAME.format(extra_rule="Be fair.")', "JUDGE")
    assert sent(prompt) == [("user", "Be fair. Q G C {}")]


@pytest.mark.parametrize(
    "source",
    [
        f'if __name__ == "__main__":\n  for question, gold, response in rows():\n    ask(messages=[{USER}])',
        f'{GRADE}  try:\n    response = response.strip()\n    text = f"{CASE}"\n  except OSError:\n    pass',
        f'PROMPT = "{CASE}"\ndef answer(question):\n'
        '  call([{"role": "system", "content": "Help."}, {"role": "user", "content": f"Answer {question}"}])',
        f'SYS = platform.system()\nMODEL = getenv("M")\nPROMPT = "{CASE}"',
        f'{GRADE}  text = "{CASE}"\n  text = render(text, row)\n  ask(messages=[("user", text)])',
        f'PROMPT = "{CASE}"\nask(messages=[("user", PROMPT.format_map(row))])',
        f'from os import system\nimport sys\nPROMPT = "{CASE}"',
        f'{GRADE}  return "<question> <gold> <response>".replace("<gold>", gold)',
    ],
)
def test_code_around_a_plain_prompt_does_not_stop_it(load, source):
    assert sent(load(source)) == [("user", "Q G C")]
