"""One connection to one store."""

from __future__ import annotations

import json
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from judgeaudit.errors import InputError, StoreError
from judgeaudit.store.run_facts import RunFacts

if TYPE_CHECKING:
    import duckdb
    import polars as pl

FILE = "audit.duckdb"
FORMAT = 2
"""The newest folder under `migrations/`. A released migration is never edited: add the next one."""

_HERE = Path(__file__).parent
_CHUNK = 50_000
# DuckDB spills to disk beyond this, so a large audit stays within a laptop's memory.
_CONFIG: dict[str, Any] = {"memory_limit": "1GB", "autoinstall_known_extensions": False}


def default_folder(corpus_name: str) -> Path:
    """Where a corpus's audit goes when no folder is named."""
    return Path("reports") / (re.sub(r"[^\w.-]+", "-", corpus_name).strip(".-") or "audit")


def now() -> datetime:
    """The time as the logs hold it."""
    return datetime.now(UTC).replace(tzinfo=None)


class Store:
    """Use as a context manager. While one is open for writing, no other process can open the folder."""

    def __init__(
        self, db: duckdb.DuckDBPyConnection, path: Path | None = None, read_only: bool = False
    ) -> None:
        self.db, self.path, self.read_only = db, path, read_only
        self._types: dict[str, dict[str, Any]] = {}
        # In a Jupyter kernel without ipywidgets the bar is off, and DuckDB refuses even to turn it off.
        if self.rows("SELECT current_setting('enable_progress_bar') AS shown")[0]["shown"]:
            db.execute("SET enable_progress_bar = false")

    @classmethod
    def memory(cls) -> Self:
        """An empty store that leaves nothing on disk."""
        import duckdb

        store = cls(duckdb.connect(config=_CONFIG))
        store._migrate(0)
        return store

    @classmethod
    def open(cls, folder: str | Path, *, read_only: bool = False) -> Self:
        """The folder's store, made or brought up to date unless `read_only`."""
        path = Path(folder) / FILE
        if read_only and not path.is_file():
            raise InputError(f"{folder}: no {FILE} here. Give the folder that `judgeaudit audit` wrote.")
        store = cls(_connect(path, read_only), path, read_only)
        try:
            found = store._format(path)
            if not read_only:
                store._migrate(found)
            elif found == FORMAT:
                store._lend_views()
        except BaseException as error:
            store.__exit__(type(error), error, None)
            raise
        if read_only and found < FORMAT:
            store.close()
            cls.open(folder).close()
            return cls.open(folder, read_only=True)
        return store

    @classmethod
    def peek(cls, folder: Path) -> Self:
        """The folder's store to read, or an empty one where it has none. Nothing is made on disk."""
        return cls.open(folder, read_only=True) if (folder / FILE).exists() else cls.memory()

    @property
    def folder(self) -> Path:
        assert self.path, "a store in memory has no folder"
        return self.path.parent

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        import duckdb

        self.close()
        if self.path and isinstance(error, duckdb.Error):
            raise _failure(self.path, error) from error

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        import duckdb

        self.db.begin()
        try:
            yield
        except BaseException:
            with suppress(duckdb.Error):  # a failure of the disk has already ended the transaction
                self.db.rollback()
            raise
        self.db.commit()

    def insert(self, table: str, rows: Iterable[Sequence[Any]]) -> None:
        """Append rows, each with a value for every column in order. JSON columns take JSON text."""
        import polars as pl

        schema = self._schema(table)
        remaining = iter(rows)
        while chunk := list(islice(remaining, _CHUNK)):
            frame = pl.DataFrame(dict(zip(schema, zip(*chunk, strict=True), strict=True)), schema=schema)
            self.db.from_arrow(_Stream(frame)).insert_into(table)

    def log(self, table: str, *values: Any) -> None:
        """Append a row to a table whose first column numbers its entries, and whose last has their times."""
        marks = ", ".join("?" * (len(values) + 1))
        self.db.execute(
            f"INSERT INTO {table} SELECT coalesce(max(entry), 0) + 1, {marks} FROM {table}", [*values, now()]
        )

    def rows(self, sql: str, params: Any = None) -> list[dict[str, Any]]:
        cursor = self.db.execute(sql, params)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def frame(self, sql: str, params: Any = None) -> pl.DataFrame:
        import polars as pl

        relation = self.db.sql(sql, params=params)
        return pl.DataFrame() if relation is None else pl.DataFrame(_Stream(relation))

    @property
    def facts(self) -> RunFacts:
        rows = (row for row in self.rows("FROM run") if row["name"] in RunFacts.__annotations__)
        return RunFacts(**{row["name"]: json.loads(row["value"]) for row in rows})

    @facts.setter
    def facts(self, facts: RunFacts) -> None:
        """Use `dataclasses.replace` to change some."""
        names, values = zip(*((name, json.dumps(value)) for name, value in vars(facts).items()), strict=True)
        self.db.execute(
            "MERGE INTO run USING (SELECT unnest(?) AS name, unnest(?) AS value) AS given USING (name) "
            "WHEN MATCHED THEN UPDATE WHEN NOT MATCHED THEN INSERT",
            [names, values],
        )

    def _schema(self, table: str) -> dict[str, Any]:
        import polars as pl

        if table not in self._types:
            types = {
                "BOOLEAN": pl.Boolean,
                "INTEGER": pl.Int32,
                "BIGINT": pl.Int64,
                "DOUBLE": pl.Float64,
                "TIMESTAMP": pl.Datetime,
            }
            columns = self.db.execute(f"DESCRIBE {table}").fetchall()
            self._types[table] = {name: types.get(kind, pl.String) for name, kind, *_ in columns}
        return self._types[table]

    def _format(self, path: Path) -> int:
        tables = {name for (name,) in self.db.execute("SHOW TABLES").fetchall()}
        if not tables:
            return 0
        if "store_format" not in tables:
            raise InputError(f"{path}: this database was not made by judgeaudit. Use another folder.")
        found: int = self.rows("SELECT max(format) AS format FROM store_format")[0]["format"]
        if found > FORMAT:
            raise InputError(
                f"{path}: format {found} is newer than this release's ({FORMAT}). Upgrade judgeaudit."
            )
        return found

    def _migrate(self, found: int) -> None:
        with self.transaction():
            self.db.execute("CREATE TABLE IF NOT EXISTS store_format (format INTEGER NOT NULL)")
            for number in range(found + 1, FORMAT + 1):
                for script in sorted((_HERE / "migrations" / str(number)).glob("*.sql")):
                    self.db.execute(script.read_text("utf-8"))
                self.db.execute("INSERT INTO store_format VALUES (?)", [number])
            self.db.execute(_views())
            self.db.execute(f"COMMENT ON TABLE store_format IS '{_views_digest()}'")

    def _lend_views(self) -> None:
        """Where another release wrote the file's views, this connection gets our own in front of them."""
        stored = self.rows("SELECT comment FROM duckdb_tables() WHERE table_name = 'store_format'")
        if stored[0]["comment"] != _views_digest():
            self.db.execute(_views().replace("CREATE OR REPLACE", "CREATE TEMP"))


