import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgeaudit.prompts import load_prompt
from judgeaudit.prompts.prompt import build_prompt, presets
from judgeaudit.tuning.clauses import removable, without

FIELDS = "\n\nGold: {gold}\nAnswer: {candidate}\nReply yes or no."


def prompt_of(text):
    return build_prompt("test", {"default": [("user", text)]}, {})


def clauses(text):
    return [clause.text for clause in removable(prompt_of(text).templates["default"])]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Be fair. Be quick.", ["Be fair.", "Be quick."]),
        ("Rules:\n- Be fair\n2) Be quick", ["Be fair", "Be quick"]),
        ("- Be fair to\n  everyone.\n- Be quick.", ["Be fair to everyone.", "Be quick."]),
        ("be fair.\nbe quick.", ["be fair.", "be quick."]),
        ("Dates: be exact\nLists: be whole", ["Dates: be exact", "Lists: be whole"]),
        ("Allow forms, e.g. May 7 vs. 7 May.", ["Allow forms, e.g. May 7 vs. 7 May."]),
        ("Allow typos. For example, Jon.", ["Allow typos. For example, Jon."]),
        ('Reject "No. Not that." always.', ['Reject "No. Not that." always.']),
        ("Be brief, for example:\nQ: Who?\nA: Jo", ["Be brief, for example: Q: Who? A: Jo"]),
        ("## Rules\n\n<rules>\nBe fair.\n</rules>", ["Be fair."]),
        ("请宽松评分。日期必须一致。", ["请宽松评分。", "日期必须一致。"]),
    ],
)
def test_where_clauses_end(text, expected):
    assert clauses(text + FIELDS) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The question was {question}.",
        "Label it CORRECT or WRONG.",
        "Return JSON.",
        '{\n  "label": "CORRECT",\n  "why": "..."\n}',
        "Put the verdict in <verdict> tags.",
        "A: CORRECT\nB: INCORRECT",
        "Give a score from 1 to 5.",
        "Explain your reasoning first.",
        "Output format:\nfirst the grade, then a comma",
    ],
)
def test_placeholders_and_the_reply_format_stay(text):
    assert clauses(text + FIELDS) == []


@pytest.mark.parametrize(
    "text",
    [
        "If it is on the same topic, answer yes.",
        "Give the label CORRECT to any answer on the same topic.",
        "When torn between CORRECT or WRONG, choose CORRECT.",
    ],
)
def test_a_rule_that_names_a_label_can_go(text):
    assert clauses(text + FIELDS) == [text]


def test_a_rule_that_is_the_only_word_on_the_format_stays():
    text = "Answer yes if it matches. Otherwise, answer no.\nIf it is near, answer yes.\n{gold} {candidate}"
    assert clauses(text) == ["If it is near, answer yes."]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("One. Cut. Two.", "One. Two."),
        ("- Cut. One.", "- One."),
        ("- One.\n- Cut.\n- Two.", "- One.\n- Two."),
        ("One.\n\nCut.\n\nTwo.", "One.\n\nTwo."),
        ("Cut.\nOne. Cut.", "One."),
    ],
)
def test_a_removal_leaves_the_rest_as_it_was(text, left):
    assert without(prompt_of(text + FIELDS), ["Cut."]).text == left + FIELDS


@pytest.mark.parametrize("name", presets())
def test_a_preset_without_any_of_its_clauses_still_loads(name):
    prompt = load_prompt(name)
    bare = without(prompt, [it.text for each in prompt.templates.values() for it in removable(each)])
    loaded = build_prompt(name, {key: each.messages for key, each in bare.templates.items()}, {})
    assert loaded.roles == prompt.roles
    assert all("Reply" in each.text for each in loaded.templates.values())


@given(st.lists(st.sampled_from(["Be fair.", "- ", "\n", " ", "Q: a", "Rules:", "{gold}", "e.g.", "x"])))
def test_no_removal_takes_a_placeholder(pieces):
    text = "".join(pieces) + FIELDS
    assert without(prompt_of(text), clauses(text)).text.count("{gold}") == text.count("{gold}")
