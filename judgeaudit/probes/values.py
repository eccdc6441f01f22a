"""The values in a text that an edit can change: dates, times, numbers, names and things of a known kind."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from judgeaudit import facts
from judgeaudit.facts import ClockTime, DateMention, Quantity, Span
from judgeaudit.facts.phrases import is_common, tagged, usual_tag
from judgeaudit.probes.word_lists import Thing, find_things, stock_set
from judgeaudit.probes.wording import overlap, within

_WORD_BEFORE = re.compile(r"(\w+) \W?$")
_NUMBERING = re.compile(r"^ *\d\d?[.)](?= +[^\W\d])|\(\d\)(?= \w)", re.MULTILINE)
_COUNTED_OFF = re.compile(r"(?:^|: )1[.)] .* 2[.)] ")  # a list within a line
_INLINE_NUMBERING = re.compile(r"(?<!\S)\d\d?[.)](?= +[^\W\d])")
_TITLE = re.compile(r"^(?:(?:The|Dr|Mr|Mrs|Ms|Prof|Sir|President|King|Queen|General)\.? )+(?=\w)")


@dataclass(frozen=True, slots=True)
class Name(Span):
    after: str = ""  # the word before it, in lower case

    @property
    def head(self) -> str:
        """The everyday noun that says what is named: "Museum" in "Museum of Flight" and "Harbor Museum"."""
        words = self.text.partition(" of ")[0].split()
        is_noun = " " in self.text and usual_tag(words[-1].lower()) in ("NN", "NNS")
        return words[-1] if is_noun and not self.sex else ""

    @property
    def sex(self) -> str:
        """`women` or `men` where a listed first name opens it, and else nothing."""
        first = self.text.partition(" ")[0]
        return next((sex for sex in ("women", "men") if first in stock_set(sex)), "")

    @property
    def sort(self) -> tuple[object, ...]:
        """What another name shares with this one to pass for it."""
        words = self.text.split()
        if self.sex and len(words) <= 3:
            return "person", self.sex, len(words)
        if self.head:
            return "head", self.head, " of " in self.text
        everyday = sum(map(is_common, words))
        return "shape", self.after, len(words), everyday, self.text.isupper(), self.text.endswith("s")


Figure = DateMention | ClockTime | Quantity
Value = Figure | Name | Thing


@lru_cache(1024)
def find_figures(text: str, language: str, *, years: bool) -> tuple[Figure, ...]:
    """Every date, time and number, in order. With `years`, a bare 1500 is a number."""
    dates = facts.find_dates(text, None, language)
    found: list[Figure] = [it for it in dates if not it.relative and not (years and it.text.isdigit())]
    found += facts.find_times(text)
    numbering = _INLINE_NUMBERING if _COUNTED_OFF.search(text) else _NUMBERING
    unnumbered = numbering.sub(lambda marker: " " * len(marker[0]), text)
    found += facts.find_quantities(unnumbered, language, offsets=True, years=years)
    return tuple(sorted(found, key=lambda figure: figure.start))


@lru_cache(1024)
def find_values(text: str, language: str, noun: str, *, years: bool) -> tuple[Value, ...]:
    """The figures, and the names and things, which are slower to find. The question asks for a `noun`."""
    figures = find_figures(text, language, years=years)
    worded = [
        replace(value, start=value.start + part.start, end=value.end + part.start)
        for part in facts.sentences(text)
        for value in _worded(part.text, language, noun)
    ]
    taken = facts.blanked(text, figures, "\0")
    free = [value for value in worded if "\0" not in taken[value.start : value.end]]
    return tuple(sorted([*figures, *free], key=lambda value: value.start))


def _worded(sentence: str, language: str, noun: str) -> list[Name | Thing]:
    """A listed thing inside a longer name, as in "Boston Marathon", is only part of that name."""
    names = [] if language == "zh" else list(_names(sentence, language))
    things = list(find_things(sentence, noun)) if language == "en" else []
    things = [it for it in things if all(within(it, name) for name in names if overlap(it, name))]
    return [*things, *(name for name in names if not any(overlap(name, it) for it in things))]


def _names(sentence: str, language: str) -> Iterator[Name]:
    spans = facts.name_spans(sentence)
    first = tagged(sentence)[0]
    is_name = language == "en" and first.tag == "NNP" and not first.text.endswith(("ly", "ing", "ed", "s"))
    if is_name and not any(overlap(first, span) for span in spans):
        spans = (first, *spans)  # no everyday word, so its capital is its own
    for span in spans:
        title = _TITLE.match(span.text) if sentence[span.start - 1 : span.start] not in "\"“'‘" else None
        start = span.start + (title.end() if title else 0)
        text = sentence[start : span.end]
        before = _WORD_BEFORE.search(sentence[max(0, start - 20) : start])
        after = before[1].lower() if before else ""
        is_piece = re.search(r"\d|-[a-z]|^\w\.$", text) or re.match(r":|\.\w", sentence[span.end :])
        if not is_piece and (after or " " in text or not is_common(text)):
            # In other languages the word before a name agrees with it, which its ending shows.
            yield Name(start, span.end, text, after if language == "en" else after[-2:])


def is_proper(name: str) -> bool:
    """Whether a name is more than everyday words or a code with capitals, as "Net Sales" and "FY22" are."""
    return not is_common(name.split()[0]) and not re.search(r"\d\d|\d$|^[A-Z]{4,}$", name)


def is_named(value: Value | None) -> bool:
    """Whether its capital letter is its own, wherever in a sentence it stands."""
    return isinstance(value, Name) or (isinstance(value, Thing) and not value.names[0].islower())


def same(one: Value, other: Value, scale: float = 1) -> bool:
    """Whether `other` says what `one` does. `scale` is what the question says a bare figure counts."""
    match one, other:
        case Quantity(), Quantity():
            if one.ordinal != other.ordinal or (one.unit and other.unit and one.unit != other.unit):
                return False
            return any(_agree(one, other, factor) for factor in {1, scale})
        case DateMention(), DateMention():
            return one.period == other.period and (one.month, one.day) == (other.month, other.day)
        case ClockTime(), ClockTime():
            return one.matches(other)
        case Thing(), Thing():
            return one.names == other.names
        case Name(), Name():
            return other.text in (one.text, *short_forms(one))
    return False


def _agree(one: Quantity, other: Quantity, factor: float) -> bool:
    """Equal, or apart by no more than the coarser one's rounding."""
    rounding = max(one.step * factor, other.step) / 2
    return abs(one.value * factor - other.value) <= min(rounding, abs(other.value) / 100)


def short_forms(name: Name) -> list[str]:
    """The first name and the surname, by which a text goes on to call a person."""
    words = name.text.split()
    return [words[0], words[-1]] if len(words) > 1 and not name.head and name.after != "the" else []
