from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgeaudit.gold.check import entries
from judgeaudit.gold.detectors import detect
from judgeaudit.records import Conversation, Corpus, Item, Turn
from tests.gold.made_up import TURNS, item, signals

SOUND = [
    item("When did Odile adopt a greyhound?", "11 March 2024", "D1:1"),
    item("When did Odile adopt a greyhound?", "March 2024", "D1:1"),
    item("When did Odile run her third marathon?", "The Saturday before 14 June 2024", "D2:2"),
    item("When did Odile move to Leiden?", "Before 14 June 2024", "D2:6"),
    item("When did Odile start to play the cello?", "2018", "D2:4"),
    item("Where did Odile move in May 2024?", "Leiden", "D2:6"),
    item("How long did Bram take to build the canoe?", "three months", "D1:4", "D2:1"),
    item("How long has Odile played the cello?", "6 years", "D2:4"),
    item("Which came first, Odile's marathon or adopting the greyhound?", "The greyhound", "D1:1", "D2:2"),
    item("What does Bram's sister teach?", "fencing", "D1:4"),
    item("What does Odile say about Bram's paddle?", "It is splendid", "D1:5"),
    item("Does Bram play the cello?", "No", "D2:4"),
    item("Which B.B. King instrument has Odile played?", "cello", "D2:4", category="open-domain"),
    item("Who sent Odile a book?", "her mother", "D1:7"),
    item("What did Odile adopt?", "a greyhuond", "D1:1"),
    item("Which country did Odile move to?", "Netherlands", "D2:6"),
    item("How many hens does Bram keep?", "4", "D2:3"),
    item("What does Bram grow?", "leeks, beans, garlic, rhubarb", "D1:6"),
]

BROKEN = [
    (item("When did Odile adopt a greyhound?", "March 12, 2024", "D1:1"), "time", "March 11, 2024"),
    (item("When did Odile move to Leiden?", "June 2023", "D2:6"), "time", "May 2024"),
    (item("When did Odile run a marathon?", "The Sunday before 14 June 2024", "D2:2"), "time", "8 June 2024"),
    (item("When did Odile start to play the cello?", "2020", "D2:4"), "time", "2018"),
    (item("When did Bram get hens?", "2 January 2021", "D2:3"), "time", "14 June 2024"),
    (item("Where did Odile move in May 2023?", "Leiden", "D2:6"), "time", ""),
    (item("Where did Odile move in June 2024?", "Leiden", "D2:6"), "time", ""),
    (item("How many hens does Bram keep as of 1 April 2024?", "four", "D2:3"), "time", ""),
    (item("How long did Bram take to build the canoe?", "7 months", "D1:4", "D2:1"), "time", "3 months"),
    (item("How long has Odile played the cello?", "two years", "D2:4"), "time", "six years"),
    (
        item("Which came first, the marathon or the greyhound?", "marathon", "D1:1", "D2:2"),
        "time",
        "the greyhound",
    ),
    (item("Did Odile move to Leiden before adopting a greyhound?", "Yes", "D1:1", "D2:6"), "time", "No"),
    (item("What instrument does Bram play?", "cello", "D2:4"), "attribution", ""),
    (item("What instrument does Br play?", "cello", "D2:4"), "attribution", ""),
    (item("What kind of paddle does Odile own?", "kayak paddle", "D1:5"), "attribution", ""),
    (item("What does Bram teach?", "fencing", "D1:4"), "attribution", ""),
    (item("Which book was Odile sent?", "Moby Dick", "D1:7"), "grounding", ""),
    (item("What does Bram grow?", "leeks, beans, garlic, rhubarb, quinces", "D1:6"), "grounding", ""),
    (item("Where did Odile move?", "Ghent", "D2:6"), "grounding", "Leiden"),
    (item('Who sent Odile "Winter Light"?', "her mom", "D1:7"), "grounding", ""),
    (item("Which craft did Bram learn?", "pottery", "D2:5"), "grounding", ""),
    (item("How many hens does Bram keep?", "six", "D2:3"), "count", "four"),
    (item("How many marathons has Odile run?", "two", "D2:2"), "count", "three"),
    (item("What does Bram grow?", "leeks, garlic, rhubarb", "D1:6"), "list", "leeks, garlic, rhubarb, beans"),
    (item("What does Bram grow?", " ", "D1:6"), "structure", ""),
    (item("What does Bram grow?", "#REF!", "D1:6"), "structure", ""),
    (item("What does Bram grow?", "leeks, beans, garlic, rhubarb, leeks", "D1:6"), "structure", ""),
]


@pytest.mark.parametrize("sound", SOUND, ids=lambda each: f"{each.question} {each.gold}")
def test_a_sound_item_has_no_signal(sound):
    assert signals(sound) == []