def _views() -> str:
    return (_HERE / "views.sql").read_text("utf-8")


def _views_digest() -> str:
    return f"views {zlib.crc32(_views().encode())}"


class _Stream:
    """Passes a table through Arrow's C interface alone, so that neither side reaches for pyarrow."""

    def __init__(self, table: Any) -> None:
        self._table = table

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._table.__arrow_c_stream__(requested_schema)


def _connect(path: Path, read_only: bool) -> duckdb.DuckDBPyConnection:
    import duckdb

    try:
        if not read_only:
            path.parent.mkdir(parents=True, exist_ok=True)
        return duckdb.connect(path, read_only=read_only, config=_CONFIG)
    except OSError as error:
        raise InputError(
            f"{path.parent}: cannot be used as a folder ({error.strerror}). Name another."
        ) from None
    except duckdb.Error as error:
        if isinstance(error, duckdb.ConnectionException) or re.search(r"\block\b|being used", str(error)):
            raise InputError(
                f"{path}: in use by another process. Wait for it to finish, or use another folder with --out."
            ) from None
        raise _failure(path, error) from None


def _failure(path: Path, error: Exception) -> StoreError:
    if full := re.search(r"No space left on device|Disk quota exceeded|File too large", str(error)):
        return StoreError(
            f"{path}: cannot be written ({full[0]}). What was stored is kept. Free some space and run again."
        )
    cause = str(error).partition("\n")[0]
    return StoreError(
        f"{path}: cannot be opened or used as a store, and may be damaged ({cause}). "
        "Restore it from a copy, or use another folder with --out."
    )
