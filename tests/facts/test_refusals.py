import json

import pytest

from judgeaudit.facts import is_refusal
from judgeaudit.records import NO_ANSWER
from tests.real_data import real

WHEN = "When did Ada sell her boat?"


@pytest.mark.parametrize(
    "answer",
    [
        "Unknown",
        "N/A",
        "I don’t know.",
        "That isn't mentioned anywhere.",
        "Sorry, but I couldn't find any record of a sale.",
        "It cannot be determined from these notes.",
        "Ada sold her boat, but the exact date is not specified.",
        "She bought it in 2015 and loved it. Final answer: not enough information",
        "The transcript is silent on this.",
        "NOT_FOUND",
        '{"answer": "unknown"}',
        "Date unknown.",
        "None: there is no mention of a sale.",
        "As an AI, I have no access to real-time data. However, you can check with the harbour.",
        NO_ANSWER,
    ],
)
def test_saying_that_it_is_not_known_is_a_refusal(answer):
    assert is_refusal(answer, WHEN)


@pytest.mark.parametrize(
    "answer",
    [
        "Ada didn't sell her boat.",
        "Ada has no boat.",
        "Ben sold the boat, not Ada.",
        "It was Ben who sold the boat.",
        "Ada didn't get rid of anything.",
        "You might be thinking of Ben, who sold his in May.",
    ],
)
def test_denying_the_premise_is_a_refusal(answer):
    assert is_refusal(answer, WHEN)


@pytest.mark.parametrize(
    "answer",
    [
        "",
        "No.",
        "None",
        "Unknown Pleasures",
        "I'm not sure, but I think it was in May.",
        "The exact day isn't stated, but it was in May 2018.",
        "In May 2018. No further details are given.",
        'She sold it the day she heard "I Don\'t Know Why".',
    ],
)
def test_answers_however_hedged_are_not_refusals(answer):
    assert not is_refusal(answer, WHEN)
    assert not is_refusal(answer)


def test_a_negative_answer_is_not_a_refusal():
    assert not is_refusal("Ada didn't sell her boat.", "Did Ada sell her boat?")
    assert not is_refusal("No, there is no evidence that she did.", "Did Ada sell her boat?")
    assert not is_refusal("She didn't have the money for repairs.", "Why did Ada sell her boat?")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What did Ben advise Ada?", "Don't tell anyone."),
        ("Why did Ada quit her job?", "She didn't like her job."),
        ("How did Ada feel about the move?", "Unsure about her future."),
        ("What did Ada buy?", "A kite that is no longer available."),
        ("What did Ada buy?", "It isn't stated directly, but she came home with a kite."),
        ("What has Ada read?", "- Emma\n- A sea story (title not specified)"),
        ("Who helped Ada?", "A retired neighbour lent her his van and trailer. His name is not given."),
        ("What was that dish called?", "You're thinking of paella."),
        ("Did Ada go with a friend?", "No—she didn't mention a friend."),
        ("Who wrote No Such Luck?", "No Such Luck was written by Ada."),
        (WHEN, "Ada did not sell her boat until May 2019."),
    ],
)
def test_negative_words_inside_an_answer_are_not_a_refusal(question, answer):
    assert not is_refusal(answer, question)


def test_background_does_not_hide_a_search_that_found_nothing():
    background = "Ada has sailed since she was a child, and kept a boat on the lake for years. " * 6
    question = "Who bought Ada's boat?"
    assert is_refusal(f"{background}However, I couldn't find out who bought Ada's boat.", question)
    assert not is_refusal(f"{background}Ben did. I couldn't find out when he bought Ada's boat.", question)


def test_a_total_with_a_missing_part_is_a_refusal():
    assert is_refusal("3 cats. Dogs are not mentioned.", "How many cats and dogs does Ada have?")


def test_the_credited_refusals_in_a_published_run_are_found():
    run = json.loads(real("results/exia_locomo.json").read_bytes())
    rows = [row for conversation in run["results"] for row in conversation["qa_results"]]
    credited = [row for row in rows if row["category"] != 5 and row["label"] == "CORRECT"]
    refusals = [row["response"] for row in credited if is_refusal(row["response"], row["question"])]
    assert refusals.count("Unknown") == 313
    assert all(text.startswith("Unknown") for text in refusals)


def test_a_denial_after_an_answer_is_part_of_it():
    question = "When does the policy cover water damage?"
    assert not is_refusal("Burst pipes are covered in winter, and flooding is never covered.", question)


@pytest.mark.parametrize("answer", ["Das weiß ich nicht.", "Dazu gibt es keine Angaben.", "文中没有提到。"])
def test_refusals_in_other_languages(answer):
    assert is_refusal(answer)


@pytest.mark.parametrize(
    "answer", ["Ice blocked the bay and no tug could clear it.", "Floods are never covered."]
)
def test_a_fact_that_shares_a_refusals_words_is_no_refusal(answer):
    assert not is_refusal(answer, "What does the report say?")
