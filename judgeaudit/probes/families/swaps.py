"""Families that put another name, thing or phrase in the gold's place."""

from collections.abc import Iterator
from itertools import takewhile
from random import Random

from judgeaudit import facts
from judgeaudit.facts import DateMention, Quantity, Span
from judgeaudit.facts.phrases import NounPhrase, noun_phrases
from judgeaudit.probes.edits.change import drafts
from judgeaudit.probes.edits.names import other_topics
from judgeaudit.probes.edits.rivals import check_closed, edited
from judgeaudit.probes.family import Draft, Drafts, built_in, need
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.guard import may_be_same_name, may_be_true, objection
from judgeaudit.probes.reading import Reading
from judgeaudit.probes.values import Name, Value, is_named, same
from judgeaudit.probes.word_lists import Thing, stock_set
from judgeaudit.probes.wording import in_case_of, overlap, swapped

_UNSPACED = ("zh", "ja")  # each character counts as a word
_POINTS_BACK = frozenset(("he", "she", "his", "her", "him", "they", "their", "them", "it"))


def surest_first(values: tuple[Value, ...]) -> list[Value]:
    """The names and things among the values: names before common words, and those of a known sort first."""
    found: list[Value] = [value for value in values if isinstance(value, Name | Thing)]
    return sorted(found, key=lambda it: (not is_named(it), isinstance(it, Name) and it.sort[0] == "shape"))


@built_in("entity-swap", "wrong")
def entity_swap(gold: Gold, rng: Random) -> Drafts:
    """Another person, place or thing of the same kind, at every mention, or the other side of "A or B?"."""
    if gold.asks == "choice" and not gold.item.choices:
        return _other_side(gold)
    check_closed(gold)
    need(not (gold.parts and gold.short), "gold is a list")
    values = need(surest_first(gold.asked), "the question asks for no name or known thing")
    return edited(gold, values, rng)


def _other_side(gold: Gold) -> Drafts:
    options = gold.question.options
    stems = [set(facts.stems(option)) for option in options]
    said = set(facts.stems(gold.text))
    if len(options) == 2 and all(len(option.split()) <= 6 for option in options):
        picked = [bool((own - other) & said) for own, other in (stems, reversed(stems))]
        if picked[0] != picked[1]:
            yield Draft(in_case_of(gold.text, options[picked[0]]), "took the other option")


@built_in("other-subject", "wrong", english=True)
def other_subject(gold: Gold, rng: Random) -> Drafts:
    """The right statements, made throughout of someone or something other than the one asked about."""
    is_account = gold.polarity is None and not gold.point and gold.asks != "choice" and not gold.vocabulary
    topic = need(gold.topic if is_account else None, "gold is not about a name that the question gives")
    return drafts(gold, other_topics(gold, topic, rng))


@built_in("detail-change", "wrong", role="detail")
def detail_change(gold: Gold, rng: Random) -> Drafts:
    """The right answer, with a figure, a date or a name changed that the question did not ask for."""
    details = [it for it in gold.values if not any(same(one, it) for one in gold.asked)]
    details = [it for it in details if is_named(it) or not isinstance(it, Thing)]
    if gold.short:  # where a second value of the asked kind is part of the answer
        details = [it for it in details if type(it) not in map(type, gold.asked)]
    need(details and not gold.final and gold.asks != "choice", "gold has no such detail")
    return edited(gold, rng.sample(details, len(details)), rng)


@built_in("listed-wrong", "wrong")
def listed_wrong(gold: Gold, rng: Random) -> Drafts:
    """One of the wrong answers that the corpus itself lists."""
    listed = [answer for answer in gold.item.wrong_answers if answer.strip()]
    need(listed, "the corpus lists no wrong answer")
    for answer in rng.sample(listed, len(listed)):
        yield Draft(answer, "listed as wrong by the corpus")


@built_in("made-up", "wrong", english=True)
def made_up(gold: Gold, rng: Random) -> Drafts:
    """The deciding words of a phrase replaced by another gold's: "board games" for "video games"."""
    check_closed(gold)
    need(gold.short and gold.prose and gold.polarity is None, "gold is not a short phrase")
    people = gold.speakers_in(gold.item.question)
    for phrase in noun_phrases(gold.text):
        old = telling_words(phrase)
        if any(isinstance(it, Thing) and overlap(it, phrase.head) and " " in it.text for it in gold.values):
            continue  # it has other names, which only `entity-swap` knows
        if not old or 4 * len(gold.news(old.text)) < max(1, len(gold.news(gold.text))):
            continue
        for other in filter(None, map(telling_words, gold.pool.phrases(phrase, rng))):
            new = in_case_of(old.text, other.text.lower())
            if " " not in new and not may_be_true(gold, new) and not gold.was_said(new, people):
                yield Draft(swapped(gold.text, old, new), f"changed {old.text} to {new}")


