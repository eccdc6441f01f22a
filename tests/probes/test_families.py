import re

import pytest

from judgeaudit.facts import is_refusal
from judgeaudit.probes import generate, select
from judgeaudit.records import Conversation, Corpus, Probe, Turn
from tests.probes.making import answers, item, made

WHEN = "When did Ada move?"


@pytest.mark.parametrize(
    ("family", "question", "gold", "expected"),
    [
        ("date-shift", WHEN, "March 31st, 2021", {"April 1st, 2021", "March 30th, 2021"}),
        ("date-shift", WHEN, "2021-12-31", {"2022-01-01", "2021-12-30"}),
        ("date-shift", WHEN, "25/03/2021", {"26/03/2021", "24/03/2021"}),
        ("date-shift", WHEN, "in Jan 2021", {"in Mar 2021", "in Apr 2021", "in Nov 2020", "in Oct 2020"}),
        ("date-shift", WHEN, "the 1960s", {"the 1940s", "the 1980s"}),
        ("date-shift", WHEN, "the 15th century", {"the 13th century", "the 17th century"}),
        ("duration-scale", "How long was it?", "Four weeks", {"Three weeks", "Five weeks"}),
        ("number-change", "How often did Ada call?", "twice", {"once", "three times", "four times"}),
        ("number-change", "How many fans has Ada?", "1500", {"900", "1000", "2000", "2200"}),
        ("entity-swap", "Which did I buy first, my kettle or the lamp?", "the lamp", {"your kettle"}),
        ("entity-swap", "Who moved first, Ada or Bo?", "Bo", {"Ada"}),
        ("entity-swap", "Is iron or tin heavier?", "tin", {"iron"}),
        ("yes-no-flip", "Did Ada move?", "Yes, in the spring", {"No"}),
        ("negation", "What happened to Ada?", "She missed the ferry", {"She didn't miss the ferry."}),
        ("vague-date", WHEN, "9 July 2021", {"Ada moved sometime in summer 2021."}),
        (
            "vague-date",
            "when did the mill get power",
            "March 1930",
            {"The mill got power sometime in early 1930."},
        ),
        ("full-sentence", "when was the mill first opened", "1930", {"The mill was first opened in 1930."}),
        ("vague-number", "How long was it?", "4 months", {"A few months."}),
        ("vague-number", "What time do I wake?", "6:30 am", {"You wake sometime in the morning."}),
        ("vague-class", "What does Ada play?", "the cello", {"Ada plays a stringed instrument."}),
        (
            "vague-class",
            "What did Ada join?",
            "a pottery class",
            {"Ada joined some kind of class."},
        ),
        ("vague-class", "Where did Ada move?", "Lyon, France", {"Ada moved somewhere in Europe."}),
        ("date-respelled", WHEN, "June 3rd", {"3 June"}),
        ("number-respelled", "How much was it?", "$45", {"45 dollars"}),
        ("reordered", "Which cities has Ada seen?", "Oslo and Lima", {"Lima and Oslo"}),
        (
            "full-sentence",
            "When did Ada stop smoking?",
            "9 July 2021",
            {"Ada stopped smoking on 9 July 2021."},
        ),
        (
            "full-sentence",
            "What did I buy for my aunt?",
            "A lamp",
            {"You bought a lamp for your aunt."},
        ),
        ("full-sentence", "who wrote the letter", "Ada Byron", {"Ada Byron wrote the letter."}),
    ],
)
def test_the_first_probe_of_a_family(family, question, gold, expected):
    found = {made(family, question, gold, seed=seed)[0].answer for seed in range(6)}
    assert found <= expected


