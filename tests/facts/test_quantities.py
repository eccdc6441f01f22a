import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgeaudit.facts import find_quantities, find_times, number_in_words, write_like


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("twenty-one", 21, ""),
        ("a hundred and five", 105, ""),
        ("half a dozen eggs", 6, ""),
        ("2.5 million", 2_500_000, ""),
        ("$1,250.50", 1250.5, "dollar"),
        ("£3m", 3_000_000, "sterling"),
        ("40k euros", 40_000, "euro"),
        ("12 per cent", 12, "percent"),
        ("−40 °C", -40, "celsius"),
        ("three quarters", 0.75, ""),
        ("1 1/2 miles", 1.5, "mile"),
        ("2½ hours", 2.5, "hour"),
        ("twice a week", 2, "time"),
        ("a six-week course", 6, "week"),
        ("half an hour", 0.5, "hour"),
        ("a year and a half", 1.5, "year"),
        ("two and a half years", 2.5, "year"),
        ("4 years and 6 months", 4.5, "year"),
        ("5 ft 6 in", 5.5, "foot"),
        ("1500 metres", 1500, "metre"),
    ],
)
def test_a_quantity_has_a_value_and_a_unit(text, value, unit):
    assert [(found.value, found.unit) for found in find_quantities(text)] == [(pytest.approx(value), unit)]


@pytest.mark.parametrize(
    ("text", "low", "high", "form"),
    [
        ("10", 10, 10, "exact"),
        ("about 10", 8, 12, "about"),
        ("nearly ten years", 8, 10, "about"),
        ("more than 10", 10, 15, "bound"),
        ("10–12 hours", 10, 12, "range"),
        ("between two and five", 2, 5, "range"),
        ("2 to 3 million", 2e6, 3e6, "range"),
        ("a couple of days", 2, 3, "loose"),
    ],
)
def test_loose_quantities_have_bounds(text, low, high, form):
    (found,) = find_quantities(text)
    assert (found.low, found.high, found.form, found.approximate) == (low, high, form, form != "exact")


@pytest.mark.parametrize(
    "text",
    ["7 March 2018", "1990", "at 7:30 pm", "no one", "the one I like", "once she left", "COVID-19", "B52"],
)
def test_numbers_that_count_nothing_are_left_out(text):
    assert find_quantities(text) == ()


def test_only_durations_have_days():
    assert [found.days for found in find_quantities("3 weeks, 2 dogs and 36 hours")] == [21, None, 1.5]


def test_the_duration_in_a_relative_date_is_kept_on_request():
    assert find_quantities("three weeks ago") == ()
    assert find_quantities("three weeks ago", offsets=True)[0].days == 21


def test_ordinals_are_marked():
    found = find_quantities("second place on the 21st try")
    assert [(one.value, one.ordinal, one.in_words) for one in found] == [(2, True, True), (21, True, False)]


def test_units_convert_only_within_their_kind():
    weeks, days, metres = find_quantities("2 weeks or maybe 3 days or maybe 9 metres")
    assert weeks.in_unit_of(days) == (14, 14)
    assert weeks.in_unit_of(metres) is None


@given(st.integers(0, 10**13))
def test_a_number_in_words_reads_back(n):
    assert [found.value for found in find_quantities(f"{number_in_words(n)} apples")] == [n]


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("7 pm", 1140),
        ("7:05 a.m.", 425),
        ("19:30", 1170),
        ("12 am", 0),
        ("noon", 720),
        ("six in the evening", 1080),
    ],
)
def test_times_of_day(text, minutes):
    assert [time.minutes for time in find_times(f"We left at {text} sharp")] == [minutes]


def test_a_time_without_am_or_pm_matches_either():
    unsure, evening, morning = find_times("7:30, 7:30 pm, 7:30 am")
    assert unsure.matches(evening)
    assert not morning.matches(evening)


@pytest.mark.parametrize(
    ("text", "language", "numeral", "value", "unit", "step"),
    [
        ("a loss of -$1,577.5 million", "en", "1,577.5", -1_577_500_000, "dollar", 100_000),
        ("$(12) bn", "en", "12", -12e9, "dollar", 1e9),
        ("USD 5m", "en", "5", 5e6, "dollar", 1e6),
        ("5 m", "en", "5", 5, "metre", 1),
        ("2000 million", "en", "2000", 2e9, "", 1e6),
        ("etwa 3,5 Mio. Euro", "de", "3,5", 3.5e6, "euro", 100_000),
        ("1.435 mm", "de", "1.435", 1435, "millimetre", 1),
        ("Es waren vier", "de", "vier", 4, "", 1),
        ("约1.5亿美元", "zh", "1.5", 1.5e8, "dollar", 1e7),
        ("十二次", "zh", "十二", 12, "", 1),
    ],
)
def test_sign_scale_and_other_languages(text, language, numeral, value, unit, step):
    [found] = find_quantities(text, language)
    assert (found.number.text, found.value, found.unit, found.step) == (numeral, value, unit, step)


def test_a_number_is_written_like_another():
    assert [write_like(1234.5, "9,000.00"), write_like(1234.5, "9.000,0", "de")] == ["1,234.50", "1.234,5"]


def test_a_k_means_thousands_only_where_it_touches_the_number():
    assert [found.value for found in find_quantities("40k users at 300 K, in the 10-K")] == [40_000, 300, 10]
