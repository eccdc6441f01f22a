"""Review a key: decide about its flagged golds, or about a random sample of them."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judgeaudit.commands.again import read_options
from judgeaudit.commands.reading import read_filed, read_systems
from judgeaudit.errors import InputError
from judgeaudit.formats import read_corpus
from judgeaudit.gold.check import check_key
from judgeaudit.gold.corrections import REVIEWED
from judgeaudit.gold.ranking import rank
from judgeaudit.metrics.estimated_ceiling import FEWEST, estimated_ceiling
from judgeaudit.options import QUEUE, Options
from judgeaudit.records import Corpus, Correction, Flag, Results
from judgeaudit.report.wording import figure
from judgeaudit.review import (
    corrections_file,
    decisions,
    follow,
    gold_sample,
    in_force,
    list_set_aside,
    set_aside,
)
from judgeaudit.review.gold_queue import GoldQueue
from judgeaudit.review.sitting import sit
from judgeaudit.review.suspects import Suspects
from judgeaudit.store import Store, default_folder

if TYPE_CHECKING:
    import polars as pl


def review_gold(
    corpus: Any,
    *,
    sample: int | None = None,
    seed: int | None = None,
    output: str | Path | None = None,
    filled: Any = None,
    keyboard: bool = False,
    by: str = "",
    **given: Any,
) -> pl.DataFrame:
    """The review queue, one row for each item, with the decisions made so far.

    The queue holds the `broken` rows of `corrections` and then the flags; with `sample`, it holds that many
    items drawn for the estimated ceiling. `output` writes it as a spreadsheet. `filled` saves the decisions
    in such a sheet, or in the returned frame. `keyboard` opens it in the terminal.
    """
    if sample is not None and sample < 1:
        raise InputError(f"--sample {sample}: give the number of items to review, such as 150.")
    options = read_options(QUEUE, corpus, given)
    progress = options.progress
    key = read_corpus(options.corpus, options)
    systems = read_systems(options.results, key, options)
    filed = read_filed(options.corrections, key, options)
    folder = Path(options.out) if options.out else default_folder(key.name)
    with Store.open(folder) as store:
        corrections_file.refuse_foreign(store)
        follow(store, key, systems, reviewing=True)
        for line in list_set_aside(store, key):
            progress.say(line)
        flags = _flags(store, key, systems, options)
        broken = {c.item_id: c for c in filed if c.action == "broken"}
        earlier = {old.item_id: old for old in set_aside(store, key) if old.item_id and old.answer is None}
        suspects = Suspects(key, {flag.item_id: flag for flag in flags}, broken, systems, earlier)
        if sample is None:
            name, ids, reopened = "flags", _open_suspects(store, suspects, filed), _reopened(store, suspects)
        else:
            name, ids, reopened = "sample", gold_sample.draw(store, key, flags, filed, sample, seed), {}
        source = f"{REVIEWED} by {by}" if by else REVIEWED
        corrections_file.write(store, key)
        frame = sit(
            GoldQueue(store, key, name, ids, suspects, reopened, source), filled, keyboard, output, options
        )
        progress.say(f"This folder's decisions are in {folder / corrections_file.NAME}, for --corrections.")
        progress.say(_estimate(store, key))
        return frame


def _flags(store: Store, corpus: Corpus, systems: Sequence[Results], options: Options) -> list[Flag]:
    """A fresh check, unless the folder holds one of this corpus that a fresh one could not better."""
    verified = store.rows("SELECT 1 FROM signals WHERE kind = 'verifier' LIMIT 1")
    if store.facts.flags_of == corpus.checksum and (verified or not systems):
        options.progress.say("Using the flags of this folder's latest check.")
        return rank(store)
    with Store.memory() as scratch:
        return check_key(scratch, corpus, systems, options)


def _open_suspects(store: Store, suspects: Suspects, filed: Sequence[Correction]) -> list[str]:
    """Changed items, broken ones, then flags, less what files have settled. Decisions stay, to be undone."""
    settled = in_force(store, suspects.corpus, filed)
    decided = [decision.item_id for decision in decisions(store, suspects.corpus)]
    closed = (
        {c.item_id for c in settled} - {c.item_id for c in settled if c.action == "broken"} - set(decided)
    )
    return [
        id
        for id in dict.fromkeys((*suspects.earlier, *suspects.broken, *suspects.flags, *decided))
        if id not in closed
    ]


def _reopened(store: Store, suspects: Suspects) -> dict[str, Correction]:
    """Items marked broken in the queue come up again when its own file is passed back to it."""
    passed_back = {id for id, broken in suspects.broken.items() if broken.source.startswith(REVIEWED)}
    marked = (decision for decision in decisions(store, suspects.corpus) if decision.action == "broken")
    return {decision.item_id: decision for decision in marked if decision.item_id in passed_back}


def _estimate(store: Store, corpus: Corpus) -> str:
    estimate = estimated_ceiling(store, corpus.checksum)
    if estimate is None:
        size = max(len(gold_sample.drawn(store, corpus)) or 150, FEWEST)
        return f"No estimated ceiling yet: it needs {FEWEST} or more items reviewed with --sample {size}."
    overall = (
        f"Estimated ceiling: {figure(estimate.overall)}, with a 95% finite-population interval, "
        f"from {estimate.reviewed} of {estimate.drawn} sampled items."
    )
    return "\n".join([overall, *(f"  {name}: {figure(rate)}" for name, rate in estimate.by_category.items())])
