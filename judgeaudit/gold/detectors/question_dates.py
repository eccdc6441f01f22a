"""Questions that give a date on which, by the evidence, it did not happen."""

import re
from collections.abc import Iterator

from judgeaudit.facts import DateMention, Period, find_dates
from judgeaudit.gold.claim import Claim
from judgeaudit.gold.timeline import Dated, agree, most_relevant, names_a_thing, placed, said, stated
from judgeaudit.gold.words import before, quoted
from judgeaudit.records import Flag

_OPEN_ENDED = re.compile(
    r"\b(?:(as of|by|before|until|till|prior to)|after|since|from) (?:the )?$", re.IGNORECASE
)
_WEEK = 7


def detect(claim: Claim) -> Iterator[Flag]:
    question = claim.item.question
    for mention in find_dates(question, claim.item.asked_on):
        asked = placed(claim, mention)
        days = said(claim, claim.evidence) if asked else []
        if not asked or not days or mention.relative or names_a_thing(question, mention):
            continue
        side = _OPEN_ENDED.search(before(question, mention.start))
        if side is None and not claim.when:
            yield from _on_the_date(claim, mention, asked, days)
        elif side and side[1]:
            yield from _not_yet(claim, mention, asked, days)


def _on_the_date(claim: Claim, mention: DateMention, asked: Period, days: list[Dated]) -> Iterator[Flag]:
    cited = stated(claim, claim.evidence)
    on_point = [dated for dated in cited if dated.sentence == claim.focus]
    around = [
        dated
        for dated in stated(claim, claim.source.around(claim.evidence, 4))
        if dated.sentence.turn.speaker in claim.people or not claim.people
    ]
    if any(agree(dated.period, asked) for dated in (cited if on_point else cited + around)):
        return
    event = most_relevant(claim, (dated for dated in on_point or cited if not dated.is_start))
    if any(agree(day.period, asked) for day in days):  # the question has the day of the telling
        on_topic = (dated for dated in around if claim.source.held(claim.asked, dated.sentence.text))
        event = event or most_relevant(claim, on_topic)
        if event and event.words.lower() not in claim.item.question.lower():
            yield _flag(claim, mention, event, 0.03 if claim.reported else 0.25 if on_point else 0.15)
        return
    nearest = min(cited + days, key=lambda dated: dated.period.gap(asked))
    # A trip or a mood lasts, and a week has loose ends, so a near miss is less surely wrong.
    score = 0.7 if nearest.period.gap(asked) > _WEEK else 0.5 if asked.days == 1 else 0.2
    is_possible = any(agree(dated.period, asked) for dated in around) or _is_between(asked, days)
    yield _flag(claim, mention, event or nearest, score / 3 if is_possible else score)


def _is_between(asked: Period, days: list[Dated]) -> bool:
    return any(day.period.last < asked.first for day in days) and any(
        asked.last < day.period.first for day in days
    )


def _not_yet(claim: Claim, mention: DateMention, asked: Period, days: list[Dated]) -> Iterator[Flag]:
    """The question stops at a date, and all of its evidence comes later."""
    earliest = min(stated(claim, claim.evidence) + days, key=lambda dated: dated.period.first)
    if (late := (earliest.period.first - asked.last).days) > 0:
        yield _flag(claim, mention, earliest, 0.4 if late > _WEEK else 0.15)


def _flag(claim: Claim, mention: DateMention, dated: Dated, score: float) -> Flag:
    return claim.flag(
        "time", score, f"The question says {quoted([mention.text])}, but {dated}.", dated.sentence
    )
