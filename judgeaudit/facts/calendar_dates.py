"""Dates that name their place in the calendar: "7 March 2021", "summer 2019", "the 1920s"."""

import re
from dataclasses import replace
from datetime import date
from functools import lru_cache, partial

from rapidfuzz.distance import OSA

from judgeaudit.facts import periods
from judgeaudit.facts.date_forms import (
    FULL_MONTH,
    MONTH_NUMBERS,
    SEASON,
    WEEKDAY,
    Context,
    DateMention,
    cued,
    nearest,
    tense,
)
from judgeaudit.facts.numerals import ORDINAL, ORDINAL_WORD, SCALES, read_number
from judgeaudit.facts.periods import Period
from judgeaudit.facts.units import UNITS
from judgeaudit.facts.words import CACHE_SIZE, STOPWORDS, any_of, word_set

_A_LEAP_YEAR = 2000
_START = r"(?<![\w$€£¥₹#])(?<!\d[.,:/])"
_END = r"(?![\w%]|[.,:]\d)"
_NTH = rf"(?:\d\d?(?:st|nd|rd|th)?(?!\d)|{ORDINAL_WORD})"
_DAYS = rf"(?P<day>{_NTH})(?:(?P<link> ?- ?| (?:to|and|through|until|&) )(?:the )?(?P<last_day>{_NTH}))?"
_MONTH = rf"(?P<month>{any_of(MONTH_NUMBERS)})(?![a-z])"
_MONTH_OR_TYPO = r"(?P<month>[adfjmnos][a-z]{2,9})(?![a-z])"
_YEAR = r"(?P<year>[12]\d{3})"
_EARLY_YEAR = r"(?<= )[1-9]\d\d(?= ?(?:$|[.,;)]|ad\b|ce\b))"
_THEN_YEAR = rf"(?: ?[,.] ?| of | |-)?(?P<year>[12]\d{{3}}|{_EARLY_YEAR}|'\d\d){_END}"
_ANY_YEAR = r"(?P<year>[12]\d{3}|\d\d)"
_NOT_HOUR = r"(?! ?[ap]\.?m\b)"
_ON_WEEKDAY = rf"(?:{WEEKDAY}\.?,? (?:the )?)?"
_BC = r"b\.?c\.?(?:e\b\.?)?(?!\w)"
_AD = r"(?:a\.?d|c\.?e)\b"
_BEFORE_MONTH = re.compile(
    r"\b(?:in|of|since|until|till|by|during|from|to|and|between|through"
    r"|early|late|mid|before|after|around)[- ]$"
)
_BEFORE_YEAR = re.compile(r"\b(?:in|since|until|the|year|during|by) $")
_NEXT_WORD = re.compile(r"[- ]([a-z]+)")
_COUNTER = re.compile(r" ?[万亿个人名次米元吨家]")
_NOT_PLURALS = STOPWORDS | word_set(
    "onwards afterwards across versus perhaps als aus bis das des dans los las"
)
_HOLIDAYS = {
    "new year's day": (1, 1),
    "valentine's day": (2, 14),
    "halloween": (10, 31),
    "christmas eve": (12, 24),
    "christmas day": (12, 25),
    "christmas": (12, 25),
    "new year's eve": (12, 31),
}
_ALSO_NAMES = ("march", "april", "may", "june", "august")


@lru_cache(CACHE_SIZE)
def _month_number(word: str) -> int | None:
    """Forgives one slip of the keyboard in a long name."""
    close = (n for name, n in MONTH_NUMBERS.items() if len(name) > 5 and OSA.distance(word, name) == 1)
    return MONTH_NUMBERS.get(word) or next(close, None)


def _full_year(written: str) -> int:
    """Two digits mean 1950 to 2049, whatever today's date."""
    digits = written.lstrip("'")
    return int(digits) if len(digits) > 2 else 1950 + (int(digits) - 50) % 100


def _mention(
    match: re.Match[str], context: Context, period: Period | None, *stated: int | None
) -> DateMention:
    start, end = match.span()
    year, month, day = (*stated, None, None, None)[:3]
    return DateMention(start, end, context.text[start:end], period, False, year, month, day)


def _days_in(year: int, month: int, day: int | None, last_day: int | None = None) -> Period:
    if day is None:
        return periods.months(year, month)
    if last_day is None:
        return Period(date(year, month, day), date(year, month, day))
    if last_day <= day:
        raise ValueError("the days run backwards")
    return Period(date(year, month, day), date(year, month, last_day), "days")


