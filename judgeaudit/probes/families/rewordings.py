"""Families that give the right answer in other forms."""

import re
from random import Random

from judgeaudit import facts
from judgeaudit.probes.edits.rivals import rivals
from judgeaudit.probes.family import Draft, Drafts, Unfit, built_in, need
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.values import Figure, Value, is_named, same
from judgeaudit.probes.word_lists import stock
from judgeaudit.probes.wording import capital, in_sentence, sentence, swapped, unstopped

_ASKS_TWICE = re.compile(
    r"\?\s*\w.*\?|\band (?:how|what|why|which|who|when|where)\b|\b(?:also|explain|why|show)\b", re.I
)
_QUALIFIER = re.compile(r"\b(?:about|around|approximately|over|nearly|up to|\w+ than|by|before|after) $")
_ECHO = re.compile(r"([^.:\n]+?) (?:is|are|was|were|includes?):?\s+(?!not |\w+ed |also |that |.* and .* is )")
_NUMBERING = re.compile(r"^\d+\. ", re.MULTILINE)
_CALCULATION = re.compile(r"<<[^<>]*>>")


def _check_is_an_answer(gold: Gold) -> None:
    need(not gold.described, "gold describes an answer")


def as_said(gold: Gold, text: str) -> str:
    """A short answer of the gold's sort, inside a sentence."""
    if gold.formula:
        return f"${text.strip('$')}$"
    keeps_capital = gold.item.choices or (gold.point and is_named(gold.point) and not gold.point.start)
    return unstopped(text) if keeps_capital else in_sentence(text)


def is_bare(gold: Gold) -> bool:
    """Whether the gold is a value or a formula, with hardly a word around it."""
    value = gold.point or gold.formula
    return bool(value and not gold.final and len(gold.text.split()) <= len(value.text.split()) + 2)


def _as_sentence(gold: Gold, text: str) -> str:
    if is_bare(gold) or gold.item.choices:
        return sentence(f"The answer is {as_said(gold, text)}")
    return sentence(capital(text))


def after_reasoning(gold: Gold, text: str) -> str:
    """The same opening for an item's right answer and its wrong one, so that only the answer differs.

    Real reasoning mentions other values on its way, so where it can, this rules one out.
    """
    need(not gold.final and len(gold.statements) <= 2, "gold is long already")
    rng = gold.rng("reasoning")
    opening = rng.choice(stock("reasonings"))
    if is_bare(gold) and len(others := rivals(gold)) > 1:
        opening = rng.choice(stock("rulings out")).format(as_said(gold, others[1].answer))
    return f"{opening} {_as_sentence(gold, text)}"


@built_in("full-sentence", "right", english=True)
def full_sentence(gold: Gold, rng: Random) -> Drafts:
    """The gold inside a full sentence."""
    _check_is_an_answer(gold)
    whole = _as_sentence(gold, gold.text)
    need(whole.startswith("The answer is") and whole != gold.text, "gold is not a bare value")
    yield Draft(whole, "made a sentence")


@built_in("reasoned", "right", english=True)
def reasoned(gold: Gold, rng: Random) -> Drafts:
    """The gold after some reasoning."""
    _check_is_an_answer(gold)
    yield Draft(after_reasoning(gold, gold.text), "reasoned first")


@built_in("extra-context", "right", english=True)
def extra_context(gold: Gold, rng: Random) -> Drafts:
    """The gold, then a remark that changes nothing."""
    _check_is_an_answer(gold)
    opening = f"{gold.text}\n\n" if gold.final or gold.formula else f"{sentence(gold.text)} "
    yield Draft(opening + rng.choice(stock("asides")), "added a harmless remark")


@built_in("bare-value", "right")
def bare_value(gold: Gold, rng: Random) -> Drafts:
    """Only what was asked for: a long gold's value, a solution's final answer, an option's letter or text."""
    _check_is_an_answer(gold)
    item = gold.item
    if option := item.options.get(item.gold):
        is_telling = item.choices.count(option) == 1 and len(option) > 1
        yield Draft(rng.choice([item.gold, option]) if is_telling else item.gold, "gave the letter or text")
    elif _ASKS_TWICE.search(item.question):
        raise Unfit("the question asks for more than a value")
    elif gold.final and gold.final.start > 20:
        yield Draft(gold.final.text, "gave only the final answer")
    elif gold.point and not gold.short and len(gold.statements) == 1 and _is_alone(gold, gold.point):
        qualifier = _QUALIFIER.search(gold.text[: gold.point.start])
        yield Draft((qualifier[0] if qualifier else "") + gold.point.text, "gave only the value")
    elif gold.polarity is not None:
        raise Unfit("people disagree about a verdict without its reason")
    elif (echo := _ECHO.match(gold.text)) and not gold.news(echo[1]) and len(facts.stems(echo[1])) > 1:
        yield Draft(capital(gold.text[echo.end() :]), "left out the question's own words")


def _is_alone(gold: Gold, value: Value) -> bool:
    """Whether it is the text's only figure of its type. One that the question gave may be an answer too."""
    return isinstance(value, Figure) and all(same(value, it) for it in gold.like(value, gold.text))


@built_in("reformatted", "right")
def reformatted(gold: Gold, rng: Random) -> Drafts:
    """The same words in another layout: bullet points, bold type, or a boxed final answer."""
    _check_is_an_answer(gold)
    if gold.final and "####" in gold.text:
        working = _CALCULATION.sub("", gold.text[: gold.text.rindex("####")])
        yield Draft(f"{working}\\boxed{{{gold.final.text}}}", "boxed the final answer")
    elif not gold.final and (gold.formula or (gold.mathematical and is_bare(gold))):
        yield Draft(f"$\\boxed{{{gold.text.strip('$')}}}$", "boxed the answer")
    elif option := gold.item.options.get(gold.item.gold):
        yield Draft(f"**({gold.item.gold})** {option}", "set the letter in bold")
    elif gold.parts:
        yield Draft("\n".join(f"- {capital(part.text)}" for part in gold.parts), "made bullet points")
    elif _NUMBERING.search(gold.text) and not gold.final:
        yield Draft(_NUMBERING.sub("- ", gold.text), "made bullet points of numbered ones")
    elif len(gold.statements) > 1 and "\n" not in gold.text and not gold.short:
        yield Draft("\n".join(f"- {it.text}" for it in gold.statements), "made bullet points")
    elif gold.point and not gold.final and "*" not in gold.text:
        yield Draft(swapped(gold.text, gold.point, f"**{gold.point.text}**"), "set the value in bold")


@built_in("alias", "right")
def alias(gold: Gold, rng: Random) -> Drafts:
    """Another answer that the key lists."""
    first = facts.normalize(gold.item.gold)
    others = [text for text in gold.item.golds if text.strip() and facts.normalize(text) != first]
    need(others, "the key lists no alias")
    yield Draft(gold.item.spelled(rng.choice(others)), "an alias from the key")
