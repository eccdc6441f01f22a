"""Working out a judge from requests. A harness here is a function from a case to its requests."""

import html
import json
import secrets
import tomllib
from contextlib import nullcontext
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgeaudit.commands.capture_file import judge_file, prove
from judgeaudit.errors import InputError
from judgeaudit.judges import load_judges
from judgeaudit.prompts import load_prompt
from judgeaudit.prompts.capture.inference import NoTemplate, prompts_of
from judgeaudit.prompts.capture.recording import Recording
from judgeaudit.records import Case, Item

ROWS = [
    ("How many moons has Mars?", "2", "It has 2, not 22."),
    ("Is ice lighter than water?", "yes", "yes"),
    ("Is Pluto a planet?", "no", "yes, it is"),
    ("Who wrote Emma?", "Jane Austen", 'Not "Brontë" <or> Eliot & co.\nIt\'s {gold}.'),
    ("Who wrote Emma?", "Austen", ""),
    ("What is 1 + 1?", "2", "2"),
]
CASES = [Case(n, Item(str(n), q, (g,), "ab"[n % 2]), a, f"Page {n}.") for n, (q, g, a) in enumerate(ROWS)]
UNSEEN = Case(9, Item("9", 'Où est "x" <b>?', ("A & B's\\",), "a"), "é {question}\n\"$1\" 'y'", "Page 9.")


def chat(text, system=None, **parameters):
    messages = [{"role": "system", "content": system}] if system else []
    return {"model": "m", "messages": [*messages, {"role": "user", "content": text}], **parameters}


def parts(case):
    return case.item.question, case.item.gold, case.candidate


def captured(harness, cases=CASES, path="/v1/chat/completions"):
    recording = Recording(cases)
    for case in cases:
        sent = harness(*parts(case), case)
        for body in sent if isinstance(sent, list) else [sent]:
            recording.add(path, body)
    text = judge_file(next(iter(recording.requests.values())), prompts_of(recording), "")
    return text, prove(text, "judge.toml", recording)


@pytest.fixture
def rebuild(tmp_path):
    def rebuild(text, case):
        (tmp_path / "judge.toml").write_bytes(text.encode())
        (judge,) = load_judges([str(tmp_path / "judge.toml")])
        return judge.framing.requests(case, judge.model)

    return rebuild


TOOL = {"type": "function", "function": {"name": "f", "parameters": {"default": None, "b": {}, "a": [1.0]}}}
HARNESSES = {
    "short golds in the prompt's words": lambda q, g, a, _: chat(
        f"Say yes or no, in 2 words. {q} {g} {a} no"
    ),
    "values twice, and glued": lambda q, g, a, _: chat(f"{a}{g}|{q}|Again: {g}, {q}"),
    "an example from the corpus": lambda q, g, a, _: chat(f"Like: {ROWS[3]}\n{ROWS[0]}\nNow: {q} {g} {a}"),
    "braces": lambda q, g, a, _: chat(
        f'{{gold}} {{x}} {{{{ {{"a": {{{q}}}}} {g} {a} {{gold|literal}}', "{{ {gold}"
    ),
    "doubled braces": lambda q, g, a, _: chat(f"{q} {g} {a} " + '{{"label": "yes"}}'),
    "no question": lambda q, g, a, _: chat(f"Key: {g}\nGiven: {a}"),
    "evidence and category": lambda q, g, a, case: chat(f"{case.item.category}: {case.evidence} {q} {g} {a}"),
    "values in the system message": lambda q, g, a, _: chat(a, f"{q} ''' \r\n\x7f{g}"),
    "json": lambda q, g, a, _: chat(json.dumps({"q": q, "g": g, "a": a})),
    "json, not ascii": lambda q, g, a, _: chat(json.dumps([q, g, a], ensure_ascii=False)),
    "html": lambda q, g, a, _: chat(" ".join(map(html.escape, (q, g, a)))),
    "repr": lambda q, g, a, _: chat(str({"q": q, "g": g, "a": a})),
    "values in quotes": lambda q, g, a, _: chat(f"'{q}' ['{g}'] \"{a}\""),
    "one value escaped": lambda q, g, a, _: chat(f"{q} {g} {json.dumps(a)}"),
    "parameters": lambda q, g, a, _: chat(
        f"{q} {g} {a}", temperature=0.7, stop=None, tools=[TOOL], stream=True, n=2, timeout=5, user="x\ny"
    ),
    "parts": lambda q, g, a, _: chat([{"type": "text", "text": t, "x": {"y": 1}} for t in (f"{q}\n{g}", a)]),
    "a system message alone": lambda q, g, a, _: {
        "model": "m",
        "messages": [{"role": "system", "content": q + g + a}],
    },
    "responses": lambda q, g, a, _: {"model": "m", "instructions": f"Key: {g}", "input": f"{q} {a}"},
    "a prompt for each category": lambda q, g, a, case: chat(
        f"{q} {g} {a}" if case.item.category == "a" else f"Be kind. {a} {g} {q}",
        "Hm." * (case.item.category == "a"),
    ),
}