def _named_month(match: re.Match[str], context: Context) -> DateMention:
    parts = match.groupdict()
    month = _month_number(parts["month"])
    if month is None:
        raise ValueError("not a month")
    day, last_day = (int(read_number(parts[key])) if parts.get(key) else None for key in ("day", "last_day"))
    is_between = match.string.endswith(("between ", "between the "), 0, match.start())
    if day and parts.get("link") in (" and ", " & ") and last_day != day + 1 and not is_between:
        raise ValueError("two separate days")
    in_year = partial(_days_in, month=month, day=day, last_day=last_day)
    if parts.get("year"):
        year = _full_year(parts["year"])
        return _mention(match, context, in_year(year), year, month, day)
    _require_month_without_year(match, context)
    in_year(_A_LEAP_YEAR)
    period = nearest(in_year, context.said_on, tense(match)) if context.said_on else None
    return _mention(match, context, period, None, month, day)


def _require_month_without_year(match: re.Match[str], context: Context) -> None:
    """Tells the months from "she may", "2 march on" and "April Smith"."""
    start, end = match.span("month")
    if match["month"] not in (*_ALSO_NAMES, "mar") or context.text.strip(" .") == context.text[start:end]:
        return
    is_verb = match["month"] in ("may", "march", "mar") and context.text[start].islower()
    led_in = _BEFORE_MONTH.search(match.string, max(0, start - 9), start)
    if match.groupdict().get("day"):
        if is_verb and end == match.end() and _NEXT_WORD.match(match.string, end) and " of " not in match[0]:
            raise ValueError("a verb")
    elif (
        not led_in
        or (is_verb and led_in[0] != "in ")
        or re.match(r"['’]s| [A-Z][a-z]", context.text[end : end + 3])
    ):
        raise ValueError("a verb or a name")


def _year_first(match: re.Match[str], context: Context) -> DateMention:
    year, month = int(match["year"]), int(match["month"])
    day = int(match["day"]) if match.groupdict().get("day") else None
    if not 1 <= month <= 12 or (day is None and "-" in match[0] and month == (year + 1) % 100):
        raise ValueError("not a month; 2008-09 is two years")
    return _mention(match, context, _days_in(year, month, day), year, month, day)


def _year_last(match: re.Match[str], context: Context) -> DateMention:
    """Slashes put the month first and dots the day, unless only the other order is a date."""
    year, month, day = _full_year(match["year"]), int(match["one"]), int(match["two"])
    if match["mark"] != "/" and len(match["year"]) == 2:
        raise ValueError("a version or a score")
    if month > 12 or (match["mark"] == "." and day <= 12):
        month, day = day, month
    mention = _mention(match, context, _days_in(year, month, day), year, month, day)
    return replace(mention, other_reading=_days_in(year, day, month)) if month != day <= 12 else mention


def _year(match: re.Match[str], context: Context) -> DateMention:
    following = _NEXT_WORD.match(match.string, match.end())
    word = following[1] if following and context.text[following.start(1)].islower() else ""
    counts = (
        word in UNITS or word in SCALES or word == "people" or _COUNTER.match(match.string, match.end("year"))
    )
    counts = counts or (word.endswith("s") and word not in _NOT_PLURALS)
    is_far_off = int(match["year"]) >= 2050 and "年" not in match[0] and match[0] != match.string.strip(" .")
    is_code = re.search(r"[A-Z]{2}-$", context.text[max(0, match.start() - 3) : match.start()])
    if (counts or is_far_off or is_code) and not _BEFORE_YEAR.search(
        match.string, max(0, match.start() - 8), match.start()
    ):
        raise ValueError("a count, or part of a name")
    return _mention(match, context, periods.years(int(match["year"])), int(match["year"]))


def _two_years(match: re.Match[str], context: Context) -> DateMention:
    year = int(match["year"])
    count = (int(match["last"]) - year) % 100 + 1
    if not 1 < count <= 30:
        raise ValueError("not a run of years")
    return _mention(match, context, periods.years(year, count, "years"), year)


def _era_year(match: re.Match[str], context: Context) -> DateMention:
    year = int(match["year"])
    if match.groupdict().get("bc"):
        return _mention(match, context, None, -year)
    return _mention(match, context, periods.years(year), year)


def _season(match: re.Match[str], context: Context) -> DateMention:
    year = int(match["year"])
    runs_on = match["season"] == "winter" and match["last"]
    return _mention(match, context, periods.season(year + bool(runs_on), match["season"]), year)


def _holiday(match: re.Match[str], context: Context) -> DateMention:
    year, (month, day) = int(match["year"]), _HOLIDAYS[match["holiday"]]
    return _mention(match, context, _days_in(year, month, day), year, month, day)


