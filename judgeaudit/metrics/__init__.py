"""The named queries in `sql/`, and what turns their rows into rates with intervals."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from judgeaudit.records import Rate
from judgeaudit.stats.comparisons import Paired, paired
from judgeaudit.stats.intervals import grouped_rate, widened
from judgeaudit.store import Store

Row = Mapping[str, Any]

QUERIES = {path.stem: path for path in sorted((Path(__file__).parent / "sql").glob("*.sql"))}


class Lookup(list[Row]):
    """A query's rows, which can be looked up by the values of their columns."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        super().__init__(rows)
        self._indexes: dict[tuple[str, ...], dict[tuple[Any, ...], Lookup]] = {}

    def where(self, **values: Any) -> "Lookup":
        columns = tuple(values)
        if columns not in self._indexes:
            index = self._indexes[columns] = defaultdict(Lookup)
            for row in self:
                index[tuple(row[column] for column in columns)].append(row)
        return self._indexes[columns][tuple(values.values())]

    def by(self, column: str) -> dict[Any, "Lookup"]:
        return {row[column]: self.where(**{column: row[column]}) for row in self}

    def row(self, **values: Any) -> Row | None:
        return next(iter(self.where(**values)), None)

    def rate(self, **values: Any) -> Rate | None:
        return rate(self.row(**values))

    def rates(self, by: str, **values: Any) -> dict[Any, Rate]:
        """The measured rates by the column `by`, leaving out the row for all of them."""
        rows = self.where(**values)
        return {row[by]: found for row in rows if row[by] is not None and (found := rate(row))}


Measured = Callable[[str], Lookup]
"""Gives the rows of a named query."""


def measure(store: Store, name: str) -> Lookup:
    return Lookup(store.rows(QUERIES[name].read_text("utf-8")))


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
