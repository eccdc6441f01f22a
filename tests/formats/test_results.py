"""Systems' answers: layouts, the join, and what is never guessed."""

import json
import struct
import zipfile
import zlib

import pytest
import zstandard

from judgeaudit.formats import ReadOptions, read_corpus, read_results
from judgeaudit.records import Answer

ACCEPT, REJECT, UNSCORED = ("accept",), ("reject",), ("unscored",)


def said(results):
    return {one.system: [(a.item_id, a.text, a.recorded) for a in one.answers] for one in results}


@pytest.mark.parametrize(
    ("words", "recorded"),
    [
        *[
            ((yes, no), [ACCEPT, REJECT])
            for yes, no in [("yes", "No"), ("TRUE", "FALSE"), ("1", "0"), ("1,0", "0.0")]
        ],
        (("PASS", "failed"), [ACCEPT, REJECT]),
        (("Correct", "failed"), [ACCEPT, UNSCORED]),
        (("SKIP", "ERROR"), [(), UNSCORED]),
        (("", "[true, false]"), [(), ACCEPT + REJECT]),
    ],
)
def test_verdict_spellings(words, recorded, save, quiz):
    (results,) = read_results(save("r.csv", "item_id;answer;verdict\na;x;{}\nb;y;{}\n".format(*words)), quiz)
    assert [answer.recorded for answer in results.answers] == recorded


def test_scores_labels_and_confidence(save, quiz):
    (results,) = read_results(
        save("r.csv", "ID;Score;Human;Abstained;Confidence\na;0,5;wrong;no;-1,25\nb;25%;;1;\n"), quiz
    )
    assert results.answers == (
        Answer("a", None, ACCEPT, 0.5, False, False, -1.25),
        Answer("b", None, REJECT, 0.25, None, True, None),
    )
    assert "0.5 or more" in results.notes[0]


def test_rows_are_checked_by_question_and_never_lost(save, quiz):
    rows = "id,q,answer,verdict\nb,which  RIVER,x,\na,Which river?,y,1\nb,Why?,z,1\nz,Whose boat?,,0\n"
    results = read_results(f"mine={save('r.csv', rows)}", quiz)
    assert said(results) == {"mine": [("a", "y", ACCEPT), ("c", "", REJECT)]}
    assert (results[0].unmatched, results[0].repeated) == (("line 4",), ("line 2",))


def test_a_repeated_question_is_matched_in_order(save, locomo_samples):
    corpus = read_corpus(save("c.json", locomo_samples))
    results = read_results(
        save("r.csv", "question,answer\nWhat did Ines show?,x\nWhat did Ines show?,y\n"), corpus
    )
    assert said(results) == {"r": [("talk-1:0", "x", ()), ("talk-1:3", "y", ())]}


@pytest.mark.parametrize(
    ("content", "answer"),
    [
        ("id,answer\na,Loire\n", "Loire"),
        ("id,answer,gold\na,Seine,Loire\n", "Seine"),
        ("id,answer,response\na,Loire,Seine\n", "Seine"),
        ("id,answer,raw_output\na,Seine,It is the Seine.\n", "Seine"),
        ("id,answer,raw_output\na,Loire,Seine\n", "Seine"),
        ("id,gold,response,final_answer\na,Loire,Seine,S\n", "Seine"),
        ("id,answer,label\na,Seine,geography\n", "Seine"),
        ({"a": "Seine", "b": "1900"}, "Seine"),
        ({"a": {"prediction": "Seine"}}, "Seine"),
        ([{"id": "a", "response": {"text": "Seine"}}], "Seine"),
        (
            [{"input": {"question": "Which river?"}, "result": {"output": "Seine"}, "usage": {"output": 4}}],
            "Seine",
        ),
    ],
)
def test_finds_the_answer(content, answer, save, quiz):
    assert read_results(save("r", content), quiz)[0].answers[0].text == answer


@pytest.mark.parametrize(
    "content",
    [
        "id,answer,mine\na,Loire,Seine\n",
        "id,answer,response,mine\na,Seine,The judge says no.,Seine\n",
        "id,gold,answer,response,mine\na,Loire,x,y,Seine\n",
        "id,prediction,response,mine\na,x,y,Seine\n",
        "id,gold,mine\na,Loire,Seine\n",
    ],
)
def test_never_guesses_between_gold_and_candidate(content, save, quiz, refusal):
    path = save("r.csv", content)
    assert "--column answer=" in refusal(read_results, path, quiz)
    assert read_results(path, quiz, ReadOptions({"answer": "mine"}))[0].answers[0].text == "Seine"


def test_faults(save, quiz, refusal):
    numbered = read_corpus(save("c.csv", "question,answer\nWho?,x\nWhy?,y\n"))
    assert "is the gold" in refusal(read_results, numbered.path, numbered)
    assert "count from 0" in refusal(read_results, save("r.csv", "id,answer\n0,x\n1,y\n"), numbered)
    assert "nor any other row" in refusal(read_results, save("r.csv", "id,answer\nz,x\n"), quiz)
    assert "line 2: `maybe`" in refusal(read_results, save("r.csv", "id,answer,verdict\na,x,maybe\n"), quiz)
    several = [{"id": "a", "answers": [{"text": "x"}, {"text": "y"}]}]
    assert "not one answer" in refusal(read_results, save("r.json", several), quiz)
    assert "from 0 to 1" in refusal(read_results, save("r.csv", "id,answer,score\na,x,4\n"), quiz)


