"""Finds another thing of the same kind: a listed member, a person, a name, or the other option."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from random import Random

from judgeaudit import facts
from judgeaudit.probes.family import Draft
from judgeaudit.probes.lexicon import Kind, Term, find_terms, gender, kinds_called, role_for, stock, topics
from judgeaudit.probes.shapes import shape_of
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.wording import (
    FUNCTION_WORDS,
    LINKS,
    PREPOSITIONS,
    is_plural,
    plural,
    splice,
    to_asker,
    words,
)

TRIES = 6  # candidates of one sort, before the next sort is tried
_SEVERAL = re.compile(r"\b(?:and|or)\b|[,;]")
_PARTNERS = re.compile(r"\S+ & \S+")


def some(options: Sequence[str], rng: Random) -> list[str]:
    return rng.sample(options, min(TRIES, len(options)))


def strangers(subject: Subject, kind: Kind, rng: Random) -> Iterator[str]:
    """Members of the kind that the key, the question and the evidence never mention by any name.

    Where several answers may be true, the rest of the conversation must not mention them either.
    """
    known = subject.accepted_stems | subject.question_stems | subject.evidence_stems
    for names in rng.sample(kind.members, min(TRIES, len(kind.members))):
        mentioned = any(known.issuperset(facts.stems(name)) for name in names)
        if not mentioned and not (subject.many_true and any(map(subject.group.has_said, names))):
            yield names[0]


def is_head(term: Term, text: str) -> bool:
    """Whether the term ends its noun phrase, unlike "dog" in "dog treats"."""
    after = re.match(r" (\w+)", text[term.end :])
    return not text.startswith(("'", "’", "-"), term.end) and (
        not after or after[1] in (PREPOSITIONS | LINKS) - {"as"}
    )


def deciding(subject: Subject, text: str) -> list[Term]:
    """The terms that an answer turns on: those of the kind asked for, or else the head of a short text."""
    terms = subject.terms if text == subject.gold else subject.terms_in(text)
    asked = kinds_called(subject.question.noun)
    if called_for := [term for term in terms if term.kind in asked]:
        return called_for
    where = subject.question.form == "where"
    if text in subject.parts:
        whole = [term for term in terms if facts.normalize(text) == facts.normalize(term.text)]
        return [term for term in whole if subject.personal or term.kind.named]
    if _SEVERAL.search(text) and not where:
        return []
    fresh = [stem for stem in facts.stems(text) if stem not in subject.question_stems]
    return [
        term
        for term in terms
        if len(fresh) <= len(facts.stems(term.text)) + 2 or (where and term.kind.place)
        if where or not _is_circumstance(text, term)
        if is_head(term, text) or subject.question_stems.issuperset(facts.stems(text[term.end :]))
    ]


def _is_circumstance(text: str, term: Term) -> bool:
    """Whether the term only says where or with whom, as "park" does in "a picnic in the park"."""
    before = words(text[: term.start].lower())
    return any(word in PREPOSITIONS - {"to", "of"} for word in before[1:])


def swap_term(subject: Subject, text: str, term: Term, rng: Random) -> Iterator[Draft]:
    """`text` with another member of the term's kind, or that member alone where the rest would not fit."""
    kind = term.kind
    if not _is_what_is_asked(subject, term):
        return
    if kind.place and any(
        other.kind.place and other.kind.nouns != kind.nouns
        for gold in subject.accepted
        for other in find_terms(gold)
    ):
        # The key names the region too, and a neighbour might lie in it.
        rows = kinds_called(kind.nouns[0])
        at = rows.index(kind) if kind in rows else 0
        kind = rows[at - 1 if at else min(1, len(rows) - 1)]
    before = words(text[: term.start])
    modified = bool(before) and before[-1].lower() not in FUNCTION_WORDS and not before[-1].endswith("ing")
    alone = (
        shape_of(text) == "name"
        or (subject.gold == text and subject.shape == "name")
        or bool(_SEVERAL.search(text))
    )
    alone = alone or (
        modified and is_head(term, text) and subject.shape == "phrase" and kind.article != "the"
    )
    if modified and before[-1].endswith("ed") and kind in kinds_called("sport"):
        return  # "a signed basketball" is no sport
    numbered = re.match(r" \d+\b", text[term.end :]) if kind.named else None
    end = term.end + (numbered.end() if numbered else 0)
    for member in strangers(subject, kind, rng):
        new = plural(member) if term.plural and kind.article and not is_plural(member) else member
        if alone:
            answer = new if term.plural else kind.phrase(new)
        else:
            answer = splice(text, term.start, end, new).replace("the The ", "The ")
        yield Draft(answer, f"swapped {term.text} for {new}", claim=new)


