"""Finds a broader class that a gold surely belongs to."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from judgeaudit import facts
from judgeaudit.probes.lexicon import (
    Term,
    class_of,
    find_terms,
    gender,
    kinds_called,
    pairs,
    role_for,
    stock,
    topics,
)
from judgeaudit.probes.shapes import head_of, shape_of
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.swaps import deciding, is_head, is_person, names_a_pet, organization_marker
from judgeaudit.probes.verbs import base_of
from judgeaudit.probes.wording import (
    indefinite,
    is_plural,
    listing,
    plural,
    singular,
    singulars,
    title,
    words,
)

_REGION = re.compile(r"(?:\bin |, |ern )(?=((?:the )?(?:(?:new|north|south|united) )?\w+))", re.I)
_TERM_ASKED = re.compile(r"\b(?:called|known as|name (?:of|for)|term|word for)\b")
_SCRIPTURE = re.compile(
    r"([A-Z][a-z]+) \d+:\d|\b(?:[Gg]ospel|[Bb]ook|[Ee]pistle) (?:of|to the) ([A-Z][a-z]+)"
)
_BY_AUTHOR = re.compile(r".+ by ([A-Z][\w.]+(?: [A-Z][\w.]+)+)")


def classes(subject: Subject) -> Iterator[str]:
    """Noun phrases, the most telling first. None only repeats the question."""
    found = _of_a_list(subject) if subject.parts else _of_one(subject)
    return (broader for broader in found if _tells(subject, broader))


def nearby(subject: Subject) -> Iterator[str]:
    """Classes, in the plural, of things that the gold mentions and is not: "furry pets" for a dog's bowl.

    A technical gold has none, as its other words seldom keep their own sense: "capillary action".
    """
    if not subject.personal:
        return iter(())
    found = [
        term.kind.broader
        for term in subject.terms
        if not term.kind.place and term.kind.nouns[0] not in ("color", "genre")
    ]
    if subject.shape != "name":
        nouns = [word for word in facts.words(subject.gold) if facts.stem(word) in subject.news]
        found += [_class(subject, noun, strict=True) for noun in reversed(nouns) if not base_of(noun)]
    telling = (_plural(broader) for broader in found if _tells(subject, broader))
    return (
        re.sub(r"^(?:pieces of|items of|popular|well-known) ", "", plurals) for plurals in telling if plurals
    )


def shared_classes(subject: Subject, one: str, other: str) -> list[str]:
    """Classes that two phrases both belong to."""
    first, second = (
        [term.kind.broader for term in find_terms(text) if is_head(term, text)]
        + [_class(subject, head_of(text))]
        for text in (one, other)
    )
    return [broader for broader in first if broader and broader in second]


def _tells(subject: Subject, broader: str) -> bool:
    """Rules out the question's own words, and full answers such as "a sea fish" for "what kind of fish"."""
    own = [
        facts.stem(word)
        for word in facts.words(broader)
        if word not in facts.STOPWORDS and word not in stock("fillers")
    ]
    full_answer = subject.question.wants_sort and own[-1:] == [facts.stem(subject.question.noun)]
    full_answer = full_answer and "popular" not in broader
    return not full_answer and not subject.question_stems.issuperset(own)


def _of_one(subject: Subject) -> Iterator[str]:
    question = subject.question
    for gold in subject.accepted:
        shapes = ("name", "phrase", "prepositional", *["gerund"] * subject.personal)
        if shape_of(gold) in shapes or question.noun:
            yield from of_phrase(subject, gold)
    names = [name for gold in subject.accepted for name in (gold, *facts.find_names(gold)[:1])]
    names = [name for name in names if name not in subject.item.question]
    person = next((name for name in names if _is_name(subject, name) and is_person(subject, name)), "")
    if subject.shape == "name" and (marker := organization_marker(subject, subject.gold).lower()):
        yield indefinite(marker) if marker in stock("institutions") else "a private company"
    elif (
        person
        and (question.form == "who" or (gender(person) and subject.shape == "name"))
        and not kinds_called(question.noun)
    ):
        yield from _person(subject, person)
    if subject.shape == "name":
        yield from _nameless(subject)
    if question.form == "where" and not subject.personal:
        yield from _regions(subject)
        yield from _testament(subject)
    yield from _look(subject)


def _is_name(subject: Subject, text: str) -> bool:
    """A lone word with a capital is one too, if it answers "who" and is in no list of common words."""
    first = (facts.words(text) or ("",))[0]
    common = first in facts.STOPWORDS or topics([first]) or _class(subject, first) or is_plural(first)
    lone = subject.question.form == "who" and text[:1].isupper() and len(text.split()) < 3
    return shape_of(text) == "name" or (lone and (bool(gender(text)) or not common) and not subject.personal)


