"""Whatever the text, the readers return well-formed results, and return."""

import json
from datetime import date
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judgeaudit import facts
from tests.real_data import real

PIECES = """
    0 1 2 12 29 31 99 624 1999 2020 9999 1st 3/0 1/2 ½ 7:30 pm one twenty hundred million half a an few couple
    second twice and or to of the in on between from before after ago last next this early mid end about over
    February may Sept summer Friday weekend day week month years decade century BC AD $ % - , . ; ( ) " '
    İ ٣ ² No not Ada unknown but how what which ? #### \\boxed{ } answer: B 万 年 两 zwei Mai
"""
NEAR_MISSES = st.lists(
    st.tuples(st.sampled_from(PIECES.split()), st.sampled_from([" ", " ", ""])), max_size=12
)
TEXTS = st.text(max_size=40) | NEAR_MISSES.map(lambda pairs: "".join(map("".join, pairs)))


def check(text, said_on=None):
    dates, quantities = facts.find_dates(text, said_on), facts.find_quantities(text)
    for found in (
        dates,
        quantities,
        facts.find_times(text),
        facts.sentences(text),
        facts.tokens(text),
        facts.negations(text),
        facts.find_quantities(text, "de"),
        facts.find_quantities(text, "zh"),
    ):
        assert all(one.text and text[one.start : one.end] == one.text for one in found)
        assert all(first.end <= second.start for first, second in pairwise(found))
    assert all(one.period.first <= one.period.last for one in dates if one.period)
    assert all(one.low <= one.value <= one.high for one in quantities)
    assert facts.split_list(text)
    assert all(part in text for part in (*facts.split_list(text), *facts.find_names(text)))
    assert facts.read_question(text).text in text
    assert set(facts.picked_options(text, {"A": text[:3], "B": "two"})) <= {"A", "B"}
    assert text.startswith(facts.read_allowance(text).main)
    assert facts.is_refusal(text, text) in (True, False)


@settings(max_examples=500)
@given(TEXTS, st.none() | st.dates() | st.sampled_from([date.min, date.max]))
def test_results_are_well_formed(text, said_on):
    check(text, said_on)


@pytest.mark.parametrize("piece", ["1", "1,", "A ", "A.", " ", "no ", "one hundred and ", "May 1 to ", '("'])
def test_long_repetitive_text_is_read_to_the_end(piece):
    text = piece * (10_000 // len(piece)) + " | 3 June 2018"
    check(text)
    assert facts.find_dates(text)[-1].text == "3 June 2018"


def test_real_golds_are_well_formed():
    conversations = json.loads(real("locomo/locomo10.json").read_bytes())
    rows = [row for conversation in conversations for row in conversation["qa"] if "answer" in row]
    for row in rows + json.loads(real("longmemeval/questions.json").read_bytes()):
        check(str(row["answer"]))
