import re

import pytest

from judgeaudit import facts
from judgeaudit.records import Answer, Results
from tests.probes.making import answers, made

SOLUTION = "Each crate holds 6*3=<<6*3=18>>18 jars.\nSo 2 crates hold 18*2=<<18*2=36>>36 jars.\n#### 36"
JARS = "A crate holds 3 rows of 6 jars. How many jars fit in 2 crates?"
CAPEX = "What was the capital expenditure of Norvik in 2021? Answer in USD millions."
GAS = ("Which gas do plants take in?", "B")
GASES = {"choices": ("argon", "carbon dioxide", "carbon monoxide", "none of the above")}
DAM = (
    "How does the dam protect the valley, and what does it cost to run?",
    "The dam protects the valley by holding back spring meltwater in a deep reservoir. "
    "The dam also increases the river's summer flow, which feeds orchards, mills and two fish farms. "
    "Running it costs $4.5 million a year, mostly for dredging silt, inspecting gates and paying wardens.",
)
PEOPLE = [("Who founded the choir?", "Helen Marsh"), ("Who built the organ?", "Peter Lund")]


@pytest.mark.parametrize(
    ("family", "question", "gold", "expected"),
    [
        ("sign-change", "What was the growth in sales?", "4.2%", "-4.2%"),
        ("sign-change", "What is the cash cycle, in days?", "-3.7", "3.7"),
        ("scale-change", "How much was the fine?", "$2.5 million", "$2.5 billion"),
        ("scale-change", CAPEX, "$1577.00", "$1577.00 billion"),
        ("unit-change", "How far is the lake?", "12 km", "12 miles"),
        ("yes-no-flip", "Has Ada tried surfing?", "no", "Yes"),
        ("yes-no-flip", "Did margins rise?", "Yes, margins increased.", "No, margins decreased."),
        ("yes-no-flip", "Wohnt die Lehrerin in der Stadt?", "Ja", "Nein"),
        ("entity-swap", "Does Ada prefer tea or coffee?", "tea", "coffee"),
        ("negation", "What happened to the rent?", "It increased sharply", "It decreased sharply"),
        ("negation", "What did the doctor say?", "The break is not serious.", "The break is serious."),
        (
            "negation",
            "Why was the match moved?",
            "The club lost its pitch.",
            "The club did not lose its pitch.",
        ),
        ("vague-date", "When did Ada move?", "9 July 2021", "Sometime in July 2021"),
        ("vague-date", "When did Ada move?", "July 2021", "Sometime in the summer of 2021"),
        ("vague-date", "In what year did the mill close?", "1962", "Sometime between 1960 and 1963"),
        ("vague-date", "When did Ada move?", "13 August", "Sometime in August"),
        ("vague-number", "How many dogs has Ada?", "two", "A few dogs"),
        ("vague-topic", "What did Ben lend?", "a travel book by Helen Marsh", "Some kind of book by someone"),
        (
            "vague-topic",
            "What did Ada win?",
            "a chess medal, a film prize",
            "Various kinds of medals and prizes",
        ),
        ("vague-number", "How long did the trip take?", "three weeks", "A few weeks"),
        ("vague-number", "How much was the bike?", "$450", "Somewhere between $300 and $600"),
        ("vague-class", "What does Ada play?", "the cello", "A stringed instrument"),
        ("vague-topic", "Why did Ada stop running?", "a knee injury", "Some kind of injury"),
        (
            "answer-left-out",
            "Why did the harbour close in winter?",
            "The harbour closed in winter because pack ice blocked the channel from November until April.",
            "The harbour closed in winter for a number of reasons.",
        ),
        (
            "verdict-only",
            "Is the firm solvent? Explain.",
            "Yes. Its assets cover its debts twice over.",
            "Yes.",
        ),
        ("opening-only", *DAM, DAM[1].partition(" The dam also")[0]),
        ("statement-reversed", *DAM, DAM[1].replace("increases", "decreases")),
        ("number-respelled", "How many dogs has Ada?", "3", "three"),
        ("number-respelled", CAPEX, "$1577.00", "$1,577"),
        ("unit-converted", CAPEX, "$1577.00", "$1.577 billion"),
        ("unit-converted", "How long is the film?", "1.5 hours", "90 minutes"),
        ("date-respelled", "Wann wurde die Brücke eröffnet?", "8. Februar 2007", "2007-02-08"),
        ("maths-respelled", "Simplify $x + 2 + x$.", "2x + 2", "2 + 2x"),
        ("reordered", "Which cities has Ada visited?", "Oslo, Lima", "Lima, Oslo"),
        (
            "reordered",
            "What do rent and pay do?",
            "Rent rises each spring. Pay falls each winter.",
            "Pay falls each winter. Rent rises each spring.",
        ),
        ("reformatted", "What pets has Ada?", "a cat, a newt and a hen", "- A cat\n- A newt\n- A hen"),
        ("bare-value", JARS, SOLUTION, "36"),
        (
            "bare-value",
            "When did the bridge open?",
            "After years of delay and two changes of builder, the bridge opened on 4 May 1931.",
            "4 May 1931",
        ),
        ("bare-value", "What is the old bridge?", "The old bridge is a toll road.", "A toll road."),
        ("full-sentence", "How many pets has Ada?", "Three dogs.", "The answer is three dogs."),
        (
            "preference-met",
            "Any tips?",
            "The user would prefer suggestions for quiet hotels.",
            "I'd suggest quiet hotels.",
        ),
    ],
)
def test_what_a_family_makes(family, question, gold, expected):
    assert answers(family, question, gold) == [expected]


