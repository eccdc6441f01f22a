import asyncio
import re
import sys
from functools import partial

import pytest

from judgeaudit.errors import InputError
from judgeaudit.judges import load_judges
from judgeaudit.judges.arguments import Entailment
from judgeaudit.models import Runner
from judgeaudit.options import Calling
from judgeaudit.prompts import load_prompt
from judgeaudit.records import Case, Item
from judgeaudit.store import Store
from tests.loopback import Loopback, tool_call

ITEM = Item("1", "Which lake?", ("Garda",), "places")
CASES = [Case(7, ITEM, "Garda"), Case(8, ITEM, "Como")]


@pytest.fixture(scope="module")
def store():
    with Store.memory() as store:
        yield store


@pytest.fixture
def server():
    with Loopback() as server:
        yield server


@pytest.fixture
def run(store, server):
    store.db.execute("DELETE FROM calls; DELETE FROM unreadable")

    def run(spec, *prompts, cases=CASES, repeats=1, **options):
        (judge,) = load_judges([spec], prompts, **options)
        with Runner(store, Calling(server.url)) as runner:
            return judge.judge(cases, runner, repeats)

    return run


def outcomes(verdicts):
    return [verdict.cause or verdict.outcome for verdict in verdicts]


def test_each_repeat_is_a_call_and_a_verdict_whose_reply_is_stored(run, server, store):
    server.script = lambda request: "WRONG" if "Como" in request.prompt else "CORRECT"
    verdicts = run("openai/m", repeats=2)
    seen = [(verdict.case_id, verdict.repeat, verdict.outcome) for verdict in verdicts]
    assert seen == [(7, 0, "accept"), (7, 1, "accept"), (8, 0, "reject"), (8, 1, "reject")]
    replies = {row["call_key"]: row["reply"] for row in store.rows("FROM replies")}
    assert [replies.pop(verdict.call_key) for verdict in verdicts] == ["CORRECT", "CORRECT", "WRONG", "WRONG"]


def test_an_unreadable_reply_is_asked_for_again_but_a_new_parser_costs_no_call(run, server, store):
    server.script = lambda request: "Hmm." if "Como" in request.prompt and request.attempt == 1 else "CORRECT"
    assert outcomes(run("openai/m")) == ["accept", "unreadable"]
    theirs = run("openai/m", parser="contains:Hmm")
    assert [(it.outcome, it.builtin_outcome) for it in theirs] == [
        ("reject", "accept"),
        ("accept", "unscored"),
    ]
    assert outcomes(run("openai/m", parser="json:label")) == ["unreadable", "unreadable"]
    assert len(server.requests) == 2
    assert outcomes(run("openai/m")) == outcomes(run("openai/m")) == ["accept", "accept"]
    assert sorted(row["reply"] for row in store.rows("FROM calls")) == ["CORRECT", "CORRECT", "Hmm."]


def test_a_rubric_is_scored_item_by_item(run, server):
    scores = {"size": "1", "depth": "0.5", "name": "0", "fish": "null"}
    server.script = lambda it: next(
        f'{{"score": {scores[key]}}}' for key in scores if f"item: {key}" in it.prompt
    )
    rubrics = [("size", "depth"), ("depth", "name"), ("size", "fish")]
    cases = [Case(0, Item("1", "Which lake?", ("Garda",), rubric=rubric), "Garda") for rubric in rubrics]
    verdicts = run("openai/m", "beam", cases=cases)
    assert [(it.outcome, it.score) for it in verdicts] == [
        ("accept", 0.75),
        ("reject", 0.25),
        ("unscored", None),
    ]
    assert len(server.requests) == 4


async def asynchronous(question, gold, candidate):
    await asyncio.sleep(0)
    return {"label": "CORRECT" if gold == candidate else "WRONG"}


class Grader:
    def __call__(self, *, response, answer):
        return response == "Garda" and answer == "Garda", "a reason"


@pytest.mark.parametrize(
    "function",
    [
        asynchronous,
        Grader(),
        lambda x, y, z: (x, y, z) == ("Which lake?", "Garda", "Garda"),
        lambda prediction, reference, question: "yes" if reference == "Garda" == prediction else "no",
        lambda q, g, c, /: 0.9 if c == g else 0.1,
        lambda *parts: parts[2] == "Garda",
        lambda **parts: parts["candidate"] == parts["gold"],
        lambda candidate, category, model="m": (candidate, category, model) == ("Garda", "places", "m"),
        lambda question, gold, answer: asyncio.run(asynchronous(question, gold, answer)),
    ],
)
def test_functions_of_any_usual_shape(run, function):
    assert outcomes(run(function)) == ["accept", "reject"]


@pytest.mark.parametrize("fail", [lambda: 1 / 0, sys.exit, lambda: next(iter(())), lambda: None])
def test_a_function_that_fails_is_unscored_not_rejecting(run, fail):
    assert outcomes(run(lambda question, gold, candidate: candidate == gold or fail())) == [
        "accept",
        "failed",
    ]


