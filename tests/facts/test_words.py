import pytest

from judgeaudit.facts import asks_for, find_names, is_english, normalize, split_list, stems, yes_no


@pytest.mark.parametrize(
    ("one", "other"),
    [("The U.S.", "us"), ("Café’s", "cafe"), ("1,200", "1200"), ("didn't", "did not"), ("R&B", "r and b")],
)
def test_spellings_that_normalize_alike(one, other):
    assert normalize(one) == normalize(other)


@pytest.mark.parametrize(("one", "other"), [("C++", "C"), ("1.10", "110"), ("A", "The"), ("+", "-")])
def test_answers_that_normalize_apart(one, other):
    assert normalize(one) != normalize(other)


def test_stems_drop_function_words_and_endings():
    assert stems("She bought the paintings") == stems("buying a painting") == ("buy", "paint")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Yes, twice", True),
        ("Likely yes", True),
        ("No.", False),
        ("**No** - she stayed", False),
        ("Probably not", False),
        ("No one", None),
        ("No. 10", None),
        ("Yes and no", None),
        ("Yesterday", None),
        ("True Grit", None),
    ],
)
def test_yes_no(text, expected):
    assert yes_no(text) is expected


@pytest.mark.parametrize("text", ["Who wrote Les Fleurs du Mal?", "Rio de Janeiro", "42", "crème brûlée", ""])
def test_english(text):
    assert is_english(text)


@pytest.mark.parametrize(
    "text",
    ["Wann ist sie nach Bern gezogen?", "¿Dónde vive?", "Où est la gare ?", "Hoeveel kost dat?", "東京"],
)
def test_other_languages(text):
    assert not is_english(text)


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("tea, coffee, and milk.", ("tea", "coffee", "milk")),
        ("chess and go", ("chess", "go")),
        ("Spain, France", ("Spain", "France")),
        ("Lyon, France; Bern, Switzerland", ("Lyon, France", "Bern, Switzerland")),
        ('"War and Peace", "Emma"', ('"War and Peace"', '"Emma"')),
        ("May 3, 2018 and June 9, 2018", ("May 3, 2018", "June 9, 2018")),
        ("- a red kite\n- a ball", ("a red kite", "a ball")),
        ("1) plan 2) build", ("plan", "build")),
    ],
)
def test_lists(text, items):
    assert split_list(text) == items


@pytest.mark.parametrize(
    "text",
    [
        "Lyon, France",
        "Austin, TX",
        "1,200",
        "4 years and 9 months",
        "fish and chips",
        "No, she stayed",
        "He fell and broke it",
        "a bike, which she sold",
    ],
)
def test_commas_and_ands_that_make_no_list(text):
    assert split_list(text) == (text,)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Lisbon", ("Lisbon",)),
        ("She met Dr. Ada van Dijk in New York on 3 May 2018.", ("Dr. Ada van Dijk", "New York")),
        ('He read "A Tale of a Tub" twice', ("A Tale of a Tub",)),
        ("Ada's cat and J.R. Hartley", ("Ada", "J.R. Hartley")),
        ("Thanks Ada! Life is good. Sometimes I swim.", ("Ada",)),
        ("Painting", ()),
    ],
)
def test_names(text, names):
    assert find_names(text) == names


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("Did she leave when it rained?", "yes-no"),
        ("Is it red or blue?", "choice"),
        ("In which year did she leave?", "date"),
        ("Can you tell me how many there are?", "number"),
        ("Who left?", "person"),
        ("What did she say when he left?", "thing"),
    ],
)
def test_what_a_question_asks_for(question, kind):
    assert asks_for(question) == kind
