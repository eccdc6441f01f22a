"""Small families, repeated items, lone groups, labels, roles and rank moves."""

import pytest

import judgeaudit
from judgeaudit.report.build import build
from judgeaudit.store import Store
from tests import small


def audited(tmp_path, *probes, items=200, groups=50, **options):
    corpus = small.corpus(tmp_path, items, groups=groups)
    return judgeaudit.audit(corpus, probes=probes, out=tmp_path / "out", **options)


def test_three_partial_probes_neither_make_the_rate_nor_widen_the_gate(tmp_path):
    wrong = small.probes(tmp_path, "bad", "wrong", ["no"] * 200)
    few = small.probes(tmp_path, "few", "partial", ["yes", "no", "no"])
    done = audited(tmp_path, wrong, few, max_false_accept=0.03)
    (judge,) = done.report["judges"]
    assert (judge["false_accept"]["value"], judge["false_accept"]["n"], done.passed) == (0, 200, True)
    assert judge["truths"]["partial"]["value"] == pytest.approx(1 / 3)
    assert "partial" not in done.report["headlines"]["judge"]["detail"]


def test_repeated_items_are_evidence_once(tmp_path):
    rows = [{"id": f"q{n}", "question": f"What is in box {n % 3}?", "gold": "a kite"} for n in range(180)]
    wrong = small.probes(tmp_path, "bad", "wrong", ["no"] * 180)
    done = judgeaudit.audit(
        small.table(tmp_path / "c.csv", rows), probes=wrong, max_false_accept=0.05, out=tmp_path
    )
    assert done.report["judges"][0]["false_accept"]["high"] == pytest.approx(1 - 0.025 ** (1 / 3))
    assert (done.passed, done.report["corpus"]["repeated"]) == (False, 177)


def test_one_group_passes_no_gate(tmp_path):
    done = audited(
        tmp_path, small.probes(tmp_path, "bad", "wrong", ["no"] * 200), groups=1, max_false_accept=0.05
    )
    assert not done.passed
    assert "one group" in done.report["gates"][0]["detail"]


def test_labels_open_the_finding_and_decide_the_grade_and_the_gate(tmp_path):
    probes = (
        small.probes(tmp_path, "bad", "wrong", ["no"] * 200),
        small.probes(tmp_path, "good", "right", ["yes"] * 200),
    )
    run = small.results(
        tmp_path, "a", verdict=["no"] * 140 + ["yes"] * 60, human=["no"] * 100 + ["yes"] * 100
    )
    done = audited(tmp_path, *probes, results=run, max_false_reject=0.05)
    (judge,) = done.report["judges"]
    assert (judge["grade"], judge["graded_by"], judge["false_reject"]["value"]) == ("harsh", "labels", 0)
    assert done.report["findings"]["judge"][0].startswith("The recorded judge rejects 40 of 100 real answers")
    assert not done.passed
    assert "it is right on exactly 50.0%" in " ".join(done.report["findings"]["score"])


def test_clear_labels_outrank_probes_that_call_a_judge_lenient(tmp_path):
    verdicts = ["no"] * 100 + ["yes"] * 100
    run = small.results(tmp_path, "a", verdict=verdicts, human=verdicts)
    report = audited(tmp_path, small.probes(tmp_path, "hazy", "vague", verdicts), results=run).report
    assert (report["judges"][0]["grade"], report["judges"][0]["graded_by"]) == ("sound", "labels")
    assert report["headlines"]["judge"]["verdict"].endswith("real answers, though not on probes")
    assert "50.00% of vague" in report["findings"]["judge"][0]


def test_only_headline_probes_count_and_key_probes_are_reported_apart(tmp_path):
    kinds = [
        ("bad", "wrong", "headline", "no"),
        ("aside", "wrong", "detail", "yes"),
        ("near", "vague", "curve", "yes"),
        ("followed", "right", "key", "no"),
        ("ignored", "wrong", "key", "yes"),
    ]
    rows = [
        {
            "item_id": f"q{n}",
            "answer": family,
            "family": family,
            "truth": truth,
            "role": role,
            "verdict": verdict,
        }
        for family, truth, role, verdict in kinds
        for n in range(100)
    ]
    (judge,) = audited(tmp_path, small.table(tmp_path / "p.csv", rows)).report["judges"]
    assert (judge["false_accept"]["value"], judge["false_accept"]["n"]) == (0, 100)
    assert [judge[name] for name in ("false_reject", "floor", "worst_family")] == [None] * 3
    assert (judge["grade"], judge["families"]["aside"]["value"]) == ("unsettled", 1)
    assert (judge["obedience"]["obeys"], judge["obedience"]["keeps_original"]["value"]) == (False, 1)


