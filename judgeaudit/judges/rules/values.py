"""Puts a gold's dates and a candidate's on one calendar, for both rule judges."""

from __future__ import annotations

from datetime import date

from judgeaudit.facts import DateMention, Period, parse_date

_ANY_DAY = date(2001, 7, 4)
"""Stands in for the day of asking where two dates need one only to be compared with each other."""


def periods(gold: DateMention, said: DateMention, asked_on: date | None) -> tuple[Period, Period] | None:
    """The two periods, or None where they cannot be compared. A date with no year borrows the other's."""
    if gold.period and said.period:
        return gold.period, said.period
    if gold.relative != said.relative and asked_on is None:
        return None
    today = asked_on or _ANY_DAY
    expected = gold.period or parse_date(
        gold.text, said.period.middle if said.period and not gold.relative else today
    )
    if expected is None:
        return None
    given = said.period or parse_date(said.text, today if said.relative else expected.middle)
    return (expected, given) if given else None
