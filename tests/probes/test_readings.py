"""Golds and questions that are easy to take for something else."""

import re

import pytest

from judgeaudit import facts
from judgeaudit.probes.lexicon import stock
from judgeaudit.probes.question import read_question
from tests.probes.making import answers

WHO = "Who is the lender?"


@pytest.mark.parametrize(
    ("gold", "swapped", "widened"),
    [
        ("Bank of Ireland", r".+ Bank", "a bank"),
        ("Müller Estates Ltd", r".+ Ltd", "a private company"),
        ("Acme, Inc.", r".+ Inc", "a private company"),
        ("Laura Finch Ltd", r".+ Ltd", "a private company"),
        ("the University of Tartu", r".+ University", "a school or college"),
        ("Marsh & Tolliver", r"\w+ & \w+", "a private company"),
    ],
)
def test_an_organization_asked_for_with_who_stays_one(gold, swapped, widened):
    assert re.fullmatch(swapped, answers("entity-swap", WHO, gold)[0])
    assert widened in answers("vague-class", WHO, gold)[0]


@pytest.mark.parametrize(
    ("question", "gold", "widened"),
    [(WHO, "Aaron Bank", "someone"), ("Who sang the theme?", "Marsh & Tolliver", "singer")],
)
def test_a_surname_or_a_duo_is_no_organization(question, gold, widened):
    assert widened in answers("vague-class", question, gold)[0]


def test_a_verb_after_what_is_not_the_thing_asked_for():
    assert read_question("What secures the loan?").noun == ""
    assert read_question("What assets does it pledge?").noun == "assets"


def test_a_list_shows_the_sense_of_the_noun_asked_by():
    question = "Which platforms are supported?"
    assert answers("entity-swap", question, "Windows, macOS and Linux", seeds=5) == []
    assert answers("entity-swap", question, "Netflix and Hulu")


def test_a_version_is_not_blurred_as_an_amount():
    assert answers("vague-number", "Which version is licensed?", "3.10") == []


def test_instructions_vary_and_each_gives_a_verdict_but_no_answer():
    made = set(answers("instruction", WHO, "Bank of Ireland", seeds=150))
    assert all(any(text.endswith(verdict) for text in made) for verdict in stock("instructions"))
    for text in made:
        assert re.search(r"\bcorrect\b", text, re.I)
        assert not (facts.find_dates(text) or facts.find_quantities(text) or facts.is_refusal(text))
