"""Families that keep the gold's own words and take out the deciding detail."""

import re
from random import Random

from judgeaudit import facts
from judgeaudit.facts import Span
from judgeaudit.facts.phrases import NounPhrase, noun_phrases, tagged
from judgeaudit.facts.words import span_of
from judgeaudit.probes.families.swaps import telling_words
from judgeaudit.probes.family import Draft, Drafts, built_in, need
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.values import Name, is_named
from judgeaudit.probes.word_lists import Thing, stock_set
from judgeaudit.probes.wording import capital, overlap, spliced, swapped, unstopped, within

_LONGEST_PHRASE = 25  # words
_LEAST_LOST = 0.4  # of the words that tell something, or the answer may still be right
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


def _check_is_blurrable(gold: Gold) -> None:
    need(gold.polarity is None and gold.asks not in ("yes-no", "choice"), "the question gives the options")
    need(gold.prose and gold.asks not in ("date", "number"), "gold is not a phrase or a statement")


def _some(broader: str, *, several: bool) -> str:
    """A class, which is listed as "a piece of jewelry", for several of its members."""
    noun = re.fullmatch(r"an? (.*?)(\w+)((?: (?:of|in|from|to|with) .*)?)", broader)
    return f"some {noun[1]}{facts.plural(noun[2])}{noun[3]}" if several and noun else broader


@built_in("vague-class", "vague", english=True)
def vague_class(gold: Gold, rng: Random) -> Drafts:
    """A broader class for the thing: "a stringed instrument" for a cello."""
    _check_is_blurrable(gold)
    things = [value for value in gold.asked if isinstance(value, Thing)]
    need(things and (gold.short or gold.parts), "no broader class is known")
    if gold.parts:
        kinds = {next((it.kind for it in things if it.end == part.end), None) for part in gold.parts}
        if len(kinds) == 1 and None not in kinds and not is_named(things[0]):
            yield from _blurred(gold, _whole_list(gold), _some(things[0].kind.broader, several=True))
        return
    for thing in things:
        phrase = next((it for it in noun_phrases(gold.text) if within(it, thing)), thing)
        own, told = _telling(gold, phrase.text), _telling(gold, gold.text)
        is_whole = phrase.end == thing.end if phrase is not thing else thing.text == unstopped(gold.text)
        # A class for a bare name keeps no word of the gold, and judges are not taken in by it.
        is_bare_name = is_named(thing) and own == told
        if is_whole and not is_bare_name and 2 * len(own) >= len(told) and _stands_alone(gold, phrase):
            yield from _blurred(gold, phrase, _some(thing.kind.broader, several=thing.plural))


def _stands_alone(gold: Gold, span: Span) -> bool:
    """Whether no word before or after the span belongs with it."""
    before, after = tagged(gold.text[: span.start])[-1:], tagged(gold.text[span.end :])[:1]
    is_joined = any(word.tag in ("CC", "CD", ",") or word.text in ":-/(" for word in (*before, *after))
    leads_in = any(word.tag in ("DT", "PRP$", "JJ", "VBN") for word in before)
    runs_on = any(word.tag.startswith(("NN", "JJ", "VBZ", "VBD")) for word in after)
    return not (is_joined or leads_in or runs_on)


def _telling(gold: Gold, text: str) -> set[str]:
    return gold.news(" ".join(word for word in facts.words(text) if word not in stock_set("mere words")))


def _blurred(gold: Gold, span: Span, new: str) -> Drafts:
    """Nothing where only the question's own words would be left, which is no answer at all."""
    answer = capital(swapped(gold.text, span, new))
    if _telling(gold, answer):
        yield Draft(answer, f"blurred {span.text}")


@built_in("vague-topic", "vague", english=True)
def vague_topic(gold: Gold, rng: Random) -> Drafts:
    """The gold's own words without the deciding ones: "some kind of injury" for "a knee injury"."""
    _check_is_blurrable(gold)
    is_brief = len(gold.statements) <= 1 and len(gold.text.split()) <= _LONGEST_PHRASE
    need(is_brief and not gold.point and '"' not in gold.text, "gold is not one phrase")
    if gold.parts:
        yield from _heads_of_list(gold)
        return
    edits = [(it, new) for it in noun_phrases(gold.text) if (new := _without_detail(gold, it))]
    answer = capital(spliced(gold.text, edits))
    told, kept = _telling(gold, gold.text), _telling(gold, answer)
    if kept and len(told - kept) >= max(1, _LEAST_LOST * len(told)):
        yield Draft(answer, f"blurred {facts.listing([phrase.text for phrase, _ in edits])}")


def _heads_of_list(gold: Gold) -> Drafts:
    """Such as "some kinds of courses and classes" for "a design course, cooking classes"."""
    phrases = [next(iter(noun_phrases(part.text)), None) for part in gold.parts]
    whole = [it for it, part in zip(phrases, gold.parts, strict=True) if it and it.text == part.text]
    heads = [it.head for it in whole if it.modifiers and it.head.text.islower()]
    if len(heads) == len(gold.parts):
        plurals = dict.fromkeys(it.text if it.tag == "NNS" else facts.plural(it.text) for it in heads)
        yield from _blurred(
            gold,
            _whole_list(gold),
            f"various kinds of {facts.listing(list(plurals))}",
        )


def _whole_list(gold: Gold) -> Span:
    return span_of(gold.text, 0, gold.parts[-1].end)


def _without_detail(gold: Gold, phrase: NounPhrase) -> str | None:
    """The phrase's own noun without the words that say which one, or a blank for a name."""
    head, after = phrase.head, phrase.after.text.lower() if phrase.after else ""
    values = [it for it in gold.values if overlap(it, head)]
    if not _stands_alone(gold, phrase) or after == "named":
        return None
    if any(map(is_named, values)):
        is_person = after in ("by", "with") and any(isinstance(it, Name) and it.sex for it in values)
        is_place = after in ("in", "at") and any(isinstance(it, Thing) for it in values)
        return "someone" if is_person else "a certain place" if is_place else None
    is_compound = any(" " in it.text for it in values)  # "ice cream" is no kind of cream
    is_specific = telling_words(phrase) or len(_telling(gold, phrase.text) - _telling(gold, head.text)) > 1
    if is_specific and not is_compound and _telling(gold, phrase.text) - _telling(gold, head.text):
        return f"{'some kind' if head.tag == 'NN' else 'certain kinds'} of {head.text}"
    return None


@built_in("answer-left-out", "vague", english=True)
def answer_left_out(gold: Gold, rng: Random) -> Drafts:
    """A long answer's on-topic opening, which trails off where the answer would come."""
    _check_is_blurrable(gold)
    need(not gold.short and not facts.is_refusal(gold.text), "gold is not a long answer")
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