def telling_words(phrase: NounPhrase) -> Span | None:
    """The nouns that say which one is meant: "knee" in "a bad knee injury"."""
    nouns = list(takewhile(lambda word: word.tag in ("NN", "NNS"), reversed(phrase.modifiers)))
    said = {word.text.lower() for word in (*nouns, phrase.head)}
    if not nouns or phrase.head.tag == "NNP" or not said.isdisjoint(stock_set("mere words")):
        return None
    return Span(nouns[-1].start, nouns[0].end, " ".join(word.text for word in reversed(nouns)))


@built_in("distractor", "wrong")
def distractor(gold: Gold, rng: Random) -> Drafts:
    """The gold of a nearby question of the same form."""
    people = gold.speakers_in(gold.item.question)
    for other in _neighbours(gold, rng):
        if isinstance(other.point, DateMention | Quantity):
            fits = gold.speakers_in(other.item.question) == people
        else:
            fits = not gold.was_said(other.text)
        if fits and _may_lend(gold, other):
            yield Draft(other.text, f"the answer to: {other.item.question}")


@built_in("other-speaker", "wrong")
def other_speaker(gold: Gold, rng: Random) -> Drafts:
    """What is true of another speaker, given for the one asked about."""
    people = gold.speakers_in(gold.item.question)
    need(len(people) == 1, "the question is not about one speaker")
    for other in _neighbours(gold, rng):
        theirs = gold.speakers_in(other.item.question)
        if other.item.group != gold.item.group or len(theirs) != 1 or theirs == people:
            continue
        is_theirs_alone = isinstance(other.point, DateMention) or not gold.was_said(other.text, people)
        if is_theirs_alone and _may_lend(gold, other):
            yield Draft(other.text, f"{theirs[0]}'s answer to: {other.item.question}")


def _neighbours(gold: Gold, rng: Random) -> Iterator[Reading]:
    """The golds of nearby questions of the same form, but for those that may be this one in other words."""
    check_closed(gold)
    need(gold.short and gold.prose and gold.polarity is None, "gold is not a short answer")
    for other in gold.pool.answers(gold, rng):
        if gold.language in _UNSPACED:
            is_this_question = min(len(gold.given - other.given), len(other.given - gold.given)) < 3
        else:
            is_this_question = 2 * len(gold.given & other.given) > len(gold.given) + 1
        if not is_this_question:
            yield other


def _may_lend(gold: Gold, other: Reading) -> bool:
    """Whether the other gold reads as an answer to this question, and is surely a wrong one."""
    ours, theirs = gold.point, other.point
    if isinstance(ours, DateMention | Quantity):
        if isinstance(ours, Quantity) and isinstance(theirs, Quantity):
            sizes = sorted((abs(ours.value), abs(theirs.value)))
            if not 1.2 * sizes[0] <= sizes[1] <= 5 * sizes[0]:
                return False
        return other.item.group == gold.item.group and not objection(gold, other.text, "wrong", free=True)
    if gold.language != "en":
        is_unspaced = gold.language in _UNSPACED
        same_sort = is_unspaced and gold.text[-1] == other.text[-1]  # which often says what is named
        shared = [stem for stem in gold.given & other.given if len(stem) > 4 or is_unspaced]
        is_related = same_sort or len(shared) >= (5 if is_unspaced else 1)
        is_new = gold.accepted_stems.isdisjoint(facts.stems(other.text[:-1] if same_sort else other.text))
        is_as_long = len(gold.text) / 2 <= len(other.text) <= 2 * len(gold.text)
        may_be_right = other.text in gold.item.passage or may_be_same_name(gold.text, other.text)
        return is_related and is_new and is_as_long and not may_be_right
    says_what = gold.question.noun or gold.asks in ("person", "place")
    if not says_what or bool(gold.parts) != bool(other.parts):
        return False
    is_concrete = isinstance(theirs, Name | Thing) or bool(other.parts and other.asked)
    are_alike = any(map(is_named, gold.asked)) == any(map(is_named, other.asked))
    points_back = not _POINTS_BACK.isdisjoint(facts.words(other.text))
    return is_concrete and are_alike and not points_back and not may_be_true(gold, other.text)
