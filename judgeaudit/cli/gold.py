"""`judgeaudit gold check` and `gold export`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Context, Option, echo

import judgeaudit
from judgeaudit.cli.console import progress_bars
from judgeaudit.cli.flags import Corpus, DryRun, OptionalOutput, Output, given
from judgeaudit.options import CALLS, INPUTS

_SHOWN = 5

VerifyAll = Annotated[
    bool, Option("--verify-all", help="The verifier reads every item, flagged or not.", rich_help_panel=CALLS)
]
Batch = Annotated[
    Path | None,
    Option("--batch", metavar="FILE", help="Writes the verifier's calls as a batch.", rich_help_panel=CALLS),
]
Proposals = Annotated[
    Path | None,
    Option(
        "--proposals",
        metavar="FILE",
        help="Also applies the proposals in this flags file from `gold check`, marked unreviewed.",
        rich_help_panel=INPUTS,
    ),
]


def check(
    ctx: Context,
    corpus: Corpus,
    output: OptionalOutput = None,
    verify_all: VerifyAll = False,
    dry_run: DryRun = False,
    batch: Batch = None,
) -> None:
    """Rank the golds that may be wrong, each with its reason and the evidence that shows it."""
    options = given(ctx) | ({"verify_top": None} if verify_all else {})
    with progress_bars() as progress:
        found = judgeaudit.check_gold(
            corpus, output=output, dry_run=dry_run, batch=batch, **options, progress=progress
        )
    if not dry_run:
        for flag in found.head(_SHOWN).to_dicts():
            echo(_shown(flag))
        where = f"The flags are in {output}." if output else "Add -o FILE to write the flags."
        echo(f"{where} A flag is not an error: decide with `judgeaudit gold review`.")


def export(ctx: Context, corpus: Corpus, output: Output, proposals: Proposals = None) -> None:
    """Write the corrected key in the benchmark's own format, with a change list and an id map."""
    from judgeaudit.review.terminal import Terminal

    judgeaudit.export_gold(corpus, output, proposals=proposals, **given(ctx), progress=Terminal())


def _shown(flag: dict[str, Any]) -> str:
    from judgeaudit.report.wording import printable
    from judgeaudit.review.queue import clip

    lines = [clip(f"{flag['item_id']}  {flag['kind']}  {flag['score']:.2f}", 100)]
    for name in ("question", "gold", "reason", "quote", "proposed_gold"):
        if flag[name]:
            lines.append(f"  {name.partition('_')[0]:10}{clip(' '.join(flag[name].split()), 240)}")
    return printable("\n".join(lines)) + "\n"
