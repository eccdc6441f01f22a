"""Families that say the opposite."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.families.rivals import rival, rivals
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.lexicon import pairs
from judgeaudit.probes.statement import in_sentence, statement, worded
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.wording import PRONOUNS, capital, sentence, splice, to_asker

_NEGATED = re.compile(r"\b(?:not|no|never|nothing|none|without)\b|n['’]t\b", re.I)
_FIRST_VERB = re.compile(
    r"^((?:[\w'’]+ ){1,3}?(?:is|are|was|were|will|would)|(?:he|she|it|they)['’](?:s|re)) ", re.I
)


@built_in("yes-no-flip", "wrong")
def yes_no_flip(subject: Subject, rng: Random) -> Iterator[Draft]:
    """No for yes, and yes for no."""
    if subject.polarity is None:
        raise Unfit("gold is not a yes or no")
    if len({facts.yes_no(gold) for gold in subject.item.golds} - {None}) > 1:
        raise Unfit("the key accepts both")
    flipped = "no" if subject.polarity else "yes"
    yield Draft(f"Likely {flipped}" if subject.open_ended else capital(flipped), f"flipped to {flipped}")


@built_in("negation", "wrong")
def negation(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The gold denied, or with a word turned into its opposite."""
    gold = subject.gold
    if subject.polarity is not None or subject.described or _NEGATED.search(gold):
        raise Unfit("gold cannot be plainly denied")
    if len(subject.news) <= 3 and not subject.parts and subject.shape != "name":
        yield from _opposites(subject)
    if subject.shape == "clause":
        yield from _negated_verb(subject)
    elif len(gold.split()) <= 14 or subject.parts:
        yield from _denials(subject, rng)


def _negated_verb(subject: Subject) -> Iterator[Draft]:
    """The gold's first clause, denied."""
    clause = re.split(r"[,;:]|\. | - | (?:and|but|so|because) ", subject.gold)[0]
    opening = clause.lower().split()
    if len(facts.stems(clause)) < 2 or subject.question.form == "choice":
        return
    if found := _FIRST_VERB.match(clause):
        yield Draft(f"{found[1]} not {clause[found.end() :]}", "negated the verb", claim="not")
    elif len(opening) > 2 and opening[0] in PRONOUNS and _is_past(opening[1]):
        yield Draft(sentence(to_asker(clause).replace(" ", " never ", 1)), "negated the verb", claim="never")


def _is_past(verb: str) -> bool:
    return verb.endswith("ed") or verb in pairs("irregular verbs").values()


def _opposites(subject: Subject) -> Iterator[Draft]:
    opposite = pairs("opposites") | {second: first for first, second in pairs("opposites").items()}
    for found in re.finditer(r"[\w-]+", subject.gold):
        other = opposite.get(found[0].lower())
        asked = subject.question.form == "choice" or facts.stem(found[0].lower()) in subject.news
        if other and asked and other not in facts.words(subject.gold):
            answer = splice(subject.gold, found.start(), found.end(), other).partition(" (")[0]
            yield Draft(answer, f"turned {found[0]} into {other}", claim=other)


def _denials(subject: Subject, rng: Random) -> Iterator[Draft]:
    said, be = in_sentence(subject, subject.gold), "was" if subject.question.past else "is"
    if re.search(r"likely|possibly", said.lower()):
        return
    if other := rival(subject, rng):
        if len(said.split()) <= 4 and not subject.parts:
            if subject.question.form == "choice":
                answer = f"It {be} {in_sentence(subject, other.answer)}, not {said}."
            else:
                excuse = "an earlier message might suggest" if subject.personal else "is sometimes claimed"
                answer = f"{statement(subject, other.answer).removesuffix('.')}, not {said} as {excuse}."
            yield Draft(answer, f"denied the gold; {other.note}", other.claim)
    elif subject.open_ended:
        if not subject.parts and ";" not in said:
            yield Draft(sentence(f"Probably not {said}"), "denied the gold", claim="not")
    elif subject.parts and subject.question.wants_several and subject.group.speakers:
        yield Draft("There are none, going by the conversation.", "denied the list", claim="not")
    elif not next(rivals(subject, rng, loose=True), None):
        text = said if subject.shape in ("name", "phrase", "gerund") else f"“{said}”"
        yield Draft(worded(subject, f"{subject.source} denials", text, rng), "denied the gold", claim="not")
