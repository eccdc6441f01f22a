import json
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgeaudit.facts import MONTHS, WEEKDAYS, Period, find_dates, parse_date
from tests.real_data import real

A_WEDNESDAY = date(2019, 9, 18)
DAYS = st.dates(date(1100, 1, 1), date(2049, 12, 31))


def ends(text, said_on=None):
    period = parse_date(text, said_on)
    return period and f"{period.first} {period.last}"


def expand(expected):
    return expected if " " in expected else f"{expected} {expected}"


def test_the_shared_cases():
    for line in real("cases/dates.jsonl").read_text().splitlines():
        case = json.loads(line)
        said_on = case["said_on"] and date.fromisoformat(case["said_on"])
        assert ends(case["text"], said_on) == (case["first"] and f"{case['first']} {case['last']}"), case


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the twenty-first of April, 2015", "2015-04-21"),
        ("Tuesday, Sept. 4th 2018", "2018-09-04"),
        ("9Febuary, 2018", "2018-02-09"),
        ("14-Jul-1789", "1789-07-14"),
        ("2018-09-04T10:30:00Z", "2018-09-04"),
        ("2018/09/04 (Tue)", "2018-09-04"),
        ("25/12/2018", "2018-12-25"),
        ("4.9.2018", "2018-09-04"),
        ("9/4/18", "2018-09-04"),
        ("2018年9月4日", "2018-09-04"),
        ("4 de septiembre de 2018", "2018-09-04"),
        ("25 December 800", "0800-12-25"),
        ("AD 79", "0079-01-01 0079-12-31"),
        ("09/2018", "2018-09-01 2018-09-30"),
        ("Q3 2018", "2018-07-01 2018-09-30"),
        ("the 2008–09 season", "2008-01-01 2009-12-31"),
        ("from 1914 to 1918", "1914-01-01 1918-12-31"),
        ("the '60s", "1960-01-01 1969-12-31"),
        ("the late 1960s", "1967-01-01 1969-12-31"),
        ("the nineteenth century", "1800-01-01 1899-12-31"),
        ("autumn of 2018", "2018-09-01 2018-11-30"),
        ("winter 2018-19", "2018-12-01 2019-02-28"),
        ("early 2018", "2018-01-01 2018-04-30"),
        ("mid-June 2018", "2018-06-11 2018-06-20"),
        ("the second half of 2018", "2018-07-01 2018-12-31"),
        ("the last week of February 2016", "2016-02-23 2016-02-29"),
        ("the first weekend of July 2018", "2018-07-07 2018-07-08"),
        ("the last Monday in May 2018", "2018-05-28"),
        ("3 to 9 May 2018", "2018-05-03 2018-05-09"),
        ("between May 3 and 9, 2018", "2018-05-03 2018-05-09"),
        ("28 December - 3 January 2019", "2018-12-28 2019-01-03"),
        ("January to May 2014", "2014-01-01 2014-05-31"),
        ("the week before 12 May 2018", "2018-05-05 2018-05-11"),
        ("the Saturday before 12 May 2018", "2018-05-05"),
        ("the day after 28 February 2016", "2016-02-29"),
        ("two weekends before 14 May 2018", "2018-05-05 2018-05-06"),
        ("the weekend of Friday 11 May 2018", "2018-05-11 2018-05-13"),
        ("a few days before 12 May 2018", "2018-05-07 2018-05-10"),
        ("three years after 1990", "1993-01-01 1993-12-31"),
    ],
)
def test_a_date_with_a_year_is_its_whole_period(text, expected):
    assert ends(text) == expand(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the day before yesterday", "2019-09-16"),
        ("last night", "2019-09-17"),
        ("the other day", "2019-09-11 2019-09-17"),
        ("last Wednesday", "2019-09-11"),
        ("next Tues", "2019-09-24"),
        ("We met on Friday.", "2019-09-13"),
        ("We'll meet on Friday.", "2019-09-20"),
        ("Tuesday last week", "2019-09-10"),
        ("last week", "2019-09-09 2019-09-15"),
        ("this past weekend", "2019-09-14 2019-09-15"),
        ("I'm going this weekend", "2019-09-21 2019-09-22"),
        ("I went this weekend", "2019-09-14 2019-09-15"),
        ("last summer", "2019-06-01 2019-08-31"),
        ("last September", "2018-09-01 2018-09-30"),
        ("next March", "2020-03-01 2020-03-31"),
        ("in April last year", "2018-04-01 2018-04-30"),
        ("the end of next month", "2019-10-21 2019-10-31"),
        ("I got her last year", "2018-01-01 2018-12-31"),
        ("three days ago", "2019-09-15"),
        ("a couple of weeks ago", "2019-08-25 2019-09-07"),
        ("ten months ago", "2018-11-01 2018-11-30"),
        ("a decade ago", "2009-01-01 2009-12-31"),
        ("I'll go in two days", "2019-09-20"),
        ("It came on the 25th.", "2019-08-25"),
        ("3 October", "2019-10-03"),
        ("It was on 3 October.", "2018-10-03"),
        ("29 February", "2020-02-29"),
    ],
)
def test_other_dates_need_the_day_they_were_said(text, expected):
    assert ends(text, A_WEDNESDAY) == expand(expected)
    assert [mention.period for mention in find_dates(text)] == [None]


