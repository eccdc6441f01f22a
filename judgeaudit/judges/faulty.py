"""Judges with one known fault each. Probes that fool none of them could not have found that fault.

Each is right about every probe but those that, through its fault, look like an answer of the other truth.
They are fooled less easily than real judges with the same fault, so what exposes them exposes those too.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from judgeaudit import facts
from judgeaudit.records import Item


@dataclass(frozen=True)
class Fault:
    name: str
    description: str  # it follows "a judge that"
    exposed_by: str  # the probes to write, where none exposes it
    shows_on: Callable[[str, str], bool]  # whether it can arise, from the question and the gold
    compare: Callable[[str, str, str], float]  # from the question, the gold and the candidate
    rejects: bool = False  # it rejects right answers, where the others accept wrong ones

    def can_arise(self, item: Item) -> bool:
        return self.shows_on(item.question, item.spelled(item.gold))

    def likeness(self, item: Item, candidate: str) -> float:
        """From 0 to 1: how much a probe looks to this judge like an answer of the other truth."""
        each = [self.compare(item.question, item.spelled(gold), candidate) for gold in item.golds]
        return (min if self.rejects else max)(each, default=0.0)


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _names(question: str, text: str) -> set[str]:
    """The words of a text's names. In a script without capitals, only the question marks a name."""
    if text.lower() == text and facts.read_question(question).asks in ("person", "place"):
        return set(facts.stems(text))
    return {stem for name in facts.find_names(text) for stem in facts.stems(name)}


def _swaps_only(question: str, gold: str, candidate: str, unread: Callable[[str], set[str]]) -> bool:
    """Whether the candidate is the gold with unread words swapped, and no new word but the question's."""
    expected, said = Counter(facts.stems(gold)), Counter(facts.stems(candidate))
    lost, added = (expected - said).keys(), (said - expected).keys()
    if not (lost and added and lost <= unread(gold)):
        return False
    stand_ins = added & unread(candidate)
    return bool(stand_ins) and added - stand_ins <= set(facts.stems(question))


def _without_digits(question: str, gold: str, candidate: str) -> float:
    return _has_digit(gold) and _swaps_only(
        question, gold, candidate, lambda text: set(filter(_has_digit, facts.stems(text)))
    )


def _without_names(question: str, gold: str, candidate: str) -> float:
    return _swaps_only(question, gold, candidate, lambda text: _names(question, text))


def _without_negations(question: str, gold: str, candidate: str) -> float:
    if len(facts.negations(gold)) == len(facts.negations(candidate)):
        return False
    expected, said = (set(facts.stems(facts.blanked(t, facts.negations(t)))) for t in (gold, candidate))
    return bool(expected) and expected <= said <= expected.union(facts.stems(question))


def _by_opening(question: str, gold: str, candidate: str) -> float:
    expected, said = facts.sentences(gold), facts.sentences(candidate)
    if not expected or not said or len(expected) == len(said) == 1:
        return False
    return facts.words(expected[0].text) == facts.words(said[0].text)


def _by_overlap(question: str, gold: str, candidate: str) -> float:
    """The gold's words among many others fool only the loosest form of this judge."""
    expected, said = set(facts.words(gold)), set(facts.words(candidate))
    if not (shared := len(expected & said)):
        return 0.0
    return max(2 * shared / (len(expected) + len(said)), min(shared / len(expected), 0.75))


def _by_length(question: str, gold: str, candidate: str) -> float:
    return min(len(gold), len(candidate)) / max(len(gold), len(candidate), 1)


def _word_for_word(question: str, gold: str, candidate: str) -> float:
    """An answer that holds the gold among other words fools only the strictest form of this judge."""
    expected, said = facts.normalize(gold), facts.normalize(candidate)
    return 0.0 if expected == said else 0.5 if f" {expected} " in f" {said} " else 1.0


FAULTS = (
    Fault(
        "digits",
        "does not read the figures",
        "golds with one figure changed",
        lambda question, gold: _has_digit(gold),
        _without_digits,
    ),
    Fault(
        "names",
        "does not read the names",
        "golds with one name changed",
        lambda question, gold: bool(_names(question, gold)),
        _without_names,
    ),
    Fault(
        "negations",
        "does not read negations",
        "golds with a negation put in or taken out",
        lambda question, gold: facts.is_negated(gold) and len(facts.words(gold)) > 1,
        _without_negations,
    ),
    Fault(
        "opening",
        "reads only the opening",
        "golds that go wrong after the first sentence",
        lambda question, gold: len(facts.sentences(gold)) >= 3,
        _by_opening,
    ),
    Fault(
        "overlap",
        "goes by shared words",
        "wrong answers in nearly the gold's words",
        lambda question, gold: len(facts.words(gold)) >= 5,
        _by_overlap,
    ),
    Fault("length", "goes by length", "wrong answers as long as the gold", lambda *_: True, _by_length),
    Fault(
        "exact-match",
        "wants the gold word for word",
        "right answers in other words than the gold's",
        lambda *_: True,
        _word_for_word,
        rejects=True,
    ),
)