@pytest.mark.parametrize(
    "content",
    [
        "system,question,gold,answer\nold,Who?,Olu,x\nnew,Who?,Olu,y\n",
        {
            name: [{"question": "Who?", "gold": "Olu", "answer": text}]
            for name, text in [("old", "x"), ("new", "y")]
        },
    ],
)
def test_several_systems_in_a_file_that_is_its_own_corpus(content, save):
    corpus = read_corpus(path := save("r", content))
    assert [item.gold for item in corpus.items] == ["Olu"]
    assert said(read_results(path, corpus)) == {"old": [("1", "x", ())], "new": [("1", "y", ())]}


def test_locomos_own_layout(save, locomo_samples):
    for record in locomo_samples[0]["qa"]:
        record |= {"m1_prediction": "x", "m1_f1": 0.9, "m2_prediction": "y", "m2_verdict": "WRONG"}
    results = read_results(path := save("r.json", locomo_samples), read_corpus(path))
    assert {name: rows[3] for name, rows in said(results).items()} == {
        "m1": ("talk-1:3", "x", ()),
        "m2": ("talk-1:3", "y", REJECT),
    }
    assert not results[0].unmatched


def test_beams_own_scores(save, beam_questions):
    corpus = read_corpus(save("c.json", beam_questions))
    scores = {"summarization": [{"llm_judge_score": 0.25}, {"llm_judge_score": 0.5}]}
    assert read_results(save("r.json", scores), corpus)[0].answers == (
        Answer("summarization:0", None, REJECT, 0.25),
        Answer("summarization:1", None, ACCEPT, 0.5),
    )


def test_mem0_cutoffs_and_failed_calls(save, quiz):
    cutoffs = {
        "top_10": {"judgment": "WRONG", "generated_answer": "x", "error": "timed out"},
        "top_50": {"judgment": "PASS", "reason": "Generated answer: y"},
    }
    results = read_results(
        save("r.json", {"evaluations": [{"question_id": "a", "cutoff_results": cutoffs}]}), quiz
    )
    assert said(results) == {"top_10": [("a", "x", UNSCORED)], "top_50": [("a", "y", ACCEPT)]}
    assert [one.retrieval_budget for one in results] == [10, 50]


def zstd_archive(path, members):
    """Stores the packed bytes, then mends each directory entry to say what they are."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, value in members.items():
            data = json.dumps(value).encode()
            archive.writestr(name, zstandard.compress(data))
            entry = archive.getinfo(name)
            entry.compress_type, entry.file_size, entry.CRC = 93, len(data), zlib.crc32(data)
    return path


def test_inspect_archive_with_zstd_and_epochs(tmp_path, quiz, refusal):
    def sample(epoch, score):
        asked = [{"role": "user", "content": [{"type": "text", "text": "Be brief. Which river?"}]}]
        output = {"choices": [{"message": {"content": "attachment://k"}}]}
        return {
            "id": "a",
            "epoch": epoch,
            "input": asked,
            "output": output,
            "attachments": {"k": "x"},
            "scores": {"s": score},
        }

    members = {
        "header.json": {"eval": {}},
        "samples/a_epoch_1.json": sample(1, {"value": "C"}),
        "samples/a_epoch_2.json": sample(2, {"value": "I", "explanation": "Grade not found in model output"}),
    }
    path = zstd_archive(tmp_path / "log.eval", members)
    assert said(read_results(path, quiz)) == {
        "epoch-1": [("a", "x", ACCEPT)],
        "epoch-2": [("a", "x", UNSCORED)],
    }
    path.write_bytes(path.read_bytes().replace(struct.pack("<I", zstandard.MAGIC_NUMBER), b"oops"))
    assert "damaged" in refusal(read_results, path, quiz)
    zstd_archive(path, members | {"samples/a_epoch_2.json": sample(2, {"value": 4})})
    assert "`4` under `s` is not a number from 0 to 1" in refusal(read_results, path, quiz)


def test_promptfoo_tells_a_failed_call_from_a_failed_assertion(save, quiz):
    common = {"success": False, "provider": {"id": "p"}, "error": "no"}
    results = [
        common
        | {"vars": {"query": "Which river?"}, "response": {"output": "x"}, "gradingResult": {"pass": False}},
        common | {"vars": {"query": "Which year?"}, "failureReason": 2},
    ]
    path = save("r.json", {"results": {"results": results}})
    assert said(read_results(path, quiz)) == {"r": [("a", "x", REJECT), ("b", None, UNSCORED)]}
    results[0]["gradingResult"]["reason"] = "Could not extract JSON from the grader"
    assert said(read_results(save("r.json", {"results": results}), quiz))["r"][0] == ("a", "x", UNSCORED)


@pytest.mark.parametrize("case", [str, str.upper])
def test_annotators_labels_are_no_verdicts_whatever_the_case_of_the_header(case, save):
    corpus = read_corpus(save("key.csv", "question,gold\nWho?,Ada\n"))
    header = case("Question\tModel answer\tAcceptable?\tannotator1")
    (system,) = read_results(save("labels.tsv", f"{header}\nWho?\tAda\tYes\tYes\n"), corpus)
    assert (system.answers[0].human, system.answers[0].recorded) == (True, ())
