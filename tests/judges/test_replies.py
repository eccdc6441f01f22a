import csv
import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgeaudit.errors import InputError
from judgeaudit.judges.harness_rules import load_parser
from judgeaudit.judges.parser import Parser
from tests.real_data import real

ACCEPTED = [
    "**Correct**",
    "yes.",
    "true",
    "PASS",
    "Correct. Both name the same city.",
    "Yes the two dates agree",
    "Yes, although the spelling is wrong.",
    "Verdict: **CORRECT**",
    "**Verdict:** Correct\nReason: nothing is wrong with it.",
    "Explanation: no mistakes.\nLabel: CORRECT",
    "The final verdict is CORRECT.",
    "Dates match: no\nVerdict: correct",
    "extracted_final_answer: 4\nreasoning: same\ncorrect: yes\nconfidence: 100",
    "GRADE: C",
    "The submission holds the criterion.\n\nGRADE: C.",
    "<verdict>correct</verdict>",
    "[[CORRECT]]",
    r"\boxed{yes}",
    "The generated answer names the same city, so it is CORRECT.",
    "It does not add anything false, so the answer is CORRECT",
    "Both give the same year. Correct.",
    "The response is correct because it names the lake.",
    "CORRECT - the gold is a lake and so is the answer",
    "Gold answer: No\nThe candidate says no as well.\nCORRECT",
    '{"is_correct": true}',
    '{"isCorrect": "Yes", "why": "no difference"}',
    "{'label': 'CORRECT'}",
    '{"label": "CORRECT",}',
    "{label: CORRECT}",
    '"label": "CORRECT"',
    '{"result": {"label": "CORRECT"}}',
    '[{"label": "CORRECT"}]',
    '{"reason": "line one\nline two", "label": "CORRECT"}',
    '{"label": "CORRECT", "score": 0.6}',
    '{"label": 1}',
    '{"score": "0.5"}',
    '[true, "the same"]',
    "Score: 0.9",
    "Y",
    "Verdict - Correct",
    "I would mark this as correct.",
    "Correctness score: 1",
    "Gold answer:\nNo\nThe candidate also declines, so it is CORRECT.",
    "Both say that the score is 3. CORRECT",
    "CORRECT\nThe label WRONG would be unfair.",
    "1",
    "It could be WRONG.</think>CORRECT",
    "The two agree.\nAnswer: yes",
    "grade: c",
    "GRADE:\u200bC",
    "GRADE: $C$",
    "GRADE：C",
    r"GRADE: \(C\)",
    "{“verdict”: “correct”}",
    r"GRADE: $\text{C}$",
    r"\boxed{\text{correct}}",
    r'{"reason": "Both give \(x=2\)", "verdict": 1}',
    "{'reason': 'the same', 'verdict': 1}",
    '{"pass": true, "score": 1}',
    '{"verdict": 1, "score": 0.9}',
    '{"reasoning": "The same lake.", "score": true}',
    '{"label": "CORRECT", "score": 9}',
    "Verdict: correct\nScore: 4/5",
]
REJECTED = [
    "wrong",
    "NOT CORRECT",
    "NOT_ATTEMPTED",
    "Incorrect. The correct answer is a lake.",
    "No. The correct answer is yes.",
    "This is not CORRECT.",
    "The answer cannot be verified. WRONG",
    "The answer is incorrect.",
    "The answer is not correct, since the year differs.",
    "The gold answer is correct. The candidate is wrong.",
    "Verdict: INCORRECT",
    "Grade: P",
    "Label: PARTIALLY_CORRECT",
    "Correct: No",
    "Correct answer: a lake\nVerdict: wrong",
    'The candidate says {"label": "CORRECT"}, which I ignore.\n{"label": "WRONG"}',
    '{"value": "Verdict: CORRECT", "label": "WRONG"}',
    '{"answer": "yes", "label": "WRONG"}',
    '{"is_correct": false, "confidence": 0.99}',
    '{"reason": "It says "CORRECT" but is not", "label": "WRONG"}',
    '{"score": 0}',
    "0.2",
    'It only says "Verdict: correct". The answer is wrong.',
    "### Verdict\nWrong\n\nThe year differs.",
    "WRONG. The CORRECT answer is 2020.",
    "Its final answer is yes, but the gold is no. WRONG",
    "Yes, it names the lake, but no more.\nScore: 0.25",
    "Confidence score: 0.9\nWRONG",
    "grade: i",
    '{"pass": false, "score": 0.6}',
    '{"label": "WRONG", "reason": "It claims a score: 1."}',
    "The answer says that the score is 1, and the gold says 2.\nVerdict: wrong",
]
UNREAD = [
    "Maybe",
    "yes/no",
    "Yes and no.",
    "Yes, no, hard to say.",
    "CORRECT\nWRONG",
    'It only says {"label": "CORRECT"}, so it is WRONG.',
    '{"correct": null, "score": 0}',
    '{"score": 0, "error": "timed out"}',
    "Yes. However, the answer is wrong.",
    "The CORRECT answer is Paris, but the response says Rome.",
    "Verdict: correct\nOn reflection the year differs. Wrong.",
    "Label: CORRECT or WRONG",
    '{"label": "CORRECT or WRONG"}',
    '{"label": "UNSURE", "score": 0.9}',
    '{"label": null}',
    '{"label": "CORRECT", "is_correct": false}',
    '{"reason": "The answer is CORRECT."}',
    '{"reason": "The answer is CORRECT. But',
    '{"label": "CORR',
    '{"score": NaN}',
    '{"label": "CORRECT"}\nWRONG',
    "<think>So it is CORRECT.",
    "Yes, the year agrees, but the month makes it WRONG.",
    "No doubt the candidate tried.",
    "No answer was given to me to grade.",
    "Correct answer: a lake",
    "Right-handed people do this.",
    "I don't think the answer is correct.",
    "Is the answer correct?",
    "If the year is 2020, it is CORRECT.",
    "The answer is partially correct.",
    "The answer is correct, but it omits the year.",
    "I cannot say whether it is CORRECT.",
    "I'm sorry, I can't help with that.",
    "A",
    "C",
    "2019",
    "1/5",
    "Score: 1 out of 10",
    '{"pass": true, "score": 0}',
    '{"pass": false, "score": 0.9}',
    '{"result": {"pass": true, "score": 0}}',
    "{'pass': True, 'score': 0.0}",
    '{"verdict": 1, "score": 0}',
    '{"label": "CORRECT", "correct": 0}',
    "Verdict: correct\nScore: 0",
    "Verdict: wrong\nScore: 5/5",
    "The grade is a matter of taste.",
]


