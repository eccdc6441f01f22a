"""Facts that the question gives to one person and the conversation to another."""

import re
from collections.abc import Iterator

from judgeaudit.facts import yes_no
from judgeaudit.gold.entry import KeyEntry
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


def detect(entry: KeyEntry) -> Iterator[Flag]:
    if entry.people and entry.cited:
        yield from _someone_elses(entry)
        yield from _a_relatives(entry)


def _someone_elses(entry: KeyEntry) -> Iterator[Flag]:
    source, subject = entry.source, entry.people[0]
    wanted = entry.wanted
    theirs = [clause for clause in clauses(source.sentences(entry.cited)) if not is_about(clause, subject)]
    speaks = any(source.turns[at].speaker == subject for at in entry.cited)
    if not theirs or (speaks and not source.held(wanted, *(clause.text for clause in theirs))):
        return
    ours = [clause for clause in clauses(source.sentences(entry.evidence)) if is_about(clause, subject)]
    held, own = (source.held(wanted, *(clause.text for clause in side)) for side in (theirs, ours))
    clause = max(theirs, key=lambda clause: entry.match(clause.text))
    if source.weight(own) < source.weight(held) / 2:
        score = (0.8 if FIRST_PERSON.search(clause.turn.text) else 0.6) / (2 if speaks else 1)
    elif not speaks and (source.weight(own) < source.weight(held) or not entry.found):
        score = 0.25
    elif taken := _taken_part(entry, held, own):
        score, clause = 0.2, max(theirs, key=lambda clause: len(source.held(taken, clause.text)))
    else:
        return
    if score := score * _weight(entry, clause, speaks):
        speaker, said = clause.turn.speaker, quoted([clause.text])
        who = f"{speaker} says {said} to someone else" if speaker == subject else f"{speaker} says {said}"
        reason = f"The question is about {subject}, but in {label(clause.turn)} {who}."
        yield entry.flag("attribution", score, reason, clause)


def _weight(entry: KeyEntry, clause: Sentence, speaks: bool) -> float:
    """Less than 1 where the question can be about its subject although the words are not."""
    subject = entry.people[0]
    if clause.turn.speaker == subject and (entry.question.reported or not _ADDRESSED.match(clause.text)):
        return 0  # advice, praise, or a "you" that means anyone
    if yes_no(entry.item.gold) is False or entry.source.speaker_called(entry.item.gold.strip(" .")):
        return 0  # that it is someone else's may be the very answer
    if len(entry.people) > 1:  # one person may well tell what the other did for them
        return 0 if speaks or _BOTH.search(entry.item.question) else 0.5
    return 0.5 if entry.inferred and not entry.source.said(entry.told, entry.cited) else 1


def _taken_part(entry: KeyEntry, held: Terms, own: Terms) -> Terms:
    """An item of the gold's list that only the other person's words hold."""
    whole = (told for told in entry.parts.values() if not without(told, held))
    return next((told for told in whole if own.keys().isdisjoint(told)), {})


def _a_relatives(entry: KeyEntry) -> Iterator[Flag]:
    """A clause that starts "my sister" is not about its speaker."""
    if not any(_RELATIVE.search(entry.source.turns[at].text) for at in entry.evidence):
        return
    clause = max(
        clauses(entry.source.sentences(entry.evidence)),
        key=lambda clause: entry.match(clause.text),
        default=None,
    )
    relative = _RELATIVE.match(clause.text) if clause else None
    if not clause or not relative or FIRST_PERSON.search(clause.text, relative.end()):
        return
    named = terms(relative[1]).keys() & terms(entry.item.gold + " " + entry.item.question).keys()
    if not named and not _OTHERS.search(entry.item.question) and entry.source.held(entry.asked, clause.text):
        whose = f"{clause.turn.speaker}'s {relative[1].lower()}"
        reason = f"The question is about {entry.people[0]}, but {label(clause.turn)} says it of {whose}."
        yield entry.flag("attribution", 0.4, reason, clause)
