"""The summary printed after an audit: the finding first, then the few tables behind it."""

from collections.abc import Iterable

import rich.table
from rich import box
from rich.console import Console
from rich.text import Text

from judgeaudit.report import tables
from judgeaudit.report.model import Report
from judgeaudit.report.tables import Table
from judgeaudit.report.wording import PARTIAL, QUESTIONS, corpus_line, printable

PIPED_WIDTH = 120


def console() -> Console:
    """Standard output, where nothing in users' text is taken as markup."""
    shown = Console(markup=False, highlight=False, emoji=False)
    if not shown.is_terminal:
        shown.width = max(shown.width, PIPED_WIDTH)
    return shown


def show(report: Report, *, scale_only: bool = False) -> None:
    out = console()
    _paragraphs(out, PARTIAL, filter(None, [report.stopped]), "red")
    for part in ("score", "key") if scale_only else QUESTIONS:
        _paragraphs(out, QUESTIONS[part], getattr(report.findings, part))
    if scale_only:
        shown = [tables.scale(report), tables.ceiling_by_category(report)]
    else:
        by_category = tables.truths_by_category(report)
        shown = [
            tables.judges(report),
            tables.families(report),
            *(by_category if len(by_category) == 1 else []),
            tables.systems(report),
            tables.abstention(report),
        ]
    for table in (*shown, tables.gates(report)):
        show_table(out, table)
    _paragraphs(out, "Before you quote these figures", report.warnings, "yellow")
    out.print(printable(f"{report.corpus.name}: {corpus_line(report.corpus)}"), style="dim")


def show_table(out: Console, table: Table) -> None:
    if not table.rows:
        return
    grid = rich.table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in table.columns:
        grid.add_column(Text(printable(column)), overflow="fold")
    for row in table.rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    if table.title:
        out.print(printable(table.title), style="bold")
    out.print(grid)
    if table.note:
        out.print(table.note, style="dim")
    out.print()


def _paragraphs(out: Console, title: str, paragraphs: Iterable[str], style: str = "") -> None:
    if shown := list(paragraphs):
        out.print(title, style=f"bold {style}")
        for paragraph in shown:
            # A pipe gets whole lines, so that a sentence can be searched for.
            text = Text(printable(paragraph))
            lines = text.wrap(out, out.width - 2) if out.is_terminal else [text]
            for line in lines:
                out.print(f"  {line.plain.rstrip()}", soft_wrap=True)
            out.print()