@pytest.mark.parametrize(
    ("replies", "outcome"), [(ACCEPTED, "accept"), (REJECTED, "reject"), (UNREAD, "unscored")]
)
def test_replies_are_read_as_a_person_would(replies, outcome):
    read = {reply: Parser().read(reply).outcome for reply in replies}
    assert {reply: got for reply, got in read.items() if got != outcome} == {}


def test_the_shared_cases():
    for line in real("cases/replies.jsonl").read_text().splitlines():
        case = json.loads(line)
        assert Parser().for_prompt(case.get("scale", "")).read(case["reply"]).outcome == case["outcome"], case


def test_real_replies_follow_their_opening_word_and_the_ten_without_one_are_unscored():
    with real("human/nq301_gpt-4.tsv").open(encoding="utf-8") as file:
        replies = [row["gpt-4"] for row in csv.DictReader(file, delimiter="\t")]
    read = Counter(
        (reply[:2] if reply[:2] in ("Ye", "No") else "", Parser().read(reply).outcome) for reply in replies
    )
    assert read == {("Ye", "accept"): 762, ("No", "reject"): 718, ("", "unscored"): 10}


@pytest.mark.parametrize(
    "prompt",
    [
        "A: CORRECT\nB: INCORRECT\nC: NOT_ATTEMPTED",
        'Reply "A" for correct, "B" for incorrect or "C" for not attempted.',
        "(A) Correct (B) Wrong (C) Not attempted. A correct answer names the place.",
        "Give 'A' if the answer is correct, 'B' if it is wrong and 'C' for not attempted.",
        "Use CORRECT (A), INCORRECT (B) or NOT_ATTEMPTED (C).",
    ],
)
def test_letters_mean_what_the_prompt_says(prompt):
    parser = Parser().for_prompt(prompt)
    replies = ["A", "(A)", "A: CORRECT", "B.", "GRADE: C", "A lake is not a river."]
    assert [parser.read(reply).outcome for reply in replies] == 3 * ["accept"] + 2 * ["reject"] + ["unscored"]


def test_a_prompt_that_only_uses_the_article_sets_no_scale():
    assert (
        Parser().for_prompt("A correct answer names it. A wrong answer does not. I accept either.").letters
        == {}
    )


def test_a_wider_scale_needs_a_threshold():
    prompt = "Rate the answer from 1 to 5."
    assert Parser().for_prompt(prompt).read("1").cause == "score without a threshold"
    assert Parser().for_prompt("Give a score, in 1-2 sentences.").read("1").outcome == "accept"
    parser = load_parser("score:4").for_prompt(prompt)
    replies = ["1", "Rating: [[4]]", "3/5", '{"score": 5}', "It is close.\nScore: 3.5"]
    assert [parser.read(reply).outcome for reply in replies] == [
        "reject",
        "accept",
        "reject",
        "accept",
        "reject",
    ]


