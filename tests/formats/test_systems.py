"""Several systems in a file, one system in several files, and verdicts in other words."""

import pytest

from judgeaudit.commands.reading import read_systems
from judgeaudit.formats import ReadOptions, read_corpus, read_results, read_rows, write_corpus
from judgeaudit.options import DEFAULTS

ACCEPT, REJECT = ("accept",), ("reject",)


def firsts(systems):
    return {one.system: (one.answers[0].text, one.answers[0].recorded) for one in systems}


@pytest.mark.parametrize(
    "content",
    [
        "id,old_answer,old_correct,new_answer,new_correct\na,Seine,0,Loire,1\n",
        "id,Response old,Response new,Verdict old,Verdict new\na,Seine,Loire,wrong,correct\n",
        [
            {
                "id": "a",
                "old": {"solution": "Seine", "is_correct": False},
                "new": {"solution": "Loire", "is_correct": True},
            }
        ],
    ],
)
def test_columns_named_for_system_and_role(content, save, quiz):
    assert firsts(read_results(save("r", content), quiz)) == {
        "old": ("Seine", REJECT),
        "new": ("Loire", ACCEPT),
    }


@pytest.mark.parametrize(
    "content",
    [
        "id,old,new,seconds\na,Seine,The Loire,1.5\nb,1911,1912,2.5\n",
        "question,answer,old,new,timestamp\n"
        "Which river?,Loire,Seine,The Loire,May\nWhich year?,1911,1911,1912,May\n",
    ],
)
def test_columns_named_for_the_system_alone(content, save, quiz):
    systems = read_results(save("r.csv", content), quiz)
    assert (firsts(systems), systems[0].doubts) == ({"old": ("Seine", ()), "new": ("The Loire", ())}, ())


def test_a_column_of_verdicts_for_each_system(save, quiz):
    systems = read_results(save("r.csv", "id,old,new\na,0,1\nb,1,1\n"), quiz)
    assert firsts(systems) == {"old": (None, REJECT), "new": (None, ACCEPT)}


def test_a_column_that_never_gives_a_gold_is_doubted_and_can_be_left_out(save, quiz):
    path = save("r.csv", "id,old,new,mood\na,Loire,Loire,calm\n")
    assert "mood" in read_results(path, quiz)[0].doubts[0]
    assert list(firsts(read_results(path, quiz, ReadOptions({"answer": "old,new"})))) == ["old", "new"]


def test_kinds_of_answer_in_a_corpus_are_no_systems(save):
    content = "question,answer,short_answer,long_answer,ideal_response\nWho?,Olu,O,Olu did.,Olu\n"
    assert not read_corpus(save("c.csv", content)).holds_answers


def test_records_listed_twice_are_one_system_and_are_corrected_in_both_places(save, tmp_path):
    rows = [{"question": q, "expected": "x", "ai_response": "y", "eval": {"is_correct": False}} for q in "AB"]
    path = save("r.json", {"by_type": {"one": rows[:1], "two": rows[1:]}, "all": rows})
    corpus = read_corpus(path)
    assert firsts(read_results(path, corpus)) == {"r": ("y", REJECT)}
    write_corpus(corpus, {"1": None}, tmp_path / "out.json")
    assert [row["question"] for row in read_rows(tmp_path / "out.json")] == ["B"]
    assert '"A"' not in (tmp_path / "out.json").read_text()


def test_files_with_one_name_are_one_system(save, quiz, refusal, tmp_path):
    one, two = save("p1.csv", "id,answer\nb,1911\n"), save("p2.csv", "id,answer\na,Seine\n")
    for specs in [f"mine={one}", f"mine={two}"], [f"mine={tmp_path}/p*.csv"]:
        (mine,) = read_systems(specs, quiz, DEFAULTS)
        assert [answer.text for answer in mine.answers] == ["Seine", "1911"]
    assert "one name" in read_systems([one, two], quiz, DEFAULTS)[0].notes[0]
    other = save("x.csv", "id,answer\na,Loire\n")
    assert "differ on item a" in refusal(read_systems, [f"mine={two}", f"mine={other}"], quiz, DEFAULTS)


def test_a_refusal_is_an_abstention_and_is_not_correct(save, quiz):
    rows = "id,answer,label\na,x,Refusal\nb,y,Incorrect Answer\nc,z,Correct Answer\n"
    answers = read_results(save("r.csv", rows), quiz)[0].answers
    assert [(a.recorded, a.abstained) for a in answers] == [(REJECT, True), (REJECT, False), (ACCEPT, None)]


@pytest.mark.parametrize("column", ["verdict", "label"])
def test_unknown_words_are_explained_by_the_user(column, save, quiz, refusal):
    path = save("r.csv", f"id,answer,{column}\na,x,Partly\nb,y,correct\n")
    assert "--verdict 'partly=reject'" in refusal(read_results, path, quiz)
    assert firsts(read_results(path, quiz, ReadOptions(verdicts={"Partly": "wrong"}))) == {"r": ("x", REJECT)}
    assert "`reject`" in refusal(read_results, path, quiz, ReadOptions(verdicts={"Partly": "rejct"}))


def test_ratings_of_two_people_are_a_label_where_they_agree(save, quiz):
    path = save("r.csv", "id,answer,judge_x,h1,h2\na,x,1,1,2\nb,y,0,5,1\nc,z,1,5,5\n")
    options = ReadOptions({"human": "h1,h2"}, verdicts={"1": "reject", "2": "reject", "5": "accept"})
    answers = read_results(path, quiz, options)[0].answers
    assert [(a.recorded, a.human) for a in answers] == [(ACCEPT, False), (REJECT, None), (ACCEPT, True)]


def test_a_join_on_a_repeated_question_looks_at_each_item_a_few_times(monkeypatch):
    from judgeaudit.formats import join

    looks, marks = [], join._marks
    monkeypatch.setattr(join, "_marks", lambda item: looks.append(item) or marks(item))
    rows = [{"question": "Which?", "gold": f"g{n % 2}", "response": f"r{n}"} for n in range(400)]
    (results,) = read_results(rows, read_corpus(rows))
    assert [answer.text for answer in results.answers] == [row["response"] for row in rows]
    assert len(looks) < 10 * len(rows)
