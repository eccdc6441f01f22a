"""Families that keep the gold's own words and take out the deciding detail."""

import re
from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.facts import Span
from judgeaudit.facts.phrases import NounPhrase, noun_phrases, tagged
from judgeaudit.probes.families.swaps import telling_words
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.reading import Reading
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.values import Name
from judgeaudit.probes.word_lists import Thing, stock_set
from judgeaudit.probes.wording import capital, overlap, swapped, unstopped, within

_LINK = re.compile(
    r" (?:(?P<list>includes?|included|consists? of)|(?P<cause>due to|because of|driven by|caused by)"
    r"|(?P<reason>because)|(?P<means>by(?= \w+ing )|through))[ :]"
)
_ENDINGS = {
    "list": "{} a number of different things.",
    "cause": "{} a combination of factors.",
    "reason": "for a number of reasons.",
    "means": "in several ways.",
}


def _blurrable(subject: Subject) -> Reading:
    gold = subject.gold
    if gold.polarity is not None or gold.question.asks in ("yes-no", "choice"):
        raise Unfit("the question gives the options")
    if gold.question.asks in ("date", "number") or not gold.prose:
        raise Unfit("gold is not a phrase or a statement")
    return gold


def _some(broader: str, *, several: bool) -> str:
    """A class, which is listed as "a piece of jewelry", for several of its members."""
    noun = re.fullmatch(r"an? (.*?)(\w+)((?: (?:of|in|from|to|with) .*)?)", broader)
    return f"some {noun[1]}{facts.plural(noun[2])}{noun[3]}" if several and noun else broader


@built_in("vague-class", "vague", english=True)
def vague_class(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A broader class for the thing or the place: "a stringed instrument" for a cello."""
    gold = _blurrable(subject)
    things = [value for value in gold.asked if isinstance(value, Thing)]
    if not things or not (gold.short or gold.parts):
        raise Unfit("no broader class is known")
    if gold.parts:
        kinds = {next((it.kind for it in things if it.end == part.end), None) for part in gold.parts}
        if len(kinds) == 1 and None not in kinds:
            whole = Span(gold.parts[0].start, gold.parts[-1].end, "")
            yield from _blurred(gold, whole, _some(things[0].kind.broader, several=True))
        return
    for thing in things:
        phrase = next((it for it in noun_phrases(gold.text) if within(it, thing)), thing)
        is_whole = phrase.end == thing.end if phrase is not thing else thing.text == unstopped(gold.text)
        runs_on = any(word.tag.startswith(("NN", "VB", "CD")) for word in tagged(gold.text[thing.end :])[:1])
        if is_whole and not runs_on and _is_most_of(gold, phrase):
            yield from _blurred(gold, phrase, _some(thing.kind.broader, several=thing.plural))


def _is_most_of(gold: Reading, span: Span) -> bool:
    """Whether the span stands alone, and is the only place that says much of what the gold says."""
    before, after = gold.text[: span.start], gold.text[span.end :]
    if re.search(r"(?: and| or|,|, \w+|(?:kind|type) of) $", before) or re.match(
        r" (?:and|or|of) |[,:-]", after
    ):
        return False
    own, rest = _telling(gold, span.text), _telling(gold, f"{before} {after}")
    return bool(own) and own.isdisjoint(rest) and len(rest) <= len(own)


def _telling(gold: Reading, text: str) -> set[str]:
    return gold.news(" ".join(word for word in facts.words(text) if word not in stock_set("mere words")))


def _blurred(gold: Reading, span: Span, new: str) -> Iterator[Draft]:
    """Nothing where only the question's own words would be left, which is no answer at all."""
    answer = capital(swapped(gold.text, span, new))
    if _telling(gold, answer):
        yield Draft(answer, f"blurred {gold.text[span.start : span.end]}")


@built_in("vague-topic", "vague", english=True)
def vague_topic(subject: Subject, rng: Random) -> Iterator[Draft]:
    """The gold's own words without the deciding ones: "some kind of injury" for "a knee injury"."""
    gold = _blurrable(subject)
    if not gold.short or gold.parts or len(gold.statements) > 1 or gold.point or '"' in gold.text:
        raise Unfit("gold is not one short phrase")
    phrases = [phrase for phrase in noun_phrases(gold.text) if _telling(gold, phrase.text)]
    for phrase in phrases if len(phrases) == 1 else ():
        telling, head = telling_words(phrase), phrase.head
        if not _is_most_of(gold, phrase):
            continue
        if telling and gold.news(telling.text) and _telling(gold, head.text):
            yield from _blurred(gold, phrase, f"some {'kind' if head.tag == 'NN' else 'kinds'} of {head.text}")
        elif phrase.after and phrase.after.start == 0 and phrase.after.tag in ("VBD", "VBG"):
            yield from _blurred(gold, phrase, "some things" if head.tag == "NNS" else "something")


@built_in("answer-left-out", "vague", english=True)
def answer_left_out(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A long answer's on-topic opening, which trails off where the answer would come."""
    gold = _blurrable(subject)
    if gold.short or facts.is_refusal(gold.text):
        raise Unfit("gold is not a long answer")
    for statement in gold.key_statements[:2]:
        for link in _LINK.finditer(statement.text):
            opening = statement.text[: link.start()]
            needs_verb = link.lastgroup in ("reason", "means")
            if needs_verb and not any(word.tag.startswith("VB") for word in tagged(opening)):
                continue
            echoed = gold.given.intersection(facts.stems(opening))
            if len(echoed) >= max(2, 2 * len(gold.news(opening))):
                ending = _ENDINGS[link.lastgroup or ""].format(link[0].strip(" :"))
                yield Draft(f"{opening} {ending}", "left out what the question asks for")
