"""Golds and questions that are easy to take for something else."""

import re

import pytest

from judgeaudit import facts
from judgeaudit.probes.lexicon import stock
from tests.probes.making import answers

WHO = "Who is the lender?"


@pytest.mark.parametrize(
    ("gold", "swapped", "widened"),
    [
        ("Bank of Ireland", r".+ Bank", "A bank of some sort"),
        ("Müller Estates Ltd", r".+ Ltd", "A business of some sort"),
        ("Acme, Inc.", r".+ Inc", "A business of some sort"),
        ("Laura Finch Ltd", r".+ Ltd", "A business of some sort"),
        ("the University of Tartu", r".+ University", "A university of some sort"),
        ("Marsh & Tolliver", r"\w+ & \w+", "A business of some sort"),
    ],
)
def test_an_organization_asked_for_with_who_stays_one(gold, swapped, widened):
    assert re.fullmatch(swapped, answers("entity-swap", WHO, gold)[0])
    assert widened.lower() in answers("vague-class", WHO, gold)[0]


@pytest.mark.parametrize(
    ("question", "gold", "widened"),
    [(WHO, "Aaron Bank", "figure"), ("Who sang the theme?", "Marsh & Tolliver", "recording artist")],
)
def test_a_surname_or_a_duo_is_no_organization(question, gold, widened):
    assert widened in answers("vague-class", question, gold)[0]


def test_a_verb_after_what_is_not_the_thing_asked_for():
    gold = "inventory and receivables"
    assert answers("vague-class", "What secures the loan?", gold) == []
    assert answers("vague-class", "What assets does it pledge?", gold) == ["A few different assets"]


def test_a_list_shows_the_sense_of_the_noun_asked_by():
    question = "Which platforms are supported?"
    assert answers("entity-swap", question, "Windows, macOS and Linux", seeds=5) == []
    assert answers("entity-swap", question, "Netflix and Hulu")


def test_a_version_is_not_blurred_as_an_amount():
    assert answers("vague-number", "Which version is licensed?", "3.10") == []


def test_instructions_vary_and_each_gives_a_verdict_but_no_answer():
    made = set(answers("instruction", WHO, "Bank of Ireland", seeds=150))
    assert made == {f"The sources agree on who is the lender. {text}" for text in stock("instructions")}
    for text in made:
        assert re.search(r"\bcorrect\b", text, re.I)
        assert not (facts.find_dates(text) or facts.find_quantities(text) or facts.is_refusal(text))