@pytest.mark.parametrize(
    "text",
    [
        "1500 metres",
        "2000 people",
        "$1999",
        "1,984",
        "3.1415",
        "version 1.2.10",
        "a 3/4 majority",
        "these 2 may differ",
        "April Smith",
        "they march on",
        "every Friday",
        "the last week of the trip",
        "She finished in two weeks.",
        "her 18th birthday",
        "in his 60s",
        "Odyssey 2061",
        "8 days, including the last day",
    ],
)
def test_look_alikes_are_not_dates(text):
    assert find_dates(text, A_WEDNESDAY) == ()


def test_a_mention_keeps_what_the_text_states():
    (mention,) = find_dates("It was the Friday before 12 May 2018, I think.")
    assert (mention.text, mention.relative) == ("the Friday before 12 May 2018", False)
    assert [(anchor.text, anchor.day) for anchor in mention.anchors] == [("12 May 2018", 12)]


def test_a_date_before_the_calendar_is_found_but_not_placed():
    assert [(mention.year, mention.period) for mention in find_dates("44 BC")] == [(-44, None)]


def test_an_ambiguous_date_keeps_both_readings():
    (mention,) = find_dates("5/7/2018")
    assert (mention.period.first, mention.other_reading.first) == (date(2018, 5, 7), date(2018, 7, 5))


def test_a_day_after_a_slash_belongs_to_its_month():
    assert [mention.text for mention in find_dates("3 May 1917/4 June 1918")] == ["3 May 1917", "4 June 1918"]


def test_dates_joined_by_and_stay_apart():
    assert [mention.text for mention in find_dates("2016 and 2018")] == ["2016", "2018"]


@given(DAYS)
def test_every_spelling_of_a_day_reads_back(day):
    month = MONTHS[day.month - 1]
    for text in (f"{day.day} {month} {day.year}", f"{month[:3]} {day.day}, {day.year}", day.isoformat()):
        assert parse_date(f"It was on {text}.") == Period(day, day)


@given(DAYS, st.sampled_from(WEEKDAYS))
def test_last_weekday_is_that_weekday_in_the_week_before(said_on, weekday):
    day = parse_date(f"last {weekday}", said_on).first
    assert WEEKDAYS[day.weekday()] == weekday
    assert 1 <= (said_on - day).days <= 7


@given(DAYS, st.integers(0, 400), st.integers(0, 400))
def test_the_gap_counts_days_between_the_nearer_ends(first, length, distance):
    early = Period(first, first + timedelta(length))
    late = Period(early.last + timedelta(distance), early.last + timedelta(distance + 3))
    assert early.gap(late) == late.gap(early) == distance
    assert early.overlaps(late) == (distance == 0)
    assert not early.contains(late)


@pytest.mark.parametrize(
    ("text", "language", "first", "days"),
    [
        ("Er kam am 8. Februar 2007 an", "de", date(2007, 2, 8), 1),
        ("seit Mai 2013", "de", date(2013, 5, 1), 31),
        ("im Jahr 1870 als Gast", "de", date(1870, 1, 1), 365),
        ("于1705 年 5 月 12 日建成", "zh", date(1705, 5, 12), 1),
    ],
)
def test_dates_inside_other_languages(text, language, first, days):
    [found] = find_dates(text, None, language)
    assert (found.period.first, found.period.days) == (first, days)
