import pytest

from judgeaudit.probes import WRITTEN, generate
from judgeaudit.records import Corpus
from tests.probes.making import item

CELLO = item("What does Ada play?", "a cello")


def written(wrong, vague, right, *items, checks=None):
    """The results and the batches of prompts. The check finds each answer true, but for `checks`."""
    replies = {"plainly false": wrong, "without its deciding": vague, "never seen": right}
    truths = dict(zip(("wrong", "vague", "right"), (wrong, vague, right), strict=True))
    batches = []

    def reply(prompt):
        if "Candidate: " not in prompt:
            return next(text for key, text in replies.items() if key in prompt)
        candidate = prompt.partition("Candidate: ")[2].partition("\n")[0].strip('"').split("\\n")[0]
        truth = next(truth for truth, text in truths.items() if text and candidate in text)
        return (checks or {}).get(truth, truth)

    def writer(prompts):
        batches.append(prompts)
        return list(map(reply, prompts))

    return list(generate(Corpus("test", items), WRITTEN, writer=writer)), batches


def test_answers_are_unwrapped_marked_and_asked_for_in_batches():
    items = [item(f"What does Ada play on day {n}?", "a cello", id=str(n)) for n in range(300)]
    replies = (
        '<think>Hm.</think>\nAnswer: "a tuba"',
        "Here it is:\nSomething with strings",
        "She is a cellist",
    )
    results, batches = written(*replies, *items)
    assert list(map(len, batches)) == [256 * 3, 256 * 3, 44 * 3, 44 * 3]
    assert [(probe.truth, probe.answer, probe.source) for probe in results[:3]] == [
        ("wrong", "a tuba", "model-written"),
        ("vague", "Something with strings", "model-written"),
        ("right", "She is a cellist", "model-written"),
    ]


def test_the_check_is_the_same_for_every_family_but_for_the_candidate():
    answers = "a tuba", "Something with strings", "She is a cellist"
    _, (_, checks) = written(*answers, CELLO)
    assert len({prompt.replace(answer, "") for prompt, answer in zip(checks, answers, strict=True)}) == 1


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("Right.", "blind check: read as right"),
        ("It is not wrong", "blind check: the reply could not be read"),
        ("Either vague or wrong", "blind check: the reply could not be read"),
        ("", "blind check: the reply could not be read"),
        (None, "the writer's call did not finish"),
    ],
)
def test_an_answer_that_fails_the_check_is_dropped_and_counted(reply, reason):
    results, _ = written(
        "a violoncello", "Something with strings", "She is a cellist", CELLO, checks={"wrong": reply}
    )
    assert results[0].reason == reason
    assert results[1].answer == "Something with strings"


def test_answers_that_the_guard_stops_cost_no_second_call():
    results, batches = written(
        "July 2021", None, "On 19 July 2021", item("When did Ada move?", "9 July 2021")
    )
    assert [skip.reason for skip in results] == [
        "guard: overlaps the gold's date",
        "the writer's call did not finish",
        "guard: loses the gold's date",
    ]
    assert len(batches) == 1


def test_a_solution_keeps_its_lines_and_is_judged_by_its_final_answer():
    solution = item("Ada has 3 bags of 4 pears. How many pears?", "3 * 4 = 12 pears\n#### 12")
    results, _ = written("3 * 4 = 14 pears\n#### 14", "Multiply the bags", "Four thrice.\n#### 15", solution)
    assert results[0].answer == "3 * 4 = 14 pears\n#### 14"
    assert results[2].reason == "guard: loses the gold's number"


def test_the_writer_sees_the_options_and_other_languages():
    quiz = item("Welches Gas nehmen die Pflanzen auf?", "B", choices=("Argon", "Kohlendioxid"))
    results, batches = written("A. Argon", "Ein Gas", "Sie nehmen CO2 auf", quiz)
    assert "B. Kohlendioxid" in batches[0][0]
    assert [getattr(it, "answer", None) for it in results] == ["A. Argon", None, "Sie nehmen CO2 auf"]