def test_the_rate_on_probes_that_a_labeller_confirmed(tmp_path):
    audited(tmp_path, small.probes(tmp_path, "hazy", "vague", ["yes"] * 24 + ["no"] * 16))
    labels = ["right"] * 10 + ["arguable"] * 6 + ["vague"] * 20 + ["wrong"] * 4
    with Store.open(tmp_path / "out") as store:
        for n, label in enumerate(labels):
            store.db.execute(
                "INSERT INTO probe_label_log SELECT ?, question, gold, answer, ?, 'a model', now() "
                "FROM shown_probes WHERE item_id = ?",
                [n, label, f"q{n}"],
            )
        report = build(store)
    confirmed = report.judges[0].confirmed
    assert (confirmed.false_accept.value, confirmed.false_accept.n) == pytest.approx((8 / 24, 24))
    assert confirmed.by_family["hazy"] == confirmed.by_truth["vague"] == confirmed.false_accept
    assert "accepts 33.3% of the 24" in report.headlines.judge.detail
    assert confirmed.by_label["vague"].value == pytest.approx(8 / 20)
    assert report.probes.labels_by_truth == {"vague": {"arguable": 6, "right": 10, "vague": 20, "wrong": 4}}
    assert "10 of 40 vague probes the opposite verdict" in report.warnings[0]


def test_corrections_move_the_ranks_of_systems_that_give_only_letters(tmp_path):
    items = [
        {"id": f"q{n}", "question": f"Box {n}?", "choices": '["tin", "oak"]', "gold": "A"} for n in range(10)
    ]
    fixes = [{"item_id": f"q{n}", "action": "replace", "gold": "B"} for n in range(3)]
    report = judgeaudit.ceiling(
        small.table(tmp_path / "quiz.csv", items),
        results=[
            small.results(tmp_path, "keyed", answer=["A"] * 10),
            small.results(tmp_path, "true", answer=["B"] * 3 + ["A"] * 7),
        ],
        corrections=small.table(tmp_path / "fixes.csv", fixes),
        out=tmp_path / "out",
    ).report
    moves = [
        (
            move["system"],
            move["before"]["value"],
            move["after"]["value"],
            move["rank_before"],
            move["rank_after"],
        )
        for move in report["rank_moves"]
        if move["judge"] == "rules/strict"
    ]
    assert moves == [("keyed", 1, 0.7, 1, 2), ("true", 0.7, 1, 2, 1)]
    assert "keyed goes from 100.0% to 70.0% (rank 1 to 2)" in report["findings"]["key"][-1]


def test_recorded_verdicts_are_ranked_without_the_items_that_corrections_touch(tmp_path):
    fixes = [{"item_id": "q0", "action": "replace", "gold": "tin"}, {"item_id": "q1", "action": "drop"}]
    run = small.results(tmp_path, "a", verdict=["yes"] * 6 + ["no"] * 4)
    report = audited(
        tmp_path, results=run, items=10, corrections=small.table(tmp_path / "f.csv", fixes)
    ).report
    (move,) = report["rank_moves"]
    assert (move["before"]["value"], move["after"]["value"], move["left_out"]) == (0.6, 0.5, 1)
    assert report["systems"][0]["score_corrected_key"] is None


def test_small_families_are_pooled_beside_generic_ones_alone(tmp_path):
    mine = [small.probes(tmp_path, name, "wrong", [""] * 6) for name in ("first", "second")]
    (judge,) = audited(
        tmp_path,
        *mine,
        items=20,
        families="empty",
        judges=lambda question, gold, candidate: "first" in candidate,
    ).report["judges"]
    assert judge["false_accept"]["value"] == pytest.approx((0 + 6 / 12) / 2)


def test_a_small_family_in_which_mistakes_gather_is_named_beside_the_rate_that_leaves_it_out(tmp_path):
    wrong = small.probes(tmp_path, "bad", "wrong", ["no"] * 200)
    few = small.probes(tmp_path, "few", "wrong", ["yes"] * 7 + ["no"] * 2)
    report = audited(tmp_path, wrong, few, max_false_accept=0.1).report
    assert "77.8% of few probes. In the larger families" in report["headlines"]["judge"]["detail"]
    assert report["gates"][0]["detail"].endswith("errs there: few")
