"""Golds whose date disagrees with when the evidence says it happened."""

import re
from collections.abc import Iterator
from datetime import date

from judgeaudit.facts import DateMention, Period, parse_date
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.source import label
from judgeaudit.gold.timeline import Dated, agree, most_relevant, placed, said, spell, stated
from judgeaudit.gold.words import before, quoted
from judgeaudit.records import Flag

_OPEN_ENDED = re.compile(r"\b(?:(before|by|until|prior to)|after) (?:the )?$", re.IGNORECASE)
_STRETCH_OF = re.compile(r"\b(week|weekend) of\b", re.IGNORECASE)
_EARLIER = re.compile(r"\b(?:already|recently|a while (?:ago|back)|since we)\b", re.IGNORECASE)
_MONTH_FIRST = re.compile(r"[A-Za-z] \d\d?\b(?! [A-Za-z])")


def detect(entry: KeyEntry) -> Iterator[Flag]:
    mention = entry.when
    if mention is None or not (golds := _readings(entry, mention)):
        return

    verbatim = rf"(?<!\w){re.escape(mention.text)}(?!\w)"
    if not mention.relative and any(re.search(verbatim, entry.source.turns[at].text) for at in entry.cited):
        return

    def fitting(dates: list[Dated]) -> list[Dated]:
        return [dated for dated in dates if any(agree(dated.period, gold) for gold in golds)]

    gold, days = golds[0], said(entry, entry.evidence)
    cited, around = stated(entry, entry.evidence), stated(entry, entry.source.around(entry.evidence, 3))
    on_point = [dated for dated in cited if dated.sentence == entry.focus]
    if (best := most_relevant(entry, on_point)) and not fitting(on_point):
        doubtful = fitting(cited) or _nearly(best, gold)
        yield _disagreement(entry, mention, best, 0.3 if doubtful else 0.8)
    elif support := fitting(around):
        if not fitting(days):
            yield from _too_precise(entry, mention, gold, min(support, key=lambda dated: dated.period.days))
    elif best := most_relevant(entry, cited):
        yield _disagreement(entry, mention, best, 0.2 if fitting(days) or _nearly(best, gold) else 0.7)
    elif fitting(days):
        yield from _told_afterwards(entry, gold)
    elif day := min(days, key=lambda day: day.period.gap(gold), default=None):
        on_topic = (dated for dated in around if entry.source.said(entry.asked, [dated.sentence.at]))
        score = 0.05 if _is_fair_guess(mention, gold, day.period) else 0.6
        yield _disagreement(entry, mention, most_relevant(entry, on_topic) or day, score)


def _readings(entry: KeyEntry, mention: DateMention) -> list[Period]:
    """Every period that the gold may mean, its plain reading first."""
    gold = placed(entry, mention)
    if gold is None:
        return []
    others = [mention.other_reading, *map(parse_date, entry.item.golds[1:])]
    if side := _OPEN_ENDED.search(before(entry.item.gold, mention.start)):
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


def _too_precise(entry: KeyEntry, mention: DateMention, gold: Period, support: Dated) -> Iterator[Flag]:
    if 3 * gold.days <= support.period.days and not support.period.approximate:
        reason = (
            f"The gold says {quoted([mention.text])}, which is more precise than the evidence: {support}."
        )
        yield entry.flag("time", 0.15, reason, support.sentence)


def _told_afterwards(entry: KeyEntry, gold: Period) -> Iterator[Flag]:
    if gold.days == 1 and entry.focus and (cue := _EARLIER.search(entry.focus.text)):
        reason = (
            f"The gold is the day of {label(entry.focus.turn)}, whose {quoted([cue[0]])} may mean earlier."
        )
        yield entry.flag("time", 0.2, reason)


def _disagreement(entry: KeyEntry, mention: DateMention, dated: Dated, score: float) -> Flag:
    proposal = entry.mended(mention, _in_style(mention, dated)) if score >= 0.5 else ""
    reason = f"The gold says {quoted([mention.text])}, but {dated}."
    return entry.flag("time", score, reason, dated.sentence, proposal)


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