def of_phrase(subject: Subject, text: str) -> Iterator[str]:
    """Classes for a noun phrase: that of a listed thing, or else that of the noun which heads it."""
    head, question = head_of(text), subject.question
    if not set(stock("imitations")).isdisjoint(facts.words(text)):
        return
    heading = [term for term in subject.terms_in(text) if words(term.text.lower())[-1] == head]
    places = [term for term in subject.terms_in(text) if term.kind.place and question.form == "where"]
    for term in dict.fromkeys(deciding(subject, text) + heading + places):
        asked = term.kind in kinds_called(question.noun) and (
            is_head(term, text) or not _class(subject, head)
        )
        if asked or (term in heading + places and _may_be(subject, term)):
            yield several(term.kind.broader) if term.plural else term.kind.broader
    named = shape_of(text) == "name" and (" " in text or subject.personal)
    titled = (
        bool(kinds_called(question.noun))
        or question.noun in stock("works")
        or question.wants_name
        or is_person(subject, text)
    )
    if not head or heading or _is_depicted(subject) or (named and titled):
        return
    untyped = question.form != "who" and not question.noun  # so a name's last word may be any part of it
    if facts.stem(head) in subject.question_stems or (named and (" " not in text or untyped)):
        return
    if broader := _class(subject, head, strict=named or question.form == "who"):
        yield several(broader) if is_plural(head) else broader
    elif (question.form == "what" or not (named or subject.personal)) and _says_more(
        subject, text, head, named=named
    ):
        yield f"some kind of {singular(head)}"


def _class(subject: Subject, noun: str, *, strict: bool = False) -> str:
    """In the sense that the noun has in such a question, or unless `strict`, in its other one."""
    sections = ("everyday", "reference") if subject.personal else ("reference", "everyday")
    return class_of(noun, *sections[: 2 - strict])


def _is_depicted(subject: Subject) -> bool:
    """Whether the gold is only what the thing asked for is about, as a cactus is for "what painting"."""
    question = subject.question
    return question.noun in stock("subject matters") or question.words[-1] in ("about", "mean")


def _may_be(subject: Subject, term: Term) -> bool:
    """Whether a thing of the term's kind can be what the question's noun asks for."""
    question = subject.question
    if (
        (question.wants_name and term.kind.place)
        or _is_depicted(subject)
        or (term.kind.broader.startswith("one of the") and question.form != "what")
    ):
        return False
    return not (kinds_called(question.noun) and subject.shape == "name" and not term.kind.named)


def _says_more(subject: Subject, text: str, head: str, *, named: bool) -> bool:
    """Whether the words around the head decide. Without a mere adjective, "a fancy party" is still right."""
    rest = [word for word in facts.words(text) if word != head and facts.stem(word) in subject.news]
    rest = [word for word in rest if word not in stock("mere adjectives") + stock("pleasant")]
    broad = not set(singulars(head)).isdisjoint(stock("broad nouns"))
    if named or shape_of(text) != "phrase" or len(rest) > 4:
        return broad and named and not is_plural(head)
    if head not in text:
        return False  # it has a capital
    before = facts.words(text.partition(head)[0])
    if subject.personal and not (topics(rest) or subject.terms_in(" ".join(rest))):
        return False
    plain = subject.question.form == "what" and not _TERM_ASKED.search(subject.question.text)
    known = broad or bool(topics([head])) or (plain and len(head) > 5 and not head.endswith("zation"))
    modified = (subject.personal and broad) or not set(rest).isdisjoint(before[-1:])
    return known and modified and head.isalpha() and not base_of(head, "past", "gerund")


def _person(subject: Subject, name: str) -> Iterator[str]:
    sex = gender(name)
    if subject.personal:
        knows = f"{subject.people[0]} knows" if len(subject.people) == 1 else "you know"
        known = len(subject.people) == 1 or not subject.group.speakers
        if sex and known and subject.clause and " " not in name and name not in subject.group.speakers:
            yield f"a {'woman' if sex == 'women' else 'man'} {knows}"
        elif " " in name:
            yield "a fairly well-known figure"
    elif role := role_for(subject.question.words):
        adjective, actor = {"women": ("female ", "actress"), "men": ("male ", "actor")}.get(
            sex, ("", "actor")
        )
        yield role.broader.format(adjective, actor)
    elif subject.question.form == "who" or subject.question.words[0] != "what":
        yield "a prominent figure of the time" if subject.be == "was" else "someone well known in that field"


