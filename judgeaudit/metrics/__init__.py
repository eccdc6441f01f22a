"""The named queries in `sql/`, and what turns their rows into rates with intervals."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from judgeaudit.records import Rate
from judgeaudit.stats.comparisons import Paired, paired
from judgeaudit.stats.intervals import grouped_rate, widened
from judgeaudit.store import Store

Row = Mapping[str, Any]

QUERIES = {path.stem: path for path in sorted((Path(__file__).parent / "sql").glob("*.sql"))}


def measure(store: Store, name: str) -> list[dict[str, Any]]:
    return store.rows(QUERIES[name].read_text("utf-8"))


def rate(row: Row | None) -> Rate | None:
    """The rate in a row of the `rates` macro. None where nothing was scored."""
    if not row or not row["n"]:
        return None
    return grouped_rate(
        row["value"], row["n"], row["size"], row["groups"], row["variance"], row["masses"] or ()
    )


def bounds(row: Row | None) -> tuple[float, float] | None:
    """A row's rate if all its unscored replies went one way, or the other. None where it has none."""
    return (row["least"], row["most"]) if row and row["unscored"] else None


def widest(row: Row | None) -> Rate | None:
    """A row's rate, with an interval that also allows for its unscored replies going either way."""
    found = rate(row)
    return found and widened(found, bounds(row))


def paired_test(row: Row) -> Paired:
    """The test for a row of the `rates` macro whose scores are differences."""
    return paired(row["value"], row["n"], row["size"], row["groups"], row["variance"], row["spread"])


class Measured:
    """A query's rows, looked up by the leading values of their key columns. The first look-up runs it."""

    def __init__(self, store: Store, name: str, *key: str) -> None:
        self._store, self._name, self._key = store, name, key

    @cached_property
    def _rows(self) -> dict[tuple[Any, ...], list[Row]]:
        found: dict[tuple[Any, ...], list[Row]] = {}
        for row in measure(self._store, self._name):
            values = tuple(row[column] for column in self._key)
            for length in range(len(values) + 1):
                found.setdefault(values[:length], []).append(row)
        return found

    def rows(self, *values: Any) -> list[Row]:
        return self._rows.get(values, [])

    def row(self, *values: Any) -> Row | None:
        return next(iter(self.rows(*values)), None)

    def rate(self, *values: Any) -> Rate | None:
        return rate(self.row(*values))

    def rates(self, by: str, *values: Any) -> dict[Any, Rate]:
        """The measured rates under `values`, by the column `by`, leaving out the row for all of them."""
        return {row[by]: found for row in self.rows(*values) if row[by] is not None and (found := rate(row))}
