"""`judgeaudit batch export` and `batch import`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, echo

import judgeaudit
from judgeaudit.cli import options as o
from judgeaudit.cli.audit_flags import with_audit_flags
from judgeaudit.cli.console import progress_bars


@with_audit_flags()
def export(
    arguments: dict[str, Any],
    output: Annotated[
        Path, Option("-o", "--output", metavar="FILE.jsonl", help="Numbered if it must be split.")
    ],
) -> None:
    """Write the calls that an audit with these flags would make, for OpenAI Batch or vLLM."""
    with progress_bars() as progress:
        files = judgeaudit.export_batch(**arguments, output=output, progress=progress)
    if files:
        echo(f"Wrote {', '.join(map(str, files))}. Next: judgeaudit batch import DIR OUTPUT_FILE")
    else:
        echo("Every call is already stored, so no file was written. Run the audit.")


def import_(
    folder: o.Folder, files: Annotated[list[Path], Argument(help="The batch's output files.")]
) -> None:
    """Store a batch's replies. Then run the audit with the flags that exported it."""
    echo(str(judgeaudit.import_batch(folder, files)))
