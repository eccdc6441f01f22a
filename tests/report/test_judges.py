import pytest

import judgeaudit
from tests import small


def audited(tmp_path, *probes, **options):
    corpus = small.corpus(tmp_path, unanswerable=options.pop("unanswerable", 0))
    return judgeaudit.audit(corpus, probes=probes, out=tmp_path / "out", **options).report


def test_false_accepts_average_families_and_then_truths(tmp_path):
    (judge,) = audited(
        tmp_path,
        small.probes(tmp_path, "large", "wrong", ["no"] * 40),
        small.probes(tmp_path, "tiny", "wrong", ["yes", "no"] * 5),
        small.probes(tmp_path, "hazy", "vague", ["yes"] * 30 + ["no"] * 10),
        small.probes(tmp_path, "control", "right", ["yes"] * 36 + ["no"] * 4),
    )["judges"]
    assert judge["false_accept"]["value"] == pytest.approx(((0 + 0.5) / 2 + 0.75) / 2)
    assert judge["false_accept"]["n"] == 90
    assert judge["false_reject"]["value"] == pytest.approx(0.1)
    assert judge["separation"]["value"] == pytest.approx(0.4)
    assert judge["families"]["control"]["value"] == pytest.approx(0.9)
    assert judge["false_accept_by_category"]["even"]["value"] == pytest.approx((0.5 + 0.75) / 2)
    assert (judge["worst_family"], judge["grade"]) == ("hazy", "lenient")


def test_a_small_family_is_named_worst_only_if_it_clearly_is_and_is_not_averaged(tmp_path):
    tiny = small.probes(tmp_path, "tiny", "wrong", ["yes"] * 3)
    for accepted, worst in ((2, "tiny"), (20, "large")):
        large = small.probes(tmp_path, "large", "wrong", ["yes"] * accepted + ["no"] * (40 - accepted))
        report = audited(tmp_path, large, tiny)
        assert report["judges"][0]["worst_family"] == worst
    assert report["judges"][0]["false_accept"]["value"] == 0.5
    assert any("in no overall rate: tiny" in warning for warning in report["warnings"])


def test_the_scale_alone_gives_no_false_accept_rate(tmp_path):
    (judge,) = judgeaudit.ceiling("sample", judges="rules/lenient", out=tmp_path).report["judges"]
    assert judge["floor"]["value"] > 0
    assert (judge["false_accept"], judge["separation"]) == (None, None)


def test_probes_on_unanswerable_items_are_reported_apart(tmp_path):
    mixed = small.probes(tmp_path, "mine", "wrong", ["no"] * 40 + ["yes"] * 10)
    (judge,) = audited(tmp_path, mixed, unanswerable=10)["judges"]
    assert (judge["false_accept"]["value"], judge["false_accept"]["n"]) == (0, 40)
    assert judge["unanswerable"]["wrong"]["value"] == judge["families"]["mine/unanswerable"]["value"] == 1


def test_a_family_that_mixes_truths_is_split(tmp_path):
    wrong = small.probes(tmp_path, "mine", "wrong", ["no"] * 4).rename(tmp_path / "first.csv")
    (judge,) = audited(tmp_path, wrong, small.probes(tmp_path, "mine", "right", ["yes"] * 4))["judges"]
    assert {name: rate["value"] for name, rate in judge["families"].items()} == {
        "mine/wrong": 0,
        "mine/right": 1,
    }


def test_unscored_replies_are_in_no_rate_and_give_bounds(tmp_path):
    def judge(question, gold, candidate):
        number = int(candidate.split()[1])
        if number < 10:
            raise RuntimeError("down")
        return number < 16

    report = audited(tmp_path, small.probes(tmp_path, "mine", "wrong", [""] * 40), judges=judge)
    found = report["judges"][0]
    assert (found["false_accept"]["value"], found["false_accept"]["n"], found["unscored"]) == (0.2, 30, 10)
    assert found["bounds"]["false_accept"] == [6 / 40, 16 / 40]
    assert any("15.0% to 40.0%" in warning for warning in report["warnings"])


@pytest.mark.parametrize("verdict", [True, False])
def test_a_judge_that_always_says_the_same_is_useless(tmp_path, verdict):
    done = judgeaudit.audit(
        "sample", judges=lambda question, gold, candidate: verdict, per_family=5, out=tmp_path
    )
    assert done.report["judges"][0]["grade"] == "useless"
    assert "is useless" in done.report["findings"]["judge"][0]