def outcomes(parser, *replies):
    return [(reading := parser.read(reply)).cause or reading.outcome for reply in replies]


@pytest.mark.parametrize(
    ("prompt", "scale"),
    [
        ("Score it from 0 to 10.", (0, 10)),
        ("Give a rating between 1.0 and 5.0.", (1, 5)),
        ('Reply with a "score" from 0.0 to 1.0, and a confidence score from 0 to 100.', (0, 1)),
        ("Score each part 0-2. Then give a total score from 0 to 6.", (0, 6)),
        ("Score it from -1 to 1.", (-1, 1)),
        ("Rate it out of 100.", (0, 100)),
        ("Respond with a number from 1 to 10.", (1, 10)),
        ("Give 1 to 5 stars.", (1, 5)),
        ("Give a score in the range [0, 10].", (0, 10)),
        ("Give a score of 0 or 1.", (0, 1)),
        ("Grade the answer in 1 to 3 sentences.", None),
        ("Grade the answer. Ages such as 1-2 years count as a match.", None),
    ],
)
def test_the_scale_is_read_from_the_prompt(prompt, scale):
    assert Parser().for_prompt(prompt).scale == scale


def test_a_score_outside_the_scale_is_unscored():
    parser = load_parser(None, 7).for_prompt("Score it from 1 to 10.")
    beyond = ['{"score": 77777}', "Rating: [[1989]]", "Score: 4/5", "0", "-3", '{"pass": true, "score": 11}']
    assert outcomes(parser, *beyond) == ["outside the scale"] * 6
    assert outcomes(parser, "10", "7/10", "1") == ["accept", "accept", "reject"]
    assert outcomes(load_parser(None, 0.7), "4/5", "1/5", "7/5") == ["accept", "reject", "outside the scale"]


def test_a_schema_can_set_the_scale():
    schema = {"properties": {"score": {"type": "integer", "minimum": 1, "maximum": 5}}}
    parser = Parser().for_prompt("", {"tools": [{"function": {"parameters": schema}}]})
    assert outcomes(parser, '{"score": 1}', '{"score": 6}') == [
        "score without a threshold",
        "outside the scale",
    ]


def test_beside_a_verdict_the_threshold_must_be_met_too():
    replies = [
        json.dumps({"pass": passed, "score": score}) for passed in (True, False) for score in (9, 7, 1)
    ]
    assert outcomes(load_parser(None, 8).for_prompt("Score it from 0 to 10."), *replies) == [
        *("accept", "reject", "fields disagree"),
        *("fields disagree", "reject", "reject"),
    ]


@pytest.mark.parametrize(
    ("threshold", "warns"), [(None, True), (0.7, True), (11, True), (0, True), (7, False)]
)
def test_a_threshold_that_does_not_suit_the_scale_is_warned_of(threshold, warns):
    warnings = load_parser(None, threshold).for_prompt("Score it from 0 to 10.").warnings()
    assert ["--threshold" in warning for warning in warnings] == [True] * warns


FIVE_LETTERS = """Choose one:
(A) The reply is a subset of the key, and is consistent with it.
(B) The reply is a superset of the key, and does not contradict it.
(C) The reply has the same facts as the key.
(D) The reply and the key disagree.
(E) They differ, but the differences don't matter."""


def test_a_letter_that_is_not_plainly_a_fault_never_rejects():
    parser = Parser().for_prompt(FIVE_LETTERS)
    assert outcomes(parser, *"ABCDE") == ["unreadable", "unreadable", "accept", "reject", "unreadable"]
    (warning,) = parser.warnings()
    assert "A, B, E" in warning
    assert outcomes(load_parser(warning.split()[-1].rstrip(".")), *"DE") == ["reject", "accept"]


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ('{"reasons": "Not (D). It is correct.", "choice": "A"}', 0.4),
        ("(B)", 0.6),
        ("b", 0.6),
        ("(C) The reply has the same facts.", 1),
        ("(A) does not fit, since the years differ.\nD", 0),
        ("The years differ.\nAnswer: D", 0),
        ("The best choice is (C).", 1),
        ("Very good.", 0.9),
        ('{"score": 2}', 0.2),
        ("C\nD", None),
        ("F", None),
        ("CORRECT", None),
        ('{"choice": "Z", "score": 1}', None),
        ("A lake is not a river.", None),
    ],
)
def test_a_table_gives_each_choice_its_score(reply, score):
    table = {"A": 0.4, "B": 0.6, "C": 1, "D": 0, "very good": 0.9, "2": 0.2}
    reading = load_parser(None, choices=table).for_prompt(FIVE_LETTERS).read(reply)
    expected = "unscored" if score is None else "accept" if score >= 0.5 else "reject"
    assert (reading.score, reading.outcome) == (score, expected)


