from collections.abc import Mapping
from dataclasses import replace

import pytest

from judgeaudit.gold.check import check_key
from judgeaudit.gold.ranking import add_signals, rank
from judgeaudit.records import Flag
from judgeaudit.store import Store
from tests.benchmarks import gold_errors
from tests.gold.made_up import corpus, item

MISCITED = item("What has Odile played?", "cello", "D1:3")
SOUND = item("What does Bram keep?", "hens", "D2:3")
MISDATED = item("When did Odile adopt a greyhound?", "1 May 2024", "D1:1")


@pytest.fixture
def store():
    with Store.memory() as store:
        yield store


def test_errors_come_before_citations_and_a_second_check_replaces_the_first(store):
    flags = check_key(store, corpus(MISCITED, SOUND, MISDATED))
    assert [(flag.item_id, flag.kind) for flag in flags] == [("2", "time"), ("0", "citation")]
    assert check_key(store, corpus(SOUND)) == []
    assert store.rows("SELECT item_id FROM signals UNION ALL SELECT item_id FROM flags") == []


def test_kinds_add_up_once_each_and_ties_keep_the_corpus_order(store):
    found = [
        Flag("a", 0.5, "time", "strongest"),
        Flag("a", 0.4, "time", "same kind", proposed_gold="May"),
        Flag("a", 0.2, "citation", "another kind", proposed_evidence=("D1:1", "D1:2")),
        Flag("b", 0.6, "count", "first in the corpus"),
        Flag("c", 0.8, "list", "halved"),
        Flag("c", -0.5, "verifier", "speaks for it"),
        Flag("d", -0.5, "verifier", "nothing against it"),
    ]
    add_signals(store, found, {"b": 0, "a": 1, "c": 2, "d": 3})
    assert rank(store) == [
        Flag("b", 0.6, "count", "first in the corpus"),
        Flag("a", 0.6, "time", "strongest", "", "May", ("D1:1", "D1:2")),
        Flag("c", 0.4, "list", "halved"),
    ]


def test_each_conversation_is_read_once_however_its_items_are_ordered(store):
    key = corpus(*(replace(SOUND, group=group) for group in "abab"))
    read = []

    class Lazy(Mapping):
        def __getitem__(self, group):
            read.append(group)
            return key.conversations["chat"]

        def __iter__(self):
            return iter("ab")

        def __len__(self):
            return 2

    check_key(store, replace(key, conversations=Lazy()))
    assert read == ["a", "b"]


def test_the_targets_hold_on_the_public_error_list(store):
    key, errors, citations = gold_errors.labelled()
    for results, target in (((), 0.55), (gold_errors.full_context_runs(), 0.60)):
        flags = check_key(store, key, results)
        precision, in_top_tenth = gold_errors.ranking_quality(flags, key.items, errors)
        assert precision >= target and in_top_tenth >= 0.7
    assert gold_errors.right_turns(flags, key, citations) >= 0.7 * len(citations)
