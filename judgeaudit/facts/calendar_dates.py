"""Dates that name their place in the calendar: "7 March 2021", "summer 2019", "the 1920s"."""

import re
from dataclasses import replace
from functools import partial

from judgeaudit.facts import periods
from judgeaudit.facts.date_forms import Context, DateMention, form, tense
from judgeaudit.facts.months import MONTH_NUMBERS, MONTHS, month_number
from judgeaudit.facts.numerals import ORDINAL, ORDINAL_WORD, SCALES, read_number
from judgeaudit.facts.units import UNITS
from judgeaudit.facts.words import STOPWORDS, any_of, word_set

_A_LEAP_YEAR = 2000
_APART = r"(?<![\w$€£¥₹#])(?<!\d[.,:])"  # from any word or number before it
_START = rf"{_APART}(?<!\d/)"
_END = r"(?![\w%]|[.,:]\d)"
_NTH = rf"(?:\d\d?(?:st|nd|rd|th)?(?!\d)|{ORDINAL_WORD})"
_DAYS = rf"(?P<day>{_NTH})(?:(?P<link> ?- ?| (?:to|and|through|until|&) )(?:the )?(?P<last_day>{_NTH}))?"
_MONTH = rf"(?P<month>{any_of(MONTH_NUMBERS)})(?![a-z])"
_ANY_WORD = r"(?P<month>(?u:[^\W\d_]{3,12}))"
_YEAR = r"(?P<year>[12]\d{3})"
_EARLY_YEAR = r"(?<= )[1-9]\d\d(?= ?(?:$|[.,;)]|ad\b|ce\b))"
_THEN_YEAR = rf"(?: ?[,.] ?| of | |-)?(?P<year>[12]\d{{3}}|{_EARLY_YEAR}|'\d\d){_END}"
_NOT_HOUR = r"(?! ?[ap]\.?m\b)"
_ON_WEEKDAY = rf"(?:{any_of(periods.WEEKDAY_NUMBERS)}\.?,? (?:the )?)?"
_SEASON = any_of(periods.SEASON_STARTS)
_ERA = r"(?:(?P<bc>b\.?c\.?(?:e\b\.?)?(?!\w))|(?:a\.?d|c\.?e)\b)"
_ALSO_WORDS = ("mar", "march", "april", "may", "june", "august")
_BEFORE_MONTH = re.compile(
    r"\b(?:in|of|since|until|till|by|during|from|to|and|between|through"
    r"|early|late|mid|before|after|around)[- ]$"
)
_BEFORE_YEAR = re.compile(r"\b(?:in|since|until|the|year|during|by) $")
_NEXT_WORD = re.compile(r"[- ]([a-z]+)")
_COUNTER = re.compile(r" ?[万亿个人名次米元吨家]")
_COUNTED = {*UNITS, *SCALES, "people"}
_NOT_PLURALS = STOPWORDS | word_set(
    "onwards afterwards across versus perhaps als aus bis das des dans los las"
)


@form(
    rf"(?<![a-z]){any_of(MONTH_NUMBERS)}(?![a-z])",
    rf"{_START}{_ON_WEEKDAY}{_DAYS}(?: of |[.']? |-)?{_MONTH}(?:{_THEN_YEAR})?",
    rf"\b{_ON_WEEKDAY}{_MONTH}\.? ?(?:the )?{_DAYS}(?:{_THEN_YEAR}|{_END}{_NOT_HOUR})",
    rf"\b{_MONTH}\.? ?(?P<day>{_NTH}){_END}{_NOT_HOUR}",
    rf"(?<![a-z]){_MONTH}(?: ?[,.] ?| of | |-)?(?P<year>[12]\d{{3}}|'\d\d){_END}",
    rf"(?=\d){_START}{_YEAR},? {_MONTH} (?P<day>\d\d?){_END}(?!,? \d{{4}})",
    rf"\b(?P<month>{any_of(map(str.lower, MONTHS))})\b",
)
def _named_month(match: re.Match[str], context: Context) -> DateMention:
    parts = match.groupdict()
    month = month_number(parts["month"].lower(), context.language)
    if month is None:
        raise ValueError("not a month")
    day, last_day = (int(read_number(parts[key])) if parts.get(key) else None for key in ("day", "last_day"))
    is_between = match.string.endswith(("between ", "between the "), 0, match.start())
    if day and parts.get("link") in (" and ", " & ") and last_day != day + 1 and not is_between:
        raise ValueError("two separate days")
    in_year = partial(periods.in_month, month=month, day=day, last_day=last_day)
    if parts.get("year"):
        year = _full_year(parts["year"])
        return context.mention(match, in_year(year), year, month, day)
    if parts["month"] in _ALSO_WORDS and _is_verb_or_name(match, context.text):
        raise ValueError("not a month")
    in_year(_A_LEAP_YEAR)  # raises where no year has such a day
    period = periods.nearest(in_year, context.said_on, tense(match)) if context.said_on else None
    return context.mention(match, period, None, month, day)


