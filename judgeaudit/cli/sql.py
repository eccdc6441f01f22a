"""`judgeaudit sql`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from judgeaudit.cli.flags import Folder

ROWS_SHOWN = 200
Query = Annotated[str, Argument(metavar="QUERY", help="SQL, or the name of a metric such as `families`.")]
Output = Annotated[Path | None, Option("-o", "--output", metavar="FILE", help="Writes a table instead.")]


def sql(folder: Folder, query: Query, output: Output = None) -> None:
    """Query an audit's store. `SHOW TABLES` lists its views."""
    from judgeaudit.commands import sql as querying
    from judgeaudit.formats import inert, write_table
    from judgeaudit.report import terminal
    from judgeaudit.report.tables import Table

    frame = querying.sql(folder, query)
    out = terminal.console()
    if output:
        querying.check_output(folder, output)
        write_table(frame.to_dicts(), output, frame.columns)
        echo(f"Wrote {len(frame):,} rows to {output}.")
    elif out.is_terminal and len(frame):
        rows = [[_cell(value) for value in row] for row in frame.head(ROWS_SHOWN).iter_rows()]
        more = f"{ROWS_SHOWN} of {len(frame):,} rows; -o FILE writes them all." * (len(frame) > ROWS_SHOWN)
        terminal.show_table(out, Table("", frame.columns, rows, more))
    else:
        for row in (frame.columns, *frame.iter_rows()):
            cells = (inert(_cell(value)) if isinstance(value, str) else _cell(value) for value in row)
            echo("\t".join(cell.replace("\t", "\\t").replace("\n", "\\n") for cell in cells))


def _cell(value: object) -> str:
    from judgeaudit.report.wording import printable

    return "" if value is None else printable(str(round(value, 6) if isinstance(value, float) else value))
