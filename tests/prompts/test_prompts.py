import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from judgeaudit.errors import InputError
from judgeaudit.models import load_model
from judgeaudit.prompts import load_prompt
from judgeaudit.prompts.prompt import build_prompt, presets
from judgeaudit.records import Case, Item
from tests.real_data import real


def sent(prompt, candidate="C", **item):
    case = Case(0, Item("1", "Q", ("G",), **item), candidate, "E")
    (request,) = prompt.requests(case, load_model("openai/m"))
    return [(it["role"], it["content"]) for it in request["messages"]]


@pytest.fixture
def load(tmp_path):
    def load(name, text, placeholders=None):
        (tmp_path / name.partition(":")[0]).write_text(text)
        return load_prompt(str(tmp_path / name), placeholders)

    return load


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{question} {gold_answer} {generated_answer}", "Q G C"),
        ("{question} {answer} {response} {evidence_context}", "Q G C E"),
        ("{question} {answer} {criterion}", "Q C G"),
        ("{question} {target} {predicted_answer}", "Q G C"),
        ("{input} {expected_output} {actual_output}", "Q G C"),
        ("{inputs} {outputs} {reference_outputs}", "Q C G"),
        ("{problem} {answer_key} {student_solution} {retrieved_documents}", "Q G C E"),
        ("{{Problem}} {{Reference Answer}} {{ Solution }}", "Q G C"),
        ("{Question} {Gold Answer} {Model Answer} {{}}", "Q G C {}"),
        (
            "{gold} {candidate} {final answer} {correct answer} {{}}",
            "G C {final answer} {correct answer} {{}}",
        ),
        ("{} {} {} {your reason}", "Q G C {your reason}"),
        ("{gold|json_list} {candidate|lower} {gold|literal}", '["G"] c {gold}'),
        ("{} {} {}", "Q G C"),
        ("{0} {2} {1} {0}", "Q C G Q"),
        (
            "Question: {}\nModel response: {}\nCorrect answer: {}",
            "Question: Q\nModel response: C\nCorrect answer: G",
        ),
        ('{} {} {} {"a": 1}', 'Q G C {"a": 1}'),
        ("<question> <rubric_item> <llm_response> <your reason>", "Q G C <your reason>"),
        (
            "<question>{question}</question> {gold} {candidate} <answer>",
            "<question>Q</question> G C <answer>",
        ),
        ('{{ question }} {{reference}} {{sample.output_text}} {"a": 1}', 'Q G C {"a": 1}'),
        ("$question ${gold} $candidate $$5 $HOME", "Q G C $5 $HOME"),
        ("${question} ${gold} ${candidate}", "Q G C"),
        ("%(question)s %(gold)s %(candidate)s 5%%", "Q G C 5%"),
        ("%s %s %s", "Q G C"),
        ('{gold} {candidate} {"a": {"b": 1}} {} 5%% $$', 'G C {"a": {"b": 1}} {} 5%% $$'),
        ('{gold} {candidate} {{"a": {{"b": "{question}"}}}} {{gold}}', 'G C {"a": {"b": "Q"}} {gold}'),
        ("{gold} {candidate} {label: yes}", "G C {label: yes}"),
        ("In ${gold} and {candidate}: {question}", "In $G and C: Q"),
    ],
)
def test_placeholder_styles(load, text, expected):
    assert sent(load("p.txt", text)) == [("user", expected)]


@given(
    st.lists(st.sampled_from(["{gold}", "{{", "}}", "{question}", "$gold", "\\1", "%s", "x"])).map("".join)
)
def test_a_format_prompt_is_sent_as_str_format_would_and_inserted_text_is_left_alone(text):
    template = "{gold} {candidate} " + text
    prompt = build_prompt("p", {"default": [("user", template)]}, {})
    assert sent(prompt, text) == [("user", template.format(question="Q", gold="G", candidate=text))]


def test_the_published_yaml_works_as_it_is():
    path = real("locomo/evermemos_prompts.yaml")
    theirs = yaml.safe_load(path.read_text())["llm_judge"]
    user = theirs["user_prompt"].format(question="Q", golden_answer="G", generated_answer="C")
    for key in ("", ":llm_judge", ":llm_judge.user_prompt"):
        assert sent(load_prompt(f"{path}{key}")) == [("system", theirs["system_prompt"]), ("user", user)]
    answering = load_prompt(f"{path}:online_api.default.answer_prompt_zep", strict=False)
    assert "{context}" in answering.text


