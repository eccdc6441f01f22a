import pytest

from judgeaudit.facts import read_question


@pytest.mark.parametrize(
    ("question", "asks"),
    [
        ("Did she leave when it rained?", "yes-no"),
        ("Is the firm growing? If that is not clear, then say why.", "yes-no"),
        ("Is it red or blue?", "choice"),
        ("Which came first, the move or the wedding?", "choice"),
        ("In which year did she leave?", "date"),
        ("When the shop closed, who took the keys?", "person"),
        ("Can you tell me how many there are?", "number"),
        ("What is the firm's quick ratio for 2020?", "number"),
        ("Which painter lived in Arles?", "person"),
        ("I moved last May. Where did I go?", "place"),
        ("Why did he leave?", "reason"),
        ("How did he leave?", "manner"),
        ("What did she say when he left?", "thing"),
        ("Can you remind me of the hotel where we stayed?", "thing"),
        ("Find the least n where n! is over 100.", "thing"),
        ("Wie viele Türme hat die Burg?", "number"),
        ("In welchem Jahr brannte die Burg?", "date"),
        ("这座城堡是谁建造的？", "person"),
    ],
)
def test_what_a_question_asks_for(question, asks):
    assert read_question(question).asks == asks


@pytest.mark.parametrize(
    ("question", "field", "value"),
    [
        ("Which old harbour towns did Ada visit?", "noun", "towns"),
        ("Which old harbour towns did Ada visit?", "several", True),
        ("Who is older, Ada or Bo?", "options", ("Ada", "Bo")),
        ("What was the firm's debt? Answer in USD millions.", "scale", 1e6),
        ("Would Ada like jazz?", "inferred", True),
        ("Could you tell me her name?", "inferred", False),
        ("How many weeks did it take?", "measure", "duration"),
        ("What did I eat two days before the race?", "offset", (-2, "the race")),
        ("What did I eat the day before 3 May 2020?", "offset", None),
        ("What does the figure above show?", "points_at", "the figure above"),
        ("Wann wurde die Burg gebaut?", "language", "de"),
        ("Who founded Rio de Janeiro?", "language", "en"),
        ("What does 你好 mean in the song?", "language", "en"),
    ],
)
def test_what_else_a_question_says(question, field, value):
    assert getattr(read_question(question), field) == value
