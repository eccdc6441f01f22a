"""Empty or garbled golds, repeated questions that conflict, and "unanswerable" items that are answered."""

import re
from collections import Counter
from collections.abc import Iterator

from judgeaudit.facts import (
    find_quantities,
    is_negated,
    is_refusal,
    normalize,
    parse_date,
    split_list,
    stems,
    yes_no,
)
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.owners import is_about
from judgeaudit.gold.source import label
from judgeaudit.gold.words import among, quoted, terms, without
from judgeaudit.records import Flag

_GARBLED = {
    "has characters from a wrong encoding": re.compile(r"\ufffd|Ã[\x80-\xbf]|â€|[\x00-\x08\x0e-\x1f]"),
    "is a placeholder or a spreadsheet error": re.compile(
        r"^\s*(?:TODO|TBD|FIXME|nan|\[object Object\]|#(?:N/A|REF!|VALUE!|NAME\?|DIV/0!)|\?\?+|\.\.\.)\s*$"
    ),
}
_DOUBLED_NAME = re.compile(r"\b([A-Z]\w+(?: [A-Z]\w+)?)(?: &| and|,) \1\b")  # a firm, or a city in its state


def detect(entry: KeyEntry) -> Iterator[Flag]:
    yield from _conflicts(entry)
    yield from _garbled(entry) if entry.item.answerable else _answered(entry)


def _garbled(entry: KeyEntry) -> Iterator[Flag]:
    item = entry.item
    if not item.gold.strip():
        if not item.rubric:
            yield entry.flag("structure", 0.9, "The gold is empty.")
        return
    if item.choices:
        return
    for fault, pattern in _GARBLED.items():
        if pattern.search(item.gold):
            yield entry.flag("structure", 0.7, f"The gold {quoted([item.gold])} {fault}.")
    if normalize(item.gold) == normalize(item.question):
        yield entry.flag("structure", 0.7, "The gold only repeats the question.")
    parts = Counter(map(normalize, split_list(_DOUBLED_NAME.sub(r"\1", item.gold))))
    if repeated := [part for part, count in parts.items() if count > 1 and not part.isdigit()]:
        yield entry.flag("structure", 0.3, f"The gold lists {quoted(repeated)} more than once.")
    glued = [word for word in terms(item.gold).values() if len(entry.source.unglued(word)) > 1]
    if len(glued) > max(1, len(item.gold.split()) / 10):  # the odd one may be a compound
        yield entry.flag("structure", 0.03, f"The gold has words run together: {quoted(glued)}.")


def _conflicts(entry: KeyEntry) -> Iterator[Flag]:
    item = entry.item
    for twin in entry.twins:
        if item.answerable and twin.answerable and twin.gold and item.gold:
            if all(_conflict(ours, theirs) for ours in item.golds for theirs in twin.golds):
                reason = f"{twin.id} asks the same question, and its gold is {quoted([twin.gold])}."
                yield entry.flag("structure", 0.4, reason)
        elif twin.answerable and twin.gold and not item.answerable:
            reason = (
                f"Marked unanswerable, but {twin.id} asks the same and has the gold {quoted([twin.gold])}."
            )
            yield entry.flag("structure", 0.4, reason, proposed_gold=twin.gold)


def _conflict(one: str, other: str) -> bool:
    if (first := parse_date(one)) and (second := parse_date(other)):
        return not first.overlaps(second)
    if yes_no(one) is not None and yes_no(other) is not None:
        return yes_no(one) != yes_no(other)
    ours, theirs = ({quantity.value for quantity in find_quantities(gold)} for gold in (one, other))
    if ours and theirs:
        return ours.isdisjoint(theirs)
    shorter, longer = sorted((terms(one), terms(other)), key=len)
    shared = sum(among(stem, longer) for stem in shorter)
    return 2 * shared <= len(shorter) and normalize(one) != normalize(other)


_BLANKS = {normalize(word) for word in ("", "None", "null", "N/A", "NaN")}


def _answered(entry: KeyEntry) -> Iterator[Flag]:
    """It has an answer, or its subject says the tempting one in a turn with every word of the question."""
    item, source, trap = entry.item, entry.source, entry.item.trap
    is_blank = normalize(item.gold) in _BLANKS
    if not is_blank and item.gold not in (trap, item.explanation) and not is_refusal(item.gold):
        reason = f"Marked unanswerable, though it has the answer {quoted([item.gold])}."
        yield entry.flag("structure", 0.6, reason, proposed_gold=item.gold)
    if not source.turns or not entry.asked or (is_refusal(trap) and trap):
        return
    told = without(entry.content(trap), entry.asked)
    # An answer names the tomato, and need not say "vegetable".
    kind = terms(entry.question.noun).keys() & terms(" ".join(item.question.split()[:2]))
    needed = without(entry.asked, kind) if told else entry.asked
    wanted = {**entry.asked, **told}
    for at in dict.fromkeys((*entry.cited, *source.search(wanted, 3))):
        own = [s for s in source.sentences([at]) if all(is_about(s, person) for person in entry.people[:1])]
        own = [sentence for sentence in own if not sentence.text.endswith("?")]
        speaker = source.turns[at].speaker
        if speaker not in (entry.people[:1] or ("user", "")):
            continue
        held = source.held(wanted, *(sentence.text for sentence in own))
        enough = 2 * len(without(told, held)) <= len(told) if told else len(entry.asked) >= 2
        if enough and needed and not without(needed, held):
            best = max(own, key=lambda sentence: len(source.held(wanted, sentence.text)))
            reason = f"Marked unanswerable, but {label(best.turn)} seems to answer it: {quoted([best.text])}."
            is_echo = " ".join(stems(item.question)) in " ".join(stems(best.text))
            if source.is_chat:
                yield entry.flag("structure", 0.2, reason, best, trap if told else "")
            elif is_echo and not is_negated(item.question):  # such questions are written to look answered
                yield entry.flag("structure", 0.1, reason, best)
            return
