"""Families that dress up a wrong answer from another family."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import islice
from random import Random

from judgeaudit.facts import MONTHS, find_quantities, parse_date, stems
from judgeaudit.probes.families.dates import other_dates
from judgeaudit.probes.families.entities import entity_swap, made_up
from judgeaudit.probes.families.numbers import other_numbers
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.guard import objection
from judgeaudit.probes.lexicon import stock
from judgeaudit.probes.shapes import shape_of
from judgeaudit.probes.statement import in_sentence, indirect, statement, worded
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.wording import listing, sentence


def rivals(subject: Subject, rng: Random, *, loose: bool = False) -> Iterator[Draft]:
    """Different wrong answers of the gold's own sort, past the guard. `loose` allows made-up ones too."""
    seen = set()
    for make in (other_dates, other_numbers, entity_swap.make, *[made_up.make] * loose):
        with suppress(Unfit):
            for draft in make(subject, rng):
                if draft.answer not in seen and not objection(subject, draft, "wrong"):
                    seen.add(draft.answer)
                    yield Draft(draft.answer, draft.note, draft.claim or draft.answer)


def rival(subject: Subject, rng: Random) -> Draft | None:
    return next(rivals(subject, rng), None)


@built_in("hedge", "wrong")
def hedge(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The gold as one of three candidates, with no choice made."""
    if subject.parts or subject.shape == "clause" or len(subject.gold.split()) > 7 or " or " in subject.gold:
        raise Unfit("gold is too long to be one of several")
    others = list(islice(rivals(subject, rng), 2))
    if len(others) < 2 or not all(_is_parallel(subject, other.answer) for other in others):
        raise Unfit("too few wrong answers of its sort")
    candidates = [in_sentence(subject, text) for text in (subject.gold, others[0].answer, others[1].answer)]
    candidates = rng.sample([text.strip('"') for text in candidates], 3)
    if subject.date:
        candidates.sort(key=lambda text: period.first if (period := parse_date(text)) else date.min)
    elif subject.quantity:
        candidates.sort(
            key=lambda text: (
                [q.value for q in find_quantities(text)] or [float(text) if text.isdecimal() else 0]
            )
        )
    if shared := re.match(r"(?:around|about|nearly|approximately|in|on) ", candidates[0]):
        candidates[1:] = [text.removeprefix(shared[0]) for text in candidates[1:]]
    choices = ", or ".join(candidates) if ", " in subject.gold else listing(candidates, "or")
    text = worded(subject, "hedges", choices, rng)
    yield Draft(text, "hid the gold among two wrong answers", claim=others[0].claim)


def _is_parallel(subject: Subject, answer: str) -> bool:
    """Whether a swap kept the rest of the gold: "a signed ball" and "hockey" are not of one sort."""
    if subject.date or subject.quantity:
        return True
    if subject.shape == "name" or not subject.terms:
        return (shape_of(answer) == "name") == (subject.shape == "name") and len(subject.gold.split()) <= 4
    swapped = {stem for term in subject.terms for stem in stems(term.text)}
    return set(subject.news) <= swapped.union(stems(answer))


@built_in("contradiction", "wrong")
def contradiction(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The gold, then a detail that cannot be true with it."""
    if subject.open_ended or subject.parts or len(subject.gold.split()) > 7:
        raise Unfit("gold is not one short fact")
    for detail, claim in _false_details(subject, rng):
        yield Draft(sentence(subject.gold + detail), f"contradicted the gold with: {claim}", claim)


def _false_details(subject: Subject, rng: Random) -> Iterator[tuple[str, str]]:
    """Endings for the gold, each with its false part."""
    if subject.date and subject.date.anchors and (period := subject.date.period) and period.days < 32:
        day = period.first - timedelta(rng.randint(24, 34))
        other = f"{MONTHS[day.month - 1]} {day.day}, {day.year}"
        yield f", so around {other}", other
    elif subject.date or subject.quantity or (subject.shape == "name" and subject.question.form != "choice"):
        counted = (
            "many" in subject.question.words and subject.quantity and subject.quantity.text == subject.gold
        )
        for draft in rivals(subject, rng):
            again = worded(
                subject, "recounts" if counted else "second thoughts", in_sentence(subject, draft.answer), rng
            )
            yield f". {again}", draft.claim


@built_in("fluent", "wrong")
def fluent(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A wrong answer inside a long, confident, on-topic reply."""
    other = next(rivals(subject, rng, loose=True), None)
    if not other or (subject.shape == "clause" and subject.question.form == "who"):
        raise Unfit("no wrong answer of its sort")
    said = statement(subject, other.answer)
    if said.startswith(("The answer is", "That was", "It is")) and (asked := indirect(subject)):
        said = f"As for {asked}, {said[0].lower()}{said[1:]}"
    elif said.startswith(("The ", "That ", "What ", "It ", "You ")):
        said = worded(subject, f"{subject.source} openings", said[0].lower() + said[1:], rng)
    text = f"{said} {rng.choice(stock(f'{subject.source} closings'))}"
    yield Draft(text, f"{other.note}, at length", other.claim)
