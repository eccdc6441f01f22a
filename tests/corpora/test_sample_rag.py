import json
from pathlib import Path

import judgeaudit
from judgeaudit.formats import read_corpus, read_results

FOLDER = Path(__file__).parents[2] / "corpora" / "sample-rag"


def test_the_sample_is_as_its_readme_says():
    corpus = read_corpus(FOLDER / "corpus.jsonl")
    [system] = read_results(FOLDER / "made-up-system.jsonl", corpus)
    assert (len(corpus.items), len({item.group for item in corpus.items})) == (60, 10)
    assert sum(not item.answerable for item in corpus.items) == 5
    assert all(item.passage for item in corpus.items)
    assert [bool(answer.recorded) and answer.human is not None for answer in system.answers] == [True] * 60


def test_an_audit_catches_the_judge_that_is_blind_to_numbers(tmp_path):
    judge = f"python:{FOLDER / 'blind_judge.py'}:grade"
    judgeaudit.audit("sample-rag", judges=[judge], families=["number-change", "entity-swap"], out=tmp_path)
    [audited] = json.loads((tmp_path / "report.json").read_bytes())["judges"]
    assert audited["families"]["number-change"]["value"] > 0.9
    assert audited["families"]["entity-swap"]["value"] < 0.1
