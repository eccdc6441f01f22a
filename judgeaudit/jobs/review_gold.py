"""Review a key: decide about its flagged golds, or about a random sample of them."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from judgeaudit.errors import InputError
from judgeaudit.formats import ReadOptions, read_corpus, read_corrections, read_results
from judgeaudit.gold.check import check_key
from judgeaudit.gold.corrections import REVIEWED
from judgeaudit.gold.ranking import stored_flags
from judgeaudit.metrics.estimated_ceiling import FEWEST, estimated_ceiling
from judgeaudit.progress import SILENT, Progress
from judgeaudit.records import Corpus, Correction, Flag, Rate, Results
from judgeaudit.review import corrections_file, decisions, gold_sample, in_force, sheet
from judgeaudit.review.gold_queue import GoldQueue
from judgeaudit.review.sitting import sit
from judgeaudit.store import Store, default_folder

if TYPE_CHECKING:
    import polars as pl


def review_gold(
    corpus: str | Path,
    *,
    results: Sequence[str | Path] = (),
    corrections: Sequence[str | Path] = (),
    sample: int | None = None,
    seed: int | None = None,
    output: str | Path | None = None,
    filled: str | Path | pl.DataFrame | None = None,
    keyboard: bool = False,
    by: str = "",
    out: str | Path | None = None,
    options: ReadOptions | None = None,
    progress: Progress = SILENT,
) -> pl.DataFrame:
    """The queue, one row for each item, with the decisions made so far.

    The queue holds the `broken` rows of `corrections` and then the flags; with `sample`, it holds that many
    items drawn for the estimated ceiling. `output` writes it as a spreadsheet. `filled` saves the decisions
    in such a sheet, or in the returned frame. `keyboard` opens it in the terminal.
    """
    if sample is not None and sample < 1:
        raise InputError(f"--sample {sample}: give the number of items to review, such as 150.")
    options = options or ReadOptions()
    key = read_corpus(corpus, options)
    systems = [system for spec in results for system in read_results(spec, key, options)]
    filed = [correction for path in corrections for correction in read_corrections(path, key, options)]
    folder = Path(out) if out else default_folder(key.name)
    saved = folder / corrections_file.NAME
    with Store.open(folder) as store:
        corrections_file.refuse_foreign(store, saved)
        settled = in_force(store, key, filed)
        flags = _flags(store, key, systems, progress)
        broken = {c.item_id: c for c in filed if c.action == "broken"}
        if sample is None:
            ids = _suspects(store, key, flags, broken, settled)
        else:
            ids = gold_sample.draw(store, key, flags, filed, sample, seed)
        queue = GoldQueue(
            store,
            key,
            name="flags" if sample is None else "sample",
            ids=ids,
            flags={flag.item_id: flag for flag in flags},
            broken=broken,
            reopened=_reopened(store, key, broken) if sample is None else {},
            results=systems,
            source=f"{REVIEWED} by {by}" if by else REVIEWED,
            on_change=lambda: corrections_file.write(store, key, saved),
        )
        queue.on_change()
        sit(queue, filled, output, keyboard, options, progress)
        what = "suspect" if sample is None else "sampled"
        progress.say(f"{len(queue.decided())} of {len(ids)} {what} items decided.")
        progress.say(f"All {len(decisions(store, key))} decisions of this folder are in {saved}.")
        for line in _estimate(store, key):
            progress.say(line)
        return sheet.frame(queue)


def _flags(store: Store, corpus: Corpus, systems: Sequence[Results], progress: Progress) -> list[Flag]:
    """The folder's flags if they are this corpus's, so that a verifier's work is used; else a fresh check."""
    if store.get("flags_of") == corpus.checksum:
        progress.say("Using the flags of this folder's latest check.")
        return stored_flags(store)
    with Store.memory() as scratch:
        return check_key(scratch, corpus, systems, progress=progress)


def _suspects(
    store: Store,
    corpus: Corpus,
    flags: Sequence[Flag],
    broken: dict[str, Correction],
    settled: Sequence[Correction],
) -> list[str]:
    """Broken items, then flags, less what files have settled. What the queue decided stays, to be undone."""
    decided = [decision.item_id for decision in decisions(store, corpus)]
    closed = (
        {c.item_id for c in settled} - {c.item_id for c in settled if c.action == "broken"} - set(decided)
    )
    ids = dict.fromkeys((*broken, *(flag.item_id for flag in flags)))
    return [id for id in ids if id not in closed]


def _reopened(store: Store, corpus: Corpus, broken: dict[str, Correction]) -> dict[str, Correction]:
    """Items marked broken in the queue come up again when its own file is passed back to it."""
    passed_back = {id for id, correction in broken.items() if correction.source.startswith(REVIEWED)}
    return {
        d.item_id: d for d in decisions(store, corpus) if d.action == "broken" and d.item_id in passed_back
    }


def _estimate(store: Store, corpus: Corpus) -> list[str]:
    drawn = len(gold_sample.drawn(store, corpus))
    estimate = estimated_ceiling(store, corpus.checksum)
    if estimate is None:
        return (
            [f"No estimated ceiling yet: review at least {FEWEST} items with --sample {max(drawn, FEWEST)}."]
            if drawn
            else []
        )
    lines = [
        f"Estimated ceiling: {_shown(estimate.overall)}, a 95% finite-population interval, "
        f"from {estimate.reviewed} of {estimate.drawn} sampled items."
    ]
    return lines + [f"  {category}: {_shown(rate)}" for category, rate in estimate.by_category.items()]


def _shown(rate: Rate) -> str:
    return f"{rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%})"
