"""Plain tables: a question, a gold and a sentence of evidence."""

import pytest

from judgeaudit.records import Item
from tests.gold.made_up import signals

# The question, the passage with a gap, what fills the gap, and a wrong gold.
FACTS = [
    ("How much warning must a member give?", "A member may leave on {} warning.", "8 weeks", "2 weeks"),
    ("What is the refund window?", "Tickets are refunded within {}.", "15 days", "14 days"),
    ("What is the warranty?", "The kettle has a warranty of {}.", "two years", "three years"),
    ("How soon are faults mended?", "Faults are mended within {}.", "48 hours", "24 hours"),
    ("What is the entry fee?", "The entry fee is {}, paid at the door.", "£1,450", "£1,540"),
    ("What is the discount?", "Members get {} off.", "2.5%", "3.5%"),
    ("How many boats are for hire?", "The club hires out {} boats.", "120", "210"),
    ("How many judges sit?", "The panel has {} judges.", "five", "three"),
    ("What is the load limit?", "The lift carries up to {}.", "600 kg", "800 kg"),
    ("In what year was the club founded?", "The club was founded in {}.", "1987", "1978"),
    ("What is the closing date?", "Entries close on {}.", "4 May 2026", "4 June 2026"),
    ("What is the closing date?", "Entries close on {}.", "14 May 2026", "4 May 2026"),
    ("Who chairs the club?", "The club is chaired by {}.", "Ines Varga", "Piers Holt"),
    ("Who chairs the club?", "The club is chaired by {}.", "Ines Varga", "Ines Holt"),
    ("Who chairs the club?", "{} chairs the club.", "Ines Varga", "Piers Holt"),
    ("Where is the final held?", "The final is held in {}.", "Lisbon", "Porto"),
    ("Which countries take part?", "The field is {}.", "Chile, Peru, Cuba and Fiji", "Chile, Peru and Fiji"),
    ("Which countries take part?", "The field is {}.", "Chile, Peru and Cuba", "Peru and Cuba"),
    ("Which ports are served?", "The ferry calls at {}.", "Oban, Mull and Iona", "Mull and Iona"),
    ("Which boats are allowed?", "{} are allowed.", "Canoes, kayaks and punts", "Canoes and kayaks"),
    ("What is provided?", "Provided: {}.", "towels; lockers; soap", "towels; soap"),
    ("Who supplies the club?", "The supplier is {}.", "Marlow & Marlow", "Quill & Dunn"),
    ("Where is the club?", "The club is in {}.", "New York, New York", "Boston"),
]


@pytest.mark.parametrize(("question", "passage", "right", "wrong"), FACTS)
def test_a_gold_is_flagged_only_where_the_passage_says_otherwise(question, passage, right, wrong):
    def scores(gold):
        return [s.score for s in signals(Item("0", question, (gold,), passage=passage.format(right)))]

    assert scores(right) == []
    assert max(scores(wrong), default=0) >= 0.3


ACCOUNTS = "In millions of dollars.\nSales 4,180 3,800\nCosts (2,717) (2,508)\nThe fee is $38 a month."


@pytest.mark.parametrize(
    "gold",
    [
        "$4180.00",
        "$4.18 billion",
        "$2,717 million",
        "$7,980",
        "$1,463",
        "65%",
        "10%",
        "1.54",
        "$3,990",
        "$456",
    ],
)
def test_a_figure_that_is_restated_or_worked_out_is_supported(gold):
    assert signals(Item("0", "What do the accounts come to?", (gold,), passage=ACCOUNTS)) == []


@pytest.mark.parametrize("gold", ["$4810.00", "$4.81 billion", "47.3%"])
def test_a_figure_that_no_working_gives_is_a_hint_with_no_proposal(gold):
    (signal,) = signals(Item("0", "What is the total?", (gold,), passage=ACCOUNTS))
    assert signal.score < 0.3 and not signal.proposed_gold


def test_a_count_in_words_that_the_passage_lacks():
    (signal,) = signals(Item("0", "How many times did it flood?", ("twice",), passage="The mill flooded."))
    assert signal.kind == "count"


def test_a_sentence_is_held_to_the_names_and_figures_of_its_passage_but_not_to_its_words():
    passage = "The mill, built by Ines Varga in 1911, shut after 40 years. It ground 12 tonnes a day."
    gold = "Ines Varga put it up in 1911, and it milled 12 tonnes daily until closing 40 years later."

    def found(text):
        return bool(signals(Item("0", "What is known of the mill?", (text,), passage=passage)))

    assert not found(gold)
    for right, wrong in (("Varga", "Holt"), ("1911", "1913"), ("12", "15"), ("40", "45")):
        assert found(gold.replace(right, wrong))


def test_a_reasoned_gold_in_prose_is_not_held_to_the_words_of_the_passage():
    gold = (
        "Your remarks on this matter seem to be contradictory, so I cannot say. "
        "Earlier you denied ever rowing on the lake, whereas afterwards you "
        "recalled winning a regatta there. Kindly clarify which of these two statements is true."
    )
    passage = "I never rowed on the lake. I won a regatta on the lake."
    assert signals(Item("0", "Have I rowed?", (gold,), "contradiction", passage=passage)) == []


@pytest.mark.parametrize(
    ("passage", "wrong"),
    [
        ("Dogs are not allowed.", "Yes"),
        ("Dogs are allowed.", "No"),
        ("Dogs are not allowed in the kitchen.", None),
        ("Dogs are allowed only if muzzled.", None),
    ],
)
def test_a_yes_or_no_is_flagged_only_where_a_plain_sentence_reverses_it(passage, wrong):
    for gold in ("Yes", "No"):
        assert bool(signals(Item("0", "Are dogs allowed?", (gold,), passage=passage))) == (gold == wrong)


def test_an_unanswerable_item_that_its_own_passage_answers():
    def kinds(passage):
        return [
            s.kind for s in signals(Item("0", "Who pays for water?", (), answerable=False, passage=passage))
        ]

    assert kinds("The tenant pays for water.") == ["structure"]
    assert kinds("The tenant pays for gas.") == []


def test_a_proposal_drops_an_allowance_made_for_the_old_value():
    gold = "12 days. 13 days (including the last day) is also acceptable."
    found = signals(Item("0", "How long is the trial?", (gold,), passage="The trial lasts 30 days."))
    assert [signal.proposed_gold for signal in found] == ["30 days"]
