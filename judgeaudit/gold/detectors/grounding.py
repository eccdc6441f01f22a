"""Parts of an item that nothing in the source supports, or only an image's hidden query does."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from judgeaudit.facts import find_names, lies_within
from judgeaudit.gold.entry import KeyEntry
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
_ABBREVIATION = re.compile(r"[A-Z]{1,5}\d*|\w{1,3}")
_MOST_NAMES = 20
_SHORT = 3  # content words in a part that names a thing rather than describes it


def detect(entry: KeyEntry) -> Iterator[Flag]:
    signals = [*_names_in_question(entry), *_only_planned(entry)]
    if not entry.when:
        signals += (*_another_name(entry), *islice(_names(entry), _MOST_NAMES))
        for told in entry.parts.values():
            signals += (*_hidden(entry, told), *_words(entry, told))
    if strongest := max(signals, key=lambda signal: signal.score, default=None):
        has_stated_alias = any(_is_stated(entry, alias) for alias in entry.item.golds[1:])
        yield (
            replace(strongest, score=strongest.score / 5, proposed_gold="") if has_stated_alias else strongest
        )


def _is_stated(entry: KeyEntry, alias: str) -> bool:
    told = entry.content(alias)
    return not without(told, entry.source.said(told, entry.evidence))


def _hidden(entry: KeyEntry, told: Terms) -> Iterator[Flag]:
    source = entry.source
    near = source.around(entry.cited)
    for at in (at for at in near if source.turns[at].query):
        turn, missing = source.turns[at], without(told, source.said(told, near))
        hidden = {stem: word for stem, word in missing.items() if among(stem, terms(turn.query))}
        if not hidden:
            continue
        if unsaid := _unsaid(entry, hidden):
            score = 0.6 if 2 * len(hidden) >= len(told) else 0.4
        else:
            score = 0.1 if source.said(hidden, entry.evidence) else 0.3
        reason = (
            f"The gold takes {quoted((unsaid or hidden).values())} from the search query behind the image in "
            f"{label(turn)} ({quoted([turn.query])}), which no system saw."
        )
        score *= _doubt(entry, hidden) / (2 if entry.inferred else 1)
        yield entry.flag("grounding", score, reason, entry.best_sentence([at]))


def _names(entry: KeyEntry) -> Iterator[Flag]:
    gold, is_chat = entry.item.gold, entry.source.is_chat
    for name in find_names(gold):
        wanted = without(entry.content(name), entry.asked)
        opens = " " not in name and gold.startswith(name)  # and so may be any word
        if not is_chat:  # an author abbreviates what a document spells out
            wanted = {stem: word for stem, word in wanted.items() if not _ABBREVIATION.fullmatch(word)}
        if wanted and not (is_chat and (opens or _is_region(name))) and not _together(entry, wanted):
            score = (0.5 if is_chat else 0.4) if _unsaid(entry, wanted) else 0.3
            is_inferred = entry.inferred if is_chat else entry.question.inferred or opens
            reason = f"The gold's {quoted([name])} is nowhere in {_whole(entry)}."
            yield entry.flag("grounding", score * _doubt(entry, wanted) / (3 if is_inferred else 1), reason)


def _another_name(entry: KeyEntry) -> Iterator[Flag]:
    """The gold is a name that the evidence lacks, and the evidence has a different one."""
    source, gold = entry.source, entry.item.gold.strip(" .")
    if not entry.told or source.said(entry.told, source.around(entry.evidence)):
        return
    if find_names(gold) != (gold,) or not entry.focus:
        return
    names = [name for name in find_names(entry.focus.text) if without(entry.content(name), entry.asked)]
    if _is_region(gold):
        names = list(filter(_is_region, names))
    if names and (_is_region(gold) or not entry.inferred):
        reason = f"The gold says {quoted([gold])}, but {label(entry.focus.turn)} names {quoted(names)}."
        proposal = names[0] if len(names) == 1 else ""
        yield entry.flag("grounding", 0.5 * _doubt(entry, entry.told), reason, proposed_gold=proposal)


def _words(entry: KeyEntry, told: Terms) -> Iterator[Flag]:
    source = entry.source
    missing = without(told, source.said(told, source.around(entry.evidence)))
    if not missing or entry.is_prose or _is_region(" ".join(missing.values())):
        return
    share = source.weight(missing) / source.weight(told)
    if unsaid := _unsaid(entry, missing):
        score, reason = 0.4, f"Nothing in {_whole(entry)} has the gold's {quoted(unsaid.values())}."
    elif share >= 0.5 and entry.focus:
        score = 0.2
        reason = f"Nothing in or near {label(entry.focus.turn)} has the gold's {quoted(missing.values())}."
    else:
        return
    if len(told) > _SHORT or all(map(_WORDING.search, (unsaid or missing).values())):
        score /= 2
    score *= share * _doubt(entry, missing)
    yield entry.flag("grounding", score / 3 if entry.inferred else score, reason)


def _names_in_question(entry: KeyEntry) -> Iterator[Flag]:
    question = entry.item.question
    if entry.inferred or not entry.source.is_chat:
        return
    titles = _TITLE.findall(question)
    for name in dict.fromkeys((*titles, *find_names(question))):
        wanted = entry.content(name)
        absent = not _together(entry, wanted) if name in titles else _unsaid(entry, wanted)
        if wanted and absent and not _is_region(name):
            reason = f"The question's {quoted([name])} is nowhere in the conversation."
            yield entry.flag("grounding", 0.4 if name in titles else 0.2, reason)


def _only_planned(entry: KeyEntry) -> Iterator[Flag]:
    """The question has it done, and every sentence with the gold only has it in mind."""
    question = entry.item.question
    if (
        entry.question.reported
        or entry.inferred
        or not _DONE.search(question)
        or _ABOUT_PLANS.search(question)
    ):
        return
    holding = [s for s in entry.source.sentences(entry.evidence) if entry.source.held(entry.told, s.text)]
    holding = [sentence for sentence in holding if sentence.text != sentence.turn.caption]
    cues = [_IN_MIND.search(sentence.text) for sentence in holding]
    if cues and all(cue and entry.source.held(entry.told, cue.string[cue.end() :]) for cue in cues):
        reason = (
            f"The question has it done, but {label(holding[0].turn)} only says {quoted([holding[0].text])}."
        )
        yield entry.flag("grounding", 0.2, reason, holding[0])


def _unsaid(entry: KeyEntry, wanted: Terms) -> Terms:
    return {stem: word for stem, word in wanted.items() if not entry.source.spellings(stem)}


def _together(entry: KeyEntry, wanted: Terms) -> bool:
    """Whether some turn holds every one of these words."""
    turns = (*entry.evidence, *entry.source.search(wanted, 3))
    return not _unsaid(entry, wanted) and (
        len(wanted) == 1 or any(len(entry.source.said(wanted, [at])) == len(wanted) for at in turns)
    )


def _is_region(name: str) -> bool:
    """A country or a state follows from the name of a town."""
    return len(name) > 2 and lies_within("", name)


def _doubt(entry: KeyEntry, wanted: Terms) -> float:
    """Less than 1 where systems reach these words from the same source, which shows that they follow."""
    given = [terms(answer.text) for answer in entry.answers.values() if answer.text]
    said = sum(among(stem, answer) for answer in given for stem in wanted)
    return 1 - 0.5 * said / (len(given) * len(wanted) or 1)


def _whole(entry: KeyEntry) -> str:
    return "the conversation" if entry.source.is_chat else "the passage"
