import pytest

from judgeaudit.judges.rules import strict
from judgeaudit.records import Case, Item


@pytest.mark.parametrize(
    ("ending", "accepted"), [("that is not it", False), ("that wasn't it", False), ("only once", True)]
)
def test_strict_rejects_a_gold_that_is_named_and_then_denied(ending, accepted):
    item = Item("q", "What does Ada play?", ("the cello",))
    assert strict(Case(0, item, f"She mentions the cello, but {ending}."))[0] is accepted
