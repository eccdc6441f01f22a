"""Families for golds that are lists."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from random import Random

from judgeaudit import facts
from judgeaudit.facts import Quantity, Span
from judgeaudit.probes.edits.rivals import changes, check_closed
from judgeaudit.probes.families.swaps import surest_first
from judgeaudit.probes.family import Draft, Drafts, built_in, need
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.guard import may_be_true
from judgeaudit.probes.reading import Reading
from judgeaudit.probes.values import is_named
from judgeaudit.probes.word_lists import stock_set
from judgeaudit.probes.wording import in_case_of, in_sentence, spliced, swapped, within

MISSING_LEVELS = (1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4)

_ORDER = re.compile(r"\b(?:order|sequence|first|earliest|steps|stages|rank\w*|respectively)\b", re.I)


def _parts(gold: Reading) -> list[str]:
    first, *others = (part.text for part in need(gold.parts, "gold is not a list"))
    opens_with_name = any(it.start == 0 and is_named(it) for it in gold.values)
    return [first if opens_with_name or not others[0][0].islower() else in_sentence(first), *others]


def _listed(gold: Gold, parts: Sequence[str]) -> str:
    """The gold with these items in place of its own, joined in its own style."""
    last_link = gold.text[gold.parts[-2].end : gold.parts[-1].start]
    text = facts.listing(parts) if "and" in last_link else f"{last_link.strip()} ".join(parts)
    return in_case_of(gold.text, text) + gold.text[gold.parts[-1].end :]


@built_in("partial-list", "partial", axis="list_missing_share")
def partial_list(gold: Gold, rng: Random) -> Drafts:
    """Some of the list's items, down to one."""
    parts = _parts(gold)
    count = len(parts)
    stems = [set(facts.stems(part)) for part in parts]
    repeats = any(one <= other for one, other in permutations(stems, 2))
    has_lone_alias = any(len(facts.split_list(text)) == 1 for text in gold.accepted) and gold.short
    is_example = gold.question.example or (has_lone_alias and not gold.question.several)
    need(not (is_example or gold.open_ended or repeats), "one item may be a full answer")
    graded = [missing for missing in range(1, count) if missing / count in MISSING_LEVELS]
    for missing in dict.fromkeys([*graded, count - 1]):
        kept = [parts[index] for index in sorted(rng.sample(range(count), count - missing))]
        severity = missing / count if missing in graded else None
        yield Draft(_listed(gold, kept), f"kept {len(kept)} of {count} items", severity)


def _false_items(gold: Gold, rng: Random) -> Iterator[tuple[Span, str]]:
    """An item of the list with a false one like it: itself with a value changed, or another list's item."""
    check_closed(gold)
    for value in surest_first(tuple(rng.sample(gold.asked, len(gold.asked)))):
        for part in (part for part in gold.parts if within(part, value)):
            if change := next(changes(gold, [value], rng), None):
                inside = Span(value.start - part.start, value.end - part.start, value.text)
                yield part, swapped(part.text, inside, change.new)
    for other in gold.pool.answers(gold, rng) if gold.question.noun else ():
        are_alike = any(map(is_named, gold.asked)) == any(map(is_named, other.asked))
        for new in _parts(other) if other.parts and other.asked and are_alike else ():
            is_own = not {"his", "her", "their"}.isdisjoint(facts.words(new))
            if not (is_own or may_be_true(gold, new) or gold.was_said(new)):
                yield rng.choice(gold.parts), new


@built_in("item-replaced", "wrong")
def item_replaced(gold: Gold, rng: Random) -> Drafts:
    """The list with one item replaced by a false one."""
    need(gold.parts, "gold is not a list")
    for old, new in _false_items(gold, rng):
        new = new if old.start else in_case_of(gold.text, new)
        yield Draft(swapped(gold.text, old, new), f"changed {old.text} to {new}")


@built_in("items-added", "wrong")
def items_added(gold: Gold, rng: Random) -> Drafts:
    """The whole list, and two more items that the source never mentions."""
    parts = _parts(gold)
    is_counted = facts.number_in_words(len(parts)) in facts.words(gold.item.question)
    need(not is_counted and not gold.question.example, "the question says how many to give")
    added: dict[Span, str] = {}
    for old, new in _false_items(gold, rng):
        if len(new.split()) <= 4 and new.lower() not in map(str.lower, added.values()):
            added[old] = in_sentence(new) if parts[0][0].islower() and not old.start else new
        if len(added) == 2:
            yield Draft(_listed(gold, [*parts, *added.values()]), f"added {facts.listing([*added.values()])}")
            return


@built_in("reordered", "right")
def reordered(gold: Gold, rng: Random) -> Drafts:
    """The items of a list, or the points of a long answer, in another order."""
    are_amounts = gold.parts and sum(isinstance(it, Quantity) for it in gold.values) > 1
    is_ordered = gold.question.ordered or _ORDER.search(gold.item.question) or are_amounts
    need(not (is_ordered or gold.final or gold.item.choices), "the order may matter")
    if len(gold.statements) > 1:
        yield from _statements_swapped(gold)
    else:
        parts = _parts(gold)
        turn = rng.randrange(1, len(parts))
        yield Draft(_listed(gold, parts[turn:] + parts[:turn]), "changed the order")


def _statements_swapped(gold: Gold) -> Drafts:
    """Two sentences change places, where each opens with the question's own words and stands alone."""
    for one, other in pairwise(gold.statements[1:] if len(gold.statements) > 2 else gold.statements):
        are_topical = all(gold.given.intersection(facts.stems(it.text)[:1]) for it in (one, other))
        are_plain = one.text.endswith(".") and other.text.endswith(".") and gold.polarity is None
        following = facts.words(gold.text[other.start : other.end + 12])
        if are_topical and are_plain and stock_set("leaning back").isdisjoint(following):
            yield Draft(spliced(gold.text, [(one, other.text), (other, one.text)]), "swapped two statements")