@pytest.mark.parametrize("harness", HARNESSES.values(), ids=HARNESSES)
def test_a_captured_judge_sends_what_the_harness_would_for_an_unseen_answer(harness, rebuild):
    text, padded = captured(harness)
    assert padded == 0
    assert rebuild(text, UNSEEN) == [harness(*parts(UNSEEN), UNSEEN)]


@given(st.lists(st.text("2 yesno{}|\n\"'\\", max_size=8), min_size=4, max_size=4))
def test_any_fixed_text_is_found(fixed):
    def harness(q, g, a, _):
        return chat(f"{fixed[0]}Q:{q}{fixed[1]}G:{g}{fixed[2]}A:{a}{fixed[3]}")

    assert captured(harness)[1] == 0


@pytest.mark.parametrize(
    "join", [lambda golds: golds[0], ", ".join, lambda golds: str(list(golds)), json.dumps]
)
def test_aliases_are_shown_as_the_harness_shows_them(join, rebuild):
    cases = [
        replace(case, item=replace(case.item, golds=(case.item.gold, "x")[: 1 + case.id % 2]))
        for case in CASES
    ]
    text, _ = captured(lambda q, g, a, case: chat(f"{q} {join(case.item.golds)} {a}"), cases)
    assert rebuild(text, Case(0, Item("0", "Q", ("G", "H")), "C")) == [chat(f"Q {join(('G', 'H'))} C")]


@pytest.mark.parametrize(("line", "laid_out"), [("\n{}. {}", 0), (" ({}) {}", 3)])
def test_options_are_laid_out_as_the_harness_lays_them_out(line, laid_out, rebuild, tmp_path):
    def harness(q, g, a, case):
        options = "".join(line.format(*option) for option in case.item.options.items())
        return chat(f"{q}{options}\nKey: ({g}) {case.item.options[g]}\nGiven: {a}")

    def with_options(case, count=3):
        choices = tuple(f"{name} {case.id}" for name in ("one", "two", "three", "four")[:count])
        return replace(case, item=replace(case.item, choices=choices, golds=("ABC"[case.id % 3],)))

    text, _ = captured(harness, [with_options(case) for case in CASES])
    unseen = with_options(UNSEEN)
    assert rebuild(text, unseen) == [harness(*parts(unseen), unseen)]
    (judge,) = load_judges([str(tmp_path / "judge.toml")])
    with pytest.raises(InputError, match="lays out 3 options") if laid_out else nullcontext():
        judge.check([with_options(UNSEEN, 4).item])


@pytest.mark.parametrize("name", ["braces", "doubled braces", "json"])
def test_a_captured_prompt_saved_as_text_sends_the_same(name, rebuild, tmp_path):
    sent = rebuild(captured(HARNESSES[name])[0], UNSEEN)
    (judge,) = load_judges([str(tmp_path / "judge.toml")])
    (tmp_path / "best.txt").write_text(judge.prompt.templates["default"].saved)
    assert load_prompt(str(tmp_path / "best.txt")).requests(UNSEEN, judge.model) == sent


def test_a_call_for_each_rubric_item_is_one_prompt(rebuild):
    cases = [replace(case, item=replace(case.item, rubric=(f"Says {case.id}", "Is kind"))) for case in CASES]
    text, _ = captured(
        lambda q, g, a, case: [chat(f"Item: {it} Reply: {a}") for it in case.item.rubric], cases
    )
    unseen = Case(0, Item("0", "Q", ("G",), rubric=("R", "S")), "C")
    assert rebuild(text, unseen) == [chat("Item: R Reply: C"), chat("Item: S Reply: C")]


def test_unanswerable_items_keep_their_own_prompt(rebuild):
    odd = [Case(n, Item(str(n), f"Why {n}?", (), "a", answerable=False), "No idea") for n in (7, 8)]
    text, _ = captured(lambda q, g, a, _: chat(f"{q} {g or 'Never said'} {a}"), [*CASES, *odd])
    assert list(tomllib.loads(text)["prompts"]) == ["default", "unanswerable"]
    assert rebuild(text, replace(odd[0], candidate="C")) == [chat("Why 7? Never said C")]


