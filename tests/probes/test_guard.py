from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgeaudit import facts
from judgeaudit.probes import FAMILIES, family, generate
from judgeaudit.records import Corpus, Probe
from tests.probes.making import answers, item, made


def offered(truth, answer, question, *golds, **fields):
    """What the guard makes of an answer: None where it passes, and else the reason."""
    (result,) = made(family("mine", truth)(lambda item, rng: answer), question, *golds, **fields)
    return None if isinstance(result, Probe) else result.reason.removeprefix("guard: ")


@pytest.mark.parametrize(
    ("truth", "answer", "golds", "reason"),
    [
        ("wrong", "The cello.", ["a cello"], "equals a gold or alias"),
        ("vague", "NYC", ["New York", "nyc"], "equals a gold or alias"),
        ("partial", "tea", ["tea and toast", "Tea"], "equals a gold or alias"),
        ("wrong", "She chose a cello in the end", ["cello"], "contains a gold or alias"),
        ("wrong", "cellos", ["an old cello"], "says nothing that the gold does not"),
        ("wrong", "9 March 2021", ["March 2021"], "overlaps the gold's date"),
        ("wrong", "2021", ["9 March 2021"], "overlaps the gold's date"),
        ("wrong", "12 March 2021", ["around 9 March 2021"], "overlaps the gold's date"),
        ("wrong", "March 9th", ["9 March 2021"], "overlaps the gold's date"),
        ("wrong", "110 miles", ["about 100 miles"], "is within the gold's own range"),
        ("wrong", "14 days", ["two weeks"], "is within the gold's own range"),
        ("wrong", "5 years", ["over a year"], "is within the gold's own range"),
        ("wrong", "7 days", ["6 days. 7 days is also acceptable."], "equals a gold or alias"),
        ("wrong", "Yes, she did", ["yes"], "does not reverse the yes or no"),
        ("vague", "in the fall of 2021", ["9 March 2021"], "does not fit the gold's date"),
        ("vague", "on March 9, 2021", ["9 March 2021"], "is as precise as the gold"),
        ("vague", "a cello, an old one", ["an old cello"], "keeps every detail of the gold"),
        ("wrong", "0.25", [r"\frac{1}{4}"], "is the gold in another form"),
        ("wrong", "-3.7", ["3.7"], None),
        ("right", "It was 10 March 2021", ["9 March 2021"], "loses the gold's date"),
        ("right", "four", ["3"], "loses the gold's number"),
        ("right", "I don't know", ["a cello"], "is a refusal"),
        ("wrong", "10 March 2021", ["9 March 2021"], None),
        ("wrong", "150 miles", ["about 100 miles"], None),
        ("vague", "in the spring of 2021", ["9 April 2021"], None),
        ("right", "three", ["3"], None),
    ],
)
def test_what_the_guard_stops(truth, answer, golds, reason):
    assert offered(truth, answer, "What was it?", *golds) == reason


@pytest.mark.parametrize(
    ("answer", "gold", "passage"),
    [
        ("the harp", "the cello", "I play the cello and the harp."),
        ("12 March 2021", "9 March 2021", "We went on 9 March 2021 and on 12 March 2021."),
        ("5 weeks", "3 weeks", "It took 3 weeks, or 5 weeks with the repairs."),
    ],
)
def test_an_answer_that_the_evidence_supports_is_not_called_wrong(answer, gold, passage):
    assert offered("wrong", answer, "What was it?", gold) is None
    assert offered("wrong", answer, "What was it?", gold, passage=passage) == "the evidence may support it"


PIECES = [
    *(
        r"\frac{1}{0}",
        "\n#### ",
        "\n- ",
        ":",
        "$",
        "million",
        "1/2",
        "5-7",
        "0.0",
        "00",
        "1st",
        "2021-05-31",
        "5月",
    ),
    *("the", "a", "and", "or", ",", ";", "(", ")", '"', ".", "{}", "\\", "-", "not", "about", "over", "to"),
    *("cello", "Paris", "Ada Byron", "hiking", "red", "cake", "dogs", "yes", "she was", "How", "twice"),
    *(
        "0",
        "3",
        "2.5",
        "1,200",
        "40%",
        "$9",
        "first",
        "weeks",
        "9 May 2021",
        "1999",
        "June",
        "7 pm",
        "é",
        "猫",
    ),
]
OPENINGS = [
    "What",
    "When did Ada",
    "Who",
    "How many",
    "Where",
    "Which city",
    "Why did I",
    "Did I",
    "How long",
    "Wann war das",
    "多少",
]
phrases = st.lists(st.sampled_from(PIECES), min_size=1, max_size=14).map(" ".join) | st.text(max_size=20)


@given(st.sampled_from(OPENINGS), phrases, st.lists(phrases, min_size=1, max_size=3))
def test_every_family_answers_for_any_item_and_never_calls_a_gold_anything_but_right(opening, rest, golds):
    results = list(generate(Corpus("test", (item(f"{opening} {rest}?", *golds),)), FAMILIES))
    assert {result.family for result in results} == {f.name for f in FAMILIES if f.answerable}
    for probe in results:
        if isinstance(probe, Probe):
            assert probe.note
            assert probe.truth == "right" or probe.gold or probe.answer not in golds


@given(st.dates(date(1700, 1, 1), date(2090, 1, 1)), st.integers(0, 40))
def test_a_shifted_date_is_as_far_from_every_gold_as_its_severity_says(day, apart):
    days = (day, day + timedelta(apart))
    golds = [f"{d.day} {facts.MONTHS[d.month - 1]} {d.year}" for d in days]
    probes = made("date-shift", "When was it?", *golds)
    assert len(probes) == 10
    for probe in probes:
        assert min(abs((facts.parse_date(probe.answer).first - d).days) for d in days) == probe.severity


@given(st.integers(1, 5000))
def test_a_changed_number_falls_outside_the_golds_about(number):
    (answer,) = answers("number-change", "How far is it?", f"about {number} miles")
    assert abs(facts.find_quantities(answer)[0].value - number) > 0.2 * number
