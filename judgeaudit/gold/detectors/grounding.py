"""Parts of an item that nothing in the source supports, or only an image's hidden query does."""

import re
from collections.abc import Iterator

from judgeaudit.facts import find_names
from judgeaudit.facts.places import lies_within
from judgeaudit.gold.claim import Claim
from judgeaudit.gold.source import label
from judgeaudit.gold.words import Terms, among, quoted, terms, without
from judgeaudit.records import Flag

# Verbs, adverbs and abstract words are how an author paraphrases; things and names are what gets invented.
_WORDING = re.compile(r"..(?:ing|ed|ly|ive|ful|ness|ment|ion|ity|ance|ence|al|ous|able|ize|ate)s?$")
_TITLE = re.compile(r"[\"“]([^\"“”]{3,80})[\"”]")
_DONE = re.compile(r"^(?!why|how)(?:\w+ ){1,6}(?:did|has|have) ", re.IGNORECASE)
_IN_MIND = re.compile(
    r"\b(?:thinking (?:about|of)|considering|planning|hoping to|I['’]d love to|I might)\b", re.I
)
_ABOUT_PLANS = re.compile(
    r"\b(?:consider|want|hop[ei]|decid|intend|aim|goal|dream|idea|interest|express|will)", re.I
)
_SHORT = 3  # content words in a part that names a thing rather than describes it


def detect(claim: Claim) -> Iterator[Flag]:
    signals = [*_names_in_question(claim), *_only_planned(claim)]
    if not claim.when and not any(_is_stated(claim, alias) for alias in claim.item.golds[1:]):
        signals += _another_name(claim)
        for part, told in claim.parts.items():
            signals += (*_hidden(claim, told), *_names(claim, part), *_words(claim, told))
    yield from sorted(signals, key=lambda signal: -signal.score)[:1]


def _is_stated(claim: Claim, alias: str) -> bool:
    told = claim.content(alias)
    return not without(told, claim.source.said(told, claim.evidence))


def _hidden(claim: Claim, told: Terms) -> Iterator[Flag]:
    source = claim.source
    near = source.around(claim.cited)
    missing = without(told, source.said(told, near))
    for at in near if missing else ():
        turn = source.turns[at]
        hidden = {stem: word for stem, word in missing.items() if among(stem, terms(turn.query))}
        if not hidden:
            continue
        if unsaid := _unsaid(claim, hidden):
            score = 0.6 if 2 * len(hidden) >= len(told) else 0.4
        else:
            score = 0.1 if source.said(hidden, claim.evidence) else 0.3
        reason = (
            f"The gold takes {quoted((unsaid or hidden).values())} from the search query behind the image in "
            f"{label(turn)} ({quoted([turn.query])}), which no system saw."
        )
        score *= _doubt(claim, hidden) / (2 if claim.inferred else 1)
        yield claim.flag("grounding", score, reason, claim.best_sentence([at]))


def _names(claim: Claim, part: str) -> Iterator[Flag]:
    gold = claim.item.gold
    for name in find_names(gold):
        wanted = without(claim.content(name), claim.asked)
        opens = " " not in name and gold.startswith(name)  # and so may be any word
        if name in part and wanted and not opens and not _is_region(name) and not _together(claim, wanted):
            score = (0.5 if _unsaid(claim, wanted) else 0.3) * _doubt(claim, wanted)
            reason = f"The gold's {quoted([name])} is nowhere in {_whole(claim)}."
            yield claim.flag("grounding", score / 3 if claim.inferred else score, reason)


