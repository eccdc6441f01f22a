from collections import Counter

from judgeaudit.formats import read_corpus, read_corrections, read_results, sample_files
from judgeaudit.gold.corrections import settle


def test_the_sample_is_as_its_readme_says_and_every_citation_exists():
    corpus = read_corpus("sample")
    assert Counter(item.answerable for item in corpus.items) == {True: 136, False: 32}
    assert (len(corpus.conversations), len({item.category for item in corpus.items})) == (8, 5)
    assert all(len(corpus.cited(item)) == len(item.evidence) > 0 for item in corpus.items)


def test_every_planted_error_has_a_correction_that_changes_something():
    corpus = read_corpus("sample")
    settled = settle(corpus, read_corrections(sample_files().corrections, corpus))
    assert Counter(c.action for c in settled) == {"replace": 6, "add": 1, "broken": 1, "cite": 1}


def test_both_systems_answer_everything_with_labels_but_no_verdicts():
    corpus = read_corpus("sample")
    systems = [system for path in sample_files().results for system in read_results(path, corpus)]
    assert [len(system.answers) for system in systems] == [168, 168]
    assert [sum(answer.human is not None for answer in system.answers) for system in systems] == [60, 60]
    assert not any(answer.recorded for system in systems for answer in system.answers)
