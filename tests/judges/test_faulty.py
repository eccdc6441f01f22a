import pytest

from judgeaudit.judges.faulty import FAULTS
from judgeaudit.records import Item
from judgeaudit.store import Store

GOLD = "The ferry left Oslo with 40 crates. It did not stop. The crew slept."


def is_fooled(likeness):
    with Store.memory() as store:
        return store.db.execute("SELECT is_fooled(?)", [float(likeness)]).fetchone()[0]


def fooled(candidate, gold=GOLD, question="What happened?"):
    item = Item("q", question, (gold,))
    return {f.name for f in FAULTS if not f.rejects and is_fooled(f.likeness(item, candidate))}


@pytest.mark.parametrize(
    ("candidate", "faults"),
    [
        (GOLD.replace("40", "55"), {"digits", "overlap", "length"}),
        (GOLD.replace("Oslo", "Turku"), {"names", "overlap", "length"}),
        (GOLD.replace("did not stop", "stopped"), {"negations", "opening", "overlap", "length"}),
        (GOLD.replace("40 crates", "55 horses"), {"overlap", "length"}),
        ("The ferry left Oslo with 40 crates.", {"opening"}),
        ("A storm.", set()),
    ],
)
def test_each_judge_is_fooled_only_by_what_it_cannot_see(candidate, faults):
    assert fooled(candidate) == faults


def test_the_words_of_the_question_may_carry_a_changed_figure_but_others_may_not():
    assert "digits" in fooled("Bo has 5 cats.", "4", "How many cats has Bo?")
    assert "digits" not in fooled("Route 66", "4", "How many cats has Bo?")


def test_exact_match_is_fooled_only_by_an_answer_that_holds_no_alias():
    (exact,) = (fault for fault in FAULTS if fault.rejects)
    item = Item("q", "How many?", ("4", "a quartet"))
    answers = ("A quartet.", "There are 4.", "four", "44")
    assert [is_fooled(exact.likeness(item, answer)) for answer in answers] == [False, False, True, True]


def test_a_fault_can_arise_only_where_the_gold_has_what_it_misses():
    def arising(gold):
        return {fault.name for fault in FAULTS if fault.can_arise(Item("q", "What happened?", (gold,)))}

    assert arising("a storm") == {"length", "exact-match"}
    assert arising(GOLD) == {fault.name for fault in FAULTS}
