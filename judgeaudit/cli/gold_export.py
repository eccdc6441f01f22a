"""`judgeaudit gold export`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from judgeaudit.cli import options as flags

Proposals = Annotated[
    Path | None,
    Option(
        "--proposals",
        metavar="FILE",
        help="Also apply the proposals in this flags file from `gold check`, marked unreviewed.",
        rich_help_panel=flags.INPUTS,
    ),
]


def export(
    corpus: flags.Corpus,
    output: flags.Output,
    corrections: flags.Corrections = None,
    proposals: Proposals = None,
    column: flags.Columns = None,
    encoding: flags.Encoding = None,
    delimiter: flags.Delimiter = None,
    sheet: flags.Sheet = None,
) -> None:
    """Write the corrected key in the benchmark's own format, with a change list and an id map."""
    from judgeaudit.commands.export_gold import export_gold
    from judgeaudit.review.terminal import Terminal

    export_gold(
        corpus,
        output,
        corrections=corrections or (),
        proposals=proposals,
        columns=flags.pairs("--column", column),
        encoding=encoding,
        delimiter=delimiter,
        sheet=sheet,
        progress=Terminal(),
    )
