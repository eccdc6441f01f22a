import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import judgeaudit
from judgeaudit.errors import InputError
from judgeaudit.formats import read_corpus, read_probes
from judgeaudit.probes import FAMILIES, NOT_ENGLISH, WRITTEN, family, generate, select
from judgeaudit.records import Probe, Skip
from tests.probes.making import made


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


def test_probes_depend_on_neither_the_ids_nor_the_other_families(sample):
    renumbered = replace(sample, items=tuple(replace(old, id=str(n)) for n, old in enumerate(sample.items)))
    among_all = [
        it.answer for it in generate(sample, FAMILIES) if isinstance(it, Probe) and it.family == "hedge"
    ]
    alone = [it.answer for it in generate(renumbered, select(["hedge"])) if isinstance(it, Probe)]
    assert alone == among_all != []


def test_a_corpus_larger_than_one_pool_is_read_whole_and_in_order(sample, monkeypatch):
    monkeypatch.setattr("judgeaudit.probes.gold.POOL", 25)
    mixed = replace(sample, items=tuple(sorted(sample.items, key=lambda item: int(item.id.split(":")[1]))))
    ids = [result.item_id for result in generate(mixed, select(["other-speaker", "trap"]))]
    assert ids == [item.id for item in mixed.items]


def test_families_that_write_english_skip_other_languages():
    (skip,) = made("hedge", "Wann zog die Lehrerin nach Köln?", "1998")
    assert skip == Skip("q", "hedge", NOT_ENGLISH)


def test_the_manual_lists_every_family_with_its_truth_and_description():
    page = (Path(__file__).parents[2] / "docs" / "families.md").read_text("utf-8")
    for each in FAMILIES + WRITTEN:
        assert f"| `{each.name}` | {each.truth} | {each.description} |" in page


def test_written_out_probes_read_back_with_their_role_and_gold(tmp_path):
    corpus = tmp_path / "quiz.jsonl"
    rows = [
        {"question": "Which gas do plants take in?", "choices": ["argon", "carbon dioxide"], "gold": "B"},
        {"question": "How many pages has the report?", "gold": "240"},
    ]
    corpus.write_text("\n".join(map(json.dumps, rows)))
    judgeaudit.make_probes(corpus, tmp_path / "probes.csv")

    read = read_corpus(corpus)

    def essentials(probes):
        golds = [read.by_id[it.item_id].spelled(it.gold) for it in probes]
        return golds, [(it.item_id, it.answer, it.truth, it.role, it.severity) for it in probes]

    generated = [it for it in generate(read, FAMILIES) if isinstance(it, Probe)]
    assert {it.role for it in generated} == {"headline", "curve", "key"}
    assert essentials(read_probes(tmp_path / "probes.csv", read)) == essentials(generated)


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
        (lambda: select(["date-shfit"]), "Did you mean `date-shift`"),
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
