"""Golds whose date disagrees with when the evidence says it happened."""

import re
from collections.abc import Iterator
from datetime import date

from judgeaudit.facts import DateMention, Period, parse_date
from judgeaudit.gold.claim import Claim
from judgeaudit.gold.source import label
from judgeaudit.gold.timeline import Dated, agree, most_relevant, placed, said, spell, stated
from judgeaudit.gold.words import before, quoted
from judgeaudit.records import Flag

_OPEN_ENDED = re.compile(r"\b(?:(before|by|until|prior to)|after) (?:the )?$", re.IGNORECASE)
_STRETCH_OF = re.compile(r"\b(week|weekend) of\b", re.IGNORECASE)
_EARLIER = re.compile(r"\b(?:already|recently|a while (?:ago|back)|since we)\b", re.IGNORECASE)
_MONTH_FIRST = re.compile(r"[A-Za-z] \d\d?\b(?! [A-Za-z])")


def detect(claim: Claim) -> Iterator[Flag]:
    mention = claim.when
    if mention is None or not (golds := _readings(claim, mention)):
        return

    verbatim = rf"(?<!\w){re.escape(mention.text)}(?!\w)"
    if not mention.relative and any(re.search(verbatim, claim.source.turns[at].text) for at in claim.cited):
        return

    def fitting(dates: list[Dated]) -> list[Dated]:
        return [dated for dated in dates if any(agree(dated.period, gold) for gold in golds)]

    gold, days = golds[0], said(claim, claim.evidence)
    cited, around = stated(claim, claim.evidence), stated(claim, claim.source.around(claim.evidence, 3))
    on_point = [dated for dated in cited if dated.sentence == claim.focus]
    if (best := most_relevant(claim, on_point)) and not fitting(on_point):
        doubtful = fitting(cited) or _nearly(best, gold)
        yield _disagreement(claim, mention, best, 0.3 if doubtful else 0.8)
    elif support := fitting(around):
        if not fitting(days):
            yield from _too_precise(claim, mention, gold, min(support, key=lambda dated: dated.period.days))
    elif best := most_relevant(claim, cited):
        yield _disagreement(claim, mention, best, 0.2 if fitting(days) or _nearly(best, gold) else 0.7)
    elif fitting(days):
        yield from _told_afterwards(claim, gold)
    elif day := min(days, key=lambda day: day.period.gap(gold), default=None):
        on_topic = (dated for dated in around if claim.source.said(claim.asked, [dated.sentence.at]))
        score = 0.05 if _is_fair_guess(mention, gold, day.period) else 0.6
        yield _disagreement(claim, mention, most_relevant(claim, on_topic) or day, score)


def _readings(claim: Claim, mention: DateMention) -> list[Period]:
    """Every period that the gold may mean, its plain reading first."""
    gold = placed(claim, mention)
    if gold is None:
        return []
    others = [mention.other_reading, *map(parse_date, claim.item.golds[1:])]
    if side := _OPEN_ENDED.search(before(claim.item.gold, mention.start)):
        others.append(Period(date.min, gold.last) if side[1] else Period(gold.first, date.max))
    if (stretch := _STRETCH_OF.search(mention.text)) and mention.anchors and mention.anchors[0].period:
        others.append(parse_date(f"this {stretch[1]}", mention.anchors[0].period.first))
    return [gold, *filter(None, others)]


def _nearly(dated: Dated, gold: Period) -> bool:
    """A week or a month has loose ends in speech; a named day has none."""
    return dated.period.days > 2 and dated.period.gap(gold) <= min(dated.period.days, 30) // 2


def _is_fair_guess(mention: DateMention, gold: Period, day: Period) -> bool:
    """News with no date is often put in the days before its telling."""
    counted_from_it = any(anchor.period == day for anchor in mention.anchors)
    return counted_from_it or (gold.days > 1 and gold.gap(day) <= 14)


def _too_precise(claim: Claim, mention: DateMention, gold: Period, support: Dated) -> Iterator[Flag]:
    if 3 * gold.days <= support.period.days and not support.period.approximate:
        reason = (
            f"The gold says {quoted([mention.text])}, which is more precise than the evidence: {support}."
        )
        yield claim.flag("time", 0.15, reason, support.sentence)


def _told_afterwards(claim: Claim, gold: Period) -> Iterator[Flag]:
    if gold.days == 1 and claim.focus and (cue := _EARLIER.search(claim.focus.text)):
        reason = (
            f"The gold is the day of {label(claim.focus.turn)}, whose {quoted([cue[0]])} may mean earlier."
        )
        yield claim.flag("time", 0.2, reason)


def _disagreement(claim: Claim, mention: DateMention, dated: Dated, score: float) -> Flag:
    gold = claim.item.gold
    proposal = gold[: mention.start] + _in_style(mention, dated) + gold[mention.end :]
    reason = f"The gold says {quoted([mention.text])}, but {dated}."
    return claim.flag("time", score, reason, dated.sentence, proposal)


def _in_style(mention: DateMention, dated: Dated) -> str:
    """The evidence's date, as coarse as the gold's and in its order of day and month."""
    period, day = dated.period, dated.sentence.turn.said_on
    month_first = bool(_MONTH_FIRST.search(mention.text))
    if mention.period and mention.period.granularity in ("month", "year"):
        coarse = spell(Period(period.middle, period.middle, mention.period.granularity))
        if period.days <= mention.period.days + 3:
            return coarse
    if day and period.granularity == "week" and (period.last - day).days in range(-7, 7):
        side = "before" if period.last < day else "of"
        return f"the week {side} {spell(Period(day, day), month_first)}"
    return spell(period, month_first)
