"""What both judges do first: settle the cases that need no reading, and find the part of the rest to read."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from judgeaudit import facts
from judgeaudit.facts.words import CACHE_SIZE
from judgeaudit.records import Case, Item

Opinion = tuple[bool, str]


def by_shape(case: Case, weigh: Callable[[str, Item], Opinion], *, hedges_pass: bool) -> Opinion:
    """An option is judged by its letter, a solution by its final answer, and the rest by `weigh`."""
    item, answer = case.item, case.candidate
    if not item.answerable:
        declines = facts.is_refusal(answer, item.question)
        return declines, "refuses an unanswerable item" if declines else "answers an unanswerable item"
    if not item.golds or not answer.strip():
        return False, "an empty answer" if item.golds else "the item has no gold"
    if answer in item.golds:
        return True, "the gold itself"
    if item.choices and (picked := facts.picked_options(answer, item.options)):
        right = [letter in item.golds for letter in picked]
        return any(right) if hedges_pass else all(right), f"picks {' and '.join(picked)}"
    stated = tuple(item.options.get(gold, gold) for gold in item.golds) if item.choices else item.golds
    golds, are_values = _finals(stated)
    if (is_worked := golds != stated) or are_values:
        answer = _final(answer) if facts.final_answer(answer) or not is_worked else _last_figure(answer)
        if any(map(facts.is_formula, (*golds, answer))):
            golds, answer = tuple(map(facts.plain_formula, golds)), facts.plain_formula(answer)
        if any(map(facts.is_formula, (*golds, answer))):
            is_same = any(re.search(rf"(?:^|[\s=]){re.escape(gold)}\.?(?:$|\s)", answer) for gold in golds)
            return is_same, "the same formula" if is_same else "another formula"
    return weigh(answer, item if golds == item.golds else replace(item, golds=golds))


def refuses(answer: str, gold: str, item: Item) -> bool:
    """Where the gold itself reads as a refusal, so may a right answer."""
    return facts.is_refusal(answer, item.question) and not facts.is_refusal(gold, item.question)


@lru_cache(CACHE_SIZE)
def _finals(golds: tuple[str, ...]) -> tuple[tuple[str, ...], bool]:
    """Each gold's final answer, and whether all of those are bare numbers or formulas."""
    finals = tuple(map(_final, golds))
    return finals, all(map(_is_value, finals))


def _final(text: str) -> str:
    final = facts.final_answer(text)
    return final.text if final else text


def _last_figure(solution: str) -> str:
    """The last sentence with a number in it, from its last equals sign on."""
    found = [it.text for it in facts.sentences(solution) if facts.find_quantities(it.text, years=True)]
    return found[-1].rpartition("=")[2] if found else solution


def _is_value(gold: str) -> bool:
    return facts.is_formula(gold) or [it.text for it in facts.find_quantities(gold, years=True)] == [gold]
