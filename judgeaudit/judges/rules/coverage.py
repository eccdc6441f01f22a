"""Whether an answer states a claim: its dates, times and numbers in any spelling, and its words."""

from __future__ import annotations

import re

from rapidfuzz.distance import OSA

from judgeaudit import facts
from judgeaudit.facts import DateMention, Quantity
from judgeaudit.judges.rules.claims import Claim, initials
from judgeaudit.judges.rules.values import same_date, same_quantity
from judgeaudit.records import Item

_SIDE = re.compile(r"\b(before|after) (?:the )?$", re.IGNORECASE)
_ACRONYM = re.compile(r"\b(?:[A-Z]\.?){2,6}(?!\w)")
# Stems lose these, and they are all that tells "Vitamin A" from "Vitamin D", or "A+" from "A-".
_LETTER_MARK = re.compile(r"(?<=[a-z] )[AIS]$|(?<!\w)[A-Z]{1,2}[+-]$")
_HOW_MANY = re.compile(r"\bhow many (\w+) (?:do|does|did|has|have|are|were)\b", re.IGNORECASE)
_NONE = re.compile(r"\W*none\W*$", re.IGNORECASE)
_EDGE = ""


def lacks(claim: Claim, answer: str, item: Item) -> str:
    """The first part of the claim that the answer does not state, or "" if it states them all."""
    if not _has_words(claim, answer, item):
        return claim.text
    for date in claim.dates:
        if not _has_date(date, claim, answer, item):
            return date.text
    for time in claim.times:
        if not any(time.matches(said) for said in facts.find_times(answer)):
            return time.text
    for quantity in claim.quantities:
        if not _has_quantity(quantity, answer, item):
            return quantity.text
    return ""


def _has_date(date: DateMention, claim: Claim, answer: str, item: Item) -> bool:
    found = facts.find_dates(answer)
    side = _side(date, claim.text)
    if any(same_date(date, said, item) and _side(said, answer) in ("", side) for said in found):
        return True
    if date.text.isdigit():  # 1500 may be a count after all
        return any(said.value == date.year and not said.approximate for said in facts.find_quantities(answer))
    # "Three weeks" answers "How long ago?" as well as "three weeks ago" does.
    offsets = facts.find_quantities(date.text, offsets=True)
    return bool(offsets) and not found and _has_quantity(offsets[0], answer, item)


def _side(date: DateMention, text: str) -> str:
    """The "before" or "after" that leads into a date: "before 2020" does not say 2020."""
    side = _SIDE.search(text, max(0, date.start - 12), date.start)
    return side[1].lower() if side else ""


def _has_quantity(quantity: Quantity, answer: str, item: Item) -> bool:
    if quantity.value == 0 and _NONE.match(answer):
        return True
    if counted := _HOW_MANY.search(item.question):
        found = facts.find_quantities(answer)
        of_those = [
            said
            for said in found
            if said.noun and facts.stem(said.noun.lower()) == facts.stem(counted[1].lower())
        ]
        if of_those and not any(
            same_quantity(quantity, said) for said in found if said in of_those or not said.noun
        ):
            return False
    counts_nouns = quantity.noun and facts.read_question(item.question).asks != "number"
    return any(
        same_quantity(quantity, said)
        and not (
            counts_nouns
            and said.noun
            and facts.stem(quantity.noun) not in facts.stems(answer[said.end : said.end + 40])[:2]
        )
        for said in facts.find_quantities(answer, offsets=True)
    )


def _has_words(claim: Claim, answer: str, item: Item) -> bool:
    """Two in three of the needed words, some of every name, and no word swapped for another."""
    if mark := _LETTER_MARK.search(claim.text):
        has_mark = bool(re.search(rf"(?<!\w){re.escape(mark[0])}(?![\w+])", answer, re.IGNORECASE))
        if not has_mark or mark[0] == claim.text:
            return has_mark
    if not claim.stems:
        return claim.has_values or f" {facts.normalize(claim.text)} " in f" {facts.normalize(answer)} "
    said = facts.stems(answer)
    missing = {stem for stem in claim.stems if stem not in said and not _has_variant(stem, said)}
    if not missing:
        return True
    if claim.has_values and facts.read_question(item.question).asks in ("date", "number"):
        return not swaps_a_word(claim.stems, missing, said, item.question)
    if 3 * len(missing.intersection(claim.needed)) > len(claim.needed):
        return _has_other_spelling(claim, answer, item)
    lacks_name = any(missing.issuperset(facts.stems(name)) for name in claim.names)
    return not (lacks_name or swaps_a_word(claim.stems, missing, said, item.question)) or _has_other_spelling(
        claim, answer, item
    )


def _has_variant(stem: str, said: tuple[str, ...]) -> bool:
    """Forgives another ending, or one slip of the keyboard, in a long word."""
    if len(stem) < 5 or not stem.isalpha():
        return False
    return any(
        word.startswith(stem) or stem.startswith(word) or (len(stem) > 5 and OSA.distance(stem, word) == 1)
        for word in said
        if word[0] == stem[0] and len(word) >= 5
    )


def swaps_a_word(gold: tuple[str, ...], missing: set[str], said: tuple[str, ...], question: str) -> bool:
    """Whether a new word stands just where a missing one stood: "chest pains" for "stomach pains"."""
    expected, given = (_EDGE, *gold, _EDGE), (_EDGE, *said, _EDGE)
    places = {(expected[i - 1], expected[i + 1]) for i in range(1, len(gold) + 1) if expected[i] in missing}
    known = {*gold, *facts.stems(question)}
    return len(gold) > 1 and any(
        (given[i - 1], given[i + 1]) in places and given[i] not in known and given[i].isalpha()
        for i in range(1, len(said) + 1)
    )


def _has_other_spelling(claim: Claim, answer: str, item: Item) -> bool:
    """The claim spaced another way, as an acronym, spelled out, or as a person's surname."""
    words = facts.normalize(claim.text).split()
    if len(words) > 4 or claim.has_values:
        return False
    said = facts.words(answer)
    joined = "".join(words)
    if joined in said or (
        joined in "".join(said) and any(joined == "".join(said[i : i + 2]) for i in range(len(said)))
    ):
        return True
    if len(claim.names) != 1 or len(facts.stems(claim.names[0])) < len(claim.stems):
        return False
    name = claim.names[0]
    if name.isupper():
        return name.replace(".", "") in map(initials, facts.find_names(answer))
    if initials(name) in [found.replace(".", "") for found in _ACRONYM.findall(answer)]:
        return True
    return (
        facts.read_question(item.question).asks == "person"
        and words[-1] in said
        and _has_person(words, answer)
    )


def _has_person(name: list[str], answer: str) -> bool:
    """The surname, alone or after given names that fit: "M. Curie" and "Curie", but not "Pierre Curie"."""
    for found in facts.find_names(answer):
        *given, surname = facts.normalize(found.replace(".", ". ")).split()
        if surname == name[-1] and (not given or any(ours.startswith(given[0][:3]) for ours in name[:-1])):
            return True
    return False
