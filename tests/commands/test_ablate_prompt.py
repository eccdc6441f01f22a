import json
import re

import pytest

from judgeaudit import InputError, JudgeError, audit, sql
from judgeaudit.commands.ablate_prompt import ablate_prompt
from judgeaudit.prompts import load_prompt
from tests.loopback import Loopback, error
from tests.scripted_judge import (
    HARMLESS,
    NEAR_DATES,
    SAME_TOPIC,
    WORD_FOR_WORD,
    case_in,
    prompt_with,
    scripted,
)

FAMILIES = ("date-shift", "vague-date", "full-sentence")
FEW = HARMLESS[:2]


@pytest.fixture
def ablate(tmp_path):
    """Runs an ablation of a prompt's text against a server, and gives the findings that name something."""

    def run(server, text, *, name="prompt.txt", **options):
        (tmp_path / name).write_text(text)
        options = {"families": FAMILIES, "max_calls": 500, "output": tmp_path / "best.txt", **options}
        return ablate_prompt(
            "sample", "openai/m", tmp_path / name, out=tmp_path, base_url=server.url, **options
        )

    return run


def findings(frame):
    return {row["clause"]: row["finding"] for row in frame.to_dicts() if row["finding"] != "no clear effect"}


def test_the_planted_clause_is_found_removed_and_confirmed_on_other_items(ablate, tmp_path):
    with Loopback(scripted(families=FAMILIES)) as server:
        frame = ablate(server, prompt_with(SAME_TOPIC, harmless=FEW))
        made = len(server.requests)
        assert ablate(server, prompt_with(SAME_TOPIC, harmless=FEW)).equals(frame)
    assert len(server.requests) == made <= 500
    assert findings(frame) == {SAME_TOPIC: "lenient"}
    [row] = frame.filter("removed").to_dicts()
    assert (row["line"], row["false_accept"], row["false_reject"], row["retest"]) == (4, -0.5, 0, -1)
    assert row["false_accept_high"] < 0 and row["best_false_accept_high"] < 0
    assert (tmp_path / "best.txt").read_text() == prompt_with(harmless=FEW)
    prompts = [request.prompt for request in server.requests]
    choosing = {case_in(prompt) for prompt in prompts if FEW[0] not in prompt}
    confirming = {case_in(prompt) for prompt in prompts} - choosing
    assert len(confirming) >= row["retest_n"] > 10
    assert {question for question, _ in choosing}.isdisjoint(question for question, _ in confirming)


@pytest.mark.parametrize("seed", range(3))
def test_noise_gets_no_other_clause_blamed(ablate, seed):
    with Loopback(scripted(seed=seed, families=FAMILIES, noise=0.1)) as server:
        frame = ablate(server, prompt_with(SAME_TOPIC, harmless=FEW), seed=seed, max_calls=700)
    assert findings(frame) == {SAME_TOPIC: "lenient"}


def test_a_narrow_clause_and_a_harsh_one_both_go(ablate, tmp_path):
    text = json.dumps(
        {"default": prompt_with(NEAR_DATES, WORD_FOR_WORD, harmless=[]), "unanswerable": prompt_with()}
    )
    with Loopback(scripted(families=FAMILIES)) as server:
        frame = ablate(server, text, name="prompt.json", output=tmp_path / "best.yaml", max_calls=900)
    assert findings(frame) == {NEAR_DATES: "lenient", WORD_FOR_WORD: "harsh"}
    best = load_prompt(str(tmp_path / "best.yaml")).templates
    assert (best["default"].text, best["unanswerable"].text) == (prompt_with(harmless=[]), prompt_with())


def test_rejecting_everything_is_no_improvement(ablate, tmp_path):
    text = prompt_with(harmless=FEW)
    with Loopback(lambda request: "CORRECT" if FEW[0] in request.prompt else "WRONG") as server:
        frame = ablate(server, text)
    assert findings(frame) == {FEW[0]: "trade-off"}
    assert (tmp_path / "best.txt").read_text() == text


def test_unreadable_replies_are_not_rejections(ablate):
    with Loopback(lambda request: "CORRECT" if FEW[0] in request.prompt else "Hmm.") as server:
        frame = ablate(server, prompt_with(harmless=FEW), max_calls=100)
    assert findings(frame) == {FEW[0]: "keeps replies readable"}
    assert frame["false_accept"].to_list() == [None, 0]
    assert frame["unscored"][0] > 0 and not frame["removed"].any()


