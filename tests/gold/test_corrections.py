from dataclasses import replace

import pytest

from judgeaudit.errors import InputError
from judgeaudit.gold.corrections import REVIEWED, apply, corrected, is_gold_of, settle
from judgeaudit.records import Corpus, Correction, Item
from tests.gold import made_up

CORPUS = Corpus(
    "quiz",
    (
        Item("a", "Capital of Australia?", ("Sydney", "Sydney, NSW"), evidence=("T1",)),
        Item("b", "Largest planet?", ("Jupiter",)),
        Item("c", "Who won?", (), answerable=False, trap="Nobody"),
    ),
)


def on_a(action, gold="", evidence=(), source="file"):
    return Correction("a", action, gold, evidence, source=source)


def actions(*corrections):
    return [correction.action for correction in settle(CORPUS, corrections)]


def test_the_same_decision_from_two_sources_counts_once():
    assert actions(on_a("replace", "Canberra"), on_a("replace", "Canberra", source="other")) == ["replace"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (on_a("replace", "Canberra"), on_a("replace", "Perth", source="other")),
        (on_a("replace", "Canberra"), on_a("drop", source="other")),
        (on_a("add", "Canberra"), on_a("keep", source="other")),
        (on_a("broken"), on_a("keep", source="other")),
        (on_a("cite", evidence=("T2",)), on_a("cite", evidence=("T3",), source="other")),
    ],
)
def test_conflicts_name_the_item_and_both_sources(one, other):
    with pytest.raises(InputError, match=r"^a: .*from file.* conflicts with .*from other"):
        settle(CORPUS, [one, other])


@pytest.mark.parametrize("mend", [on_a("replace", "Canberra"), on_a("drop"), on_a("keep", source=REVIEWED)])
def test_a_broken_gold_is_settled_in_either_order(mend):
    assert actions(on_a("broken"), mend) == actions(mend, on_a("broken")) == [mend.action]


def test_a_new_citation_leaves_a_gold_broken():
    assert actions(on_a("broken"), on_a("cite", evidence=("T2",))) == ["broken", "cite"]


@pytest.mark.parametrize(
    ("correction", "message"),
    [
        (Correction("z", "keep"), "z: .* names no item of quiz"),
        (Correction("b", "drop", was="Saturn"), "b: .* made for the gold 'Saturn'"),
        (Correction("b", "replace", " "), "b: .* gives no gold"),
    ],
)
def test_a_correction_that_does_not_fit_is_refused(correction, message):
    with pytest.raises(InputError, match=message):
        settle(CORPUS, [correction])


def test_a_correction_already_made_is_no_error_of_the_key():
    made = Correction("b", "replace", "Jupiter")
    assert actions(made) == []
    with pytest.raises(InputError, match="already made"):
        settle(CORPUS, [made, on_a("drop")])


def test_replace_add_and_cite_go_together_in_any_order():
    given = [on_a("add", "ACT"), on_a("cite", evidence=("T2",)), on_a("replace", "Canberra")]
    item = apply(CORPUS, settle(CORPUS, given)).by_id["a"]
    assert (item.golds, item.evidence) == (("Canberra", "ACT"), ("T2",))


def test_no_probe_is_built_on_a_dropped_or_broken_item():
    left = apply(CORPUS, [on_a("broken"), Correction("b", "drop")])
    assert list(left.by_id) == ["c"]


def test_a_gold_makes_an_unanswerable_item_answerable():
    item = corrected(CORPUS.by_id["c"], [Correction("c", "add", "Ada")])
    assert (item.golds, item.answerable, item.trap) == (("Ada",), True, "")


def test_a_rubric_follows_a_replaced_gold_but_not_an_alias():
    item = replace(CORPUS.by_id["a"], rubric=("Says Sydney",))
    assert corrected(item, [on_a("replace", "Canberra")]).rubric == ("Canberra",)
    assert corrected(item, [on_a("add", "Canberra")]).rubric == ("Says Sydney",)


@pytest.mark.parametrize("action", ["cite", "replace"])
def test_a_turn_that_does_not_exist_cannot_be_cited(action):
    key = made_up.corpus(made_up.item("What does Bram keep?", "geese", "D2:2"))
    assert settle(key, [Correction("0", action, "hens", ("D2:3",))])
    with pytest.raises(InputError, match="no turn 'D9:9'"):
        settle(key, [Correction("0", action, "hens", ("D2:3", "D9:9"))])


def test_a_key_may_be_recorded_as_its_letter_its_text_or_its_index():
    asked = Item("0", "Which is a metal?", ("B",), choices=("Neon", "Tin", "Argon"))
    assert [is_gold_of(asked, was) for was in ("B", "tin", "1", "Neon", "2")] == [True] * 3 + [False] * 2
