"""The one reader of language: what a question asks, and what a text says."""

# Every name imported here is for the other packages to use.
# ruff: noqa: F401
# mypy: implicit-reexport

from judgeaudit.facts.answers import final_answer, picked_options, read_allowance
from judgeaudit.facts.clock import ClockTime, find_times
from judgeaudit.facts.date_forms import DateMention
from judgeaudit.facts.dates import find_dates, parse_date
from judgeaudit.facts.formulas import is_formula, plain_formula
from judgeaudit.facts.inflection import indefinite, listing, number_in_words, ordinal, plural
from judgeaudit.facts.languages import function_stems, language_of
from judgeaudit.facts.lists import split_list
from judgeaudit.facts.months import MONTHS, month_name
from judgeaudit.facts.names import find_names, name_spans
from judgeaudit.facts.periods import WEEKDAYS, Period
from judgeaudit.facts.places import lies_within
from judgeaudit.facts.polarity import affirmed, is_negated, negations, yes_no
from judgeaudit.facts.quantities import Quantity, find_quantities, write_like
from judgeaudit.facts.questions import Question, read_question
from judgeaudit.facts.refusals import is_refusal
from judgeaudit.facts.sentences import sentences
from judgeaudit.facts.units import UNITS
from judgeaudit.facts.words import STOPWORDS, Span, blanked, normalize, stem, stems, tokens, words
