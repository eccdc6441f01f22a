"""Finds the turns that an item should have cited."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from judgeaudit.facts import find_quantities
from judgeaudit.gold.entry import Found, KeyEntry
from judgeaudit.gold.source import label
from judgeaudit.gold.timeline import stated
from judgeaudit.gold.words import Terms, quoted, without

_MOST_FOUND = 4


def with_better_turns(entry: KeyEntry) -> KeyEntry:
    """The entry with `found` filled in, the surest first."""
    if len(entry.source.turns) < 2 or not entry.item.answerable:
        return entry
    found: dict[int, Found] = {}
    for finder in (_replies, _holding_the_date, _holding_the_number, _holding_the_gold):
        for turn in finder(entry):
            found.setdefault(turn.at, turn)
    best = list(found.values()) or list(_in_place_of_idle(entry))
    return replace(entry, found=tuple(best[:_MOST_FOUND])) if best else entry


def _replies(entry: KeyEntry) -> Iterator[Found]:
    """A cited turn asks the question, and the uncited turn after it answers."""
    source = entry.source
    for at in entry.cited:
        turn, reply = source.turns[at], at + 1
        if "?" not in turn.text or reply in entry.cited or reply not in source.around([at], 1):
            continue
        by_subject = source.turns[reply].speaker in entry.people and turn.speaker not in entry.people
        only_here = without(source.said(entry.told, [at]), source.said(entry.told, [reply]))
        focus = entry.best_sentence([at])
        asks = focus is not None and (focus.text.endswith("?") or not entry.match(focus.text))
        if by_subject and not only_here and (asks or source.said(entry.told, [reply])):
            yield Found(reply, f"it answers the question that {label(turn)} only asks")


def _holding_the_date(entry: KeyEntry) -> Iterator[Found]:
    period = entry.when.period if entry.when else None
    if period is None or stated(entry, entry.cited):
        return
    candidates = {*entry.source.around(entry.cited), *entry.source.search(entry.asked, 3)}
    giving = {
        dated.sentence.at: dated.words
        for dated in stated(entry, sorted(candidates))
        if dated.sentence.turn.speaker in entry.people or not entry.people
        if dated.period.overlaps(period) and dated.period.days <= 7 * period.days
    }
    if (at := _likeliest(entry, giving, {})) is not None:
        yield Found(at, f"its {quoted([giving[at]])} gives the gold's date")


def _holding_the_number(entry: KeyEntry) -> Iterator[Found]:
    wanted = [(quantity.value, quantity.unit) for quantity in find_quantities(entry.item.gold)]
    if len(wanted) != 1 or entry.told:
        return
    giving = {
        at: quantity.text
        for at in entry.source.around(entry.cited)
        for quantity in find_quantities(entry.source.turns[at].shown, offsets=True)
        if (quantity.value, quantity.unit) in wanted
    }
    if giving.keys().isdisjoint(entry.cited) and (at := _likeliest(entry, giving, {})) is not None:
        yield Found(at, f"it has the gold's {quoted([giving[at]])}")


def _holding_the_gold(entry: KeyEntry) -> Iterator[Found]:
    """For each part of the gold that the cited turns mostly lack, a turn on the topic that has it."""
    source = entry.source
    near = source.around(entry.cited)
    # Among several citations, one with nothing of the gold was probably meant for the missing part.
    has_spare = len(entry.cited) > 1 and not all(source.said(entry.told, [at]) for at in entry.cited)
    has_spare = has_spare and bool(source.said(entry.told, entry.cited))
    for told in sorted(entry.parts.values(), key=lambda told: -source.weight(told)):
        missing = without(told, source.said(told, entry.cited))
        if source.weight(missing) < source.weight(told) / 2:
            continue
        candidates = {*near, *source.search(missing), *source.search({**entry.asked, **told})}
        holding = [
            at
            for at in candidates
            if source.weight(source.said(missing, [at])) >= source.weight(missing) / 2
            and (at in near or _is_on_topic(entry, at) or (has_spare and len(source.said(told, [at])) > 1))
        ]
        if (at := _likeliest(entry, holding, missing)) is not None:
            yield Found(at, f"it has the gold's {quoted(source.said(missing, [at]).values())}")


def _in_place_of_idle(entry: KeyEntry) -> Iterator[Found]:
    """Where nothing is cited, or a cited turn has next to nothing of the item, a turn that has much more."""
    source, wanted = entry.source, entry.wanted
    idle = [at for at in entry.cited if _is_idle(entry, at)]
    if entry.cited and not idle:
        return
    beside = source.around(idle)
    least = 2 * max((entry.match(source.turns[at].shown) for at in idle), default=0)
    missing = without(wanted, source.said(wanted, entry.cited))
    better = [
        at
        for at in {*beside, *source.search(wanted)}
        if entry.match(source.turns[at].shown) > least
        and (at in beside or (_is_on_topic(entry, at) and 2 * len(source.said(wanted, [at])) >= len(wanted)))
    ]
    if (at := _likeliest(entry, better, missing)) is not None:
        instead = f", and {label(source.turns[idle[0]])} has little to do with the item" if idle else ""
        yield Found(at, f"it has {quoted(source.said(wanted, [at]).values())}{instead}")


def _is_on_topic(entry: KeyEntry, at: int) -> bool:
    """Whether a turn has some of the question's words, and at least half as much as any cited turn."""
    own, *cited = (entry.source.weight(entry.source.said(entry.asked, [turn])) for turn in (at, *entry.cited))
    return not entry.asked or (own > 0 and 2 * own >= max(cited, default=0))


def _is_idle(entry: KeyEntry, at: int) -> bool:
    source, turn = entry.source, entry.source.turns[at]
    if source.said(entry.told, [at]) or (entry.inferred and turn.speaker in entry.people):
        return False
    if turn.speaker in entry.people or not entry.people:
        return not source.said(entry.asked, [at]) and not _gives_a_figure(entry, at)
    return 2 * len(source.said(entry.asked, [at])) < len(entry.asked)


def _gives_a_figure(entry: KeyEntry, at: int) -> bool:
    """A gold that is only a date or a number is supported by one, whatever words are around it."""
    return not entry.told and bool(stated(entry, [at]) or find_quantities(entry.source.turns[at].text))


def _likeliest(entry: KeyEntry, turns: Iterable[int], missing: Terms) -> int | None:
    """Prefers a turn with more of what is missing, close to a cited one, by the person asked about."""
    source = entry.source
    near, sessions = source.around(entry.cited), {source.turns[at].session for at in entry.cited}

    def merit(at: int) -> float:
        turn = source.turns[at]
        words = source.weight(source.said(missing, [at])) + entry.match(turn.shown) / 2 + 0.1
        closeness = 2 if at in near else 1.5 if turn.session in sessions else 1
        return words * closeness * (2 if turn.speaker in entry.people else 1)

    return max(sorted(set(turns) - set(entry.cited)), key=merit, default=None)