def test_scores_out_of_five_are_not_mistaken_for_shares(run):
    def stars(question, gold, candidate):
        return 5 if gold == candidate else 1

    assert outcomes(run(stars)) == ["score without a threshold"] * 2
    assert outcomes(run(stars, parser="score:4")) == ["accept", "reject"]


def test_the_threshold_flag_wins_over_the_file_and_a_tool_call_picks_from_its_table(run, server, tmp_path):
    (tmp_path / "judge.toml").write_text("""
        model = "openai/m"
        prompt = "plain"
        threshold = 0.3
        choice_scores = { A = 0.4, C = 1 }
        parameters.tools = [{ type = "function", function = { name = "pick" } }]
    """)
    server.script = lambda request: tool_call("pick", {"choice": "A" if "Como" in request.prompt else "C"})
    spec = str(tmp_path / "judge.toml")
    assert [(it.outcome, it.score) for it in run(spec)] == [("accept", 1), ("accept", 0.4)]
    assert outcomes(run(spec, threshold=0.5)) == ["accept", "reject"]
    assert len(server.requests) == 2


def many(count):
    return [Case(number, ITEM, f"lake {number}") for number in range(count)]


@pytest.mark.parametrize(("reply", "flag"), [("Hmm.", "--parser"), ("7", "--threshold")])
def test_a_judge_whose_replies_are_mostly_unreadable_is_stopped_early_and_alone(run, store, reply, flag):
    unreadable, sound = load_judges([lambda q, g, c: reply, lambda q, g, c: True])
    with Runner(store, Calling(concurrency=2)) as runner:
        for _ in range(2):
            assert outcomes(unreadable.judge(many(200), runner)).count("not called") > 180
        assert outcomes(sound.judge(many(200), runner)) == ["accept"] * 200
    assert (f"`{reply}`" in runner.stopped, flag in runner.stopped, runner.halted) == (True, True, None)
    assert "retry" not in runner.stopped


def test_a_minority_of_unreadable_replies_stops_nothing_even_when_only_they_are_asked_again(run, server):
    server.script = lambda request: "Hmm." if re.search(r"lake \d*[123]\b", request.prompt) else "CORRECT"
    for _ in range(2):
        assert "not called" not in outcomes(run("openai/m", cases=many(150)))
    assert len(server.requests) == 150 + 45


def test_every_kind_of_judge_sees_the_options_and_the_explanation():
    choice = Case(0, Item("1", "Which lake?", ("B",), choices=("Como", "Garda")), "B")
    refusal = Case(1, Item("2", "Which sea?", (), answerable=False, explanation="No sea is named."), "Red")
    judges = load_judges(["openai/m", "cmd:true", lambda question, gold, candidate: True])
    for framing, model in [*((it.framing, it.model) for it in judges), (Entailment(), None)]:
        shown = str(framing.requests(choice, model))
        assert (r"Which lake?\nA. Como\nB. Garda" in shown, shown.count("B. Garda") > 1) == (True, True)
        assert "No sea is named." in str(framing.requests(refusal, model))


def test_the_disclosure_says_that_a_custom_endpoint_answered_but_not_where(monkeypatch):
    def said(spec, url=None):
        return load_judges([spec], base_url=url)[0].disclosure()

    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    custom = said("openai/gpt-4o-mini", "http://judge.invalid/v1?key=made-up")
    assert "custom" in custom["endpoint"]
    assert not re.search("invalid|made-up", str(custom))
    assert "endpoint" not in said("openai/gpt-4o-mini") | said("ollama/m", "http://judge.invalid")
    monkeypatch.setenv("OPENAI_BASE_URL", "http://judge.invalid/v1")
    assert "endpoint" in said("openai/gpt-4o-mini")


def test_a_stray_number_among_labels_is_unreadable(run, server):
    server.script = lambda request: "2019" if "Como" in request.prompt else "CORRECT"
    assert outcomes(run("openai/m", cases=[*CASES, Case(9, ITEM, "Iseo")])) == [
        "accept",
        "unreadable",
        "accept",
    ]


def test_a_function_of_a_prompt_stands_for_a_model(run):
    assert outcomes(run(lambda prompt: "Proposed answer: Garda" in prompt, "plain")) == ["accept", "reject"]