def _another_name(claim: Claim) -> Iterator[Flag]:
    """The gold is a name that the evidence lacks, and the evidence has a different one."""
    source, gold = claim.source, claim.item.gold.strip(" .")
    if not claim.focus or not claim.told or find_names(gold) != (gold,):
        return
    if source.said(claim.told, source.around(claim.evidence)):
        return
    names = [name for name in find_names(claim.focus.text) if without(claim.content(name), claim.asked)]
    if _is_region(gold):
        names = list(filter(_is_region, names))
    if names and (_is_region(gold) or not claim.inferred):
        reason = f"The gold says {quoted([gold])}, but {label(claim.focus.turn)} names {quoted(names)}."
        proposal = names[0] if len(names) == 1 else ""
        yield claim.flag("grounding", 0.5 * _doubt(claim, claim.told), reason, proposed_gold=proposal)


def _words(claim: Claim, told: Terms) -> Iterator[Flag]:
    source = claim.source
    missing = without(told, source.said(told, source.around(claim.evidence)))
    if not missing or (claim.is_prose and claim.inferred) or _is_region(" ".join(missing.values())):
        return
    share = source.weight(missing) / source.weight(told)
    if unsaid := _unsaid(claim, missing):
        score, reason = 0.4, f"Nothing in {_whole(claim)} has the gold's {quoted(unsaid.values())}."
    elif share >= 0.5 and claim.focus:
        score = 0.2
        reason = f"Nothing in or near {label(claim.focus.turn)} has the gold's {quoted(missing.values())}."
    else:
        return
    if len(told) > _SHORT or all(map(_WORDING.search, (unsaid or missing).values())):
        score /= 2
    score *= share * _doubt(claim, missing)
    yield claim.flag("grounding", score / 3 if claim.inferred else score, reason)


def _names_in_question(claim: Claim) -> Iterator[Flag]:
    question = claim.item.question
    if claim.inferred or not claim.source.conversation.speakers:
        return
    titles = _TITLE.findall(question)
    for name in dict.fromkeys((*titles, *find_names(question))):
        wanted = claim.content(name)
        absent = not _together(claim, wanted) if name in titles else _unsaid(claim, wanted)
        if wanted and absent and not _is_region(name):
            reason = f"The question's {quoted([name])} is nowhere in the conversation."
            yield claim.flag("grounding", 0.4 if name in titles else 0.2, reason)


def _only_planned(claim: Claim) -> Iterator[Flag]:
    """The question has it done, and every sentence with the gold only has it in mind."""
    question = claim.item.question
    if claim.reported or claim.inferred or not _DONE.search(question) or _ABOUT_PLANS.search(question):
        return
    holding = [s for s in claim.source.sentences(claim.evidence) if claim.source.held(claim.told, s.text)]
    holding = [sentence for sentence in holding if sentence.text != sentence.turn.caption]
    cues = [_IN_MIND.search(sentence.text) for sentence in holding]
    if cues and all(cue and claim.source.held(claim.told, cue.string[cue.end() :]) for cue in cues):
        reason = (
            f"The question has it done, but {label(holding[0].turn)} only says {quoted([holding[0].text])}."
        )
        yield claim.flag("grounding", 0.2, reason, holding[0])


def _unsaid(claim: Claim, wanted: Terms) -> Terms:
    return {stem: word for stem, word in wanted.items() if not claim.source.spellings(stem)}


def _together(claim: Claim, wanted: Terms) -> bool:
    """Whether some turn holds every one of these words."""
    turns = (*claim.evidence, *claim.source.search(wanted, 3))
    return not _unsaid(claim, wanted) and (
        len(wanted) == 1 or any(len(claim.source.said(wanted, [at])) == len(wanted) for at in turns)
    )


def _is_region(name: str) -> bool:
    """A country or a state follows from the name of a town."""
    return len(name) > 2 and lies_within("", name)


def _doubt(claim: Claim, wanted: Terms) -> float:
    """Less than 1 where systems reach these words from the same source, which shows that they follow."""
    given = [terms(answer.text) for answer in claim.answers if answer.text]
    said = sum(among(stem, answer) for answer in given for stem in wanted)
    return 1 - 0.5 * said / (len(given) * len(wanted) or 1)


def _whole(claim: Claim) -> str:
    return "the conversation" if claim.source.conversation.speakers else "the passage"
