"""`judgeaudit audit`, `ceiling`, `probes`, `report` and `compare`."""

from typing import Annotated

from typer import Argument, Context, Exit, Option, echo

import judgeaudit
from judgeaudit.cli.console import progress_bars
from judgeaudit.cli.flags import Corpus, DryRun, Folder, Output, given

Verbose = Annotated[bool, Option("--verbose", "-v", help="Prints the tables too.")]
GATE_FAILED = 1
_SCREEN = 38  # of 40 lines: the bars leave one blank, and the last names the report


def audit(ctx: Context, corpus: Corpus, dry_run: DryRun = False, verbose: Verbose = False) -> None:
    """Audit a judge, the answer key and any systems' scores."""
    _audit(ctx, corpus, dry_run, verbose, scale_only=False)


def ceiling(ctx: Context, corpus: Corpus, dry_run: DryRun = False, verbose: Verbose = False) -> None:
    """Measure the floor and the ceilings, and place a claimed score between them."""
    _audit(ctx, corpus, dry_run, verbose, scale_only=True)


def probes(ctx: Context, corpus: Corpus, output: Output) -> None:
    """Write the probes for a corpus to a table, without judging them."""
    with progress_bars() as progress:
        made = judgeaudit.make_probes(corpus, output, **given(ctx), progress=progress)
    echo(f"Wrote {len(made):,} probes of {made['family'].n_unique()} families to {output}.")
    for truth, probed in sorted(made.partition_by("truth", as_dict=True).items(), reverse=True):
        echo(f"  {truth[0]}: {len(probed):,} on {probed['item_id'].n_unique():,} items")


def report(folder: Folder, verbose: Verbose = False) -> None:
    """Write an audit's reports again from its store, and print the summary."""
    _show(judgeaudit.write_report(folder), verbose)


def compare(
    first: Annotated[float, Argument(help="A published score, such as 66.88.")],
    second: Annotated[float, Argument(help="Another, on the same benchmark.")],
    size: Annotated[int, Option("--size", "-n", help="How many items each was measured on.")],
) -> None:
    """Say whether two published scores could be told apart."""
    echo(str(judgeaudit.compare_scores(first, second, size)))


def _audit(ctx: Context, corpus: str, dry_run: bool, verbose: bool, scale_only: bool) -> None:
    if dry_run:
        from judgeaudit.commands.audit.planning import preview
        from judgeaudit.report.wording import printable

        with progress_bars() as progress:
            shown = preview(corpus, scale_only, **given(ctx), progress=progress)
        echo(printable(shown))
        return
    run = judgeaudit.ceiling if scale_only else judgeaudit.audit
    with progress_bars() as progress:
        done = run(corpus, **given(ctx), progress=progress)
    _show(done, verbose, progress.lines)
    if done.failures:
        raise Exit(GATE_FAILED)


def _show(done: "judgeaudit.Audit", verbose: bool, taken: int = 0) -> None:
    done.show(verbose=verbose, lines=_SCREEN - taken)
    echo(f"Full report: {done.folder / 'report.html'}")
