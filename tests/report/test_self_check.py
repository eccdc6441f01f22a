"""The self-check, the named fault, and what it takes to hold up."""

import re
from dataclasses import replace

import pytest

import judgeaudit
from judgeaudit.report.findings.judge import headline
from tests import small

ITEMS = 60
NAMES = ["Ada Byrne", "Noor Haddad", "Ivo Kral", "Mei Tanaka", "Olu Bello"]


def gold(n, name=0, crates=0):
    return f"{NAMES[(n + name) % 5]} packed {10 + n + crates} crates"


EDITS = {
    "figure": ("wrong", lambda n: gold(n, crates=7)),
    "name": ("wrong", lambda n: gold(n, name=1)),
    "verb": ("wrong", lambda n: gold(n).replace("packed", "burned")),
    "elsewhere": ("wrong", lambda n: "Rain"),
    "copy": ("right", gold),
    "reworded": ("right", lambda n: f"{10 + n} crates, which {NAMES[n % 5]} packed"),
}
RIGHT = {(gold(n), make(n)) for truth, make in EDITS.values() if truth == "right" for n in range(ITEMS)}


def sound(question, gold, candidate):
    return (gold, candidate) in RIGHT


def audited(tmp_path, judge, without=(), **options):
    items = [{"id": n, "question": f"What happened on shift {n}?", "gold": gold(n)} for n in range(ITEMS)]
    probes = [
        {"item_id": n, "answer": make(n), "family": family, "truth": truth}
        for family, (truth, make) in EDITS.items()
        for n in range(ITEMS)
        if family not in without and make(n)
    ]
    corpus, probes = small.table(tmp_path / "shifts.csv", items), small.table(tmp_path / "p.csv", probes)
    return judgeaudit.audit(corpus, probes=probes, judges=judge, out=tmp_path / "out", **options)


def statuses(done):
    return {check["name"]: check["status"] for check in done.report["judges"][0]["self_check"]}


def ignores_digits(question, gold, candidate):
    return sound(question, gold, candidate) or re.sub(r"\d", "", gold) == re.sub(r"\d", "", candidate)


def test_a_judge_holds_up_once_every_fault_that_can_arise_is_exposed(tmp_path):
    done = audited(tmp_path, sound, require_tested=True)
    (judge,) = done.report["judges"]
    assert (judge["grade"], judge["fault"], done.passed) == ("sound", None, True)
    assert [name for name, status in statuses(done).items() if status != "exposed"] == [
        "negations",
        "opening",
    ]
    assert statuses(done)["opening"] == "cannot arise"
    assert not judge["false_reject_is_lower_bound"]
    assert done.sql("SELECT DISTINCT judge FROM judgings").height == 1


def test_a_fault_that_no_probe_exposes_is_listed_and_fails_only_the_gate_that_asks(tmp_path):
    done = audited(tmp_path, ignores_digits, without=["figure"], max_false_accept=0.1)
    assert (done.report["judges"][0]["grade"], statuses(done)["digits"], done.passed) == (
        "unsettled",
        "missed",
        True,
    )
    assert "could miss a judge that does not read the figures" in " ".join(done.report["warnings"])
    assert "4 of 5 known faults were tested (not digits)" in done.report["headlines"]["coverage"]
    assert any("one figure changed" in gap["what"] for gap in done.report["not_measured"])
    assert not audited(tmp_path, ignores_digits, without=["figure"], require_tested=True).passed


def test_rules_that_pass_the_probes_are_not_shown_as_good(sample):
    report = sample._model
    passing = replace(report.judges[1], grade="sound", graded_by="probes")
    assert (passing.kind, passing.real_errors is None) == ("rules", False)
    said = headline(passing, report.probes)
    assert (said.verdict.endswith("proves little for rules"), said.tone) == (True, "unknown")


def test_false_rejects_on_copies_are_a_lower_bound(tmp_path):
    done = audited(tmp_path, sound, without=["reworded"])
    assert (statuses(done)["exact-match"], done.report["judges"][0]["grade"]) == ("missed", "unsettled")
    assert "lower bound" in done.report["findings"]["judge"][0]


@pytest.mark.parametrize(
    ("judge", "fault", "words"),
    [
        (ignores_digits, "digits", "it does not read the figures"),
        (lambda question, gold, candidate: gold == candidate, "exact-match", "word for word"),
    ],
)
def test_the_fault_is_named(tmp_path, judge, fault, words):
    report = audited(tmp_path, judge).report
    assert report["judges"][0]["fault"] == fault
    assert words in report["headlines"]["judge"]["verdict"]


@pytest.mark.parametrize(
    ("slips", "grade", "listed"), [(6, "unsettled", "suspects"), (15, "blind", "blind_spots")]
)
def test_mistakes_that_gather_in_one_family_are_never_sound(tmp_path, slips, grade, listed):
    def judge(question, gold, candidate):
        return sound(question, gold, candidate) or (
            "burned" in candidate and int(gold.split()[3]) < 10 + slips
        )

    (found,) = audited(tmp_path, judge).report["judges"]
    assert (found["grade"], found[listed], found["fault"]) == (grade, ["verb"], None)


def test_one_slip_in_a_thin_truth_does_not_cost_a_judge_its_grade(tmp_path, monkeypatch):
    monkeypatch.setitem(EDITS, "half", ("partial", lambda n: NAMES[n % 5] if n < 20 else None))

    def slips(question, gold, candidate):
        return sound(question, gold, candidate) or (candidate, question[-3:]) == (NAMES[0], " 0?")

    (judge,) = audited(tmp_path, slips).report["judges"]
    assert judge["false_accept"]["high"] > 0.1
    assert judge["grade"] == "sound"


def test_faults_that_the_probes_cannot_tell_apart_are_all_named(tmp_path):
    report = audited(tmp_path, ignores_digits, without=["name", "verb"]).report
    assert [report["judges"][0][name] for name in ("fault", "or_faults")] == ["digits", ["overlap", "length"]]
    assert "figures" not in report["headlines"]["judge"]["verdict"]
    assert "goes by shared words or goes by length" in report["findings"]["judge"][0]