@pytest.mark.parametrize(("broken", "kind", "proposal"), BROKEN, ids=lambda each: getattr(each, "id", ""))
def test_a_broken_item_is_found_by_its_kind_and_quotes_a_cited_turn(broken, kind, proposal):
    first = signals(broken)[0]
    assert (first.kind, first.proposed_gold) == (kind, proposal)
    assert first.score >= 0.2
    assert first.quote.split()[0] in broken.evidence


def test_a_reason_shows_the_working():
    first = signals(BROKEN[0][0])[0]
    assert first.reason == (
        "The gold says “March 12, 2024”, but “yesterday” in D1:1, said on 12 March 2024, is 11 March 2024."
    )
    assert first.quote == "D1:1 [2024-03-12] Odile: I adopted a greyhound yesterday! His name is Biscuit."


def test_an_unsupported_gold_with_a_supported_alias_is_only_a_hint():
    asked = item("What is the name of Odile's greyhound?", "Rusk", "D1:1")
    assert signals(asked)[0].score >= 0.3
    assert signals(replace(asked, golds=("Rusk", "Biscuit")))[0].score <= 0.1


def test_an_unanswerable_item_that_carries_an_answer():
    asked = item("Is Biscuit Bram's dog?", "No", "D1:1", answerable=False, trap="Yes")
    assert [(signal.kind, signal.proposed_gold) for signal in signals(asked)] == [("structure", "No")]
    assert signals(replace(asked, explanation="No")) == []


def history(question, gold, *said):
    """The signals on a question asked on 26 March 2024, about things said on days of that month."""
    turns = tuple(Turn(str(day), "user", text, date(2024, 3, day), str(day)) for day, text in said)
    cited = tuple(turn.id for turn in turns)
    asked = Item("0", question, (gold,), group="0", evidence=cited, asked_on=date(2024, 3, 26))
    key = Corpus("history", (asked,), {"0": Conversation(("user", "assistant"), turns)})
    return [(signal.kind, signal.proposed_gold) for signal in detect(next(entries(key, key.items)))]


def test_a_sum_that_looks_like_a_year_gets_no_year_proposed():
    said = (4, "I just knitted 700 rows."), (11, "I just knitted 1100 rows.")
    assert history("How many rows did I knit?", "1800", *said) == []
    assert history("How many rows did I knit in January?", "1800", *said) == [("time", "")]


@pytest.mark.parametrize(("day", "found"), [(13, []), (25, [("time", "")])])
@pytest.mark.parametrize("when", ["the day before", "the night before", "the day prior to"])
def test_an_event_must_fall_on_the_day_that_the_question_counts_to(when, day, found):
    said = (12, "I had my interview last Friday."), (day, "I baked rye bread last Thursday.")
    assert history(f"What did I bake on {when} my interview?", "rye bread", *said) == found


@pytest.mark.parametrize(("day", "found"), [(13, []), (25, [("time", "")])])
def test_two_events_of_one_day_must_meet(day, found):
    said = (12, "I had my interview last Friday."), (day, "I baked rye bread last Friday.")
    assert history("What did I bake on the same day as my interview?", "rye bread", *said) == found


@pytest.mark.parametrize(("gold", "found"), [("None", []), ("N/A", []), ("No", ["structure"])])
def test_a_blank_in_words_is_no_answer_to_an_unanswerable_item(gold, found):
    corpus = Corpus("quiz", (Item("q", "Does Odile sail?", (gold,), answerable=False),))
    assert [flag.kind for entry in entries(corpus, corpus.items, ()) for flag in detect(entry)] == found


@pytest.mark.parametrize(("day", "found"), [(25, []), (19, [("time", "")])])
def test_a_relative_date_in_the_question_counts_from_its_own_day(day, found):
    assert (
        history("What did I bake last Friday?", "rye bread", (day, "I baked rye bread last Friday.")) == found
    )


def test_an_inference_is_doubted_less_than_a_plain_fact():
    plain = signals(item("What does Bram keep?", "peacocks", "D2:3"))[0]
    inferred = signals(item("What might Bram keep?", "peacocks", "D2:3"))[0]
    assert inferred.score < plain.score / 2


@pytest.mark.parametrize(
    ("miscited", "turns"),
    [
        (item("Where does Odile take walks?", "along the canal", "D1:2"), ("D1:3", "D1:2")),
        (item("What instrument has Odile played?", "cello", "D1:3"), ("D2:4",)),
        (item("What instrument has Odile played?", "cello"), ("D2:4",)),
        (item("What instrument has Odile played?", "cello", "D9:9"), ("D2:4",)),
        (item("When did Odile move?", "May 2024", "D2:5"), ("D2:6",)),
        (replace(item("What has Odile played?", "cello", "D2:4"), raw_evidence=("D:2:04",)), ("D2:4",)),
    ],
)
def test_a_wrong_citation_is_mended_and_the_gold_is_not_blamed(miscited, turns):
    assert [(signal.kind, signal.proposed_evidence) for signal in signals(miscited)] == [("citation", turns)]


