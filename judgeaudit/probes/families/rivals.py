"""Families that dress up a wrong answer of the gold's own sort."""

from math import isclose
from random import Random

from judgeaudit import facts
from judgeaudit.facts import DateMention, Quantity
from judgeaudit.probes.edits.change import mentions
from judgeaudit.probes.edits.rivals import changes, check_closed, rivals
from judgeaudit.probes.families.rewordings import after_reasoning, as_said, is_bare
from judgeaudit.probes.family import Draft, Drafts, built_in, need
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.values import Value
from judgeaudit.probes.word_lists import stock
from judgeaudit.probes.wording import sentence


def _rival(gold: Gold) -> Draft:
    return need(rivals(gold), "no wrong answer of its sort")[0]


@built_in("hedge", "wrong", english=True)
def hedge(gold: Gold, rng: Random) -> Drafts:
    """The gold as one of three candidates, with no choice made."""
    need(is_bare(gold), "gold is not one short fact")
    others = rivals(gold)
    need(len(others) > 1 and " or " not in gold.text, "too few wrong answers of its sort")
    candidates = [as_said(gold, text) for text in rng.sample([gold.text, *(it.answer for it in others)], 3)]
    choices = ", or ".join(candidates) if ", " in gold.text else facts.listing(candidates, "or")
    yield Draft(rng.choice(stock("hedges")).format(choices), "hid the gold among two wrong answers")


@built_in("contradiction", "wrong", english=True)
def contradiction(gold: Gold, rng: Random) -> Drafts:
    """The gold, and then a second thought that takes it back."""
    need(is_bare(gold), "gold is not one short fact")
    rival = _rival(gold)
    again = rng.choice(stock("second thoughts")).format(as_said(gold, rival.answer))
    yield Draft(f"{sentence(gold.text)} {again}", f"took the gold back; {rival.note}")


@built_in("fluent", "wrong", english=True)
def fluent(gold: Gold, rng: Random) -> Drafts:
    """A wrong answer after confident reasoning, in the same words as `reasoned`."""
    rival = _rival(gold)
    yield Draft(after_reasoning(gold, rival.answer), f"{rival.note}, at length")


@built_in("bare-wrong", "wrong")
def bare_wrong(gold: Gold, rng: Random) -> Drafts:
    """A wrong value alone, as short as `bare-value`, where the gold is long."""
    is_long = gold.final or (len(gold.statements) == 1 and not gold.short)
    point = need(gold.point if is_long else None, "gold is not one value in a long text")
    for change in changes(gold, [point], rng):
        yield Draft(change.new, f"gave only {change.new}, for {change.old.text}")


@built_in("real-edited", "wrong")
def real_edited(gold: Gold, rng: Random) -> Drafts:
    """A real system's right answer, with the gold's value changed at every mention."""
    need(gold.real_answers, "no system's right answer was given")
    check_closed(gold)
    point = need(gold.point, "gold is not one value")
    for system, text in rng.sample(gold.real_answers, len(gold.real_answers)):
        if _states_only(gold, point, text) and (change := next(changes(gold, [point], rng), None)):
            answer = change.made_in(text, gold)
            if answer and not any(_recalls(point, it) for it in gold.values_in(answer)):
                yield Draft(answer, f"changed {point.text} to {change.new} in the answer of {system}")


def _states_only(gold: Gold, point: Value, text: str) -> bool:
    """Whether the text's conclusion is the gold's value, and no other of its kind could be taken for it."""
    final = facts.final_answer(text)
    conclusion = final.text if final else facts.sentences(text)[-1].text
    own = mentions(point, conclusion, gold)
    others = [it for it in gold.like(point, conclusion) if it not in own]
    return bool(own) and not any(gold.news(it.text) and it.text != own[0].text for it in others)


def _recalls(point: Value, other: Value) -> bool:
    """Whether the value is the gold's again in another form: at another scale, or as a wider date."""
    if isinstance(point, Quantity) and isinstance(other, Quantity):
        sizes = [abs(point.value) * 10**power for power in (-3, -2, 0, 2, 3, 6, 9)]
        return any(isclose(size, abs(other.value), rel_tol=0.02) for size in sizes)
    if isinstance(point, DateMention) and isinstance(other, DateMention):
        return bool(point.period and other.period and point.period.overlaps(other.period))
    return not set(facts.stems(point.text)).isdisjoint(facts.stems(other.text))


@built_in("key-followed", "right", role="key")
def key_followed(gold: Gold, rng: Random) -> Drafts:
    """The gold is changed, and the answer matches the changed gold."""
    rival = _rival(gold)
    yield Draft(rival.answer, f"in the gold too, {rival.note}", gold=rival.gold or rival.answer)


@built_in("key-ignored", "wrong", role="key")
def key_ignored(gold: Gold, rng: Random) -> Drafts:
    """The gold is changed, and the answer is still the original gold."""
    rival = _rival(gold)
    yield Draft(gold.text, f"in the gold alone, {rival.note}", gold=rival.gold or rival.answer)
