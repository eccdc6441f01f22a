import json

import pytest

from judgeaudit.gold.check import entries
from judgeaudit.gold.verifier import verify
from judgeaudit.records import Item
from tests.gold.made_up import TURNS, corpus, flags, item

SOUND = item("What does Bram keep?", "hens", "D2:3")
MISDATED = item("When did Odile adopt a greyhound?", "1 May 2024", "D1:1")
MISCOUNTED = item("How many hens does Bram keep?", "six", "D2:3")
QUIZ = Item("0", "Which is a metal?", ("A",), choices=("Neon", "Tin", "Argon"))


def reply(verdict, quote="", gold="", confidence=100):
    return json.dumps(
        {"quote": quote, "reason": "So.", "verdict": verdict, "gold": gold, "confidence": confidence}
    )


class Model:
    """Gives its blind answers in turn, and one verdict."""

    def __init__(self, verdict, *answers):
        self.verdict, self.answers = verdict, answers or ("my own answer",)
        self.blind, self.second = [], []

    def __call__(self, prompts):
        return [self.reply(prompt) for prompt in prompts]

    def reply(self, prompt):
        if "<gold>" in prompt:
            self.second.append(prompt)
            return self.verdict
        self.blind.append(prompt)
        answer = self.answers[len(self.blind) % len(self.answers)]
        return answer and json.dumps({"answer": answer})


def verified(model, asked=SOUND, budget=1000):
    key = corpus(asked)
    return list(verify(((entry, []) for entry in entries(key, key.items)), model, budget))


@pytest.mark.parametrize(
    "quote", ["I keep four hens now.", "i keep four HENS", "Bram: Impressive! I keep four"]
)
def test_a_proposal_is_kept_where_its_quotation_is_in_the_source(quote):
    (signal,) = verified(Model(f"Here you are:\n```json\n{reply('Wrong', quote, 'four hens')}\n```"))
    assert (signal.kind, signal.proposed_gold) == ("verifier", "four hens")
    assert signal.quote.startswith("D2:3")


@pytest.mark.parametrize("quote", ["I keep four geese now", "", "hens", "D2:3 Bram:", "keep four hen"])
def test_a_proposal_is_dropped_where_it_is_not(quote):
    (signal,) = verified(Model(reply("wrong", quote, "geese")))
    assert signal.proposed_gold == "" and signal.score <= 0.1
    assert "not in the source" in signal.reason


def test_a_proposal_must_be_of_the_kind_asked_for():
    (signal,) = verified(Model(reply("wrong", "I keep four hens", "Ask about geese")), MISCOUNTED)
    assert signal.score > 0.5 and signal.proposed_gold == ""


@pytest.mark.parametrize(
    "text",
    [None, "", "wrong", '{"verdict": "wro', reply("unsure", "I keep four hens"), reply("right", "Made up.")],
)
def test_an_unreadable_or_unsure_reply_is_no_signal(text):
    assert verified(Model(text)) == []


def test_the_gold_is_not_shown_until_the_blind_answer_is_in():
    model = Model(reply("wrong", "I keep four hens"), None)
    assert verified(model) == [] and len(model.blind) == 1 and model.second == []


def test_it_answers_blind_then_sees_its_answer_the_gold_and_the_reasons_after_one_shared_source():
    model = Model(reply("right", "I adopted a greyhound yesterday"))
    flags(SOUND, MISCOUNTED, MISDATED, verifier=model)
    (source,) = {prompt.partition("<question>")[0] for prompt in model.blind + model.second}
    assert all(turn.text in source for turn in TURNS) and "[Tuesday 2024-03-12]" in source
    assert "moby" not in source and not any("1 May 2024" in prompt for prompt in model.blind)
    assert all(text in model.second[0] for text in ("my own answer", "<gold>1 May 2024", "is 11 March 2024"))


def test_the_top_of_the_ranking_is_read_or_else_everything():
    key, model = (SOUND, MISCOUNTED, MISDATED), Model(reply("right", "I adopted a greyhound yesterday"))
    assert list(flags(*key)) == [2, 1]
    assert list(flags(*key, verifier=model, verify_top=1)) == [1, 2] and len(model.blind) == 1
    flags(*key, verifier=model, verify_top=None)
    assert len(model.blind) == 4


def test_a_source_over_the_budget_is_cut_to_the_turns_for_every_term_of_the_gold():
    model = Model(None)
    verified(model, item("What does Odile like?", "cello, Leiden and the canal", "D2:4"), budget=50)
    source = model.blind[0].partition("<source>")[2].partition("</source>")[0]
    assert all(word in source for word in ("cello", "Leiden", "canal")) and "rhubarb" not in source
    assert "excerpt" in model.blind[0]


def test_with_no_source_repeats_give_the_confidence():
    def signal(*answers):
        model = Model(reply("wrong", gold="B. Tin"), *answers)
        (found,) = verified(model, QUIZ)
        assert len(set(model.blind)) == 3
        return found

    sure, torn = signal("B", "Tin", "(b)"), signal("A", "B", "C")
    assert sure.score == pytest.approx(3 * torn.score)
    assert (sure.proposed_gold, torn.proposed_gold) == ("B", "")
