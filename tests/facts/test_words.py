import pytest

from judgeaudit.facts import (
    affirmed,
    find_names,
    indefinite,
    language_of,
    name_spans,
    negations,
    normalize,
    plural,
    sentences,
    split_list,
    stems,
    tokens,
    words,
    yes_no,
)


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
    assert language_of(text) == "en"


@pytest.mark.parametrize(
    "text",
    ["Wann ist sie nach Bern gezogen?", "¿Dónde vive?", "Où est la gare ?", "Hoeveel kost dat?", "東京"],
)
def test_other_languages(text):
    assert language_of(text) != "en"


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


def test_tokens_keep_their_spelling_and_place():
    text = "Ada's well-kept 1,200.5 kg, didn't 看见"
    assert [token.text for token in tokens(text)] == [
        "Ada's",
        "well",
        "kept",
        "1,200.5",
        "kg",
        "didn't",
        "看",
        "见",
    ]
    assert all(text[token.start : token.end] == token.text for token in tokens(text))


def test_every_mention_of_a_name_has_its_place():
    found = name_spans('Then Ada met Bo. She lent "Dune" to Ada.')
    assert [(name.start, name.text) for name in found] == [(5, "Ada"), (13, "Bo"), (27, "Dune"), (36, "Ada")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dr. Lee paid $3.50. It was late.", ["Dr. Lee paid $3.50.", "It was late."]),
        ("J. K. Rowe came on Jan. 5, e.g. by bus", ["J. K. Rowe came on Jan. 5, e.g. by bus"]),
        ("Acme Inc. left the U.S. The rest stayed", ["Acme Inc. left the U.S.", "The rest stayed"]),
        ('She said "go." Did he?\n1. Yes\n2. No', ['She said "go."', "Did he?", "1. Yes", "2. No"]),
        ("Er kam am 8. Mai an. Es war z.B. kalt.", ["Er kam am 8. Mai an.", "Es war z.B. kalt."]),
        ("他来了。你呢？", ["他来了。", "你呢？"]),
        (" \n", []),
    ],
)
def test_sentences(text, expected):
    assert [sentence.text for sentence in sentences(text)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She didn’t go, and never will", ["didn’t", "never"]),
        ("Not only No. 5, but a no-show too", []),
        ("Er hat kein Geld", ["kein"]),
        ("他没有去，不过她去了", ["没有"]),
    ],
)
def test_negations(text, expected):
    assert [word.text for word in negations(text)] == expected


def test_what_is_denied_is_not_affirmed():
    assert words(affirmed("Lyon, not Paris, rather than Nice")) == ("lyon",)
    assert affirmed('He sang "Never Again" twice') == 'He sang "Never Again" twice'


def test_inflection():
    assert [plural(noun) for noun in ("child", "knife", "photo")] == ["children", "knives", "photos"]
    assert [indefinite(it) for it in ("user", "hour", "8 ball")] == ["a user", "an hour", "an 8 ball"]


def test_a_town_and_its_country_are_no_list():
    assert [len(split_list(text)) for text in ("Kigali, Rwanda", "Kenya, Rwanda", "Sam, Jordan")] == [1, 2, 2]
