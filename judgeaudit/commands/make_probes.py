"""Probes on their own, to judge in another harness or to read."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judgeaudit.commands.again import read_options
from judgeaudit.commands.audit import inputs as reading
from judgeaudit.commands.audit.preparing import generate
from judgeaudit.errors import JudgeError
from judgeaudit.formats import check_table_path, refuse_overwriting, write_table
from judgeaudit.gold.corrections import apply
from judgeaudit.models import Runner
from judgeaudit.options import AUDIT
from judgeaudit.records import Item, Probe
from judgeaudit.review import in_force
from judgeaudit.store import Store

if TYPE_CHECKING:
    import polars as pl

COLUMNS = (
    *("item_id", "family", "truth", "question", "gold", "answer"),
    *("note", "axis", "severity", "source", "role"),
)


def make_probes(corpus: Any, output: str | Path | None = None, **given: Any) -> pl.DataFrame:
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
        made = generate(inputs, source, runner)
        rows = [_row(it, source.by_id[it.item_id]) for it in made if isinstance(it, Probe)]
    if output:
        write_table(rows, Path(output), COLUMNS)
    if runner.stopped:
        raise JudgeError(runner.stopped)
    return pl.DataFrame(rows, schema=dict.fromkeys(COLUMNS, pl.String) | {"severity": pl.Float64})


def _row(probe: Probe, item: Item) -> dict[str, Any]:
    """The probe, with its question and gold as a judge is shown them."""
    shown = {"question": item.shown_question, "gold": item.spelled(probe.gold) or item.shown_gold}
    return {column: shown[column] if column in shown else getattr(probe, column) for column in COLUMNS}
