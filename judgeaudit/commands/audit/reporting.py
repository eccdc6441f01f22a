"""Writes a folder's reports, and hands an audit to Python as frames."""

from __future__ import annotations

import logging
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judgeaudit.commands.sql import sql
from judgeaudit.errors import InputError
from judgeaudit.formats import write_whole
from judgeaudit.records import Rate
from judgeaudit.report import html, json_view, markdown, wording
from judgeaudit.report.build import build
from judgeaudit.report.model import Report
from judgeaudit.store import Store

if TYPE_CHECKING:
    import polars as pl

VIEWS = {"report.json": json_view.render, "report.md": markdown.render, "report.html": html.render}


@dataclass(frozen=True, repr=False)
class Audit:
    """A finished audit. In its frames a rate is four columns: value, low, high and n."""

    folder: Path
    _model: Report
    _scale_only: bool = False

    @cached_property
    def report(self) -> dict[str, Any]:
        """The contents of `report.json`."""
        return json_view.as_data(self._model)

    @property
    def failures(self) -> list[str]:
        """A sentence for each gate that failed."""
        return [wording.printable(wording.failure(gate)) for gate in self._model.gates if not gate.passed]

    @cached_property
    def passed(self) -> bool:
        """False if a gate failed. A bare `assert` has no message, so the reasons are logged as a warning."""
        if self.failures:
            logging.getLogger("judgeaudit").warning("\n".join(["The audit did not pass:", *self.failures]))
        return not self.failures

    @property
    def judges(self) -> pl.DataFrame:
        """A row for each judge and measure: false_accept, false_reject, floor and perfect_system."""
        measures = ("false_accept", "false_reject", "floor", "perfect_system")
        rows = [((j.name, name), getattr(j, name)) for j in self._model.judges for name in measures]
        return _frame(("judge", "measure"), rows)

    @property
    def families(self) -> pl.DataFrame:
        """The share that each judge accepted of each family."""
        truths = {family.name: family.truth for family in self._model.probes.families}
        rows = [((j.name, f, truths[f]), rate) for j in self._model.judges for f, rate in j.families.items()]
        return _frame(("judge", "family", "truth"), rows)

    @property
    def systems(self) -> pl.DataFrame:
        """Each system's score on answerable items, under each judge."""
        return _frame(("system", "judge"), [((s.name, s.judge), s.score) for s in self._model.systems])

    def sql(self, query: str) -> pl.DataFrame:
        """Queries the folder's store, as `judgeaudit.sql` does."""
        return sql(self.folder, query)

    def show(self, verbose: bool = False, lines: int = 33) -> None:
        """Prints the summary, shortened towards `lines`, and with `verbose` the findings and tables first."""
        from judgeaudit.report import terminal

        terminal.show(self._model, self.folder, lines, scale_only=self._scale_only, verbose=verbose)

    def __repr__(self) -> str:
        """pytest prints this when `assert audit.passed` fails, and cuts it at 240 characters."""
        return f"<Audit: {' '.join(self.failures)}>" if self.failures else f"Audit(folder={self.folder!r})"

    def _repr_html_(self) -> str:
        return markdown.for_a_notebook(self._model)


def write_report(folder: str | Path) -> Audit:
    """Writes the reports of the folder's latest audit again, from its store alone."""
    with Store.open(folder, read_only=True) as store:
        if not store.facts.version:
            raise InputError(f"{folder}: holds no audit yet. Run `judgeaudit audit CORPUS --out {folder}`.")
        return write(store, Path(folder))


def write(store: Store, folder: Path) -> Audit:
    report = build(store)
    for name, render in VIEWS.items():
        write_whole(folder / name, render(report))
    return Audit(folder, report, store.facts.scale_only)


def _frame(names: tuple[str, ...], rows: list[tuple[Any, Rate | None]]) -> pl.DataFrame:
    import polars as pl

    schema = (
        dict.fromkeys(names, pl.String)
        | dict.fromkeys(("value", "low", "high"), pl.Float64)
        | {"n": pl.Int64}
    )
    data = [dict(zip(names, key, strict=True)) | (asdict(rate) if rate else {}) for key, rate in rows]
    return pl.DataFrame(data, schema=schema)
