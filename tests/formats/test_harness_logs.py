"""Logs that the harnesses themselves wrote, against a scripted model on a loopback server.

They are from lm-evaluation-harness 0.4.13, DeepEval 4.3.1 and RAGAS 0.4.3.
"""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from judgeaudit.formats import ReadOptions, read_corpus, read_probes, read_results, write_corpus

LOGS = Path(__file__).parent / "logs"


def scored(path, **columns):
    """Each system's verdicts as one word: + for accepted, - for rejected and ? for unscored."""
    options, marks = ReadOptions(columns), {"accept": "+", "reject": "-", "unscored": "?"}
    systems = read_results(path, read_corpus(path, options), options)
    return {one.system: "".join(marks[o] for a in one.answers for o in a.recorded) for one in systems}


def texts(path, **columns):
    return [answer.text for answer in read_results(path, read_corpus(path), ReadOptions(columns))[0].answers]


def test_lm_eval_has_a_system_for_each_filter_and_never_answers_with_the_gold():
    path = LOGS / "lm-eval-sums.jsonl"
    assert [item.gold for item in read_corpus(path).items] == ["7", "10", "8"]
    assert scored(path) == {"strict-match": "+-+", "flexible-extract": "+--"}
    assert texts(path)[1] == "It comes to 12."
    assert texts(path, answer="filtered_resps") == ["7", "[invalid]", "8"]


@pytest.mark.parametrize(
    ("task", "metric", "verdicts", "answers"),
    [
        ("letters", "acc", "-+-", ["A", "A", "A"]),
        ("texts", "acc", "++-", ["honey", "eggs", "silk"]),
        ("texts", "acc_norm", "+++", ["honey", "eggs", "warm winter wool"]),
    ],
)
def test_lm_eval_answers_multiple_choice_with_the_likeliest_option(task, metric, verdicts, answers):
    path = LOGS / f"lm-eval-{task}.jsonl"
    assert [item.shown_gold for item in read_corpus(path).items] == [
        "B. honey",
        "A. eggs",
        "C. warm winter wool",
    ]
    assert list(scored(path, verdict=metric).values()) == [verdicts]
    assert texts(path, verdict=metric) == answers


def test_lm_eval_with_sorted_keys_and_a_missing_grade(save):
    samples = [json.loads(line) for line in (LOGS / "lm-eval-texts.jsonl").read_text().splitlines()]
    samples[0] |= {"arguments": dict(reversed(samples[0]["arguments"].items())), "acc": None}
    assert (texts(path := save("r.json", samples))[0], scored(path)) == ("honey", {"r": "?+-"})
    assert read_corpus(path).items[0].choices == ("milk", "honey", "wool")


def test_an_older_lm_eval_log_lists_no_metrics_and_no_filter(save):
    sample = {"doc_id": 0, "doc": {"stem": "Hot?"}, "target": 1, "acc": 1.0}
    scores = [[-2.0, False], [-1.0, True]]
    sample |= {"arguments": [["Hot?", " no"], ["Hot?", " yes"]], "resps": [[s] for s in scores]}
    path = save("old.json", [sample | {"filtered_resps": scores}])
    assert (read_corpus(path).items[0].shown_gold, texts(path), scored(path)) == (
        "B. yes",
        ["yes"],
        {"old": "+"},
    )


def test_an_lm_eval_export_changes_the_target_under_every_filter(tmp_path):
    corpus = read_corpus(LOGS / "lm-eval-sums.jsonl")
    write_corpus(corpus, {"1": replace(corpus.items[1], golds=("12",))}, tmp_path / "out.jsonl")
    expected = corpus.path.read_text().replace('"target": "10"', '"target": "12"')
    assert (tmp_path / "out.jsonl").read_text() == expected


@pytest.mark.parametrize("name", ["deepeval-run", "deepeval-result"])
def test_deepeval_gives_the_whole_tests_verdict_or_one_metrics(name):
    path = LOGS / f"{name}.json"
    assert read_corpus(path).items[0].passage == "Vienna lies on the Danube."
    assert scored(path) == {name: "---+"}
    assert (
        scored(path, verdict="Correctness") == scored(path, verdict="Correctness [GEval]") == {name: "+-?+"}
    )