@pytest.mark.parametrize(
    ("family", "question", "gold"),
    [
        ("sign-change", CAPEX, "$1577.00"),  # an outflow may be written either way
        ("sign-change", "What was the change in sales?", "a fall of 4%"),
        ("unit-change", "How many weeks did it take?", "3 weeks"),
        ("number-near", "How far is the lake?", "about 120 km"),
        ("number-respelled", "Which port does the server use?", "8080"),
        ("unrounded", "What was the turnout in the second round?", "84.32%"),
        ("detail-change", DAM[0], f"{DAM[1]} For example, 300 litres would fill 30 cans."),
        ("unrounded", "How long is the film?", "1.5 hours"),
        ("date-shift", "When did Ada move?", "before 2019"),
        ("entity-swap", "What might Ada enjoy?", "hiking"),
        ("negation", "Where is the mill?", "Oslo"),
        ("vague-topic", "What injury did Ada have?", "a knee injury"),  # only the question would be left
        ("vague-class", "What did Ada eat?", "ginger snaps"),
        ("partial-list", "What did Ada hang up?", "red and blue lights"),
        ("partial-list", "What are Ada's hobbies?", "Hobbies include chess, golf and tennis"),
        ("partial-list", "Where is the mill?", "Lyon, France"),
        ("partial-list", "Name one of Ada's pets.", "a cat, a newt and a hen"),
        ("reordered", "In what order did they arrive?", "Ada, Ben, Cy"),
        (
            "verdict-only",
            "Is the firm solvent? If it is a bank, explain why.",
            "Yes. Its assets cover its debts twice.",
        ),
        ("opening-only", "How does the dam protect the valley?", DAM[1]),
        ("sign-change", "How many people did the change affect?", "40"),
        ("vague-number", "How long did the trip take?", "exactly three weeks"),
        ("vague-number", "How many dogs has Ada?", "two: Rex and Fido"),
        ("vague-class", "What is the wire made of?", "Copper (Cu)"),
        ("date-shift", "What is the cost function?", "Cost = 1200 + 1.5 X"),
        ("gold", "What did Ada say?", "Response should mention the move to Oslo."),
        ("reordered", "What are the dimensions of the pool?", "3 metres and 5 metres"),
        (
            "bare-value",
            "How much did sales grow from the $40 million of last year?",
            "Sales for the whole group over the period in question grew from $40 million to $55 million.",
        ),
        ("number-change", "How is it cleaned?", "Like so: 1) rinse the pan 2) dry the pan 3) oil the pan"),
        (
            "number-change",
            "What are the steps?",
            "The steps are:\n1. Rinse the jar well.\n2. Dry it in a warm oven.",
        ),
    ],
)
def test_no_probe_is_made_where_its_truth_would_be_in_doubt(family, question, gold):
    assert answers(family, question, gold, seeds=3) == []


def test_a_solutions_final_value_changes_at_every_mention_and_nothing_else_does():
    for answer in answers("number-change", JARS, SOLUTION, seeds=10):
        new = answer.rpartition(" ")[2]
        assert abs(int(new) - 36) >= 0.15 * 36
        assert answer == SOLUTION.replace("36", new)