@form(
    r"\d\d\d\d",
    rf"{_APART}(?:(?P<day>\d\d?)(?:\.|er|º|st|nd|rd|th)? ?(?:de )?)?{_ANY_WORD}[.,]? (?:de )?{_YEAR}{_END}",
    rf"\b{_ANY_WORD} (?P<day>\d\d?)(?:st|nd|rd|th)?,? {_YEAR}{_END}",
)
def _foreign_or_mistyped_month(match: re.Match[str], context: Context) -> DateMention:
    """A full date on its own says nothing of its language, so any is tried."""
    is_alone = context.language == "en" and match["day"] and match[0] == match.string.strip(" .")
    if is_alone and not month_number(match["month"], "en"):
        context = context._replace(language="")
    return _named_month.read(match, context)


def _full_year(written: str) -> int:
    """Two digits mean 1950 to 2049, whatever today's date."""
    digits = written.lstrip("'")
    return int(digits) if len(digits) > 2 else 1950 + (int(digits) - 50) % 100


def _is_verb_or_name(match: re.Match[str], text: str) -> bool:
    """Tells "she may", "2 march on" and "April Smith" from the months."""
    start, end = match.span("month")
    if text.strip(" .") == text[start:end]:
        return False
    is_verb = match["month"] in ("may", "march", "mar") and text[start].islower()
    if match.groupdict().get("day"):
        return is_verb and end == match.end() and " of " not in match[0] and bool(_NEXT_WORD.match(text, end))
    led_in = _BEFORE_MONTH.search(match.string, max(0, start - 9), start)
    is_name = re.match(r"['’]s| [A-Z][a-z]", text[end : end + 3])
    return not led_in or bool(is_name) or (is_verb and led_in[0] != "in ")


@form(r"\d\d\d\d", rf"(?=\d){_APART}(?P<year>1\d{{3}}|20\d\d){_END}(?: ?年)?")
def _year(match: re.Match[str], context: Context) -> DateMention:
    year, before = int(match["year"]), context.text[max(0, match.start() - 8) : match.start()]
    following = _NEXT_WORD.match(context.text, match.end())
    word = following[1] if following else ""
    is_plural = word.endswith("s") and word not in _NOT_PLURALS
    counts = is_plural or word in _COUNTED or _COUNTER.match(match.string, match.end("year"))
    is_far_off = year >= 2050 and "年" not in match[0] and match[0] != match.string.strip(" .")
    is_code = re.search(r"[A-Z]{2}-$", before)
    if (counts or is_far_off or is_code) and not _BEFORE_YEAR.search(before.lower()):
        raise ValueError("a count, or part of a name")
    return context.mention(match, periods.years(year), year)


@form(
    r"\d[-/.]\d|年",
    rf"{_START}{_YEAR}([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)(?:t[\d:.]{{5,15}}z?)?(?!\d)",
    rf"{_START}{_YEAR}[-/](?P<month>\d\d){_END}(?![-/]\d)",
    rf"{_START}(?P<month>\d\d?)/{_YEAR}{_END}",
    rf"{_YEAR} ?年 ?(?P<month>\d\d?) ?月(?: ?(?P<day>\d\d?) ?[日号])?",
)
def _numbered_month(match: re.Match[str], context: Context) -> DateMention:
    year, month = int(match["year"]), int(match["month"])
    day = int(match["day"]) if match.groupdict().get("day") else None
    if not 1 <= month <= 12 or (day is None and "-" in match[0] and month == (year + 1) % 100):
        raise ValueError("not a month; 2008-09 is two years")
    return context.mention(match, periods.in_month(year, month, day), year, month, day)


