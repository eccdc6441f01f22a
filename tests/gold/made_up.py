"""A small made-up conversation, and ways to check one item against it."""

from dataclasses import replace
from datetime import date
from functools import cache

from judgeaudit.gold.check import check_key, entries
from judgeaudit.gold.detectors import detect
from judgeaudit.options import Options
from judgeaudit.records import Answer, Conversation, Corpus, Item, Results, Turn
from judgeaudit.store import Store

SESSIONS = {
    date(2024, 3, 12): [
        ("Odile", "I adopted a greyhound yesterday! His name is Biscuit."),
        ("Bram", "Lovely! Where do you take him for walks?"),
        ("Odile", "Along the canal, mostly."),
        ("Bram", "I started building a canoe today. My sister teaches fencing in Ghent."),
        ("Odile", "Your kayak paddle looks splendid."),
        ("Bram", "I grow leeks, beans, garlic and rhubarb on the roof."),
        ("Odile", "Nice. My mom sent me this one.", "a photo of a book", "moby dick novel cover"),
    ],
    date(2024, 6, 14): [
        ("Bram", "I finished the canoe today."),
        ("Odile", "Well done. I ran my third marathon last Saturday."),
        ("Bram", "Impressive! I keep four hens now."),
        ("Odile", "Sweet. I have played the cello for six years."),
        ("Bram", "I am thinking about learning pottery."),
        ("Odile", "Do! I moved to Leiden last month."),
    ],
}
TURNS = tuple(
    Turn(f"D{session}:{number}", speaker, text, day, str(session), *image)
    for session, (day, turns) in enumerate(SESSIONS.items(), 1)
    for number, (speaker, text, *image) in enumerate(turns, 1)
)


def item(question, gold, *cited, **more):
    return Item(question, question, (gold,), group="chat", evidence=cited, raw_evidence=cited, **more)


def corpus(*items):
    numbered = tuple(replace(each, id=str(number)) for number, each in enumerate(items))
    return Corpus("made-up", numbered, {"chat": Conversation(("Odile", "Bram"), TURNS)})


def systems(*answers):
    """One system for each answer to the first item."""
    given = (Answer("0", answer) if isinstance(answer, str) else answer for answer in answers)
    return [Results(f"system {number}", (answer,)) for number, answer in enumerate(given)]


def signals(*items):
    """The signals about the first item, strongest first."""
    key = corpus(*items)
    return sorted(detect(next(entries(key, key.items))), key=lambda signal: -signal.score)


@cache
def _store():
    return Store.memory()


def flags(*items, results=(), verifier=None, **options):
    """The ranking of these items, by their place among them."""
    ranked = check_key(_store(), corpus(*items), results, Options(corpus=None, **options), verifier)
    return {int(flag.item_id): flag for flag in ranked}
