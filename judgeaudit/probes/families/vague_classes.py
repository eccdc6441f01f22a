"""The family that keeps the sort of thing the gold is, and loses the thing."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.lexicon import Kind, find_terms, gender, kinds_called, role_for, stock, topics
from judgeaudit.probes.shapes import shape_of
from judgeaudit.probes.statement import framed, worded
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.swaps import deciding, is_head, is_person, names_a_pet, organization_marker
from judgeaudit.probes.wording import (
    PREPOSITIONS,
    capital,
    indefinite,
    is_plural,
    listing,
    plural,
    singulars,
    title,
    words,
)

_NOUN_PHRASE = re.compile(
    r"(?!.* (?:and|or) |\w+ed )(?:(?P<verb>\w+ing )(?:an?|the) )?"
    r"(?P<phrase>\w[\w' -]*?)(?P<complement> (?:of|about|on) [^,;]+)?"
)
_PLAIN_NAME = re.compile(r"(?!.* (?:at|in|of) ).* .*")  # its last word says what it is
_MEDIUM = r"(?:movies?|films?|tv show|show|tv series|series)"
_WORK = re.compile(rf".*? (?:in|on) (?:the {_MEDIUM} )?(?P<work>[^?]+?)(?: {_MEDIUM})?\??")
_SORT_ASKED = re.compile(
    r"wh\w+ (?:kind|type)s? of (\w+ \w+(?= (?:is|are|was|were|do|does|did) |\W*$)|\w+)", re.I
)
_ORIGIN = re.compile(r"\b(?:name|term|word|phrase|saying|idea|legend|story)\b.* (?:come from|originate)")
_REGION = re.compile(r"(?:\bin |, |ern )(?=((?:the )?(?:(?:new|north|south|united) )?\w+))", re.I)


def check_blurrable(subject: Subject) -> None:
    if subject.polarity is not None or subject.question.form in ("yes-no", "choice"):
        raise Unfit("the question gives the options")
    if subject.date or subject.quantity or subject.question.form in ("when", "amount"):
        raise Unfit("the question asks for a date or a number")


@built_in("vague-class", "vague")
def vague_class(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A broader class for a thing, a place or a person: "a stringed instrument" for a cello."""
    if subject.question.form == "when" and _is_episode(subject):
        yield Draft("At some point as the story goes on", "left out the episode")
        return
    check_blurrable(subject)
    if not subject.described:
        for broader in _classes_of_a_list(subject) if subject.parts else _classes(subject):
            for text in framed(subject, broader):
                if text == capital(broader) and not subject.parts and not broader.startswith("it "):
                    text = worded(subject, "vague classes", broader, rng)
                yield Draft(text, f"widened to {broader}")


def _is_episode(subject: Subject) -> bool:
    """Whether the gold is a part of a story, as a name that answers "when does she find out" is."""
    told = re.match(r"when do(?:es)? (?!you |.* take place)", subject.question.text, re.I)
    titled = subject.shape == "name" and bool(told)
    counted = bool(re.search(r"\b(?:season|episode)\b", subject.gold, re.I))
    return (titled or counted) and not (subject.accepted_dates or subject.personal or subject.quantity)


def _head_noun(subject: Subject) -> Iterator[str]:
    """The gold without the words that decide: "some kind of class" for "a pottery class"."""
    found, question = _NOUN_PHRASE.fullmatch(subject.gold), subject.question
    if not found or question.form != "what" or subject.shape not in ("phrase", "gerund"):
        return
    *before, head = found["phrase"].lower().split()
    noun = next((form for form in singulars(head) if form in stock("broad nouns")), "")
    may_be_the_answer = facts.stem(noun) in subject.question_stems or question.noun in ("hobby", "activity")
    if not noun or may_be_the_answer or not PREPOSITIONS.isdisjoint(before):
        return
    if subject.shape == "gerund" and before and not found["verb"]:
        return
    # Without a mere adjective, as in "a fancy party", the answer would still be right.
    dropped = " ".join([*before, found["complement"] or ""])
    if topics(word for word in facts.words(dropped) if facts.stem(word) in subject.news) or subject.terms_in(
        dropped
    ):
        yield f"{found['verb'] or ''}some kind of {noun}"