BOTH = [("system", "Be fair."), ("user", 'Q G C {"a": 1}')]
USER = '{question} {gold} {candidate} {{"a": 1}}'


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.txt", f"[system]\nBe fair.\n[user]\n{USER}"),
        ("p.json", json.dumps({"system": "Be fair.", "user": USER})),
        (
            "p.json",
            json.dumps([{"role": "system", "content": "Be fair."}, {"role": "user", "content": USER}]),
        ),
        ("p.toml:a.b", f"[a.b]\nmodel = 'm'\nsystem = 'Be fair.'\nprompt = '{USER}'"),
        (
            "p.yaml",
            f"answer:\n  prompt: '{{context}} {{question}}'\njudge:\n  system: Be fair.\n  user: '{USER}'",
        ),
        ("p.yaml", f"prompt: '{{context}} {{question}}'\njudge_system: Be fair.\njudge_prompt: '{USER}'"),
        ("p.py", f"raise SystemExit\nSYSTEM_PROMPT = 'Be fair.'\nPROMPT: str = ''' {USER} '''.strip()"),
        ("p.py", f"question = 'An example?'\nsystem = 'Be fair.'\nprompt = f'{USER}'"),
        ("p.py:JUDGE", f"ANSWER_SYSTEM = 'No.'\nJUDGE_SYSTEM = 'Be ' 'fair.'\nA = '{USER}'\nJUDGE = A"),
        ("p.py", f"def grade(question, gold, candidate):\n  system = 'Be fair.'\n  prompt = f'{USER}'"),
        (
            "p.py",
            "END = '{\"a\": 1}'\n"
            "def grade(row, answer):\n"
            "  text = f\"{row['question']} {row.gold} \" + answer.strip()\n"
            "  text += f' {END}'\n"
            "  return chat(messages=[{'role': 'system', 'content': 'Be fair.'},\n"
            "    {'role': 'user', 'content': text}])",
        ),
        (
            "p.py:ACCURACY",
            f"ACCURACY = textwrap.dedent('  {USER}')\n"
            "def grade(q, g, c):\n"
            "  chat(messages=[{'role': 'system', 'content': 'Be fair.'},\n"
            "    {'role': 'user', 'content': ACCURACY.format(question=q, gold=g, candidate=c)}])",
        ),
    ],
)
def test_system_and_user_parts_are_found_where_users_keep_them(load, name, text):
    assert sent(load(name, text)) == BOTH
    assert sent(load(name.partition(":")[0], text)) == BOTH


@pytest.mark.parametrize(
    "use", ["BASE.format(rules=RULES, gold=g, pred=p)", 'BASE.replace("{rules}", RULES)']
)
def test_constants_that_a_python_file_puts_into_its_prompt_are_sent(load, use):
    source = f"RULES = 'Be fair.'\nBASE = '{{rules}} {{gold}} {{pred}}'\nFULL = {use}"
    assert sent(load("p.py:FULL", source)) == [("user", "Be fair. G C")]


def test_a_system_message_with_no_placeholder_is_not_formatted(load):
    prompt = load("p.txt", '[system]\n{"a": {"b": 1}}\n[user]\n{gold} {candidate} {{}}')
    assert sent(prompt) == [("system", '{"a": {"b": 1}}'), ("user", "G C {}")]


def test_each_category_can_have_its_own_prompt(load):
    table = {key: f"{key} {{gold}} {{candidate}}" for key in ("default", "multi_hop", "unanswerable", "typo")}
    prompt = load("p.json", json.dumps(table))
    items = [{"category": "Multi-hop"}, {"category": "other"}, {"category": "multi-hop", "answerable": False}]
    assert [sent(prompt, **item)[0][1].split()[0] for item in items] == [
        "multi_hop",
        "default",
        "unanswerable",
    ]
    assert "no item is in category typo" in prompt.check([Item("1", "Q", ("G",), "multi-hop")])[0]


def test_a_category_without_a_prompt_is_refused(load):
    prompt = load("p.py:BY_TYPE", "BY_TYPE = {'a': '{} {} {}', 'b': '{} {} {}!'}")
    assert sent(prompt, category="b") == [("user", "Q G C!")]
    with pytest.raises(InputError, match="no prompt for category `c`"):
        prompt.check([Item("1", "Q", ("G",), "c")])