def test_a_cut_gold_is_kept_to_the_category_that_showed_it(rebuild):
    cases = [replace(CASES[0], item=replace(CASES[0].item, golds=("2; both small",))), *CASES[1:]]
    text, _ = captured(lambda q, g, a, _: chat(f"{q} {g.partition(';')[0]} {a}"), cases)
    assert rebuild(text, Case(0, Item("0", "Q", ("G; H",), "a"), "C")) == [chat("Q G C")]
    assert rebuild(text, Case(0, Item("0", "Q", ("G; H",), "b"), "C")) == [chat("Q G; H C")]


def test_no_default_is_guessed_where_prompts_differ_and_a_category_was_not_seen():
    recording = Recording(CASES)
    for case in CASES:
        recording.add("/v1/chat/completions", HARNESSES["a prompt for each category"](*parts(case), case))
    assert "default" in prompts_of(recording, ["a", "b"])
    assert list(prompts_of(recording, ["a", "b", "c"])) == ["a", "b"]


def test_a_category_with_one_answer_is_read_by_its_labels(rebuild):
    def harness(q, g, a, case):
        return chat(f"{'Be kind. ' * (case.item.category == 'c')}Say yes or no.\n{q}\nKey> {g}\nGot> {a}")

    text, _ = captured(harness, [*CASES, Case(7, Item("7", "Is it?", ("yes",), "c"), "yes")])
    unseen = replace(UNSEEN, item=replace(UNSEEN.item, category="c"))
    assert rebuild(text, unseen) == [harness(*parts(unseen), unseen)]


def test_space_around_a_value_is_counted_and_kept_out_of_the_prompt(rebuild):
    text, padded = captured(
        lambda q, g, a, case: chat(f"{q}{' ' * (case.id == 3)} {g} {a}" + "\n" * (case.id < 2))
    )
    assert padded == 3
    assert rebuild(text, Case(0, Item("0", "Q", ("G",)), "C")) == [chat("Q G C")]


def test_a_random_code_around_the_fields_is_kept_as_one(rebuild):
    text, _ = captured(lambda q, g, a, _: chat(f"[{(code := secrets.token_hex(5))}] {q} {g} {a} [{code}]"))
    (first,), (again,), (other,) = (rebuild(text, case) for case in (UNSEEN, UNSEEN, CASES[0]))
    content = first["messages"][0]["content"]
    assert first == again
    assert content[:12] == content[-12:] != other["messages"][0]["content"][:12]


def test_an_azure_deployment_and_its_version_are_kept():
    path = "/azure/openai/deployments/prod/chat/completions?api-version=2024-10-21"
    table = tomllib.loads(captured(lambda q, g, a, _: chat(f"{q} {g} {a}"), path=path)[0])
    assert (table["model"], table["api_version"]) == ("azure/prod", "2024-10-21")
    assert table["json_parameters"] == {"model": '"m"'}


@pytest.mark.parametrize(
    ("harness", "message"),
    [
        (lambda q, g, a, _: [chat(f"Think: {q} {g} {a}"), chat(f"Decide: {q} {g} {a}")], "several calls"),
        (lambda q, g, a, _: [chat("List the steps."), chat(f"{q} {g} {a}")], "several calls"),
        (lambda q, g, a, _: [chat(f"{q} {g} {a}", seed=seed) for seed in (1, 2)], "differ in seed"),
        (lambda q, g, a, _: chat(f"{q} {g} {a[:3]}"), "edits the answers"),
        (lambda q, g, a, _: chat(f"{q} {g} {a} Trace: {secrets.token_hex(8)}"), "Trace:"),
        (lambda q, g, a, _: chat(f"{q} {a}"), "no placeholder for the right answer"),
    ],
)
def test_what_no_file_can_rebuild_is_refused(harness, message):
    with pytest.raises(NoTemplate, match=message):
        captured(harness)


def test_answers_that_all_equal_their_golds_are_not_guessed_at():
    cases = [replace(case, candidate=case.item.gold) for case in CASES]
    with pytest.raises(NoTemplate, match="too alike"):
        captured(lambda q, g, a, _: chat(f"{q}\n1. {g}\n2. {a}"), cases)


def test_the_proof_fails_for_a_file_that_differs():
    recording = Recording(CASES)
    for case in CASES:
        recording.add("/v1/chat/completions", chat("Be fair. {} {} {}".format(*parts(case)), seed=1))
    text = judge_file(next(iter(recording.requests.values())), prompts_of(recording), "")
    for old, new in [("fair", "kind"), ("seed = 1", "seed = 2"), ("temperature = false", "")]:
        with pytest.raises(NoTemplate, match="would not rebuild"):
            prove(text.replace(old, new), "judge.toml", recording)