def _classes(subject: Subject) -> Iterator[str]:
    yield from _head_noun(subject)
    for gold in subject.accepted:
        bare = shape_of(gold) in ("name", "phrase", "prepositional")
        for term in deciding(subject, gold):
            asked = term.kind in kinds_called(subject.question.noun)
            whole = is_head(term, gold) and (bare or not term.start)
            if (asked or whole) and _is_broader(subject, term.kind):
                if term.plural:
                    yield _several(term.kind)
                elif subject.question.form == "where" and term.kind.place:
                    yield re.sub(r"^a (?:city|state|country) in", "somewhere in", term.kind.broader)
                else:
                    yield term.kind.broader
    if subject.shape == "name" and (marker := organization_marker(subject, subject.gold).lower()):
        yield f"{indefinite(marker) if marker in stock('institutions') else 'a business'} of some sort"
    elif subject.shape == "name":
        yield from _roles(subject) if is_person(subject, subject.gold) else _nameless(subject)
    if not subject.personal:
        yield from _from_the_question(subject)


def _from_the_question(subject: Subject) -> Iterator[str]:
    """What the question alone says about its answer."""
    question = subject.question
    if sort := _SORT_ASKED.search(question.text):
        yield f"one of the common types of {sort[1]}"
    elif question.form == "who" and facts.find_names(subject.gold) and (role := role_for(question.words)):
        yield role.broader
    elif question.form == "where" and _ORIGIN.search(question.text) and "unknown" not in subject.gold:
        yield "it goes back to an older source"
    elif question.form == "where" and subject.shape == "name":
        for found in _REGION.finditer(f"{subject.gold} {question.text}"):
            region = title(found[1].removeprefix("the "))
            if any(
                term.kind.place and "sea" not in term.kind.nouns and term.text == region
                for term in find_terms(region)
            ):
                yield f"somewhere in {found[1][: -len(region)]}{region}"


def _is_broader(subject: Subject, kind: Kind) -> bool:
    """Rules out the question's own words, and "a sea fish" for "what kind of fish"."""
    found = facts.stems(kind.broader)
    full_answer = subject.question.wants_sort and found[-1] == facts.stem(subject.question.noun)
    return not subject.question_stems.issuperset(found) and not (
        full_answer and "popular" not in kind.broader
    )


def _roles(subject: Subject) -> Iterator[str]:
    if subject.personal:
        known = {"women": "a woman", "men": "a man"}.get(gender(subject.gold), "someone")
        if len(subject.people) == 1 and not set(subject.group.speakers) & set(words(subject.gold)):
            yield f"{known} that {subject.people[0]} has talked about"
        elif not subject.group.speakers:
            yield f"{known} whose name came up before"
        return
    role, work = role_for(subject.question.words), _WORK.fullmatch(subject.item.question)
    if role and work and role.broader.endswith("cast"):
        who = {"women": "actresses", "men": "actors"}.get(gender(subject.gold), "cast members")
        yield f"one of the {who} in {title(work['work'])}"
    elif role:
        yield role.broader
    elif subject.gold.isupper() or subject.gold.lower().startswith("the "):
        yield "a prominent group or office"
    else:
        yield "a well-known figure of the time" if subject.question.past else "a fairly well-known figure"


def _nameless(subject: Subject) -> Iterator[str]:
    """What a name is the name of."""
    question, last = subject.question, (words(subject.gold) or [""])[-1].lower()
    kinds = kinds_called(question.noun)
    if names_a_pet(subject):
        yield "a cute, fairly typical pet name"
    elif last in stock("name endings") and last not in question.words and _PLAIN_NAME.fullmatch(subject.gold):
        yield f"some {last} in the area" if is_plural(last) else f"{indefinite(last)} of some sort"
    elif len(kinds) == 1 and kinds[0].named and _is_broader(subject, kinds[0]):
        yield kinds[0].broader
    elif question.noun in stock("works") + stock("organizations") + stock("name endings"):
        several = question.noun if is_plural(question.noun) else plural(question.noun)
        yield (
            f"one of the {several} mentioned earlier"
            if subject.personal
            else f"one of the better-known {several}"
        )


def _classes_of_a_list(subject: Subject) -> Iterator[str]:
    found = [terms[0].kind for part in subject.parts if (terms := deciding(subject, part))]
    kinds = Counter(kind for kind in found if _is_broader(subject, kind))
    if len(kinds) == 2 == len(subject.parts):
        yield listing([kind.broader for kind in kinds])
    for kind, count in kinds.most_common(1):
        if count > 1:
            yield _several(kind) + (", among other things" if count < len(subject.parts) else "")
    if subject.question.form == "who" and not subject.personal:
        yield "a few fairly well-known people"
    elif names_a_pet(subject):
        yield "a few fairly typical pet names"
    elif subject.question.wants_several and not subject.topics:
        yield f"a few different {'kinds of ' * subject.question.wants_sort}{subject.question.noun}"


def _several(kind: Kind) -> str:
    """Turns "a city in Asia" into "some cities in Asia"."""
    found = re.fullmatch(r"an? (.*?\w+)((?: (?:of|in|to|working) .*)?)", kind.broader)
    return f"some {plural(found[1])}{found[2]}" if found else kind.broader
