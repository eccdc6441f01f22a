"""Finds the turns that an item should have cited."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from judgeaudit.facts import find_quantities
from judgeaudit.gold.claim import Claim, Found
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
    best = list(found.values()) or list(_on_the_topic(claim))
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
            yield Found(reply, f"it answers the question that {turn.id} only asks")


def _holding_the_date(claim: Claim) -> Iterator[Found]:
    period = claim.when.period if claim.when else None
    if period is None or any(sentence.dates for sentence in claim.source.sentences(claim.cited)):
        return
    near = claim.source.around(claim.cited)
    giving = {
        sentence.at: mention.text
        for sentence in claim.source.sentences({*near, *claim.source.search(claim.asked, 3)})
        for mention in sentence.dates
        if sentence.turn.speaker in (claim.people or claim.source.conversation.speakers)
        if mention.period and mention.period.overlaps(period) and mention.period.days <= 7 * period.days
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
    for told in sorted(claim.parts.values(), key=lambda told: -source.weight(told)):
        missing = without(told, source.said(told, claim.cited))
        if source.weight(missing) < source.weight(told) / 2:
            continue
        candidates = {*near, *source.search(missing), *source.search({**claim.asked, **told})}
        holding = [
            at
            for at in candidates
            if source.weight(source.said(missing, [at])) >= source.weight(missing) / 2
            and (at in near or source.said(claim.asked, [at]) or len(source.said(told, [at])) > 1)
        ]
        if (at := _likeliest(claim, holding, missing)) is not None:
            yield Found(at, f"it has the gold's {quoted(source.said(missing, [at]).values())}")


def _on_the_topic(claim: Claim) -> Iterator[Found]:
    """Where a citation leads nowhere, or to a turn with no word of the item, a turn with what is lacking."""
    source, wanted = claim.source, {**claim.asked, **claim.told}
    idle = [at for at in claim.cited if not source.said(wanted, [at])]
    if claim.cited and not idle and len(claim.cited) >= len(set(claim.item.evidence)):
        return
    missing = without(wanted, source.said(wanted, claim.cited))
    near = source.around(idle)
    holding = [
        at for at in {*near, *source.search(missing)} if len(source.said(missing, [at])) > (at not in near)
    ]
    if (at := _likeliest(claim, holding, missing)) is not None:
        yield Found(at, f"it has {quoted(source.said(missing, [at]).values())}")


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
