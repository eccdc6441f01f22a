"""`judgeaudit batch export` and `batch import`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, echo

import judgeaudit
from judgeaudit.cli.console import progress_bars
from judgeaudit.cli.flags import Corpus, Folder, given


def export(
    ctx: Context,
    corpus: Corpus,
    output: Annotated[
        Path, Option("-o", "--output", metavar="FILE.jsonl", help="Numbered if it must be split.")
    ],
) -> None:
    """Write the calls that an audit with these flags would make, for OpenAI Batch or vLLM."""
    with progress_bars() as progress:
        files = judgeaudit.export_batch(corpus, output, **given(ctx), progress=progress)
    if files:
        echo(f"Wrote {', '.join(map(str, files))}.")
    else:
        echo("Every call is already stored, so no file was written. Run the audit.")


def import_(folder: Folder, files: Annotated[list[Path], Argument(help="The batch's output files.")]) -> None:
    """Store a batch's replies. Then run the audit with the flags that exported it."""
    echo(str(judgeaudit.import_batch(folder, files)))
