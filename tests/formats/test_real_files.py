"""The published counts come out of the published files."""

import json
from collections import Counter
from dataclasses import replace
from datetime import date
from functools import cache
from statistics import mean

import pytest
from rapidfuzz.distance import Postfix, Prefix

from judgeaudit.formats import read_corpus, read_corrections, read_probes, read_results, write_corpus
from judgeaudit.formats.sources import manifest
from tests.real_data import real

LOCOMO, LONGMEMEVAL = "locomo/locomo10.json", "longmemeval/questions.json"


@cache
def corpus(name):
    return read_corpus(real(name))


def system(name, corpus_name=LOCOMO):
    (only,) = read_results(real(f"results/{name}"), corpus(corpus_name))
    return only


def tally(answers):
    counts = Counter(outcome for answer in answers for outcome in answer.recorded)
    return counts["accept"], counts["reject"], counts["unscored"]


def answerable(answers, wanted=True):
    return [answer for answer in answers if corpus(LOCOMO).by_id[answer.item_id].answerable is wanted]


def test_locomo():
    locomo = corpus(LOCOMO)
    assert Counter((item.category, item.answerable) for item in locomo.items) == {
        ("multi-hop", True): 282,
        ("temporal", True): 321,
        ("open-domain", True): 96,
        ("single-hop", True): 841,
        ("adversarial", False): 446,
    }
    assert len(locomo.conversations) == 10
    assert all(turn.said_on for talk in locomo.conversations.values() for turn in talk.turns)
    assert all(item.gold if item.answerable else item.trap for item in locomo.items)


@pytest.mark.parametrize(("name", "accepted"), [("specific", 490), ("vague", 2902)])
def test_recorded_probes(name, accepted):
    probes = read_probes(f"{name}={real(f'locomo/wrong_{name}.json')}", corpus(LOCOMO))
    assert tally(probes) == (accepted, 4620 - accepted, 0)
    assert {(p.family, p.truth, p.gold) for p in probes} == {
        (name, "vague" if name == "vague" else "wrong", "")
    }


def test_vague_probes_by_category_and_majority():
    probes = read_probes(real("locomo/wrong_vague.json"), corpus(LOCOMO))
    shares = {"multi-hop": 44.44, "temporal": 63.24, "open-domain": 65.28, "single-hop": 68.53}
    for category, percent in shares.items():
        accepted, rejected, _ = tally(
            p for p in probes if corpus(LOCOMO).by_id[p.item_id].category == category
        )
        assert round(100 * accepted / (accepted + rejected), 2) == percent
    assert round(100 * mean(probe.recorded.count("accept") >= 2 for probe in probes), 2) == 62.73
    assert sum(len(set(probe.recorded)) > 1 for probe in probes) == 42


def test_error_list():
    corrections = read_corrections(real("locomo/errors_dev.json"), corpus(LOCOMO))
    assert Counter(correction.action for correction in corrections) == {"broken": 56, "cite": 36}
    assert not any(correction.gold for correction in corrections)
    broken = {c.item_id for c in corrections if c.action == "broken" and c.proposal}
    assert tally(a for a in system("mem0_locomo.json").answers if a.item_id in broken)[0] == 37


def test_whole_error_list():
    if not (whole := manifest()["locomo-errors"].path).exists():
        pytest.skip("needs `judgeaudit fetch locomo-errors`")
    corrections = read_corrections(whole, corpus(LOCOMO))
    assert len({c.item_id for c in corrections if c.action == "broken"}) == 99


@pytest.mark.parametrize(
    ("name", "percent"),
    [("4.1-mini-cot", 92.62), ("4.1-mini-memos", 81.95), ("4o-mini-cot", 79.89), ("4o-mini-memos", 74.29)],
)
def test_full_context(name, percent):
    results = system(f"full_context_gpt-{name}.json")
    assert round(100 * tally(results.answers)[0] / 4620, 2) == round(100 * results.stated_score, 2) == percent
    assert results.judge_model == "gpt-4o-mini"


@pytest.mark.parametrize(
    ("name", "source", "layout", "rows", "counts"),
    [
        ("mem0_locomo.json", LOCOMO, "mem0", 1540, (1410, 129, 1)),
        ("zep_locomo.json", LOCOMO, "zep", 1540, (1157, 383, 0)),
        ("memobase_locomo.json", LOCOMO, "mem0-paper", 1540, (1167, 373, 0)),
        ("exia_locomo.json", LOCOMO, "table", 1986, (1704, 282, 0)),
        ("exia_full_conv-26.json", LOCOMO, "table", 199, (128, 24, 0)),
        ("honcho_conv-26.json", LOCOMO, "locomo", 199, (0, 0, 0)),
        ("memoryos_dev.json", LOCOMO, "table", 1038, (0, 0, 0)),
        ("mem0_longmemeval.json", LONGMEMEVAL, "mem0", 500, (467, 33, 0)),
        ("mem0_oss_longmemeval.json", LONGMEMEVAL, "mem0", 500, (455, 45, 0)),
    ],
)
def test_results_join_the_benchmark_and_stand_alone(name, source, layout, rows, counts):
    joined, alone = system(name, source), system(name, f"results/{name}")
    for results in joined, alone:
        assert (results.format, len(results.answers), tally(results.answers)) == (layout, rows, counts)
        assert not results.unmatched
        assert len(results.repeated) == (500 if "oss" in name else 0)
        assert all(answer.text is not None for answer in results.answers)
    theirs, own = [corpus(source).by_id[a.item_id] for a in joined.answers], corpus(f"results/{name}").items
    assert Counter((i.category, i.answerable) for i in own) == Counter(
        (i.category, i.answerable) for i in theirs
    )
    assert len({item.group for item in own}) == len({item.group for item in theirs})
    assert mean(a.text == item.gold for a, item in zip(joined.answers, theirs, strict=True)) < 0.5


