"""Whether an answer states a part: its dates, times and numbers in any spelling, and its words."""

import re
from itertools import pairwise

from rapidfuzz.distance import OSA

from judgeaudit import facts
from judgeaudit.facts import DateMention, Quantity
from judgeaudit.judges.rules.parts import Part
from judgeaudit.judges.rules.values import dates_in, quantities_in, same_date, same_quantity
from judgeaudit.records import Item

_SIDE = re.compile(r"\b(before|after) (?:the )?$", re.IGNORECASE)
_ACRONYM = re.compile(r"\b(?:[A-Z]\.?){2,6}(?!\w)")
# Stems lose these, and they are all that tells "Vitamin A" from "Vitamin D", or "A+" from "A-".
_LETTER_MARK = re.compile(r"(?<=[a-z] )[AIS]$|(?<!\w)[A-Z]{1,2}[+-]$")
_NONE = re.compile(r"\W*none\W*$", re.IGNORECASE)
_EDGE = ""


def lacks(part: Part, answer: str, item: Item) -> str:
    """The first thing in the part that the answer does not state, or "" if it states them all."""
    if not _has_words(part, answer, item):
        return part.text
    lacking = (
        *(date for date in part.dates if not _has_date(date, part, answer, item)),
        *(time for time in part.times if not any(map(time.matches, facts.find_times(answer)))),
        *(quantity for quantity in part.quantities if not _has_quantity(quantity, answer, item)),
    )
    return lacking[0].text if lacking else ""


def _has_date(date: DateMention, part: Part, answer: str, item: Item) -> bool:
    found = dates_in(answer, item)
    if not found and date.text in item.question and (part.needed or part.quantities):
        return True  # it only sets the scene
    side = _side(date, part.text)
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
    asked, found = facts.read_question(item.question), quantities_in(answer, item)
    same = (said for said in found if same_quantity(quantity, said, item))
    if asked.measure == "count" and any(said.noun and _counts(said, asked.noun) for said in found):
        return any(not said.noun or _counts(said, asked.noun) for said in same)
    if not quantity.noun or asked.asks == "number":
        return any(same)
    noun = facts.stem(quantity.noun)
    return any(not said.noun or noun in facts.stems(answer[said.end : said.end + 40])[:2] for said in same)


def _counts(said: Quantity, noun: str) -> bool:
    return facts.stem(said.noun) == facts.stem(noun)


def _has_words(part: Part, answer: str, item: Item) -> bool:
    """Two in three of the needed words, some of every name, and no word swapped for another."""
    if mark := _LETTER_MARK.search(part.text):
        has_mark = bool(re.search(rf"(?<!\w){re.escape(mark[0])}(?![\w+])", answer, re.IGNORECASE))
        if not has_mark or mark[0] == part.text:
            return has_mark
    if not part.stems:
        return part.has_values or f" {facts.normalize(part.text)} " in f" {facts.normalize(answer)} "
    said = facts.stems(answer)
    missing = {stem for stem in set(part.stems).difference(said) if not _has_variant(stem, said)}
    if not missing:
        return True
    if part.has_values and facts.read_question(item.question).asks in ("date", "number"):
        return not swaps_a_word(part.stems, missing, said, item.question)
    lacks_too_much = (
        3 * len(missing.intersection(part.needed)) > len(part.needed)
        or any(missing.issuperset(facts.stems(name)) for name in part.names)
        or swaps_a_word(part.stems, missing, said, item.question)
    )
    return not lacks_too_much or _has_other_spelling(part, answer, item)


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


def _has_other_spelling(part: Part, answer: str, item: Item) -> bool:
    """The part spaced another way, as an acronym, spelled out, or as a person's surname."""
    words = facts.normalize(part.text).split()
    if len(words) > 4 or part.has_values:
        return False
    said = facts.words(answer)
    if "".join(words) in (*said, *map("".join, pairwise(said))):
        return True
    if len(part.names) != 1 or len(facts.stems(part.names[0])) < len(part.stems):
        return False
    name = part.names[0]
    if name.isupper():
        return name.replace(".", "") in map(_initials, facts.find_names(answer))
    if _initials(name) in [found.replace(".", "") for found in _ACRONYM.findall(answer)]:
        return True
    is_surname = facts.read_question(item.question).asks == "person" and words[-1] in said
    return is_surname and _has_person(words, answer)


def _initials(name: str) -> str:
    """Gives "UN" for "the United Nations", and nothing unless two words or more are capitalised."""
    letters = "".join(word[0] for word in name.split() if word[0].isupper() and word != "The")
    return letters if len(letters) > 1 else ""


def _has_person(name: list[str], answer: str) -> bool:
    """The surname, alone or after given names that fit: "M. Curie" and "Curie", but not "Pierre Curie"."""
    for found in facts.find_names(answer):
        *given, surname = facts.normalize(found.replace(".", ". ")).split()
        if surname == name[-1] and (not given or any(ours.startswith(given[0][:3]) for ours in name[:-1])):
            return True
    return False
