"""Items that put two events in another order, or at another distance, than their dates do."""

import re
from collections.abc import Iterator
from datetime import timedelta

from judgeaudit.facts import Period, yes_no
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.timeline import Dated, agree, most_relevant, said, spell, stated
from judgeaudit.gold.words import Terms, without
from judgeaudit.records import Flag

_WHICH = re.compile(
    r"\b(?:(?P<early>first|earlier)|last|later|more recently|most recently)\b[^,:]{0,80}[,:] "
    r"(?P<one>[^?]{1,200}?),? or (?P<other>[^?]{1,200})\?",
    re.IGNORECASE,
)
_WHETHER = re.compile(
    r"(?:did|was|had) (?P<one>[^?]{1,200}?) (?P<side>before or after|before|after) (?P<other>[^?]{1,200})\?",
    re.IGNORECASE,
)


def detect(entry: KeyEntry) -> Iterator[Flag]:
    yield from _offset(entry)
    yield from _order(entry)


def _offset(entry: KeyEntry) -> Iterator[Flag]:
    """The question asks about "the day before" one event, and the gold's event is on another day."""
    if entry.question.offset is None:
        return
    days, words = entry.question.offset
    anchoring = entry.content(words)
    anchor, event = _event(entry, anchoring), _event(entry, without(entry.wanted, anchoring))
    if anchor and event and anchor.words and event.words and anchor != event:
        asked = Period(anchor.period.first + timedelta(days), anchor.period.last + timedelta(days))
        if not agree(asked, event.period):
            reason = f"The question is about {spell(asked)}, as {anchor}; but {event}."
            yield entry.flag("time", 0.5, reason, event.sentence)


def _order(entry: KeyEntry) -> Iterator[Flag]:
    question = entry.item.question
    match = _WHICH.search(question) or _WHETHER.match(question)
    if match is None:
        return
    one, other = entry.content(match["one"]), entry.content(match["other"])
    one, other = without(one, other), without(other, one)
    first, second = _event(entry, one), _event(entry, other)
    if not first or not second or first.period.overlaps(second.period):
        return
    one_is_earlier = first.period.last < second.period.first
    if match.re is _WHICH:
        right = one_is_earlier == bool(match["early"])
        given, proposal = _picks_first(entry, one, other), match["one" if right else "other"]
    elif match["side"].lower() == "before or after":
        sides = set(re.findall(r"\b(?:before|after)\b", entry.item.gold.lower()))
        right, given = one_is_earlier, "before" in sides if len(sides) == 1 else None
        proposal = "Before" if right else "After"
    else:
        right, given = one_is_earlier == (match["side"].lower() == "before"), yes_no(entry.item.gold)
        proposal = "Yes" if right else "No"
    if given is not None and given != right:
        early, late = (first, second) if one_is_earlier else (second, first)
        reason = f"The gold has the two in the other order: {early}, and {late}."
        yield entry.flag("time", 0.5, reason, early.sentence, proposal)


def _event(entry: KeyEntry, wanted: Terms) -> Dated | None:
    """When the evidence says that the thing with these words happened."""
    source = entry.source
    at = max(entry.evidence, key=lambda at: source.weight(source.said(wanted, [at])), default=None)
    if at is None or not source.said(wanted, [at]):
        return None
    dates = stated(entry, [at])
    own = [dated for dated in dates if source.held(wanted, dated.sentence.text)]
    return most_relevant(entry, own or dates or said(entry, [at]))


def _picks_first(entry: KeyEntry, one: Terms, other: Terms) -> bool | None:
    gold = entry.content(entry.item.gold).keys()
    has_one, has_other = bool(gold & one.keys()), bool(gold & other.keys())
    return has_one if has_one != has_other else None
