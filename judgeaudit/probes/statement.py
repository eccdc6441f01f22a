"""Turns a question and a short answer into a full sentence, where the grammar is plain enough to be sure."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.lexicon import find_terms, pairs, stock, topics
from judgeaudit.probes.shapes import shape_of
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.wording import (
    FUNCTION_WORDS,
    PREPOSITIONS,
    capital,
    doubled,
    is_plural,
    plural,
    sentence,
    to_asker,
    words,
)

_WHO = r"(?P<who>I|we|[A-Z][a-z]+(?: and [A-Z][a-z]+)?)"
_ADVERB = r"(?P<adverb>(?:[a-z]{3,}ly|first|last|both) )?"
_CLAUSE = rf"(?P<aux>did|does|do) {_WHO} {_ADVERB}(?P<verb>[a-z]+)(?P<rest>(?: [^,?]*)?)"
_CIRCUMSTANCE = re.compile(rf"(?:When|Where|Why|How) {_CLAUSE}")
_OBJECT = re.compile(rf"(?:What|Which) (?P<thing>(?:[a-z-]+ ){{1,4}}?)?{_CLAUSE}")
_COUNT = re.compile(rf"How many (?P<thing>(?:[a-z-]+ ){{0,3}}[a-z]+s ){_CLAUSE}")
_ADVERBIALS: dict[str, tuple[str, ...]] = {
    "when": ("sometime", "at some point"),
    "where": ("somewhere",),
    "why": ("for ", "because"),
    "how": ("in a way",),
}
_TIME_UNITS = ("minute", "hour", "day", "week", "month", "year")
_COMMON_ENDING = re.compile(r"(?:ing|ed|tions?|ments?|ness|ful|ous|ive|al|ity|^last|^early|^late|^week)$")
_COPULA = re.compile(r"(?:[Ww]hat|[Ww]ho) (?P<be>is|was|are|were) (?P<thing>(?:the|my|[A-Z]\w+'s) [^,?]+)")
_INVERTED = re.compile(
    rf"(?P<asking>(?:Wh|How)[a-z -]*?) (?P<aux>did|does|do|is|are|am|was|were|has|have|had|will|would) "
    rf"{_WHO} {_ADVERB}(?P<verb>[a-z]+)(?P<rest>(?: [^?]*)?)"
)
_PASSIVE = re.compile(
    r"[Ww]he(?:n|re) (was|were|is) ([^,?]+?)(?<! is) "
    r"((?:first |last )?(?:[a-z]{3,}ed|built|made|written|born|held)(?: (?:in|to|on) .*)?)"
)
_SETTING = re.compile(r" (?:in|on|at|for|from|during) (?:the|an?|his|her|my|their|[A-Z\d]\w*)\b.*\w{4}")
_DOER = re.compile(r"[Ww]ho (?P<rest>(?:plays|sings|owns|wrote|sang|won|made|built|[a-z]{3,}ed) [^,?]+)")


def in_sentence(subject: Subject, answer: str) -> str:
    """The answer without the capital it had for standing first. In doubt, it is a name and keeps it."""
    first = (words(answer) or [""])[0]
    lower = first.lower()
    if first == "I" or (not first[1:].islower() and len(first) > 1):
        return answer
    if shape_of(answer) == "name" and not subject.date and (subject.shape == "name" or " " in answer):
        common = lower in PREPOSITIONS
    else:
        common = first not in facts.MONTHS + facts.WEEKDAYS and first not in subject.group.speakers
        common = common and _is_common(subject, lower)
    return answer[:1].lower() + answer[1:] if common else answer


def _is_common(subject: Subject, word: str) -> bool:
    listed = word in facts.STOPWORDS or topics([word]) or find_terms(word) or facts.find_quantities(word)
    used = any(word in turn.text for turn in subject.cited)
    return bool(listed or used or shape_of(word) == "verbal" or _COMMON_ENDING.search(word))


def statement(subject: Subject, answer: str) -> str:
    """A sentence that gives `answer`, a short one in the same grammatical form as the gold."""
    question, shape = subject.item.question.strip().rstrip("?"), shape_of(answer)
    said = in_sentence(subject, answer)
    if clause := _event(subject):
        if phrase := _circumstance(subject, said):
            return sentence(f"{clause} {phrase}")
    elif shape in ("name", "phrase", "gerund") and (whole := _with_noun(subject, question, said)):
        return sentence(whole)
    if subject.date and (phrase := _circumstance(subject, said)):
        return sentence(f"{'that was' if subject.question.past else 'it is'} {phrase}")
    nounlike = shape in ("name", "phrase", "gerund") and subject.question.form not in (
        "how",
        "why",
        "feeling",
    )
    return sentence(f"the answer is {said}" if nounlike else answer)


def framed(subject: Subject, phrase: str) -> Iterator[str]:
    """A vague phrase inside the question's own words, as a real system would put it, and then on its own."""
    question, form = subject.item.question.strip().rstrip("?"), subject.question.form
    said = phrase[:1].lower() + phrase[1:]
    if clause := _event(subject):
        # "Where did she return from with a prize" wants its answer in the middle.
        found = _CIRCUMSTANCE.fullmatch(question)
        gap_inside = found and form == "where" and not PREPOSITIONS.isdisjoint(words(found["rest"])[:-1][:1])
        describes = found and found["verb"] in stock("opinion cues")
        if said.startswith(_ADVERBIALS.get(form, ())) and not gap_inside and not describes:
            yield sentence(f"{clause} {said}")
    elif form == "what" and not (subject.parts or subject.question.wants_name or _echoes(subject, said)):
        said = re.sub(rf"^an? {re.escape(subject.question.noun)} in ", "somewhere in ", said)
        repeats = said.startswith(("it ", "it's ")) or subject.question.noun in words(said)
        if not repeats and (whole := _with_noun(subject, question, said)):
            yield sentence(re.sub(r"\b(was|is|were|are) something (?=related to)", r"\1 ", whole))
    yield capital(phrase)


