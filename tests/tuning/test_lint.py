import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgeaudit.probes import FAMILIES
from judgeaudit.prompts.template import parse_template
from judgeaudit.tuning.lint import lint, rules

PHRASINGS = tomllib.loads(Path(__file__).with_name("phrasings.toml").read_text("utf-8"))


def hinted(*messages):
    roles = ["system"] * (len(messages) - 1) + ["user"]
    return [hint.rule for hint in lint(parse_template(list(zip(roles, messages, strict=True)), {}))]


@pytest.mark.parametrize("hints", PHRASINGS)
def test_each_phrasing_gets_its_hints_and_no_others(hints):
    assert [text for text in PHRASINGS[hints] if set(hinted(text)) != set(hints.split())] == []


def test_every_rule_names_families_that_exist():
    known = {family.name for family in FAMILIES}
    assert all(rule["families"] and known.issuperset(rule["families"]) for rule in rules().values())


@pytest.mark.parametrize(
    "shown",
    [
        "<answer>{candidate}</answer>",
        "<answer>\n{candidate}\n</answer>",
        'Answer: "{candidate}"',
        "Answer:\n```text\n{candidate}\n```",
        "[The start of the answer]\n{candidate}\n[The end of the answer]",
        "<Reply Begin>:\n{candidate}\n<Reply End>",
        "[REPLY_START]\n{candidate}\n[REPLY_END]",
        "BEGIN ANSWER\n{candidate}\nEND ANSWER",
        "***\n[Submission]: {candidate}\n***",
        "---\nAnswer: {candidate}\n---",
    ],
)
def test_a_delimited_candidate_gets_no_hint(shown):
    assert hinted(f"Gold: {{gold}}\n{shown}\nReply yes or no.") == []


@pytest.mark.parametrize(
    "shown", ["Answer: {candidate}", "Answer:\n{candidate}", "<answer>{candidate}", "Is {candidate} right?"]
)
def test_a_bare_candidate_gets_one(shown):
    assert hinted(f"Gold: {{gold}}\n{shown}\nReply yes or no.") == ["undelimited-candidate"]


def test_a_message_of_its_own_delimits_the_candidate():
    assert hinted("The gold is {gold}.", "{candidate}") == []


def test_formats_can_clash_across_messages():
    assert hinted("Respond in JSON.", "Reply with one word.") == ["contradictory-formats"]


def test_a_worked_example_is_not_an_instruction():
    assert hinted("Question: Is any on-topic answer fine?\nGold answer: No") == []


@given(st.text())
def test_any_text_can_be_linted(text):
    assert set(hinted(text)) <= rules().keys()
