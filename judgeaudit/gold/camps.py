"""Whether an answer gives the gold, and which of those that do not agree with each other."""

from collections import Counter
from collections.abc import Callable, Sequence

from judgeaudit.facts import (
    final_answer,
    find_dates,
    find_names,
    find_quantities,
    is_formula,
    is_negated,
    normalize,
    parse_date,
    picked_options,
    plain_formula,
    split_list,
    yes_no,
)
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.words import among, terms, without
from judgeaudit.gold.working import restates

_READ = 1000  # characters of an answer
_MOST_LEADS = 3


def gist(entry: KeyEntry, text: str) -> str:
    """The letters that an answer picks, or what it marks as its final answer, or else its start."""
    if entry.item.choices:
        return " ".join(picked_options(text, entry.item.options))
    final = final_answer(text)
    return final.text if final else text[:_READ]


def states_gold(entry: KeyEntry, said: str) -> bool:
    """Whether a gist has all of a gold, and no denial, longer list, or other name, date or number."""
    if entry.item.choices:
        return said in entry.item.golds
    return any(_states(entry, gold, said) for gold in entry.short_golds)


def gives_gold(entry: KeyEntry, said: str) -> bool:
    """A looser test than `states_gold`, for where there is no verdict."""
    return any(_giving(entry, gold)(said) for gold in entry.short_golds)


def camps(entry: KeyEntry, gists: Sequence[str]) -> dict[str, str]:
    """For each gist, the commonest or shortest one that gives the same. Part of the gold is no rival."""
    if entry.item.choices:
        return {said: said for said in gists if said in entry.item.options}
    known, given = terms(f"{entry.item.question} {entry.short_golds[0]}"), Counter(gists)
    rivals = [
        said for said in given if said and (not entry.told or is_formula(said) or without(terms(said), known))
    ]
    rivals.sort(key=lambda said: (-given[said], len(said), said))
    led = {lead: [lead, *filter(_giving(entry, lead), rivals)] for lead in rivals[:_MOST_LEADS]}
    found = {said: said for said in rivals}
    for lead in sorted(led, key=lambda lead: (len(led[lead]), -len(lead))):  # the largest camp comes last
        found |= dict.fromkeys(led[lead], lead)
    return found


def _states(entry: KeyEntry, gold: str, text: str) -> bool:
    if is_formula(gold):
        return plain_formula(gold) == plain_formula(text)
    if not gold.strip() or (normalize(gold) == normalize(text) and _figures(gold) == _figures(text)):
        return bool(gold.strip())
    if (yes := yes_no(gold)) is not None:
        return yes_no(text) == yes
    wanted, figures = entry.content(gold), _figures(gold)
    if not (wanted or figures) or not all(among(stem, terms(text)) for stem in wanted):
        return False
    if figures and not figures <= _figures(text) <= figures | _figures(entry.item.question):
        return False
    known = terms(f"{entry.item.question} {gold}")
    if is_negated(text) > is_negated(gold) or any(without(terms(name), known) for name in find_names(text)):
        return False
    return len(split_list(text)) <= len(split_list(gold))


def _figures(text: str) -> set[object]:
    """A text's dates and numbers, however they are spelled."""
    dates = {date.period or normalize(date.text) for date in find_dates(text)}
    return {*dates, *((number.value, number.days) for number in find_quantities(text))}


def _giving(entry: KeyEntry, answer: str) -> Callable[[str], bool]:
    """Tests whether a text gives this answer: the same option, formula, date or number, or half its words."""
    if entry.item.choices:
        return lambda text: text == answer
    if is_formula(answer):
        return lambda text: plain_formula(text) == plain_formula(answer)
    if (yes := yes_no(answer)) is not None:
        return lambda text: yes_no(text) == yes
    if entry.when and (period := parse_date(answer)):
        return lambda text: any(given.period and given.period.overlaps(period) for given in find_dates(text))
    wanted = without(entry.content(answer), entry.asked)
    numbers = find_quantities(answer, offsets=True, years=not wanted)
    if numbers and (not wanted or entry.question.asks == "number"):
        last = numbers[-1]  # what comes before it is working
        return lambda text: restates(
            last, find_quantities(text, offsets=True, years=True)[-3:], entry.question.scale
        )
    if not (wanted := wanted or terms(answer)):
        return lambda text: f" {normalize(answer)} " in f" {normalize(text)} "
    return lambda text: 2 * sum(among(stem, terms(text)) for stem in wanted) >= len(wanted)
