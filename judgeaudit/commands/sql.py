"""Runs a user's SQL on a folder's store."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING

from judgeaudit import metrics
from judgeaudit.errors import InputError, suggest
from judgeaudit.formats import checksum
from judgeaudit.store import Store

if TYPE_CHECKING:
    import polars as pl

_MOMENTS = ("size", "groups", "variance", "spread")


def sql(folder: str | Path, query: str) -> pl.DataFrame:
    """The result of a query, or of a named metric such as `families`. The store is opened read-only.

    A result of the `rates` macro comes back with its 95% interval, `low` and `high`, in place of its moments.
    """
    import duckdb

    text = metrics.QUERIES[query].read_text("utf-8") if query in metrics.QUERIES else query
    with Store.open(folder, read_only=True) as store:
        try:
            _lend_metrics(store, text)
            frame = store.frame(text)
        except duckdb.Error as error:
            if "Corrupt database" in str(error) or str(store.path) in str(error):
                raise  # the store is damaged, and says so on closing
            if query.isidentifier():
                raise InputError(f"{query}: no such metric. {suggest(query, metrics.QUERIES)}") from None
            cause = " ".join(str(error).split("\n\n")[0].split())
            raise InputError(f"The query failed: {cause} `SHOW TABLES` lists the views.") from None
    if not {"value", "n", *_MOMENTS} <= set(frame.columns):
        return frame
    return _with_intervals(frame, paired={"first", "second"} <= set(frame.columns))


def _lend_metrics(store: Store, query: str) -> None:
    """Lets a query read from a named metric as from a view."""
    tables = {row["name"] for row in store.rows("SHOW TABLES")}
    for name in set(re.findall(r"(?i)\b(?:from|join)\s+(\w+)", query)) & metrics.QUERIES.keys() - tables:
        store.db.execute(f"CREATE TEMP VIEW {name} AS {metrics.QUERIES[name].read_text('utf-8')}")


def check_output(folder: Path, output: Path) -> None:
    """Refuses to write a query's result over one of the audit's own files, or over one of its inputs."""
    if not output.is_file():
        return
    with Store.open(folder, read_only=True) as store:
        checksums = json.dumps([store.rows("FROM run"), store.rows("FROM systems")])
    is_own = output.parent.samefile(folder) and output.stem in ("report", "audit", "corrections")
    if is_own or checksum(output) in checksums:
        raise InputError(f"{output}: this file belongs to the audit in {folder}. Name another to write.")


def _with_intervals(frame: pl.DataFrame, paired: bool) -> pl.DataFrame:
    import polars as pl

    rates = [
        metrics.paired_test(row).difference if paired and row["n"] else metrics.rate(row)
        for row in frame.iter_rows(named=True)
    ]
    frame = frame.drop(*_MOMENTS, "masses", strict=False)
    for end in ("high", "low"):
        column = pl.Series(end, [rate and getattr(rate, end) for rate in rates], pl.Float64)
        frame.insert_column(frame.get_column_index("value") + 1, column)
    return frame
