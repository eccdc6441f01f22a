"""Questions that give a date on which, by the evidence, it did not happen."""

import re
from collections.abc import Iterator

from judgeaudit.facts import DateMention, Period, find_dates
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.timeline import Dated, agree, most_relevant, names_a_thing, placed, said, spell, stated
from judgeaudit.gold.words import before, quoted
from judgeaudit.records import Flag

_OPEN_ENDED = re.compile(
    r"\b(?:(as of|by|before|until|till|prior to)|after|since|from) (?:the )?$", re.IGNORECASE
)
_WEEK = 7


def detect(entry: KeyEntry) -> Iterator[Flag]:
    question = entry.item.question
    for mention in find_dates(question, entry.item.asked_on):
        asked = placed(entry, mention)
        days = said(entry, entry.evidence) if asked else []
        if not asked or not days or names_a_thing(question, mention):
            continue
        side = _OPEN_ENDED.search(before(question, mention.start))
        if mention.relative:
            yield from _counted_back(entry, mention, asked)
        elif side is None and not entry.when:
            yield from _on_the_date(entry, mention, asked, days)
        elif side and side[1]:
            yield from _not_yet(entry, mention, asked, days)


def _counted_back(entry: KeyEntry, mention: DateMention, asked: Period) -> Iterator[Flag]:
    """The question's "last Friday" counts from its own day, and the evidence's from another."""
    cited = stated(entry, entry.evidence)
    event = most_relevant(entry, (dated for dated in cited if not dated.is_start))
    if event and not mention.anchors and all(dated.period.gap(asked) > asked.days // 2 for dated in cited):
        reason = f"The question's {quoted([mention.text])} is {spell(asked)}, but {event}."
        yield entry.flag("time", 0.5 if asked.days == 1 else 0.3, reason, event.sentence)


def _on_the_date(entry: KeyEntry, mention: DateMention, asked: Period, days: list[Dated]) -> Iterator[Flag]:
    cited = stated(entry, entry.evidence)
    on_point = [dated for dated in cited if dated.sentence == entry.focus]
    around = [
        dated
        for dated in stated(entry, entry.source.around(entry.evidence, 4))
        if dated.sentence.turn.speaker in entry.people or not entry.people
    ]
    if any(agree(dated.period, asked) for dated in (cited if on_point else cited + around)):
        return
    event = most_relevant(entry, (dated for dated in on_point or cited if not dated.is_start))
    if any(agree(day.period, asked) for day in days):  # the question has the day of the telling
        on_topic = (dated for dated in around if entry.source.held(entry.asked, dated.sentence.text))
        event = event or most_relevant(entry, on_topic)
        if event and event.words.lower() not in entry.item.question.lower():
            yield _flag(
                entry, mention, event, 0.03 if entry.question.reported else 0.25 if on_point else 0.15
            )
        return
    nearest = min(cited + days, key=lambda dated: dated.period.gap(asked))
    # A trip or a mood lasts, and a week has loose ends, so a near miss is less surely wrong.
    score = 0.7 if nearest.period.gap(asked) > _WEEK else 0.5 if asked.days == 1 else 0.2
    is_possible = any(agree(dated.period, asked) for dated in around) or _is_between(asked, days)
    yield _flag(entry, mention, event or nearest, score / 3 if is_possible else score)


def _is_between(asked: Period, days: list[Dated]) -> bool:
    return any(day.period.last < asked.first for day in days) and any(
        asked.last < day.period.first for day in days
    )


def _not_yet(entry: KeyEntry, mention: DateMention, asked: Period, days: list[Dated]) -> Iterator[Flag]:
    """The question stops at a date, and all of its evidence comes later."""
    earliest = min(stated(entry, entry.evidence) + days, key=lambda dated: dated.period.first)
    if (late := (earliest.period.first - asked.last).days) > 0:
        yield _flag(entry, mention, earliest, 0.4 if late > _WEEK else 0.15)


def _flag(entry: KeyEntry, mention: DateMention, dated: Dated, score: float) -> Flag:
    return entry.flag(
        "time", score, f"The question says {quoted([mention.text])}, but {dated}.", dated.sentence
    )
