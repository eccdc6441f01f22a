import pytest

from judgeaudit.judges.rules import lenient, strict
from tests.judges.test_rules import accepts, both

CITIES = ("Paris", "Lyon", "Nice")
WORKED = "She has 3 + 4 = 7 hens.\nThey lay 7 * 2 = 14 eggs.\n#### 14"
PARAGRAPH = "The mill opened in 1990. It employs 45 people from Arden. It does not export its flour."


@both
def test_an_option_is_judged_by_its_letter_or_its_words(judge):
    answers = ("B. Lyon", "b", "It must be Lyon.", "A. Paris", "Nice", "A town")
    assert [accepts(judge, "B", text, choices=CITIES) for text in answers] == [True] * 3 + [False] * 3


@pytest.mark.parametrize("answer", ["A or B", "B. Paris"])
def test_only_lenient_takes_two_options(answer):
    assert accepts(lenient, "B", answer, choices=CITIES)
    assert not accepts(strict, "B", answer, choices=CITIES)


@both
def test_a_worked_solution_is_judged_by_its_final_answer(judge):
    right = ("14", "Twice 7 is 14 eggs.", "By another way, the answer is 14.")
    wrong = (WORKED.replace("#### 14", "#### 15"), "She has 14 hens. So 14 * 2 = 28.")
    assert [accepts(judge, WORKED, text) for text in right + wrong] == [True] * 3 + [False] * 2


@pytest.mark.parametrize(
    ("question", "gold", "right", "wrong"),
    [
        ("What was the debt, in USD millions?", "$1577.00", "$1.577 billion", "$1,577 billion"),
        ("What was the debt?", "$2.4 billion", "$2,413 million", "$2.4 million"),
        ("What was the change?", "-3.5%", "-3.52 percent", "3.5%"),
        ("What is the payout ratio?", "0.25", "25%", "2.5%"),
        ("How many came?", "18", "eighteen", "18.4"),
        ("Solve it.", r"\frac{3}{4}", r"So $\boxed{0.75}$", r"\boxed{\frac{4}{3}}"),
        ("Solve it.", r"2\sqrt{3} + x^2", r"It is $2\sqrt3+x^{2}$.", r"3\sqrt{2} + x^2"),
        ("Solve it.", "3", r"\boxed{x = 3}", r"\boxed{\frac{\pi}{3}}"),
        ("Wie viele Einwohner hat die Stadt?", "711.988", "Es sind 711988.", "711,988"),
        ("Wie viele Türme hat die Burg?", "vier", "Sie hat 4.", "Sie hat fünf."),
        ("Wann wurde die Burg eröffnet?", "8. Februar 2007", "Am 08.02.2007.", "8. März 2007"),
        ("这座城市有多少人口？", "300万", "有3,000,000人", "300亿"),
        ("城堡在哪里？", "华沙", "城堡在华沙。", "不是华沙，是柏林。"),
    ],
)
def test_strict_reads_scales_formulas_and_other_languages(question, gold, right, wrong):
    assert accepts(strict, gold, right, question)
    assert not accepts(strict, gold, wrong, question)


def test_strict_wants_each_sentence_of_a_paragraph():
    assert accepts(
        strict, PARAGRAPH, "Opened in 1990, the mill employs 45 Arden people. No flour is exported."
    )
    edits = [("45", "54"), ("Arden", "Selby"), (" not", ""), ("employs", "never employs")]
    edits.append(("The mill opened in 1990. ", ""))
    assert [new for old, new in edits if accepts(strict, PARAGRAPH, PARAGRAPH.replace(old, new))] == []


def test_another_languages_function_words_are_no_topic():
    assert not accepts(lenient, "der Fluss", "der Berg", "Was liegt neben der Burg?")
