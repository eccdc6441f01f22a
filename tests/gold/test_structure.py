"""Faults that show without evidence: in an item's options, and in a solution's arithmetic."""

import pytest

from judgeaudit.records import Item
from tests.gold.made_up import signals

ASKED = "Which is a metal?"


@pytest.mark.parametrize(
    ("question", "key", "choices", "reason"),
    [
        (ASKED, "A", ("Tin", "Neon", "Argon"), None),
        ("Which genotype is recessive?", "B", ("Aa", "aa", "AA"), None),
        (ASKED, "C", ("Tin", "Iron", "Both A and B"), None),
        ("Which are metals? I. Tin II. Neon", "A", ("I only", "II only", "I and II"), None),
        ("Which vitamins are fat-soluble?", "A", ("Vitamins A and E", "Vitamin C"), None),
        ("Tin melts early. According to the passage, what melts early?", "A", ("Tin", "Neon"), None),
        (ASKED, "E", ("Tin", "Neon", "Argon"), "none of the 3 options"),
        (ASKED, "A", ("Tin", "Neon", "Tin "), "A and C are both “Tin”, and only one is the key"),
        (ASKED, "A", ("Tin", "Neon", "Neon"), "B and C are both"),
        (ASKED, "A", ("Tin", "", "Neon"), "B is empty"),
        (ASKED, "A", ("Tin", "Neon", "Both A and E"), "refers to “E”"),
        ("Which are metals?", "A", ("I only", "II only"), "refers to “I”"),
        ("According to the passage, what melts early?", "A", ("Tin", "Neon"), "the passage"),
    ],
)
def test_options(question, key, choices, reason):
    found = signals(Item("0", question, (key,), choices=choices))
    assert found == [] if reason is None else reason in found[0].reason


@pytest.mark.parametrize(
    ("solution", "reason"),
    [
        ("She has 4 x $1,250 = $<<4*1250=5000>>5,000.\n#### 5000", None),
        ("That is (2 + 3) * 4 = 20 in all, and 20 / 3 = 6.67, so 7 cars.\n#### 7", None),
        ("As y + 2 * 3 = 10, y is 4.\n#### 4", None),
        ("So 1 1/2 + 1 = 2.5, and 50% * 8 = 4.\n#### 4", None),
        ("Each is 1 / 4 = 0.25 dollars.\n#### 25", None),
        ("Then 5 / 0 = 1.\n#### 1", None),
        ("She has 6*7=<<6*7=48>>48 pens.\n#### 48", "6*7 = 48, but that makes 42"),
        ("She has 12 - 5 = 8 pens. The answer is 8.", "makes 7"),
        ("She has 6*7=<<6*7=42>>42 pens.\n#### 24", "ends at “42”"),
    ],
)
def test_arithmetic(solution, reason):
    found = signals(Item("0", "How many are there?", (solution,)))
    assert found == [] if reason is None else reason in found[0].reason and found[0].score >= 0.5
