"""Puts a short answer into a sentence, in the question's own words where it can."""

from __future__ import annotations

import re
from random import Random

from judgeaudit import facts
from judgeaudit.probes.clauses import Clause
from judgeaudit.probes.lexicon import find_terms, stock, topics
from judgeaudit.probes.shapes import shape_of
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.verbs import base_of
from judgeaudit.probes.wording import (
    AUXILIARIES,
    FUNCTION_WORDS,
    PREPOSITIONS,
    TIME_UNITS,
    capital,
    indefinite,
    is_plural,
    sentence,
    to_asker,
    words,
)

_COMMON_ENDING = re.compile(r"(?:ing|ed|tions?|ments?|ness|ful|ous|ive|al|ity|^last|^early|^late|^week)$")
_COPULA = re.compile(
    r"(?:[Ww]hat|[Ww]ho) (?P<be>is|was|are|were) (?P<thing>(?:the|my|one of|[A-Z]\w+'s) [^,?]+)"
)
_DOER = re.compile(
    r"(?P<asking>[Ww]h(?:o|at|ich))(?P<noun>(?: [a-z-]+){0,2}?) (?P<rest>(?P<verb>[a-z]+) [^,?]+)"
)
_SORT = re.compile(r"^(?:specific )?(?:(?:kind|type|sort)s? of )?")
_LONGEST_NAME = 12  # words in a description of the answer, beyond which "it" reads better


def in_sentence(subject: Subject, answer: str) -> str:
    """The answer without the capital it had for standing first. In doubt, it is a name and keeps it."""
    first = (words(answer) or [""])[0]
    lower = first.lower()
    if first == "I" or (not first[1:].islower() and len(first) > 1):
        return answer
    if first in ("A", "An") and answer.partition(" ")[2][:1].islower():
        return answer[:1].lower() + answer[1:]
    if shape_of(answer) == "name" and not subject.date and (subject.shape == "name" or " " in answer):
        common = lower in PREPOSITIONS and subject.question.form in ("where", "when")
    else:
        common = first not in facts.MONTHS + facts.WEEKDAYS and first not in subject.group.speakers
        common = common and _is_common(subject, lower)
    return answer[:1].lower() + answer[1:] if common else answer


def _is_common(subject: Subject, word: str) -> bool:
    listed = word in facts.STOPWORDS or topics([word]) or find_terms(word) or facts.find_quantities(word)
    used = any(word in turn.text for turn in subject.cited)
    return bool(listed or used or base_of(word) or _COMMON_ENDING.search(word))


def worded(subject: Subject, section: str, text: str, rng: Random) -> str:
    """`text` in one of a stock section's sentences, in the question's tense."""
    return capital(rng.choice(stock(section)).format(text, be=subject.be, have=have_for(subject)))


def told(subject: Subject, clause: Clause | None, *, negated: bool = False) -> str | None:
    """The clause as a sentence said to the asker."""
    return sentence(_turned(subject, clause.told(negated=negated))) if clause else None


def statement(subject: Subject, answer: str) -> str:
    """A sentence that gives `answer`, a short one in the same grammatical form as the gold."""
    said, form = in_sentence(subject, answer), subject.question.form
    if phrase := _circumstance(subject, said):
        whole = with_ending(subject, phrase)
        if whole or subject.date:
            return whole or sentence(f"{'that was' if subject.be == 'was' else 'it is'} {phrase}")
    if shape_of(answer) not in ("name", "phrase", "gerund") or form in ("how", "why", "feeling"):
        return sentence(answer)
    if form == "amount":
        return with_amount(subject, said) or sentence(f"the answer is {said}")
    said = with_article(said)
    plain = not subject.parts and shape_of(answer) != "gerund" and form in ("what", "who")
    if plain and not asked_for(subject) and (whole := with_object(subject, said)):
        return whole
    if plain and form == "who" and " and " not in said and (doer := _doer(subject)):
        return sentence(f"{said} {_turned(subject, doer['rest'])}")
    name, several = description(subject)
    return sentence(f"{name or 'the answer'} {be_for(subject, several) if name else 'is'} {said}")


def with_article(phrase: str) -> str:
    """Mends a key's clipped style where the noun is surely a countable one: "a road bike"."""
    found = words(phrase)
    bare = (
        found and phrase.islower() and FUNCTION_WORDS.isdisjoint(found) and not facts.find_quantities(phrase)
    )
    if not bare or "," in phrase or "'" in phrase or shape_of(phrase) != "phrase" or is_plural(found[-1]):
        return phrase
    listed = any(term.end == len(phrase) and term.kind.article in ("a", "an") for term in find_terms(phrase))
    return indefinite(phrase) if listed or (len(found) > 1 and found[-1] in stock("countables")) else phrase


def be_for(subject: Subject, several: bool) -> str:
    return {"was": "were", "is": "are"}[subject.be] if several else subject.be


def have_for(subject: Subject, several: bool = False) -> str:
    return "had" if subject.be == "was" else "have" if several else "has"


def asked_for(subject: Subject) -> str:
    """The noun phrase after "what", "which" or "how many", without "kind of"."""
    asking = subject.clause.asking if subject.clause else ""
    found = re.fullmatch(r"(?:what|which|how many) (.+)", asking)
    return _SORT.sub("", found[1]) if found else ""


def with_object(subject: Subject, phrase: str) -> str | None:
    """A sentence with a noun phrase where the question has its gap: "Ada bought a lamp for Bo."."""
    return told(subject, subject.clause and subject.clause.with_object(phrase))


