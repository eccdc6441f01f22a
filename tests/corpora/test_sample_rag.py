from pathlib import Path

from judgeaudit.formats import read_corpus, read_results

FOLDER = Path(__file__).parents[2] / "corpora" / "sample-rag"


def test_the_sample_is_as_its_readme_says():
    corpus = read_corpus(FOLDER / "corpus.jsonl")
    [system] = read_results(FOLDER / "made-up-system.jsonl", corpus)
    assert (len(corpus.items), len({item.group for item in corpus.items})) == (50, 10)
    assert sum(not item.answerable for item in corpus.items) == 5
    assert all(item.passage for item in corpus.items)
    assert [bool(answer.recorded) and answer.human is not None for answer in system.answers] == [True] * 50