def _nameless(subject: Subject) -> Iterator[str]:
    """What a name is the name of."""
    question, last = subject.question, head_of(subject.gold)
    kinds, noun = kinds_called(question.noun), question.noun
    if names_a_pet(subject):
        yield "a short, cute name"
    elif noun in stock("works") and not is_plural(noun) and (author := _BY_AUTHOR.fullmatch(subject.gold)):
        yield f"{indefinite(noun)} by {author[1]}"
    elif last in stock("name endings") and " " in subject.gold and question.form == "where":
        yield f"some {last} in the region" if is_plural(last) else f"a local {last}"
    elif len(kinds) == 1 and kinds[0].named and not question.wants_sort:
        yield kinds[0].broader
    if question.form == "who" and not is_person(subject, subject.gold):
        yield "a major group or organization"
    elif question.form == "what" and not question.wants_name:
        yield from (f"a popular {thing}" for thing in _public_things(subject))


def _look(subject: Subject) -> Iterator[str]:
    """How long a name or a term is, for a question that asks for one."""
    question, found = subject.question, subject.gold.split()
    work = question.noun in stock("works") or subject.gold[0] in "\"“'‘" or "episode" in question.words
    if re.search(r"\bstands? for\b|\bfull form\b", question.text) and len(found) > 1:
        yield f"a {facts.number_in_words(len(found))}-word term"
    named = subject.shape == "name" and (
        question.wants_name or work or question.noun in stock("organizations")
    )
    term = not subject.personal and subject.shape == "phrase" and _TERM_ASKED.search(question.text)
    if question.form != "what" or "say" in question.words or not (named or (term and len(found) < 4)):
        return
    label = "title" if work else "name"
    if term and max(map(len, found)) > 9:
        yield "a fairly long, technical name"
    elif len(found) > 3:
        yield f"a fairly long {label}"
    else:
        yield f"a {'short, ' * (len(subject.gold) < 9)}{facts.number_in_words(len(found))}-word {label}"


def _public_things(subject: Subject) -> list[str]:
    """What the question calls its answer, or implies by "watch" or "read", if that can be called popular."""
    question = subject.question
    before = (
        question.words[: question.words.index(question.noun)][-1:] if question.noun in question.words else ()
    )
    implied = [pairs("things done").get(question.verb, "")] * (not question.noun)
    implied += question.words[-1:] * (
        not subject.personal and not question.words[0].startswith(("wh", "how"))
    )
    return [
        noun
        for word in (question.noun, *before, *implied)
        for noun in singulars(word)
        if noun in stock("public things")
    ]


def _regions(subject: Subject) -> Iterator[str]:
    """The larger places that the gold puts the answer in."""
    for found in _REGION.finditer(subject.gold):
        region = title(found[1].removeprefix("the "))
        if any(t.kind.place and "sea" not in t.kind.nouns and t.text == region for t in find_terms(region)):
            yield f"somewhere in {found[1][: -len(region)]}{region}"


def _testament(subject: Subject) -> Iterator[str]:
    """The part of the Bible that holds a verse or a book."""
    if cited := _SCRIPTURE.search(subject.gold):
        for part in ("Old", "New"):
            if (cited[1] or cited[2]) in stock(f"{part.lower()} testament"):
                yield f"somewhere in the {part} Testament"


def _of_a_list(subject: Subject) -> Iterator[str]:
    found = [next(of_phrase(subject, part), "") for part in subject.parts]
    counts = Counter(filter(None, map(_plural, found)))
    common = [plurals for plurals, _ in counts.most_common(2)]
    apart = len({head_of(plurals) for plurals in common}) == 2
    if apart and len(found) == 2:
        yield listing(found)
    elif common and 2 * counts[common[0]] > len(found):
        yield f"a few {common[0]}"
    elif apart:
        yield f"a mix of {listing(common)}"
    question = subject.question
    if question.form == "who" and not subject.personal:
        yield "a few well-known figures"
    elif names_a_pet(subject):
        yield "short, cute names"
    elif question.wants_several and subject.shape == "name" and kinds_called(question.noun):
        yield f"a few well-known {question.noun}"
    elif question.form == "what" and all(shape_of(part) == "name" for part in subject.parts):
        yield from (f"a few popular {plural(thing)}" for thing in _public_things(subject))


def _plural(broader: str) -> str:
    """Turns "a city in Asia" into "cities in Asia". A class with no plural gives nothing."""
    if broader.startswith("a few "):
        return broader.removeprefix("a few ")
    found = re.fullmatch(r"an? (.*?\w+)((?: (?:of|in|to|at|on|with|from|working) .*)?)", broader)
    return plural(found[1]) + found[2] if found else ""


def several(broader: str) -> str:
    return f"a few {plurals}" if (plurals := _plural(broader)) else broader
