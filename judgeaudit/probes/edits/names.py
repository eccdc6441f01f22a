"""Stand-ins for a name or a thing."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from random import Random

from judgeaudit import facts
from judgeaudit.probes.edits.change import Change
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.guard import may_be_same_name, may_be_true
from judgeaudit.probes.values import Name, is_proper, short_forms
from judgeaudit.probes.word_lists import Thing
from judgeaudit.probes.wording import in_case_of


def other_things(gold: Gold, old: Thing, rng: Random) -> Iterator[Change]:
    """Members of the same kind that nothing in the gold or its source mentions, under any of their names."""
    members = rng.sample(old.kind.members, len(old.kind.members))
    for names in sorted(members, key=lambda names: names[0].count(" ") != old.text.count(" ")):
        if names != old.names and all(_is_foreign(gold, name) for name in names):
            yield Change(old, partial(_thing_like, names[0]))


def _thing_like(new: str, mention: Thing) -> str:
    return in_case_of(mention.text, facts.plural(new) if mention.plural else new)


def other_names(gold: Gold, old: Name, rng: Random) -> Iterator[Change]:
    """Names of the same sort: the passage's own, and then those of other golds."""
    borrowed = (it for it in _from_other_golds(gold, old, rng) if _is_foreign(gold, it.text, old.head))
    for new in chain(_from_passage(gold, old), borrowed):
        if not may_be_same_name(old.text, new.text):
            yield Change(old, partial(_name_like, old, new.text))


def _from_passage(gold: Gold, old: Name) -> Iterator[Name]:
    for new in gold.bystanders:
        own = set(facts.stems(new.text)) - set(facts.stems(old.head))
        if isinstance(new, Name) and new.sort == old.sort and own and not own & gold.known and not gold.parts:
            yield new


def _from_other_golds(gold: Gold, old: Name, rng: Random) -> Iterator[Name]:
    says_what = old is gold.point and (gold.question.noun or gold.asks in ("person", "place"))
    lenders = gold.pool.answers(gold, rng) if says_what else []
    answers = [it.point for it in lenders if isinstance(it.point, Name)]
    yield from (name for name in answers if name.sort == old.sort)
    # Its shape alone says little about a name of everyday words, or about one with nothing around it.
    is_distinct = not gold.short and is_proper(old.text)
    if old.sort[0] != "shape" or is_distinct or old.after in ("in", "by") or gold.language != "en":
        for other in gold.pool.near(gold, old.sort, rng):
            yield from (it for it in other.values if isinstance(it, Name) and it.sort == old.sort)
    yield from (name for name in answers if bool(name.head) == bool(old.head))
    if gold.asks == "person" and old in gold.asked[:1] and " " in old.text:
        people = [it.asked[0] for it in gold.pool.near(gold, ("who", gold.language), rng)]
        yield from (it for it in people if isinstance(it, Name) and " " in it.text)


def other_topics(gold: Gold, old: Name, rng: Random) -> Iterator[Change]:
    """Names that nearby questions ask about."""
    for other in gold.pool.near(gold, "topic", rng):
        new = other.topic if other.given & gold.given else None
        if new and new.sex == old.sex and gold.known.isdisjoint(facts.stems(new.text)):
            yield Change(old, partial(_name_like, old, new.text))


def _name_like(old: Name, new: str, mention: Name) -> str:
    words = new.split()
    if mention.text == old.text:
        return new
    return words[0] if mention.text == short_forms(old)[0] else words[-1]


def _is_foreign(gold: Gold, new: str, shared: str = "") -> bool:
    """Whether the words are absent from the gold, its evidence and its whole conversation."""
    return not may_be_true(gold, new, shared) and not gold.was_said(new)