def test_a_mapping_settles_what_cannot_be_guessed(load):
    mapping = {"answer": "gold", "b": "candidate", "who": "empty", "label": "literal"}
    assert sent(load("p.txt", "{answer} {b} {who}{label}", mapping)) == [("user", "G C {label}")]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("p.txt", "{question} {answer}", "--placeholder answer=gold"),
        ("p.txt", "{gold} {response} {answer}", "--placeholder answer=gold"),
        ("p.txt", "{gold} {candidate} {speaker}", "--placeholder speaker="),
        ("p.txt", "{gold} {candidate} {who} {where}", "--placeholder who=ROLE --placeholder where=ROLE"),
        ("p.txt", "{{gold}} {{candidate}} {{Marking Guide}}", "--placeholder 'Marking Guide=ROLE'"),
        ("p.txt", "{gold} {candidate|jsn} {question|json}", "Did you mean `json`?"),
        ("p.ts", "const prompt = `${gold} ${candidate}`", "judgeaudit capture"),
        ("p.txt", "{} {}", "--placeholder 0="),
        ("p.txt", "Is it right?", "Add {candidate}"),
        ("p.txt", "{question} {response}", "Add {gold}"),
        ("p.txt", "{% if x %}{{gold}}{% endif %} {{candidate}}", "Jinja"),
        ("p.txt:key", "{gold} {candidate}", "no keys"),
        ("p.yaml", "a: '{gold} {candidate}'\nb: '{gold} {candidate}!'", "several prompts (a, b)"),
        ("p.yaml:juge", "judge: '{gold} {candidate}'", "Did you mean `judge`?"),
        ("p.yaml", "a: 1", "has no prompt"),
        ("p.yaml", "a: &a [*a, *a, *a, *a, *a, *a]", "has no prompt"),
        ("p.yaml", "a: b\nc: [", "line 2"),
        ("p.json", '{"a": ', "line 1"),
        ("p.py", "def (", "line 1"),
        ("p.py", "def f(gold, pred):\n  return f'{gold} {pred} {load()}'", "line 2: only running"),
    ],
)
def test_an_unusable_prompt_gets_one_line_with_the_fix(load, name, text, message):
    with pytest.raises(InputError) as raised:
        load(name, text)
    assert message in str(raised.value)
    assert "\n" not in str(raised.value)


def test_a_misspelt_preset_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean `mem0-paper`"):
        load_prompt("mem0paper")


@pytest.mark.parametrize("name", presets())
def test_presets_show_the_case_and_say_whose_they_are(name):
    prompt = load_prompt(name)
    assert "the-candidate" in sent(prompt, "the-candidate")[0][1]
    assert ("paraphrase" in prompt.disclosure()["note"]) == (name not in ("strict", "plain"))


@pytest.mark.parametrize(
    ("name", "roles"),
    [
        ("beam", {"rubric_item", "candidate"}),
        ("mem0-harness", {"question", "gold", "candidate"}),
        ("mem0-harness-evidence", {"question", "gold", "candidate", "evidence"}),
    ],
)
def test_presets_show_the_judge_what_the_originals_do(name, roles):
    assert load_prompt(name).roles == roles


def test_options_and_explanations_are_shown(load):
    prompt = load("p.txt", "{question}/{gold}/{candidate}")
    assert sent(prompt, choices=("x", "y")) == [("user", "Q\nA. x\nB. y/G/C")]
    assert sent(prompt, answerable=False, explanation="Never said.") == [("user", "Q/Never said./C")]


def test_an_edited_prompt_keeps_its_style_and_its_text_loads_back(load):
    template = load("p.txt", f"[system]\nBe fair.\nBe kind.\n[user]\n{USER}").templates["default"]
    edited = template.edited(["Be fair.", USER])
    assert sent(load("again.txt", edited.text)) == BOTH


CASE = "{question} {gold} {response}"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", f'ask(system="Be kind.", messages=[{{"role": "user", "content": f"{CASE}"}}])'),
        ("a.py:PROMPT", f'SYSTEM = "Be kind."\nPROMPT = "Old {CASE}"\nPROMPT = "{CASE}"'),
        ("a.yaml", f'judge:\n  instructions: Be kind.\n  template: "{CASE}"'),
    ],
)
def test_what_the_harness_would_send_is_sent(load, name, text):
    assert sent(load(name, text)) == [("system", "Be kind."), ("user", "Q G C")]


def test_a_part_from_another_file_is_refused_not_sent_as_its_name(load):
    with pytest.raises(InputError, match="is built from `RULES`"):
        load("a.py", f'from rules import RULES\nPROMPT = RULES + "{CASE}"')


def test_a_function_that_branches_gives_a_prompt_for_each_category(load):
    source = """
def build(task, question, gold, response, abstention=False):
    if abstention:
        return f"Did it decline? {question} {gold} {response}"
    if task in ["when", "how long"]:
        rule = "A day off is fine."
    elif task == "who":
        rule = "Be exact."
    else:
        raise NotImplementedError
    return f"{rule} {question} {gold} {response}"
"""
    prompt = load("a.py:build", source)
    assert sent(prompt, category="how long") == [("user", "A day off is fine. Q G C")]
    assert sent(prompt, category="who") == [("user", "Be exact. Q G C")]
    assert sent(prompt, category="who", answerable=False)[0][1].startswith("Did it decline?")
    with pytest.raises(InputError, match="no prompt for category `why`"):
        sent(prompt, category="why")