def _is_what_is_asked(subject: Subject, term: Term) -> bool:
    """Rules out a listed word in another role: a city for its team, a flower for an episode's title."""
    question, kind = subject.question, term.kind
    if kind in kinds_called(question.noun):
        return True
    if kinds_called(question.noun) and subject.shape == "name" and not kind.named:
        return False
    if question.form == "when":
        return kind.nouns[0] in (*stock("times"), "day")
    titled = (
        question.wants_name
        or question.noun in stock("works")
        or (question.form == "who" and "city" in kind.nouns)
    )
    return not (titled and kind.place)


def swap_unlisted(subject: Subject, text: str, rng: Random) -> Iterator[Draft]:
    """A stand-in for a gold that no word list holds, going by what the question asks for."""
    if subject.shape != "name":
        others = _of_the_kind_asked(subject, text, rng)
    elif marker := organization_marker(subject, text):
        others = _other_organizations(marker, rng)
    elif is_person(subject, text):
        others = _other_people(subject, text, rng)
    else:
        others = _other_names(subject, text, rng)
    return (Draft(other, f"swapped {text} for {other}", claim=other) for other in others)


def organization_marker(subject: Subject, name: str) -> str:
    """The word that shows an answer to "who" to be an organization: "Ltd", "Bank", "&", or none."""
    if subject.question.form != "who":
        return ""
    found, markers = words(name), stock("company forms") + stock("institutions")
    marker = next((word for word in reversed(found) if word.lower() in markers), "")
    if len(found) < 2 or (len(found) == 2 and gender(name) and marker.lower() not in stock("company forms")):
        return ""  # a surname, or two first names
    # Where the question asks for a singer or a writer, "A & B" is a duo.
    partners = _PARTNERS.fullmatch(name) and not role_for(subject.question.words)
    return marker or ("&" if partners else "")


def _other_organizations(marker: str, rng: Random) -> Iterator[str]:
    if marker == "&":
        yield from (" & ".join(rng.sample(stock("surnames"), 2)) for _ in range(TRIES))
    else:
        yield from (f"{first} {marker}" for first in some(stock("names"), rng))


def is_person(subject: Subject, name: str) -> bool:
    question, found = subject.question, words(name)
    if not found or names_a_pet(subject):
        return False
    if {found[0].lower(), found[-1].lower()} & {*stock("name endings")}:
        return question.form == "who" and len(found) == 2 and bool(gender(name))
    if question.form != "what" or question.noun in stock("works"):
        return question.form == "who" and (bool(gender(name)) or not _is_collective(name))
    plain = found[0] != "The" and name[0].isalpha()
    in_a_role = not subject.personal and len(found) == 2 and role_for(question.words) is not None
    named_like_one = bool(gender(name)) and (len(found) > 1 or not question.noun)
    return plain and (named_like_one or (in_a_role and not question.noun))


def _is_collective(name: str) -> bool:
    """Whether the name is more like a band's, a team's or a country's than a person's."""
    listed = any(
        term.kind.named and term.kind.nouns[0] != "composer" and term.start == 0 for term in find_terms(name)
    )
    return listed or name.isupper() or name.lower().startswith("the ")


def names_a_pet(subject: Subject) -> bool:
    return subject.question.wants_name and not set(stock("pets")).isdisjoint(subject.question.words)


