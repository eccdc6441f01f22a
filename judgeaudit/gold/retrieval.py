"""Finds the turns that an item should have cited."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from judgeaudit.facts import find_quantities
from judgeaudit.gold.claim import Claim, Found
from judgeaudit.gold.source import label
from judgeaudit.gold.timeline import stated
from judgeaudit.gold.words import Terms, quoted, without

_MOST_FOUND = 4


def with_better_turns(claim: Claim) -> Claim:
    """The claim with `found` filled in, the surest first."""
    if len(claim.source.turns) < 2 or not claim.item.answerable:
        return claim
    found: dict[int, Found] = {}
    for finder in (_replies, _holding_the_date, _holding_the_number, _holding_the_gold):
        for turn in finder(claim):
            found.setdefault(turn.at, turn)
    best = list(found.values()) or list(_in_place_of_idle(claim))
    return replace(claim, found=tuple(best[:_MOST_FOUND])) if best else claim


def _replies(claim: Claim) -> Iterator[Found]:
    """A cited turn asks the question, and the uncited turn after it answers."""
    source = claim.source
    for at in claim.cited:
        turn, reply = source.turns[at], at + 1
        if "?" not in turn.text or reply in claim.cited or reply not in source.around([at], 1):
            continue
        by_subject = source.turns[reply].speaker in claim.people and turn.speaker not in claim.people
        only_here = without(source.said(claim.told, [at]), source.said(claim.told, [reply]))
        focus = claim.best_sentence([at])
        asks = focus is not None and (focus.text.endswith("?") or not claim.match(focus.text))
        if by_subject and not only_here and (asks or source.said(claim.told, [reply])):
            yield Found(reply, f"it answers the question that {label(turn)} only asks")


def _holding_the_date(claim: Claim) -> Iterator[Found]:
    period = claim.when.period if claim.when else None
    if period is None or stated(claim, claim.cited):
        return
    candidates = {*claim.source.around(claim.cited), *claim.source.search(claim.asked, 3)}
    giving = {
        dated.sentence.at: dated.words
        for dated in stated(claim, sorted(candidates))
        if dated.sentence.turn.speaker in claim.people or not claim.people
        if dated.period.overlaps(period) and dated.period.days <= 7 * period.days
    }
    if (at := _likeliest(claim, giving, {})) is not None:
        yield Found(at, f"its {quoted([giving[at]])} gives the gold's date")


def _holding_the_number(claim: Claim) -> Iterator[Found]:
    wanted = [(quantity.value, quantity.unit) for quantity in find_quantities(claim.item.gold)]
    if len(wanted) != 1 or claim.told:
        return
    giving = {
        at: quantity.text
        for at in claim.source.around(claim.cited)
        for quantity in find_quantities(claim.source.turns[at].shown, offsets=True)
        if (quantity.value, quantity.unit) in wanted
    }
    if giving.keys().isdisjoint(claim.cited) and (at := _likeliest(claim, giving, {})) is not None:
        yield Found(at, f"it has the gold's {quoted([giving[at]])}")


def _holding_the_gold(claim: Claim) -> Iterator[Found]:
    """For each part of the gold that the cited turns mostly lack, a turn on the topic that has it."""
    source = claim.source
    near = source.around(claim.cited)
    # Among several citations, one with nothing of the gold was probably meant for the missing part.
    has_spare = len(claim.cited) > 1 and not all(source.said(claim.told, [at]) for at in claim.cited)
    has_spare = has_spare and bool(source.said(claim.told, claim.cited))
    for told in sorted(claim.parts.values(), key=lambda told: -source.weight(told)):
        missing = without(told, source.said(told, claim.cited))
        if source.weight(missing) < source.weight(told) / 2:
            continue
        candidates = {*near, *source.search(missing), *source.search({**claim.asked, **told})}
        holding = [
            at
            for at in candidates
            if source.weight(source.said(missing, [at])) >= source.weight(missing) / 2
            and (at in near or _is_on_topic(claim, at) or (has_spare and len(source.said(told, [at])) > 1))
        ]
        if (at := _likeliest(claim, holding, missing)) is not None:
            yield Found(at, f"it has the gold's {quoted(source.said(missing, [at]).values())}")


def _in_place_of_idle(claim: Claim) -> Iterator[Found]:
    """Where nothing is cited, or a cited turn has next to nothing of the item, a turn that has much more."""
    source, wanted = claim.source, claim.wanted
    idle = [at for at in claim.cited if _is_idle(claim, at)]
    if claim.cited and not idle:
        return
    beside = source.around(idle)
    least = 2 * max((claim.match(source.turns[at].shown) for at in idle), default=0)
    missing = without(wanted, source.said(wanted, claim.cited))
    better = [
        at
        for at in {*beside, *source.search(wanted)}
        if claim.match(source.turns[at].shown) > least
        and (at in beside or (_is_on_topic(claim, at) and 2 * len(source.said(wanted, [at])) >= len(wanted)))
    ]
    if (at := _likeliest(claim, better, missing)) is not None:
        instead = f", and {label(source.turns[idle[0]])} has little to do with the item" if idle else ""
        yield Found(at, f"it has {quoted(source.said(wanted, [at]).values())}{instead}")


def _is_on_topic(claim: Claim, at: int) -> bool:
    """Whether a turn has some of the question's words, and at least half as much as any cited turn."""
    own, *cited = (claim.source.weight(claim.source.said(claim.asked, [turn])) for turn in (at, *claim.cited))
    return not claim.asked or (own > 0 and 2 * own >= max(cited, default=0))


def _is_idle(claim: Claim, at: int) -> bool:
    source, turn = claim.source, claim.source.turns[at]
    if source.said(claim.told, [at]) or (claim.inferred and turn.speaker in claim.people):
        return False
    if turn.speaker in claim.people or not claim.people:
        return not source.said(claim.asked, [at]) and not _gives_a_figure(claim, at)
    return 2 * len(source.said(claim.asked, [at])) < len(claim.asked)


def _gives_a_figure(claim: Claim, at: int) -> bool:
    """A gold that is only a date or a number is supported by one, whatever words are around it."""
    return not claim.told and bool(stated(claim, [at]) or find_quantities(claim.source.turns[at].text))


def _likeliest(claim: Claim, turns: Iterable[int], missing: Terms) -> int | None:
    """Prefers a turn with more of what is missing, close to a cited one, by the person asked about."""
    source = claim.source
    near, sessions = source.around(claim.cited), {source.turns[at].session for at in claim.cited}

    def merit(at: int) -> float:
        turn = source.turns[at]
        words = source.weight(source.said(missing, [at])) + claim.match(turn.shown) / 2 + 0.1
        closeness = 2 if at in near else 1.5 if turn.session in sessions else 1
        return words * closeness * (2 if turn.speaker in claim.people else 1)

    return max(sorted(set(turns) - set(claim.cited)), key=merit, default=None)