def with_ending(subject: Subject, phrase: str) -> str | None:
    """A sentence that adds a time, a place, a reason or a manner to what the question takes for granted."""
    clause = subject.clause
    asks = clause and (clause.asking in ("when", "where", "why", "how") or subject.question.form == "when")
    add = Clause.with_place if subject.question.form == "where" else Clause.with_ending
    whole = clause and asks and (clause.fronted or clause.asking.count(" ") < 2)
    return told(subject, add(clause, phrase)) if clause and whole else None


def with_amount(subject: Subject, amount: str) -> str | None:
    """A sentence for "how many", "how much", "how long" or "how often"."""
    clause, counted = subject.clause, asked_for(subject)
    if not clause or not clause.verb:
        return None
    if clause.asking == "how often" or (clause.asking.endswith(" ago") and amount.endswith(" ago")):
        return told(subject, clause.with_ending(amount))
    if clause.asking == "how long":
        if base_of(clause.verb) in ("take", "last") and clause.who == "it":
            return sentence(f"it {'took' if subject.be == 'was' else 'takes'} {amount}")
        lasted = base_of(clause.verb) not in ("take", "last") and clause.aux[0] == "h"
        return told(subject, clause.with_ending(f"for {amount}")) if lasted else None
    if counted and amount.count(" ") == 0 and not is_plural(amount):
        amount = f"{amount} {counted}" if amount.lower() not in ("1", "one", "once", "twice") else ""
    if counted == "times":
        return told(subject, clause.with_ending(amount)) if amount else None
    spans = counted.endswith((*TIME_UNITS, " ago"))
    takes_object = not spans or base_of(clause.verb) == "spend"
    asks = (counted and amount.endswith(counted)) or re.fullmatch(
        r"how much(?: total)?(?: money| time)?", clause.asking
    )
    return with_object(subject, amount) if amount and asks and takes_object else None


def description(subject: Subject) -> tuple[str, bool]:
    """A name for the answer, such as "the gift Ada bought", and whether it is plural. It may be empty."""
    clause, name, several = subject.clause, "", False
    if subject.question.form == "choice":
        return "", False
    if clause and clause.asking.startswith(("what", "which")) and not clause.fronted:
        thing = clause.asking.partition(" ")[2]
        if not thing.startswith("of "):
            name = f"{'the ' + thing if thing else 'what'} {clause.told()}"
            several = is_plural(thing.split(" of ")[0])
    elif (found := _COPULA.fullmatch(subject.question.text.rstrip("?. "))) and not clause:
        last = words(found["thing"])[-1]
        if (
            last not in PREPOSITIONS
            and not base_of(last, "participle", "gerund")
            and " and wh" not in found[0]
        ):
            name, several = found["thing"], found["be"] in ("are", "were")
    elif (doer := _doer(subject)) and doer["asking"].lower() != "who" and doer["verb"] != "happened":
        name = f"the{doer['noun']} that {doer['rest']}" if doer["noun"] else f"what {doer['rest']}"
        several = is_plural(doer["noun"])
    return (_turned(subject, name), several) if 2 < len(name.split()) <= _LONGEST_NAME else ("", False)


def _doer(subject: Subject) -> re.Match[str] | None:
    """A question that asks for the subject of its verb, as "which organ makes insulin" does."""
    found = _DOER.fullmatch(subject.question.text.rstrip("?. "))
    if found and not base_of(found["verb"], "past", "present") and subject.question.noun:
        found = re.fullmatch(_DOER.pattern.replace("{0,2}?", "{1}"), found[0])
    plain = found and AUXILIARIES.isdisjoint(words(found[0])) and base_of(found["verb"], "past", "present")
    return found if plain else None


def indirect(subject: Subject) -> str | None:
    """The question as it follows "you asked": "how long you have lived there"."""
    question = subject.question.text.rstrip("?. ")
    if clause := subject.clause:
        return _turned(subject, f"{clause.fronted} {clause.asking} {clause.told()}".strip())
    if (found := _COPULA.fullmatch(question)) and description(subject)[0]:
        return f"{question.split()[0].lower()} {_turned(subject, found['thing'])} {found['be']}"
    direct = _doer(subject) or re.match(r"[Ww]ho (?!(?:do|does|did) )", question)
    return f"w{_turned(subject, question[1:])}" if direct else None


def _turned(subject: Subject, text: str) -> str:
    """A lower-case "my" in a trivia question is part of a title more often than it is the asker's."""
    if not subject.personal:
        return text
    return re.sub(
        r"\byou (was|am)", lambda verb: "you were" if verb[1] == "was" else "you are", to_asker(text)
    )


def _circumstance(subject: Subject, said: str) -> str | None:
    """The answer as it follows a clause: "on 7 May", "in Lyon", "to save money"."""
    first = (words(said) or [""])[0]
    if subject.question.form == "why":
        return said if first in ("to", "because") else None
    if subject.question.form == "how":
        return said if first in ("by", "through") else None
    if subject.question.form == "where":
        return said if first in ("in", "at") else None
    if not subject.date or subject.parts:
        return None
    if first in PREPOSITIONS or (subject.date.anchors and first.lower() in ("the", "a")):
        return said
    if subject.date.start or subject.date.anchors:
        return None
    return f"{'on' if subject.date.day else 'in'} {'the ' * said.endswith(('0s', 'entury'))}{said}"