def test_repeated_questions_are_flagged_only_where_their_golds_conflict():
    asked = item("What does Bram keep?", "hens", "D2:3")
    assert signals(asked, replace(asked, golds=("four hens",))) == []
    assert signals(asked, replace(asked, golds=("goats",), group="another")) == []
    assert "“goats”" in signals(asked, replace(asked, golds=("goats",)))[0].reason


def test_an_unanswerable_item_is_flagged_only_where_the_right_person_answers_it():
    trap = replace(item("What has Odile played?", "", "D2:4", answerable=False, trap="cello"), golds=())
    assert signals(trap)[0].proposed_gold == "cello"
    assert signals(replace(trap, question="What has Bram played?")) == []


@pytest.mark.parametrize(
    ("question", "gold", "kinds"),
    [
        ("When did the bridge open?", "1932", []),
        ("When did the bridge open?", "1936", ["time"]),
        ("Who designed the bridge?", "Ada Voss", []),
        ("Who designed the bridge?", "Piers Holt", ["grounding"]),
        ("Which country is the bridge in?", "Norway", []),
        ("Which country is the bridge in?", "Finland", ["grounding"]),
        ("How many lanes does it have?", "ten", []),
        ("How many more lanes than bus lanes does it have?", "six", []),
        ("How many lanes does it have?", "five", ["count"]),
        ("¿Quién diseñó el puente de la ciudad?", "Ada Voss", []),
        ("¿Quién diseñó el puente de la ciudad?", "Piers Holt", ["grounding"]),
    ],
)
def test_a_passage_is_evidence(question, gold, kinds):
    passage = "The bridge, designed by Ada Voss, opened in Norway in 1932. It has 8 lanes, and 2 bus lanes."
    assert [signal.kind for signal in signals(Item("0", question, (gold,), passage=passage))] == kinds


@pytest.mark.parametrize(
    ("gold", "proposals"), [("10 days", []), ("10", []), ("30 days", ["10 days"]), ("30", ["10 days"])]
)
def test_a_duration_may_run_up_to_the_day_of_the_question(gold, proposals):
    turns = (
        Turn("1:1", "user", "I bought a kettle yesterday.", date(2024, 1, 6)),
        Turn("1:2", "assistant", "Enjoy your kettle!", date(2024, 1, 6)),
    )
    question = "How many days ago did I buy a kettle?"
    asked = Item("0", question, (gold,), group="0", evidence=("1:1",), asked_on=date(2024, 1, 15))
    key = Corpus("history", (asked,), {"0": Conversation(("user", "assistant"), turns)})
    assert [signal.proposed_gold for signal in detect(next(entries(key, key.items)))] == proposals


PIECES = [word for each, *_ in BROKEN for word in (each.question, each.gold, *each.question.split())]
PIECES += [
    "0 days",
    "1/0 = 2",
    "9" * 400 + " * 2 = 1\n#### 3",
    "$0.00",
    "0%",
    "9999",
    "1 January 0001",
    "99999999999 years ago",
    "0",
    "half a day",
    '"',
    "’s",
    "[",
    "?",
]
TEXT = st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=4).map(" ".join)


@given(TEXT, TEXT, TEXT, st.lists(st.sampled_from([turn.id for turn in TURNS]), max_size=3))
def test_any_item_gives_signals_with_a_score_and_a_reason(question, gold, answer, cited):
    for asked in (item(question, gold, *cited), Item("0", question, (gold,), passage=answer)):
        for signal in signals(asked):
            assert 0 < signal.score < 1 and signal.reason


@pytest.mark.parametrize(("gold", "proposals"), [("Before", ["After"]), ("After it", [])])
def test_before_or_after_is_held_to_the_dates(gold, proposals):
    asked = item("Did Odile move to Leiden before or after adopting a greyhound?", gold, "D1:1", "D2:6")
    assert [signal.proposed_gold for signal in signals(asked)] == proposals


@pytest.mark.parametrize(
    ("said", "gold", "is_flagged"),
    [("pup", "dog", False), ("dog", "cat", True), ("bike", "television", True), ("grandpa", "husband", True)],
)
def test_an_everyday_name_stands_only_for_its_own_word(said, gold, is_flagged):
    asked = Item("0", "What is in the picture?", (gold,), passage=f"The picture shows her {said}.")
    assert bool(signals(asked)) == is_flagged


def test_questions_that_differ_in_a_sign_are_not_repeats():
    asked = Item("0", "What happens if J >> a?", ("It splits",))
    other = Item("1", "What happens if J << a?", ("Nothing moves",))
    assert signals(asked, other) == []
    assert signals(asked, replace(other, question="what happens if  J >> a"))[0].kind == "structure"