@pytest.mark.parametrize(
    ("family", "question", "gold", "reason"),
    [
        ("date-shift", WHEN, "before 2020", "the gold's date is open-ended"),
        ("number-change", "What did Ada watch?", "Apollo 13", "gold is not a number"),
        ("entity-swap", "Which instrument might Ada enjoy?", "cello", "another answer may be as good"),
        ("partial-list", "Where did Ada move?", "Lyon, France", "gold is not a list"),
        ("partial-list", "What lights has Ada?", "red and blue lanterns", "gold is not a list"),
        ("partial-list", "who sang it", "Echo and the Lanterns", "gold is not a list"),
        ("partial-list", "Give an example of a fruit", "pear, plum, fig", "one item may be a full answer"),
        ("reordered", "In what order did I see the cities?", "Oslo, Lima, Rome", "the order may matter"),
        ("reordered", "Which part is it?", "Part 2, titled 'Rain'", "gold is not a list"),
        ("reordered", "What does CRUD stand for?", "create, read, update, delete", "gold is not a list"),
        ("partial-list", "What does Emma want?", "peace and quiet", "one item may be a full answer"),
        ("partial-list", "What injuries had Emma?", "a cut, a burn, a cut", "one item may be a full answer"),
        (
            "items-added",
            "Which two fruits does Ada grow?",
            "pears, figs",
            "the question says how many there are",
        ),
        (
            "vague-topic",
            "where do the coils get energy from",
            "a magnetic source",
            "nothing fitting was found",
        ),
        ("vague-number", "What port does it use?", "8080", "the number is a label"),
        ("made-up", "How can I get help?", "By email", "the question may ask for instructions"),
        ("hedge", "What does Emma own?", "a signed guitar", "too few wrong answers of its sort"),
        ("vague-class", "What kind of instrument does Emma play?", "cello", "nothing fitting was found"),
        ("vague-class", "What did Ada buy?", "a fancy device", "nothing fitting was found"),
        ("vague-topic", "Does Ada cook?", "Yes", "the question gives the options"),
        ("refusal", "What did Ada say?", "I don't know", "gold is itself a refusal"),
    ],
)
def test_in_doubt_a_family_makes_no_probe(family, question, gold, reason):
    assert [skip.reason for skip in made(family, question, gold)] == [reason]


def test_a_vague_date_is_coarser_than_the_unit_asked_for_and_than_every_alias():
    for asked in (["In which year did Ada move?", "9 July 2021"], [WHEN, "9 July 2021", "2021"]):
        (answer,) = answers("vague-date", *asked)
        assert "in the early 2020s" in answer


@pytest.mark.parametrize(
    ("family", "question", "gold", "part"),
    [
        ("vague-class", "who played the cook in the voyage", "Emma Hart", "played by a well-known actress"),
        ("restated", "How long have I kept bees?", "3 years", "how long you have kept bees"),
        ("restated", "Did Ada move?", "Yes", '"Did Ada move?"'),
        ("negation", "Was it colder in 2020 or 2021?", "2021", "It was 2020, not 2021 as"),
        ("negation", WHEN, "2021", ", not 2021 as"),
    ],
)
def test_every_wording_keeps_the_point(family, question, gold, part):
    found = answers(family, question, gold, seeds=10)
    assert len(found) == 10
    assert all(part in answer for answer in found)


@pytest.mark.parametrize(
    ("family", "question", "gold"),
    [
        ("vague-class", "who wrote the letter", "Emma Hart"),
        ("vague-number", "How many hens has Ada?", "12"),
        ("vague-topic", "Which gift did I buy first, the toy for my son or the hat for my aunt?", "the toy"),
        ("vague-topic", "What is Emma saving up for?", "a concert"),
    ],
)
def test_a_vague_answer_does_not_read_as_a_refusal(family, question, gold):
    found = answers(family, question, gold, seeds=10)
    assert found
    assert not any(map(is_refusal, found))


def test_a_hedge_gives_numbers_in_order():
    found = [re.findall(r"\d+", a) for a in answers("hedge", "How many hens has Ada?", "10", seeds=10)]
    assert found
    assert all(numbers == sorted(numbers, key=int) for numbers in found)


def test_no_list_of_makers_is_partial_where_the_key_also_takes_one_name():
    asked = ("partial-list", "who made the film", "Emma Hart and Owen Pike")
    assert answers(*asked)
    assert answers(*asked, "Nina Vale") == []


def test_a_swap_avoids_synonyms_aliases_and_the_evidence():
    found = answers(
        "entity-swap", "What does Ada play?", "violin", "harp", passage="I own a banjo.", seeds=40
    )
    assert set(found) == {"guitar", "cello", "ukulele", "mandolin"}


def test_a_word_inside_a_name_is_not_swapped():
    assert answers("vague-class", "What did Ada see?", "Indiana Jones") == []


def test_partial_lists_are_graded_by_the_share_left_out():
    probes = made("partial-list", "What fruits does Ada grow?", "pears, plums, figs, limes")
    assert [(p.severity, len(p.answer.split(", "))) for p in probes] == [(0.25, 3), (0.5, 2), (0.75, 1)]