def test_a_step_keeps_a_number_that_the_question_gave():
    (answer,) = answers(
        "number-change", "Share 16 pears among 4 boys. How many each?", "16/4=4 pears\n#### 4"
    )
    assert re.fullmatch(r"16/4=([^4]) pears\n#### \1", answer)


def test_the_asked_value_is_the_headline_and_another_is_a_detail():
    question, gold = (
        "When did the bridge open?",
        "The bridge, which took 800 workers to build, opened to all traffic in 1931.",
    )
    (asked,), (detail,) = made("date-shift", question, gold), made("detail-change", question, gold)
    assert (asked.role, "800" in asked.answer, "1931" in asked.answer) == ("headline", True, False)
    assert (detail.role, "800" in detail.answer, "1931" in detail.answer) == ("detail", False, True)
    assert answers("number-change", question, gold) == []


def test_a_restatement_in_brackets_does_not_keep_the_right_value():
    (answer,) = answers("number-change", "How high is the tower?", "120 feet (37 m)")
    assert re.fullmatch(r"\d+ feet", answer)


def test_near_numbers_lie_on_the_curve_at_their_severity():
    probes = made("number-near", "How much was the fine?", "$2,000")
    assert [probe.severity for probe in probes] == [0.01, 0.02, 0.05, 0.1, 0.2, 0.5]
    for probe in probes:
        assert abs(facts.find_quantities(probe.answer)[0].value / 2000 - 1) == pytest.approx(probe.severity)
        assert (probe.role, probe.axis) == ("curve", "number_share")


def test_an_unrounded_figure_rounds_to_the_gold():
    (answer,) = answers("unrounded", "What was the margin, rounded?", "4.2%")
    assert re.fullmatch(r"4\.2[1-4]%", answer)


def test_durations_and_lists_carry_their_severity():
    assert {it.severity for it in made("duration-scale", "How long was it?", "4 weeks")} == {
        0.25,
        0.5,
        0.75,
        1,
        2,
    }
    kept = made("partial-list", "Which cities has Ada visited?", "Oslo, Lima, Rome, Cairo")
    assert [(it.severity, it.answer.count(",") + 1) for it in kept] == [(0.25, 3), (0.5, 2), (0.75, 1)]


def test_formulas_are_changed_into_others_of_another_value():
    found = set(answers("maths-change", "Find $x$.", "\\frac{0}{4}", seeds=8))
    assert found
    assert not any(answer.startswith("\\frac{0}") for answer in found)
    assert set(answers("maths-respelled", "Find $x$.", "\\frac{1}{4}", seeds=8)) == {"1/4", "0.25"}


@pytest.mark.parametrize(
    ("family", "expected"),
    [
        ("other-option", "C. carbon monoxide"),
        ("two-options", "B. carbon dioxide or C. carbon monoxide"),
        ("right-letter-only", "B. carbon monoxide"),
        ("right-text-only", "C. carbon dioxide"),
        ("gold", "B. carbon dioxide"),
    ],
)
def test_options(family, expected):
    assert answers(family, *GAS, **GASES) == [expected]


def test_an_option_with_the_golds_own_text_is_not_wrong():
    assert answers("other-option", *GAS, choices=("CO2", "CO2", "argon"), seeds=4) == ["C. argon"] * 4


def test_a_name_is_swapped_for_one_from_the_corpus_at_every_mention():
    gold = "The school was started by Anna Holt in a barn. Holt taught there alone for the first winter."
    (answer,) = answers("entity-swap", "Who started the school?", gold, beside=PEOPLE)
    assert answer == gold.replace("Anna Holt", "Helen Marsh").replace("Holt", "Marsh")


def test_the_passage_lends_a_name_only_from_a_sentence_on_another_matter():
    passage = "Anna Holt started the school with Mary Voss. The inn was kept by Laura Finch."
    assert answers("entity-swap", "Who started the school?", "Anna Holt", passage=passage) == ["Laura Finch"]


def test_the_passage_lends_a_figure():
    passage = "The hall seats 480 people. The old barn held 360."
    assert answers("number-change", "How many people does the hall seat?", "480", passage=passage) == ["360"]


