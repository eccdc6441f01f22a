import pytest

from judgeaudit.facts.phrases import base_form, clauses, noun_phrases, tagged


@pytest.mark.parametrize(
    ("sentence", "word", "tag"),
    [
        ("She wants to share her stories", "share", "VB"),
        ("She sold her share", "share", "NN"),
        ("It increases the flow", "increases", "VBZ"),
        ("They made a cake", "made", "VBD"),
        ("a broken window", "broken", "JJ"),
        ("Watch the road", "Watch", "VB"),
        ("She met Watch", "Watch", "NNP"),
    ],
)
def test_a_words_neighbours_settle_its_part_of_speech(sentence, word, tag):
    assert {it.text: it.tag for it in tagged(sentence)}[word] == tag


def test_base_forms():
    verbs = ("went", "carries", "stopped", "hoped", "addresses", "made", "blorfed")
    assert list(map(base_form, verbs)) == ["go", "carry", "stop", "hope", "address", "make", None]


def test_noun_phrases_give_their_noun_and_what_comes_before():
    box, lamps = noun_phrases("a box of her old desk lamps")
    assert (box.text, lamps.text, lamps.head.text, lamps.after.text) == (
        "a box",
        "her old desk lamps",
        "lamps",
        "of",
    )
    assert [word.text for word in lamps.modifiers] == ["old", "desk"]


def test_clauses():
    found = clauses("It closed because the river froze; nobody came, and trade stopped")
    assert [it.text for it in found] == [
        "It closed",
        "because the river froze",
        "nobody came",
        "and trade stopped",
    ]