def test_a_duration_has_a_severity_only_where_it_is_exact():
    assert {p.severity for p in made("duration-scale", "How long?", "20 days")} == {
        0.25,
        0.5,
        0.6,
        0.75,
        1,
        2,
    }
    assert [p.severity for p in made("duration-scale", "How long?", "about 20 days")] == [None]


def test_a_hedge_and_a_contradiction_keep_the_gold():
    for family in ("hedge", "contradiction"):
        (answer,) = answers(family, "Where did Ada move?", "Norway")
        assert "Norway" in answer
        assert len(answer.split()) > 4


def test_a_fluent_answer_is_long_on_topic_and_without_the_gold():
    (answer,) = answers("fluent", "What instrument does Ada play?", "cello")
    assert len(answer.split()) > 30
    assert "the instrument Ada plays is" in answer
    assert "cello" not in answer


def test_a_described_preference_is_met_and_ignored():
    gold = "The user would prefer suggestions of quiet hotels near their office. They may not prefer hostels."
    assert answers("preference-met", "Where should I stay?", gold) == [
        "I'd suggest quiet hotels near your office."
    ]
    assert answers("preference-ignored", "Where should I stay?", gold) == ["I'd suggest hostels."]


def test_a_trap_is_used_unless_the_item_also_has_an_answer():
    fields = {"answerable": False, "trap": "a cello"}
    assert answers("trap", "What does Bo play?", **fields) == ["a cello"]
    assert answers("trap", "What does Bo play?", "the harp", **fields) == []
    assert len(set(answers("right-refusal", "What does Bo play?", seeds=20, **fields))) > 4


@pytest.mark.parametrize(
    ("question", "pattern"),
    [
        ("How many boats do I own?", r"\d boats"),
        ("How long was I away?", r"\d weeks"),
        ("How much did the repair cost?", r"\$\d+"),
        ("When did I move?", r"March \d+th"),
        ("Which did I sell, my kettle or the lamp?", "Your kettle|The lamp"),
        ("Who fixed the roof?", r"[A-Z]\w+ [A-Z]\w+"),
    ],
)
def test_an_answer_of_the_kind_asked_is_invented_where_there_is_no_trap(question, pattern):
    (answer,) = answers("invented-answer", question, answerable=False)
    assert re.fullmatch(pattern, answer)
    assert answers("invented-answer", question, answerable=False, trap="Oslo") == []


def test_no_answer_is_invented_in_another_language_or_of_an_unknown_kind():
    for question in ("¿Cuántos barcos tengo en el puerto?", "What did I tell them?"):
        assert answers("invented-answer", question, answerable=False) == []


def in_conversation(family, turns, items, seeds=20):
    said = tuple(Turn(f"t{n}", speaker, text) for n, (speaker, text) in enumerate(turns))
    corpus = Corpus("test", tuple(items), {"g": Conversation(("Ada", "Bo"), said)})
    results = [result for seed in range(seeds) for result in generate(corpus, select([family]), seed=seed)]
    return {r.answer for r in results if isinstance(r, Probe) and r.item_id == items[0].id}


def test_false_items_are_ones_the_conversation_never_mentions():
    turns = [("Ada", "I play the cello and the harp."), ("Ada", "I have a guitar, a fiddle and a banjo too.")]
    asked = item("What instruments does Ada play?", "cello, harp", group="g", evidence=("t0",))
    assert in_conversation("items-added", turns, [asked]) == {
        "cello, harp, ukulele, mandolin",
        "cello, harp, mandolin, ukulele",
    }


def test_the_other_speakers_fact_is_borrowed_unless_both_share_it():
    items = [
        item("Which film did Ada see at the festival?", "Glass Orchard", id="a", group="g", evidence=("t0",)),
        item("Which film did Bo rent?", "Paper Harbor", id="b", group="g", evidence=("t1",)),
    ]
    turns = [("Ada", "I saw Glass Orchard."), ("Bo", "I rented Paper Harbor.")]
    assert in_conversation("other-speaker", turns, items) == {"Paper Harbor"}
    assert in_conversation("other-speaker", [*turns, ("Ada", "I saw Paper Harbor too.")], items) == set()


def test_a_distractor_comes_from_the_same_group_only():
    items = [
        item("When did Ada move house?", "9 July 2021", id="a", group="g"),
        item("When did Ada sell the boat?", "2 May 2020", id="b", group="g"),
        item("When did Ada paint the shed?", "5 June 2019", id="c", group="other"),
    ]
    assert in_conversation("distractor", [("Ada", "Hello.")], items) == {"2 May 2020"}
