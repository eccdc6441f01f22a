"""Families that put another name, thing or phrase in the gold's place."""

from collections.abc import Iterator
from itertools import takewhile
from random import Random

from judgeaudit import facts
from judgeaudit.facts import DateMention, Quantity, Span
from judgeaudit.facts.phrases import NounPhrase, noun_phrases
from judgeaudit.probes.edits.names import other_topics
from judgeaudit.probes.edits.rivals import check_closed, edited
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.guard import may_be_true, objection
from judgeaudit.probes.reading import Reading
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.values import Name, Value, is_named, same
from judgeaudit.probes.word_lists import Thing, stock_set
from judgeaudit.probes.wording import in_case_of, overlap, swapped

_POINTS_BACK = frozenset(("he", "she", "his", "her", "him", "they", "their", "them", "it"))


def surest_first(values: tuple[Value, ...]) -> list[Value]:
    """The names and things among the values: names before common words, and those of a known sort first."""
    found: list[Value] = [value for value in values if isinstance(value, Name | Thing)]
    return sorted(found, key=lambda it: (not is_named(it), isinstance(it, Name) and it.sort[0] == "shape"))


@built_in("entity-swap", "wrong")
def entity_swap(subject: Subject, rng: Random) -> Iterator[Draft]:
    """Another person, place or thing of the same kind, at every mention, or the other side of "A or B?"."""
    gold = subject.gold
    if gold.question.asks == "choice" and not subject.item.choices:
        return _other_side(subject)
    check_closed(subject)
    if gold.parts and gold.short:
        raise Unfit("gold is a list")
    if not (values := surest_first(gold.asked)):
        raise Unfit("the question asks for no name or known thing")
    return edited(subject, values, rng)


def _other_side(subject: Subject) -> Iterator[Draft]:
    options = subject.gold.question.options
    stems = [set(facts.stems(option)) for option in options]
    said = set(facts.stems(subject.gold.text))
    if len(options) == 2 and all(len(option.split()) <= 6 for option in options):
        picked = [bool((own - other) & said) for own, other in (stems, reversed(stems))]
        if picked[0] != picked[1]:
            yield Draft(in_case_of(subject.gold.text, options[picked[0]]), "took the other option")