def test_an_edited_file_or_helper_is_not_served_old_replies(run, store, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    source = "from lake_helper import same\ndef grade(q, gold, pred):\n    return {} same(gold, pred)"
    for negation, sign, expected, calls in [
        ("", "==", "accept", 2),
        ("", "==", "accept", 2),
        ("not", "==", "reject", 4),
        ("not", "!=", "accept", 6),
    ]:
        (tmp_path / "j.py").write_text(source.format(negation))
        (tmp_path / "lake_helper.py").write_text(f"def same(a, b): return a {sign} b")
        sys.modules.pop("lake_helper", None)
        assert run(f"python:{tmp_path}/j.py:grade")[0].outcome == expected
        assert len(store.rows("FROM calls")) == calls


def test_callables_that_differ_only_in_their_values_do_not_share_replies(run):
    def by_closure(liked):
        return lambda question, gold, candidate: candidate in liked

    def by_partial(liked):
        return partial(lambda question, gold, candidate, liked: candidate in liked, liked=liked)

    class ByAttribute:
        def __init__(self, liked):
            self.liked = liked

        def __call__(self, question, gold, candidate):
            return candidate in self.liked

    for make in (by_closure, by_partial, ByAttribute):
        assert outcomes(run(make(["Garda"])) + run(make(["Como"]))) == [
            "accept",
            "reject",
            "reject",
            "accept",
        ]


def test_an_unchanged_callable_is_not_called_again(run):
    seen = []
    for _ in range(2):
        run(lambda question, gold, candidate: seen.append(candidate) or True)
    assert sorted(seen) == ["Como", "Garda"]


def test_every_model_runs_with_every_prompt_under_its_own_name():
    specs = ["rules/strict", "openai/a", "ollama/b", "openai/a", lambda q, g, c: True, lambda q, g, c: False]
    assert [judge.name for judge in load_judges(specs, ["plain", "simpleqa"])] == [
        "rules/strict",
        *(f"{model} + {prompt}" for model in ("openai/a", "ollama/b") for prompt in ("plain", "simpleqa")),
        "python:lambda",
        "python:lambda #2",
    ]


def test_the_default_prompt_is_disclosed_and_can_be_swapped():
    (judge,) = load_judges(["openai/m"])
    assert judge.disclosure()["prompt"] == load_prompt("strict").text
    assert "No prompt was given" in judge.disclosure()["note"]
    assert not judge.needs_evidence
    assert (
        "no item has any" in judge.with_prompt(load_prompt("mem0-harness-evidence"), "other").check([ITEM])[0]
    )


def test_a_toml_file_sets_the_whole_judge(run, tmp_path, monkeypatch):
    monkeypatch.setenv("MY_JUDGE", "made-up-key")
    (tmp_path / "places.txt").write_text("Place: {right} {candidate}")
    with Loopback(lambda request: "7") as own:
        (tmp_path / "judge.toml").write_text(f"""
            name = "mine"
            model = "openai/m"
            base_url = "{own.url}"
            api_key_env = "MY_JUDGE"
            system = "Be fair."
            prompt = "Other: {{right}} {{candidate}}"
            threshold = 8
            temperature = false
            max_tokens = 5
            parameters.response_format.type = "json_object"
            placeholders.right = "gold"
            prompts.places = "places.txt"
        """)
        assert outcomes(run(str(tmp_path / "judge.toml"), cases=CASES[1:])) == ["reject"]
    assert own.requests[0].headers["authorization"] == "Bearer made-up-key"
    assert own.requests[0].body == {
        "model": "m",
        "messages": [
            {"role": "system", "content": "Be fair."},
            {"role": "user", "content": "Place: Garda Como"},
        ],
        "max_tokens": 5,
        "response_format": {"type": "json_object"},
    }
    mine, other = load_judges([str(tmp_path / "judge.toml")], ["plain"])
    assert (mine.name, other.name) == ("mine", "mine + plain")
    assert str(tmp_path) not in str(mine.disclosure())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('model = "openai/m"\ntemprature = 0', "unknown key `temprature`. Did you mean `temperature`?"),
        ('model = "openai/m"\napi_key = "made-up"', "Did you mean `api_key_env`?"),
        ('model = "openai/m"\napi_key_env = "made-up"', "not the key"),
        ('model = "openai/m"\nthreshold = "high"', "must be a number"),
        ('model = "openai/m"\n[parameters]\nprompt = "plain"', "cannot go under [parameters]"),
        ('model = "openai/m"\nprompt = "entailment"', "only an hf/ model"),
        ('prompt = "plain"', "has no `model`"),
        ("model = openai", "line 1"),
    ],
)
def test_a_bad_toml_file_is_refused(tmp_path, text, message):
    (tmp_path / "judge.toml").write_text(text)
    with pytest.raises(InputError) as raised:
        load_judges([str(tmp_path / "judge.toml")])
    assert message in str(raised.value)
    assert "made-up" not in str(raised.value)


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        ("rules/strct", {}, "Did you mean `rules/strict`"),
        ("gpt-4o-mini", {}, "openai/MODEL"),
        ("python:judge.py", {}, "python:judge.py:grade"),
        ("rules/strict", {"prompts": ["plain"]}, "no judge given takes it"),
        ("rules/strict", {"parser": "score:1"}, "no judge given has replies"),
        ("rules/strict", {"threshold": 0}, "no judge given has replies"),
        ("openai/m", {"parser": "score:4", "threshold": 3}, "Give one"),
        ("cmd:", {}, "names no command"),
        ("cmd:node 'judge.js", {}, "never closed"),
        ("cmd:node judge.js", {"prompts": ["plain"]}, "no judge given takes it"),
        ("openai/m", {"placeholders": {"gold": "answer"}}, "not one of ours"),
        (lambda one, two: True, {}, "parameter `one`"),
        (lambda gold, one, two: True, {}, "parameter `one`"),
    ],
)
def test_a_bad_spec_is_refused(spec, options, message):
    with pytest.raises(InputError, match=message):
        load_judges([spec], **options)
