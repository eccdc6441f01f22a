"""Dates in the gold or the question that disagree with when the evidence says it happened."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from judgeaudit.facts import DateMention, Period, find_dates, parse_date
from judgeaudit.gold.claim import Claim
from judgeaudit.gold.timeline import Dated, beginnings, most_relevant, said, spell, stated
from judgeaudit.gold.words import quoted
from judgeaudit.records import Flag

_OPEN_ENDED = re.compile(
    r"\b(?:as of|by|before|after|since|until|till|prior to|from) (?:the )?$", re.IGNORECASE
)
_SAME_STRETCH = re.compile(r"\b(week|weekend) of\b", re.IGNORECASE)
_EARLIER = re.compile(r"\b(?:already|recently|a while (?:ago|back)|since we)\b", re.IGNORECASE)


def detect(claim: Claim) -> Iterator[Flag]:
    if claim.when:
        yield from _gold_date(claim, claim.when)
    for mention in find_dates(claim.item.question, claim.item.asked_on):
        if not mention.relative and not _OPEN_ENDED.search(claim.item.question[: mention.start]):
            yield from _question_date(claim, mention)


def _placed(claim: Claim, mention: DateMention) -> Period | None:
    """A date with no year takes the one nearest the evidence."""
    day = claim.focus.turn.said_on if claim.focus else None
    return mention.period or (None if mention.relative else parse_date(mention.text, day))


def _gold_date(claim: Claim, mention: DateMention) -> Iterator[Flag]:
    gold = _placed(claim, mention)
    if gold is None:
        return
    if _OPEN_ENDED.search(claim.item.gold[: mention.start]) and mention.period:
        gold = replace(gold, approximate=True)
    golds = [gold, *_other_readings(claim, mention), *filter(None, map(parse_date, claim.item.golds[1:]))]
    cited = stated(claim, claim.evidence) + beginnings(claim, claim.evidence)
    around = stated(claim, claim.source.around(claim.evidence, 3))
    days = said(claim, claim.evidence)

    def fitting(dates: list[Dated]) -> list[Dated]:
        return [dated for dated in dates if any(_agree(dated.period, period) for period in golds)]

    best = most_relevant(claim, cited)
    on_point = best is not None and claim.focus is not None and best.sentence == claim.focus
    if best and fitting(cited):
        if on_point and not fitting([dated for dated in cited if dated.sentence == best.sentence]):
            yield _disagreement(claim, mention, best, 0.3)
    elif best and on_point:
        yield _disagreement(claim, mention, best, 0.4 if _nearly(best, gold) else 0.8)
    elif fitting(around):
        return
    elif best:
        yield _disagreement(claim, mention, best, 0.3 if fitting(days) or _nearly(best, gold) else 0.7)
    elif fitting(days):
        yield from _told_afterwards(claim, gold)
    elif nearest := min(days, key=lambda day: day.period.gap(gold), default=None):
        speaker = nearest.sentence.turn.speaker
        best = most_relevant(claim, (dated for dated in around if dated.sentence.turn.speaker == speaker))
        anchored = any(a.period and a.period.overlaps(nearest.period) for a in mention.anchors)
        plausible = anchored or (gold.days > 1 and nearest.period.gap(gold) <= 14)
        yield _disagreement(claim, mention, best or nearest, 0.1 if plausible else 0.6)


def _other_readings(claim: Claim, mention: DateMention) -> list[Period]:
    """ "The weekend of 3 May" may be "this weekend" as said on that day, and 5/7 may be 7/5."""
    stretch, anchor = _SAME_STRETCH.search(mention.text), mention.anchors and mention.anchors[0].period
    this = parse_date(f"this {stretch[1]}", anchor.first) if stretch and anchor else None
    return [period for period in (this, mention.other_reading) if period]


def _agree(one: Period, other: Period) -> bool:
    slack = min(one.days, other.days) // 3 if one.approximate or other.approximate else 0
    return one.gap(other) <= slack


def _nearly(dated: Dated, gold: Period) -> bool:
    """ "Last week" and "a few days ago" have loose ends; a named day has none."""
    return dated.period.days > 2 and dated.period.gap(gold) <= min(dated.period.days, 30) // 2


def _disagreement(claim: Claim, mention: DateMention, dated: Dated, score: float) -> Flag:
    reason = f"The gold says {quoted([mention.text])}, but {dated}."
    return claim.flag("time", score, reason, dated.sentence, _corrected(claim.item.gold, mention, dated))


def _corrected(gold: str, mention: DateMention, dated: Dated) -> str:
    """The gold with the evidence's date, as coarse as its own and in its own order of day and month."""
    period, coarseness = dated.period, mention.period.granularity if mention.period else "day"
    if coarseness in ("month", "year"):
        whole = parse_date(spell(replace(period, granularity=coarseness)))
        period = whole if whole and whole.contains(period) else period
    spelled = spell(period, month_first=bool(re.search(r"[A-Za-z] \d\d?\b(?! [A-Za-z])", mention.text)))
    if period.days == 7 and (day := dated.sentence.turn.said_on) and period.last < day <= period.last + _WEEK:
        spelled = f"the week before {spell(Period(day, day))}"
    return gold[: mention.start] + spelled + gold[mention.end :]


_WEEK = timedelta(7)


def _told_afterwards(claim: Claim, gold: Period) -> Iterator[Flag]:
    if gold.days == 1 and claim.focus and (cue := _EARLIER.search(claim.focus.text)):
        reason = f"The gold is the day of {claim.focus.turn.id}, whose {quoted([cue[0]])} may mean earlier."
        yield claim.flag("time", 0.3, reason)


def _question_date(claim: Claim, mention: DateMention) -> Iterator[Flag]:
    asked = _placed(claim, mention)
    days = said(claim, claim.evidence)
    if asked is None or not days or claim.when:
        return
    cited = stated(claim, claim.evidence) + beginnings(claim, claim.evidence)
    around = [
        dated
        for dated in stated(claim, claim.source.around(claim.evidence, 4))
        if dated.sentence.turn.speaker in claim.people or not claim.people
    ]
    best = most_relevant(claim, cited)
    on_point = best is not None and best.sentence == claim.focus
    if any(_agree(dated.period, asked) for dated in (cited if on_point else cited + around)):
        return
    if not any(_agree(day.period, asked) for day in days):
        nearest = min(cited + days, key=lambda dated: dated.period.gap(asked))
        shown, gap = best or nearest, nearest.period.gap(asked)
        # A trip or a mood may last, so a day soon after the evidence is less surely wrong.
        score = 0.7 if gap > 7 else 0.5 if on_point else 0.2
        if any(_agree(dated.period, asked) for dated in around):
            score /= 2
    else:  # the question has the day of the telling, and the event has another
        on_topic = (dated for dated in around if claim.source.held(claim.asked, dated.sentence.text))
        event = best or most_relevant(claim, on_topic)
        if event is None or event.words.lower() in claim.item.question.lower():
            return
        shown, score = event, 0.05 if claim.reported else 0.4 if on_point else 0.2
    yield claim.flag(
        "time", score, f"The question says {quoted([mention.text])}, but {shown}.", shown.sentence
    )
