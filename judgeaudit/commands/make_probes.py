"""Probes on their own, to judge in another harness or to read."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judgeaudit import formats, probes
from judgeaudit.commands.again import read_options
from judgeaudit.commands.audit import inputs as reading
from judgeaudit.errors import JudgeError
from judgeaudit.formats import check_table_path, refuse_overwriting
from judgeaudit.gold.corrections import apply
from judgeaudit.models import Runner
from judgeaudit.options import AUDIT
from judgeaudit.records import Corpus, Probe, Skip
from judgeaudit.review import in_force
from judgeaudit.store import Store

if TYPE_CHECKING:
    import polars as pl

COLUMNS = (
    *("item_id", "family", "truth", "question", "gold", "answer"),
    *("note", "axis", "severity", "source", "role"),
)


def make_probes(corpus: str | Path, output: str | Path | None = None, **given: Any) -> pl.DataFrame:
    """The probes that `audit(corpus, **given)` would generate, written to `output` if one is given."""
    import polars as pl

    options = read_options(AUDIT, corpus, given)
    # With no judge named, recorded verdicts among the inputs would leave no probes to make.
    inputs = reading.read(replace(options, judges=options.judges or ("rules/strict",)))
    refuse_overwriting([output], inputs.files)
    if output:
        check_table_path(output)
    with (
        Store.open(inputs.folder) if options.writer else Store.peek(inputs.folder) as store,
        Runner(store, options, options.progress) as runner,
    ):
        source = apply(inputs.corpus, in_force(store, inputs.corpus, inputs.corrections))
        writer = runner.asker(options.writer) if options.writer else None
        made = probes.generate(
            source,
            inputs.families,
            seed=options.seed,
            writer=writer,
            results=inputs.results,
            progress=options.progress,
        )
        rows = _rows(source, made)
    schema = dict.fromkeys(COLUMNS, pl.String) | {"severity": pl.Float64}
    frame = pl.DataFrame(rows, schema=schema, orient="row")
    if output:
        formats.write_table(frame.to_dicts(), Path(output), COLUMNS)
    if runner.stopped:
        raise JudgeError(runner.stopped)
    return frame


def _rows(corpus: Corpus, made: Iterable[Probe | Skip]) -> list[tuple[Any, ...]]:
    return [
        (
            p.item_id,
            p.family,
            p.truth,
            item.shown_question,
            item.spelled(p.gold) or item.shown_gold,
            p.answer,
            p.note,
            p.axis,
            p.severity,
            p.source,
            p.role,
        )
        for p in made
        if isinstance(p, Probe) and (item := corpus.by_id[p.item_id])
    ]
