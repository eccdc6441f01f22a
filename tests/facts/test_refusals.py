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
        NO_ANSWER,
    ],
)
def test_saying_that_it_is_not_known_is_a_refusal(answer):
    assert is_refusal(answer, WHEN)


@pytest.mark.parametrize(
    "answer", ["Ada didn't sell her boat.", "Ada has no boat.", "Ben sold the boat, not Ada."]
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


def test_a_total_with_a_missing_part_is_a_refusal():
    assert is_refusal("3 cats. Dogs are not mentioned.", "How many cats and dogs does Ada have?")


def test_the_credited_refusals_in_a_published_run_are_found():
    run = json.loads(real("results/exia_locomo.json").read_bytes())
    rows = [row for conversation in run["results"] for row in conversation["qa_results"]]
    credited = [row for row in rows if row["category"] != 5 and row["label"] == "CORRECT"]
    refusals = [row["response"] for row in credited if is_refusal(row["response"], row["question"])]
    assert refusals.count("Unknown") == 313
    assert all(text.startswith("Unknown") for text in refusals)