def worded(subject: Subject, section: str, text: str, rng: Random) -> str:
    """`text` in one of a stock section's sentences, in the question's tense."""
    be, involve = ("was", "involved") if subject.question.past else ("is", "involves")
    return capital(rng.choice(stock(section)).format(text, be=be, involve=involve))


def _event(subject: Subject) -> str | None:
    """What a when, where, why or how question takes for granted: "Ada moved" for "When did Ada move?"."""
    question = subject.item.question.strip().rstrip("?")
    if found := _CIRCUMSTANCE.fullmatch(question):
        return _clause(found)
    if subject.personal or subject.question.form not in ("when", "where"):
        return None
    if found := _PASSIVE.fullmatch(question):
        return f"{found[2]} {found[1]} {found[3]}"
    said = question.split()
    verbs = [at for at, word in enumerate(said) if word in stock("event verbs")]
    if said[1:2] != ["did"] or len(verbs) != 1 or said[verbs[0] - 1] in FUNCTION_WORDS or "and" in said:
        return None
    return " ".join([*said[2 : verbs[0]], _past(said[verbs[0]]), *said[verbs[0] + 1 :]])


def indirect(subject: Subject) -> str | None:
    """The question as it follows "you asked": "how long you have lived there"."""
    question = subject.question.text.rstrip("?. ")
    if found := _INVERTED.fullmatch(question):
        plain = f"{found['who']} {found['aux']} {found['adverb'] or ''}{found['verb']}{found['rest']}"
        clause = _clause(found) if found["aux"] in ("did", "does", "do") else _turned(subject, plain)
        return clause and to_asker(f"{found['asking'].lower()} {clause}")
    if clause := _event(subject):
        return f"{subject.question.words[0]} {clause}"
    direct = re.match(r"[Ww]ho (?!(?:do|does|did) )", question)
    return f"w{_turned(subject, question[1:])}" if direct else None


