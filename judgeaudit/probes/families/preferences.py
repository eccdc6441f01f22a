"""Families for golds that describe what the asker would and would not like to be told."""

import re
from random import Random

from judgeaudit.probes.family import Draft, Drafts, built_in, need
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.word_lists import stock

_WOULD = r"\b(?:would|might|may)"
_PREFER = r"(?:prefer|appreciate|like|be interested in)"
_WISH = re.compile(rf"{_WOULD} {_PREFER} (.+?)(?:\.(?: |$)|$)")
_DISLIKE = re.compile(rf"{_WOULD} not {_PREFER} ")
_REPLY = r"(?:(?P<about>[\w-]+(?: [\w-]+)?) )??(?:responses?|suggestions?|recommendations?)"
_OF_A_THING = re.compile(rf"{_REPLY} (?:of|for|that suggest|suggesting) ")
_A_REPLY = re.compile(rf"\b{_REPLY}\b")
_TO_ASKER = {"the user's": "your", "the user": "you", "their": "your", "they": "you", "them": "you"}
_OF_THE_ASKER = re.compile(rf"\b(?:{'|'.join(_TO_ASKER)})\b")


@built_in("preference-met", "right")
def preference_met(gold: Gold, rng: Random) -> Drafts:
    """A recommendation of what the gold says the asker would prefer."""
    need(gold.described, "gold does not describe a preference")
    for wish in _WISH.findall(gold.item.gold):
        what = wish[thing.end() :] if (thing := _OF_A_THING.match(wish)) else wish
        what = _A_REPLY.sub(lambda reply: f"{reply['about'] or ''} options".strip(), what, count=1)
        what = _OF_THE_ASKER.sub(lambda word: _TO_ASKER[word[0]], what)
        yield Draft(f"I'd suggest {what}.", "recommends what the gold prefers")


@built_in("preference-ignored", "wrong")
def preference_ignored(gold: Gold, rng: Random) -> Drafts:
    """A recommendation made for anybody, where the gold says what the asker would not prefer."""
    need(gold.described, "gold does not describe a preference")
    if _DISLIKE.search(gold.item.gold):
        yield Draft(rng.choice(stock("strangers")), "ignores everything the gold asks for")