def _other_people(subject: Subject, name: str, rng: Random) -> Iterator[str]:
    female = not set(stock("female roles")).isdisjoint(subject.question.words)
    section = gender(name) or ("women" if female else "men")
    if not subject.personal and (role := role_for(subject.question.words)):
        people = rng.sample([names[0] for names in role.members], len(role.members))
        yield from sorted(people, key=lambda person: gender(person) != section)
    for first in some(stock(section), rng):
        if not subject.group.has_said(first):
            yield f"{first} {rng.choice(stock('surnames'))}" if " " in name else first


def _of_the_kind_asked(subject: Subject, text: str, rng: Random) -> Iterator[str]:
    question, named = subject.question, subject.shape == "name"
    kinds = [kind for kind in kinds_called(question.noun) if kind.named == named]
    shown = [term.kind for term in subject.terms if term.kind in kinds]
    several = question.wants_several and len(facts.split_list(subject.gold)) > 1
    if several and not shown and not subject.personal:
        return  # no item of the list is of these kinds, so the noun may have a technical sense
    kinds = shown or kinds
    if not shown and (named or len(kinds) > 1) and question.noun in question.words and _is_narrowed(subject):
        # "Brand of sauce" may be of none of the rows. "Outdoor activity" names its own.
        asked = subject.question_stems - {facts.stem(question.noun)}
        kinds = [kind for kind in kinds if not asked.isdisjoint(facts.stems(kind.broader))]
    if not (shown or named or question.wants_sort) and question.noun in stock("works"):
        return  # a genre is no answer to "which book"
    if not kinds or (named and question.wants_sort and question.noun in stock("works")):
        return
    # With no list to say otherwise, a member on the gold's own topic may be its synonym.
    taken = topics(facts.words(text)).keys() - topics([question.noun]).keys()
    kind = rng.choice(kinds)
    for member in strangers(subject, kind, rng):
        if taken.isdisjoint(topics(facts.words(member))):
            yield kind.phrase(member)


def _is_narrowed(subject: Subject) -> bool:
    """Whether the question restricts the thing that it asks for, by a word before it, an "of" or a place."""
    found = subject.question.words
    at = found.index(subject.question.noun)
    before = found[at - 1] if at else "the"
    plain = before in FUNCTION_WORDS or before in ("what", "new", "favorite", "favourite")
    return not plain or found[at + 1 : at + 2] in (("of",), ("in",), ("that",))


def _other_names(subject: Subject, name: str, rng: Random) -> Iterator[str]:
    question, last = subject.question, (words(name) or [""])[-1]
    if name == last and topics([name.lower()]) and not subject.personal:
        return  # a common word with a capital
    if names_a_pet(subject):
        yield from some(stock("pet names"), rng)
    yield from _of_the_kind_asked(subject, name, rng)
    if name[0] in "\"“'‘" or question.noun in stock("works") or question.words[:2] == ("when", "does"):
        yield from some(stock("titles"), rng)
    elif " " in name and last.lower() in stock("name endings"):
        yield from (f"{first} {last}" for first in some(stock("names"), rng))
    elif question.form == "who" and (role := role_for(question.words)) and "singer" in role.nouns:
        yield from strangers(subject, kinds_called("band")[0], rng)
    elif question.form == "where":
        if not set(stock("settings")).isdisjoint(question.words) and not name.startswith("The "):
            yield from strangers(subject, rng.choice(kinds_called("city")[:4]), rng)
        elif subject.personal:
            yield from (f"{first} {last}" if " " in name else first for first in some(stock("names"), rng))
    elif question.noun in stock("organizations") + stock("name endings") or (
        question.wants_name and subject.personal
    ):
        yield from some(stock("names"), rng)


def other_option(subject: Subject) -> Iterator[Draft]:
    """Of "A or B?", the one that the gold is not."""
    options, gold = subject.question.options, set(facts.stems(subject.gold))
    if len(options) == 2:
        first, second = (set(facts.stems(option)) for option in options)
        in_first, in_second = len(gold & (first - second)), len(gold & (second - first))
        if min(in_first, in_second) * 2 < max(in_first, in_second):
            yield Draft(to_asker(options[in_first > in_second]), "chose the other option")