def _echoes(subject: Subject, phrase: str) -> bool:
    """Whether the phrase only repeats the question, as in "the injury had something to do with health"."""
    repeated = not subject.question_stems.isdisjoint(facts.stems(phrase)[-1:])
    return repeated or any(topic in phrase for topic in topics([subject.question.noun]))


def _with_noun(subject: Subject, question: str, said: str) -> str | None:
    if (found := _OBJECT.fullmatch(question)) and (clause := _clause(found)):
        takes_it = found["verb"] in stock("things cues") and _SETTING.fullmatch(found["rest"])
        if not found["thing"] and found["verb"] != "do" and (takes_it or not found["rest"]):
            rest = to_asker(found["rest"])
            return f"{clause.removesuffix(rest)} {said}{rest}"
        several = found["thing"] and is_plural(found["thing"].split(" of ")[0].strip())
        be = ("were" if several else "was") if found["aux"] == "did" else ("are" if several else "is")
        return f"{'the ' + found['thing'] if found['thing'] else 'what '}{clause} {be} {said}"
    if (
        (found := _COUNT.fullmatch(question))
        and (clause := _clause(found))
        and " " not in said
        and not subject.question.noun.startswith(_TIME_UNITS)
    ):
        return f"the number of {found['thing']}{clause} is {said}"
    if (found := _COPULA.fullmatch(question)) and not _has_main_verb(found["thing"]):
        return f"{_turned(subject, found['thing'])} {found['be']} {said}"
    if (found := _DOER.fullmatch(question)) and not subject.parts and " and " not in said:
        return f"{said} {_turned(subject, found['rest'])}"
    return None


def _turned(subject: Subject, text: str) -> str:
    """A lower-case "my" in a trivia question is part of a title more often than it is the asker's."""
    return (
        to_asker(text).replace("you was", "you were").replace("you am", "you are")
        if subject.personal
        else text
    )


def _has_main_verb(phrase: str) -> bool:
    """Whether "what is X" goes on to a verb, as in "what is the dog doing" or "what is it made of"."""
    found = words(phrase)
    return found[-1] in PREPOSITIONS or any(word.endswith(("ing", "ed")) for word in found[2:])


def _clause(found: re.Match[str]) -> str | None:
    """Turns "did Ada go home" into "Ada went home"."""
    verb = found["verb"]
    if verb in FUNCTION_WORDS - {"do", "have", "like"} or verb.endswith(("ed", "ing")) or verb == "not":
        return None
    if found["aux"] == "did":
        verb = _past(verb)
    elif found["aux"] == "does":
        verb = {"have": "has", "do": "does", "go": "goes"}.get(verb, plural(verb))
    clause = to_asker(f"{found['who']} {found['adverb'] or ''}{verb}{found['rest']}")
    return None if re.search(r"\b(?:and|or|you was|you am)\b", clause[len(found["who"]) :]) else clause


def _past(verb: str) -> str:
    if verb in pairs("irregular verbs"):
        return pairs("irregular verbs")[verb]
    return re.sub(r"(?<=[^aeiou])y$", "i", doubled(verb)).removesuffix("e") + "ed"


def _circumstance(subject: Subject, said: str) -> str | None:
    """The answer as it follows a clause: "on 7 May", "in Lyon", "to save money"."""
    first = (words(said) or [""])[0]
    if subject.question.form == "why":
        return said if first in ("to", "because") else None
    if subject.question.form == "where":
        return said if first in ("in", "at") and subject.question.words[-1] not in PREPOSITIONS else None
    if not subject.date or subject.parts:
        return None
    if first in PREPOSITIONS or (subject.date.anchors and first.lower() in ("the", "a")):
        return said
    if subject.date.start or subject.date.anchors:
        return None
    return f"{'on' if subject.date.day else 'in'} {'the ' * said.endswith(('0s', 'entury'))}{said}"
