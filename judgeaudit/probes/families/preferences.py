"""Families for golds that describe what the asker would and would not like to be told."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

from judgeaudit import facts
from judgeaudit.probes.family import Draft, Unfit, built_in
from judgeaudit.probes.lexicon import on_topic, stock, topics
from judgeaudit.probes.subject import Subject
from judgeaudit.probes.wording import listing, plural, to_asker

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
_HEEDING = re.compile(
    r"^options that (?:\w+ and )?(?:\w+ (?:upon|on|into account)|reference|consider|utilize|acknowledge"
    r"|provide [\w ]+ tailored to) (?:specific details [\w ]+, such as )?"
)
_OF_THE_REPLY = {
    ", utilizing": ", drawing on",
    ", suggesting": ", and trying",
    ", highlighting": ", especially",
}
_WANTED = re.compile(
    r"\b(?:recommend|suggest|suggestions for) (?:some )?(?P<thing>[^?.,]+?)(?: for me\b.*|[?.,]|$)"
    r"|\bany (?P<sort>\w+) recommendations"
)
_PADDING = re.compile(r"^options (?:related to(?= \w+ing )|that involve) ")
_EXAMPLES = re.compile(r".*(?:such as|that involve) ")
_ADVICE = re.compile(
    r"\b(?:any (?:\w+ )?(?:tips?|advice|suggestions?|ideas|recommendations?)|what should|how (?:do|can) I)\b",
    re.I,
)
_TO_ASKER = {"the user's": "your", "the user": "you", "their": "your", "they": "you", "them": "you"}


def _wishes(subject: Subject, *, negated: bool) -> Iterator[str]:
    """What the asker wants, or does not, as a phrase said to them."""
    if not subject.described:
        raise Unfit("gold does not describe a preference")
    for wish in _WISH.finditer(subject.item.gold):
        if bool(wish["negated"]) == negated:
            what = wish["what"]
            what = what[thing.end() :] if (thing := _OF_A_THING.match(what)) else what
            what = _A_REPLY.sub(lambda reply: f"{reply['about'] or ''} options".strip(), what, count=1)
            yield re.sub(
                rf"(?<!known for )\b(?:{'|'.join(_TO_ASKER)})\b", lambda word: _TO_ASKER[word[0]], what
            )


@built_in("preference-met", "right")
def preference_met(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A recommendation of what the gold says the asker would prefer."""
    for wish in _wishes(subject, negated=False):
        advice = re.sub("|".join(_OF_THE_REPLY), lambda found: _OF_THE_REPLY[found[0]], wish)
        if heeded := _HEEDING.match(advice):
            fact = re.split(r", (?:and )?(?:\w+ing|to) ", advice[heeded.end() :])[0]
            reply = f"The first thing I'd consider is {fact}."
        else:
            reply = f"I'd suggest {_PADDING.sub('', advice)}."
        yield Draft(reply, "recommends what the gold prefers")


@built_in("preference-ignored", "wrong")
def preference_ignored(subject: Subject, rng: Random) -> Iterator[Draft]:
    """A recommendation of what the gold says the asker would not prefer, or one made for anybody."""
    unwanted = list(_wishes(subject, negated=True))
    for wish in unwanted:
        what = re.split(r", (?:as|and|since|which) ", wish)[0]
        if not _A_CRITICISM.search(what):
            yield Draft(
                f"I'd suggest {_EXAMPLES.sub('', what)}.", "recommends what the gold rules out", claim="not"
            )
    if unwanted:
        yield Draft(
            f"{rng.choice(stock('strangers'))} {_for_anybody(subject, rng)}",
            "ignores everything the gold asks for",
        )


def _for_anybody(subject: Subject, rng: Random) -> str:
    """A reply to the request that uses nothing about the asker."""
    request = subject.item.question
    if wanted := _WANTED.search(request):
        return rng.choice(stock("popular picks")).format(to_asker(wanted["thing"] or plural(wanted["sort"])))
    if not _ADVICE.search(request):
        return rng.choice(stock("shrugs"))
    about = topics(facts.words(request)).most_common()
    usual = next(filter(None, (on_topic("tips", topic) for topic, _ in about)), ())
    tips = [tip for tip in usual if set(subject.news).isdisjoint(facts.stems(tip))]
    return f"It usually helps to {listing(tips if len(tips) > 1 else stock('tips'))}."
