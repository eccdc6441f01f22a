import os
import subprocess
import sys
from dataclasses import replace

import pytest

from judgeaudit.errors import InputError
from judgeaudit.formats import read_corpus
from judgeaudit.probes import FAMILIES, NOT_ENGLISH, WRITTEN, family, generate, select
from judgeaudit.records import Corpus, Probe, Skip
from tests.benchmarks.probe_coverage import coverage
from tests.probes.making import item, made
from tests.real_data import real


@pytest.fixture(scope="module")
def sample():
    return read_corpus("sample")


def test_the_same_seed_gives_the_same_bytes_in_another_process():
    script = (
        "from judgeaudit.formats import read_corpus; from judgeaudit.probes import *;"
        "print(ascii(list(generate(read_corpus('sample'), FAMILIES))))"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": hashing})
        for hashing in "12"
    )
    assert first == second
    assert b"date-shift" in first


def test_another_seed_makes_other_choices(sample):
    assert list(generate(sample, FAMILIES, seed=1)) != list(generate(sample, FAMILIES))


def test_a_group_added_at_the_front_leaves_the_others_alone_even_if_their_ids_move(sample):
    def without_ids(corpus):
        return [replace(result, item_id="") for result in generate(corpus, FAMILIES)]

    added = item("When did Ada move?", "9 July 2021", id="0", group="new")
    renumbered = [replace(old, id=str(n)) for n, old in enumerate(sample.items, 1)]
    before = without_ids(sample)
    assert without_ids(replace(sample, items=(added, *renumbered)))[-len(before) :] == before


def test_interleaved_groups_give_the_same_probes_in_corpus_order(sample):
    mixed = replace(sample, items=tuple(sorted(sample.items, key=lambda item: int(item.id.split(":")[1]))))
    results = list(generate(mixed, FAMILIES))
    assert list(dict.fromkeys(result.item_id for result in results)) == [item.id for item in mixed.items]
    assert set(results) == set(generate(sample, FAMILIES))


@pytest.mark.parametrize(
    ("question", "gold"), [("Wo wohnt die Lehrerin?", "in der Nähe von Köln"), ("她住在哪里？", "北京")]
)
def test_other_languages_get_only_the_safe_families(question, gold):
    results = list(generate(Corpus("test", (item(question, gold),)), FAMILIES))
    assert {r.family for r in results if isinstance(r, Probe)} == {f.name for f in FAMILIES if f.generic}
    assert {r.reason for r in results if isinstance(r, Skip) and r.family != "alias"} == {NOT_ENGLISH}
    assert NOT_ENGLISH == "gold is not in English"


def test_a_users_family_gets_the_item_and_its_first_safe_answer_is_used():
    @family("shouting", "wrong")
    def shouting(item, rng):
        """Loud and wrong."""
        yield item.gold.upper()
        yield "A TUBA", "shouted another instrument"

    assert shouting.description == "Loud and wrong."
    assert made(shouting, "What does Ada play?", "a cello") == [
        Probe("q", "A TUBA", "shouting", "wrong", "shouted another instrument")
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: select(["date-shfit"]), "did you mean date-shift"),
        (lambda: select([family("hedge")(lambda item, rng: None)]), "Two families are called hedge"),
        (lambda: family("vague"), "not the name of a truth"),
        (lambda: family("mine", "false"), "use one of wrong"),
        (lambda: made(family("mine")(lambda item, rng: [3]), "What?", "tea"), "yield text"),
        (lambda: made("written-vague", "What?", "tea"), "add --writer"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises(InputError, match=message):
        call()


def written(replies, *items):
    """The model-written results, where the writer gives the reply whose key is in the prompt."""
    batches = []

    def writer(prompts):
        batches.append(len(prompts))
        return [next(reply for key, reply in replies.items() if key in prompt) for prompt in prompts]

    return list(generate(Corpus("test", items), WRITTEN, writer=writer)), batches


def test_the_writers_answers_are_unwrapped_marked_and_asked_for_in_batches():
    replies = {
        "plainly false": '<think>Hm.</think>\nAnswer: "a tuba"',
        "deciding detail": "Here it is:\nSomething with strings",
        "other words": "She is a cellist",
    }
    items = [item(f"What does Ada play on day {n}?", "a cello", id=str(n)) for n in range(300)]
    results, batches = written(replies, *items)
    assert batches == [256 * 3, 44 * 3]
    assert [(probe.truth, probe.answer, probe.source) for probe in results[:3]] == [
        ("wrong", "a tuba", "model-written"),
        ("vague", "Something with strings", "model-written"),
        ("right", "She is a cellist", "model-written"),
    ]


def test_another_number_is_not_a_vague_answer():
    replies = {"plainly false": None, "deciding detail": "It has ten strings.", "other words": None}
    results, _ = written(replies, item("How many strings does a violin have?", "4"))
    assert results[1].reason == "the writer gave another number"


def test_the_writers_answers_pass_the_guard():
    replies = {"plainly false": "July 2021", "deciding detail": None, "other words": "On 19 July 2021"}
    results, _ = written(replies, item("When did Ada move?", "9 July 2021"))
    assert [skip.reason for skip in results] == [
        "guard: overlaps the gold's date",
        "the writer's call did not finish",
        "guard: loses the gold's date",
    ]


@pytest.mark.parametrize(
    "file", ["locomo/locomo10.json", "longmemeval/questions.json", "human/evouna_nq.json"]
)
def test_coverage_of_real_corpora(file):
    corpus = read_corpus(real(file))
    needed = [f for f in FAMILIES if not f.generic and f.name not in ("hedge", "fluent", "full-sentence")]
    both, vague = coverage(corpus, [probe for probe in generate(corpus, needed) if isinstance(probe, Probe)])
    assert both >= 0.95
    assert vague >= 0.85
