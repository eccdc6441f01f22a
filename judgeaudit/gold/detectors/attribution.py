"""Facts that the question gives to one person and the conversation to another."""

import re
from collections.abc import Iterator

from judgeaudit.facts import yes_no
from judgeaudit.gold.claim import Claim
from judgeaudit.gold.owners import FIRST_PERSON, clauses, is_about
from judgeaudit.gold.source import Sentence, label
from judgeaudit.gold.words import Terms, quoted, terms, without
from judgeaudit.records import Flag

_ADDRESSED = re.compile(r"(?:\S+ ){0,2}(?:your\b|you(?:'re|'ve| \w+ed)\b)", re.IGNORECASE)
_RELATIVE = re.compile(
    r"\bmy (?:\w+ )?((?:grand)?(?:mother|father|son|daughter)|mom|mum|dad|sister|brother|wife|husband"
    r"|partner|cousin|aunt|uncle|niece|nephew|friend|buddy|neighbou?r|colleague|coworker|boss) (?!and\b)",
    re.IGNORECASE,
)
_BOTH = re.compile(r"\b[A-Z]\w+(?:'s)? (?:and|or) [A-Z]|\bboth\b")
_OTHERS = re.compile(r"\w['’]s? |\b(?:who|whom|whose|his|her|their|friends?|family|someone)\b", re.IGNORECASE)


def detect(claim: Claim) -> Iterator[Flag]:
    if claim.people and claim.cited:
        yield from _someone_elses(claim)
        yield from _a_relatives(claim)


def _someone_elses(claim: Claim) -> Iterator[Flag]:
    source, subject = claim.source, claim.people[0]
    wanted = claim.wanted
    theirs = [clause for clause in clauses(source.sentences(claim.cited)) if not is_about(clause, subject)]
    speaks = any(source.turns[at].speaker == subject for at in claim.cited)
    if not theirs or (speaks and not source.held(wanted, *(clause.text for clause in theirs))):
        return
    ours = [clause for clause in clauses(source.sentences(claim.evidence)) if is_about(clause, subject)]
    held, own = (source.held(wanted, *(clause.text for clause in side)) for side in (theirs, ours))
    clause = max(theirs, key=lambda clause: claim.match(clause.text))
    if source.weight(own) < source.weight(held) / 2:
        score = (0.8 if FIRST_PERSON.search(clause.turn.text) else 0.6) / (2 if speaks else 1)
    elif not speaks and (source.weight(own) < source.weight(held) or not claim.found):
        score = 0.25
    elif taken := _taken_part(claim, held, own):
        score, clause = 0.2, max(theirs, key=lambda clause: len(source.held(taken, clause.text)))
    else:
        return
    if score := score * _weight(claim, clause, speaks):
        speaker, said = clause.turn.speaker, quoted([clause.text])
        who = f"{speaker} says {said} to someone else" if speaker == subject else f"{speaker} says {said}"
        reason = f"The question is about {subject}, but in {label(clause.turn)} {who}."
        yield claim.flag("attribution", score, reason, clause)


def _weight(claim: Claim, clause: Sentence, speaks: bool) -> float:
    """Less than 1 where the question can be about its subject although the words are not."""
    subject = claim.people[0]
    if clause.turn.speaker == subject and (claim.reported or not _ADDRESSED.match(clause.text)):
        return 0  # advice, praise, or a "you" that means anyone
    if yes_no(claim.item.gold) is False or claim.source.speaker_called(claim.item.gold.strip(" .")):
        return 0  # that it is someone else's may be the very answer
    if len(claim.people) > 1:  # one person may well tell what the other did for them
        return 0 if speaks or _BOTH.search(claim.item.question) else 0.5
    return 0.5 if claim.inferred and not claim.source.said(claim.told, claim.cited) else 1


def _taken_part(claim: Claim, held: Terms, own: Terms) -> Terms:
    """An item of the gold's list that only the other person's words hold."""
    whole = (told for told in claim.parts.values() if not without(told, held))
    return next((told for told in whole if own.keys().isdisjoint(told)), {})


def _a_relatives(claim: Claim) -> Iterator[Flag]:
    """A clause that starts "my sister" is not about its speaker."""
    if not any(_RELATIVE.search(claim.source.turns[at].text) for at in claim.evidence):
        return
    clause = max(
        clauses(claim.source.sentences(claim.evidence)),
        key=lambda clause: claim.match(clause.text),
        default=None,
    )
    relative = _RELATIVE.match(clause.text) if clause else None
    if not clause or not relative or FIRST_PERSON.search(clause.text, relative.end()):
        return
    named = terms(relative[1]).keys() & terms(claim.item.gold + " " + claim.item.question).keys()
    if not named and not _OTHERS.search(claim.item.question) and claim.source.held(claim.asked, clause.text):
        whose = f"{clause.turn.speaker}'s {relative[1].lower()}"
        reason = f"The question is about {claim.people[0]}, but {label(clause.turn)} says it of {whose}."
        yield claim.flag("attribution", 0.4, reason, clause)
