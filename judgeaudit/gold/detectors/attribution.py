"""Facts that the question gives to one person and the conversation to another."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from judgeaudit.gold.claim import Claim
from judgeaudit.gold.source import Sentence
from judgeaudit.gold.words import Terms, quoted, terms, without
from judgeaudit.records import Flag

_CLAUSE_BREAK = re.compile(r"\s[-–—]+\s|[—;]|,? but |, (?:and |so )?(?=(?:I|you|we)\b)")
_FIRST = re.compile(r"\b(?:I|me|my|mine|myself|we|our|us)\b", re.IGNORECASE)
_SECOND = re.compile(r"(?<!thank )\b(?:you|your|yours|yourself)\b(?! know)", re.IGNORECASE)
_ADDRESSED = re.compile(r"(?:\S+ ){0,2}(?:your\b|you(?:'re|'ve| \w+ed)\b)", re.IGNORECASE)
_RELATIVE = re.compile(
    r"\W*my (?:\w+ )?((?:grand)?(?:mother|father|son|daughter)|mom|mum|dad|sister|brother|wife|husband|partner|"
    r"cousin|aunt|uncle|niece|nephew|friend|buddy|neighbou?r|colleague|coworker|boss|roommate) (?!and\b)",
    re.IGNORECASE,
)
_OTHERS = re.compile(r"\w['’]s? |\b(?:who|whom|whose|his|her|their|friends?|family|someone)\b", re.IGNORECASE)


def detect(claim: Claim) -> Iterator[Flag]:
    if claim.people and claim.cited:
        yield from _someone_elses(claim)
        yield from _a_relatives(claim)


def _someone_elses(claim: Claim) -> Iterator[Flag]:
    source, subject = claim.source, claim.people[0]
    wanted = {**claim.asked, **claim.told}
    theirs = [clause for clause in _clauses(claim, claim.cited) if not is_about(clause, subject)]
    if not (held := source.held(wanted, *(clause.text for clause in theirs))):
        return
    own = source.held(wanted, *(c.text for c in _clauses(claim, claim.evidence) if is_about(c, subject)))
    clause = max(theirs, key=lambda clause: claim.match(clause.text))
    speaks = any(source.turns[at].speaker == subject for at in claim.cited)
    if source.weight(own) < source.weight(held) / 2:
        score = 0.2 if speaks else 0.8 if _FIRST.search(clause.turn.text) else 0.5
    elif taken := _taken_part(claim, held, own):
        score, clause = 0.2, max(theirs, key=lambda clause: len(source.held(taken, clause.text)))
    else:
        return
    if clause.turn.speaker == subject and (claim.reported or not _ADDRESSED.match(clause.text)):
        return  # advice, praise, or a "you" that means anyone
    if len(claim.people) > 1:  # one person may well report what the other did for them
        if speaks or re.search(rf"\b(?:{subject}\w* and|both)\b", claim.item.question):
            return
        score *= 0.75
    speaker, said = clause.turn.speaker, quoted([clause.text])
    who = (
        f"{speaker} says {said} to someone else" if speaker == subject else f"it is {speaker} who says {said}"
    )
    reason = f"The question is about {subject}, but in {clause.turn.id} {who}."
    yield claim.flag("attribution", score / 2 if claim.inferred and not claim.told else score, reason, clause)


def _taken_part(claim: Claim, held: Terms, own: Terms) -> Terms:
    """An item of the gold's list that only the other person's words hold."""
    whole = (told for told in claim.parts.values() if not without(told, held))
    return next((told for told in whole if own.keys().isdisjoint(told)), {})


def _a_relatives(claim: Claim) -> Iterator[Flag]:
    """ "My sister runs marathons" does not say that the speaker does."""
    clause = max(_clauses(claim, claim.evidence), key=lambda clause: claim.match(clause.text), default=None)
    relative = _RELATIVE.match(clause.text) if clause else None
    if not clause or not relative or _FIRST.search(clause.text, relative.end()):
        return
    named = terms(relative[1]).keys() & terms(claim.item.gold + " " + claim.item.question).keys()
    if not named and not _OTHERS.search(claim.item.question) and claim.source.held(claim.asked, clause.text):
        whose = f"{clause.turn.speaker}'s {relative[1].lower()}"
        reason = f"The question is about {claim.people[0]}, but {clause.turn.id} says it of {whose}."
        yield claim.flag("attribution", 0.4, reason, clause)


def _clauses(claim: Claim, turns: Iterable[int]) -> list[Sentence]:
    sentences = claim.source.sentences(turns)
    return [replace(whole, text=text) for whole in sentences for text in _CLAUSE_BREAK.split(whole.text)]


def is_about(clause: Sentence, person: str) -> bool:
    """Whether a clause can be about the person: "I" is its speaker, and "you" whoever is spoken to."""
    text = clause.text
    if clause.turn.speaker == person:
        return bool(_FIRST.search(text)) or not _SECOND.search(text)
    spoken_of = re.search(rf"(?:^|[a-z] ){re.escape(person)}(?:['’]s)? [a-z]", text)
    return bool(spoken_of or _SECOND.search(text))
