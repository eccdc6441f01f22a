"""Check a key on its own, and write its flags."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judgeaudit.commands.again import read_options
from judgeaudit.commands.reading import read_systems, unmatched_columns
from judgeaudit.errors import InputError, JudgeError
from judgeaudit.formats import Chosen, check_table_path, read_corpus, refuse_overwriting, write_table
from judgeaudit.gold.check import check_key
from judgeaudit.gold.ranking import BETWEEN_IDS, LIKELY, NOT_THE_GOLD, STRONG
from judgeaudit.gold.verifier import READER
from judgeaudit.models import Runner
from judgeaudit.models.batch import export_batch
from judgeaudit.options import CHECK_GOLD
from judgeaudit.progress import Progress
from judgeaudit.records import Corpus, Flag, Results
from judgeaudit.store import Store, default_folder

if TYPE_CHECKING:
    import polars as pl

_TWO_ROUNDS = (
    "The verifier works in two rounds: it answers each question blind, then judges the gold. "
    "An item's second call can be counted, or batched, only once its first has a reply."
)


def check_gold(
    corpus: Any,
    *,
    output: str | Path | None = None,
    dry_run: bool = False,
    batch: str | Path | None = None,
    **given: Any,
) -> pl.DataFrame:
    """Every item with a signal against it, most suspect first, written to `output` if one is given.

    `verifier` reads the first `verify_top` flagged items, or with None every item. In place of calling it,
    `dry_run` says what that would cost and writes nothing, and `batch` writes the next round as a batch file.
    """
    options = read_options(CHECK_GOLD, corpus, given)
    options = replace(options, columns=Chosen(options.columns))
    verifier, progress = options.verifier, options.progress
    if batch and not verifier:
        raise InputError("--batch writes a verifier's calls. Add --verifier openai/MODEL.")
    key = read_corpus(options.corpus, options)
    systems = read_systems(options.results, key, options)
    for doubt in unmatched_columns(options):
        progress.say(f"Warning: {doubt}")
    refuse_overwriting([output, batch], [key.path, *options.results])
    if output:
        check_table_path(output)
    folder = Path(options.out) if options.out else default_folder(key.name)
    with (
        _stores(folder, key, dry_run, progress) as (calls, signals),
        Runner(calls, options, progress, plan_only=dry_run or bool(batch)) as runner,
    ):
        ask = runner.asker(verifier, READER) if verifier else None
        flags = check_key(signals, key, systems, options, ask)
        for line in _summary(key, systems, flags):
            progress.say(line)
        if verifier or dry_run:
            _settle_calls(runner, None if dry_run else batch)
    frame = _frame(key, flags)
    if output and not dry_run:
        write_table(frame.to_dicts(), output, frame.columns)
    if runner.stopped:
        raise JudgeError(f"{runner.stopped} The flags so far are in {output or folder}.")
    return frame


@contextmanager
def _stores(folder: Path, key: Corpus, dry_run: bool, progress: Progress) -> Iterator[tuple[Store, Store]]:
    """Where calls are kept, and where signals are. An audit of another corpus keeps its own flags."""
    with Store.peek(folder) if dry_run else Store.open(folder) as store:
        is_foreign = store.facts.corpus_checksum not in ("", key.checksum)
        if is_foreign:
            progress.say(f"{folder} holds an audit of another corpus, so its flags are left as they are.")
        if is_foreign or dry_run:
            with Store.memory() as scratch:
                yield store, scratch
        else:
            yield store, store


def _settle_calls(runner: Runner, batch: str | Path | None) -> None:
    """Says what the verifier cost or would cost, and writes its calls where a batch file is wanted."""
    say, limit = runner.progress.say, runner.calling.max_calls
    if not runner.plan_only:
        say(str(runner.usage()))
        return
    estimate = runner.estimate()
    say(str(estimate))
    if estimate.calls:
        say(_TWO_ROUNDS)
    if not batch:
        if estimate.example:
            say(f"One of the prompts:\n{estimate.example}")
    elif limit is not None and estimate.calls > limit:
        raise InputError(
            f"The batch needs {estimate.calls:,} calls, over --max-calls {limit}. Lower --verify-top."
        )
    elif files := export_batch(runner, batch):
        say(f"Wrote {', '.join(map(str, files))}.")
        say("Store the replies with `judgeaudit batch import`, then run this same command again.")
    else:
        say("Both rounds are answered, so no batch was written, and the flags include the verifier's.")


def _summary(key: Corpus, systems: Sequence[Results], flags: Sequence[Flag]) -> Iterator[str]:
    yield from key.notes
    doubts = [flag for flag in flags if flag.kind not in NOT_THE_GOLD]
    kinds = Counter(flag.kind for flag in doubts if flag.score >= STRONG)
    by_kind = ", ".join(f"{kind} {count:,}" for kind, count in kinds.most_common())
    likely = [flag for flag in doubts if flag.score >= LIKELY]
    yield (
        f"Flagged {len(flags):,} of {len(key.items):,} items: {kinds.total():,} strongly"
        f"{f' ({by_kind})' if kinds else ''}, {len(likely) - kinds.total():,} more that are worth reading, "
        f"{len(doubts) - len(likely):,} weak hints, "
        f"and {len(flags) - len(doubts):,} for the citation or the judge alone."
    )
    if not key.conversations and not any(item.passage for item in key.items):
        yield "The corpus gives no evidence, so no gold was compared with a source."
    if not systems:
        yield "Add --results to find golds that systems agree against."
    elif len(systems) == 1:
        yield "One system's misses are no sign of a wrong gold. Add a second with --results."


def _frame(key: Corpus, flags: Sequence[Flag]) -> pl.DataFrame:
    import polars as pl

    items = [key.by_id[flag.item_id] for flag in flags]
    columns = {
        "item_id": [flag.item_id for flag in flags],
        "score": [flag.score for flag in flags],
        "kind": [flag.kind for flag in flags],
        "reason": [flag.reason for flag in flags],
        "proposed_gold": [flag.proposed_gold for flag in flags],
        "proposed_evidence": [BETWEEN_IDS.join(flag.proposed_evidence) for flag in flags],
        "question": [item.question for item in items],
        "gold": [item.spelled(item.gold) for item in items],
        "quote": [flag.quote for flag in flags],
    }
    return pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String) | {"score": pl.Float64})