def test_a_judge_whose_rejections_are_unreadable_gets_no_grade(tmp_path):
    wrong = small.probes(tmp_path, "bad", "wrong", ["yes"] * 3 + ["unscored"] * 37)
    report = audited(tmp_path, wrong, small.probes(tmp_path, "good", "right", ["yes"] * 40))
    assert report["judges"][0]["grade"] == "unsettled"
    assert "37 unscored verdicts" in report["findings"]["judge"][0]


def test_a_tolerance_from_few_probes_is_hedged(tmp_path):
    done = judgeaudit.audit(
        "sample", judges="rules/lenient", families="date-shift", per_family=10, out=tmp_path
    )
    assert not done.report["judges"][0]["tolerance"]["date_days"]["firm"]
    assert "very few probes" in done.report["findings"]["judge"][0]


def test_no_false_accepts_alone_do_not_make_a_judge_sound(tmp_path):
    report = audited(tmp_path, small.probes(tmp_path, "mine", "wrong", ["no"] * 40))
    assert report["judges"][0]["grade"] == "unsettled"
    assert "right answers it rejects was not measured" in report["findings"]["judge"][0]
    assert "right answers it rejects was not measured" in report["headlines"]["judge"]["detail"]


def test_a_panel_and_a_paired_comparison(tmp_path):
    def accepts_under(limit):
        def judge(question, gold, candidate):
            return int(candidate.split()[1]) < limit

        judge.__name__ = judge.__qualname__ = f"under_{limit}"
        return judge

    probes = small.probes(tmp_path, "mine", "wrong", [""] * 40)
    report = audited(tmp_path, probes, judges=[accepts_under(n) for n in (10, 11, 40)], panel=True)
    assert [judge["false_accept"]["value"] for judge in report["judges"]] == [10 / 40, 11 / 40, 1, 11 / 40]
    told_apart = {abs(pair["difference"]["value"]): pair["distinct"] for pair in report["judge_comparisons"]}
    assert told_apart == {0: False, 1 / 40: False, 29 / 40: True, 30 / 40: True}


def test_a_perfect_system_loses_the_items_whose_gold_is_wrong(tmp_path):
    decided = [("q0", "replace", "silver"), ("q1", "broken", ""), ("q2", "drop", ""), ("q3", "keep", "")]
    corrections = [dict(zip(("item_id", "action", "gold"), row, strict=True)) for row in decided]
    done = judgeaudit.audit(
        small.corpus(tmp_path),
        judges=lambda question, gold, candidate: gold == candidate,
        families="gold",
        corrections=small.table(tmp_path / "corrections.csv", corrections),
        results=small.results(tmp_path, "true", answer=["silver", *(f"gold {n}" for n in range(1, 40))]),
        out=tmp_path / "out",
    )
    (judge,), (system,) = done.report["judges"], done.report["systems"]
    assert (
        done.report["ceiling"]["key"]["value"] == judge["perfect_system"]["value"] == pytest.approx(37 / 39)
    )
    assert (judge["false_reject"]["value"], judge["false_reject"]["n"]) == (0, 38)
    assert done.sql("SELECT answer FROM probes WHERE item_id IN ('q0', 'q1', 'q2')").item() == "silver"
    assert (system["score"]["value"], system["score_corrected_key"]["value"]) == (39 / 40, 1)
    assert system["changed"]["corrected key"] == {"gained": 1, "lost": 0, "first_items": ["q0"]}


def test_two_probe_files_of_one_name_are_not_merged(tmp_path):
    (tmp_path / "other").mkdir()
    files = [small.probes(folder, "mine", "wrong", ["no"] * 4) for folder in (tmp_path, tmp_path / "other")]
    with pytest.raises(judgeaudit.InputError, match="both called mine"):
        audited(tmp_path, *files)


def test_a_baseline_that_the_run_replaces_is_pointed_out(tmp_path):
    mine = small.probes(tmp_path, "mine", "wrong", ["no"] * 4)
    assert not any("baseline" in warning for warning in audited(tmp_path, mine)["warnings"])
    again = audited(tmp_path, mine, baseline=tmp_path / "out/report.json")
    assert any("this folder's own report" in warning for warning in again["warnings"])
