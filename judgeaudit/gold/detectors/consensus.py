"""Systems that agree with each other against the gold. This needs no evidence."""

from collections.abc import Callable, Iterator

from judgeaudit.facts import (
    find_dates,
    find_names,
    find_quantities,
    is_negated,
    is_refusal,
    normalize,
    parse_date,
    split_list,
    yes_no,
)
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.timeline import stated
from judgeaudit.gold.words import among, quoted, shorten, terms, without
from judgeaudit.records import Answer, Flag

_LONGEST_PROPOSAL = 120
_MOST_LEADS = 2  # the shortest answers state theirs most plainly
_READ = 1000  # characters of an answer


def detect(entry: KeyEntry) -> Iterator[Flag]:
    if not entry.item.answerable or not entry.answers:
        return
    verdicts = [(answer, _rejection(entry, answer)) for answer in entry.answers]
    judged = [(answer, rejection) for answer, rejection in verdicts if rejection is not None]
    against = [answer for answer, rejection in judged if rejection > 0.5]
    if len(against) < max(2, len(judged) / 2):  # one system's miss says more of it than of the gold
        return
    texts = [answer.text[:_READ] for answer in against if answer.text and not _refuses(entry, answer)]
    agreeing = _largest_camp(entry, texts)
    # One more system is imagined that gives the gold, so that a few systems count for less than many.
    share = (sum(rejection for _, rejection in judged) / (len(judged) + 1)) ** 2
    # Systems also fail together on hard items, and evidence, where there is any, tells the two apart.
    weight = 1 if not entry.evidence else 0.3 if _is_plainly_stated(entry) else 0.6
    if len(agreeing) > 1:
        shortest = agreeing[0]
        reason = f"{len(agreeing)} of {len(judged)} systems agree on another answer: {quoted([shortest])}."
        proposal = shorten(shortest, _READ) if len(shortest) <= _LONGEST_PROPOSAL else ""
        score = share * weight * (0.3 + 0.3 * len(agreeing) / len(judged))
        yield entry.flag("consensus", score, reason, proposed_gold=proposal)
    elif len(against) == len(judged):
        reason = f"{len(against)} of {len(judged)} systems' answers do not give the gold."
        yield entry.flag("consensus", share * weight * 0.3, reason)


def _rejection(entry: KeyEntry, answer: Answer) -> float | None:
    """From 0 to 1, by the best authority there is: a label, the recorded verdicts, or else the words.

    An answer that states the gold outright is not against it: its verdict may date from an earlier gold.
    """
    if answer.text and any(_states(entry, gold, answer.text[:_READ]) for gold in entry.item.golds):
        return 0.0
    if answer.human is not None:
        return float(not answer.human)
    if scored := [outcome for outcome in answer.recorded if outcome != "unscored"]:
        return scored.count("reject") / len(scored)
    if answer.score is not None:
        return 1 - answer.score
    if not answer.text or not entry.item.gold:
        return None
    return float(not any(_giving(entry, gold)(answer.text) for gold in entry.item.golds))


def _refuses(entry: KeyEntry, answer: Answer) -> bool:
    if answer.abstained is not None:
        return answer.abstained
    return is_refusal(answer.text or "", entry.item.question)


def _states(entry: KeyEntry, gold: str, text: str) -> bool:
    """Whether the text has all of the gold, and no denial, other name, date or number, or longer list."""
    if not gold.strip() or normalize(gold) == normalize(text):
        return bool(gold.strip())
    if (yes := yes_no(gold)) is not None:
        return yes_no(text) == yes
    if is_negated(text) and not is_negated(gold):
        return False
    if any(without(terms(name), terms(f"{entry.item.question} {gold}")) for name in find_names(text)):
        return False
    wanted, figures = entry.content(gold), _figures(gold)
    if not (wanted or figures) or not all(among(stem, terms(text)) for stem in wanted):
        return False
    if figures and not figures <= _figures(text) <= figures | _figures(entry.item.question):
        return False
    return len(split_list(text)) <= len(split_list(gold))


def _figures(text: str) -> set[object]:
    """A text's dates and numbers, however they are spelled."""
    dates = {date.period or normalize(date.text) for date in find_dates(text)}
    return {*dates, *((number.value, number.days) for number in find_quantities(text))}


def _giving(entry: KeyEntry, answer: str) -> Callable[[str], bool]:
    """Tests whether a text gives this answer: the same yes or no, date or number, or half of its words."""
    if (yes := yes_no(answer)) is not None:
        return lambda text: yes_no(text) == yes
    if entry.when and (period := parse_date(answer)):
        return lambda text: any(given.period and given.period.overlaps(period) for given in find_dates(text))
    wanted = without(entry.content(answer), entry.asked)
    if not wanted and (numbers := _numbers(answer)):
        return lambda text: not numbers.isdisjoint(_numbers(text))
    if not (wanted := wanted or terms(answer)):
        return lambda text: f" {normalize(answer)} " in f" {normalize(text)} "
    return lambda text: 2 * sum(among(stem, terms(text)) for stem in wanted) >= len(wanted)


def _numbers(text: str) -> set[float]:
    return {quantity.value for quantity in find_quantities(text, offsets=True)}


def _largest_camp(entry: KeyEntry, texts: list[str]) -> list[str]:
    """The most answers that give what one of them gives, that one first. Part of the gold cannot lead."""
    known = terms(f"{entry.item.question} {entry.item.gold}")
    leads = [text for text in sorted(texts, key=len) if not entry.told or without(terms(text), known)]
    camps = []
    for at, lead in enumerate(leads[:_MOST_LEADS] if len(leads) > 1 else ()):
        camps.append([lead, *filter(_giving(entry, lead), leads[:at] + leads[at + 1 :])])
    return max(camps, key=len, default=[])


def _is_plainly_stated(entry: KeyEntry) -> bool:
    """Where the evidence has the gold's date or every word of it, systems that miss it have likely failed."""
    if entry.when and (gold := entry.when.period):
        return any(dated.period.overlaps(gold) for dated in stated(entry, entry.cited))
    return bool(entry.told) and not without(entry.told, entry.source.said(entry.told, entry.cited))