def test_what_mem0_states():
    results = system("mem0_locomo.json")
    assert (round(results.stated_score, 4), results.judge_model, results.retrieval_budget) == (
        0.9156,
        "gpt-5",
        200,
    )


def test_credited_unknowns():
    answers = system("exia_locomo.json").answers
    unknown = [answer for answer in answers if answer.text == "Unknown"]
    assert tally(answerable(answers))[0] == 1385
    assert (tally(answerable(unknown))[0], len(answerable(unknown)), len(answerable(unknown, False))) == (
        313,
        315,
        280,
    )


def test_longmemeval():
    assert Counter(item.answerable for item in corpus(LONGMEMEVAL).items) == {True: 470, False: 30}
    results = system("longmemeval.jsonl.eval-results-gpt-4o", LONGMEMEVAL)
    assert (tally(results.answers), results.judge_model) == ((307, 193, 0), "gpt-4o-2024-08-06")


def test_beam():
    beam = corpus("beam")
    assert Counter(item.answerable for item in beam.items) == {True: 18, False: 2}
    assert all(item.gold and item.rubric and bool(beam.cited(item)) == item.answerable for item in beam.items)
    assert beam.conversations["chat"].turns[0].said_on == date(2024, 3, 15)
    own = "results/mem0_beam_10m.json"
    answers = system("mem0_beam_10m.json", own).answers
    assert (round(mean(answer.score for answer in answers), 3), tally(answers)) == (0.486, (101, 99, 0))
    assert tally(a for a in answers if not corpus(own).by_id[a.item_id].answerable) == (8, 12, 0)


@pytest.mark.parametrize(
    ("name", "counts"),
    [("inspect_log.json", (1, 0, 0)), ("inspect_log.eval", (1, 0, 0)), ("promptfoo.json", (2, 1, 0))],
)
def test_harness_logs(name, counts):
    answers = system(name, f"results/{name}").answers
    assert tally(answers) == counts
    assert all(answer.text and "attachment://" not in answer.text for answer in answers)


def test_human_labels():
    evouna = corpus("human/evouna_nq.json")
    systems = read_results(evouna.path, evouna)
    assert (len(systems), sum(a.human is not None for one in systems for a in one.answers)) == (5, 15099)
    assert not any("/" in gold for item in evouna.items for gold in item.golds)
    labelled = read_probes(real("human/nq301_human.tsv"), corpus("human/nq301_questions.jsonl"))
    assert Counter(probe.truth for probe in labelled) == {"right": 816, "wrong": 674}


@pytest.mark.parametrize("name", [LOCOMO, LONGMEMEVAL, "beam/probing_questions.json", "human/evouna_nq.json"])
def test_rewriting_every_item_unchanged_changes_no_data(name, tmp_path):
    write_corpus(corpus(name), corpus(name).by_id, tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_bytes()) == json.loads(real(name).read_bytes())


@pytest.mark.parametrize(
    ("name", "items", "unanswerable", "groups", "with_evidence"),
    [
        ("financebench/questions.jsonl", 150, 0, 84, 150),
        ("clapnq/answerable.jsonl", 300, 0, 297, 300),
        ("llamaindex/rag_dataset.json", 58, 0, 29, 58),
        ("math500/test.jsonl", 500, 0, 500, 0),
        ("hotpotqa/dev_100.json", 103, 0, 103, 103),
        ("squad/v2_two_articles.json", 626, 333, 87, 626),
        ("squad/xquad.zh.json", 322, 0, 60, 322),
        ("mmlu/redux_college_chemistry.csv", 100, 0, 100, 0),
    ],
)
def test_public_corpora_are_read_and_exported_as_they_are(
    name, items, unanswerable, groups, with_evidence, tmp_path
):
    corpus = read_corpus(real(name))
    evidence = list(filter(None, map(corpus.evidence_text, corpus.items)))
    assert (len(corpus.items), sum(not item.answerable for item in corpus.items)) == (items, unanswerable)
    assert (len({item.group for item in corpus.items}), len(evidence)) == (groups, with_evidence)
    assert not (
        corpus.doubts or corpus.holds_answers or any(text.startswith(('{"', '["')) for text in evidence)
    )

    first, out = replace(corpus.items[0], golds=("B",)), tmp_path / corpus.path.name
    write_corpus(corpus, {first.id: first}, out)
    assert read_corpus(out).items == (first, *corpus.items[1:])
    before, after = corpus.path.read_bytes(), out.read_bytes()
    same = Prefix.similarity(before, after) + Postfix.similarity(before, after)
    assert len(after) - same < 60


@pytest.mark.parametrize(
    ("corpus", "files", "correct"),
    [
        ("financebench/questions.jsonl", "*_*.jsonl", [56, 37, 128, 126, 25, 62]),
        ("gsm8k/test.jsonl", "model_solutions.jsonl", [286, 515, 458, 742]),
        ("mmlu/items.jsonl", "answers_*.csv", [0] * 14),
    ],
)
def test_public_systems(corpus, files, correct):
    key = read_corpus(real(corpus))
    systems = [one for path in sorted(key.path.parent.glob(files)) for one in read_results(path, key)]
    assert [sum("accept" in answer.recorded for answer in one.answers) for one in systems] == correct
    assert {(len(one.answers), one.doubts) for one in systems} == {(len(key.items), ())}