@form(r"\d[-/]\d", rf"{_START}{_YEAR}[-/](?P<last>\d\d){_END}(?![-/]\d)")
def _run_of_years(match: re.Match[str], context: Context) -> DateMention:
    year = int(match["year"])
    count = (int(match["last"]) - year) % 100 + 1
    if not 1 < count <= 30:
        raise ValueError("not a run of years")
    return context.mention(match, periods.years(year, count, "years"), year)


@form(r"\d[-/.]\d", rf"{_START}(\d\d?)(?P<mark>[-/.])(\d\d?)(?P=mark)(?P<year>[12]\d{{3}}|\d\d){_END}")
def _year_last(match: re.Match[str], context: Context) -> DateMention:
    """Slashes put the month first and dots the day, unless only the other order is a date."""
    year, month, day = _full_year(match["year"]), int(match[1]), int(match[3])
    if match["mark"] != "/" and len(match["year"]) == 2:
        raise ValueError("a version or a score")
    if month > 12 or (match["mark"] == "." and day <= 12):
        month, day = day, month
    swapped = periods.in_month(year, day, month) if month != day <= 12 else None
    mention = context.mention(match, periods.in_month(year, month, day), year, month, day)
    return replace(mention, other_reading=swapped)


@form(_SEASON, rf"\b(?P<season>{_SEASON})(?:,| of| in)? {_YEAR}(?P<last>[-/](?:\d\d){{1,2}})?{_END}")
def _season(match: re.Match[str], context: Context) -> DateMention:
    year, runs_on = int(match["year"]), match["season"] == "winter" and match["last"]
    return context.mention(match, periods.season(year + bool(runs_on), match["season"]), year)


@form("q[1-4]", rf"\bq(?P<quarter>[1-4])(?:,| of)? {_YEAR}{_END}")
def _quarter(match: re.Match[str], context: Context) -> DateMention:
    year = int(match["year"])
    return context.mention(match, periods.months(year, 3 * int(match["quarter"]) - 2, 3, "months"), year)


@form(
    r"(?<![a-z])(?:b\.?c|a\.?d\b|c\.?e\b)",
    rf"{_START}(?P<year>\d{{1,4}}) ?{_ERA}",
    rf"\ba\.?d\.? (?P<year>\d{{1,4}}){_END}",
)
def _year_of_era(match: re.Match[str], context: Context) -> DateMention:
    year = int(match["year"])
    if match.groupdict().get("bc"):
        return context.mention(match, None, -year)
    return context.mention(match, periods.years(year), year)


@form(
    "0'?s",
    rf"{_START}(?P<year>[12]\d\d0)'?s\b",
    r"(?:(?<=the )|(?<=early )|(?<=late )|(?<=mid[- ])|(?<!\w)')(?P<year>[2-9]0)'?s\b",
)
def _decade(match: re.Match[str], context: Context) -> DateMention:
    year = int(match["year"]) + (1900 if len(match["year"]) == 2 else 0)
    if year % 100 == 0 and year < 2000:
        return context.mention(match, periods.years(year, 100, "century"), year)
    return context.mention(match, periods.years(year, 10, "decade"), year)


@form("century", rf"\b(?P<nth>{ORDINAL})[- ]century(?: {_ERA})?")
def _century(match: re.Match[str], context: Context) -> DateMention:
    year = 100 * int(read_number(match["nth"]) - 1)
    if match["bc"]:
        return context.mention(match, None, -year - 100)
    return context.mention(match, periods.years(year or 1, 100 if year else 99, "century"))


CALENDAR_FORMS = (
    *(_named_month, _foreign_or_mistyped_month, _numbered_month, _year_last, _year, _year_of_era),
    *(_run_of_years, _season, _quarter, _decade, _century),
)
