import json

import pytest

from judgeaudit.gold.check import check_key, entries
from judgeaudit.gold.verifier import verify
from judgeaudit.records import Corpus, Item
from judgeaudit.store import Store
from tests.gold.made_up import corpus, item

SOUND = item("What does Bram keep?", "hens", "D2:3")
MISDATED = item("When did Odile adopt a greyhound?", "1 May 2024", "D1:1")
MISCOUNTED = item("How many hens does Bram keep?", "six", "D2:3")


def reply(verdict, quote, gold=""):
    return json.dumps({"quote": quote, "reason": "Because.", "verdict": verdict, "gold": gold})


def verified(text, asked=SOUND):
    key = corpus(asked)
    return list(verify(entries(key, key.items), lambda prompts: [text] * len(prompts)))


@pytest.mark.parametrize(
    "quote", ["I keep four hens now.", "i keep four HENS", "Bram: Impressive! I keep four"]
)
def test_a_proposal_is_kept_where_its_quotation_is_in_the_source(quote):
    (signal,) = verified(f"Here you are:\n```json\n{reply('Wrong', quote, 'four hens')}\n```")
    assert (signal.kind, signal.proposed_gold) == ("verifier", "four hens")
    assert signal.quote.startswith("D2:3")


@pytest.mark.parametrize(
    "quote", ["I keep four geese now", "", "hens", "D2:3 [2024-06-14] Bram:", "keep four hen"]
)
def test_a_proposal_is_dropped_where_it_is_not(quote):
    (signal,) = verified(reply("wrong", quote, "geese"))
    assert signal.proposed_gold == "" and signal.score <= 0.1
    assert "not in the source" in signal.reason


@pytest.mark.parametrize(
    "text",
    [None, "", "wrong", '{"verdict": "wro', reply("unsure", "I keep four hens"), reply("right", "Made up.")],
)
def test_an_unreadable_or_unsure_reply_is_no_signal(text):
    assert verified(text) == []


def test_the_top_of_the_ranking_is_read_or_else_everything():
    key, prompts = corpus(SOUND, MISCOUNTED, MISDATED), []

    def ask(asked):
        prompts.extend(asked)
        return [reply("right", "I adopted a greyhound yesterday")] * len(asked)

    with Store.memory() as store:
        assert [flag.item_id for flag in check_key(store, key)] == ["2", "1"]
        assert [flag.item_id for flag in check_key(store, key, verifier=ask, verify_top=1)] == ["1", "2"]
        assert len(prompts) == 1 and "D1:1 [2024-03-12] Odile: I adopted" in prompts[0]
        assert "moby" not in prompts[0]
        check_key(store, key, verifier=ask, verify_top=None)
    assert len(prompts) == 4


def test_an_item_with_no_source_costs_no_call():
    key = Corpus("bare", (Item("0", "Who built the bridge?", ("",)),))
    assert list(verify(entries(key, key.items), lambda prompts: pytest.fail("called"))) == []
