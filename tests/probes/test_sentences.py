"""Answers put in the question's own words."""

import pytest

from judgeaudit.probes.clauses import read_clause
from judgeaudit.probes.verbs import inflected
from tests.probes.making import answers


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What did Ada give Bo for the trip?", "Ada gave Bo X for the trip"),
        ("What did Ada sign up for last week?", "Ada signed up for X last week"),
        ("Which tool does Ada's sister often use?", "Ada's sister often uses X"),
        ("What is Ada planning to start selling in May?", "Ada is planning to start selling X in May"),
        ("What did Ada suggest Bo try as a warm-up?", "Ada suggested Bo try X as a warm-up"),
        ("In which town has Ada taught?", "Ada has taught in X"),
        ("What did Ada buy that broke at once?", "Ada bought X"),
        ("What is Ada afraid of?", "Ada is afraid of X"),
    ],
)
def test_an_object_goes_where_the_question_left_a_gap(question, expected):
    assert read_clause(question).with_object("X").told() == expected


@pytest.mark.parametrize(
    "question",
    [
        "What is the name of the boat I rented?",
        "What is the dish served at the inn?",
        "Which songs were played at the fair?",
        "What did Ada cook and where did she serve it?",
        "What did Ada knit and send to Bo?",
    ],
)
def test_a_question_of_unsure_grammar_is_not_turned_round(question):
    assert read_clause(question) is None


def test_verbs_take_their_endings():
    forms = [inflected(verb, "gerund") for verb in ("be", "see", "describe", "die", "plan", "begin", "visit")]
    assert forms == ["being", "seeing", "describing", "dying", "planning", "beginning", "visiting"]
    assert [inflected(verb, "participle") for verb in ("sing", "buy", "try")] == ["sung", "bought", "tried"]


@pytest.mark.parametrize(
    ("family", "question", "gold", "expected"),
    [
        ("vague-class", "What did Emma do?", "bought a kettle", "Emma bought a kitchen gadget."),
        ("vague-class", "Where did Emma ski in 2019?", "Norway", "Somewhere in Northern Europe."),
        ("vague-class", "Where did Emma live in 2019?", "Oslo", "Emma lived somewhere in Europe in 2019."),
        (
            "vague-class",
            "What was the name of my hotel?",
            "Larkspur",
            "The hotel had a short, one-word name.",
        ),
        (
            "vague-class",
            "What does the spleen filter?",
            "old erythrocytes",
            "A few specialized types of cell.",
        ),
        ("vague-number", "How much did I save?", "$300", "You saved a few hundred dollars."),
        ("vague-number", "How many hens does Emma keep?", "two", "Emma keeps multiple hens."),
        ("vague-number", "How long did it take?", "35 minutes", "It took less than an hour."),
        ("vague-number", "How often does Emma swim?", "every day", "Emma swims on a regular basis."),
        (
            "vague-topic",
            "What did Emma do on Sunday?",
            "walked a trail",
            "Emma spent time outdoors on Sunday.",
        ),
        (
            "vague-topic",
            "What event did Emma attend?",
            "a choir night",
            "Emma attended a music-related event.",
        ),
        (
            "vague-topic",
            "How did Emma feel about the move?",
            "proud",
            "Emma had a generally positive feeling about the move.",
        ),
    ],
)
def test_a_vague_answer_is_a_confident_sentence(family, question, gold, expected):
    assert answers(family, question, gold) == [expected]


@pytest.mark.parametrize(
    ("family", "question", "gold"),
    [
        ("vague-class", "What did Emma win?", "a stuffed rabbit"),
        ("vague-topic", "Who moved first, Ada or Bo?", "Bo"),
        ("vague-topic", "What recipe did Emma share?", "a breakfast recipe"),
        ("entity-swap", "Which board game did Emma bring?", "Flying Rabbits"),
        ("made-up", "Why did Emma apologize?", "for being late"),
    ],
)
def test_no_probe_is_made_that_would_be_untrue_or_beside_the_point(family, question, gold):
    assert answers(family, question, gold, seeds=5) == []


def test_a_denial_with_nothing_in_its_place_negates_the_question():
    (answer,) = answers("negation", "What did Emma restore last year?", "a sundial")
    assert answer.startswith("Emma didn't restore a sundial last year.")


def test_a_decade_is_moved_by_whole_decades():
    found = answers("date-shift", "When was it built?", "the late 1950s", seeds=8)
    assert set(found) == {"the late 1930s", "the late 1970s"}


def test_advice_for_anybody_still_answers_the_request():
    gold = "The user would prefer quiet inns. They may not prefer generic suggestions."
    (answer,) = answers("preference-ignored", "Can you suggest an inn for my visit to Bergen?", gold)
    assert "find an inn for your visit to Bergen" in answer


def test_a_verse_is_widened_to_its_testament():
    (said,) = answers("vague-class", "where in the bible is the burning bush", "Exodus 3:2")
    assert "somewhere in the old testament" in said.lower()


@pytest.mark.parametrize(
    ("question", "gold"),
    [
        ("why does ink creep along blotting paper", "capillary attraction"),
        ("How did I unwind after finishing my novel and my poem?", "dozing off early"),
    ],
)
def test_a_topic_is_not_taken_from_another_sense_or_from_a_circumstance(question, gold):
    assert not answers("vague-topic", question, gold)