@built_in("other-subject", "wrong", english=True)
def other_subject(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The right statements, made throughout of someone or something other than the one asked about."""
    gold = subject.gold
    if (
        not gold.topic
        or gold.polarity is not None
        or gold.point
        or gold.question.asks == "choice"
        or subject.vocabulary
    ):
        raise Unfit("gold is not about a name that the question gives")
    for change in other_topics(subject, gold.topic, rng):
        yield from change.draft(gold)


@built_in("detail-change", "wrong", role="detail")
def detail_change(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The right answer, with a figure, a date or a name changed that the question did not ask for."""
    gold = subject.gold
    asked = gold.asked
    details = [it for it in gold.values if not any(same(one, it) for one in asked)]
    details = [it for it in details if is_named(it) or not isinstance(it, Thing)]
    if gold.short:  # where a second value of the asked kind is part of the answer
        details = [it for it in details if type(it) not in map(type, asked)]
    if not details or gold.final or gold.question.asks == "choice":
        raise Unfit("gold has no such detail")
    return edited(subject, rng.sample(details, len(details)), rng)


@built_in("listed-wrong", "wrong")
def listed_wrong(subject: Subject, rng: Random) -> Iterator[Draft]:
    """One of the wrong answers that the corpus itself lists."""
    listed = [answer for answer in subject.item.wrong_answers if answer.strip()]
    if not listed:
        raise Unfit("the corpus lists no wrong answer")
    for answer in rng.sample(listed, len(listed)):
        yield Draft(answer, "listed as wrong by the corpus")


@built_in("made-up", "wrong", english=True)
def made_up(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The deciding words of a phrase replaced by another gold's: "board games" for "video games"."""
    gold = subject.gold
    check_closed(subject)
    if not (gold.short and gold.prose) or gold.polarity is not None:
        raise Unfit("gold is not a short phrase")
    for phrase in noun_phrases(gold.text):
        old = telling_words(phrase)
        if any(isinstance(it, Thing) and overlap(it, phrase.head) and " " in it.text for it in gold.values):
            continue  # it has other names, which only `entity-swap` knows
        if not old or 4 * len(gold.news(old.text)) < max(1, len(gold.news(gold.text))):
            continue
        for other in filter(None, map(telling_words, subject.pool.phrases(phrase, rng))):
            new = in_case_of(old.text, other.text.lower())
            if (
                " " not in new
                and not may_be_true(subject, new)
                and not subject.has_said(new, subject.people(gold))
            ):
                yield Draft(swapped(gold.text, old, new), f"changed {old.text} to {new}")


def telling_words(phrase: NounPhrase) -> Span | None:
    """The nouns that say which one is meant: "knee" in "a bad knee injury"."""
    nouns = list(takewhile(lambda word: word.tag in ("NN", "NNS"), reversed(phrase.modifiers)))
    said = {word.text.lower() for word in (*nouns, phrase.head)}
    if not nouns or phrase.head.tag == "NNP" or not said.isdisjoint(stock_set("mere words")):
        return None
    return Span(nouns[-1].start, nouns[0].end, " ".join(word.text for word in reversed(nouns)))


@built_in("distractor", "wrong")
def distractor(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The gold of a nearby question of the same form."""
    people = subject.people(subject.gold)
    for other in _lenders(subject, rng):
        is_dated = isinstance(other.point, DateMention | Quantity)
        if subject.people(other) == people if is_dated else not subject.has_said(other.text):
            yield Draft(other.text, f"the answer to: {other.item.question}")


@built_in("other-speaker", "wrong")
def other_speaker(subject: Subject, rng: Random) -> Iterator[Draft]:
    """What is true of another speaker, given for the one asked about."""
    if len(people := subject.people(subject.gold)) != 1:
        raise Unfit("the question is not about one speaker")
    for other in _lenders(subject, rng):
        theirs = subject.people(other)
        is_theirs = other.item.group == subject.item.group and len(theirs) == 1 and theirs != people
        if is_theirs and (isinstance(other.point, DateMention) or not subject.has_said(other.text, people)):
            yield Draft(other.text, f"{theirs[0]}'s answer to: {other.item.question}")


def _lenders(subject: Subject, rng: Random) -> Iterator[Reading]:
    gold = subject.gold
    check_closed(subject)
    if not (gold.short and gold.prose) or gold.polarity is not None:
        raise Unfit("gold is not a short answer")
    for other in subject.pool.answers(gold, rng):
        is_this_question = 2 * len(gold.given & other.given) > len(gold.given) + 1
        if _is_unspaced(gold):
            is_this_question = min(len(gold.given - other.given), len(other.given - gold.given)) < 3
        if not is_this_question and _may_lend(subject, other):
            yield other


def _is_unspaced(gold: Reading) -> bool:
    """Whether each character counts as a word, as in Chinese and Japanese."""
    return len(facts.words(gold.item.question)) > len(gold.item.question) / 2


def _may_lend(subject: Subject, other: Reading) -> bool:
    """Whether the other gold reads as an answer to this question, and is surely a wrong one."""
    gold, ours, theirs = subject.gold, subject.gold.point, other.point
    if isinstance(ours, DateMention | Quantity):
        if isinstance(ours, Quantity) and isinstance(theirs, Quantity):
            sizes = sorted((abs(ours.value), abs(theirs.value)))
            if not 1.2 * sizes[0] <= sizes[1] <= 5 * sizes[0]:
                return False
        return other.item.group == gold.item.group and not objection(subject, other.text, "wrong", free=True)
    if gold.language != "en":
        # In Chinese the last character often says what sort of thing is named.
        same_sort = _is_unspaced(gold) and gold.text[-1] == other.text[-1]
        shared = [stem for stem in gold.given & other.given if len(stem) > 4 or _is_unspaced(gold)]
        is_related = same_sort or len(shared) >= (5 if _is_unspaced(gold) else 1)
        is_new = subject.accepted_stems.isdisjoint(facts.stems(other.text[:-1] if same_sort else other.text))
        is_as_long = len(gold.text) / 2 <= len(other.text) <= 2 * len(gold.text)
        return is_related and is_new and is_as_long and other.text not in subject.item.passage
    says_what = gold.question.noun or gold.question.asks in ("person", "place")
    if not says_what or bool(gold.parts) != bool(other.parts):
        return False
    is_concrete = isinstance(theirs, Name | Thing) or bool(other.parts and other.asked)
    are_alike = any(map(is_named, gold.asked)) == any(map(is_named, other.asked))
    points_back = not _POINTS_BACK.isdisjoint(facts.words(other.text))
    return is_concrete and are_alike and not points_back and not may_be_true(subject, other.text)