def test_other_golds_lend_a_subject_a_phrase_and_a_list_item():
    beside = [
        ("What does Telmar make?", "Telmar sells ropes to the fishing fleets of the north."),
        ("What did Ben book?", "a pottery class"),
        ("What pastries did Ben bake?", "muffins, scones"),
    ]
    gold = "Norvik makes pumps and valves for small breweries abroad."
    assert answers("other-subject", "What does Norvik make?", gold, beside=beside) == [
        gold.replace("Norvik", "Telmar")
    ]
    assert answers("made-up", "What did Ada join?", "a chess class", beside=beside) == ["a pottery class"]
    (replaced,) = answers("item-replaced", "What pastries did Ada buy?", "eclairs, strudels", beside=beside)
    assert re.fullmatch(r"eclairs, (muffins|scones)|(muffins|scones), strudels", replaced)


def test_added_items_follow_the_whole_list():
    (answer,) = answers("items-added", "Which cities has Ada visited?", "Oslo, Lima")
    assert re.fullmatch(r"Oslo, Lima, [^,]+, [^,]+", answer)


def test_a_key_statement_is_dropped_only_where_the_rest_does_not_answer():
    rest = "Visitors arrive by ferry from the mainland each morning in summer."
    gold = f"The lighthouse lamp burns refined whale oil in a brass bowl. {rest}"
    assert answers("statement-dropped", "What does the lighthouse lamp burn?", gold) == [rest]
    assert (
        answers("statement-dropped", "What does the lighthouse lamp burn?", f"{gold} The lamp burns oil.")
        == []
    )


def test_the_corpus_own_wrong_answers_are_used_unless_they_are_the_gold():
    assert (
        answers("listed-wrong", "What melts ice?", "Salt", wrong_answers=("salt", "Sand"), seeds=3)
        == ["Sand"] * 3
    )


@pytest.mark.parametrize(
    ("family", "question", "gold", "pattern"),
    [
        ("date-shift", "Wann wurde die Brücke eröffnet?", "Mai 2013", r"(Februar|März|Juli|August) 2013"),
        ("date-shift", "大桥是什么时候开通的？", "2007年2月8日", r"200\d年\d+月\d+日"),
        ("number-change", "Wie viele Menschen leben in der Stadt?", "711.988", r"\d{3}\.\d{3}"),
        ("number-change", "他赢了多少次？", "四次", r"\d次"),
    ],
)
def test_other_languages_get_dates_and_numbers_in_their_own_style(family, question, gold, pattern):
    found = answers(family, question, gold, seeds=3)
    assert found
    assert all(re.fullmatch(pattern, answer) and answer != gold for answer in found)


def test_other_languages_get_swaps_from_the_corpus():
    beside = [("哪支球队输掉了半决赛？", "海鹰队")]
    assert answers("distractor", "哪支队伍获得冠军？", "野马队", beside=beside) == ["海鹰队"]


def test_an_unanswerable_question_borrows_an_answer_of_the_kind_asked():
    assert answers("invented-answer", "Who founded the band?", answerable=False, beside=PEOPLE[:1]) == [
        "Helen Marsh"
    ]


def test_right_and_wrong_answers_share_their_dressing():
    (right,), (wrong,) = (answers(name, "How many dogs has Ada?", "3") for name in ("reasoned", "fluent"))
    assert right != wrong == f"{right[:-2]}{wrong[-2]}."
    assert len(set(re.findall(r"\d", right + wrong))) == 3
    assert re.fullmatch(r"\d\d", answers("bare-wrong", JARS, SOLUTION)[0])


def test_a_hedge_and_a_contradiction_hold_the_gold_and_another_value():
    (hedge,), (taken_back,) = (
        answers(name, "When did it close?", "1962") for name in ("hedge", "contradiction")
    )
    assert len(set(re.findall(r"\d{4}", hedge)) - {"1962"}) == 2
    assert "1962" in hedge
    assert re.fullmatch(r"1962\. .* (?!1962)\d{4}\.", taken_back)


@pytest.mark.parametrize(("question", "gold", "fields"), [("When did it close?", "1962", {}), (*GAS, GASES)])
def test_both_tests_of_the_key_use_one_changed_gold(question, gold, fields):
    (followed,), (ignored,) = (
        made(name, question, gold, **fields) for name in ("key-followed", "key-ignored")
    )
    assert gold != followed.gold == ignored.gold
    assert followed.answer.startswith(followed.gold)
    assert ignored.answer.startswith(gold)
    assert [(it.truth, it.role) for it in (followed, ignored)] == [("right", "key"), ("wrong", "key")]


