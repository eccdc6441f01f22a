"""Checking corrections against a corpus and against each other, and applying them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from judgeaudit.errors import InputError
from judgeaudit.records import Corpus, Correction, Item

REVIEWED = "gold review"
"""How the source of a decision made in the review queue begins."""


def settle(corpus: Corpus, corrections: Iterable[Correction]) -> list[Correction]:
    """The corrections in force, in corpus order, without repeats.

    An item may have several: a `replace`, any number of `add`s and a `cite` go together. One that offers
    the gold the item already has is left out, so that it does not lower the ceiling.
    Raises InputError if they conflict or were made for another version of the corpus.
    """
    listed = list(corrections)
    for correction in listed:
        check(corpus, correction)
    done = [correction for correction in listed if _already_made(corpus, correction)]
    if done and any(correction.action == "drop" for correction in listed):
        raise InputError(
            f"{done[0].item_id}: {_describe(done[0])} is already made in {corpus.name}, so `drop` rows may "
            "now name other items. Use the version they were made for, or remove that row."
        )
    grouped = by_item(correction for correction in listed if not _already_made(corpus, correction))
    return [kept for item in corpus.items if item.id in grouped for kept in _settle_item(grouped[item.id])]


def apply(corpus: Corpus, settled: Iterable[Correction]) -> Corpus:
    """The corpus that probes are built on: corrected, and without its dropped and broken items."""
    grouped = by_item(settled)
    items = (
        corrected(item, grouped.get(item.id, ()))
        for item in corpus.items
        if not any(correction.action in ("drop", "broken") for correction in grouped.get(item.id, ()))
    )
    return replace(corpus, items=tuple(items))


def corrected(item: Item, settled: Sequence[Correction]) -> Item:
    """The item after its `replace`, `add` and `cite` corrections. A replacement displaces the aliases too."""
    for correction in sorted(settled, key=lambda correction: correction.action != "replace"):
        if correction.action in ("replace", "add"):
            kept = item.golds if correction.action == "add" and item.answerable else ()
            golds = tuple(dict.fromkeys((*kept, correction.gold)))
            # A rubric spells out the gold, and a harness that has one judges by it.
            rubric = golds if item.rubric and not kept and golds != item.golds else item.rubric
            item = replace(item, golds=golds, rubric=rubric, answerable=True, trap="")
        if _cites(correction):
            item = replace(item, evidence=correction.evidence, raw_evidence=correction.evidence)
    return item


def by_item(corrections: Iterable[Correction]) -> dict[str, list[Correction]]:
    grouped: dict[str, list[Correction]] = {}
    for correction in corrections:
        grouped.setdefault(correction.item_id, []).append(correction)
    return grouped


def check(corpus: Corpus, correction: Correction) -> None:
    """Raises InputError unless the correction is complete and is about this version of the corpus."""
    place = f"{correction.item_id}: {_describe(correction)}"
    item = corpus.by_id.get(correction.item_id)
    if item is None:
        raise InputError(f"{place} names no item of {corpus.name}. Use the version it was made for.")
    if correction.was is not None and not is_gold_of(item, correction.was):
        raise InputError(
            f"{place} was made for the gold {correction.was!r}, but {corpus.name} has {item.gold!r}. "
            "Use the version it was made for."
        )
    if correction.action in ("replace", "add") and not correction.gold.strip():
        raise InputError(f"{place} gives no gold. Give one, or make the action `broken`.")
    source = corpus.conversations.get(item.group) if _cites(correction) else None
    if source and (absent := [id for id in correction.evidence if id not in source.position]):
        raise InputError(f"{place}: its conversation has no turn {absent[0]!r}. Give a turn's id.")


def is_gold_of(item: Item, text: str) -> bool:
    """Whether `text` is how a file might record the item's gold, spacing and case aside."""
    known = (item.gold, item.shown_gold, *item.golds, *([] if item.answerable else [item.trap, ""]))
    if item.gold in item.options:
        index = list(item.options).index(item.gold)
        known += (item.options[item.gold], str(index))
    return _plain(text) in map(_plain, known)


def _already_made(corpus: Corpus, correction: Correction) -> bool:
    item = corpus.by_id[correction.item_id]
    return correction.action in ("replace", "add") and corrected(item, [correction]) == item


def _settle_item(corrections: list[Correction]) -> list[Correction]:
    distinct: dict[object, Correction] = {}
    for correction in corrections:
        evidence = correction.evidence if _cites(correction) else ()
        gold = correction.gold if correction.action in ("replace", "add") else ""
        distinct.setdefault((correction.action, gold, evidence), correction)
    kept = list(distinct.values())
    if any(map(_answers_broken, corrections)):
        kept = [correction for correction in kept if correction.action != "broken"]
    for one, other in combinations(kept, 2):
        if _conflict(one, other):
            raise InputError(
                f"{one.item_id}: {_describe(one)} conflicts with {_describe(other)}. Remove one."
            )
    return kept


def _answers_broken(correction: Correction) -> bool:
    """A `broken` waits for a mended gold. Only the review queue, which shows it, may overturn it instead."""
    if correction.action in ("keep", "cite"):
        return correction.source.startswith(REVIEWED)
    return correction.action != "broken"


def _conflict(one: Correction, other: Correction) -> bool:
    actions = {one.action, other.action}
    if _cites(one) and _cites(other) and set(one.evidence) != set(other.evidence):
        return True
    if actions == {"replace"}:
        return one.gold != other.gold
    return "cite" not in actions and not actions <= {"replace", "add"}


def _cites(correction: Correction) -> bool:
    return bool(correction.evidence) and correction.action in ("replace", "add", "cite")


def _describe(correction: Correction) -> str:
    gold = f" {correction.gold!r}" if correction.gold else ""
    evidence = f" citing {' '.join(correction.evidence)}" if _cites(correction) else ""
    source = f" (from {' '.join(correction.source.split())})" if correction.source else ""
    return f"`{correction.action}`{gold}{evidence}{source}"


def _plain(text: str) -> str:
    return " ".join(text.split()).casefold()
