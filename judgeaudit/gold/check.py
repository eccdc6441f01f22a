"""Check a key: run every detector on every item, and rank what they find."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judgeaudit.gold.detectors import detect
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.ranking import add_signals, rank
from judgeaudit.gold.retrieval import with_better_turns
from judgeaudit.gold.source import SourceIndex
from judgeaudit.gold.verifier import verify
from judgeaudit.gold.votes import Ballot, cast, count
from judgeaudit.options import DEFAULTS, Options
from judgeaudit.records import Answer, Ask, Conversation, Corpus, Flag, Item, Results, Turn
from judgeaudit.store import Store

_MOST_TWINS = 5


def check_key(
    store: Store,
    corpus: Corpus,
    results: Sequence[Results] = (),
    options: Options = DEFAULTS,
    verifier: Ask | None = None,
) -> list[Flag]:
    """Replace the store's signals and flags, and return the flags, most suspect first.

    A `verifier` reads the first `verify_top` flagged items, or with None every item, flagged or not.
    """
    position = {item.id: index for index, item in enumerate(corpus.items)}
    signals: list[Flag] = []

    def ballots() -> Iterator[Ballot]:
        """The detectors run in the same pass, so that each conversation is read once."""
        for done, entry in enumerate(entries(corpus, corpus.items, results), 1):
            signals.extend(detect(entry))
            yield from cast(entry)
            if done % 100 == 0 or done == len(corpus.items):
                options.progress.step("Checking golds", done, len(corpus.items))

    signals += count(store, ballots())
    store.db.execute("DELETE FROM signals")
    add_signals(store, signals, position)
    store.facts = replace(store.facts, flags_of=corpus.checksum)
    flags = rank(store)
    if verifier is None:
        return flags
    reasons: dict[str, list[str]] = defaultdict(list)
    for signal in signals:
        reasons[signal.item_id].append(signal.reason)
    top = options.verify_top
    chosen = corpus.items if top is None else [corpus.by_id[f.item_id] for f in flags[:top]]
    suspects = ((entry, reasons[entry.item.id]) for entry in entries(corpus, chosen))
    add_signals(store, list(verify(suspects, verifier, options.verify_tokens)), position)
    return rank(store)


def entries(corpus: Corpus, items: Sequence[Item], results: Sequence[Results] = ()) -> Iterator[KeyEntry]:
    """The items group by group, so that only one conversation is in memory at a time."""
    answers: dict[str, dict[str, Answer]] = defaultdict(dict)
    for system in results:
        for answer in system.answers:
            answers[answer.item_id][system.system] = answer
    twins = _twins(corpus)
    groups: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        groups[item.group].append(item)
    for group, members in groups.items():
        shared = SourceIndex(corpus.conversations.get(group) or Conversation((), ()))
        for item in members:
            source, cited = _cited(item, shared)
            given = answers.get(item.id, {})
            yield with_better_turns(
                KeyEntry(item, source, cited, answers=given, twins=twins.get(item.id, ()))
            )


def _cited(item: Item, shared: SourceIndex) -> tuple[SourceIndex, tuple[int, ...]]:
    position = shared.conversation.position
    cited = tuple(sorted({position[id] for id in item.evidence if id in position}))
    if item.passage and not cited and not shared.turns:
        return SourceIndex(Conversation((), (Turn("", "", item.passage),))), (0,)
    return shared, cited


def _twins(corpus: Corpus) -> dict[str, list[Item]]:
    """For each repeated question, a few of the items that ask it of the same source on the same day."""
    asking: dict[tuple[object, ...], list[Item]] = defaultdict(list)
    for item in corpus.items:
        alone = item.group in ("", item.id) and item.group not in corpus.conversations
        wording = " ".join(item.question.casefold().rstrip("?. ").split())  # signs and operators count
        asking[wording, item.choices, "" if alone else item.group, item.passage, item.asked_on].append(item)
    return {
        item.id: [twin for twin in same[:_MOST_TWINS] if twin is not item]
        for same in asking.values()
        if len(same) > 1
        for item in same
    }
