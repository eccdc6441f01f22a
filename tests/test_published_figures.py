"""The figures that other people published come out of the product."""

import json

import pytest

import judgeaudit
from judgeaudit.formats import cache_dir
from tests import small
from tests.real_data import real


def percent(rate):
    return round(rate["value"] * 100, 2)


def systems(tmp_path, corpus, *names):
    done = judgeaudit.ceiling(real(corpus), results=[real(f"results/{name}") for name in names], out=tmp_path)
    return done.report["systems"]


def test_the_public_audit_of_locomo(tmp_path, capsys):
    ran = small.run(
        capsys,
        *("audit", real("locomo/locomo10.json"), "--out", tmp_path),
        *("--probes", f"vague={real('locomo/wrong_vague.json')}"),
        *("--probes", f"specific={real('locomo/wrong_specific.json')}"),
        *("--corrections", real("locomo/errors_dev.json")),
    )
    report = json.loads((tmp_path / "report.json").read_text())
    (judge,) = report["judges"]
    assert ran.status == 0
    assert "62.81%" in ran.out
    assert [report["corpus"][part] for part in ("items", "answerable", "unanswerable")] == [1986, 1540, 446]
    assert {name: percent(rate) for name, rate in judge["families"].items()} == {
        "specific": 10.61,
        "vague": 62.81,
    }
    assert {name: percent(rate) for name, rate in judge["family_by_category"]["vague"].items()} == {
        "multi-hop": 44.44,
        "temporal": 63.24,
        "open-domain": 65.28,
        "single-hop": 68.53,
    }
    vague = judge["families"]["vague"]
    assert vague["n"] == 1540
    assert (vague["high"] - vague["low"]) / 2 == pytest.approx(2.26 * 0.032, abs=0.005)
    assert judge["floor"] == vague
    assert judge["false_reject"] is None
    assert report["ceiling"]["key"]["value"] == pytest.approx(1 - 56 / 1540)
    flipped = "SELECT count(*) FROM probe_scores WHERE family = 'vague' AND accepted NOT IN (0, 1)"
    assert judgeaudit.sql(tmp_path, flipped).item() == 42


def test_the_whole_error_list_gives_the_published_ceiling(tmp_path):
    errors = cache_dir() / "locomo/errors.json"
    if not errors.exists():
        pytest.skip("needs `judgeaudit fetch locomo-errors`")
    done = judgeaudit.ceiling(real("locomo/locomo10.json"), corrections=errors, families="gold", out=tmp_path)
    key = done.report["ceiling"]["key"]
    assert percent(key) == 93.57
    assert sorted(round(value * 100, 2) for value in key["by_category"].values()) == [
        90.07,
        90.62,
        91.90,
        95.72,
    ]


def test_locomo_results(tmp_path):
    runs = ("4.1-mini-cot", "4.1-mini-memos", "4o-mini-cot", "4o-mini-memos")
    names = [f"full_context_gpt-{run}" for run in runs] + [
        f"{s}_locomo" for s in ("mem0", "zep", "memobase", "exia")
    ]
    done = judgeaudit.ceiling(
        real("locomo/locomo10.json"),
        results=[real(f"results/{name}.json") for name in names],
        corrections=real("locomo/errors_dev.json"),
        out=tmp_path,
    )
    *full_context, mem0, zep, memobase, exia = done.report["systems"]
    assert [percent(system["score"]) for system in full_context] == [92.62, 81.95, 79.89, 74.29]
    assert [s["score"]["value"] for s in (mem0, zep, memobase, exia)] == pytest.approx(
        [1410 / 1539, 1157 / 1540, 1167 / 1540, 1385 / 1540]
    )
    assert (mem0["unscored"], round(mem0["stated_score"], 4), mem0["retrieval_budget"]) == (1, 0.9156, 200)
    assert mem0["credit_on_broken"]["value"] == pytest.approx(37 / 56)
    assert mem0["abstention"] is None
    assert "446 of 1,986 items, 22.5%, were left out, all of them unanswerable" in str(
        done.report["findings"]
    )
    assert exia["credited_refusal_texts"]["Unknown"] == 313 <= exia["credited_refusals"]
    assert exia["abstention"]["adversarial_abstain"]["value"] >= 280 / 446
    assert exia["abstention"]["false_abstain"]["value"] >= 315 / 1540


def test_the_strict_rules_open_with_their_errors_on_the_labelled_answers_of_financebench(tmp_path):
    corpus = real("financebench/questions.jsonl")
    runs = sorted(corpus.parent.glob("*_*.jsonl"))
    report = judgeaudit.ceiling(
        corpus, results=runs, judges="rules/strict", families="gold", out=tmp_path
    ).report
    (judge,) = report["judges"]
    rejected = judge["real_errors"]["false_reject"]
    assert rejected["n"] == 56 + 37 + 128 + 126 + 25 + 62
    assert f"rejects {round(rejected['value'] * 434)} of 434" in report["findings"]["judge"][0].split(". ")[0]
    assert all(system["human"]["exact"] for system in report["systems"])


def test_longmemeval_results(tmp_path):
    names = ("mem0_longmemeval.json", "mem0_oss_longmemeval.json", "longmemeval.jsonl.eval-results-gpt-4o")
    found = systems(tmp_path, "longmemeval/questions.json", *names)
    assert [(round(s["score_all"]["value"] * 500), s["score_all"]["n"]) for s in found] == [
        (467, 500),
        (455, 500),
        (307, 500),
    ]
    assert [s["score"]["n"] for s in found] == [470] * 3


def test_a_beam_results_file_is_its_own_corpus(tmp_path):
    (mem0,) = systems(tmp_path, "results/mem0_beam_10m.json", "mem0_beam_10m.json")
    assert mem0["score_all"]["value"] == 101 / 200
    assert round(mem0["graded_score"]["value"], 3) == 0.486
    assert (mem0["score_unanswerable"]["value"], mem0["score_unanswerable"]["n"]) == (8 / 20, 20)


@pytest.mark.parametrize(("rung", "auc", "best"), [("r0.00", 0.567, 0.12), ("r1.00", 0.968, 0.815)])
def test_the_confidence_ladder(tmp_path, rung, auc, best):
    rows = map(json.loads, real("abstention/recall_ladder.jsonl").read_text().splitlines())
    kept = {row["instance_id"]: row for row in rows if row["instance_id"].endswith(("#original", f"#{rung}"))}
    items = [
        {
            "id": id,
            "question": id,
            "gold": "x",
            "answerable": id.endswith("original"),
            "group": id.split("/")[1],
        }
        for id in kept
    ]
    answers = [{"item_id": id, "confidence": row["top_cosine"]} for id, row in kept.items()]
    done = judgeaudit.ceiling(
        small.table(tmp_path / "ladder.csv", items),
        results=small.table(tmp_path / "recall.csv", answers),
        families="gold",
        out=tmp_path,
    )
    sweep = done.report["systems"][0]["sweep"]
    in_sample = sweep["best"]["adversarial_abstain"] - sweep["best"]["false_abstain"]
    assert (sweep["auc"]["value"], in_sample) == pytest.approx((auc, best), abs=6e-4)
    assert sweep["held_out"]["discrimination"]["value"] <= in_sample