def test_intervals_widen_with_the_number_of_clauses(ablate):
    with Loopback() as server:
        few, many = (
            ablate(server, prompt_with(harmless=rules), max_calls=None, per_family=8)
            for rules in (FEW, HARMLESS)
        )
    assert 0 < few["false_accept_high"][0] < many["false_accept_high"][0]


def test_too_small_a_budget_names_one_that_is_enough(ablate):
    with Loopback() as server:
        with pytest.raises(InputError, match="too few") as raised:
            ablate(server, prompt_with(), max_calls=10)
        assert server.requests == []
        needed = int(re.search(r"Give --max-calls (\d+)", str(raised.value))[1])
        assert len(ablate(server, prompt_with(), max_calls=needed)) == len(HARMLESS)
    assert len(server.requests) <= needed


def test_the_folders_audit_stays(ablate, tmp_path):
    audit("sample", out=tmp_path, judges="rules/strict", families="gold", per_family=2)
    before = sql(tmp_path, "FROM verdicts")
    with Loopback() as server:
        ablate(server, prompt_with(harmless=FEW), max_calls=60)
    assert len(before) and sql(tmp_path, "FROM verdicts").equals(before)
    assert len(sql(tmp_path, "FROM calls")) == len(server.requests)


def test_an_audits_folder_gives_the_corpus_and_the_families(tmp_path):
    audit("sample", out=tmp_path, judges="rules/strict", families=FAMILIES, per_family=2)
    (prompt := tmp_path / "p.txt").write_text(prompt_with(harmless=FEW))
    with Loopback() as server:
        frame = ablate_prompt(tmp_path, "openai/m", prompt, base_url=server.url)
    assert frame["false_accept_n"].to_list() == [4, 4]


@pytest.mark.parametrize(("reply", "message"), [(error(401), "401|key"), ("Hmm.", "no reply gave a verdict")])
def test_a_judge_that_cannot_be_run_writes_no_prompt(ablate, tmp_path, reply, message):
    with Loopback(lambda request: reply) as server, pytest.raises(JudgeError, match=message):
        ablate(server, prompt_with(harmless=FEW), max_calls=100)
    assert len(server.requests) < 25 and not (tmp_path / "best.txt").exists()


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (prompt_with(), {"output": "prompt.txt"}, "never overwritten"),
        (prompt_with(), {"output": "best.toml"}, "cannot hold this prompt"),
        (prompt_with(), {"families": ["empty"]}, "needs right and wrong probes"),
        (prompt_with(), {"per_family": 100}, "ask for fewer probes"),
        (prompt_with(harmless=[]), {}, "none can go"),
    ],
)
def test_bad_input_costs_no_call(ablate, tmp_path, monkeypatch, text, options, message):
    monkeypatch.chdir(tmp_path)
    with Loopback() as server, pytest.raises(InputError, match=message):
        ablate(server, text, **options)
    assert server.requests == []


def test_the_prompt_that_a_judges_file_names_is_not_overwritten(tmp_path):
    (tmp_path / "p.txt").write_text(prompt_with())
    (judge := tmp_path / "judge.toml").write_text('model = "openai/m"\nprompt = "p.txt"')
    with Loopback() as server, pytest.raises(InputError, match="never overwritten"):
        ablate_prompt("sample", str(judge), output=tmp_path / "p.txt", out=tmp_path, base_url=server.url)


def test_rules_have_no_prompt_to_ablate(tmp_path):
    with pytest.raises(InputError, match="takes no prompt"):
        ablate_prompt("sample", "rules/strict", out=tmp_path)


@pytest.mark.local_model
def test_a_real_model(tmp_path):
    pytest.importorskip("transformers")
    prompt = tmp_path / "prompt.txt"
    prompt.write_text(f"{SAME_TOPIC}\n{load_prompt('plain').text}")
    frame = ablate_prompt(
        "sample", "hf/google/flan-t5-small", prompt, out=tmp_path, families=FAMILIES, per_family=4
    )
    assert frame.select("clause", "false_accept_n", "false_reject_n").row(0) == (SAME_TOPIC, 8, 4)


def test_no_call_goes_to_a_probe_that_counts_in_neither_rate(ablate):
    with Loopback() as server:
        frame = ablate(server, prompt_with(harmless=FEW), families=(*FAMILIES, "key-ignored"), max_calls=100)
    assert frame["unscored"].to_list() == [0, 0]
