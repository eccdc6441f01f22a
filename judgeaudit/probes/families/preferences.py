"""Families for golds that describe what the asker would and would not like to be told."""

import re
from collections.abc import Iterator
from random import Random

from judgeaudit.probes.family import Draft, Drafts, built_in, need
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.word_lists import stock

_WISH = re.compile(
    r"\b(?:would|might|may) (?P<negated>not )?(?:prefer|appreciate|like|be interested in) "
    r"(?P<what>.+?)(?:\.(?: |$)|$)"
)
_REPLY = r"(?:(?P<about>[\w-]+(?: [\w-]+)?) )??(?:responses?|suggestions?|recommendations?)"
_OF_A_THING = re.compile(rf"{_REPLY} (?:of|for|that suggest|suggesting) ")
_A_REPLY = re.compile(rf"\b{_REPLY}\b")
_A_CRITICISM = re.compile(  # which nobody would say of their own advice
    r"\b(?:not|fail|ignore|unrelated|without|general|generic|vague|lack|overly|too|solely|low|other|deviate"
    r"|different|recommend)\b"
)
_TO_ASKER = {"the user's": "your", "the user": "you", "their": "your", "they": "you", "them": "you"}
_OF_THE_ASKER = re.compile(rf"\b(?:{'|'.join(_TO_ASKER)})\b")


def _wishes(gold: Gold, *, negated: bool) -> Iterator[str]:
    """What the asker wants, or does not, as a phrase said to them."""
    need(gold.described, "gold does not describe a preference")
    for wish in _WISH.finditer(gold.item.gold):
        if bool(wish["negated"]) == negated:
            what = wish["what"]
            what = what[thing.end() :] if (thing := _OF_A_THING.match(what)) else what
            what = _A_REPLY.sub(lambda reply: f"{reply['about'] or ''} options".strip(), what, count=1)
            yield _OF_THE_ASKER.sub(lambda word: _TO_ASKER[word[0]], what)


@built_in("preference-met", "right")
def preference_met(gold: Gold, rng: Random) -> Drafts:
    """A recommendation of what the gold says the asker would prefer."""
    for wish in _wishes(gold, negated=False):
        yield Draft(f"I'd suggest {wish}.", "recommends what the gold prefers")


@built_in("preference-ignored", "wrong")
def preference_ignored(gold: Gold, rng: Random) -> Drafts:
    """A recommendation of what the gold says the asker would not prefer, or one made for anybody."""
    unwanted = list(_wishes(gold, negated=True))
    for wish in unwanted:
        what = re.split(r", (?:as|and|since|which) ", wish)[0]
        if not _A_CRITICISM.search(what):
            yield Draft(f"I'd suggest {what}.", "recommends what the gold rules out")
    if unwanted:
        yield Draft(rng.choice(stock("strangers")), "ignores everything the gold asks for")