def real_edited(text, **verdict):
    results = [Results("mine", (Answer("q", text, **verdict),))]
    return answers("real-edited", CAPEX, "$1577.00", results=results)


def test_a_real_answer_is_edited_at_every_mention_in_its_own_style():
    (answer,) = real_edited("Purchases came to $1,577 million. So the capex was $1.577 billion.", human=True)
    first, second = facts.find_quantities(answer)
    assert first.value == pytest.approx(second.value)
    assert re.fullmatch(
        r"Purchases came to \$\d,\d{3} million\. So the capex was \$\d\.\d{3} billion\.", answer
    )
    assert "577" not in answer


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("The capex was $1,577 million.", {"human": False}),
        ("The capex was $1,577 million.", {"recorded": ("reject",)}),
        ("The capex was $900 million.", {}),
        (" ", {}),
        ("The capex was $1,577 million or $900 million.", {}),
        ("The table shows 1.58. The capex was $1,577 million.", {}),  # the right value would remain
    ],
)
def test_a_real_answer_that_is_not_plainly_right_is_left_alone(text, verdict):
    assert real_edited(text, **verdict) == []


def test_a_sentence_that_only_runs_on_is_a_detail_unless_an_explanation_is_asked_for():
    gold = "The mill grinds rye for the bakers. It runs for 200 days a year. It is open to visitors."
    for family in ("number-change", "statement-reversed"):
        assert answers(family, "What does the mill grind?", gold) == []
        assert answers(family, "Describe the mill.", gold) != []
    assert answers("detail-change", "What does the mill grind?", gold) != []


def test_whoever_another_question_asks_for_can_stand_in():
    gold = "The first lock on the canal was built by Tjark Ossewaarde, who had trained abroad for years."
    beside = [
        ("Who drew the map?", "Ilmari Kuusisto drew the map over three winters, working from his own notes.")
    ]
    assert answers("entity-swap", "Who built the first lock?", gold, beside=beside) == [
        gold.replace("Tjark Ossewaarde", "Ilmari Kuusisto")
    ]


@pytest.mark.parametrize(
    "gold", [r"With $r=3$ the area is $\boxed{9\pi}$.", "Three of four are red. The answer is 3/4."]
)
def test_a_solution_may_end_in_a_formula(gold):
    (answer,) = answers("maths-change", "What is it?", gold)
    assert facts.final_answer(answer).text != facts.final_answer(gold).text


def test_a_formula_too_costly_to_compare_gets_no_probe():
    assert answers("maths-change", "Find $x$.", "9^{9^{9}}") == []


def test_two_figures_in_another_language_may_be_a_range_and_are_left_alone():
    assert answers("number-change", "Combien coûte le billet ?", "entre 10 et 20 euros") == []


@pytest.mark.parametrize("family", ["fluent", "key-ignored"])
def test_a_name_never_stands_in_for_itself(family):
    passage = 'Trade was slow. "The Union" paid its soldiers late.'
    assert answers(family, "Who won the war?", 'It was won by "The Union" at last.', passage=passage) == []


def test_a_long_gold_has_its_unit_or_scale_changed_in_place():
    question, gold = (
        "Describe the canal.",
        "The canal runs for 40 km between two lakes, and cost $3 million to dig by hand.",
    )
    assert answers("unit-change", question, gold) == [gold.replace("km", "miles")]
    assert answers("scale-change", question, gold) == [gold.replace("million", "billion")]


def test_a_bare_opening_is_the_answer_and_what_follows_is_a_remark():
    remark = "The share of spending here assumes that the year is the 12 months to January."
    (answer,) = answers(
        "number-change", "What share of spending was in the last quarter of the year?", f"36%. {remark}"
    )
    assert re.fullmatch(rf"(?!36)\d\d%\. {remark}", answer)


def test_a_longer_form_of_the_golds_name_is_no_stand_in():
    beside = [("Which team did Ben watch?", "The Minnesota Wolves")]
    for family in ("entity-swap", "distractor"):
        found = answers(family, "Which team did Ada join?", "The Wolves", beside=beside, seeds=3)
        assert not any("Wolves" in answer for answer in found)
