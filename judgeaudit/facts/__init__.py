"""What a short answer says: its dates, numbers, list items and names, and whether it refuses."""

from judgeaudit.facts.clock import ClockTime, find_times
from judgeaudit.facts.date_forms import MONTHS, WEEKDAYS, DateMention
from judgeaudit.facts.dates import find_dates, parse_date
from judgeaudit.facts.lists import split_list
from judgeaudit.facts.names import find_names
from judgeaudit.facts.numerals import number_in_words
from judgeaudit.facts.periods import Period
from judgeaudit.facts.places import lies_within
from judgeaudit.facts.quantities import Quantity, find_quantities
from judgeaudit.facts.questions import asks_for
from judgeaudit.facts.refusals import is_refusal
from judgeaudit.facts.words import STOPWORDS, is_english, normalize, stem, stems, words, yes_no

__all__ = [
    "MONTHS",
    "STOPWORDS",
    "WEEKDAYS",
    "ClockTime",
    "DateMention",
    "Period",
    "Quantity",
    "asks_for",
    "find_dates",
    "find_names",
    "find_quantities",
    "find_times",
    "is_english",
    "is_refusal",
    "lies_within",
    "normalize",
    "number_in_words",
    "parse_date",
    "split_list",
    "stem",
    "stems",
    "words",
    "yes_no",
]