def _quarter(match: re.Match[str], context: Context) -> DateMention:
    year = int(match["year"])
    return _mention(match, context, periods.months(year, 3 * int(match["quarter"]) - 2, 3, "months"), year)


def _decade(match: re.Match[str], context: Context) -> DateMention:
    year = int(match["year"])
    year += 1900 if year < 100 else 0
    if year % 100 == 0 and year < 2000:
        return _mention(match, context, periods.years(year, 100, "century"), year)
    return _mention(match, context, periods.years(year, 10, "decade"), year)


def _century(match: re.Match[str], context: Context) -> DateMention:
    year = 100 * int(read_number(match["nth"]) - 1)
    if match["bc"]:
        return _mention(match, context, None, -year - 100)
    return _mention(match, context, periods.years(year or 1, 100 if year else 99, "century"))


CALENDAR_FORMS = (
    cued(
        rf"{any_of(MONTH_NUMBERS)}(?![a-z])",
        (rf"{_START}{_ON_WEEKDAY}{_DAYS}(?: of |[.']? |-)?{_MONTH}(?:{_THEN_YEAR})?", _named_month),
        (rf"\b{_ON_WEEKDAY}{_MONTH}\.? ?(?:the )?{_DAYS}(?:{_THEN_YEAR}|{_END}{_NOT_HOUR})", _named_month),
        (rf"\b{_MONTH}\.? ?(?P<day>{_NTH}){_END}{_NOT_HOUR}", _named_month),
        (rf"(?<![a-z]){_MONTH}(?: ?[,.] ?| of | |-)?(?P<year>[12]\d{{3}}|'\d\d){_END}", _named_month),
        (rf"(?=\d){_START}{_YEAR},? {_MONTH} (?P<day>\d\d?){_END}(?!,? \d{{4}})", _named_month),
        (rf"\b(?P<month>{FULL_MONTH})\b", _named_month),
    ),
    cued(
        r"\d\d\d\d",
        (rf"(?=\d){_START}(?P<day>{_NTH}) ?{_MONTH_OR_TYPO},? ?{_YEAR}{_END}", _named_month),
        (rf"\b{_MONTH_OR_TYPO}(?: (?P<day>\d\d?)(?:st|nd|rd|th)?)?,? {_YEAR}{_END}", _named_month),
        (rf"(?=\d)(?<![\w$€£¥₹#])(?<!\d[.,:])(?P<year>1\d{{3}}|20\d\d){_END}(?: ?年)?", _year),
    ),
    cued(
        r"\d[-/.]\d",
        (rf"{_START}{_YEAR}([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)(?:t[\d:.]{{5,15}}z?)?(?!\d)", _year_first),
        (rf"{_START}{_YEAR}[-/](?P<month>\d\d){_END}(?![-/]\d)", _year_first),
        (rf"{_START}(?P<month>\d\d?)/{_YEAR}{_END}", _year_first),
        (rf"{_START}{_YEAR}[-/](?P<last>\d\d){_END}(?![-/]\d)", _two_years),
        (rf"{_START}(?P<one>\d\d?)(?P<mark>[-/.])(?P<two>\d\d?)(?P=mark){_ANY_YEAR}{_END}", _year_last),
    ),
    cued(
        rf"{SEASON}|christmas|year's|valentine|halloween|q[1-4]",
        (rf"\b(?P<season>{SEASON})(?:,| of| in)? {_YEAR}(?P<last>[-/](?:\d\d){{1,2}})?{_END}", _season),
        (rf"\b(?P<holiday>{any_of(_HOLIDAYS)})(?:,| of)? {_YEAR}{_END}", _holiday),
        (rf"\bq(?P<quarter>[1-4])(?:,| of)? {_YEAR}{_END}", _quarter),
    ),
    cued("年", (rf"{_YEAR} ?年 ?(?P<month>\d\d?) ?月(?: ?(?P<day>\d\d?) ?[日号])?", _year_first)),
    cued(
        r"\d ?[abc]\.?[cde]|d\.? \d",
        (rf"{_START}(?P<year>\d{{1,4}}) ?(?:(?P<bc>{_BC})|{_AD})", _era_year),
        (rf"\ba\.?d\.? (?P<year>\d{{1,4}}){_END}", _era_year),
    ),
    cued(
        r"0'?s",
        (rf"{_START}(?P<year>[12]\d\d0)'?s\b", _decade),
        (r"(?:(?<=the )|(?<=early )|(?<=late )|(?<=mid[- ])|(?<!\w)')(?P<year>[2-9]0)'?s\b", _decade),
    ),
    cued("century", (rf"\b(?P<nth>{ORDINAL})[- ]century(?: (?P<bc>{_BC})| {_AD})?", _century)),
)
