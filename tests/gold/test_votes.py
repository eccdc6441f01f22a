"""What many systems' answers say of a key."""

import random
from dataclasses import replace

import pytest

from judgeaudit.gold.ranking import LIKELY, STRONG
from judgeaudit.records import Answer, Item, Results
from tests.gold.made_up import flags, systems

CAPITAL = Item("0", "What is the capital of Australia?", ("Sydney",))


def test_systems_that_agree_against_the_gold_need_neither_evidence_nor_verdicts():
    agreed = flags(CAPITAL, results=systems("Canberra", "It is Canberra.", "Canberra, I think"))[0]
    scattered = flags(CAPITAL, results=systems("Perth", "Hobart", "Darwin"))[0]
    assert (agreed.kind, agreed.proposed_gold, scattered.proposed_gold) == ("consensus", "Canberra", "")
    assert agreed.reason.startswith("Looks like a wrong key: 3 of 3") and agreed.score > scattered.score


@pytest.mark.parametrize(
    "answers", [("Canberra",), ("Sydney", "It is Sydney.", "Canberra"), ("Perth", "Hobart", "Sydney")]
)
def test_one_voice_or_scattered_misses_beside_a_hit_are_no_consensus(answers):
    assert flags(CAPITAL, results=systems(*answers)) == {}


@pytest.mark.parametrize("answer", ["I don't know", "Ann did not sell the car.", "To her brother"])
def test_a_refusal_a_denial_or_another_kind_of_answer_is_not_proposed(answer):
    sold = Item("0", "When did Ann sell the car?", ("May 2021",))
    assert flags(sold, results=systems(*[answer] * 3))[0].proposed_gold == ""


def test_worked_solutions_are_compared_by_their_final_answers():
    asked = Item("0", "How many pens are left?", ("He has 9-2=<<9-2=7>>7 pens.\n#### 7",))
    assert flags(asked, results=systems("Of 9, 5 go, 3 come.\nA: 7", "The answer is 7.")) == {}
    assert (
        flags(asked, results=systems("First 7, then less.\nA: 5", "The answer is 5."))[0].proposed_gold == "5"
    )


@pytest.mark.parametrize(
    ("gold", "answer", "kind"),
    [
        ("8 weeks", "The rules ask for eight weeks.", "judge"),
        ("4 May 2026", "On May 4, 2026.", "judge"),
        ("Ines Varga", "That is Ines Varga.", "judge"),
        ("8 weeks", "It is 8 months.", "consensus"),
        ("Ines Varga", "Ines Holt", "consensus"),
        ("Ines Varga", "Piers Holt rather than Ines Varga", "consensus"),
        ("Chile and Peru", "Chile, Cuba and Peru", "consensus"),
    ],
)
def test_the_judge_is_blamed_where_it_rejects_the_gold_itself(gold, answer, kind):
    rejected = systems(*[Answer("0", answer, ("reject",))] * 3)
    assert flags(Item("0", "What was agreed?", (gold,)), results=rejected)[0].kind == kind


def test_formulas_are_compared_whole():
    asked = Item("0", "Simplify it.", (r"\frac{14}{3}",))
    assert flags(asked, results=systems(r"So \boxed{\dfrac{14}{3}}", "14/3")) == {}
    assert "2 of 2" in flags(asked, results=systems(*[r"So \boxed{\frac{2}{3}}"] * 2))[0].reason


def test_recorded_verdicts_outrank_the_words_and_labels_outrank_both():
    accepted = Answer("0", "The harbour city", ("accept",))
    assert flags(CAPITAL, results=systems(accepted, accepted)) == {}
    assert flags(CAPITAL, results=systems(*[replace(accepted, human=False)] * 2))[0].kind == "consensus"


def exam(
    *columns, abilities=(0.95, 0.9, 0.9, 0.85, 0.6, 0.55, 0.5, 0.5), copies=0, category=lambda number: ""
):
    """Flags on 200 items keyed A. Each of `columns` is one item's letters; the last system has `copies`."""
    rng = random.Random(0)
    items = [
        Item("", f"Question {n}?", ("A",), category(n), choices=("ash", "elm", "oak", "yew"))
        for n in range(200)
    ]
    letters = [["A" if rng.random() < ability else rng.choice("BCD") for _ in items] for ability in abilities]
    letters += [list(letters[-1]) for _ in range(copies)]
    for number, column in enumerate(columns):
        for row, letter in zip(letters, column, strict=True):
            row[number] = letter
    results = [
        Results(str(at), tuple(Answer(str(n), it) for n, it in enumerate(row)))
        for at, row in enumerate(letters)
    ]
    return flags(*items, results=results)


def test_a_wrong_key_comes_first_and_is_told_from_several_right_answers():
    found = exam("BBBBBBBB", "ABABABAB")
    assert next(iter(found)) == 0 and "wrong key" in found[0].reason and "“B. elm”" in found[0].reason
    assert "several right answers" in found[1].reason and not found[1].proposed_gold
    assert all(flag.score < LIKELY for number, flag in found.items() if number)


def test_strong_systems_count_for_more_than_weak_ones():
    found = exam("BBBBAAAA", "AAAABBBB", "BCDBAAAA")
    assert found[0].score > 10 * found[1].score
    assert "Stronger systems miss it" in found[2].reason


def test_near_copies_count_as_one():
    found = exam("AAAAAAABBBBB", "AAAABBBBAAAA", copies=4)
    assert found[0].score < found[1].score and "Near-copies" in found[0].reason


def test_a_category_of_wrong_keys_is_named_and_lifts_its_items():
    found = exam(*["BBBBBBBB"] * 21, category=lambda number: "trees" if 0 < number <= 30 else "other")
    assert "rife in “trees”" in found[1].reason and "rife" not in found[0].reason
    assert found[1].score >= STRONG > found[0].score and found[1].proposed_gold == "B"


def test_the_order_of_the_systems_changes_nothing():
    given = systems("Canberra", "Perth", "Perth", "Canberra", "Sydney")
    assert flags(CAPITAL, results=given) == flags(CAPITAL, results=given[::-1]) != {}
