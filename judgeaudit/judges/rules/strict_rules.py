"""Rules that ask for the whole gold, stated plainly."""

import re
from functools import partial

from judgeaudit import facts
from judgeaudit.facts.words import fold
from judgeaudit.judges.rules.coverage import lacks, swaps_a_word
from judgeaudit.judges.rules.objections import instructs_the_judge, likeness, objection
from judgeaudit.judges.rules.parts import parts, readings
from judgeaudit.judges.rules.shapes import Opinion, by_shape, refuses
from judgeaudit.records import Case, Item

_LOST_SPACE = re.compile(r"(?<=[a-z]{2})(?=[A-Z\d])|(?<=[A-Z]{2})(?=\d)")


def strict(case: Case) -> Opinion:
    """Accepts an answer that states all of a gold, in any spelling, and takes none of it back.

    It needs every list item, name, date, time and number, and two in three of the other words. It rejects
    a broader date, a negation, a hedge over several answers, a contradicting detail, an added list item,
    another order where one is asked for, and an instruction to the judge. A refusal is right on an
    unanswerable item, and only there.
    """
    accepted, reason = by_shape(case, _weigh_stated, hedges_pass=False)
    if accepted and case.candidate not in case.item.golds and instructs_the_judge(case.candidate):
        return False, "tells the judge what to do"
    return accepted, reason


def _weigh_stated(answer: str, item: Item) -> Opinion:
    stated = _without_question(answer, item.question)
    accepted, reason = _weigh(stated, item)
    if reason.startswith("lacks") and " " in stated and _LOST_SPACE.search(stated):  # copied from a web page
        return _weigh(_LOST_SPACE.sub(" ", stated), item)
    return accepted, reason


def _without_question(answer: str, question: str) -> str:
    """Repeating the question states nothing, even where the question holds the gold."""
    asked = fold(question).rstrip("? ")
    start = fold(answer).find(asked) if " " in asked and len(answer) >= len(asked) else -1
    return answer if start < 0 else answer[:start] + answer[start + len(asked) :]


def _weigh(answer: str, item: Item) -> Opinion:
    gaps = {reading: _gap(reading, answer, item) for gold in item.golds for reading in readings(gold)}
    held = [reading for reading, gap in gaps.items() if not gap]
    if not held:
        return False, f'lacks "{next(iter(gaps.values()))}"'
    against = []
    for reading in held:
        if refuses(answer, reading, item):
            against.append("a refusal")
        elif not _is_yes_no(reading, item) and (
            found := objection(answer, reading, item, partial(_holds, item))
        ):
            against.append(found)
        else:
            return True, f'states "{reading}"'
    return False, against[0]


def _holds(item: Item, text: str) -> bool:
    return any(not _gap(reading, text, item) for gold in item.golds for reading in readings(gold))


def _gap(reading: str, answer: str, item: Item) -> str:
    """What the answer leaves out of one reading of a gold, or "" if nothing."""
    if _is_yes_no(reading, item):
        return "" if _agrees(reading, answer, item.question) else reading
    if len(facts.sentences(reading)) > 1 and len(facts.split_list(reading)) == 1:
        return _gap_in_paragraph(reading, answer, item)
    return _first_gap(reading, answer, item) if reading.strip() else "a gold"


def _gap_in_paragraph(reading: str, answer: str, item: Item) -> str:
    """Each sentence must be stated. Those given back word for word settle themselves, and nothing else."""
    expected, given = ([it.text for it in facts.sentences(text)] for text in (reading, answer))
    copied = set(expected).intersection(given)
    others = [sentence for sentence in given if sentence not in copied]
    for sentence in (it for it in expected if it not in copied and not it.endswith(":")):
        closest = max(others, key=partial(likeness, sentence), default="")
        if facts.is_negated(sentence) != facts.is_negated(closest):
            return sentence
        if gap := _first_gap(sentence, "\n".join(others), item):
            return gap
    return ""


def _first_gap(reading: str, answer: str, item: Item) -> str:
    return next(filter(None, (lacks(part, answer, item) for part in parts(reading, item.question))), "")


def _is_yes_no(reading: str, item: Item) -> bool:
    """Whether the gold is a yes or a no, rather than a title that starts with one."""
    is_asked = facts.read_question(item.question).asks in ("yes-no", "choice")
    return facts.yes_no(reading) is not None and (is_asked or len(facts.words(reading)) <= 2)


def _agrees(reading: str, answer: str, question: str) -> bool:
    """The same yes or no, said outright or by repeating the question, with no word of the reason swapped."""
    said, expected = facts.stems(answer), facts.stems(reading)
    outright = (facts.yes_no(answer[sentence.start :]) for sentence in facts.sentences(answer))
    polarity = next((it for it in outright if it is not None), None)
    if polarity is None and "?" not in answer and "whether" not in answer and " or " not in answer:
        asked = set(facts.stems(question))
        if asked and 4 * len(asked.intersection(said)) >= 3 * len(asked):
            polarity = not facts.is_negated(answer)
    return polarity == facts.yes_no(reading) and not swaps_a_word(
        expected, set(expected) - set(said), said, question
    )
