"""Write the corrected key, its change list and its id map."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judgeaudit.commands.again import read_options
from judgeaudit.commands.reading import read_filed, unmatched_columns
from judgeaudit.formats import (
    Chosen,
    extension,
    read_corpus,
    read_rows,
    refuse_overwriting,
    together,
    write_corpus,
    write_table,
)
from judgeaudit.gold import export
from judgeaudit.gold.corrections import settle
from judgeaudit.options import EXPORT_GOLD
from judgeaudit.records import Correction
from judgeaudit.review.decision_log import in_force
from judgeaudit.store import Store

if TYPE_CHECKING:
    import polars as pl

_DONE = {
    "replace": "replaced",
    "add": "added",
    "cite": "cited anew",
    "drop": "dropped",
    "broken": "left broken",
}


def export_gold(corpus: Any, output: str | Path, *, proposals: Any = None, **given: Any) -> pl.DataFrame:
    """Write the corrected corpus to `output`, and return the change list.

    The corpus keeps its own format if `output` has its extension, and is a plain table otherwise.
    NAME.changes.csv and NAME.ids.csv go beside it. `proposals` is a flags file to apply unreviewed.
    """
    import polars as pl

    options = read_options(EXPORT_GOLD, corpus, given)
    options = replace(options, columns=Chosen(options.columns))
    corrections, progress = options.corrections, options.progress
    output = Path(output)
    changes_file, ids_file = (output.parent / f"{output.stem}.{part}.csv" for part in ("changes", "ids"))
    key = read_corpus(options.corpus, options)
    refuse_overwriting([output, changes_file, ids_file], [key.path, *corrections, proposals])
    filed = read_filed(corrections, key, options)
    if options.out:  # `corpus` is an audit's folder, whose reviewed decisions count too
        with Store.peek(Path(options.out)) as store:
            settled = in_force(store, key, filed)
    else:
        settled = settle(key, filed)
    if proposals is not None:
        name = str(proposals) if isinstance(proposals, str | Path) else "proposals"
        offered = export.proposed(key, name, read_rows(proposals))
        decided = {correction.item_id for correction in settled}  # even by a `keep` or a `broken`
        settled += settle(key, (proposal for proposal in offered if proposal.item_id not in decided))
    for doubt in unmatched_columns(options):
        progress.say(f"Warning: {doubt}")

    with together([output, changes_file, ids_file]) as (new_output, new_changes, new_ids):
        moved = write_corpus(key, export.edits(key, settled), new_output, options, options.corpus)
        ids = [{"item_id": item.id, "new_item_id": moved[item.id]} for item in key.items]
        changes = export.changes(key, settled, moved)
        write_table(changes, new_changes, export.CHANGE_COLUMNS)
        write_table(ids, new_ids, ("item_id", "new_item_id"))

    progress.say(f"Wrote {output}: {_tally(settled) or 'no change'}. The change list is {changes_file}.")
    if key.path and key.path.is_file() and (own := extension(key.path)) != extension(output):
        progress.say(
            f"It is a plain table of our own columns. To keep every other field, write a {own} file."
        )
    if shifted := sum(row["new_item_id"] not in (None, row["item_id"]) for row in ids):
        progress.say(
            f"Ids that shifted: {shifted}. {ids_file} maps old to new; results files still use the old."
        )
    if unreviewed := sum(correction.source == export.UNREVIEWED for correction in settled):
        progress.say(f"Unreviewed proposals among these: {unreviewed}. The change list marks them.")
    if broken := [correction.item_id for correction in settled if correction.action == "broken"]:
        progress.say(f"Broken golds left as they are, for want of a replacement: {', '.join(broken)}.")
        progress.say("To mend them, run `judgeaudit gold review` with the same --corrections.")
    return pl.DataFrame(changes, schema=dict.fromkeys(export.CHANGE_COLUMNS, pl.String))


def _tally(settled: Sequence[Correction]) -> str:
    counts: Counter[str] = Counter(correction.action for correction in settled)
    return ", ".join(f"{counts[action]} {word}" for action, word in _DONE.items() if action in counts)
