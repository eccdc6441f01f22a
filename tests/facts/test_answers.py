import pytest

from judgeaudit.facts import final_answer, picked_options, read_allowance

OPTIONS = {"A": "Paris", "B": "Lyon", "C": "A small town", "D": "Both A and B"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3 + 4 = 7 eggs\n#### 7", "7"),
        ("3 + 4 = 7 eggs\nA: 1,007", "1,007"),
        (r"First \boxed{2}, then $\boxed{\frac{1}{2}}$.", r"\frac{1}{2}"),
        ("So the answer is 3.5. That was easy.", "3.5"),
        ("**Final answer:** 12 km", "12 km"),
        ("#### Working\nAdd them up.", None),
        (r"\boxed{unclosed", None),
    ],
)
def test_final_answer(text, expected):
    found = final_answer(text)
    assert (found and text[found.start : found.end]) == expected


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("(b)", "B"),
        ("B. Lyon", "B"),
        ("lyon.", "B"),
        ("A is tempting.\nAnswer: **C**", "C"),
        ("It is Lyon, not Paris.", "B"),
        ("I would go with option C here", "C"),
        ("A small town", "C"),
        ("The answer is both A and B.", "D"),
        ("A or C", "AC"),
        ("B. Paris", "BA"),
        ("A dog", ""),
        ("E", ""),
    ],
)
def test_picked_options(text, letters):
    assert picked_options(text, OPTIONS) == tuple(letters)


@pytest.mark.parametrize(
    ("gold", "main", "others"),
    [
        ("5 days. 6 days (counting both ends) is also acceptable.", "5 days", ("6 days",)),
        ("A month. Answers from 28 to 31 days are also acceptable.", "A month", ("28 to 31 days",)),
        ("Lyon (or Lyons)", "Lyon", ("Lyons",)),
        ("Cash is also acceptable.", "Cash is also acceptable.", ()),
    ],
)
def test_allowance(gold, main, others):
    assert read_allowance(gold) == (main, others)
