"""Multiple-choice items whose key, options or passage are missing or repeated."""

import re
from collections import Counter
from collections.abc import Iterator

from judgeaudit.facts import sentences, tokens
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.words import quoted
from judgeaudit.records import Flag

_LINKS = {"both", "either", "neither", "only", "and", "or", "nor", "are", "is", "correct", "true"}
_NUMERAL = re.compile(r"I{1,3}|IV|VI{0,3}")


def detect(entry: KeyEntry) -> Iterator[Flag]:
    item = entry.item
    if not item.choices:
        return
    options = {letter: " ".join(text.split()) for letter, text in item.options.items()}
    if outside := [gold for gold in item.golds if gold.strip() and gold not in options]:
        yield entry.flag("options", 0.9, f"The key {quoted(outside)} is none of the {len(options)} options.")
    for text, times in Counter(options.values()).items():
        letters = [letter for letter in options if options[letter] == text]
        keyed = set(letters) & set(item.golds)
        if not text:
            yield entry.flag("options", 0.9 if keyed else 0.2, f"Option {letters[0]} is empty.")
        elif times > 1 and len(keyed) < times:
            ending = ", and only one is the key." if keyed else "."
            reason = f"Options {' and '.join(letters)} are both {quoted([text])}{ending}"
            yield entry.flag("options", 0.5 if keyed else 0.2, reason)
    yield from _missing_references(entry, options)
    # Material that comes inside the question takes sentences of its own.
    if entry.question.points_at and not entry.source.turns and len(sentences(item.question)) == 1:
        reason = f"The question refers to {quoted([entry.question.points_at])}, which the item lacks."
        yield entry.flag("options", 0.3, reason)


def _missing_references(entry: KeyEntry, options: dict[str, str]) -> Iterator[Flag]:
    """Options such as "I and III only" or "both A and E", where there is no III and no E."""
    given = {token.text.upper() for token in tokens(f"{entry.item.question} {entry.item.passage}")}
    for letter, text in options.items():
        written = [token.text for token in tokens(text)]
        labels = [word for word in written if word.lower() not in _LINKS]
        if not labels or len(labels) == len(written):
            continue
        if all(map(_NUMERAL.fullmatch, labels)):
            missing = [label for label in labels if label not in given]
        elif "A" in labels and all(len(label) == 1 and "A" <= label <= "H" for label in labels):
            others = options.keys() - {letter}
            missing = [label for label in labels if label not in others and label not in given]
        else:
            continue
        if missing:
            reason = f"Option {letter}, {quoted([text])}, refers to {quoted(missing)}, which is missing."
            yield entry.flag("options", 0.4, reason)
