import json

import pytest

import judgeaudit
from tests import small


def audited(tmp_path, *results, items=40, **options):
    corpus = small.corpus(tmp_path, items, unanswerable=10)
    return judgeaudit.ceiling(corpus, results=results, out=tmp_path / "out", **options).report


def test_always_and_never_refusing_both_discriminate_nothing(tmp_path):
    always = small.results(tmp_path, "always", answer=["I don't know."] * 50, verdict=["yes"] * 50)
    never = small.results(tmp_path, "never", answer=["A key."] * 50, verdict=["yes"] * 50)
    found = audited(tmp_path, always, never)["systems"]
    assert [system["abstention"]["discrimination"]["value"] for system in found] == [0, 0]
    assert [system["abstention"]["false_abstain"]["value"] for system in found] == [1, 0]
    assert [system["credited_refusals"] for system in found] == [40, 0]


def test_a_model_can_find_the_refusals_and_is_not_told_what_is_answerable(tmp_path):
    (tmp_path / "model.py").write_text(
        "def ask(prompt):\n    return 'Yes.' if 'Pass.' in prompt else 'No.'\n"
    )
    system = small.results(tmp_path, "shy", answer=["A key."] * 36 + ["Pass."] * 14, verdict=["no"] * 50)
    (found,) = audited(tmp_path, system, refusal_model=f"python:{tmp_path / 'model.py'}:ask")["systems"]
    assert found["abstention"]["discrimination"]["value"] == pytest.approx(1 - 0.1)


def test_blank_answers_and_verdicts_do_not_raise_a_score(tmp_path):
    rows = [{"item_id": f"q{n}", "answer": f"gold {n}", "verdict": "yes"} for n in range(20)]
    rows += [{"item_id": f"q{n}", "answer": None, "abstained": True} for n in range(20, 40)]
    (tmp_path / "shy.json").write_text(json.dumps(rows))
    strict, recorded = audited(tmp_path, tmp_path / "shy.json", judges="rules/strict")["systems"]
    assert strict["score"]["value"] == 0.5
    assert (recorded["unscored"], recorded["bounds"]) == (20, [0.5, 1])


def test_ranks_show_ties(tmp_path):
    systems = [
        small.results(tmp_path, name, verdict=["yes"] * right + ["no"] * (200 - right))
        for name, right in (("a", 180), ("b", 179), ("c", 60))
    ]
    (ranking,) = audited(tmp_path, *systems, items=200)["rankings"]
    assert ranking["ranks"] == {"a": [1, 2], "b": [1, 2], "c": [3, 3]}


def test_another_judge_shows_the_verdicts_that_changed(tmp_path):
    answers = [f"gold {n}" for n in range(30)] + ["tin"] * 10
    system = small.results(tmp_path, "a", answer=answers, verdict=["no"] * 2 + ["yes"] * 38)
    strict, recorded = audited(tmp_path, system, judges="rules/strict")["systems"]
    assert (strict["score"]["value"], recorded["score"]["value"]) == (0.75, 0.95)
    assert [recorded["changed"]["rules/strict"][way] for way in ("gained", "lost")] == [2, 10]
    assert recorded["coverage"]["left_out"] == recorded["coverage"]["left_out_unanswerable"] == 10


def test_labels_give_real_error_rates_and_a_corrected_score(tmp_path):
    human = ["yes"] * 6 + ["no"] * 4 + [""] * 20 + ["no"] * 4 + ["yes"] + [""] * 5
    report = audited(tmp_path, small.results(tmp_path, "a", verdict=["yes"] * 30 + ["no"] * 10, human=human))
    found = report["systems"][0]["human"]
    assert report["judges"][0]["human_agreement"]["value"] == pytest.approx(10 / 15)
    assert (found["false_accept"]["value"], found["false_reject"]["value"]) == pytest.approx((4 / 8, 1 / 7))
    assert found["corrected_score"]["value"] == pytest.approx(0.75 * 0.6 + 0.25 * 0.2)


def test_labels_on_accepted_answers_say_nothing_of_the_rejected_ones(tmp_path):
    run = small.results(tmp_path, "a", verdict=["yes"] * 20 + ["no"] * 20, human=["yes"] * 5 + [""] * 35)
    corrected = audited(tmp_path, run)["systems"][0]["human"]["corrected_score"]
    assert (corrected["value"], corrected["high"]) == (0.5, 1)


@pytest.mark.parametrize(
    ("claim", "reading"),
    [
        (99, "above the key's ceiling of 90.00%"),
        (0.45, "cannot be told from what vague answers alone get, 50.00%"),
        (88, "is above what vague answers alone get"),
        ({"odd": 99}, "on odd is 1.0 points under the key's ceiling of 100.00%"),
    ],
)
def test_a_claim_is_placed_on_the_scale(tmp_path, claim, reading):
    broken = small.table(tmp_path / "c.csv", [{"item_id": f"q{n}", "action": "broken"} for n in (0, 2, 4, 6)])
    vague = small.probes(tmp_path, "hazy", "vague", ["yes"] * 20 + ["no"] * 20)
    assert reading in audited(tmp_path, probes=vague, corrections=broken, claim=claim)["claims"][0]["reading"]


def test_a_claim_does_not_hide_the_systems_scores(tmp_path):
    run = small.results(tmp_path, "a", verdict=["yes"] * 30 + ["no"] * 10)
    said = audited(tmp_path, run, claim=90)["headlines"]["score"]
    assert said["verdict"].startswith("A score of 90.0%")
    assert said["detail"].endswith("a scores 75.0%.")


def test_a_results_file_given_alone_is_corpus_and_system(tmp_path):
    rows = [{"question": f"Box {n}?", "gold": "a kite", "response": "x", "verdict": n < 3} for n in range(4)]
    run = small.table(tmp_path / "run.csv", rows)
    (system,) = judgeaudit.audit(run, out=tmp_path / "alone").report["systems"]
    assert (system["judge"], system["score"]["value"]) == ("recorded", 0.75)
    judged = judgeaudit.audit(run, judges="rules/strict", out=tmp_path / "judged").report
    assert not judged["systems"] and any("holds answers too" in warning for warning in judged["warnings"])
    assert not judgeaudit.make_probes(run).is_empty()


def test_verdicts_against_another_gold_are_pointed_out(tmp_path):
    run = small.results(tmp_path, "a", gold=["Gold 0.", "an old gold"], verdict=["yes", "yes"])
    assert any("against another key: 1." in warning for warning in audited(tmp_path, run)["warnings"])


def test_an_answer_that_gives_the_gold_is_no_credited_refusal(tmp_path):
    said = ["Unknown", "The box is not mentioned. The crate holds Gold 1.", "Not mentioned, nor is gold 22."]
    run = small.results(tmp_path, "a", answer=said, verdict=["yes"] * 3)
    assert audited(tmp_path, run)["systems"][0]["credited_refusals"] == 2


@pytest.mark.parametrize(
    ("columns", "warning"),
    [
        ({"verdict": ["no", "no"], "error": ["", "timed out"]}, "Rejected rows with text under `error`: 1."),
        ({"confidence": ["0.4", ""]}, "left out of the sweep: 1."),
        ({"grade": ["A", "B", "B"]}, "`grade` was not read as verdicts"),
        ({"score": ["0.4", "1"]}, "0.5 or more counts as accepted"),
    ],
)
def test_what_a_results_file_leaves_in_doubt_is_a_warning(tmp_path, columns, warning):
    assert warning in " ".join(audited(tmp_path, small.results(tmp_path, "a", **columns))["warnings"])