def test_ragas_takes_a_metric_that_looks_at_the_gold(save):
    assert scored(LOGS / "ragas.csv") == {"ragas": "--?-"}
    assert scored(LOGS / "ragas.csv", verdict="correctness") == {"ragas": "+-?+"}
    older = save(
        "r.csv", "question,contexts,answer,ground_truth,faithfulness\nWho?,['Olu did.'],Ines,Olu,1.0\n"
    )
    assert (scored(older), scored(older, score="faithfulness")) == ({"r": ""}, {"r": "+"})


def test_a_harnesss_row_of_means_is_passed_over_with_a_note(save, quiz):
    path = save("r.csv", "user_input,response,answer_correctness\nWhich river?,Loire,1\nmean,,1\n")
    (results,) = read_results(path, quiz)
    assert results.notes == ("Passed over line 3, which holds only totals or means.",)


@pytest.fixture
def inspect_log(save):
    def sample(id, said, grade, truth):
        return {
            "id": id,
            "input": {"a": "Which river?", "b": "Which year?"}[id],
            "target": {"a": "Loire", "b": "1911"}[id],
            "output": {"choices": [{"message": {"content": "raw"}}], "completion": said},
            "scores": {"both": {"value": {"fact": grade, "style": 1}}, "graded": {"value": "C"}},
            "metadata": {"truth": truth},
        }

    grader = {"model": "openai/m", "base_url": "http://me:secret@127.0.0.1:9/v1"}
    results = {"scores": [{"name": "graded", "scorer": "graded", "params": {"model": grader}}]}
    samples = [sample("a", "The Loire", "C", "right"), sample("b", "long ago", "I", "vague")]
    return save("log.json", {"eval": {}, "plan": {}, "results": results, "samples": samples})


def test_inspect_scores_that_are_dicts(inspect_log, refusal, quiz):
    assert (scored(inspect_log), scored(inspect_log, verdict="style")) == ({"log": "+-"}, {"log": "++"})
    assert texts(inspect_log) == ["The Loire", "long ago"]
    assert "Did you mean `graded`?" in refusal(
        read_results, inspect_log, quiz, ReadOptions({"verdict": "gradd"})
    )


def test_inspect_names_its_grader_without_the_address(inspect_log, quiz):
    assert read_results(inspect_log, quiz, ReadOptions({"verdict": "graded"}))[0].judge_model == "openai/m"


def test_inspect_as_probes_takes_the_truth_from_metadata(inspect_log, quiz):
    assert [probe.truth for probe in read_probes(inspect_log, quiz)] == ["right", "vague"]


def promptfoo_result(index, passed, reason="", graded=True):
    assertion = {"type": "icontains", "value": "{{river}}"}
    part = {"assertion": assertion, "reason": reason, "metadata": {"renderedAssertionValue": "Loire"}}
    return {
        "provider": {"id": "p"},
        "promptId": "x",
        "promptIdx": index,
        "vars": {"question": "Which river?", "river": "Loire"},
        "testCase": {"assert": [assertion]},
        "response": {"output": "Seine"},
        "success": passed,
        **({"gradingResult": {"componentResults": [part]}} if graded else {"failureReason": 2}),
    }


def test_promptfoo_tells_two_configurations_of_a_provider_apart(save):
    path = save("r.json", {"results": [promptfoo_result(1, False), promptfoo_result(0, True)]})
    assert scored(path) == {"p/config-1": "+", "p/config-2": "-"}


@pytest.mark.parametrize("graded", [True, False])
def test_promptfoo_fills_in_the_assertions_template(graded, save):
    path = save("r.json", json.dumps({"results": [promptfoo_result(0, False, graded=graded)]}))
    assert read_corpus(path).items[0].golds == ("Loire",)


@pytest.mark.parametrize("reason", ["No output", "Model grader produced a malformed response:\nHm."])
def test_promptfoo_leaves_a_failed_grading_unscored(reason, save):
    assert scored(save("r.json", {"results": [promptfoo_result(0, False, reason)]})) == {"r": "?"}