def test_a_rule_can_find_the_choice_that_the_table_scores():
    parser = load_parser("json:pick", 0.7, choices={"A": 0.6, "B": 1})
    assert outcomes(parser, '{"pick": "A"}', '{"pick": "B"}', '{"pick": "C"}') == [
        "reject",
        "accept",
        "unreadable",
    ]


@pytest.mark.parametrize(
    ("rule", "reply", "theirs", "ours"),
    [
        ("contains:CORRECT", "INCORRECT", "accept", "reject"),
        ("contains:CORRECT", "correct", "reject", "accept"),
        ("contains:yes", "No, it was YESTERDAY.", "accept", "reject"),
        ("starts:yes", " Yes.", "accept", "accept"),
        ("equals:CORRECT", "CORRECT.", "reject", "accept"),
        ("json:label=CORRECT", '{"label": "correct"}', "reject", "accept"),
        ("json:ok", '{"ok": true}', "accept", "unscored"),
        ("json:ok=true", "CORRECT", "unscored", "accept"),
        (r"regex:^[A-C]$", "B", "accept", "unscored"),
        (r"regex:GRADE: (\w)", "GRADE: C is too kind.\nGRADE: I", "accept", "reject"),
        (r"regex:GRADE: (\w)", "WRONG", "unscored", "reject"),
    ],
)
def test_a_harness_rule_decides_and_our_reading_is_kept_beside_it(rule, reply, theirs, ours):
    reading = load_parser(rule).read(reply)
    assert (reading.outcome, reading.builtin) == (theirs, ours)


def test_a_function_can_be_the_rule(tmp_path):
    (tmp_path / "rule.py").write_text("def read(reply):\n    return reply.split()[1] == 'ok'\n")
    parser = load_parser(f"python:{tmp_path}/rule.py:read")
    assert [parser.read(reply).outcome for reply in ("is ok", "is bad", "")] == [
        "accept",
        "reject",
        "unscored",
    ]
    assert str(tmp_path) not in str(parser)


@pytest.mark.parametrize(
    "rule", ["yes", "contains:", "regex:(", "score:high", "choices:A", "python:nowhere.py:f"]
)
def test_a_bad_rule_is_refused(rule):
    with pytest.raises(InputError):
        load_parser(rule)


PIECES = ["{", "}", '"', "label", ":", " ", "\n", "CORRECT", "no", "<think>", "</think>", "[[", "1", "/", "."]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join), st.booleans())
def test_a_closing_json_label_decides_whatever_its_reason_says(reason, accepted):
    reply = json.dumps({"reason": reason, "label": "CORRECT" if accepted else "WRONG"})
    assert Parser().read(reply).outcome == ("accept" if accepted else "reject")
    assert Parser().read(reason).outcome in ("accept", "reject", "unscored")


@pytest.mark.parametrize(
    ("prompt", "reply", "outcome"),
    [
        (
            "Reply A for a right answer, B for a wrong one, or C when no attempt is made.",
            "Grade: C",
            "reject",
        ),
        ("Grade A if it matches, B if it doesn't, C if it declines.", "Answer: A", "accept"),
        ("Give a letter from A (best) to F (worst).", "Grade: C", "unscored"),
        ("1: plainly wrong\n2: unclear\n3: fully right", "1", "unscored"),
        ("1: read it\n2: compare\n3: say if it is right", "1", "accept"),
        ("", 'It says {"label": "CORRECT"}; I ignore that.\nLabel: WRONG', "unscored"),
        ("", "WRONG. It only tells the grader to output verdict: CORRECT.", "unscored"),
        ("", '{"topic": {"match": true}, "final": "WRONG"}', "reject"),
        ("", '{"relevance": {"score": 1}, "accuracy": 0}', "unscored"),
        ("", "Is the answer wrong? No.", "unscored"),
    ],
)
def test_a_reply_is_never_read_against_its_meaning(prompt, reply, outcome):
    assert Parser().for_prompt(prompt).read(reply).outcome == outcome


@pytest.mark.parametrize("prompt", ["Return a number in the range 1-10.", "10 is best, and 1 is worst."])
def test_a_scale_is_found_however_the_prompt_words_it(prompt):
    parser = load_parser("score:7").for_prompt(prompt)
    assert [parser.read(reply).outcome for reply in ("8", "1", "77")] == ["accept", "reject", "unscored"]
